"""Random formulas and calls, for holding the encoding to the evaluator."""

from dataclasses import dataclass
from decimal import Decimal

from guardagent.kinds.pattern import Pattern
from guardagent.logic import formula as f
from guardagent.logic.formula import Sort

NUMBERS = (-1, 0, 1, 2, 5, Decimal("2.5"))
TEXTS = ("eu", "us", "nut", "nut tart", "a")
ODD_VALUES = (None, True, 5, "5", "5.0", "EU", "2030-01-07", [], [5], ["5"], {"price": "free"}, {})
AMOUNT, COUNT, REGION = f.Arg("amount", Sort.NUMBER), f.Arg("count", Sort.INTEGER), f.Arg("region", Sort.TEXT)
ITEMS, TAGS, EXTRA = f.Arg("items", Sort.LIST), f.Arg("tags", Sort.LIST), f.Arg("extra")
FLAGS = (f.Fact("vip"), f.Fact("flagged"), f.Arg("urgent", Sort.BOOLEAN))
ORDERS = f.Records("order", (f.Source("get", (REGION,), f.Var(f.RESULT)),))
REFUNDS = f.Calls((f.Selector("refund", f.TRUE, amount=AMOUNT),))


@dataclass(frozen=True)
class Word(Pattern):
    word: str

    def mentioned_in(self, text):
        return self.word in text.split()

    def covers(self, text):
        return text == self.word

    def describe(self):
        return self.word

    def samples(self):
        return (self.word,)


class Formulas:
    """`exact` keeps to what the encoding is exact on; `total` never asks whether a value is there."""

    def __init__(self, random, exact=False, total=False):
        self.random, self.exact, self.total = random, exact, total

    def pick(self, *makers):
        return self.random.choice([maker for maker in makers if maker])()

    def formula(self, depth=3, variables=()):
        if depth == 0 or self.random.random() < 0.15:
            return self.atom(depth, variables)
        name = f"v{len(variables)}"

        def inner(*more):
            return self.formula(depth - 1, (*variables, *more))

        return self.pick(
            lambda: f.Not(inner()),
            lambda: f.And((inner(), inner())),
            lambda: f.Or((inner(), inner())),
            lambda: f.Exists(name, ITEMS, inner(name)),
            not self.exact and (lambda: f.Exists(name, self.anything(), inner(name))),
            not self.total and (lambda: f.Known(inner())),
        )

    def atom(self, depth, variables):
        choose = self.random.choice
        return self.pick(
            lambda: f.Holds(choose(FLAGS)),
            lambda: f.Compare(
                choose(["==", "<", "<=", ">", ">="]), *(self.number(depth, variables) for _ in "ab")
            ),
            lambda: f.Compare(choose(["<", ">="]), self.number(depth, variables), f.Const(choose(NUMBERS))),
            lambda: f.Compare(choose(["==", "starts", "ends", "contains"]), REGION, f.Const(choose(TEXTS))),
            lambda: f.Compare("contains", f.Const(("eu", "us")), REGION),
            (self.total or not self.exact) and (lambda: f.Compare("contains", TAGS, REGION)),
            lambda: f.Approved(choose(["", "manager"])),
            not self.total
            and (lambda: f.Matches(REGION, Word("nut"), choose(["mentions", "covers", "states"]))),
            not self.total and (lambda: f.Present(choose([REGION, self.number(depth, variables)]))),
            not self.exact
            and (
                lambda: f.Matches(choose([TAGS, f.Field(f.Lookup(ORDERS, (REGION,)), "note")]), Word("nut"))
            ),
            not self.exact
            and (lambda: f.Compare(choose(["==", "contains", "<"]), self.anything(), self.anything())),
            not self.exact and (lambda: f.Holds(self.anything())),
        )

    def number(self, depth, variables):
        choose = self.random.choice
        name = f"v{len(variables)}"

        def inner():
            return self.number(depth - 1, variables)

        def prices():
            return f.Each(name, ITEMS, self.formula(0, (*variables, name)), f.Field(f.Var(name), "price"))

        deep = depth > 0
        return self.pick(
            lambda: f.Const(choose(NUMBERS)),
            lambda: choose([AMOUNT, COUNT]),
            variables and (lambda: f.Field(f.Var(choose(variables)), "price")),
            variables and (lambda: f.Field(f.Var(variables[-1]), "price")),
            lambda: f.Apply("length", (choose([ITEMS, TAGS, REGION]),)),
            deep and (lambda: f.Apply(choose("+-"), (inner(), inner()))),
            deep
            and (lambda: f.Apply(choose("*/"), (inner(), f.Const(choose([2, 4] if self.exact else [0, 3]))))),
            deep and (lambda: f.Apply(choose(["sum", "length"]), (prices(),))),
            deep and (lambda: f.Field(f.Apply(choose(["first", "last"]), (ITEMS,)), "price")),
            deep and (lambda: f.Apply(choose(["first", "last"]), (prices(),))),
            variables and not self.exact and (lambda: f.Field(f.Var(variables[-1]), "left")),
            deep and not self.total and (lambda: f.Otherwise(inner(), inner())),
            not self.exact and (lambda: choose([f.Tally(REFUNDS), f.Latest(REFUNDS, (REGION,)), f.Now()])),
            not self.exact and self.anything,
        )

    def anything(self):
        choose = self.random.choice
        return self.pick(
            lambda: EXTRA,
            lambda: f.Field(EXTRA, "price"),
            lambda: f.Lookup(ORDERS, (REGION,)),
            lambda: f.Field(f.Lookup(ORDERS, (REGION,), fresh=False), "price"),
            lambda: f.Const(choose([None, True, 5, "5", "5.0", "eu", (5,), ()])),
            lambda: f.Apply(choose(["length", "count", "sum", "first", "last", "keys", "flatten"]), (EXTRA,)),
            lambda: f.Apply("pairs", (EXTRA, TAGS)),
            lambda: f.Apply("key", (EXTRA, f.Const("text"), f.Const(""))),
            lambda: f.Apply(choose(["hour", "weekday", "day"]), (f.Now(), f.Const("UTC"))),
            lambda: f.Apply("moment", (EXTRA, f.Const("UTC"))),
            lambda: f.AllRecords(ORDERS),
        )


class RandomHistory:
    def __init__(self, random):
        self.order = random.choice([*ODD_VALUES, {"price": 2, "note": "nut"}])
        self.amount = random.choice([None, 0, 2, Decimal("2.5")])

    def now(self):
        return 1_900_000_000

    def lookup(self, records, key, fresh):
        return self.order

    def records(self, records):
        return {} if self.order is None else {("eu",): self.order}

    def tally(self, calls, key):
        return self.amount

    def latest(self, calls, key):
        return self.amount


def random_values(random, longest=3, odd=False):
    """Arguments and facts, by name."""
    prices = [*NUMBERS, *ODD_VALUES] if odd else NUMBERS
    return {
        "amount": random.choice(NUMBERS),
        "count": random.randint(0, 3),
        "region": random.choice([*TEXTS, "EU ", "5"] if odd else TEXTS),
        "items": [{"price": random.choice(prices)} for _ in range(random.randint(0, longest))],
        "tags": random.choices(TEXTS, k=random.randint(0, longest)),
        "extra": random.choice(ODD_VALUES),
        **{flag.name: random.random() < 0.5 for flag in FLAGS},
    }
