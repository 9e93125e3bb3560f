"""Comparisons and functions on known values. None is the answer where there is none."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from decimal import Context, Decimal
from functools import reduce
from itertools import zip_longest
from typing import Any
from zoneinfo import ZoneInfo

from guardagent.kinds.cache import remembered
from guardagent.kinds.keys import canonical_key, file_exists
from guardagent.logic.formula import Function, Relation

Number = int | Decimal

# Wide enough to add the largest float to the smallest without rounding.
EXACT = Context(prec=700)
ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_LISTS = (list, tuple)
_NUMERAL = re.compile(r"-?[0-9]{1,100}(\.[0-9]{1,100})?")


def number(value: Any) -> Number | None:
    """The exact number that a value spells. A boolean is never one."""
    kind = type(value)
    if kind is int:
        return value  # type: ignore[no-any-return]
    if kind is float or kind is Decimal:
        exact = Decimal(str(value))
        return exact if exact.is_finite() else None
    return Decimal(value) if kind is str and _NUMERAL.fullmatch(value) else None


def elements(value: Any) -> list[Any] | None:
    if isinstance(value, _LISTS):
        return list(value)
    return list(value.values()) if isinstance(value, dict) else None


def texts(value: Any) -> Iterator[str]:
    """Every text in a value, however deep."""
    if isinstance(value, str):
        yield value
    elif (inner := elements(value)) is not None:
        for element in inner:
            yield from texts(element)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


text_key = remembered(lambda text: canonical_key(text, "text", ""))


def _on_texts(test: Callable[[str, str], bool]) -> Callable[[Any, Any], bool | None]:
    def compare(left: Any, right: Any) -> bool | None:
        if not (isinstance(left, str) and isinstance(right, str)):
            return False if left is None else None
        if test(left, right):
            return True
        # The tool may well take "eu " for "EU", so neither answer is safe.
        return None if test(text_key(left), text_key(right)) else False

    return compare


_same_text = _on_texts(operator.eq)
_text_contains = _on_texts(operator.contains)


def equal(left: Any, right: Any) -> bool | None:
    if isinstance(left, str) and isinstance(right, str):
        return left == right or _same_text(left, right)
    if left is None or right is None:
        return left is right
    if isinstance(left, _LISTS) and isinstance(right, _LISTS):
        return len(left) == len(right) and _all_equal(list(map(equal, left, right)))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and _all_equal([equal(left[key], right[key]) for key in left])
    if isinstance(left, bool) and isinstance(right, bool):
        return left is right
    left, right = number(left), number(right)
    return None if left is None or right is None else bool(left == right)


def _all_equal(answers: list[bool | None]) -> bool | None:
    return False if False in answers else None if None in answers else True


def contains(whole: Any, part: Any) -> bool | None:
    if not isinstance(whole, list | tuple | dict):
        return _text_contains(whole, part)
    answers = {equal(element, part) for element in whole}
    return True if True in answers else None if None in answers else False


def _on_numbers(function: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> Any:
        if type(left) is not int or type(right) is not int:
            left, right = number(left), number(right)
        return None if left is None or right is None else function(left, right)

    return apply


RELATIONS: Mapping[Relation, Callable[[Any, Any], bool | None]] = {
    "==": equal,
    "<": _on_numbers(operator.lt),
    "<=": _on_numbers(operator.le),
    ">": _on_numbers(operator.gt),
    ">=": _on_numbers(operator.ge),
    "starts": _on_texts(str.startswith),
    "ends": _on_texts(str.endswith),
    "contains": contains,
}

add = _on_numbers(EXACT.add)


def _on_list(function: Callable[[list[Any]], Any]) -> Callable[[Any], Any]:
    return lambda value: None if (inner := elements(value)) is None else function(inner)


def _flatten(inner: list[Any]) -> list[Any]:
    if list not in map(type, inner):
        return inner
    return [leaf for element in inner for leaf in (_flatten(element) if type(element) is list else [element])]


def _pairs(left: Any, right: Any) -> list[dict[str, Any]] | None:
    left, right = elements(left), elements(right)
    if left is None or right is None:
        return None
    return [{"left": one, "right": other} for one, other in zip_longest(left, right)]


def moment(value: Any, zone: str) -> Number | None:
    """Seconds since the epoch of an ISO date or time, read in `zone` unless it has an offset."""
    if isinstance(value, datetime):
        value = value.isoformat()
    try:
        parsed = datetime.fromisoformat(value)
        return number((parsed if parsed.tzinfo else parsed.replace(tzinfo=ZoneInfo(zone))).timestamp())
    except (TypeError, ValueError, OverflowError):
        return None


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, str | list | tuple | dict) else None


def _count(value: Any) -> Any:
    """A record's "approvals" may list them or say how many."""
    return value if type(value) in (int, float, Decimal) else _length(value)


def _on_clock(read: Callable[[datetime], Any]) -> Callable[[Any, str], Any]:
    return lambda seconds, zone: number(read(datetime.fromtimestamp(float(seconds), ZoneInfo(zone))))


FUNCTIONS: Mapping[Function, Callable[..., Any]] = {
    "+": add,
    "-": _on_numbers(EXACT.subtract),
    "*": _on_numbers(EXACT.multiply),
    "/": _on_numbers(lambda left, right: EXACT.divide(left, right) if right else None),
    "length": _length,
    "count": _count,
    "sum": _on_list(lambda inner: reduce(add, inner, 0)),
    "first": _on_list(lambda inner: inner[0] if inner else None),
    "last": _on_list(lambda inner: inner[-1] if inner else None),
    "keys": lambda value: list(value) if isinstance(value, dict | list | tuple) else None,
    "flatten": _on_list(_flatten),
    "pairs": _pairs,
    "moment": moment,
    "day": _on_clock(lambda time: time.replace(hour=0, minute=0, second=0, microsecond=0).timestamp()),
    "hour": _on_clock(lambda time: time.hour + time.minute / 60 + time.second / 3600),
    "weekday": _on_clock(datetime.weekday),
    "key": lambda value, kind, root: canonical_key(value, kind, root) if isinstance(value, str) else value,
    "exists": lambda path, root: file_exists(path, root) if isinstance(path, str) else None,
}
