"""A node of one reading of a sentence."""

from collections.abc import Iterator
from dataclasses import dataclass

from guardagent.language.tokens import Tokens


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    kind: str  # the name of a rule or a terminal of the grammar
    parts: tuple["Phrase", ...]
    tokens: Tokens

    def find(self, *kinds: str) -> "Phrase | None":
        for part in self.parts:
            if part.kind in kinds:
                return part
        return None

    def one(self, *kinds: str) -> "Phrase":
        """A part that the grammar guarantees."""
        return self.all(*kinds)[0]

    def all(self, *kinds: str) -> list["Phrase"]:
        return [part for part in self.parts if part.kind in kinds]

    def but(self, *kinds: str) -> list["Phrase"]:
        return [part for part in self.parts if part.kind not in kinds]

    @property
    def items(self) -> list["Phrase"]:
        """The members of a list, without the words that join them."""
        return self.but("conjunction", "PAIRING", "ONLY", "LAST_ONLY", "TOGETHER")

    def descendants(self) -> Iterator["Phrase"]:
        pending = [self]
        while pending:
            phrase = pending.pop()
            yield phrase
            pending.extend(reversed(phrase.parts))

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @property
    def word(self) -> str:
        return self.tokens[0].word
