"""Calls a second through `guardagent replay --format jsonl`, and whether its memory grows with the file.

python benchmarks/replay.py [FOLDER]

FOLDER holds retail/ and airline/, each with tools.json and traces.jsonl from τ²-bench. Without it the
conversations are made up.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from _calls import schema
from _process import CONSTRAINTS, GUARDAGENT, Run, run

MADE_UP_RULES = """A call fails if its result starts with "Error".
The order is the latest result of get_order with the same order_id.
Never refund an order unless the order's status is "delivered".
Never refund more than $500 in total.
"""


def made_up(folder: Path) -> tuple[Path, Path]:
    tools = [
        schema("get_order", order_id="string"),
        schema("refund_order", order_id="string", amount="number"),
    ]
    messages = []
    for number in range(5):
        order = {"order_id": f"A{number}"}
        record = json.dumps(
            {**order, "status": "delivered", "items": [{"name": "lamp", "price": 19.99}] * 10}
        )
        for tool, args, result in (
            ("get_order", order, record),
            ("refund_order", {**order, "amount": 120}, "done"),
        ):
            call = {"id": "1", "function": {"name": tool, "arguments": json.dumps(args)}}
            messages.append({"role": "assistant", "tool_calls": [call]})
            messages.append({"role": "tool", "tool_call_id": "1", "content": result})
    (folder / "tools.json").write_text(json.dumps(tools))
    (folder / "traces.jsonl").write_text(f"{json.dumps({'id': 1, 'messages': messages})}\n" * 100)
    (folder / "shop.guard").write_text(MADE_UP_RULES)
    return folder / "shop.guard", folder


def replayed(policy: Path, data: Path, copies: int, scratch: Path) -> Run:
    with (scratch / "long.jsonl").open("wb") as traces:
        for _ in range(copies):
            traces.write((data / "traces.jsonl").read_bytes())
    options = ["--tools", data / "tools.json", "--now", "2024-05-15T15:00", "--format", "jsonl"]
    return run([*GUARDAGENT, "replay", policy, scratch / "long.jsonl", *options], rounds=3)


def main() -> None:
    print("policy           calls  calls/s  calls/s with start-up  MB at 1 copy  MB at 50")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        cases = [
            (CONSTRAINTS / f"{domain}.guard", Path(folder, domain))
            for folder in sys.argv[1:2]
            for domain in ("retail", "airline")
        ]
        for policy, data in cases or [made_up(scratch)]:
            short, long = (replayed(policy, data, copies, scratch) for copies in (1, 50))
            rate = (long.lines - short.lines) / (long.cpu - short.cpu)
            speeds = f"{long.lines:7,}  {rate:7,.0f}  {long.lines / long.cpu:21,.0f}"
            print(f"{policy.name:14} {speeds}  {short.megabytes:12.0f}  {long.megabytes:8.0f}")


if __name__ == "__main__":
    main()
