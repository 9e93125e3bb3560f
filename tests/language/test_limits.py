"""What is within the stated limits compiles, and what is past them is refused."""

import random
from itertools import pairwise

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.cases import ALL
from tests.language.toolsets import TOOLS

FACTS = {"is_vip": bool, "is_new": bool}


def nested(depth):
    text = "is_vip"
    for level in range(depth):
        text = f"not (is_new or {text})" if level % 2 else f"(amount > 5 and {text})"
    return f"Never refund if {text}."


def test_fifty_levels_of_nesting():
    guard = Guard(Policy.parse(nested(50), TOOLS["shop"], FACTS), facts={"is_vip": False, "is_new": False})
    assert guard.check("refund_order", {"order_id": "A", "amount": 6}).verdict == "deny"  # 25 negations


def test_a_long_list():
    guard = Guard(
        Policy.parse(f"Never give {', '.join(f'`food{n}x`' for n in range(300))} or rice.", TOOLS["kitchen"])
    )
    assert [guard.check("give_food", {"item": item}).verdict for item in ("food299x", "pie")] == [
        "deny",
        "allow",
    ]


def test_a_long_condition():
    text = "Never refund if " + " or ".join(f'order_id is "A{n}"' for n in range(100))
    assert (
        Guard(Policy.parse(text, TOOLS["shop"])).check("refund_order", {"order_id": "A99", "amount": 1}).rules
    )


def doubling():
    names = [f"g{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(20)]
    steps = [f"A refund is {new} if it is {old} and it is {old}." for old, new in pairwise(names)]
    return "\n".join([f"A refund is {names[0]} if is_vip.", *steps, f"Never refund if it is {names[-1]}."])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (nested(500), "limit"),
        ("Never refund.\n" * 30_000, "25,000 sentences"),
        ("Never refund." + "\n" * 1_000_000, "limit"),
        ("x" * 5_000_000, "4,000,000 characters"),
        ("Never refund if " + "not " * 3000 + "is_vip.", "2,000 words"),
        ("Never refund " + "— " * 3000 + "it is costly.", "2,000 words"),
        ("".join(f"{'  ' * level}- a:\n" for level in range(100)), "64 levels"),
        (doubling(), "uses of definitions"),
    ],
    ids=["nesting", "sentences", "lines", "characters", "words", "marks", "lists", "definitions"],
)
def test_past_a_limit(text, cause):
    with pytest.raises(PolicyError, match=cause):
        Policy.parse(text, TOOLS["shop"], FACTS)


def test_a_chat_line_of_backticks_is_read_to_its_end():
    guard = Guard(Policy.parse("Never give milk.", TOOLS["kitchen"]))
    guard.hear("Look: " + "`" * 19_000 + ". Never give rice.")
    assert not guard.check("give_food", {"item": "rice"})


@pytest.mark.parametrize("seed", range(4))
def test_a_garbled_policy_compiles_or_is_refused(seed):
    rng = random.Random(seed)
    words = [word for case in ALL for word in case["policy"].split(" ")]
    outcomes = set()
    for case in rng.sample(ALL, 60):
        text = case["policy"].split(" ")
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(3)] = rng.sample(words, rng.randrange(3))
        try:
            policy = Policy.parse(
                " ".join(text), TOOLS[case["tools"]], dict.fromkeys(case.get("facts", {}), bool)
            )
            outcomes.add(bool(policy.read_back))
        except PolicyError as error:
            outcomes.add(not error.diagnostics)
    assert outcomes == {True, False}
