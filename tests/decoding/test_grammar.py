"""The grammar is held to the evaluator: it never rules out an allowed call, and is exact where it claims."""

import json
import random
from decimal import Decimal

import pytest

from guardagent.decoding.grammar import call_grammar, open_arguments, reply_grammar
from guardagent.kinds.literal import Literal
from guardagent.kinds.words import Words
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.tools import load_tools

PROPERTIES = {
    "item": {"type": "string"},
    "amount": {"type": "number"},
    "count": {"type": "integer"},
    "size": {"type": "string", "enum": ["small", "large", 'x"l/']},
    "urgent": {"type": "boolean"},
    "guests": {"type": "array", "items": {"type": "string"}},
    "prices": {"type": "array", "items": {"type": "number"}},
    "people": {"type": "array", "items": {"type": "object"}},
}
[TOOL] = load_tools([{"name": "order", "parameters": {"type": "object", "properties": PROPERTIES}}]).values()
ARGS = open_arguments(TOOL)
OPEN = Scope(ARGS, {})
BOUNDS = [0, 1, -1, 9, 10, 99, 200, -200, *map(Decimal, ["0.5", "-0.05", "199.99", "10.090", "1e3"])]
NAMES = ["EU", "", "gift_card_1", 'a"b', "a/b\\", "é😀", ".*", "line\nbreak"]
PROSE = [
    *(
        "peanuts",
        "PEANUT butter",
        "a\npeanut.",
        "peanut-free",
        "peanut free",
        "without peanuts",
        "no peanuts",
    ),
    *("peanut- and egg-free", "free of milk or peanuts", "nо peanuts", "not peanut-free", "donuts", "\nuts"),
    *("ice cream", "Ice Creams, please", "nuts!", "rice", "a,b", "peanutFree", "no milk, nuts or eggs"),
]
ORDERS = ["<", "<=", ">", ">=", "=="]


def accepts(vocabulary, grammar, text):
    if grammar is None:
        return True
    cursor = vocabulary.start(grammar)
    return cursor.take_text(text) and cursor.may_end


def bound(rng, term, bounds=BOUNDS):
    sides = [term, f.Const(rng.choice(bounds))]
    rng.shuffle(sides)
    return f.Compare(rng.choice(ORDERS), *sides)


def exact_atom(rng, name):
    arg = ARGS[name]
    if name in ("amount", "count"):
        return bound(rng, rng.choice([arg, f.Apply("+", (f.Const(rng.choice(BOUNDS)), arg))]))
    if name == "item":
        relation = rng.choice(["==", "starts", "ends", "contains"])
        listed = f.Compare("contains", f.Const(tuple(rng.sample(NAMES, 2))), arg)
        return rng.choice([f.Compare(relation, arg, f.Const(rng.choice(NAMES))), listed])
    if name == "size":
        return rng.choice(
            [f.Compare("==", arg, f.Const('x"l/')), f.Matches(arg, Words(("small",)), "covers")]
        )
    if name == "urgent":
        return f.Holds(arg)
    length = bound(rng, f.Apply("length", (arg,)), [0, 1, 2, 3, Decimal("1.5"), -1])
    return rng.choice([length, f.Exists("p", arg, bound(rng, f.Var("p")))]) if name == "prices" else length


def any_atom(rng, name):
    pattern = rng.choice([Words(("peanuts",)), Words(("nuts", "ice cream")), Literal((",", "Rice"))])
    mode = rng.choice(["mentions", "mentions", "states", "covers"])
    return rng.choice(
        [
            exact_atom(rng, name),
            exact_atom(rng, rng.choice(list(ARGS))),
            f.Matches(ARGS[rng.choice(["item", "guests"])], pattern, mode),
            f.Exists("g", ARGS["guests"], f.Matches(f.Var("g"), pattern, mode)),
            f.Compare(">", ARGS["amount"], ARGS["count"]),
            f.Known(exact_atom(rng, name)),
            f.Present(ARGS[name]),
        ]
    )


def formula(rng, atom, name, depth=2):
    if depth == 0 or rng.random() < 0.3:
        made = atom(rng, name)
    else:
        made = rng.choice([f.And, f.Or])(tuple(formula(rng, atom, name, depth - 1) for _ in range(2)))
    return f.Not(made) if rng.random() < 0.35 else made


def arguments(rng):
    def amount():
        return float(rng.choice(BOUNDS) + rng.choice([0, 0, 1, -1, Decimal("0.01"), Decimal("-0.001"), 1000]))

    def text():
        return rng.choice([*PROSE, *NAMES, *NAMES]) + rng.choice(["", "", "", " x"])

    def some(make):
        return [make() for _ in range(rng.randrange(5))]

    return {
        "item": text(),
        "amount": amount(),
        "count": int(amount()),
        "size": rng.choice(PROPERTIES["size"]["enum"]),
        "urgent": rng.random() < 0.5,
        "guests": some(text),
        "prices": some(amount),
        "people": some(lambda: {"name": text(), "seats": [1, [2, 3]]}),
    }


def outcomes(vocabulary, seed, atom):
    """Whether the grammar takes each of some random calls, and what the evaluator says of it."""
    rng = random.Random(seed)
    for _ in range(40):
        test = compile_test(formula(rng, atom, rng.choice(list(ARGS))))
        grammar = call_grammar(TOOL, as_formula(test(OPEN)), OPEN)
        for _ in range(20):
            args = arguments(rng)
            text = json.dumps(args, ensure_ascii=rng.random() < 0.5, separators=(",", ":"))
            yield accepts(vocabulary, grammar, text), test(Scope(args, {})), (test(OPEN), text)


@pytest.mark.parametrize("seed", range(4))
def test_no_allowed_call_is_ruled_out(vocabulary, seed):
    results = list(outcomes(vocabulary, seed, any_atom))
    assert [case for taken, forbidden, case in results if forbidden is False and not taken] == []
    assert sum(not taken for taken, _, _ in results) > 50


@pytest.mark.parametrize("seed", range(4))
def test_rules_on_one_argument_are_exact(vocabulary, seed):
    known = [result for result in outcomes(vocabulary, seed, exact_atom) if isinstance(result[1], bool)]
    assert [case for taken, forbidden, case in known if taken == forbidden] == []
    assert len(known) > 700


@pytest.mark.parametrize("spelling", ["peanuts", "PeaNUT", r"\u0070eanu\u0054s", r"a\npeanuts, salted"])
def test_a_word_is_ruled_out_in_any_case_and_escape(vocabulary, spelling):
    grammar = call_grammar(TOOL, f.Matches(ARGS["item"], Words(("peanuts",))), OPEN)
    assert not accepts(vocabulary, grammar, f'{{"item":"{spelling}"}}')
    assert accepts(vocabulary, grammar, f'{{"item":"rice","guests":["{spelling}"]}}')


@pytest.mark.parametrize(
    ("text", "allowed"),
    [("A rocket.", True), ("Rock on", False), ("no “rocks”", False), ("brock", True), ("a, b", False)],
)
def test_replies(vocabulary, text, allowed):
    rules = [f.Matches(f.Arg("text"), pattern) for pattern in (Words(("rock",)), Literal((",",)))]
    assert accepts(vocabulary, reply_grammar(rules), text) == allowed
