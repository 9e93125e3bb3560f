"""Quantifiers and sums over lists of any length, encoded without Z3's quantifiers."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice

from guardagent.logic import smt
from guardagent.logic.smt import Expr, Script

UNROLLED = 3  # the leading positions of a list that are spelled out
_MOST_WITNESSES = 64  # tried on an outermost quantifier; an eighth as many at each level further in


@dataclass(frozen=True)
class Elements:
    """A list as a view of the positions of `base`: `at` gives whether a position is kept, and its value."""

    base: Expr
    at: Callable[[Expr], tuple[Expr, Expr]]


@dataclass
class _Quantifier:
    holds: Expr
    witness: Expr
    depth: int
    met_at: Callable[[Expr], Expr]
    tried: set[Expr] = field(default_factory=set)


class Quantifiers:
    """A true quantifier has a witness. A false one fails at the first positions and at others' witnesses."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._by_list: dict[Expr, dict[Expr, _Quantifier]] = {}
        self._grown: dict[Expr, None] = {}  # the lists that have new quantifiers

    def exists(self, key: Hashable, over: Elements, body: Callable[[Expr], Expr], depth: int) -> Expr:
        def met_at(index: Expr) -> Expr:
            kept, value = over.at(index)
            return smt.every([self._within(over, index), kept, body(value)])

        if (length := self._script.lengths.get(over.base)) is not None:
            return smt.some(met_at(str(index)) for index in range(length))
        holds, witness = self._script.symbol(key, "Bool"), self._script.symbol(key, "Int")
        if holds not in (group := self._by_list.setdefault(over.base, {})):
            group[holds] = _Quantifier(holds, witness, depth, met_at)
            self._grown[over.base] = None
        return holds

    def total(self, key: Hashable, over: Elements, amount: Callable[[Expr], Expr]) -> Expr:
        length = self._script.lengths.get(over.base)
        parts = []
        for index in map(str, range(UNROLLED if length is None else length)):
            kept, value = over.at(index)
            parts.append(smt.choice(smt.every([self._within(over, index), kept]), amount(value), "0.0"))
        if length is None:
            parts.append(
                smt.choice(self._within(over, str(UNROLLED)), self._script.symbol(key, "Real"), "0.0")
            )
        return smt.total(parts)

    def ends(self, value: Expr, over: Elements) -> Expr:
        """What the first and last items are of `value`, the list of the kept elements."""
        length = self._script.lengths.get(over.base)
        first, last = wanted = f"(item {value} 0)", f"(item {value} (- {self._script.size(value)} 1))"
        indexes = map(str, range(UNROLLED if length is None else length))
        items = [
            (smt.every([self._within(over, index), kept]), item)
            for index in indexes
            for kept, item in [over.at(index)]
        ]
        for (kept, item), (kept_from_end, item_from_end) in zip(items, reversed(items), strict=True):
            first, last = smt.choice(kept_from_end, item_from_end, first), smt.choice(kept, item, last)
        longer = smt.FALSE if length is not None else self._within(over, str(UNROLLED))
        return smt.every([smt.equals(wanted[0], first), smt.some([longer, smt.equals(wanted[1], last)])])

    def _within(self, over: Elements, index: Expr) -> Expr:
        if over.base in self._script.lengths:
            return smt.TRUE
        return f"(< (- 1) {index} {self._script.size(over.base)})"

    def witnesses(self) -> list[Expr]:
        return [quantifier.witness for group in self._by_list.values() for quantifier in group.values()]

    def instantiate(self) -> None:
        """Add the axioms that are due. Inner witnesses are not tried on outer quantifiers, so this ends."""
        while self._grown:
            group = list(self._by_list[self._grown.popitem()[0]].values())
            for quantifier in group:
                for index in _positions(quantifier, group):
                    if index not in quantifier.tried:
                        quantifier.tried.add(index)
                        relate = smt.equals if index == quantifier.witness else smt.implies
                        self._script.require(relate(quantifier.met_at(index), quantifier.holds))


def _positions(quantifier: _Quantifier, group: Iterable[_Quantifier]) -> list[Expr]:
    others = (other.witness for other in group if other.depth <= quantifier.depth)
    tried = islice(others, _MOST_WITNESSES // 8**quantifier.depth)
    return list(dict.fromkeys([*map(str, range(UNROLLED)), quantifier.witness, *tried]))
