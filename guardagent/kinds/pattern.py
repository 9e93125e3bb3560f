"""What every kind of argument offers to a rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from guardagent.errors import GuardAgentError


class Unreadable(GuardAgentError):
    """The kind's parser cannot read this text, so a call that holds it is denied."""


class BadPattern(GuardAgentError):
    """What the policy wrote is no pattern of this kind."""


class Clues(NamedTuple):
    """If a text mentions the pattern, then its digest holds one of the pieces."""

    digest: Callable[[str], str]
    pieces: frozenset[str]


class Pattern(ABC):
    """One or more alternatives of one kind. Subclasses are frozen dataclasses, equal by value."""

    @abstractmethod
    def mentioned_in(self, text: str) -> bool:
        """Whether the text may involve an alternative. A prohibition asks this, so doubt is True."""

    @abstractmethod
    def covers(self, text: str) -> bool:
        """Whether the alternatives account for all of the text. A permission asks this, so doubt is False."""

    def stated_in(self, text: str) -> bool:
        """Whether the text surely involves an alternative. A requirement asks this, so doubt is False."""
        return self.covers(text)

    def alternatives(self) -> "tuple[Pattern, ...]":
        """Patterns of one alternative each. A text mentions this one exactly when it mentions one of them."""
        return (self,)

    def clues(self) -> Clues | None:
        """For passing over many patterns at once. Only a kind that can read every text may give these."""
        return None

    @abstractmethod
    def describe(self) -> str:
        """The alternatives as a short English noun phrase."""

    @abstractmethod
    def samples(self) -> tuple[str, ...]:
        """A text for each alternative that both mentions it and is covered, for witnesses and examples."""
