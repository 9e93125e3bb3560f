"""Any Python value as plain JSON data, within the limits on size."""

import json
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from math import isfinite
from numbers import Integral, Real
from typing import Any

from guardagent.tools.tool import Arguments, InvalidArguments

MAX_SIZE = 16 * 2**20  # characters in one argument; each element of a list or record counts as one more
MAX_DEPTH = 100
MAX_NUMBER = 2**1024


def as_arguments(args: Any) -> Arguments:
    """The arguments of a call, from a mapping or from the JSON text that providers send."""
    if isinstance(args, str):
        try:
            args = _decode(args or "{}")
        except (ValueError, RecursionError) as error:
            raise InvalidArguments(f"the arguments are not JSON ({error})") from error
    if type(args) is dict:
        return args
    if not isinstance(args, Mapping):
        raise InvalidArguments(f"the arguments must be an object, not {type(args).__name__}")
    return dict(args)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("a name is given twice")  # parsers disagree on which value wins
    return record


_decode = json.JSONDecoder(object_pairs_hook=_without_repeats).decode


def plain_argument(name: str, value: Any) -> Any:
    """A copy that shares nothing with the value, so that it cannot change after it is judged."""
    try:
        return _Copier(MAX_SIZE).copy(value, MAX_DEPTH)
    except ValueError as error:
        raise InvalidArguments(f"{name}: {error}") from error


def plain_data(value: Any) -> Any:
    """A copy of any size, with null for each part that JSON cannot hold."""
    try:
        return _LenientCopier(float("inf")).copy(value, MAX_DEPTH)
    except ValueError:
        return None  # too deep, so perhaps circular


class _Copier:
    __slots__ = ("room",)

    def __init__(self, room: float) -> None:
        self.room = room

    def refuse(self, problem: str) -> None:
        raise ValueError(problem)

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            self.refuse(f"larger than the limit of {MAX_SIZE:,} characters")

    def copy(self, value: Any, depth: int) -> Any:
        kind = type(value)
        if kind is str:
            self.spend(len(value))
            return value
        if kind is int:
            return value if -MAX_NUMBER < value < MAX_NUMBER else self.refuse("too large a number")
        if kind is float:
            return value if isfinite(value) else self.refuse("not a finite number")
        if kind is bool or value is None:
            return value
        if depth == 0:
            raise ValueError(f"nested deeper than the limit of {MAX_DEPTH} levels")
        if kind is list:
            self.spend(len(value))
            return [self.copy(element, depth - 1) for element in value]
        if kind is dict:
            self.spend(len(value))
            return {str(self.copy(name, 1)): self.copy(inner, depth - 1) for name, inner in value.items()}
        if isinstance(value, Iterator):
            return self.refuse("an iterator cannot be judged without using it up")
        return self.copy(_simpler(value), depth - 1)


class _LenientCopier(_Copier):
    def refuse(self, problem: str) -> None:
        return None


def _simpler(value: Any) -> Any:
    """The value itself, not its serialised form: a serialiser may mask or round what the tool receives."""
    match value:
        case Enum():
            return value.value
        case Decimal():
            nearest = float(value)
            return nearest if not isfinite(nearest) or Decimal(str(nearest)) == value else _numeral(value)
        case Integral():
            return int(value)
        case Real():
            return float(value)
        case str():
            return str.__str__(value)
        case bytes() | bytearray():
            return value.decode(errors="replace")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return value.total_seconds()
        case Mapping():
            return dict(value)
        case Sequence() | Set():
            return list(value)
    return _object_data(value)


def _numeral(value: Decimal) -> str:
    return f"{value:f}" if abs(value.adjusted()) < 100 else str(value)


def _object_data(value: Any) -> Any:
    kind = type(value)
    if hasattr(kind, "get_secret_value"):
        return value.get_secret_value()
    if getattr(kind, "__pydantic_root_model__", False):
        return value.root
    if (declared := getattr(kind, "model_fields", None)) is not None:
        names = {name: field.validation_alias for name, field in declared.items()}
        return {alias if isinstance(alias := names.get(name), str) else name: inner for name, inner in value}
    if hasattr(kind, "__fields__"):  # a pydantic 1 model
        return dict(value)
    if is_dataclass(kind):
        return {field.name: getattr(value, field.name) for field in fields(kind)}
    return str(value)
