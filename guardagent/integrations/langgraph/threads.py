"""Finding a LangGraph thread's conversation in a ledger."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from langchain_core.messages import BaseMessage, ToolMessage
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver

from guardagent.integrations.binding import DEFAULT_LEDGER, remembered_tools, spans_conversations
from guardagent.integrations.langgraph.notes import Note
from guardagent.language.policy import Policy
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import Ledger, LedgerError, MemoryLedger, open_ledger

_registry_lock = threading.Lock()
_thread_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_files: WeakValueDictionary[Path, Ledger] = WeakValueDictionary()
_in_memory: WeakKeyDictionary[BaseCheckpointSaver[Any], Ledger] = WeakKeyDictionary()


class HistoryNotFound(LedgerError):
    """A thread has a past that the ledger does not know, so its limits would start from zero."""


@dataclass(frozen=True)
class Thread:
    id: str | None
    checkpointer: BaseCheckpointSaver[Any] | None


class Threads:
    """A thread's checkpointer keeps a pointer to its conversation, so that a lost ledger is noticed."""

    def __init__(self, ledger: Ledger | str | PathLike[str] | None) -> None:
        self._given = None if ledger is None else open_ledger(ledger)
        self._default_path = Path(DEFAULT_LEDGER).absolute()
        self._default_file: Ledger | None = None
        self._stand_in = InMemorySaver()  # keeps the pointers of threads that have no checkpointer

    def open(
        self,
        thread: Thread,
        policy: Policy,
        new_guard: Callable[..., Guard],
        messages: Callable[[], Iterable[BaseMessage]],
        adopt: bool,
    ) -> Guard:
        """With `adopt`, a thread whose history cannot be found starts from zero."""
        saver = thread.checkpointer or self._stand_in
        name = token_hex(16) if thread.id is None else thread.id
        keeps_pointer = thread.id is not None and (thread.checkpointer is not None or self._given is None)
        note = Note(saver, name, "thread") if keeps_pointer else None
        with _lock_of(name):
            saved = (note and note.read()) or {}
            on_disk = saved.get("on_disk") or not isinstance(saver, InMemorySaver)
            ledger = self._given or self.lasting_ledger(policy, on_disk) or _memory(saver if note else None)
            guard = _resumed(new_guard, ledger, saved, adopt) if saved else None
            if guard is None:
                # The default file serves every app run from its folder, and their thread ids may clash.
                name = name if self._given and not saved else f"{name}/{token_hex(4)}"
                if not adopt and not ledger.has(name):
                    _refuse_unknown_past(thread, policy, messages())
                guard = new_guard(ledger=ledger, conversation=name)
            pointer = guard.pointer
            if note and pointer != saved.get("pointer"):
                note.write(pointer=pointer, on_disk=ledger.external)
            return guard

    def lasting_ledger(self, policy: Policy, on_disk: bool = False) -> Ledger | None:
        """The ledger to use if the thread, or a limit that spans conversations, outlasts the process."""
        if not (on_disk or spans_conversations(policy.rules)):
            return None
        with _registry_lock:
            if self._given is None and self._default_file is None:
                path = self._default_path
                shared = _files.get(path) if path.exists() else None
                self._default_file = _files[path] = shared or open_ledger(path)
            return self._given or self._default_file


def _lock_of(thread: str) -> threading.Lock:
    with _registry_lock:
        return _thread_locks.setdefault(thread, threading.Lock())


def _memory(saver: BaseCheckpointSaver[Any] | None) -> Ledger:
    with _registry_lock:
        return MemoryLedger() if saver is None else _in_memory.setdefault(saver, MemoryLedger())


def _resumed(
    new_guard: Callable[..., Guard], ledger: Ledger, saved: dict[str, Any], adopt: bool
) -> Guard | None:
    try:
        return new_guard(ledger=ledger, pointer=saved.get("pointer", {}))
    except LedgerError as error:
        if adopt:
            return None
        raise HistoryNotFound(
            f"{error}. To go on without that history, call .guard(graph, thread_id, adopt=True)"
        ) from error


def _refuse_unknown_past(thread: Thread, policy: Policy, messages: Iterable[BaseMessage]) -> None:
    called = {message.name for message in messages if isinstance(message, ToolMessage)}
    remembered = remembered_tools(policy.rules) if called else set()
    if remembered and (None in called or called & remembered):
        fix = (
            'pass {"configurable": {"thread_id": ...}} with every turn; that needs no checkpointer'
            if thread.id is None
            else "give the ledger that has them, or call .guard(graph, thread_id, adopt=True) and record them"
        )
        raise HistoryNotFound(f"the messages show earlier tool calls that the guard has no record of: {fix}")
