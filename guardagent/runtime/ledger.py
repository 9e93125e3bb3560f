"""The append-only record of what was attempted, returned, approved and told."""

import threading
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from os import PathLike
from secrets import token_hex
from time import time
from typing import Any, Literal, Self, TypeAlias

from guardagent.errors import GuardAgentError

VERSION = 2  # the newest format of events, in a database and in a saved state alike

Kind: TypeAlias = Literal[
    "open", "attempt", "refusal", "result", "approval", "tell", "hear", "retract", "delete"
]  # fmt: skip


class LedgerError(GuardAgentError):
    """History cannot be found, read or written."""


@dataclass(slots=True)
class Event:
    position: int  # in the ledger, from 1; never reused
    conversation: str
    number: int  # in the conversation, from 1 and without gaps; 0 marks its deletion
    time: float
    kind: Kind
    tool: str
    data: dict[str, Any]  # see stored.py


class Ledger(ABC):
    """One ledger serves any number of guards. Hold `lock` to call `refresh`, `append` and `read`."""

    external = False  # whether other processes write to it, and using it may wait

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.head = 0  # the last position given out, as of the last refresh or append
        self.indexes: dict[Any, Any] = {}  # those that span conversations, shared by this ledger's guards
        self.views: dict[str, Any] = {}  # of the conversations that were resumed last

    @abstractmethod
    def refresh(self) -> None:
        """Brings `head` up to date."""

    @abstractmethod
    def append(self, compose: Callable[[], Sequence[Event]], erasing: str | None = None) -> Sequence[Event]:
        """Shuts out all other writers, refreshes, and commits the events that `compose` then gives.

        The conversation `erasing` is removed in the same step, and its positions may be filled again.
        """

    @abstractmethod
    def read(
        self,
        after: int = 0,
        *,
        conversation: str | None = None,
        tools: Collection[str] | None = None,
        since: float | None = None,
    ) -> Iterator[Event]:
        """The matching events up to `head`, in order."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def has(self, conversation: str) -> bool:
        with self.lock:
            self.refresh()
            return any(event.kind != "delete" for event in self.read(conversation=conversation))

    def delete(
        self,
        conversation: str,
        keep: Mapping[str, Collection[str]] = {},
        keep_facts: Mapping[str, Collection[str]] = {},
    ) -> None:
        """Erases a conversation, but for what rules that span conversations need in order to stay spent.

        That is the time and outcome of the calls which they count, and the arguments and facts which they
        read: those noted when the call was made, and those to keep. It stays under a random name.
        """

        def compose() -> list[Event]:
            remains = _remains(list(self.read(conversation=conversation)), keep, keep_facts)
            return [*remains, Event(self.head + 1, conversation, 0, time(), "delete", "", {})]

        with self.lock:
            self.append(compose, erasing=conversation)
            self.views.pop(conversation, None)


def _remains(
    events: Sequence[Event], keep: Mapping[str, Collection[str]], keep_facts: Mapping[str, Collection[str]]
) -> Iterator[Event]:
    alias, attempts = f"deleted-{token_hex(8)}", set()
    for event in events:
        data = event.data
        if event.kind == "attempt" and ("shared" in data or event.tool in keep):
            attempts.add(event.number)
            kept = {"args": _only(data["args"], *data.get("shared", ()), *keep.get(event.tool, ()))}
            fact_names = (*data.get("shared_facts", ()), *keep_facts.get(event.tool, ()))
            if facts := _only(data.get("facts", {}), *fact_names):
                kept["facts"] = facts
            yield replace(event, conversation=alias, data=kept)
        elif event.kind == "result" and data["attempt"] in attempts:
            yield replace(event, conversation=alias, data={**data, "result": None})


def _only(values: Mapping[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in values.items() if name in names}


class MemoryLedger(Ledger):
    """Lasts as long as the process."""

    def __init__(self) -> None:
        super().__init__()
        self._events: dict[int, Event] = {}  # by position
        self._conversations: defaultdict[str, list[Event]] = defaultdict(list)

    def refresh(self) -> None:
        pass

    def append(self, compose: Callable[[], Sequence[Event]], erasing: str | None = None) -> Sequence[Event]:
        events = compose()
        if erasing is not None:
            for event in self._conversations.pop(erasing, ()):
                del self._events[event.position]
        for event in events:
            self._events[event.position] = event
            self._conversations[event.conversation].append(event)
        if events:
            self.head = events[-1].position
        return events

    def read(
        self,
        after: int = 0,
        *,
        conversation: str | None = None,
        tools: Collection[str] | None = None,
        since: float | None = None,
    ) -> Iterator[Event]:
        events: Iterable[Event | None]
        if conversation is None:
            events = map(self._events.get, range(after + 1, self.head + 1))
        else:
            own = self._conversations.get(conversation, [])
            events = own[bisect_right(own, after, key=attrgetter("position")) :]
        for event in events:
            if event and (tools is None or event.tool in tools) and (since is None or event.time >= since):
                yield event

    def close(self) -> None:
        pass


def open_ledger(location: "Ledger | str | PathLike[str] | None" = None) -> Ledger:
    """The ledger at a SQLite path or a PostgreSQL URL, created if need be. With neither, one in memory."""
    if isinstance(location, Ledger):
        return location
    if location is None or location == ":memory:":
        return MemoryLedger()
    from guardagent.runtime.sql_ledger import SqlLedger  # SQLAlchemy is slow to import

    return SqlLedger(location)
