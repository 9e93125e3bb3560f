"""Quantifiers and sums over lists of any length, encoded without Z3's quantifiers."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import islice

from guardagent.logic import smt
from guardagent.logic.smt import Expr, Script

_MOST_WITNESSES = 64  # tried on an outermost quantifier; an eighth as many at each level further in
_MOST_COPIES_SUMMED = 6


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

    unrolled = 3  # the leading positions of a list that are spelled out

    def __init__(self, script: Script) -> None:
        self._script = script
        self._by_list: dict[Expr, dict[Expr, _Quantifier]] = {}
        self._grown: dict[Expr, None] = {}  # the lists that have new quantifiers

    def leading(self, over: Elements) -> list[tuple[Expr, Expr]]:
        """Whether each spelled-out position holds an element, and which. A constant is spelled out whole."""
        return [
            self._at(over, str(index)) for index in range(self._script.lengths.get(over.base, self.unrolled))
        ]

    def _at(self, over: Elements, index: Expr) -> tuple[Expr, Expr]:
        kept, value = over.at(index)
        if over.base in self._script.lengths:
            return kept, value
        return smt.every([f"(< (- 1) {index} {self._script.size(over.base)})", kept]), value

    def _is_longer(self, over: Elements) -> Expr:
        if over.base in self._script.lengths:
            return smt.FALSE
        return f"(< {self.unrolled} {self._script.size(over.base)})"

    def exists(self, key: Hashable, over: Elements, body: Callable[[Expr], Expr], depth: int) -> Expr:
        def met_at(index: Expr) -> Expr:
            kept, value = self._at(over, index)
            return smt.every([kept, body(value)])

        if over.base in self._script.lengths:
            return smt.some(smt.every([kept, body(value)]) for kept, value in self.leading(over))
        holds, witness = self._script.symbol(key, "Bool"), self._script.symbol(key, "Int")
        if holds not in (group := self._by_list.setdefault(over.base, {})):
            group[holds] = _Quantifier(holds, witness, depth, met_at)
            self._grown[over.base] = None
        return holds

    def total(self, key: Hashable, over: Elements, amount: Callable[[Expr], Expr] | None = None) -> Expr:
        """With no `amount`, the number of elements."""
        parts = [
            smt.choice(kept, amount(value) if amount else "1.0", "0.0") for kept, value in self.leading(over)
        ]
        if (longer := self._is_longer(over)) != smt.FALSE:
            parts.append(smt.choice(longer, self._rest(key, over, amount), "0.0"))
        return smt.total(parts)

    def _rest(self, key: Hashable, over: Elements, amount: Callable[[Expr], Expr] | None) -> Expr:
        return self._script.symbol(key, "Real")

    def ends(self, value: Expr, over: Elements) -> Expr:
        """What the first and last items are of `value`, the list of the kept elements."""
        first, last = wanted = f"(item {value} 0)", f"(item {value} (- {self._script.size(value)} 1))"
        for kept, item in (leading := self.leading(over)):
            last = smt.choice(kept, item, last)
        for kept, item in reversed(leading):
            first = smt.choice(kept, item, first)
        return smt.every(
            [smt.equals(wanted[0], first), smt.some([self._is_longer(over), smt.equals(wanted[1], last)])]
        )

    def witnesses(self) -> list[Expr]:
        return [quantifier.witness for group in self._by_list.values() for quantifier in group.values()]

    def instantiate(self) -> None:
        """Add the axioms that are due. Inner witnesses are not tried on outer quantifiers, so this ends."""
        while self._grown:
            group = list(self._by_list[self._grown.popitem()[0]].values())
            for quantifier in group:
                for index in self._positions(quantifier, group):
                    if index not in quantifier.tried:
                        quantifier.tried.add(index)
                        relate = smt.equals if index == quantifier.witness else smt.implies
                        self._script.require(relate(quantifier.met_at(index), quantifier.holds))

    def _positions(self, quantifier: _Quantifier, group: Iterable[_Quantifier]) -> list[Expr]:
        others = (other.witness for other in group if other.depth <= quantifier.depth)
        tried = islice(others, _MOST_WITNESSES // 8**quantifier.depth)
        return list(dict.fromkeys([*map(str, range(self.unrolled)), quantifier.witness, *tried]))


class ShortLists(Quantifiers):
    """Only lists whose later elements repeat the second. Good for finding values, and never for proofs."""

    unrolled = 2

    def __init__(self, script: Script) -> None:
        super().__init__(script)
        self._defined: set[Expr] = set()

    def exists(self, key: Hashable, over: Elements, body: Callable[[Expr], Expr], depth: int) -> Expr:
        if (holds := self._script.symbol(key, "Bool")) not in self._defined:
            self._defined.add(holds)
            met = smt.some(smt.every([kept, body(value)]) for kept, value in self.leading(over))
            self._script.require(smt.equals(holds, met))
        return holds

    def _rest(self, key: Hashable, over: Elements, amount: Callable[[Expr], Expr] | None) -> Expr:
        kept, value = over.at(str(self.unrolled - 1))
        copies = f"(- {self._script.size(over.base)} {self.unrolled})"
        if amount is None:
            return smt.choice(kept, f"(to_real {copies})", "0.0")
        rest = self._script.symbol(key, "Real")
        for count in range(1, _MOST_COPIES_SUMMED + 1):  # a product of two unknowns would slow Z3 down
            summed = smt.choice(kept, f"(* {count}.0 {amount(value)})", "0.0")
            self._script.require(smt.implies(f"(= {copies} {count})", smt.equals(rest, summed)))
        return rest
