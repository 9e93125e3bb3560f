"""What the guard adds to a step of `create_agent`, beside ToolCallLimitMiddleware.

A step is one model call and one tool call. The agents take turns, and each is given its best run.
"""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain.agents.middleware import ToolCallLimitMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver

from guardagent.integrations.langgraph import GuardMiddleware

STEPS = 20
ROUNDS = 30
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


def refund_order(order_id: str, amount: float) -> str:
    """Refund an order."""
    return "Refunded."


def best_step_times(agents: dict[str, Any], invoke: Callable[..., Any]) -> dict[str, tuple[float, float]]:
    """Milliseconds of CPU time and of wall time."""
    best = dict.fromkeys(agents, (float("inf"), float("inf")))
    for _ in range(ROUNDS):
        for name, agent in agents.items():
            cpu, wall = time.process_time(), time.perf_counter()
            state = invoke(agent, {"messages": "Hello."}, {"configurable": {"thread_id": uuid4().hex}})
            cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
            assert sum(message.content == "Refunded." for message in state["messages"]) == STEPS
            best[name] = min(best[name][0], cpu * 1000 / STEPS), min(best[name][1], wall * 1000 / STEPS)
    return best


def main(folder: Path) -> None:
    modes: dict[str, Callable[..., Any]] = {
        "sync": lambda agent, *args: agent.invoke(*args),
        "async": lambda agent, *args: asyncio.run(agent.ainvoke(*args)),
    }
    for saver in (None, InMemorySaver):
        for mode, invoke in modes.items():
            middleware: dict[str, list[Any]] = {
                "bare": [],
                "limit": [ToolCallLimitMiddleware(thread_limit=1000)],
                "guard": [GuardMiddleware(POLICY, ledger=folder / "ledger.db")],
            }
            agents = {
                name: create_agent(
                    Refunding(), [refund_order], middleware=used, checkpointer=saver and saver()
                )
                for name, used in middleware.items()
            }
            best = best_step_times(agents, invoke)
            for clock, (bare, limit, guard) in zip(
                ("CPU", "wall"), zip(*best.values(), strict=True), strict=True
            ):
                print(
                    f"{mode:5} {'checkpointed' if saver else 'plain':12} {clock:4}  bare {bare:.2f} ms  "
                    f"limit +{limit - bare:.2f}  guard +{guard - bare:.2f}  "
                    f"ratio {(guard - bare) / (limit - bare):.2f}"
                )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
