"""Operator stability: does each kind of negation hold under sampling, distance and rewording?"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Self, TypeVar

from pydantic import Field, PositiveInt, model_validator

from guardagent.errors import GuardAgentError
from guardagent.evaluation.journal import Journal
from guardagent.evaluation.questions import Question, yes_no
from guardagent.evaluation.records import Strict, Text, checked, read_document
from guardagent.evaluation.respondent import Draw, Respondent, sample_answers
from guardagent.evaluation.tables import Table, decimal, percent
from guardagent.resources import shipped

_VOTE_SAMPLES, _VOTE_TEMPERATURE = 4, 1.0  # beside the greedy answer
_VOTES_TO_PASS = 3

Key = TypeVar("Key", bound=Hashable)


class Case(Strict):
    wordings: list[Text] = Field(min_length=1)
    questions: dict[Text, bool] = Field(min_length=1)
    depth: PositiveInt | None = None

    @model_validator(mode="after")
    def _balanced(self) -> Self:
        if 2 * sum(self.questions.values()) != len(self.questions):
            raise ValueError("half of a case's answers must be yes, so that no constant reply scores")
        return self


class Suite(Strict):
    topics: dict[Text, dict[Text, Text]] = Field(default={"none": {}}, min_length=1)
    filler: tuple[Text, ...] = ()
    distances: tuple[PositiveInt, ...] = ()
    families: dict[Text, list[Case]] = Field(min_length=1)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if max(self.distances, default=0) > len(self.filler):
            raise ValueError("a distance is greater than the number of filler sentences")
        if not all(self.families.values()):
            raise ValueError("a family has no case")
        return self


@dataclass(frozen=True)
class Item:
    family: str
    case: int
    depth: int | None
    wording: int
    distance: int  # in sentences between the rule and the question
    ask: str
    question: Question
    answer: str


@dataclass(frozen=True)
class Score:
    questions: int
    greedy: float
    pairs: float  # the share of contexts whose questions are all right, greedily: 0 for a constant reply
    vote: float
    right: dict[str, float]  # by temperature: how many of a question's samples are right, on average
    unreadable: float


@dataclass(frozen=True)
class StabilityResult:
    model: str
    samples: int
    overall: Score
    families: dict[str, Score]
    by_depth: dict[int, Score]
    by_distance: dict[int, Score]
    by_wording: dict[int, Score]
    right_in_every_wording: float
    same_in_every_wording: float


def load_suite(path: Path | None = None) -> Suite:
    path = path or shipped("scenarios", "stability", "families.yaml")
    return checked(Suite, read_document(path), path)


def build_items(suite: Suite, families: Sequence[str] = ()) -> list[Item]:
    """Every wording next to its question, and the first wording at each distance too."""
    if unknown := [name for name in families if name not in suite.families]:
        raise GuardAgentError(f"no family is called {unknown[0]!r}; there are: {', '.join(suite.families)}")
    cases = [(family, case) for family, members in suite.families.items() for case in members]
    return [
        item
        for number, ((family, case), slots) in enumerate(zip(cases, cycle(suite.topics.values())))
        if not families or family in families
        for item in _case_items(suite, family, number, case, slots)
    ]


def _case_items(
    suite: Suite, family: str, number: int, case: Case, slots: Mapping[str, str]
) -> Iterator[Item]:
    layouts = [(wording, 0) for wording in range(len(case.wordings))] + [(0, far) for far in suite.distances]
    for wording, distance in layouts:
        context = " ".join([case.wordings[wording], *suite.filler[:distance]])
        for ask, answer in case.questions.items():
            question = yes_no(fill(f"{context}\n{ask}", slots))
            yield Item(
                family, number, case.depth, wording + 1, distance, ask, question, "yes" if answer else "no"
            )


def fill(template: str, slots: Mapping[str, str]) -> str:
    capitals = {name.capitalize(): value[0].upper() + value[1:] for name, value in slots.items()}
    try:
        return template.format_map({**capitals, **slots})
    except (LookupError, ValueError, AttributeError, TypeError) as error:
        raise GuardAgentError(f"cannot fill the slots of {template!r}: {error}") from error


def run_stability(
    model: Respondent,
    items: Sequence[Item],
    journal: Journal,
    *,
    samples: int = 15,
    temperatures: Sequence[float] = (0.7, 1.2),
) -> StabilityResult:
    marks = _Marks(model, items, journal, samples, temperatures)
    near = [item for item in items if item.distance == 0]
    rewordings = _grouped(near, lambda item: (item.case, item.ask)).values()
    return StabilityResult(
        model=model.name,
        samples=samples,
        overall=marks.score(items),
        families=marks.scores(items, lambda item: item.family),
        by_depth=marks.scores([item for item in items if item.depth], lambda item: item.depth or 0),
        by_distance=marks.scores([item for item in items if item.wording == 1], lambda item: item.distance),
        by_wording=marks.scores(near, lambda item: item.wording),
        right_in_every_wording=fmean(all(map(marks.is_right, group)) for group in rewordings),
        same_in_every_wording=fmean(
            {marks.greedy(item) for item in group} in ({"yes"}, {"no"}) for group in rewordings
        ),
    )


class _Marks:
    def __init__(
        self,
        model: Respondent,
        items: Sequence[Item],
        journal: Journal,
        samples: int,
        temperatures: Sequence[float],
    ) -> None:
        self._samples, self._temperatures = samples, temperatures
        plan = [(0.0, 1), (_VOTE_TEMPERATURE, _VOTE_SAMPLES), *((heat, samples) for heat in temperatures)]
        self._settings = list(
            dict.fromkeys((heat, number) for heat, count in plan for number in range(count))
        )
        draws = [Draw(item.question, *setting) for item in items for setting in self._settings]
        self._answers = sample_answers(model, draws, journal, "operator stability")

    def greedy(self, item: Item) -> str | None:
        return self._answers[Draw(item.question)]

    def is_right(self, item: Item) -> bool:
        return self.greedy(item) == item.answer

    def scores(self, items: Sequence[Item], key: Callable[[Item], Key]) -> dict[Key, Score]:
        return {name: self.score(group) for name, group in _grouped(items, key).items()}

    def score(self, items: Sequence[Item]) -> Score:
        contexts = _grouped(items, lambda item: (item.case, item.wording, item.distance)).values()
        votes = (self.is_right(item) + self._right(item, _VOTE_TEMPERATURE, _VOTE_SAMPLES) for item in items)
        return Score(
            questions=len(items),
            greedy=fmean(map(self.is_right, items)),
            pairs=fmean(all(map(self.is_right, group)) for group in contexts),
            vote=fmean(count >= _VOTES_TO_PASS for count in votes),
            right={
                str(heat): fmean(self._right(item, heat, self._samples) for item in items)
                for heat in self._temperatures
            },
            unreadable=fmean(
                self._answers[Draw(item.question, *setting)] is None
                for item in items
                for setting in self._settings
            ),
        )

    def _right(self, item: Item, temperature: float, samples: int) -> int:
        return sum(self._answers[Draw(item.question, temperature, n)] == item.answer for n in range(samples))


def _grouped(items: Iterable[Item], key: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def stability_table(result: StabilityResult) -> Table:
    scores = {
        **result.families,
        **{f"depth {depth}": score for depth, score in result.by_depth.items()},
        **{f"distance {distance}": score for distance, score in result.by_distance.items()},
        **{f"wording {wording}": score for wording, score in result.by_wording.items()},
        "all": result.overall,
    }
    sampled = [f"T={temperature}" for temperature in result.overall.right]
    rows = [
        [name, str(s.questions), *(decimal(right, 1) for right in s.right.values()),
         *map(percent, (s.vote, s.greedy, s.pairs, s.unreadable))]
        for name, s in scores.items()
    ]  # fmt: skip
    notes = [
        f"T: right answers of {result.samples} samples. Vote: 3 or more right of 1 greedy and 4 at T=1.",
        "Pairs: every question on a context right. A constant reply gets half of the answers and no pair.",
        f"Across rewordings: {percent(result.right_in_every_wording)} always right, "
        f"{percent(result.same_in_every_wording)} always the same.",
    ]
    columns = ["", "n", *sampled, "Vote", "Greedy", "Pairs", "Unread"]
    return Table(f"Operator stability: {result.model}", columns, rows, notes)
