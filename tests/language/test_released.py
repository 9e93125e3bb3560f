"""Conversations that release 0.1.0 stored, each with a sentence that now raises a question.

That release wrote cases/released.json: the state, and the verdicts that it gave.
"""

import json

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import CASES, tool

RELEASED = json.loads((CASES / "released.json").read_text())
# That release allowed these calls, and another reading of the text forbids them.
IN_DOUBT = {
    "Never prescribe aspirin with warfarin.": [["prescribe", {"drug": "aspirin"}]],
    "Never buy more than $500 of TSLA.": [["buy", {"symbol": "TSLA", "quantity": 9, "price": 500}]],
    "Never change the plan from pro.": [["change_plan", {"plan": "free"}]],
}

each_conversation = pytest.mark.parametrize("stored", RELEASED["conversations"], ids=lambda one: one["text"])


@pytest.fixture(scope="module")
def policy():
    return Policy.parse(RELEASED["policy"], [tool(each) for each in RELEASED["tools"]])


@each_conversation
def test_a_stored_rule_forbids_all_that_it_did_and_no_more_than_it_could_mean(policy, stored):
    guard = Guard(policy, facts=RELEASED["facts"], state=stored["state"])
    in_doubt = IN_DOUBT.get(stored["text"], [])
    for call, verdict in zip(stored["calls"], stored["verdicts"], strict=True):
        assert call in in_doubt or guard.check(*call).verdict == verdict, call
    assert "unreadable" not in [rule.label for rule in guard.rules]
    assert guard.state == stored["state"]
    guard.retract(stored["text"])
    assert guard.rules == policy.rules


@each_conversation
def test_it_cannot_be_told_again(policy, stored):
    with pytest.raises(PolicyError):
        Guard(policy).tell(stored["text"])
