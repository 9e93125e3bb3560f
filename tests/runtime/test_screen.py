import random
from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from guardagent.kinds.literal import Literal
from guardagent.kinds.words import Words
from guardagent.kinds.words.thesaurus import Thesaurus
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, compile_test
from guardagent.runtime.screen import Screen

BOUNDS = [-1, 0, 5, Decimal("0.1"), Decimal("0.10000000000000000001"), 2**53 + 1, "5", "EU", "US", True]
VALUES = [None, -2, -1, 0, 0.1, 5, 5.5, 2**53, 2**53 + 2, 10**300, "5", "EU", " eu", "Asia", True, [5]]


def condition(chance):
    relation = chance.choice(["==", "<", "<=", ">", ">="])
    atom = f.Compare(relation, f.Arg(chance.choice("ab")), f.Const(chance.choice(BOUNDS)))
    return chance.choice([atom, f.Not(atom)])


def test_only_rules_that_the_evaluator_finds_false_are_passed_over():
    chance = random.Random(1)
    joins = [chance.choice([f.all_of, f.any_of]) for _ in range(400)]
    formulas = [join(condition(chance) for _ in range(chance.randint(1, 2))) for join in joins]
    tests, screen = list(map(compile_test, formulas)), Screen(range(len(formulas)), formulas)
    for args in ({"a": a, "b": b} for a in VALUES for b in chance.sample(VALUES, 4)):
        candidates = list(screen.candidates(args))
        assert candidates == sorted(set(candidates))
        assert all(test(Scope(args, {})) is False for at, test in enumerate(tests) if at not in candidates)


def test_a_call_within_every_bound_meets_no_rule():
    formulas = [f.Compare(">", f.Arg("a"), f.Const(cap)) for cap in (30, 10, 20)]
    screen = Screen("xyz", formulas)
    assert [list(screen.candidates({"a": value})) for value in (9, 25)] == [[], ["y", "z"]]


PATTERNS = [
    *(Words((word,)) for word in ("peanuts", "ice cream", "oil", "café", "ill", "7")),
    Words(("nuts",), Thesaurus(is_a=(("peanuts", "nuts"),), contains=(("satay", "peanuts"),))),
    *(Literal((text,)) for text in ("ice cream", "Straße", " ", "", "\u200b", "\u0301", "é", "1ll")),
]
PIECES = [
    "p3anut",
    "PEANUT",
    "pea",
    "nuts",
    "ice",
    "cream",
    "0il",
    "саfe",
    "STRASSE",
    "satay",
    "é",
    "7",
    "1ll",
]
GAPS = ["", " ", "-", "\u200b", "\t\n", "\u202e", "\u0301"]


@given(st.lists(st.sampled_from(PIECES + GAPS) | st.text(max_size=2), max_size=6).map("".join))
@settings(max_examples=500, deadline=None)
def test_no_mention_is_passed_over(text):
    mentions = [[f.Matches(f.Arg(name), pattern) for name in "ab"] for pattern in PATTERNS]
    formulas = [*map(f.any_of, mentions), *(f.Not(pair[0]) for pair in mentions)]
    tests, screen = list(map(compile_test, formulas)), Screen(range(len(formulas)), formulas)
    for args in ({"a": text}, {"a": "rice", "b": ["tea", {"note": text}]}, {"b": 7}):
        candidates = screen.candidates(args)
        assert all(test(Scope(args, {})) is False for at, test in enumerate(tests) if at not in candidates)


def test_only_the_words_that_a_text_may_hold_are_searched_for():
    formulas = [f.Matches(f.Arg("a"), Words((word,))) for word in ("milk", "peanuts", "wine")]
    assert Screen("xyz", formulas).candidates({"a": "salted peanuts"}) == ["y"]
