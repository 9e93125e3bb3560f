"""Passing over the rules that a call plainly keeps, so that a tool may have thousands.

A rule that needs an argument to pass a bound, or to equal a text, is indexed by that. The index only ever
leaves out rules that the evaluator would find false; it still judges all the others.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from guardagent.kinds.keys import canonical_key
from guardagent.logic import formula as f
from guardagent.logic.values import number

T = TypeVar("T")

_DIRECTION = {">": 1, ">=": 1, "<": -1, "<=": -1}


class Screen(Generic[T]):
    def __init__(self, rules: Sequence[T], formulas: Sequence[f.Formula]) -> None:
        self._rules = rules
        self._always: list[int] = []
        bounds: defaultdict[tuple[str, int], list[tuple[float, int]]] = defaultdict(list)
        texts: defaultdict[str, dict[str, list[int]]] = defaultdict(dict)
        for place, formula in enumerate(formulas):
            match _need(formula):
                case name, int(direction), bound:
                    bounds[name, direction].append((direction * bound, place))
                case name, str(text):
                    texts[name].setdefault(text, []).append(place)
                case _:
                    self._always.append(place)
        self._texts = list(texts.items())
        self._bounds = [
            (name, direction, sorted(bound for bound, _ in pairs), [place for _, place in sorted(pairs)])
            for (name, direction), pairs in bounds.items()
        ]

    def candidates(self, args: Mapping[str, Any]) -> Sequence[T]:
        """The rules that the call may break, in their own order."""
        if len(self._always) == len(self._rules):
            return self._rules
        places = self._always.copy()
        for name, direction, bounds, ranked in self._bounds:
            value = args.get(name)
            if type(value) is float or (type(value) is int and -(2**53) < value < 2**53):
                # Rounding keeps order, and a tie is a candidate.
                places += ranked[: bisect_right(bounds, direction * value)]
            else:
                places += ranked
        for name, by_text in self._texts:
            if type(value := args.get(name)) is str:
                places += by_text.get(canonical_key(value, "text", ""), ())
            else:
                places += (place for equal in by_text.values() for place in equal)
        return [self._rules[place] for place in sorted(places)] if places else ()


def _need(formula: f.Formula) -> tuple[str, int, float] | tuple[str, str] | None:
    """A condition on one argument, without which the formula is false."""
    for part in formula.operands if isinstance(formula, f.And) else (formula,):
        sign, atom = (-1, part.operand) if isinstance(part, f.Not) else (1, part)
        match atom:
            case f.Compare("==", f.Arg(name), f.Const(str(text))) if sign > 0:
                return name, canonical_key(text, "text", "")
            case f.Compare(order, f.Arg(name), f.Const(value)) if order in _DIRECTION:
                if (bound := number(value)) is not None and -(2**53) < bound < 2**53:
                    return name, sign * _DIRECTION[order], float(bound)
        if any(isinstance(node, f.Matches) for node in f.walk(part)):
            break  # its text may be unreadable, which denies the call whatever follows
    return None
