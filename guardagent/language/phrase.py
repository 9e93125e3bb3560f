"""A node of one reading of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from guardagent.language.tokens import Token, written


@dataclass(frozen=True, slots=True, eq=False)
class Phrase:
    kind: str  # the name of a rule or a terminal of the grammar
    parts: tuple["Phrase", ...]
    tokens: tuple[Token, ...]

    def find(self, *kinds: str) -> "Phrase | None":
        return next((part for part in self.parts if part.kind in kinds), None)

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
        return self.but("conjunction", "PAIRING", "ONLY", "TOGETHER")

    @property
    def noun(self) -> tuple[Token, ...]:
        return self.one("noun").tokens

    def descendants(self) -> Iterator["Phrase"]:
        pending = [self]
        while pending:
            phrase = pending.pop()
            yield phrase
            pending.extend(reversed(phrase.parts))

    def with_parts(self, parts: "list[Phrase]") -> "Phrase":
        return Phrase(self.kind, tuple(parts), self.tokens)

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(token.word for token in self.tokens)

    @property
    def word(self) -> str:
        return self.tokens[0].word

    @property
    def own_words(self) -> tuple[str, ...]:
        """The words that are in none of the parts that have parts of their own."""
        inner = {id(token) for part in self.parts if part.kind.islower() for token in part.tokens}
        return tuple(token.word for token in self.tokens if id(token) not in inner)

    @property
    def text(self) -> str:
        return written(self.tokens)


def wrapped(kind: str, *parts: Phrase) -> Phrase:
    return Phrase(kind, parts, tuple(token for part in parts for token in part.tokens))


def thing_of(tokens: Sequence[Token]) -> Phrase:
    return wrapped("thing", Phrase("noun", (), tuple(tokens)))
