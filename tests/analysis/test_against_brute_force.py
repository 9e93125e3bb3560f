"""`check`, `diff` and `prove` agree with trying every call. GUARDAGENT_POLICIES sets how many are drawn."""

import os
from random import Random

import pytest

from guardagent.analysis.check import check
from guardagent.analysis.diff import diff
from guardagent.analysis.prove import prove
from guardagent.analysis.story import count_calls
from tests.analysis import brute

SEEDS = range(int(os.environ.get("GUARDAGENT_POLICIES", 12)))
MOST_CALLS = 4
PATIENCE = 600


def assert_agrees(inclusion, allowing, refusing):
    length = count_calls(inclusion.witness.story) if inclusion.witness else None
    expected = length if length and length <= MOST_CALLS else None
    assert brute.shortest_difference(allowing, refusing, MOST_CALLS) == expected
    assert inclusion.outcome != "undecided", "no wrong answer, but no answer either"


def sentences(random, most):
    return [brute.random_sentence(random) for _ in range(random.randint(1, most))]


@pytest.mark.parametrize("seed", SEEDS)
def test_diff(seed):
    random = Random(seed)
    shared = sentences(random, 2)
    old, new = (
        brute.parse([*shared, *sentences(random, 2)[1:], brute.random_sentence(random)]) for _ in "ab"
    )
    difference = diff(old, new, PATIENCE)
    assert_agrees(difference.no_looser, new, old)
    assert_agrees(difference.no_stricter, old, new)


@pytest.mark.parametrize("seed", SEEDS)
def test_prove(seed):
    random = Random(f"prove {seed}")
    policy, claim = brute.parse(sentences(random, 5)), brute.random_sentence(random)
    assert_agrees(prove(policy, claim, PATIENCE), policy, brute.parse([claim]))


@pytest.mark.parametrize("seed", SEEDS)
def test_check(seed):
    written = sentences(Random(f"check {seed}"), 5)
    policy = brute.parse(written)
    findings, blocking = check(policy, seconds=PATIENCE), brute.blocking_sets(policy, 3)
    label_at = {rule.span: rule.label for rule in policy.rules}
    dead, redundant = (
        {label_at[one.span] for one in findings if one.kind == kind}
        for kind in ("never-fires", "redundant-rule")
    )
    assert dead == {rule.label for rule in policy.rules} - set().union(*blocking)
    # Without the reported rules every blocked call is still blocked, and each rule left is then needed.
    left = {rules - redundant for rules in blocking if rules}
    assert all(left)
    assert all({label} in left for label in set().union(*left))
    uncallable = {
        name
        for name in policy.tools
        for one in findings
        if one.kind == "uncallable-tool" and name in one.message.split(" can never")[0]
    }
    banned = {
        name
        for name, ban in [("refund_order", "Never refund."), ("cancel_order", "Never cancel an order.")]
        if ban in written
    }
    assert uncallable == set(policy.tools) - brute.callable_tools(policy) - banned
