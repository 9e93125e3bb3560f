"""Running the examples that a policy file holds."""

from collections.abc import Iterator
from dataclasses import dataclass

from guardagent.analysis.explain import Link, chain
from guardagent.analysis.notation import read_story
from guardagent.analysis.story import Stage, Story, Turn
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.policy import Policy
from guardagent.logic.rule import Clause, Span
from guardagent.runtime.decision import Decision


@dataclass(frozen=True)
class Failure:
    span: Span
    message: str


@dataclass(frozen=True)
class Report:
    passed: int
    failures: tuple[Failure, ...]
    uncovered: tuple[Clause, ...]  # the rules that block no example, and the exceptions that let none through


def stories_of(policy: Policy) -> list[Story]:
    """Raises PolicyError, with the mistakes of every block."""
    stories: list[Story] = []
    mistakes: list[Diagnostic] = []
    for block in policy.examples:
        try:
            stories.append(story := read_story(policy, block.text, block.span))
        except PolicyError as error:
            mistakes += error.diagnostics
        else:
            if not any(turn.verdict for turn in story):
                hint = "add a line that starts with allow, deny or ask"
                mistakes.append(Diagnostic("this example tests nothing", block.span, hint=hint))
    if mistakes:
        raise PolicyError(mistakes)
    return stories


def run_examples(policy: Policy) -> Report:
    passed, failures, covered = 0, [], set[Span]()
    for story in stories_of(policy):
        stage = Stage(policy)
        for turn in story:
            if failure := _play(stage, turn, covered):
                failures.append(failure)
            passed += turn.verdict is not None and failure is None
    clauses = {clause.span: clause for rule in policy.rules for clause in (rule, *rule.exceptions)}
    return Report(passed, tuple(failures), tuple(one for span, one in clauses.items() if span not in covered))


def _play(stage: Stage, turn: Turn, covered: set[Span]) -> Failure | None:
    """Later lines see the history that the author expected, so one failure does not bring on others."""
    failure = None
    for done in range(turn.times):
        if turn.verdict and turn.span and not failure:
            decision = stage.judge(turn)
            if mismatch := _mismatch(turn, decision):
                failure = Failure(
                    turn.span, f"at repeat {done + 1}, {mismatch}" if turn.times > 1 else mismatch
                )
            elif done in (0, turn.times - 1):
                covered.update(_exercised(chain(stage, turn, decision), turn))
        if turn.verdict in (None, "allow"):
            stage.record(turn)
    return failure


def _mismatch(turn: Turn, decision: Decision) -> str | None:
    if decision.verdict != turn.verdict:
        return f"expected {turn.verdict}, but the verdict is {decision.verdict}. {decision.reason}"
    if absent := [label for label in turn.rules if label not in decision.rules]:
        return f"expected {turn.verdict} by [{absent[0]}], but that rule is not the cause. {decision.reason}"
    if turn.verdict == "deny" and not decision.rules:
        return f"the call is denied, but not by a rule. {decision.reason}"
    return None


def _exercised(links: list[Link], turn: Turn) -> Iterator[Span]:
    """One missing fact can put many rules in doubt, which tests none of them unless the example names it."""
    for link in links:
        if link.blocks and (link.standing == "applies" or link.clause.label in turn.rules):
            yield link.clause.span
        if turn.verdict != "deny" and link.standing != "does not apply":
            yield from (lift.clause.span for lift in link.exceptions if lift.standing == "applies")
