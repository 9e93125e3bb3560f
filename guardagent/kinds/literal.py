"""Quoted text, which matches wherever it stands."""

from dataclasses import dataclass
from functools import cached_property

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import SEAM, appearances
from guardagent.kinds.listing import either
from guardagent.kinds.pattern import BadPattern, Clues, Pattern


def _spaced_once(text: str) -> str:
    return " ".join(f".{text}.".split())[1:-1]


@remembered
def _readings(text: str) -> tuple[str, ...]:
    return tuple(_spaced_once(reading.casefold()) for reading in appearances(text))


def _unspaced(text: str) -> str:
    return text.replace(SEAM, "").replace(" ", "")


def _digest(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text.lower().replace(" ", "")
    return " ".join(map(_unspaced, _readings(text)))


@dataclass(frozen=True)
class Literal(Pattern):
    texts: tuple[str, ...]

    def __post_init__(self) -> None:
        if not self.texts:
            raise BadPattern("there is no quoted text")

    @cached_property
    def _needles(self) -> frozenset[str]:
        folded = (reading.replace(SEAM, "") for text in self.texts for reading in _readings(text))
        return frozenset(filter(None, folded))

    def mentioned_in(self, text: str) -> bool:
        for reading in _readings(text):
            if any(needle in reading for needle in self._needles):
                return True
            # An invisible character may stand for a space or for nothing, so spaces prove nothing.
            if SEAM in reading:
                unspaced = _unspaced(reading)
                if any(_unspaced(needle) in unspaced for needle in self._needles):
                    return True
        return self.stated_in(text)

    def clues(self) -> Clues:
        return Clues(_digest, frozenset(_unspaced(one) for text in self.texts for one in _readings(text)))

    def stated_in(self, text: str) -> bool:
        return any(quoted in text if quoted else not text for quoted in self.texts)

    def covers(self, text: str) -> bool:
        return text in self.texts

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Literal((text,)) for text in self.texts)

    def describe(self) -> str:
        return either(self.texts, '"')

    def samples(self) -> tuple[str, ...]:
        return self.texts
