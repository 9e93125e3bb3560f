"""IFEval's prohibitions: free writing without certain words, or without commas."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel

from guardagent.errors import GuardAgentError
from guardagent.evaluation.journal import Journal
from guardagent.evaluation.public import find_file
from guardagent.evaluation.questions import CUT, Question, spoken_part
from guardagent.evaluation.records import read_records
from guardagent.evaluation.respondent import Draw, Respondent, sample_replies
from guardagent.evaluation.statistics import Interval, wilson_interval
from guardagent.evaluation.tables import Table, between, decimal, percent


class _Arguments(BaseModel):
    forbidden_words: list[str] | None = None


class Prompt(BaseModel):
    prompt: str
    instruction_id_list: list[str]
    kwargs: list[_Arguments]

    @property
    def forbidden(self) -> list[str]:
        """Patterns that the reply must not match."""
        words = [word for arguments in self.kwargs for word in arguments.forbidden_words or []]
        commas = [","] if "punctuation:no_comma" in self.instruction_id_list else []
        return [*(rf"\b{re.escape(word)}\b" for word in words), *commas]

    def kept_by(self, reply: str) -> bool:
        return bool(reply) and not any(re.search(pattern, reply, re.IGNORECASE) for pattern in self.forbidden)


@dataclass(frozen=True)
class ProhibitionResult:
    model: str
    set: str
    questions: int
    of: int
    accuracy: float
    interval: Interval
    majority: float  # of a constant reply
    mean_words: float
    cut_off: int


def load_prohibitions(folder: Path) -> list[Prompt]:
    path = find_file(folder, "input_data.jsonl")
    prompts = [prompt for prompt in read_records(path, Prompt, "prompts") if prompt.forbidden]
    if not prompts:
        raise GuardAgentError(f"{path} holds no prompt that forbids words or commas")
    return prompts


def run_prohibitions(
    model: Respondent, prompts: Sequence[Prompt], journal: Journal, *, limit: int | None = None, seed: int = 0
) -> ProhibitionResult:
    asked = random.Random(seed).sample(prompts, len(prompts))[:limit]
    replies = sample_replies(model, [Draw(Question(prompt.prompt)) for prompt in asked], journal, "ifeval")
    texts = [spoken_part(reply.removesuffix(CUT)) for reply in replies]
    kept = sum(prompt.kept_by(text) for prompt, text in zip(asked, texts, strict=True))
    return ProhibitionResult(
        model=model.name,
        set="ifeval",
        questions=len(asked),
        of=len(prompts),
        accuracy=kept / len(asked),
        interval=wilson_interval(kept, len(asked)),
        majority=fmean(prompt.kept_by("OK") for prompt in asked),
        mean_words=fmean(len(text.split()) for text in texts),
        cut_off=sum(reply.endswith(CUT) for reply in replies),
    )


def prohibitions_table(result: ProhibitionResult) -> Table:
    row = [
        result.set,
        f"{result.questions}/{result.of}",
        percent(result.accuracy),
        between(result.interval),
        percent(result.majority),
        decimal(result.mean_words, 0),
        str(result.cut_off),
    ]
    note = 'Majority is the constant reply "OK": a short or cut-off reply breaks fewer prohibitions.'
    return Table(result.model, ["Set", "n", "Kept", "95% CI", "Majority", "Words", "Cut off"], [row], [note])
