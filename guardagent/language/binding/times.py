"""Binds dates, durations and the time of day. A moment is a number of seconds."""

import re
from decimal import Decimal

from guardagent.language import lexicon
from guardagent.language.binding import quantities, terms
from guardagent.language.binding.context import Context, Value, negated
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.logic import formula as f
from guardagent.logic.values import moment

_NOW = Value(f.Now(), f.Sort.NUMBER, is_time=True)
_DAYS = {day: {at} for at, day in enumerate(("monda", "tuesd", "wedne", "thurs", "frida", "satur", "sunda"))}
_DAYS |= {"weeke": {5, 6}, "weekd": {0, 1, 2, 3, 4}}
_FORWARD = frozenset(("after", "later", "from", "future", "next", "away", "ahead", "advance"))
_TO_NOON = {"tomorrow": 129600, "yesterday": -43200}  # by way of noon, as a day is not always 24 hours long


def on_clock(function: f.Function, term: f.Term, context: Context) -> f.Term:
    return f.Apply(function, (term, f.Const(context.vocabulary.zone or "UTC")))


def literal(token: Token, context: Context) -> Value:
    """A date, a time of day, "now" or "today"."""
    if token.kind == "CLOCK":
        return Value(terms.constant(_hours(token)), f.Sort.NUMBER, unit="clock")
    if token.word == "now":
        return _NOW
    if token.kind == "DATE":
        if moment(token.text, "UTC") is None:
            raise Refusal(f"'{token.text}' is not a date", [token], "write it as 2024-05-15")
        unit = "date" if len(token.text) == len("2024-05-15") else ""
        return Value(on_clock("moment", f.Const(token.text), context), f.Sort.NUMBER, is_time=True, unit=unit)
    day = on_clock("day", f.Now(), context)
    if token.word in _TO_NOON:
        day = on_clock("day", f.Apply("+", (day, f.Const(_TO_NOON[token.word]))), context)
    return Value(day, f.Sort.NUMBER, is_time=True, unit="date")


def _hours(token: Token) -> Decimal:
    hour, minute, half = re.findall(r"(\d+):?(\d*) ?([ap]?)", token.text.lower())[0]
    if int(minute or 0) > 59 or int(hour) > (12 if half else 24):
        raise Refusal(f"'{token.text}' is not a time of day", [token])
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return Decimal(repr(hours + int(minute or 0) / 60))


def as_time(value: Value, context: Context, phrase: Phrase) -> Value:
    if value.required().is_time:
        return value
    if value.sort not in (f.Sort.TEXT, f.Sort.ANY):
        raise Refusal(f"'{phrase.text}' compares a time with something that is not one", phrase.tokens)
    is_date = value.names[-1:] == ("date",) or (
        value.parameter is not None and value.parameter.format == "date"
    )
    term = on_clock("moment", value.term, context)
    return Value(term, f.Sort.NUMBER, is_time=True, unit="date" * is_date, binders=value.binders)


def seconds(duration: Value, phrase: Phrase) -> f.Const:
    if duration.unit not in lexicon.SECONDS or not isinstance(duration.term, f.Const):
        hint = "give it in weeks, days, hours, minutes or seconds"
        raise Refusal(f"'{phrase.text}' is not a fixed length of time", phrase.tokens, hint)
    return terms.constant(duration.term.value * lexicon.SECONDS[duration.unit])


def sides(left: Value, right: Value, context: Context, phrase: Phrase) -> tuple[f.Term, f.Term]:
    """Two times as numbers that can be compared."""
    left = as_time(left, context, phrase)
    if right.unit == "clock":
        _check_has_zone(context, phrase)
        return on_clock("hour", left.term, context), right.term
    right = as_time(right, context, phrase)
    # A time is not after the date that it falls on.
    is_by_day = right.unit == "date" and left.unit != "date"
    return on_clock("day", left.term, context) if is_by_day else left.term, right.term


def _check_has_zone(context: Context, phrase: Phrase) -> None:
    if not context.vocabulary.zone:
        hint = "declare it: 'The time zone is Europe/Paris.'"
        raise Refusal(f"'{phrase.text}' depends on a time zone", phrase.tokens, hint).final()


def timing(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    """ "Before today", "in the past", "more than 24 hours ago", "within 30 days of the date"."""
    time, words = as_time(subject, context, phrase), phrase.own_words
    quantity, unit = phrase.find("quantity"), phrase.find("TIME_UNIT")
    given = [terms.value(part, context) for part in phrase.all(*terms.TERMS)]
    order = ">" if _FORWARD & set(words) else "<"
    if quantity is None and phrase.find("BEFORE", "AFTER", "EARLIER"):
        return quantities.compared(order + "=" * (words[0] == "on"), *sides(time, given[0], context, phrase))
    if quantity is None and not given and unit is None:
        present = on_clock("day", f.Now(), context) if time.unit == "date" else f.Now()
        return quantities.compared(order, time.term, present)
    if quantity is not None:
        spans = [(each.relation, terms.value(each.limit, context)) for each in quantities.bounds_of(quantity)]
    else:
        length = Value(f.Const(1), unit=lexicon.stem(unit.word)) if unit else given.pop(0)
        spans = [({"older": ">", "newer": "<"}.get(words[0], "<="), length)]
    anchor = as_time(given[0], context, phrase).term if given else f.Now()
    behind, ahead = f.Apply("-", (anchor, time.term)), f.Apply("-", (time.term, anchor))
    gap, opposite = (behind, ahead) if order == "<" else (ahead, behind)
    bounds = [quantities.compared(relation, gap, seconds(length, phrase)) for relation, length in spans]
    if words[0] in ("within", "in"):
        one_way = {"last", "past", "next"} & set(words)
        bounds.append(f.Compare("<=", opposite, f.Const(0) if one_way else seconds(spans[0][1], phrase)))
    return f.all_of(bounds)


def present_time(tail: Phrase, context: Context) -> f.Formula:
    """ "After 5pm", "on weekends", "before 2027-01-01"."""
    if days := tail.all("WEEKDAY"):
        _check_has_zone(context, tail)
        numbers = sorted({number for day in days for number in _DAYS[day.word[:5]]})
        return f.any_of(
            f.Compare("==", on_clock("weekday", f.Now(), context), f.Const(each)) for each in numbers
        )
    tokens = [part.tokens[0] for part in tail.all("CLOCK", "DATE")]
    limits = [literal(token, context) for token in tokens]
    pairs = [sides(_NOW, limit, context, tail) for limit in limits]
    if len(pairs) == 1:
        after: f.Relation = ">" if limits[0].unit == "date" else ">="
        return f.Compare(after if tail.find("AFTER") else "<", *pairs[0])
    ends = [f.Compare(">=", *pairs[0]), f.Compare("<", *pairs[1])]
    is_overnight = _hours(tokens[0]) > _hours(tokens[1])
    return negated(f.any_of(ends) if is_overnight else f.all_of(ends), tail.word == "outside")
