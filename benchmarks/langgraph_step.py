"""What the guard adds to a step of `create_agent`, beside ToolCallLimitMiddleware.

A step is one model call and one tool call. The agents take turns, and the overhead is the median difference
from the bare agent in the same round.
"""

import asyncio
import random
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack
from operator import sub
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware, ToolCallLimitMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver

from guardagent.integrations.langgraph import GuardMiddleware

STEPS = 20
ROUNDS = 31
POLICY = (
    "Never refund more than $500.\nNever refund more than $9000 in total.\nRefund at most twice per order."
)


class Refunding(BaseChatModel):
    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Any, **kwargs: Any) -> Any:
        return self

    def _generate(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        step = len(messages) // 2
        call = {"name": "refund_order", "args": {"order_id": f"A{step}", "amount": 20}, "id": str(step)}
        return ChatResult(
            generations=[ChatGeneration(message=AIMessage("", tool_calls=[call] * (step < STEPS)))]
        )


class EmptyHooks(AgentMiddleware):
    """What LangChain itself spends on the two hooks that the guard needs."""

    def wrap_model_call(self, request: Any, handler: Any) -> Any:
        return handler(request)

    async def awrap_model_call(self, request: Any, handler: Any) -> Any:
        return await handler(request)

    wrap_tool_call, awrap_tool_call = wrap_model_call, awrap_model_call


def refund_order(order_id: str, amount: float) -> str:
    """Refund an order."""
    return "Refunded."


def step_times(agents: dict[str, Any], invoke: Callable[..., Any]) -> dict[str, list[float]]:
    """Milliseconds of the process's CPU time, in each round."""
    times: dict[str, list[float]] = {name: [] for name in agents}
    for _ in range(ROUNDS):
        for name in random.sample(list(agents), len(agents)):
            start = time.process_time()
            state = invoke(agents[name], {"messages": "Hello."}, {"configurable": {"thread_id": uuid4().hex}})
            times[name].append((time.process_time() - start) * 1000 / STEPS)
            assert sum(message.content == "Refunded." for message in state["messages"]) == STEPS
    return times


def compare(title: str, new_saver: Callable[[str], Any], invoke: Callable[..., Any], ledger: Path) -> None:
    middleware: dict[str, list[Any]] = {
        "bare": [],
        "limit": [ToolCallLimitMiddleware(thread_limit=1000)],
        "hooks": [EmptyHooks()],
        "guard": [GuardMiddleware(POLICY, ledger=ledger)],
    }
    agents = {
        name: create_agent(Refunding(), [refund_order], middleware=used, checkpointer=new_saver(name))
        for name, used in middleware.items()
    }
    times = step_times(agents, invoke)
    limit, hooks, guard = (
        median(map(sub, times[name], times["bare"])) for name in ("limit", "hooks", "guard")
    )
    bare = median(times["bare"])
    added = f"limit +{limit:.2f}  empty hooks +{hooks:.2f}  guard +{guard:.2f}"
    print(f"{title:24} bare {bare:.2f} ms  {added}  guard / limit {guard / limit:.1f}")


def main(folder: Path) -> None:
    with asyncio.Runner() as loop, ExitStack() as open_files:
        async_files = AsyncExitStack()

        def on_disk(name: str) -> Any:
            return open_files.enter_context(SqliteSaver.from_conn_string(str(folder / f"{name}.db")))

        def on_disk_async(name: str) -> Any:
            saver = AsyncSqliteSaver.from_conn_string(str(folder / f"async-{name}.db"))
            return loop.run(async_files.enter_async_context(saver))

        modes: dict[str, tuple[Any, Callable[..., Any]]] = {
            "sync": (on_disk, lambda agent, *args: agent.invoke(*args)),
            "async": (on_disk_async, lambda agent, *args: loop.run(agent.ainvoke(*args))),
        }
        for mode, (durable, invoke) in modes.items():
            savers = {"SQLite": durable, "in-memory": lambda name: InMemorySaver(), "no": lambda name: None}
            for kind, new_saver in savers.items():
                compare(f"{mode}, {kind} saver", new_saver, invoke, folder / "ledger.db")
        loop.run(async_files.aclose())


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
