"""Any Python value as plain JSON data, within the limits on size."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import lru_cache
from math import isfinite
from numbers import Integral, Real
from types import UnionType
from typing import Any, TypeAlias

from guardagent.tools.tool import Arguments, InvalidArguments

MAX_SIZE = 16 * 2**20  # characters in one argument; each element of a list or record counts as one more
MAX_DEPTH = 100
MAX_NUMBER = 2**1024

_CONTAINERS = frozenset({dict, list})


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
    if type(value) is str and len(value) <= MAX_SIZE:
        return value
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


def plain_copy(data: Any) -> Any:
    """A copy of what is plain data already."""
    if type(data) is dict:
        copy = data.copy()
        for name, inner in data.items():
            if type(inner) in _CONTAINERS:
                copy[name] = plain_copy(inner)
        return copy
    if type(data) is list:
        return [plain_copy(inner) if type(inner) in _CONTAINERS else inner for inner in data]
    return data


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
            return self.record(value, depth - 1)
        if (simplify := _simplifier(value.__class__)) is None:
            return self.refuse("an iterator cannot be judged without using it up")
        return self.copy(simplify(value), depth - 1)

    def record(self, value: dict[Any, Any], depth: int) -> dict[str, Any]:
        """Most of a large argument is names and texts, which are counted here without a call for each."""
        copy, size = {}, len(value)
        for name, inner in value.items():
            if type(name) is str:
                size += len(name)
            else:
                name = str(self.copy(name, 1))
            if type(inner) is str:
                size += len(inner)
                copy[name] = inner
            else:
                copy[name] = self.copy(inner, depth)
        self.spend(size)
        return copy


class _LenientCopier(_Copier):
    def refuse(self, problem: str) -> None:
        return None


def _exact_number(value: Decimal) -> float | str:
    nearest = float(value)
    if not isfinite(nearest) or Decimal(str(nearest)) == value:
        return nearest
    return f"{value:f}" if abs(value.adjusted()) < 100 else str(value)


_Simplifier: TypeAlias = Callable[[Any], Any]
_SIMPLIFIERS: Mapping[type | UnionType, _Simplifier | None] = {  # the first that fits
    Iterator: None,
    Enum: lambda value: value.value,
    Decimal: _exact_number,
    Integral: int,
    Real: float,
    str: str.__str__,
    bytes | bytearray: lambda value: value.decode(errors="replace"),
    date | time: lambda value: value.isoformat(),
    timedelta: lambda value: value.total_seconds(),
    Mapping: dict,
    Sequence | Set: list,
}


@lru_cache(maxsize=1024)
def _simplifier(kind: type) -> _Simplifier | None:
    """Gives the value itself, not its serialised form: a serialiser may mask or round what the tool gets."""
    for base, simplify in _SIMPLIFIERS.items():
        if issubclass(kind, base):
            return simplify
    if hasattr(kind, "get_secret_value"):
        return lambda value: value.get_secret_value()
    if getattr(kind, "__pydantic_root_model__", False):
        return lambda value: value.root
    if (declared := getattr(kind, "model_fields", None)) is not None:
        aliases = {name: field.validation_alias for name, field in declared.items()}
        names = {name: alias for name, alias in aliases.items() if isinstance(alias, str)}
        return lambda value: {names.get(name, name): inner for name, inner in value}
    if hasattr(kind, "__fields__"):  # a pydantic 1 model
        return dict
    if is_dataclass(kind):
        return lambda value: {field.name: getattr(value, field.name) for field in fields(kind)}
    return str
