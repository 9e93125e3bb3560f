"""What `check` reports."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from guardagent.logic.rule import Clause, Knowledge, Span

Kind: TypeAlias = Literal[
    "contradictory-knowledge", "never-fires", "redundant-rule", "idle-permission", "uncallable-tool",
    "likely-gap", "unseen-field", "not-checked",
]  # fmt: skip
Sentence: TypeAlias = Clause | Knowledge


@dataclass(frozen=True)
class Finding:
    kind: Kind
    span: Span
    message: str
    causes: tuple[Sentence, ...] = ()  # the fewest other sentences that bring it about


def in_order(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    unique = {sentence.span: sentence for sentence in sentences}
    return tuple(sorted(unique.values(), key=lambda sentence: (sentence.span.line, sentence.span.column)))


def named(sentences: Iterable[Sentence]) -> str:
    return listed(f"[{one.label}]" if isinstance(one, Clause) else f"“{one.text}”" for one in sentences)


def listed(names: Iterable[str]) -> str:
    *others, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(others)} and {last}" if others else last
