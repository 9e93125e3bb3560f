"""Conversations that release 0.1.0 stored, each with a sentence that is now refused.

That release wrote cases/released.json: the state, and the verdicts that it gave.
"""

import json

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import CASES, tool

RELEASED = json.loads((CASES / "released.json").read_text())
POLICY = Policy.parse(RELEASED["policy"], [tool(each) for each in RELEASED["tools"]])


@pytest.mark.parametrize("stored", RELEASED["conversations"], ids=lambda stored: stored["text"])
def test_a_stored_rule_is_enforced_as_it_was_read(stored):
    guard = Guard(POLICY, facts=RELEASED["facts"], state=stored["state"])
    assert [guard.check(name, args).verdict for name, args in stored["calls"]] == stored["verdicts"]
    with pytest.raises(PolicyError):
        guard.tell(stored["text"])
    guard.retract(stored["text"])
    assert guard.rules == POLICY.rules
