"""Text made ready for a word search.

A reading is in lower case. All of its punctuation is ASCII, so any other character is a letter. A SEAM stands
wherever a word may end or go on: at an invisible character, a change of case, or a Chinese character.
"""

import re
import string
import unicodedata
from typing import NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.folding import SEAM, CharacterMap, appearances, unaccented, unicode_search

LETTER = "[^\x00-`{-\x7f]"
COMMA = ","
SYMBOL = "^"  # stands for every emoji and sign beyond ASCII
# ASCII that passes for a letter, or is commonly typed for it.
STAND_INS = {"a": "4@", "e": "3", "i": "l1!|", "l": "i1|", "o": "0", "s": "5$", "t": "7"}

_WORD = re.compile(f"{LETTER}+(?:\\+\\+|#)?|[0-9]+|(?<=\\S),(?=\\s)")
_CASE_CHANGE = re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_has_capital = re.compile("[A-Z]").search
_STRAY_MARKS = re.compile("(?<=[A-Za-z])(?:\x01.)+")
_OUTLINE = str.maketrans(
    dict.fromkeys(string.punctuation + string.digits + string.whitespace + SEAM)
    | {stand_in: letter for letter, stand_ins in STAND_INS.items() for stand_in in stand_ins}
    | dict.fromkeys("il1!|")
)


def _classified(character: str) -> str:
    if character.isascii():
        return character
    category = unicodedata.category(character)
    if category[0] == "M":
        return "\x01" + character
    if category[0] in "LN":
        unspaced = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}ー]"
        return SEAM + character + SEAM if unicode_search(unspaced)(character) else character
    return {"Pd": "-", "Pi": "'", "Pf": "'"}.get(category, "," if category[0] == "P" else SYMBOL)


_CLASSES = CharacterMap(_classified)


def _reading(text: str) -> str:
    if not text.isascii():
        text = _STRAY_MARKS.sub("", text.translate(_CLASSES)).replace("\x01", "")
    while 2 * SEAM in text:  # a regex would keep each piece of a Chinese text as an object
        text = text.replace(2 * SEAM, SEAM)
    if text.islower():
        return text
    return (_CASE_CHANGE.sub(SEAM, text) if _has_capital(text) else text).casefold()


def outline(text: str) -> str:
    """The letters alone, less i and l. A word's outline is within that of any text that holds the word."""
    return text.translate(_OUTLINE)


class Reading(NamedTuple):
    text: str
    outline: str


@remembered
def readings(text: str) -> tuple[Reading, ...]:
    """Everything that the text may be taken to say."""
    return tuple(Reading(reading, outline(reading)) for reading in map(_reading, appearances(text)))


@remembered
def plain_reading(text: str) -> str:
    """What the text surely says: no look-alike counts, and an invisible character is a SYMBOL."""
    return _reading(unaccented(text).replace(SEAM, SYMBOL))


def words_of(reading: str) -> tuple[str, ...]:
    """The words, and a COMMA wherever a list is parted."""
    return tuple(_WORD.findall(reading.replace(";", COMMA)))
