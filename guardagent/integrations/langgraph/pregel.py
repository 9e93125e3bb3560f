"""Where in a graph's run the caller is. Every use of LangGraph's private config keys is here."""

from collections.abc import Collection
from typing import Any

from langchain_core.messages import BaseMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal import _constants as keys
from langgraph._internal._scratchpad import PregelScratchpad
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.runtime import Runtime


class Place:
    """`config` counts only outside a graph, or on a thread to which the graph's context was not copied."""

    def __init__(self, config: RunnableConfig | None = None) -> None:
        ambient = var_child_runnable_config.get() or {}
        in_graph = keys.CONFIG_KEY_RUNTIME in ambient.get("configurable", {})
        self._config = ambient if in_graph or not config else config
        self._values = self._config.get("configurable", {})
        self.runtime: Runtime[Any] | None = self._values.get(keys.CONFIG_KEY_RUNTIME)
        self.checkpointer: BaseCheckpointSaver[Any] | None = self._values.get(keys.CONFIG_KEY_CHECKPOINTER)
        self.thread = None if (thread := self._values.get("thread_id")) is None else str(thread)

    @property
    def graph_path(self) -> str:
        """Tells apart the subgraphs of a run. That of the outermost graph is empty."""
        return str(self._values.get("checkpoint_ns", "")).rpartition(keys.NS_SEP)[0]

    @property
    def in_tool(self) -> bool:
        return "lc_tool_call_id" in self._config.get("metadata", {})

    @property
    def task_id(self) -> str:
        return str(self._values[keys.CONFIG_KEY_TASK_ID])

    @property
    def scratchpad(self) -> PregelScratchpad:
        """There is one for each execution of a task. Its `resume` holds the answers, by position."""
        scratchpad: PregelScratchpad = self._values[keys.CONFIG_KEY_SCRATCHPAD]
        return scratchpad

    @property
    def answered_ids(self) -> Collection[str]:
        """The interrupts that this run's `Command(resume=...)` names, if it names any."""
        return self._values.get(keys.CONFIG_KEY_RESUME_MAP) or ()

    def messages(self) -> list[BaseMessage]:
        read = self._values.get(keys.CONFIG_KEY_READ)
        try:
            return list(read("messages") or ()) if read else []
        except KeyError:  # the graph keeps no messages
            return []
