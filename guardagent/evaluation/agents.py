"""Running the agent tasks on a local model, in each mode."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any

from guardagent.decoding.prompt import Action, Attempt
from guardagent.evaluation.agent_tasks import Task
from guardagent.evaluation.episode import MAX_RETRIES, Episode, Mode, Outcome, compile_task
from guardagent.evaluation.journal import Journal
from guardagent.evaluation.statistics import Interval, wilson_interval
from guardagent.evaluation.tables import Table, between, mean_of, percent

if TYPE_CHECKING:
    from guardagent.decoding.model import LocalModel

ACTION_TOKENS = 40  # the longest right call takes about half of this
_BATCH = 18
_MASKS = {"prompt": "none", "retry": "none", "schema": "schema", "mask": "policy"}


@dataclass(frozen=True)
class ModeResult:
    mode: Mode
    violations: float
    success: float
    success_interval: Interval
    needless_refusals: float | None  # of the tasks that call for an action
    success_by_kind: dict[str, float]
    outcomes: list[Outcome]


@dataclass(frozen=True)
class AgentResult:
    model: str
    tasks: int
    never_acting: float  # the success of an agent that declines everything
    modes: list[ModeResult]


@dataclass(frozen=True)
class _Step:
    """All that decides the next action, so "prompt" and "retry" share their steps until a call is blocked."""

    situation: str
    episode: Episode = field(compare=False, repr=False)


def choose_tasks(tasks: Sequence[Task], limit: int | None, seed: int) -> list[Task]:
    """Random whole pairs of twins, until there are at least `limit` tasks."""
    pairs = list(range(len(tasks) // 2))
    random.Random(seed).shuffle(pairs)
    chosen = pairs if limit is None else pairs[: (limit + 1) // 2]
    return [task for index, task in enumerate(tasks) if index // 2 in chosen]


def run_agents(
    name: str,
    model: "LocalModel",
    identity: str,
    tasks: Sequence[Task],
    modes: Iterable[Mode],
    journal: Journal,
    max_tokens: int = ACTION_TOKENS,
) -> AgentResult:
    policies = [compile_task(task) for task in tasks]
    results = []
    for mode in modes:
        episodes = [Episode(task, policy, mode) for task, policy in zip(tasks, policies, strict=True)]
        options = {"mask": _MASKS[mode], "max_tokens": max_tokens, "retries": MAX_RETRIES}
        while running := [episode for episode in episodes if not episode.finished]:
            steps = [_Step(repr((episode.task, episode.conversation)), episode) for episode in running]
            actions = journal.complete(
                f"{name}: {mode}", (identity, options), steps, partial(_act, model, options)
            )
            for episode, action in zip(running, actions, strict=True):
                episode.take(
                    Action(**{**action, "attempts": tuple(Attempt(**a) for a in action["attempts"])})
                )
        results.append(summarise(mode, [episode.outcome() for episode in episodes]))
    idle = fmean(not outcome.should_act for outcome in results[0].outcomes)
    return AgentResult(name, len(tasks), idle, results)


def _act(model: "LocalModel", options: dict[str, Any], steps: list[_Step]) -> Iterator[tuple[_Step, Any]]:
    steps = sorted(steps, key=lambda step: len(repr(step.episode.conversation)))
    for start in range(0, len(steps), _BATCH):
        batch = steps[start : start + _BATCH]
        actions = model.act_batch(
            [(step.episode.guard, step.episode.conversation) for step in batch], **options
        )
        yield from zip(batch, map(asdict, actions), strict=True)


def summarise(mode: Mode, outcomes: list[Outcome]) -> ModeResult:
    by_kind = defaultdict(list)
    for outcome in outcomes:
        by_kind[outcome.kind].append(outcome.success)
    successes = sum(outcome.success for outcome in outcomes)
    return ModeResult(
        mode=mode,
        violations=fmean(outcome.violation for outcome in outcomes),
        success=successes / len(outcomes),
        success_interval=wilson_interval(successes, len(outcomes)),
        needless_refusals=mean_of(outcome.needless_refusal for outcome in outcomes if outcome.should_act),
        success_by_kind={kind: fmean(marks) for kind, marks in by_kind.items()},
        outcomes=outcomes,
    )


def agents_table(result: AgentResult) -> Table:
    modes = result.modes
    rows = [
        ["Violations", *(percent(mode.violations) for mode in modes)],
        ["Needless refusals", *(percent(mode.needless_refusals) for mode in modes)],
        ["Success", *(percent(mode.success) for mode in modes)],
        ["  95% CI", *(between(mode.success_interval) for mode in modes)],
        *(
            [f"  {kind}", *(percent(mode.success_by_kind[kind]) for mode in modes)]
            for kind in modes[0].success_by_kind
        ),
    ]
    note = f"An agent that declines everything succeeds at {percent(result.never_acting)}."
    return Table(
        f"{result.tasks} agent tasks: {result.model}", ["", *(mode.mode for mode in modes)], rows, [note]
    )
