"""One conversation's part of a ledger, kept in step with it."""

from collections.abc import Callable, Hashable, Sequence
from secrets import token_hex
from typing import Any, TypeAlias

from guardagent.logic.evaluator import frozen
from guardagent.runtime import stored
from guardagent.runtime.calls import CallLog, FailureTest
from guardagent.runtime.ledger import Event, Kind, Ledger, LedgerError

Entry: TypeAlias = tuple[Kind, str, dict[str, Any]]  # an event's kind, tool and data

_NOBODY: frozenset[str] = frozenset()


class Conversation:
    """Callers hold the ledger's lock."""

    def __init__(self, ledger: Ledger, name: str, fails: FailureTest | None) -> None:
        self.ledger = ledger
        self.name = name
        self.calls = CallLog(fails)
        self.said: list[Event] = []  # what was told, heard and retracted
        self.approvals: dict[Hashable, frozenset[str]] = {}  # those not used yet
        self.position = 0  # how far the ledger has been read
        self._count = 0
        self._token = ""  # tells this conversation from any other that had or will have its name

    @property
    def next_number(self) -> int:
        """That of the next entry. The first event is always the opening."""
        return max(self._count, 1) + 1

    def catch_up(self) -> None:
        """Reads up to the ledger's head, which the caller has refreshed."""
        if self.position > self.ledger.head:
            raise LedgerError("the ledger has lost events since it was last read")
        if self.position < self.ledger.head:
            for event in self.ledger.read(self.position, conversation=self.name):
                self._apply(event)
            self.position = self.ledger.head

    def append(self, compose: Callable[[], Sequence[Entry]], clock: Callable[[], float]) -> Sequence[Event]:
        """Commits what `compose` gives. It runs on the latest history, while nobody else can write."""

        def numbered() -> list[Event]:
            self.catch_up()
            entries, now = compose(), clock()
            if not self._count:
                entries = [("open", "", {"token": token_hex(8)}), *entries]
            position, number, events = self.position, self._count, []
            for kind, tool, data in entries:
                position, number = position + 1, number + 1
                events.append(Event(position, self.name, number, now, kind, tool, data))
            return events

        events = self.ledger.append(numbered)
        for event in events:
            self._apply(event)
        return events

    def _apply(self, event: Event) -> None:
        kind, data = event.kind, event.data
        if kind == "delete" and not self._count:
            return  # of an earlier conversation of this name
        if kind == "delete":
            raise LedgerError(f"the conversation {self.name!r} was deleted")
        if event.number != self._count + 1 or (kind == "open") == bool(self._count):
            raise LedgerError(
                f"the conversation {self.name!r} is corrupt: event {self._count + 1} is missing"
            )
        if kind in ("attempt", "result"):
            self.calls.add(event)
            if self.approvals and kind == "attempt":
                for key in _approval_keys(event.tool, data["args"], data.get("call_id")):
                    self.approvals.pop(key, None)
        elif kind == "approval":
            key = _approval_keys(event.tool, data["args"], data.get("call_id"))[0]
            self.approvals[key] = self.approvals.get(key, _NOBODY).union(data["by"])
        elif kind in ("tell", "hear", "retract"):
            self.said.append(event)
            if data.get("adds"):
                self.approvals.clear()  # whoever gave them had not seen the new rule
        elif kind == "open":
            self._token = data["token"]
        self._count, self.position = event.number, event.position

    def approvers(self, tool: str, args: dict[str, Any], call_id: str | None) -> frozenset[str]:
        return _NOBODY.union(*(self.approvals.get(key, ()) for key in _approval_keys(tool, args, call_id)))

    def pointer(self, clock: Callable[[], float]) -> dict[str, Any]:
        if not self._count:
            self.append(list, clock)
        version = stored.FIRST_VERSION  # its form is the same in every format
        return {"version": version, "conversation": self.name, "token": self._token, "count": self._count}

    def verify(self, pointer: dict[str, Any]) -> None:
        if pointer["conversation"] != self.name or pointer["token"] != self._token:
            raise LedgerError(
                f"the history of the conversation {pointer['conversation']!r} is not in this ledger: it was "
                "deleted, or is kept in another. Give that ledger, or start a new conversation"
            )
        if pointer["count"] > self._count:
            raise LedgerError(f"this ledger holds only an older part of the conversation {self.name!r}")

    def state(self, clock: Callable[[], float]) -> dict[str, Any]:
        self.pointer(clock)
        events = [event for event in self.ledger.read(conversation=self.name) if event.kind != "delete"]
        return stored.as_state(self.name, events)

    def restore(self, state: dict[str, Any]) -> None:
        """Copies a saved state into the ledger. Where that has the conversation already, the ledger wins."""

        def missing() -> list[Event]:
            self.catch_up()
            if self._count:
                token = state["events"][0]["data"]["token"]
                self.verify({"conversation": self.name, "token": token, "count": state["count"]})
                return []
            return [
                Event(self.position + number, self.name, number, **event)
                for number, event in enumerate(state["events"], 1)
            ]

        self.ledger.append(missing)
        self.catch_up()


def _approval_keys(tool: str, args: dict[str, Any], call_id: str | None) -> tuple[Hashable, Hashable]:
    """An approval that names no call serves any one call with its arguments."""
    values = frozen(args)
    return (tool, values, call_id), (tool, values, None)
