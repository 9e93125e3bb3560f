"""What the guard adds to a call through a guarded function and through the MCP proxy, small and large."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from _calls import best_microseconds
from _process import GUARDAGENT
from mcp import Client, StdioServerParameters
from mcp.server.mcpserver import MCPServer

from guardagent.integrations.functions import FunctionGuard

POLICY = "Never refund more than $100000000 in total.\nDon't ship peanuts."
LINES = [{"item": f"blue lamp, model {number}", "price": number / 4} for number in range(10_000)]
CALLS = {
    "a small call": ("refund_order", {"order_id": "A1", "amount": 5}),
    "10,000 records given": ("ship", {"lines": LINES}),
    "10,000 records returned": ("get_lines", {}),
}


def refund_order(order_id: str, amount: float) -> str:
    return "Refunded."


def ship(lines: list[dict[str, Any]]) -> str:
    return "Shipped."


def get_lines() -> list[dict[str, Any]]:
    return LINES


async def refund_fee(order_id: str, amount: float) -> str:
    return "Refunded."


TOOLS = (refund_order, ship, get_lines)


def function_jobs(ledger: Path | None, loop: asyncio.Runner) -> dict[str, Callable[[], object]]:
    guarded = FunctionGuard(POLICY, ledger=ledger)
    tools = {tool.__name__: guarded(tool) for tool in (*TOOLS, refund_fee)}
    jobs = {name: partial(tools[tool], **args) for name, (tool, args) in CALLS.items()}

    async def thousand() -> None:
        for _ in range(1000):
            await tools["refund_fee"]("A1", 5)

    def turn(conversation: str) -> None:
        with guarded.conversation(conversation):
            tools["refund_order"]("A1", 5)

    for _ in range(10_000):
        turn("long")
    return {
        **jobs,
        "1,000 small async calls": lambda: loop.run(thousand()),
        "a new turn after 10,000 calls": partial(turn, "long"),
    }


def time_functions(folder: Path) -> None:
    with asyncio.Runner() as loop:
        memory, sqlite = (
            best_microseconds(function_jobs(ledger, loop), rounds=5) for ledger in (None, folder / "a.db")
        )
    print(f"{'FunctionGuard, µs of CPU':32}{'memory':>10}{'SQLite':>10}")
    for name in memory:
        print(f"{name:32}{memory[name]:10,.0f}{sqlite[name]:10,.0f}")


async def time_proxy(folder: Path) -> None:
    (policy := folder / "shop.guard").write_text(POLICY)
    server = [sys.executable, __file__, "serve"]
    proxy = [*GUARDAGENT, "proxy", str(policy)]
    commands = (server, [*proxy, "--", *server], [*proxy, "--ledger", str(folder / "b.db"), "--", *server])
    first, second, third = (
        Client(StdioServerParameters(command=program, args=args, env=dict(os.environ)))
        for program, *args in commands
    )
    print(f"\n{'MCP, ms by the clock':32}{'direct':>10}{'memory':>10}{'SQLite':>10}")
    async with first, second, third:
        for name, (tool, args) in CALLS.items():
            times: list[list[float]] = [[], [], []]
            for _ in range(301 if tool == "refund_order" else 7):
                for client, waits in zip((first, second, third), times, strict=True):
                    started = time.perf_counter()
                    assert not (await client.call_tool(tool, args)).is_error
                    waits.append(time.perf_counter() - started)
            print(f"{name:32}" + "".join(f"{median(waits) * 1000:10.2f}" for waits in times))


def serve() -> None:
    server = MCPServer("shop", log_level="CRITICAL")
    for tool in TOOLS:
        server.add_tool(tool)
    server.run()


if __name__ == "__main__" and sys.argv[1:] == ["serve"]:
    serve()
elif __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        time_functions(Path(scratch))
        asyncio.run(time_proxy(Path(scratch)))
