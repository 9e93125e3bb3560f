"""A Z3 model, read as Python values."""

from collections import defaultdict
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from guardagent.logic import smt
from guardagent.logic.encoding import Encoding
from guardagent.logic.smt import Expr
from guardagent.logic.values import Number

_DEEPEST = 6  # a model may make a list its own element
_LONGEST_LIST = 10_000
_LAST_SECOND = 253_402_000_000  # that a datetime can hold


class Model:
    """Read it while its session is open."""

    def __init__(self, encoding: Encoding, evaluate: Callable[[Expr], Any]) -> None:
        self._encoding = encoding
        self._evaluate = cache(evaluate)

    def holds(self, condition: Expr) -> bool:
        return bool(self._evaluate(condition))

    def literal(self, expr: Expr) -> Expr:
        """A Bool's or a Value's value, as Z3 spells it."""
        value = self._evaluate(expr)
        return smt.boolean(value) if isinstance(value, bool) else str(value)

    def number(self, arithmetic: Expr) -> Number:
        exact: Fraction = self._evaluate(arithmetic)
        return exact.numerator if exact.denominator == 1 else Decimal(exact.numerator) / exact.denominator

    def of(self, value: Expr, depth: int = 0) -> Any:
        literal = self._evaluate(value)
        match smt.kind_of(literal):
            case "flag":
                return self.holds(f"(flag_of {value})")
            case "num":
                return self.number(f"(num_of {value})")
            case "text":
                return self._text(literal)
            case "list" if depth < _DEEPEST:
                unrolled = self._encoding.quantifiers.unrolled
                size = min(int(self.number(f"(size {value})")), _LONGEST_LIST)
                items = [
                    self.of(f"(item {value} {index})", depth + 1) for index in range(min(size, unrolled))
                ]
                return items + items[-1:] * (size - len(items))
            case "record" if depth < _DEEPEST:
                return {name: self.of(inner, depth + 1) for name, inner in self._fields[literal].items()}
        return None

    def _text(self, literal: Expr) -> str:
        spelled: str | None = self._encoding.script.constants.get(literal)
        if spelled is not None:
            return spelled
        return self._moments.get(literal) or f"T{self.number(f'(text_of {literal})')}"

    @cached_property
    def _fields(self) -> dict[Expr, dict[str, Expr]]:
        fields: dict[Expr, dict[str, Expr]] = defaultdict(dict)
        for (record, name), (value, has) in self._encoding.script.fields.items():
            if self.holds(has):
                fields[self._evaluate(record)][name] = value
        return fields

    @cached_property
    def _moments(self) -> dict[Expr, str]:
        """The texts that are read as dates, spelled as the dates that the model takes them for."""
        seconds = {
            self._evaluate(operands[0]): self.number(smt.as_number(value))
            for value, (function, operands) in self._encoding.applications.items()
            if function == "moment"
        }
        return {
            text: datetime.fromtimestamp(float(second), UTC).isoformat()
            for text, second in seconds.items()
            if 0 <= second < _LAST_SECOND
        }
