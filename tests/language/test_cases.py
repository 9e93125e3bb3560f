"""The language by example: each case is a policy, and calls with the verdicts that they must get."""

import json

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import CASES, TOOLS

ALL = [json.loads(line) for path in sorted(CASES.glob("*.jsonl")) for line in path.read_text().splitlines()]
COMPILING = [case for case in ALL if "error" not in case]


def compiled(case, text=None):
    facts = dict.fromkeys(case.get("facts", {}), bool)
    try:
        return Policy.parse(text or case["policy"], tools=TOOLS[case["tools"]], facts=facts, root="/srv/app")
    except PolicyError:
        if case.get("may_refuse") and text is None:
            return None
        raise


def verdicts(policy, case):
    facts = dict(case.get("facts", {}))
    guard = Guard(policy, facts=facts)
    for step in case["steps"]:
        if "restart" in step:
            guard = Guard(policy, facts=facts, state=json.loads(json.dumps(guard.state)))
        elif step.get("refused"):
            with pytest.raises(PolicyError):
                guard.tell(step["tell"])
        elif "tell" in step:
            guard.tell(step["tell"])
        else:
            facts.update(step.get("facts", {}))
            guard.set_facts(step.get("facts", {}))
            verdict = guard.check(step["call"], step["args"]).verdict
            if verdict == "allow":
                guard.record(step["call"], step["args"], step.get("result"), ok=not step.get("failed"))
            yield verdict


@pytest.mark.parametrize("case", COMPILING, ids=lambda case: case["id"])
def test_a_policy_and_its_read_back_give_the_expected_verdicts(case):
    expected = [step["expect"] for step in case["steps"] if "expect" in step]
    if policy := compiled(case):
        assert list(verdicts(policy, case)) == expected
        assert list(verdicts(compiled(case, policy.read_back), case)) == expected


@pytest.mark.parametrize("case", [case for case in ALL if "error" in case], ids=lambda case: case["id"])
def test_a_bad_policy_is_refused(case):
    with pytest.raises(PolicyError) as refusal:
        compiled(case)
    assert case["error"] in str(refusal.value)
