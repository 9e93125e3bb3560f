"""From the outcomes of a call's rules to its verdict."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary, proxy

from guardagent.errors import GuardAgentError
from guardagent.kinds.cache import remembered
from guardagent.kinds.pattern import Unreadable
from guardagent.language.policy import Heard, Policy
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, as_formula, compile_test
from guardagent.runtime import reasons
from guardagent.runtime.calls import failure_test
from guardagent.runtime.decision import Decision
from guardagent.runtime.readback import ReadBacks
from guardagent.runtime.reasons import Finding
from guardagent.runtime.rulebook import Check, Rulebook, fact_names
from guardagent.runtime.unknowns import Premises, Undecided, start_solver
from guardagent.tools import load_tools

_TEXT_ONLY = {"properties": {"text": {"type": "string"}}, "required": ["text"]}
_REPLY_TOOL = load_tools([{"name": f.REPLY, "parameters": _TEXT_ONLY}])
_REPLY_TOOL[f.REPLY].validate({"text": ""})  # loads the validation code now, rather than in a first call
_NO_PREMISES = Premises()


class Contradiction(GuardAgentError):
    """The facts contradict the policy's knowledge."""


class Judge:
    """What the guards of one policy share. It holds no history, and no reference to the policy itself."""

    def __init__(self, policy: Policy) -> None:
        self.tools = {**_REPLY_TOOL, **policy.tools}
        self.rulebook = Rulebook(policy.rules)
        self.fails = failure_test(policy.fails)
        # An app with no checkpointer sends all of a user's messages again at each turn.
        weak_policy = proxy(policy)
        self.hear: Callable[[str], Heard] = remembered(lambda text: weak_policy.hear(text))
        self.read_backs = ReadBacks(weak_policy)
        self.knowledge = [(known, compile_test(known.formula)) for known in policy.knowledge]
        self._last_premises: tuple[Mapping[str, Any] | None, Premises] = (None, _NO_PREMISES)
        if policy.knowledge:
            start_solver()  # now, rather than in the middle of a call

    @cached_property
    def knowledge_facts(self) -> frozenset[str]:
        return fact_names(node for known, _ in self.knowledge for node in f.walk(known.formula))

    def decide(self, checks: Sequence[Check], tool: str, scope: Scope, call_id: str | None) -> Decision:
        premises = self._premises(scope) if self.knowledge else _NO_PREMISES
        findings = _findings(checks, scope, premises)
        args: dict[str, Any] = scope.args  # type: ignore[assignment]
        if not findings:
            return Decision("allow", tool, args, call_id)
        if len(findings) == 1 and not findings[0].check.approvers:
            check, reason, missing = findings[0]
            return Decision("deny", tool, args, call_id, (check.rule.label,), reason, missing)
        blocking, why, unknown = zip(*findings, strict=True)
        rules = tuple({check.rule.label: None for check in blocking})
        missing = tuple(dict.fromkeys(chain.from_iterable(unknown)))
        if approvers := _lacking_approvers(blocking, scope, premises):
            reason = reasons.needs_approval(findings, approvers)
            return Decision("ask", tool, args, call_id, rules, reason, missing, approvers)
        return Decision("deny", tool, args, call_id, rules, " ".join(why), missing)

    def could_allow(self, checks: Sequence[Check], scope: Scope) -> bool:
        """With the arguments and approvals open: False only if every call would be denied."""
        premises = self._premises(scope)
        residuals = []
        for check in checks:
            outcome = check.test(scope)
            if outcome is False:
                continue
            if outcome is not True and any(isinstance(node, f.Arg | f.Approved) for node in f.walk(outcome)):
                residuals.append(outcome)
            elif outcome is True or premises.allow(outcome):
                return False
        try:
            return premises.allow(f.negate(f.any_of(residuals)))
        except Undecided:
            return True

    def _premises(self, scope: Scope) -> Premises:
        facts, premises = self._last_premises
        if facts is not scope.facts:
            outcomes = {known: as_formula(test(scope)) for known, test in self.knowledge}
            premises = Premises(f.all_of(outcomes.values()))
            if not premises.consistent():
                refuted = [known for known, outcome in outcomes.items() if outcome == f.FALSE]
                blamed = refuted or [known for known, outcome in outcomes.items() if outcome != f.TRUE]
                quotes = " ".join(f"“{known.text}”" for known in blamed)
                raise Contradiction(f"the facts contradict {quotes} The application must correct them")
            self._last_premises = scope.facts, premises
        return premises


_judges: WeakKeyDictionary[Policy, Judge] = WeakKeyDictionary()


def judge_of(policy: Policy) -> Judge:
    if (judge := _judges.get(policy)) is None:
        judge = _judges[policy] = Judge(policy)
    return judge


def _findings(checks: Sequence[Check], scope: Scope, premises: Premises) -> list[Finding]:
    findings = []
    for check in checks:
        try:
            outcome = check.test(scope)
        except Unreadable as error:
            findings.append(reasons.unreadable(check, error))
            continue
        if outcome is False:
            continue
        if outcome is True:
            findings.append(check.when_broken or reasons.broken(check, scope))
        elif finding := _doubt(check, outcome, premises):
            findings.append(finding)
    return findings


def _doubt(check: Check, residual: f.Formula, premises: Premises) -> Finding | None:
    last_residual, last_premises, finding = check.last_doubt
    if last_premises is not premises or (last_residual is not residual and last_residual != residual):
        try:
            finding = reasons.in_doubt(check, residual) if premises.allow(residual) else None
        except Undecided as error:
            return reasons.in_doubt(check, residual, str(error))
        check.last_doubt = residual, premises, finding
    return finding  # type: ignore[no-any-return]


def _lacking_approvers(checks: Sequence[Check], scope: Scope, premises: Premises) -> tuple[str, ...]:
    """People whose approval would satisfy these rules, none to spare; nobody, if approval is not enough."""
    if not all(check.approvers for check in checks):
        return ()
    given = frozenset(scope.approvals or ())

    def suffice(names: Collection[str]) -> bool:
        return not _findings(
            checks, Scope(scope.args, scope.facts, scope.history, given.union(names)), premises
        )

    needed = sorted({name for check in checks for name in check.approvers} - given)
    if not suffice(needed):
        return ()
    for name in reversed(needed):
        if suffice(others := [other for other in needed if other != name]):
            needed = others
    return tuple(needed)
