"""Sentences that change no verdict, whatever the facts and whatever calls came before."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TypeAlias

from guardagent.analysis.check.finding import Finding, Sentence, in_order, named
from guardagent.analysis.deadline import Deadline
from guardagent.analysis.induction import Invariant, Measure, find_invariants, instances, measures_in
from guardagent.analysis.normal import NormalPolicy, feeders, is_intricate
from guardagent.analysis.steps import Scene, Step
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.logic.encoding import Encoding, Frame
from guardagent.logic.quantifiers import Quantifiers, ShortLists
from guardagent.logic.rule import Clause, Rule, Span
from guardagent.logic.smt import TRUE, Expr, every, negation
from guardagent.logic.solver import Session, session

Premise: TypeAlias = tuple[Sentence, Expr]


def contradiction(policy: Policy, deadline: Deadline) -> Iterator[Finding]:
    encoding = Encoding()
    premises = [(known, encoding.test(known.formula, Frame())) for known in policy.knowledge]
    with session(encoding, deadline.milliseconds) as solver:
        causes = blame(solver, premises)
    if causes:
        message = f"{named(causes)} cannot {'all ' * (len(causes) > 1)}be true, so every call is denied"
        yield Finding("contradictory-knowledge", causes[-1].span, message, tuple(causes))


def blame(solver: Session, premises: Sequence[Premise], *given: Expr) -> list[Sentence] | None:
    places = solver.conflict([condition for _, condition in premises], *given)
    return None if places is None else [premises[place][0] for place in places]


def knowledge_at(step: Step, policy: NormalPolicy) -> list[Premise]:
    return [(known, step.test(policy.normal(known.formula))) for known in policy.policy.knowledge]


@dataclass
class _Suspect:
    """A rule or a permission that has made no difference on any tool so far."""

    clause: Clause
    causes: list[Sentence] = field(default_factory=list)
    applies: bool = False  # to some call, on which the causes settle the matter without it


def _identity(sentence: Sentence) -> object:
    """One permission may be attached to several rules."""
    return sentence.span, getattr(sentence, "label", "")


def _negated(premises: Iterable[Premise]) -> list[Premise]:
    return [(sentence, negation(test)) for sentence, test in premises]


class _Survey:
    def __init__(self, policy: NormalPolicy, deadline: Deadline) -> None:
        self._policy, self._deadline = policy, deadline
        self._invariants: dict[tuple[Measure, ...], list[Invariant]] = {}
        clauses = (clause for rule in policy.policy.rules for clause in (rule, *rule.exceptions))
        self.suspects = {_identity(clause): _Suspect(clause) for clause in clauses}

    def examine(self, tool: str, lists: type[Quantifiers]) -> None:
        pairs = self._policy.rules[tool]
        if not any(self._suspect(clause) for rule, _ in pairs for clause in (rule, *rule.exceptions)):
            return
        scene = Scene(encoding=Encoding(lists=lists))
        step = scene.add({tool: self._policy.tools[tool]})
        knowledge = knowledge_at(step, self._policy)
        broken: list[Premise] = [(rule, step.test(formula)) for rule, formula in pairs]
        kept = _negated(broken)
        lifts = [self._lifts(step, rule, tool) for rule, _ in pairs]
        scene.settle()
        scene.require(every(instances(self._laws_of_history(tool), step)))
        scene.settle()
        with session(scene.encoding, self._deadline.milliseconds) as solver:
            for place, premise in enumerate(broken):
                others = [*kept[:place], *kept[place + 1 :]]
                self._try(solver, premise, knowledge, others)
                for lift in lifts[place]:
                    rivals = _negated(other for other in lifts[place] if other is not lift)
                    self._try(solver, lift, knowledge, [*rivals, *others])

    def _suspect(self, sentence: Sentence) -> _Suspect | None:
        return self.suspects.get(_identity(sentence))

    def _lifts(self, step: Step, rule: Rule, tool: str) -> list[Premise]:
        """Each exception, with the calls that it takes out of the rule."""
        return [
            (lift, step.test(self._policy.normal(f.all_of([rule.when[tool], lift.when[tool]]))))
            for lift in rule.exceptions
            if tool in lift.when
        ]

    def _try(
        self, solver: Session, premise: Premise, knowledge: list[Premise], others: list[Premise]
    ) -> None:
        """Clears a sentence if there is a call that it alone decides, or else notes why there is none."""
        sentence, matters = premise
        if (suspect := self._suspect(sentence)) is None:
            return
        if solver.check(matters, *(test for _, test in [*knowledge, *others])) != "unsat":
            del self.suspects[_identity(sentence)]
        elif not isinstance(solver.encoding.quantifiers, ShortLists):
            if (causes := blame(solver, knowledge, matters)) is None:
                suspect.applies = True
                causes = blame(solver, [*others, *knowledge], matters)
            suspect.causes += causes or ()

    def _laws_of_history(self, tool: str) -> list[Invariant]:
        """Such as that a count under one key is at most the overall count. They hold of any calls at all."""
        by_tool: dict[str, list[Measure]] = defaultdict(list)
        for measure in measures_in(self._policy.formulas(tool)):
            for selector in () if isinstance(measure, f.Lookup) else measure.calls.selectors:
                by_tool[selector.tool].append(measure)
        measures = tuple(
            dict.fromkeys(one for group in by_tool.values() if len({*group}) > 1 for one in group)
        )
        if measures not in self._invariants:
            tools = {name: self._policy.tools[name] for name in feeders(map(f.Present, measures))}
            self._invariants[measures] = find_invariants(measures, [], tools, lambda _: TRUE, self._deadline)
        return self._invariants[measures]


def dead_text(policy: NormalPolicy, deadline: Deadline) -> Iterator[Finding]:
    survey = _Survey(policy, deadline)
    tools = sorted(policy.rules, key=lambda tool: len(policy.rules[tool]))
    intricate = [tool for tool in tools if any(map(is_intricate, policy.formulas(tool)))]
    # Short lists are enough to clear most sentences, and cost far less.
    for tool, lists in [*product(intricate, [ShortLists]), *product(tools, [Quantifiers])]:
        survey.examine(tool, lists)
        if deadline.passed():
            return  # the suspects that are left have not been tried on every tool
    suspects = survey.suspects.values()
    yield from _idle_rules([one for one in suspects if isinstance(one.clause, Rule)])
    yield from (_idle_permission(one) for one in suspects if not isinstance(one.clause, Rule))
    for permission in policy.policy.idle_permissions:
        advice = "start it with 'However,' or 'Despite [label],', or remove it"
        yield Finding("idle-permission", permission.span, f"{named([permission])} lifts nothing: {advice}")


def _idle_rules(suspects: Sequence[_Suspect]) -> Iterator[Finding]:
    """Of rules that make each other redundant, the first stays, so that all reported ones can go at once."""
    stands_for: dict[Span, set[Span]] = {}
    for suspect in reversed(suspects):
        rule, causes = suspect.clause, in_order(suspect.causes)
        if not suspect.applies:
            given = f", given {named(causes)}" if causes else ""
            outside = " outside its exceptions" if isinstance(rule, Rule) and rule.exceptions else ""
            message = f"{named([rule])} can never fire: no valid call{outside} meets its conditions{given}"
            yield Finding("never-fires", rule.span, message, causes)
        elif rule.span not in _rested_on({cause.span for cause in causes}, stands_for):
            stands_for[rule.span] = {cause.span for cause in causes}
            message = (
                f"{named([rule])} is redundant: all that it forbids is already forbidden by {named(causes)}"
            )
            yield Finding("redundant-rule", rule.span, message, causes)


def _rested_on(spans: set[Span], stands_for: dict[Span, set[Span]]) -> set[Span]:
    pending = list(spans)
    while pending:
        new = stands_for.get(pending.pop(), set()) - spans
        spans |= new
        pending += new
    return spans


def _idle_permission(suspect: _Suspect) -> Finding:
    causes = in_order(suspect.causes)
    if suspect.applies:
        why = f"whatever it would allow is decided by {named(causes)}"
    else:
        why = f"it allows no call that its rule forbids{f', given {named(causes)}' if causes else ''}"
    return Finding(
        "idle-permission", suspect.clause.span, f"{named([suspect.clause])} lifts nothing: {why}", causes
    )
