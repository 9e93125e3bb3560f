"""Calls that tell the answers to a question apart. Every verdict here was given by a real guard."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.inclusion import includes
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.story import Stage, Turn
from guardagent.language.diagnostics import Answer, Call, Trial
from guardagent.language.policy import Policy
from guardagent.logic.formula import any_of
from guardagent.runtime.decision import Verdict

SECONDS = 5  # for one question, since somebody is waiting for it


@dataclass(frozen=True)
class Contrast:
    earlier: tuple[Turn, ...]  # the calls that have happened by then
    turn: Turn
    verdicts: tuple[Verdict | None, ...]  # under each answer; None where a further question comes first

    def story(self, place: int) -> tuple[Turn, ...]:
        """As an example that holds once that answer is chosen."""
        return *self.earlier, replace(self.turn, verdict=self.verdicts[place])


def contrasts(trial: Trial, answers: Sequence[Answer], seconds: float = SECONDS) -> list[Contrast | None]:
    """For each answer, the call that best sets it apart from the others; None if none was found in time."""
    settled = [place for place, answer in enumerate(answers) if answer.read_back]
    if len(settled) < 2:
        return [None] * len(answers)
    policies = {place: _policy_with(trial, answers[place]) for place in settled}
    normal = {place: NormalPolicy(policy) for place, policy in policies.items()}
    found, deadline = list[Contrast](), Deadline(seconds)
    for stopping, allowing in permutations(settled, 2):
        if deadline.passed():
            break
        if _is_shown(found, stopping, allowing):
            continue
        if witness := includes(normal[stopping], normal[allowing], deadline.part(0.5)).witness:
            found.append(_judged(witness.story, policies, len(answers)))
    return [_plainest(found, place) for place in range(len(answers))]


def differing_calls(trial: Trial, answers: Sequence[Answer]) -> list[Call | None]:
    """What `Answer.call` holds."""
    return [(each.turn.tool, each.turn.args) if each else None for each in contrasts(trial, answers)]


def _policy_with(trial: Trial, answer: Answer) -> Policy:
    """Sentences that still raise questions are left out, alike under every answer. No guard may get this."""
    compiler = trial.compiled_with(answer)
    vocabulary = compiler.sources.vocabulary
    return Policy(
        compiler.finished_rules(),
        vocabulary.tools,
        vocabulary.facts,
        tuple(compiler.knowledge),
        any_of(compiler.failure_tests),
        vocabulary.zone or "UTC",
    )


def _is_shown(found: Sequence[Contrast], stopping: int, allowing: int) -> bool:
    """Whether a call found so far parts the two, and either that way round or with `stopping` on its own."""
    return any(
        each.verdicts[stopping] != each.verdicts[allowing]
        and (each.verdicts[allowing] == "allow" or each.verdicts.count(each.verdicts[stopping]) == 1)
        for each in found
    )


def _judged(story: Sequence[Turn], policies: Mapping[int, Policy], count: int) -> Contrast:
    # A third answer may forbid an earlier call, so those are told as having happened.
    earlier, last = tuple(replace(turn, verdict=None) for turn in story[:-1]), story[-1]
    verdicts = {place: Stage(policy, earlier).judge(last).verdict for place, policy in policies.items()}
    return Contrast(earlier, last, tuple(map(verdicts.get, range(count))))


def _plainest(found: Sequence[Contrast], place: int) -> Contrast | None:
    """The one on which the fewest answers agree with this one, and then one that it stops."""
    return min(
        (each for each in found if each.verdicts[place] and len({*each.verdicts} - {None}) > 1),
        key=lambda each: (each.verdicts.count(each.verdicts[place]), each.verdicts[place] == "allow"),
        default=None,
    )
