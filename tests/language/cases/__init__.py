"""The language by example: each case is a policy, and calls with the verdicts that they must get."""

import json

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import CASES, TOOLS

ALL = [json.loads(line) for path in sorted(CASES.glob("*.jsonl")) for line in path.read_text().splitlines()]


def compiled(case, text=None, tools=None):
    facts = dict.fromkeys(case.get("facts", {}), bool)
    return Policy.parse(text or case["policy"], tools or TOOLS[case["tools"]], facts, root="/srv/app")


def expected(case):
    return [step["expect"] for step in case["steps"] if "expect" in step]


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
