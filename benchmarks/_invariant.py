"""The peer's half of history.py. It runs under an interpreter that has invariant-ai, and prints µs a check.

LocalPolicy evaluates in this process. The package's default class, Policy, calls a remote service.
"""

import asyncio
import json
import sys

from _calls import best_microseconds
from invariant.analyzer import LocalPolicy

RULE = """
raise "never cancel an order after refunding it" if:
    (refund: ToolCall) -> (cancel: ToolCall)
    refund is tool:refund_order
    cancel is tool:cancel_order
    refund.function.arguments.order_id == cancel.function.arguments.order_id
"""


def message(tool: str, args: dict[str, object]) -> dict[str, object]:
    call = {"id": "1", "type": "function", "function": {"name": tool, "arguments": args}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def main() -> None:
    past = []
    for tool, args, result in json.load(sys.stdin):
        past += [message(tool, args), {"role": "tool", "tool_call_id": "1", "content": result}]
    loop = asyncio.new_event_loop()

    def denies(policy: LocalPolicy, order: str) -> bool:
        pending = [message("cancel_order", {"order_id": order})]
        return bool(loop.run_until_complete(policy.a_analyze_pending(past, pending)).errors)

    plain, optimised = (LocalPolicy.from_string(RULE, optimize=optimize) for optimize in (False, True))
    assert all(denies(policy, "A1") and not denies(policy, "A0") for policy in (plain, optimised))
    jobs = {"plain": lambda: denies(plain, "A0"), "optimised": lambda: denies(optimised, "A0")}
    print(min(best_microseconds(jobs, rounds=5).values()))


if __name__ == "__main__":
    main()
