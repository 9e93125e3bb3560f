"""Examples on either side of a rule's boundary. They show what the policy does, right or wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.remedies import Remedy, remedies
from guardagent.analysis.search import Search
from guardagent.analysis.story import Stage, Story, Turn
from guardagent.analysis.witnesses import Witness
from guardagent.language.policy import Policy
from guardagent.logic.rule import Clause, Rule


def propose(policy: Policy, clauses: Sequence[Clause], seconds: float = 10) -> Iterator[tuple[Clause, Story]]:
    """For each rule or exception, a story in which it alone decides. It is empty if none was found."""
    whole = NormalPolicy(policy)
    for clause in clauses:
        deadline, without = Deadline(seconds), NormalPolicy(_without(policy, clause))
        if not isinstance(clause, Rule):
            witness = Search(whole, without, list(clause.when), deadline, surely=True).find()
            yield clause, witness.story if witness else ()
            continue
        # Judged alone, the rule cannot borrow a denial from the others.
        alone = NormalPolicy(replace(policy, rules=(clause,)))
        witness = Search(without, alone, list(clause.when), deadline, surely=True).find()
        yield clause, _around(whole, witness, clause, Deadline(seconds)) if witness else ()


def _without(policy: Policy, clause: Clause) -> Policy:
    rules = (
        replace(rule, exceptions=tuple(lift for lift in rule.exceptions if lift.span != clause.span))
        for rule in policy.rules
        if rule is not clause
    )
    return replace(policy, rules=tuple(rules))


def _around(policy: NormalPolicy, witness: Witness, rule: Rule, deadline: Deadline) -> Story:
    *earlier, last = witness.story
    stage = Stage(policy.policy)
    if not stage.allows(earlier) or rule.label not in (decision := stage.judge(last)).rules:
        return ()
    blocked = replace(last, verdict=decision.verdict, rules=(rule.label,))
    for remedy in remedies(policy, earlier, last, deadline)[:1]:
        nearer = _just_past(blocked, remedy)
        if (again := Stage(policy.policy, earlier).judge(nearer)).rules == decision.rules:
            blocked = replace(nearer, verdict=again.verdict)
        return [*earlier, blocked, *(replace(turn, verdict="allow") for turn in (*remedy.first, remedy.turn))]
    return [*earlier, blocked]


def _just_past(blocked: Turn, remedy: Remedy) -> Turn:
    """The blocked call, with each number that the remedy moves brought up to the allowed one."""
    args = dict(blocked.args)
    for name, allowed in remedy.turn.args.items():
        if type(allowed) in (int, float) and type(old := args.get(name)) in (int, float) and old != allowed:
            step = Decimal(1 if type(allowed) is int else "0.01").copy_sign(Decimal(old - allowed))
            args[name] = type(allowed)(Decimal(str(allowed)) + step)
    return replace(blocked, args=args)
