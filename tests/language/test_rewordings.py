"""Random formulas, worded in several ways, must all compile to what Z3 proves to be that formula."""

import random

import pytest

from guardagent import Policy
from guardagent.logic import formula as f
from guardagent.logic.solver import solve
from guardagent.resources import shipped
from tests.language.toolsets import tool

TOOLS = [tool("refund_order(amount:number, urgent:boolean, region:EU|US|UK)")]
FACTS = {"is_vip": bool, "order_is_paid": bool}
AMOUNT = f.Arg("amount", f.Sort.NUMBER)


def atom(rng):
    """A formula, ways to say it, and ways to deny it."""
    n = rng.randrange(1, 500)
    region = rng.choice(["EU", "US", "UK"])
    return rng.choice(
        [
            (
                f.Holds(f.Fact("is_vip")),
                ["is_vip", "is_vip is true", "the customer is a VIP"],
                ["is_vip is false"],
            ),
            (
                f.Holds(f.Fact("order_is_paid")),
                ["the order is paid"],
                ["the order isn't paid", "the order is unpaid"],
            ),
            (
                f.Holds(f.Arg("urgent", f.Sort.BOOLEAN)),
                ["urgent", "it is urgent"],
                ["it is not urgent", "it is non-urgent"],
            ),
            (
                f.Compare(">", AMOUNT, f.Const(n)),
                [f"amount > {n}", f"the amount exceeds ${n}", f"the amount is over {n}"],
                [f"amount <= {n}", f"the amount is no more than {n}", f"the amount is {n} or less"],
            ),
            (
                f.Compare("==", f.Arg("region", f.Sort.TEXT), f.Const(region)),
                [f'the region is "{region}"', f'region == "{region}"'],
                [f'the region is not "{region}"', f'region != "{region}"'],
            ),
        ]
    )


def tree(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return ("atom", *atom(rng))
    kind = rng.choice(["not", "and", "or"])
    return (kind, *(tree(rng, depth - 1) for _ in range(1 if kind == "not" else 2)))


def formula_of(node):
    kind, *parts = node
    if kind == "atom":
        return parts[0]
    inner = [formula_of(part) for part in parts]
    return f.Not(inner[0]) if kind == "not" else f.And(tuple(inner)) if kind == "and" else f.Or(tuple(inner))


def worded(rng, node, true=True):
    """English for the node or for its denial, with double negations and De Morgan's laws thrown in."""
    kind, *parts = node
    if rng.random() < 0.2:
        return f"{rng.choice(['not', 'it is not the case that'])} ({worded(rng, node, not true)})"
    if kind == "atom":
        return rng.choice(parts[1] if true else parts[2])
    if kind == "not":
        return worded(rng, parts[0], not true)
    if (kind == "and") != true:
        return rng.choice(["({}) or ({})", "either ({}) or ({})"]).format(
            *(worded(rng, part, true) for part in parts)
        )
    if rng.random() < 0.3:
        return "neither ({}) nor ({})".format(*(worded(rng, part, not true) for part in parts))
    return rng.choice(["({}) and ({})", "both ({}) and ({})"]).format(
        *(worded(rng, part, true) for part in parts)
    )


def equivalent(one, other):
    return solve([f.Or((f.And((one, f.Not(other))), f.And((other, f.Not(one)))))]).status == "unsat"


@pytest.mark.parametrize("seed", range(40))
def test_every_wording_and_its_read_back_mean_the_formula(seed):
    rng = random.Random(seed)
    node = tree(rng, 3)
    for template, true in [
        ("Never refund if {}.", True),
        ("If {}, do not refund.", True),
        ("Never refund unless {}.", False),
        ("Only refund if {}.", False),
        ("Refunds are allowed only when {}.", False),
    ]:
        policy = Policy.parse(template.format(worded(rng, node, true)), TOOLS, FACTS)
        for each in (policy, Policy.parse(policy.read_back, TOOLS, FACTS)):
            assert equivalent(each.rules[0].forbids["refund_order"], formula_of(node)), policy.rules[0].text


@pytest.mark.parametrize("seed", range(15))
def test_contraposition(seed):
    rng = random.Random(seed)
    given, claim = ("atom", f.Compare(">", AMOUNT, f.Const(9)), ["amount > 9"], ["amount <= 9"]), tree(rng, 2)
    broken = f.And((formula_of(given), f.Not(formula_of(claim))))
    for text in (
        f"If {worded(rng, given)}, then {worded(rng, claim)}.",
        f"If {worded(rng, claim, False)}, then {worded(rng, given, False)}.",
    ):
        assert equivalent(Policy.parse(text, TOOLS, FACTS).rules[0].forbids["refund_order"], broken), text


@pytest.mark.parametrize("path", sorted(shipped("constraints").glob("*.guard")), ids=lambda path: path.stem)
def test_the_read_back_of_a_shipped_policy_compiles_to_the_same_formulas(path):
    policy = Policy.load(path)
    again = Policy.parse(policy.read_back, path=path)
    assert {rule.label: rule.forbids for rule in again.rules} == {
        rule.label: rule.forbids for rule in policy.rules
    }
