"""Resolves dates, durations and the time of day. A moment is a number of seconds."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import cast

from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.resolve.scope import Scope, Value
from guardagent.language.tokens import Token, Tokens, written
from guardagent.logic import formula as f
from guardagent.logic.values import moment

NOW = Value(f.Now(), f.Sort.NUMBER, time="moment")
_DAYS = {day: {at} for at, day in enumerate(("monda", "tuesd", "wedne", "thurs", "frida", "satur", "sunda"))}
_DAYS |= {"weeke": {5, 6}, "weekd": {0, 1, 2, 3, 4}}
_TO_NOON = {"tomorrow": 129600, "yesterday": -43200}  # by way of noon, as a day is not always 24 hours long


def on_clock(function: f.Function, term: f.Term, scope: Scope) -> f.Term:
    return f.Apply(function, (term, f.Const(scope.vocabulary.zone or "UTC")))


def window(spread: n.Spread, scope: Scope) -> f.Window | None:
    stated = spread.window
    if stated is None or not stated.calendar:
        return f.Window(stated.seconds) if stated else None
    return f.Window(stated.seconds, stated.calendar, scope.vocabulary.zone or "UTC")  # type: ignore[arg-type]


def literal(token: Token, scope: Scope) -> Value:
    """A date, a time of day, "now" or "today"."""
    if token.kind == "CLOCK":
        hour, minute, half = re.findall(r"(\d+):?(\d*) ?([ap]?)", token.text.lower())[0]
        if int(minute or 0) > 59 or int(hour) > (12 if half else 24):
            return Value(trouble=b.unsure(f"'{token.text}' is not a time of day", [token]))
        hours = (int(hour) % 12 + 12 * (half == "p") if half else int(hour)) + int(minute or 0) / 60
        return Value(
            f.Const(int(hours) if hours == int(hours) else Decimal(repr(hours))), f.Sort.NUMBER, time="clock"
        )
    if token.word == "now":
        return NOW
    if token.kind == "DATE":
        if moment(token.text, "UTC") is None:
            return Value(trouble=b.unsure(f"'{token.text}' is not a date", [token], "write it as 2024-05-15"))
        is_date = len(token.text) == len("2024-05-15")
        return Value(
            on_clock("moment", f.Const(token.text), scope),
            f.Sort.NUMBER,
            time="date" if is_date else "moment",
        )
    day = on_clock("day", f.Now(), scope)
    if token.word in _TO_NOON:
        day = on_clock("day", f.Apply("+", (day, f.Const(_TO_NOON[token.word]))), scope)
    return Value(day, f.Sort.NUMBER, time="date")


def as_time(value: Value, scope: Scope, tokens: Tokens) -> Value:
    if value.time or value.trouble:
        return value
    if value.term is None or value.sort not in (f.Sort.TEXT, f.Sort.ANY):
        doubt = Doubt(f"'{written(tokens)}' compares a time with something that is not one", tokens)
        return Value(trouble=b.Gap(tokens, lambda: doubt))
    is_date = value.names[-1:] == ("date",) or (
        value.parameter is not None and value.parameter.format == "date"
    )
    return replace(
        value,
        term=on_clock("moment", value.term, scope),
        sort=f.Sort.NUMBER,
        time="date" if is_date else "moment",
    )


def seconds(duration: Value, tokens: Tokens) -> Value:
    if duration.trouble:
        return duration
    if duration.unit is None or duration.unit.measure != "time" or not isinstance(duration.term, f.Const):
        hint = "give it in weeks, days, hours, minutes or seconds"
        return Value(trouble=b.unsure(f"'{written(tokens)}' is not a fixed length of time", tokens, hint))
    length = Decimal(duration.term.value) * duration.unit.size / 1000
    return Value(f.Const(int(length) if length == int(length) else length), f.Sort.NUMBER)


def _without_zone(tokens: Tokens) -> b.Unsure:
    edit = Edit("In UTC", adds="The time zone is UTC.")
    return b.Unsure(
        Doubt(
            f"'{written(tokens)}' depends on a time zone",
            tokens,
            (edit,),
            "or declare another: 'The time zone is Europe/Paris.'",
        )
    )


def compared(relation: str, left: Value, right: Value, scope: Scope, tokens: Tokens) -> b.Binding:
    left, right = as_time(left, scope, tokens), as_time(right, scope, tokens)
    if left.trouble or right.trouble or left.term is None or right.term is None:
        return left.trouble or right.trouble or b.NO
    if right.time == "clock" and not scope.vocabulary.zone:
        return b.every([b.spent(tokens), _without_zone(tokens)])
    # A time is not after the date that it falls on.
    reading: f.Function | None = (
        "hour" if right.time == "clock" else "day" if right.time == "date" != left.time else None
    )
    return b.Atom(
        f.Compare(
            cast(f.Relation, relation),
            on_clock(reading, left.term, scope) if reading else left.term,
            right.term,
        ),
        tokens,
    )


def timing(
    subject: Value, said: n.Timing, scope: Scope, value: Callable[[n.Term, Scope], Value]
) -> b.Binding:
    """ "Before today", "in the past", "more than 24 hours ago", "within 30 days of the date"."""
    time, tokens = as_time(subject, scope, said.tokens), said.tokens
    anchor = value(said.anchor, scope) if said.anchor else NOW
    if not said.distance:
        is_by_day = said.anchor is None and time.time == "date"
        return compared(
            said.side,
            time,
            Value(on_clock("day", f.Now(), scope), time="date") if is_by_day else anchor,
            scope,
            tokens,
        )
    anchor, lengths = (
        as_time(anchor, scope, tokens),
        [seconds(value(term, scope), tokens) for _, term in said.distance],
    )
    if troubles := [each.trouble for each in (time, anchor, *lengths) if each.trouble]:
        return troubles[0]
    behind, ahead = f.Apply("-", (anchor.node, time.node)), f.Apply("-", (time.node, anchor.node))
    gap, opposite = (behind, ahead) if said.side[0] == "<" else (ahead, behind)
    bounds = [
        f.Compare(cast(f.Relation, relation), gap, length.node)
        for (relation, _), length in zip(said.distance, lengths, strict=True)
    ]
    if said.is_two_sided is not None:
        bounds.append(f.Compare("<=", opposite, bounds[0].right if said.is_two_sided else f.Const(0)))
    return b.Atom(f.all_of(bounds), tokens)


def present(said: n.Clock, scope: Scope) -> b.Binding:
    """ "After 5pm", "on weekends", "before 2027-01-01"."""
    slots = [each for each in scope.tool.slots if each.is_time and not each.is_list]
    if slots and not scope.is_exact and not scope.expanding:
        opener, times = said.opener if said.opener in ("before", "after") else "", said.times
        days = sorted(number for day in times if day.kind == "WORD" for number in _DAYS[day.word[:5]])
        tests = {
            each: " or ".join(f"the weekday of {each} is {day}" for day in days)
            if days
            else f"{each} is {opener} {times[0].text}"
            for each in (
                *(f"(the moment of {code(slot.path)})" if days else code(slot.path) for slot in slots[:3]),
                "now",
            )
        }
        edits = tuple(
            Edit(f"It is about {each}", replaces=said.tokens, by=f"if {test}")
            for each, test in tests.items()
            if days or opener
        )
        return b.every(
            [
                b.spent(said.tokens),
                b.Unsure(
                    Doubt("is that when the call is made, or the time that it names?", said.tokens, edits)
                ),
            ]
        )
    if said.times[0].kind == "WORD":
        if not scope.vocabulary.zone:
            return b.every([b.spent(said.tokens), _without_zone(said.tokens)])
        numbers = sorted({number for day in said.times for number in _DAYS[day.word[:5]]})
        return b.Atom(
            f.any_of(f.Compare("==", on_clock("weekday", f.Now(), scope), f.Const(each)) for each in numbers),
            said.tokens,
        )
    limits = [literal(token, scope) for token in said.times]
    if len(limits) == 1:
        after = ">" if limits[0].time == "date" else ">="
        return compared(after if said.opener == "after" else "<", NOW, limits[0], scope, said.tokens)
    ends = [
        compared(relation, NOW, limit, scope, said.tokens)
        for relation, limit in zip((">=", "<"), limits, strict=True)
    ]
    start, end = (each.term.value if isinstance(each.term, f.Const) else 0 for each in limits)
    return b.negated(b.some(ends) if start > end else b.every(ends), said.opener == "outside")
