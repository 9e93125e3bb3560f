"""Passing over the rules that a call plainly keeps, so that a tool may have thousands.

A rule that needs an argument to pass a bound, to equal a text or to mention a word is indexed by that. The
index only ever leaves out rules that the evaluator would find false; it still judges all the others.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from guardagent.kinds.pattern import Clues
from guardagent.logic import formula as f
from guardagent.logic.values import number, text_key, texts

T = TypeVar("T")

_DIRECTION = {">": 1, ">=": 1, "<": -1, "<=": -1}


class _Bound(NamedTuple):
    direction: int
    bound: float


_Need: TypeAlias = tuple[str, _Bound | str | Clues]  # what an argument must pass, equal or hold
_Places: TypeAlias = dict[str, list[int]]


class Screen(Generic[T]):
    def __init__(self, rules: Sequence[T], formulas: Sequence[f.Formula]) -> None:
        self._rules = rules
        self._always: list[int] = []
        bounds: defaultdict[tuple[str, int], list[tuple[float, int]]] = defaultdict(list)
        equals: defaultdict[str, _Places] = defaultdict(dict)
        clues: defaultdict[tuple[str, Callable[[str], str]], _Places] = defaultdict(dict)
        for place, formula in enumerate(formulas):
            if not (needs := _needs(formula)):
                self._always.append(place)
            for name, need in needs:
                if isinstance(need, _Bound):
                    bounds[name, need.direction].append((need.direction * need.bound, place))
                elif isinstance(need, Clues):
                    for piece in need.pieces:
                        clues[name, need.digest].setdefault(piece, []).append(place)
                else:
                    equals[name].setdefault(need, []).append(place)
        self._usual = [rules[place] for place in self._always]
        self._equals = list(equals.items())
        self._clues = list(clues.items())
        self._bounds = [
            (name, direction, sorted(bound for bound, _ in pairs), [place for _, place in sorted(pairs)])
            for (name, direction), pairs in bounds.items()
        ]

    def candidates(self, args: Mapping[str, Any]) -> Sequence[T]:
        """The rules that the call may break, in their own order."""
        places: list[int] = []
        for name, direction, bounds, ranked in self._bounds:
            value = args.get(name)
            if not (type(value) is float or (type(value) is int and -(2**53) < value < 2**53)):
                places += ranked
            elif not direction * value < bounds[0]:  # rounding keeps order, and a tie is a candidate
                places += ranked[: bisect_right(bounds, direction * value)]
        for name, by_text in self._equals:
            if type(value := args.get(name)) is str:
                places += by_text.get(text_key(value), ())
            else:
                places += _all_of(by_text)
        for (name, digest), by_piece in self._clues:
            value = args.get(name)
            digested = digest(value) if type(value) is str else " ".join(map(digest, texts(value)))
            for piece in by_piece:
                if piece in digested:
                    places += by_piece[piece]
        return list(map(self._rules.__getitem__, sorted({*self._always, *places}))) if places else self._usual


def _all_of(places: _Places) -> list[int]:
    return [place for some in places.values() for place in some]


def _needs(formula: f.Formula) -> list[_Need]:
    """Conditions on arguments, without one of which the formula is false."""
    for part in formula.operands if isinstance(formula, f.And) else (formula,):
        alternatives = part.operands if isinstance(part, f.Or) else (part,)
        needs = list(filter(None, map(_need, alternatives)))
        if len(needs) == len(alternatives):
            return needs
        if any(isinstance(node, f.Matches) for node in f.walk(part)):
            break  # its text may be unreadable, which denies the call whatever follows
    return []


def _need(condition: f.Formula) -> _Need | None:
    sign, atom = (-1, condition.operand) if isinstance(condition, f.Not) else (1, condition)
    match atom:
        case f.Compare("==", f.Arg(name), f.Const(str(text))) if sign > 0:
            return name, text_key(text)
        case f.Compare(order, f.Arg(name), f.Const(value)) if order in _DIRECTION:
            if (bound := number(value)) is not None and -(2**53) < bound < 2**53:
                return name, _Bound(sign * _DIRECTION[order], float(bound))
        case f.Matches(f.Arg(name), pattern, "mentions") if sign > 0 and (clues := pattern.clues()):
            return name, clues
    return None
