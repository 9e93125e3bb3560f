"""Reads the declarations that need no tools: facts, the time zone and the language version."""

from zoneinfo import ZoneInfo

from guardagent.language.doubts import Refusal
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Token
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import Sort

LANGUAGE_VERSION = 1


def declare(phrase: Phrase, vocabulary: Vocabulary) -> None:
    last = phrase.tokens[-1]
    if phrase.kind == "zone":
        _zone(last, vocabulary)
    elif phrase.kind == "version" and last.number != LANGUAGE_VERSION:
        raise Refusal(f"this release reads language version {LANGUAGE_VERSION}", [last], "upgrade guardagent")
    for fact in phrase.all("fact"):
        stated = fact.find("SORT") or phrase.find("SORT")
        name, sort = fact.tokens[0].text, Sort(stated.word if stated else "boolean")
        known = vocabulary.facts.setdefault(name, sort)
        if known is not sort and {known, sort} != {Sort.NUMBER, Sort.INTEGER}:
            raise Refusal(f"'{name}' is already declared as {known.value}", fact.tokens)


def _zone(token: Token, vocabulary: Vocabulary) -> None:
    try:
        ZoneInfo(token.text)
    except (KeyError, ValueError, OSError):
        raise Refusal(
            f"'{token.text}' is not a time zone", [token], "write one such as UTC or America/New_York"
        ) from None
    if vocabulary.zone not in ("", token.text):
        raise Refusal(f"the time zone is already {vocabulary.zone}", [token])
    vocabulary.zone = token.text
