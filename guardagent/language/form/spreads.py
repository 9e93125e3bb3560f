"""Forms what says which calls count together: totals, keys and windows of time."""

from collections.abc import Sequence
from decimal import Decimal

from guardagent.acts.conventions import units
from guardagent.acts.lemmas import lemma
from guardagent.language import norms as n
from guardagent.language.form.reading import Frame, Misfit
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Token

SPREADS = ("total", "per", "window", "across", "each_call")
_PERIODS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
    "today": "day",
}
_LONGEST = {"day": 86400, "week": 604800, "month": 2678400, "year": 31622400}


def spread_of(phrases: Sequence[Phrase], limit: Token | None = None) -> n.Spread:
    windows = [each for each in phrases if each.kind == "window" or each.word in _PERIODS]
    scopes = [each for each in phrases if each.kind == "across"]
    is_across = any(each.word == "across" and each.words[-1].endswith("s") for each in scopes)
    if len(windows) > 1:
        raise Misfit
    return n.Spread(
        limit,
        any(each.kind in ("total", "TOTAL") for each in phrases),
        tuple(
            noun.tokens for each in phrases if each.kind in ("per", "each_call") for noun in each.all("noun")
        ),
        _window(windows[0]) if windows else None,
        is_across,
        any(each.kind == "each_call" and not each.parts for each in phrases),
        bool(scopes) and not is_across,
        tokens=tuple(
            token for each in phrases if each.kind not in ("per", "each_call") for token in each.tokens
        ),
    )


def spread_of_frame(frame: Frame) -> n.Spread:
    """The spreads belong to the one limit, or to the one that counts calls or things."""
    if not frame.spreads:
        return n.Spread()
    counting = [limit for phrase, limit in frame.limits if limit.counts_calls]
    heading = [limit for phrase, limit in frame.limits if phrase.kind == "item"]
    limits = counting or heading or [limit for _, limit in frame.limits]
    if len(limits) != 1:
        raise Misfit
    stated = limits[0].bounds[0][1]
    return spread_of(frame.spreads, stated.number if isinstance(stated, n.Amount) else stated.tokens[0])


def _window(phrase: Phrase) -> n.Window:
    words = set(phrase.words)
    if span := phrase.find("SPAN"):
        digits, _, unit = span.word.partition("-")
        count = Decimal(digits)
    else:
        count = next((token.number for token in phrase.tokens if token.number is not None), Decimal(1))
        unit = next((lemma(each.word) for each in phrase.all("TIME_UNIT")), "") or _PERIODS[phrase.word]
    if units()[unit].measure == "time" and not words & {"calendar", "this", "today", "same"}:
        return n.Window(int(count * units()[unit].size / 1000), tokens=phrase.tokens)
    if count == 1 and unit in _LONGEST and not words & {"last", "past", "previous", "any", "rolling"}:
        return n.Window(_LONGEST[unit], unit, tokens=phrase.tokens)
    return n.Window(0, tokens=phrase.tokens)  # "in any 3 months" has no fixed length
