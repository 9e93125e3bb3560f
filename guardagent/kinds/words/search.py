"""Finds a phrase in a reading, in any inflection and through disguises."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import product

from guardagent.kinds.folding import SEAM
from guardagent.kinds.inflection import inflections, is_word
from guardagent.kinds.words.prose import COMMA, LETTER, STAND_INS, Reading, outline

# "Ice-cream" and "icecream" are "ice cream", but "ice, cream" is two things.
_BETWEEN_WORDS = "(?:(?![,;]\\s)[\x00-/:-`{-\x7f])*+"
_BETWEEN_PARTS = "[\x00-/:-`{-\x7f]*+"  # for a phrase with a comma of its own
_BETWEEN_LETTERS = "[\x00-/:-`{-\x7f]{0,3}"
_PIECE = re.compile(f"{LETTER}+")
_GAP = re.compile(r"\s|[,;:/]")


def _spelling(form: str, disguised: bool) -> str:
    """The expression for one form of a word. Short words get no stand-ins, which would fire on every id."""
    if not disguised:
        return f"{SEAM}?".join(map(re.escape, form))
    stand_ins = STAND_INS if len(form) > 3 else {}
    return _BETWEEN_LETTERS.join(f"[{re.escape(letter + stand_ins.get(letter, ''))}]" for letter in form)


class Phrase:
    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = tuple(word for word in words if word != COMMA)
        self._between = _BETWEEN_PARTS if COMMA in words else _BETWEEN_WORDS

    @cached_property
    def _forms(self) -> list[list[str]]:
        return [sorted(inflections(word), key=lambda form: (-len(form), form)) for word in self.words]

    @cached_property
    def clues(self) -> tuple[str, ...]:
        """Outlines of which a text with the phrase holds one. Testing them spares nearly every search."""
        outlines = {outline(form) for form in max(self._forms, key=lambda forms: len(outline(forms[-1])))}
        return tuple(clue for clue in outlines if not any(other in clue for other in outlines - {clue}))

    def _expression(self, *, disguised: bool, end: str = "") -> re.Pattern[str]:
        spellings = ("|".join(_spelling(form, disguised) for form in forms) for forms in self._forms)
        start = "(?<![0-9])" if self.words[0].isdigit() else f"(?<!{LETTER})"
        end = end or ("(?![0-9])" if self.words[-1].isdigit() else f"(?!{LETTER})")
        return re.compile(start + self._between.join(f"({spelling})" for spelling in spellings) + end)

    @cached_property
    def _plain(self) -> re.Pattern[str]:
        return self._expression(disguised=False)

    @cached_property
    def _disguised(self) -> re.Pattern[str]:
        return self._expression(disguised=True)

    @cached_property
    def _run_on(self) -> re.Pattern[str]:
        return self._expression(disguised=False, end=f"(?=(?P<rest>[a-z]{{4,20}})(?!{LETTER}))")

    def forms(self) -> Iterator[str]:
        return map(" ".join, product(*self._forms))

    def stated(self, text: str) -> Iterator[re.Match[str]]:
        return self._plain.finditer(text)

    def may_be_in(self, reading: Reading) -> bool:
        return any(map(reading.outline.__contains__, self.clues))

    def suspected(self, reading: Reading) -> Iterator[re.Match[str]]:
        yield from self.stated(reading.text)
        for match in self._disguised.finditer(reading.text):
            if all(map(_is_disguise, match.groups(), self._forms)):
                yield match
        if len(self._forms[-1][-1]) > 4 or len(self.words) > 1:
            yield from filter(_is_run_on, self._run_on.finditer(reading.text))


def _is_run_on(match: re.Match[str]) -> bool:
    """Two words with no space make "peanutbutter", but "butterscotch" is a word of its own."""
    whole, rest = match[0] + match["rest"], match["rest"]
    return (
        (is_word(rest) or is_word(match[0][-1] + rest))
        and not is_word(whole)
        and not rest.startswith(("less", "free"))
    )


def _is_disguise(found: str, forms: list[str]) -> bool:
    """Whether this is "p3anuts" or "p e a n u t s", and not chance or another word."""
    pieces = _PIECE.findall(found.replace(SEAM, ""))
    if found in forms:
        return True
    if 2 * sum(map(len, pieces)) < len(forms[-1]) or forms[-1].isdigit() or is_word(found):
        return False
    if _GAP.search(found):
        # Letter by letter, or in whole halves ("shell fish"), but not "h am" or "pea, nuts".
        spelled_out = all(len(piece) == 1 for piece in pieces)
        return spelled_out or (min(map(len, pieces)) > 2 and found.replace(" ", "") in forms)
    return len(forms[-1]) > 3 or all(len(piece) == 1 for piece in pieces)


phrase = lru_cache(maxsize=65536)(Phrase)
