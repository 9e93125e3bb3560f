"""Faults in a policy that compiles."""

from collections.abc import Iterable
from dataclasses import replace

from guardagent.analysis.check.dead_text import contradiction, dead_text
from guardagent.analysis.check.fields import unseen_fields
from guardagent.analysis.check.finding import Finding
from guardagent.analysis.check.gaps import likely_gaps
from guardagent.analysis.check.reach import uncallable_tools
from guardagent.analysis.deadline import Deadline
from guardagent.analysis.normal import NormalPolicy
from guardagent.language.policy import Policy
from guardagent.runtime.traces import Trace

__all__ = ["Finding", "check"]


def check(policy: Policy, traces: Iterable[Trace] = (), seconds: float = 60) -> list[Finding]:
    deadline = Deadline(seconds)
    findings = list(contradiction(policy, deadline))
    # Everything follows from a contradiction, so the rules are then judged without the knowledge.
    normal = NormalPolicy(replace(policy, knowledge=()) if findings else policy)
    findings += [*uncallable_tools(normal, deadline), *dead_text(normal, deadline)]
    if deadline.passed():
        message = f"the analysis ran out of time after {seconds:g} s, so there may be more to find"
        findings.append(Finding("not-checked", policy.rules[0].span, message))
    findings += [*likely_gaps(policy), *unseen_fields(policy, traces)]
    return sorted(findings, key=lambda finding: (finding.span.path, finding.span.line, finding.span.column))
