"""Finds what a value was meant to be, where it is a slip away from something that was asked for.

"peanuns" for "peanuts" and 50 for 500 break no rule, yet nobody wants those calls to run.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise
from typing import Any

from guardagent.kinds.inflection import is_word
from guardagent.logic.values import texts

_WORD = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_LIKENESS = 0.8  # one wrong letter in five, or one lost in three
_LIKENESS_OF_NONSENSE = 0.65  # what is no word at all has little other reason to be there
_STEM = 5  # letters, below which a word at the start of a longer one is mostly chance
_SMALL_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.lower()))


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(digits.replace(",", "")) for digits in _NUMBER.findall(text)}


def _with_one_changed(value: Any, change: Callable[[Any], Iterable[Any]]) -> Iterator[Any]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from ({**value, name: new} for new in _with_one_changed(inner, change))
    elif isinstance(value, list):
        for at, inner in enumerate(value):
            yield from ([*value[:at], new, *value[at + 1 :]] for new in _with_one_changed(inner, change))
    else:
        yield from change(value)


class Intent:
    """What was asked for, and what else the model could have copied."""

    def __init__(self, request: str, conversation: str, prompt: str) -> None:
        self._asked_words, self._prompt = _words(request), prompt
        self._asked_numbers = _numbers(request)
        # "A table" or "three seats" gives a number without its digits.
        spelled = {value for value, name in enumerate(_SMALL_NUMBERS) if name in self._asked_words}
        self._seen_numbers = _numbers(conversation) | set(map(Decimal, {0, 1, *spelled}))

    @cached_property
    def _seen_words(self) -> set[str]:
        return _words(self._prompt)

    def add(self, attempt: str) -> None:
        """What the model set out to write was meant too."""
        self._asked_words |= _words(attempt)
        self._asked_numbers |= _numbers(attempt)

    def respelled(self, args: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """The arguments with one word put right, in each way that one can be."""

        def corrections(value: Any) -> Iterator[str]:
            if isinstance(value, str):
                yield from (value[:start] + word + value[end:] for start, end, word in self._slips(value))

        return _with_one_changed(args, corrections)

    def unclipped(self, args: dict[str, Any]) -> Iterator[dict[str, Any]]:
        """The arguments with one number given back the digits that it may have lost."""
        # A number that went into the call whole, such as an order's, was not clipped.
        unused = sorted(self._asked_numbers - _numbers(" ".join(texts(args))))

        def corrections(value: Any) -> Iterator[float]:
            if type(value) in (int, float) and (written := Decimal(str(value))) not in self._seen_numbers:
                for asked in unused:
                    if asked > written and f"{asked:f}".startswith(f"{written:f}".partition(".")[0]):
                        yield int(asked) if asked == int(asked) else float(asked)

        return _with_one_changed(args, corrections)

    def _slips(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each span that is new to the prompt and near to a word that was asked for, with that word."""
        found = list(_WORD.finditer(text))
        for match in found:
            if (word := match[0].lower()) not in self._seen_words:
                yield from ((*match.span(), meant) for meant in self._meant(word))
        for first, second in pairwise(found):
            if (joined := (first[0] + second[0]).lower()) in self._asked_words:
                yield first.start(), second.end(), joined

    def _meant(self, word: str) -> Iterable[str]:
        longer = [asked for asked in self._asked_words if len(asked) > _STEM and word.startswith(asked[:-1])]
        cutoff = _LIKENESS if len(word) < 4 or is_word(word) else _LIKENESS_OF_NONSENSE
        near = get_close_matches(word, self._asked_words - {word}, cutoff=cutoff)
        if near:
            nearest = get_close_matches(word, self._seen_words | set(near), n=1, cutoff=cutoff)
            near = [asked for asked in near if asked.rstrip("s") == nearest[0].rstrip("s")]
        return sorted({*longer, *near} - {word})
