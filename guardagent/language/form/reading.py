"""One pass over one tree, and the forks where a tree still has several readings."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from guardagent.language import norms as n
from guardagent.language.phrase import Phrase

_T = TypeVar("_T")
_MAX_RUNS = 64


class Misfit(Exception):
    """The tree is not English, though the grammar allows it."""


@dataclass
class Frame:
    """What the phrases of one command or one earlier event say about counting."""

    spreads: list[Phrase] = field(default_factory=list)
    limits: list[tuple[Phrase, n.Compare]] = field(default_factory=list)


@dataclass
class Reading:
    forks: list[int]
    widths: list[int] = field(default_factory=list)
    frame: Frame = field(default_factory=Frame)
    ceilings: tuple[Phrase, ...] = ()  # they state what is allowed, so the rule is about what lies past them
    as_last_seen: bool = False
    # Conditions hold noun phrases and noun phrases hold conditions, so they meet here.
    condition: Callable[[Phrase, "Reading"], n.Condition] = field(kw_only=True)

    def fork(self, width: int = 2) -> int:
        """Each answer is given in some run."""
        if width > 1:
            self.widths.append(width)
            self.forks += [0] * (len(self.widths) - len(self.forks))
        return self.forks[len(self.widths) - 1] if width > 1 else 0

    def said(self, phrase: Phrase) -> n.Condition:
        return self.condition(phrase, self)


def each_run(
    form: Callable[[Reading], _T], condition: Callable[[Phrase, Reading], n.Condition]
) -> Iterator[_T]:
    forks: list[int] = []
    for _ in range(_MAX_RUNS):
        reading = Reading(forks, condition=condition)
        try:  # noqa: SIM105
            yield form(reading)
        except Misfit:
            pass
        forks = reading.forks[: len(reading.widths)]
        while forks and forks[-1] + 1 == reading.widths[len(forks) - 1]:
            forks.pop()
        if not forks:
            return
        forks[-1] += 1
