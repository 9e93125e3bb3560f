"""What the suites need of a model, and the two ways in which they question one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from guardagent.evaluation.journal import Journal
from guardagent.evaluation.questions import Question, read_answer


@dataclass(frozen=True)
class Draw:
    """One sampled reply. `number` tells apart the samples of a question at one temperature."""

    question: Question
    temperature: float = 0.0
    number: int = 0


class Respondent(Protocol):
    name: str
    identity: str  # changes with anything that could change the replies

    def reply(self, draws: Sequence[Draw]) -> Iterable[tuple[Draw, str]]:
        """A reply for each draw, in any order."""


@runtime_checkable
class Weigher(Respondent, Protocol):
    def weigh(self, questions: Sequence[Question]) -> Iterable[tuple[Question, list[float]]]:
        """For each option, the probability that the reply opens with it."""


def sample_replies(model: Respondent, draws: Sequence[Draw], journal: Journal, title: str) -> list[str]:
    return journal.complete(f"{model.name}: {title}", model.identity, draws, model.reply)


def sample_answers(
    model: Respondent, draws: Sequence[Draw], journal: Journal, title: str
) -> dict[Draw, str | None]:
    """None stands for a reply that could not be read."""
    replies = sample_replies(model, draws, journal, title)
    return {draw: read_answer(text, draw.question.options) for draw, text in zip(draws, replies, strict=True)}


def weigh_answers(
    model: Weigher, questions: Sequence[Question], journal: Journal, title: str
) -> dict[Question, dict[str, float]]:
    weights = journal.complete(f"{model.name}: {title}", model.identity, questions, model.weigh)
    return {
        question: dict(zip(question.options, row, strict=True))
        for question, row in zip(questions, weights, strict=True)
    }
