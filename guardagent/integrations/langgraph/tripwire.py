"""Stopping a tool that later middleware has put in place of a guarded one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import get_callback_manager_for_config
from langgraph.prebuilt.tool_node import ToolCallRequest

from guardagent.integrations.langgraph.runs import enclosing_run
from guardagent.integrations.refusals import Unenforceable


def runs_the_tool(handler: object) -> bool:
    """Whether the handler is ToolNode's own, with no further middleware in between."""
    return getattr(handler, "__qualname__", "").startswith("ToolNode.")


class _Tripwire(BaseCallbackHandler):
    """Stops a tool that starts without having passed through the guard."""

    raise_error = run_inline = True

    def __init__(self) -> None:
        self._outside = enclosing_run.get()
        self.error: Unenforceable | None = None

    def on_tool_start(self, serialized: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if enclosing_run.get() is self._outside:
            self.error = Unenforceable(
                f"middleware after GuardMiddleware tried to run its own {serialized.get('name')} tool, "
                "unjudged: put GuardMiddleware after that middleware in the list"
            )
            raise self.error


@contextmanager
def only_guarded_tools(request: ToolCallRequest) -> Iterator[None]:
    config, tripwire = request.runtime.config, _Tripwire()  # ToolNode runs the tool with this very dict
    callbacks = config.get("callbacks")
    config["callbacks"] = manager = get_callback_manager_for_config(config).copy()
    manager.add_handler(tripwire, inherit=False)
    try:
        yield
    finally:
        config["callbacks"] = callbacks
    if tripwire.error:  # which the later middleware has caught
        raise tripwire.error
