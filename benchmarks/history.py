"""Rules on history after 10 to 100,000 calls, beside invariant-ai's LocalPolicy after 100.

invariant-ai pins old libraries, so install it in an environment of its own and name that interpreter:
python benchmarks/history.py [PYTHON]
"""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

from _calls import best_microseconds, schema

from guardagent import Guard, Policy

TOOLS = [
    schema("get_order", order_id="string"),
    schema("refund_order", order_id="string", customer="string", amount="number"),
    schema("cancel_order", order_id="string"),
]
CANCEL = "cancel_order", {"order_id": "A0"}
REFUND = "refund_order", {"order_id": "A0", "customer": "kim", "amount": 5}
LOOKUP = """The order is the latest result of get_order with the same order_id.
Never cancel an order unless the order's status is "pending"."""
RULES = {
    "order": ("Never cancel an order after refunding that order.", CANCEL),
    "lookup": (LOOKUP, CANCEL),
    "total": ("Never refund more than $1000000 in total.", REFUND),
    "daily total": ("Never refund more than $1000000 in total per customer per day.", REFUND),
}
SIZES = (10, 100, 1000, 100_000)


def earlier_calls(count: int) -> list[tuple[str, dict[str, object], str]]:
    return [
        ("refund_order", {"order_id": f"A{index}", "customer": "kim", "amount": 5}, "done")
        if index % 2
        else ("get_order", {"order_id": f"A{index}"}, '{"status": "pending"}')
        for index in range(count)
    ]


def timings(rule: str, call: tuple[str, dict[str, object]]) -> list[float]:
    policy, jobs = Policy.parse(rule, tools=TOOLS), {}
    for size in SIZES:
        guard = Guard(policy)
        for earlier in earlier_calls(size):
            guard.record(*earlier)
        jobs[str(size)] = partial(guard.check, *call)
        assert jobs[str(size)]().verdict == "allow"
    return list(best_microseconds(jobs).values())


def main() -> None:
    print("µs a check after", *(f"{size:8,}" for size in SIZES), " slowest / fastest")
    times = {name: timings(*case) for name, case in RULES.items()}
    for name, row in times.items():
        print(f"{name:16}", *(f"{time:8.1f}" for time in row), f"{max(row) / min(row):18.2f}")
    if len(sys.argv) < 2:
        print("invariant-ai was not run: name an interpreter that has it")
        return
    peer = [sys.argv[1], str(Path(__file__).with_name("_invariant.py"))]
    settings = {**os.environ, "INVARIANT_MAX_ITERATIONS": "1000000"}  # its default of 100 is too few here
    theirs = float(
        subprocess.check_output(peer, input=json.dumps(earlier_calls(100)), text=True, env=settings)
    )
    print(
        f"invariant-ai, order rule, 100 calls: {theirs:,.0f} µs, {theirs / times['order'][1]:,.0f} times ours"
    )


if __name__ == "__main__":
    main()
