"""Settles on the one meaning that the readings of some words have."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from guardagent.language.mistakes import unreadable
from guardagent.language.parser import Tags, Unparsed, parse
from guardagent.language.phrase import Phrase
from guardagent.language.ranges import with_counted_noun_repeated
from guardagent.language.tagging import Tagger
from guardagent.language.tokens import Misparse, Refusal, Token

_T = TypeVar("_T")
_Difference = Callable[[_T, _T], Refusal | None]


def settled(
    tokens: Sequence[Token],
    tagger: Tagger,
    start: str,
    bind: Callable[[Phrase], _T],
    differ: _Difference[_T] | None = None,
) -> _T:
    """What the cheapest readings that bind agree on. Words that spell a declared fact are that fact first."""

    def unequal(one: _T, other: _T) -> Refusal | None:
        hint = "group it with parentheses"
        return None if one == other else Refusal("this can be read in two ways", tokens, hint)

    def attempt(tokens: Sequence[Token], tags: Sequence[Tags]) -> _T:
        return _agreed(tokens, tags, start, bind, differ or unequal)

    tokens = with_counted_noun_repeated(tagger.with_conditions_opened(tokens))
    joined = tagger.with_names_joined(tokens)
    if len(joined) < len(tokens):
        try:
            return attempt(joined, tagger.tags(joined))
        except Unparsed:
            pass
        except Refusal as refusal:
            if refusal.is_final:
                raise
    try:
        return attempt(tokens, tagger.tags(tokens))
    except (Unparsed, Misparse) as failure:
        raise _diagnosis(tokens, tagger.guessing_verbs(tokens), start, attempt, failure) from None


def _agreed(
    tokens: Sequence[Token],
    tags: Sequence[Tags],
    start: str,
    bind: Callable[[Phrase], _T],
    differ: _Difference[_T],
) -> _T:
    refusals: list[Refusal] = []
    for readings in parse(tokens, tags, start):
        found = []
        for reading in readings:
            try:
                found.append(bind(reading))
            except Refusal as refusal:
                refusals.append(refusal)
        for other in found[1:]:
            if difference := differ(found[0], other):
                raise difference
        if found:
            return found[0]
        if final := next((each for each in refusals if each.is_final), None):
            raise final
    raise min(refusals, key=lambda refusal: isinstance(refusal, Misparse))


def _diagnosis(
    tokens: Sequence[Token],
    guessed: Sequence[Tags],
    start: str,
    attempt: Callable[[Sequence[Token], Sequence[Tags]], object],
    failure: Exception,
) -> Refusal:
    """Most sentences that do not parse have a verb that no tool has, which shows once any word may be one."""
    try:
        attempt(tokens, guessed)
    except Refusal as refusal:
        if "the action of no tool" in refusal.message and not isinstance(refusal, Misparse):
            return refusal
    except Unparsed:
        pass
    if isinstance(failure, Refusal):
        return Refusal(failure.message, failure.tokens, "write the rule as 'Never ACTION if CONDITION'")
    return unreadable(tokens, guessed, start)
