"""Reduces text to what a reader sees: no case, accents, look-alike letters or invisible characters."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from guardagent.kinds.allowance import Allowance

# Stands where an invisible character stood, which may join its neighbours or part them.
SEAM = "\x00"

_CONTROLS = dict.fromkeys([*range(9), *range(14, 32), 127], SEAM)
_MOST_CHARACTERS, _STRETCH = 2**24, 2**16
_ASCII_LETTER = re.compile("[A-Za-z]")


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works out each entry on first use."""

    def __init__(self, convert: Callable[[str], str]) -> None:
        self._convert = convert

    def __missing__(self, code: int) -> str:
        if len(self) > 100_000:
            self.clear()
        converted = self[code] = self._convert(chr(code))
        return converted


@cache
def unicode_search(expression: str) -> Callable[[str], object]:
    """A search that may use Unicode properties, which `re` lacks."""
    import regex

    search: Callable[[str], object] = regex.compile(expression).search
    return search


def _unaccented(character: str) -> str:
    if unicode_search(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cs}\u2800]")(character):
        return SEAM
    if character.isspace():
        return character if character.isascii() else " "
    if unicodedata.category(character) == "Cc":
        return SEAM
    # Marks that spell the vowels of Indic scripts, or voice a kana, tell words apart and are kept.
    is_accent = unicode_search(r"(?![\u3099\u309a])(?=\p{M})[\p{Inherited}\p{Hebrew}\p{Arabic}\p{Cyrillic}]")
    return "".join(part for part in unicodedata.normalize("NFKD", character) if not is_accent(part))


def _confusables(character: str) -> list[str]:
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    return [entry["c"] for entry in confusables_data.get(character, ())]


def _twin(character: str) -> str | None:
    """The ASCII that a character passes for, by Unicode's confusables table."""
    if character.isascii():
        return character
    if " WITH " not in unicodedata.name(character, ""):  # the table keeps the stroke of ø and ł
        for twin in filter(str.isascii, _confusables(character)):
            # The table files every upright stroke under "l", capital I too.
            return "I" if twin == "l" and character.isupper() else twin
    return _latin_letter(character)


def _latin_letter(character: str) -> str | None:
    """The plain spelling of a Latin letter that is stroked, hooked, boxed or a small capital."""
    from anyascii import anyascii

    is_latin = unicode_search(r"^[\p{Latin}\U0001f150-\U0001f189\U0001f1e6-\U0001f1ff]$")
    return anyascii(character) if is_latin(character) else None


def _by_letter(character: str) -> str:
    """Both cases of a letter come out alike: Greek Ν is ν, and so "V"."""
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Pd":
        return "-"
    small = character.casefold()
    if len(small) > 1:
        return small
    twin = _twin(small) or _twin(small.upper()[0])
    if twin is None and small.islower():
        twin = next(filter(None, map(_latin_letter, _confusables(small))), None)
    return (twin or small).upper() if character.isupper() else (twin or small).lower()


def _by_shape(character: str) -> str:
    """A letter comes out as it looks: Greek Ν is "N", and Bengali zero is "o"."""
    return _twin(character) or _by_letter(character)


_UNACCENTED = CharacterMap(_unaccented)
_SHAPES = CharacterMap(lambda character: "".join(map(_by_shape, _unaccented(character))))
_LETTERS = CharacterMap(lambda character: "".join(map(_by_letter, _unaccented(character))))


def _translated(text: str, table: CharacterMap) -> str:
    """One character may stand for eighteen, so a long text is taken by stretches until it is too long."""
    if len(text) <= _STRETCH:
        return text.translate(table)
    allowance = Allowance(_MOST_CHARACTERS, f"spelled out, it has more than {_MOST_CHARACTERS:,} characters")
    stretches = []
    for start in range(0, len(text), _STRETCH):
        stretches.append(text[start : start + _STRETCH].translate(table))
        allowance.spend(len(stretches[-1]))
    return "".join(stretches)


def unaccented(text: str) -> str:
    """Without accents or compatibility forms, and with a SEAM for each invisible character."""
    return text.translate(_CONTROLS) if text.isascii() else _translated(text, _UNACCENTED)


def appearances(text: str) -> tuple[str, ...]:
    """Each way to take the text's letters for ASCII ones, unaccented and still in their case."""
    if text.isascii():
        return (unaccented(text),)
    readings = [_translated(text, _LETTERS), _translated(text, _SHAPES)]
    if _ASCII_LETTER.search(text):
        readings.reverse()
    if "\u202e" in text:  # what follows this override is shown backwards
        readings.append(readings[0][::-1])
    return tuple(dict.fromkeys(readings))


def fold(text: str) -> str:
    """The likeliest appearance, in lower case and with invisible characters dropped."""
    if text.isascii() and text.isprintable():
        return text.lower()
    return appearances(text)[0].replace(SEAM, "").casefold()
