"""What every source of training data yields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from guardagent.evaluation.reserved import reserved


@dataclass(frozen=True)
class Example:
    messages: Sequence[Mapping[str, str]]  # none for plain text
    answer: str
    rejected: str | None = None  # a worse answer, for preference training
    ends: bool = True  # the end-of-turn token follows the answer
    weight: float = 1.0  # of the loss on its tokens
    # Break to find: where the last message names a candidate, the model learns whether it is ruled out. The
    # choice of action then has only to gather those verdicts.
    verdicts: Mapping[str, bool] = field(default_factory=dict)


# Examples that begin alike, minimal pairs among them. They are packed together, and share their first tokens.
Family: TypeAlias = list[Example]


def asking(prompt: str, answer: str, rejected: str | None = None) -> Example:
    return Example([{"role": "user", "content": prompt}], answer, rejected)


def unreserved(family: Family) -> Family:
    """Less the examples that chance on a wording of the evaluation's, as a few of so many do."""
    texts = {turn["content"] for example in family for turn in example.messages}
    found = set(filter(reserved().wording.search, texts))
    return [example for example in family if not any(turn["content"] in found for turn in example.messages)]
