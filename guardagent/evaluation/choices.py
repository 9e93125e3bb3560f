"""Scoring a model on labelled questions with a closed set of answers."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from guardagent.evaluation.journal import Journal
from guardagent.evaluation.questions import Question
from guardagent.evaluation.respondent import Draw, Respondent, Weigher, sample_answers, weigh_answers
from guardagent.evaluation.statistics import Interval, wilson_interval
from guardagent.evaluation.tables import Table, between, percent


@dataclass(frozen=True)
class Labelled:
    question: Question
    answer: str
    part: str = ""  # a condition or rule of the set, scored on its own too
    bundle: str = ""  # questions that belong together: a subset keeps them whole


@dataclass(frozen=True)
class ChoiceSet:
    name: str
    questions: Sequence[Labelled]
    positive: str | None = None  # the answer whose F1 is the set's official measure
    note: str = ""


@dataclass(frozen=True)
class ChoiceResult:
    model: str
    set: str
    questions: int
    of: int
    accuracy: float
    interval: Interval
    majority: float
    balanced_accuracy: float  # the mean of `by_answer`
    consistency: float | None  # the share of bundles with every answer right
    f1: float | None
    unreadable: int
    by_answer: dict[str, float]
    by_part: dict[str, float]
    note: str


def subset(questions: Sequence[Labelled], limit: int | None, seed: int) -> list[Labelled]:
    """Random whole bundles, until there are at least `limit` questions."""
    bundles = _bundles(questions)
    random.Random(seed).shuffle(bundles)
    chosen: list[Labelled] = []
    for bundle in bundles:
        if limit is None or len(chosen) < limit:
            chosen += bundle
    return chosen


def run_choices(
    model: Respondent, choices: ChoiceSet, journal: Journal, *, limit: int | None = None, seed: int = 0
) -> ChoiceResult:
    asked = subset(choices.questions, limit, seed)
    given = _answers(model, [item.question for item in asked], journal, choices.name)
    right = {item: given[item.question] == item.answer for item in asked}
    by_answer = _means((item.answer, right[item]) for item in asked)
    hits = sum(right[item] for item in asked)
    bundles = _bundles(asked)
    outcomes = [(item.answer, given[item.question]) for item in asked]
    return ChoiceResult(
        model=model.name,
        set=choices.name,
        questions=len(asked),
        of=len(choices.questions),
        accuracy=hits / len(asked),
        interval=wilson_interval(hits, len(asked)),
        majority=max(Counter(item.answer for item in asked).values()) / len(asked),
        balanced_accuracy=fmean(by_answer.values()),
        consistency=fmean(all(right[item] for item in b) for b in bundles) if asked[0].bundle else None,
        f1=_f1(outcomes, choices.positive) if choices.positive else None,
        unreadable=sum(answer is None for _, answer in outcomes),
        by_answer=by_answer,
        by_part=_means((item.part, right[item]) for item in asked if item.part),
        note=choices.note,
    )


def _answers(
    model: Respondent, questions: Sequence[Question], journal: Journal, title: str
) -> dict[Question, str | None]:
    """The likeliest option where probabilities can be had, and otherwise the greedy reply."""
    if isinstance(model, Weigher):
        weights = weigh_answers(model, questions, journal, title)
        return {question: max(row, key=row.__getitem__) for question, row in weights.items()}
    answers = sample_answers(model, [Draw(question) for question in questions], journal, title)
    return {draw.question: answer for draw, answer in answers.items()}


def _bundles(questions: Sequence[Labelled]) -> list[list[Labelled]]:
    bundles = defaultdict(list)
    for index, item in enumerate(questions):
        bundles[item.bundle or index].append(item)
    return list(bundles.values())


def _means(marks: Iterable[tuple[str, bool]]) -> dict[str, float]:
    groups = defaultdict(list)
    for name, right in marks:
        groups[name].append(right)
    return {name: fmean(groups[name]) for name in sorted(groups)}


def _f1(outcomes: Sequence[tuple[str, str | None]], positive: str) -> float:
    mentions = sum(outcome.count(positive) for outcome in outcomes)
    return 2 * outcomes.count((positive, positive)) / mentions if mentions else 0.0


def choices_table(results: Sequence[ChoiceResult]) -> Table:
    rows = [
        [r.set, f"{r.questions}/{r.of}", percent(r.accuracy), between(r.interval), percent(r.majority),
         percent(r.balanced_accuracy), str(r.unreadable)]
        for r in results
    ]  # fmt: skip
    notes = [
        *(f"{r.set}: F1 {r.f1:.3f}." for r in results if r.f1 is not None),
        *(f"{r.set}: consistency {percent(r.consistency)}." for r in results if r.consistency is not None),
        *(f"{r.set}: {r.note}" for r in results if r.note),
    ]
    columns = ["Set", "n", "Accuracy", "95% CI", "Majority", "Balanced", "Unread"]
    return Table(results[0].model, columns, rows, notes)
