"""Splices and mutates the language tests' policies, word by word. Each must compile or be refused.

Run it from the repository's root: python -m fuzz.policies -max_total_time=1800
"""

import json
import random
import sys
from contextlib import suppress

import atheris

from fuzz._findings import report, watching
from tests.language.toolsets import CASES, TOOLS

with atheris.instrument_imports(include=["guardagent.language"]):
    from guardagent import Guard, Policy, PolicyError

SEEDS = [
    json.loads(line) for path in sorted(CASES.glob("*.jsonl")) for line in path.read_bytes().splitlines()
]
WORDS = [word for seed in SEEDS for word in seed["policy"].split(" ")]
BY_TOOLS = {name: [seed for seed in SEEDS if seed["tools"] == name] for name in TOOLS}
MARKUP = [
    "\n",
    "\n\n",
    "\n- ",
    "\n  - ",
    "\n# ",
    "\n> ",
    "\n```\n",
    "**",
    "`",
    '"',
    "(",
    ")",
    "[",
    "]",
    " — ",
    ": ",
]


def unpack(data: bytes) -> tuple[dict, str] | None:
    """An input is the number of a seed, which gives the tools, facts and calls, then the policy."""
    number, _, text = data.decode(errors="replace").partition("|")
    return (SEEDS[int(number) % len(SEEDS)], text) if number.isascii() and number.isdigit() else None


def mutate(data: bytes, max_size: int, entropy: int) -> bytes:
    rng = random.Random(entropy)
    if not unpack(data) or rng.random() < 0.3:
        number = rng.randrange(len(SEEDS))
        data = f"{number}|{SEEDS[number]['policy']}".encode()
    seed, text = unpack(data)
    words = text.split(" ")
    for _ in range(rng.randint(1, 2)):
        at = rng.randrange(len(words))
        other = rng.choice(BY_TOOLS[seed["tools"]])["policy"].split(" ")
        words[at : at + 1] = rng.choice(
            [
                [""],
                [rng.choice(WORDS)],
                [rng.choice(WORDS), words[at]],
                [words[at] + rng.choice(MARKUP)],
                [words[at].rstrip("."), *other[rng.randrange(len(other)) :]],
                [atheris.Mutate(words[at].encode() or b"a", 20).decode(errors="ignore")],
            ]
        )
    return (data.partition(b"|")[0] + b"|" + " ".join(filter(None, words)).encode())[:max_size]


def compile_and_judge(data: bytes) -> None:
    if not (unpacked := unpack(data)):
        return
    seed, text = unpacked
    shown = f"{seed['tools']}: {text}"
    with watching(shown), suppress(PolicyError):
        policy = Policy.parse(text, TOOLS[seed["tools"]], dict.fromkeys(seed.get("facts", ()), bool))
        if not policy.read_back:
            report("no read-back", shown)
        guard = Guard(policy)
        for step in seed.get("steps", ()):
            if "call" in step:
                with guard.attempt(step["call"], step["args"]) as call:
                    if "judging it failed" in call.decision.reason:
                        report(call.decision.reason[:80], shown)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=600", "-len_control=0"], compile_and_judge, custom_mutator=mutate)
    atheris.Fuzz()
