"""Reads over what stretch of time, and over which conversations, calls are counted."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, Literal

from guardagent.language import lexicon
from guardagent.language.binding.context import Context
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal
from guardagent.logic import formula as f

PERIODIC = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "today": "day",
}
_LONGEST = {"day": 86400, "week": 604800, "month": 2678400, "year": 31622400}


def calls_in(
    phrases: Sequence[Phrase], outcome: Literal["any", "unfailed", "succeeded"], context: Context
) -> f.Calls:
    """An index with no selectors yet, from phrases such as "per day" and "across conversations"."""
    scopes = [each for each in phrases if each.kind == "across"]
    windows = [each for each in phrases if each.kind != "across"]
    if len({each.text for each in windows}) > 1:
        raise Refusal("a limit has one time window", windows[-1].tokens, "write a rule for each")
    if windows and outcome != "succeeded" and any(each.word != "across" for each in scopes):
        raise Refusal("a time window spans conversations", scopes[0].tokens, "write two rules")
    window = _window(windows[0], context) if windows else None
    return f.Calls((), outcome, window, any(each.word == "across" for each in scopes))


def _window(phrase: Phrase, context: Context) -> f.Window:
    words = set(phrase.words)
    unit: Any
    if span := phrase.find("SPAN"):
        digits, _, unit = span.word.partition("-")
        count = Decimal(digits)
    else:
        count = next((token.number for token in phrase.tokens if token.number is not None), Decimal(1))
        unit = (
            next((lexicon.stem(each.word) for each in phrase.all("TIME_UNIT")), "") or PERIODIC[phrase.word]
        )
    if unit in lexicon.SECONDS and not words & {"calendar", "this", "today", "same"}:
        if (seconds := int(count * lexicon.SECONDS[unit])) > 0:
            return f.Window(seconds)
    elif count == 1 and unit in _LONGEST and not words & {"last", "past", "previous", "any", "rolling"}:
        return f.Window(_LONGEST[unit], unit, context.vocabulary.zone or "UTC")
    raise Refusal(
        f"'{phrase.text}' is not a fixed length of time", phrase.tokens, "give it in days: 'in any 30 days'"
    )
