"""Small records that live and die with a thread's checkpoints, yet lie outside its state.

Each is a checkpoint in a namespace that no graph reads, so neither input, a `Command`, `update_state` nor
time travel can reach it.
"""

from secrets import token_hex
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint

from guardagent.integrations.langgraph.workers import call_either
from guardagent.runtime.ledger import LedgerError

VERSION = 1
_ZERO_ID = "00000000-0000-0000-0000-000000000000"


class Note:
    def __init__(self, saver: BaseCheckpointSaver[Any], thread: str, kind: str, uuid: str = _ZERO_ID) -> None:
        self._saver = saver
        self._where = {"thread_id": thread, "checkpoint_ns": f"guardagent-{kind}"}
        self._id = _ZERO_ID[:8] + uuid[8:]  # sorts as older than any real checkpoint

    def read(self) -> dict[str, Any] | None:
        config: RunnableConfig = {"configurable": {**self._where, "checkpoint_id": self._id}}
        saved = call_either(self._saver.get_tuple, self._saver.aget_tuple, config)
        if saved is None:
            return None
        note = saved.checkpoint["channel_values"].get("note")
        if not isinstance(note, dict) or note.get("version") != VERSION:
            raise LedgerError(
                f"the guard's record of the thread {self._where['thread_id']!r} is corrupt, "
                "or was written by a newer guardagent"
            )
        return note

    def write(self, **fields: Any) -> None:
        versions: dict[str, Any] = {"note": token_hex(16)}
        checkpoint = empty_checkpoint()
        checkpoint["id"] = self._id
        checkpoint["channel_values"] = {"note": {"version": VERSION, **fields}}
        checkpoint["channel_versions"] = versions
        config, metadata = {"configurable": self._where}, {"source": "update", "step": -1, "parents": {}}
        call_either(self._saver.put, self._saver.aput, config, checkpoint, metadata, versions)
