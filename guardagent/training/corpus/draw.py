"""Seeded choices from the generator's words and wordings."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import yaml

T = TypeVar("T")

_HELD_OUT_EVERY = 8
_CHOICE = re.compile(r"<([^<>]*)>")
_DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]|submit|admit|transfer|reset|cancel|label")


@dataclass(frozen=True)
class Topic:
    noun: str
    verbs: list[str]
    records: list[str]
    things: list[str]


@cache
def vocabulary() -> dict[str, Any]:
    sources = [path for path in files(__package__).iterdir() if path.name.endswith(".yaml")]
    documents = (yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in sorted(sources, key=str))
    return {key: value for document in documents for key, value in document.items()}


class Draw(random.Random):
    """A random source that sees only the training side of each list, or only the held-out side."""

    held_out = False

    def side(self, entries: Sequence[T]) -> Sequence[T]:
        if len(entries) < _HELD_OUT_EVERY:
            return entries
        return [e for at, e in enumerate(entries, 1) if (at % _HELD_OUT_EVERY == 0) == self.held_out]

    def pick(self, entries: Sequence[T]) -> T:
        """One of `side(entries)`, without listing it."""
        while True:
            at = self.randrange(len(entries))
            if len(entries) < _HELD_OUT_EVERY or ((at + 1) % _HELD_OUT_EVERY == 0) == self.held_out:
                return entries[at]

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def shuffled(self, entries: Sequence[T]) -> list[T]:
        return self.sample(entries, len(entries))

    def word(self, name: str) -> Any:
        return self.pick(vocabulary()[name])

    def words(self, name: str, count: int) -> list[str]:
        return self.sample(list(dict.fromkeys(self.side(vocabulary()[name]))), count)

    def entry(self, name: str) -> tuple[str, Any]:
        entries: dict[str, Any] = vocabulary()[name]
        return self.pick(list(entries.items()))

    def topic(self) -> Topic:
        noun, entry = self.entry("topics")
        verbs, records, things = entry.split(" | ")
        return Topic(noun, verbs.split(), records.split(), self.shuffled(things.split(", ")))

    def resolve(self, template: str) -> str:
        """Makes each <a|b> choice, the innermost first."""
        choices = 1
        while choices:
            template, choices = _CHOICE.subn(lambda found: self.choice(found[1].split("|")), template)
        return template

    def fill(self, template: str, **slots: object) -> str:
        return self.resolve(template).format(**slots)

    def phrase(self, name: str, /, **slots: object) -> str:
        return self.fill(self.word(name), **slots)

    def sentence(self, name: str, /, **slots: object) -> str:
        return capital(self.phrase(name, **slots))

    def coinage(self) -> str:
        """A word that no model knows, so that it can only be copied and compared."""
        sounds = [self.choice("bdfgklmnprstvz") + self.choice("aeiou") for _ in range(self.randint(1, 2))]
        return "".join(sounds) + self.choice(["x", "lk", "nt", "rb", "mp", "sk", "th"])


def seeded(seed: object, held_out: bool = False) -> Draw:
    draw = Draw(f"{seed} {held_out}")
    draw.held_out = held_out
    return draw


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(text: str) -> str:
    """Tidies the spaces that empty slots leave, and begins each sentence with a capital."""
    text = re.sub(r" +(?=[ .,;?])", "", text).strip()
    return re.sub(r'((?:^|[.?!]"? |\n)"?|, ")([a-z])', lambda found: found[1] + found[2].upper(), text)


def gerund(verb: str) -> str:
    return inflections(verb)[2]


def participle(verb: str) -> str:
    return inflections(verb)[1]


def inflections(verb: str) -> list[str]:
    """The past, the participle and the gerund."""
    regular = re.sub("(?<=[^aeiou])y$", "i", _stem(verb)).removesuffix("e") + "ed"
    return str(vocabulary()["inflections"].get(verb, f"{regular} {regular} {_stem(verb)}ing")).split()


def with_article(noun: str) -> str:
    return f"{'an' if re.match('(?!uni|use|eu|uk|one)[aeiou]|hour|hon', noun.lower()) else 'a'} {noun}"


def plural(word: str) -> str:
    """Also a verb's third person."""
    if word == "have":
        return "has"
    hissing = re.search("(s|x|z|ch|sh)$|^(go|undergo|do|undo|redo|echo|veto)$", word)
    return word + "es" if hissing else re.sub("(?<=[^aeiou])y$", "ie", word) + "s"


def listed(words: Sequence[str], joiner: str) -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else words[0]


def _stem(verb: str) -> str:
    return verb + verb[-1] if _DOUBLES.fullmatch(verb) else re.sub("(?<![ey])e$", "", verb)
