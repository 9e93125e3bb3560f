"""Compiled sentences: formulas together with where they came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from guardagent.logic.formula import FALSE, Formula, all_of, any_of, negate


@dataclass(frozen=True, slots=True)
class Span:
    path: str
    line: int  # from 1
    column: int = 0  # from 0
    length: int = 0


@dataclass(frozen=True)
class Clause:
    """A sentence about calls. `when` says, for each tool that it binds to, which calls it speaks of."""

    label: str  # the author's [label], or one made from the sentence's place
    text: str
    span: Span
    when: Mapping[str, Formula]


@dataclass(frozen=True)
class Rule(Clause):
    """A prohibition, with the permissions that lift it."""

    exceptions: tuple[Clause, ...] = ()

    @cached_property
    def forbids(self) -> Mapping[str, Formula]:
        """For each tool, the formula that is true of the calls that break this rule."""
        return {
            tool: all_of([when, negate(any_of(lift.when.get(tool, FALSE) for lift in self.exceptions))])
            for tool, when in self.when.items()
        }


@dataclass(frozen=True)
class Knowledge:
    """A stated relation between facts."""

    text: str
    span: Span
    formula: Formula
