"""Lists of words: writing, checking and naming them."""

from collections.abc import Iterable

from guardagent.kinds.pattern import BadPattern


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def either(alternatives: Iterable[str], quote: str = "") -> str:
    *others, last = (f"{quote}{alternative}{quote}" for alternative in alternatives)
    return f"{', '.join(others)} or {last}" if others else last


def require_some(alternatives: tuple[str, ...], noun: str) -> None:
    if not alternatives or not all(alternative.strip() for alternative in alternatives):
        raise BadPattern(f"the {noun} is empty")
