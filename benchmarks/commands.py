"""The commands from a cold start, on a shipped policy and on large inputs."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from _calls import schema
from _process import CONSTRAINTS, GUARDAGENT, run

from guardagent import Guard, Policy

RULES = 1000
RETAIL = CONSTRAINTS / "retail.guard"


def mixed(tools: int) -> Iterator[str]:
    """Caps, words, facts, counts and prerequisites, none of them redundant."""
    forms = (
        "Never call `pay_{tool}` if amount > {number} and flag_{number}.",
        'Never call `pay_{tool}` if the note contains "w{number}x".',
        'Never call `pay_{tool}` if the region is "r{number}" unless flag_{number}.',
        "Never call `pay_{tool}` more than {number} times if flag_{number}.",
        "If flag_{number}, never call `pay_{tool}` before calling `sign_in`.",
    )
    yield f"Facts: {', '.join(f'flag_{number}' for number in range(1, 201))}."
    for first in range(201, RULES + 1, 200):
        yield f"Facts: {', '.join(f'flag_{number}' for number in range(first, first + 200))}."
    for number in range(1, RULES + 1):
        yield forms[number % len(forms)].format(tool=number // len(forms) % tools, number=number)


def nested(tools: int) -> Iterator[str]:
    """All but one for each tool are redundant, and each needs its cause found."""
    for number in range(1, RULES + 1):
        yield f"Never call `pay_{number % tools}` if amount > {number}."


def generated(folder: Path, sentences: Callable[[int], Iterator[str]], tools: int) -> Path:
    schemas = [
        schema(f"pay_{place}", amount="number", note="string", region="string") for place in range(tools)
    ]
    (folder / "tools.json").write_text(json.dumps([*schemas, schema("sign_in")]))
    path = folder / "policy.guard"
    path.write_text("\n".join(["The tools are in `tools.json`.", *sentences(tools)]))
    return path


def less_last_rule(policy: Path) -> Path:
    edited = policy.with_name("edited.guard")
    edited.write_text(policy.read_text().rpartition("\n")[0])
    return edited


def ledger_of(calls: int, folder: Path) -> Path:
    policy = Policy.parse("Never pay more than $500.", tools=[schema("pay", note="string", amount="number")])
    guard = Guard(policy, ledger=(path := folder / f"{calls}.db"))
    for number in range(calls):
        guard.record("pay", {"note": f"Invoice {number} for lamps", "amount": number % 600}, "done")
    guard.ledger.close()
    return path


def show(name: str, *arguments: object, rounds: int = 3) -> None:
    best = run([*GUARDAGENT, *arguments], rounds)
    print(f"{name:52}{best.cpu:6.2f}{best.wall:7.2f}", flush=True)


def main(folder: Path) -> None:
    print(f"{'':52} CPU s wall s")
    show("--help", "--help", rounds=5)
    show("check, retail", "check", RETAIL, rounds=5)
    show("test, retail", "test", RETAIL)
    show("explain, retail", "explain", RETAIL, "cancel_pending_order(order_id: A1, reason: other)")
    show("prove, retail", "prove", RETAIL, "Never exchange more than once per order")
    show("diff, retail", "diff", RETAIL, RETAIL)
    for calls in (10, 50_000):
        show(f"log, {calls:,} calls", "log", ledger_of(calls, folder), rounds=2)
    for sentences, tools in ((nested, 1), (mixed, 1), (mixed, 20)):
        policy = generated(folder, sentences, tools)
        size = f"{RULES:,} {sentences.__name__} rules on {tools} tool{'s' * (tools > 1)}"
        show(f"check, {size}", "check", policy, rounds=2)
    show(f"explain, {size}", "explain", policy, "pay_1(amount: 500, note: a, region: b)", rounds=1)
    show(f"diff, {size}", "diff", policy, less_last_rule(policy), rounds=1)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
