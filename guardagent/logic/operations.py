"""The Z3 encoding of values.py: comparisons, patterns and functions, on values that are already encoded."""

from collections.abc import Callable, Hashable, Sequence
from functools import reduce
from typing import Any

from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.formula import Sort
from guardagent.logic.smt import FALSE, TRUE, Expr, as_number, every, implies, is_kind, negation, some
from guardagent.logic.values import EXACT, FUNCTIONS, ORDERS, RELATIONS, Number, moment, number

LONGEST_DAY = 26 * 3600  # clocks change

_CARRIERS = {
    Sort.BOOLEAN: ("Bool", "(flag {})"),
    Sort.INTEGER: ("Int", "(num (to_real {}))"),
    Sort.NUMBER: ("Real", "(num {})"),
    Sort.TEXT: ("Int", "(text {})"),
    Sort.LIST: ("Int", "(list {})"),
    Sort.ANY: ("Value", "{}"),
}
_SORT_OF_FUNCTION = {
    **dict.fromkeys(("/", "moment", "day", "hour", "weekday"), Sort.NUMBER),
    **dict.fromkeys(("keys", "flatten", "pairs"), Sort.LIST),
    "exists": Sort.BOOLEAN,
}


class Operations:
    """To look for values and not for proofs, take `plain_text`, in which no two texts are nearly alike."""

    def __init__(self, plain_text: bool) -> None:
        self._plain_text = plain_text
        self.script = smt.Script()
        self.patterns: dict[Pattern, None] = {}
        self.uses: dict[tuple[Expr, str], None] = {}  # each value with the kinds that a formula takes it for
        self.applications: dict[Expr, tuple[f.Function, Sequence[Expr]]] = {}  # of the free functions

    def free(self, key: Hashable, sort: Sort, *operands: Expr) -> Expr:
        carrier, wrapper = _CARRIERS[sort]
        return wrapper.format(self.script.symbol((key, sort), carrier, *operands))

    def used_as(self, kinds: str, value: Expr) -> Expr:
        self.uses[value, kinds] = None
        return value

    def number(self, value: Expr) -> Expr:
        return as_number(self.used_as("num", value))

    def relate(self, relation: f.Relation, left: Expr, right: Expr) -> Expr:
        """A list's "contains" is a quantifier, and is left to the caller."""
        if relation in ORDERS:
            return smt.call(relation, self.number(left), self.number(right))
        if relation == "==":
            return self.equal(left, right)
        self.used_as("text or list" if relation == "contains" else "text", left)
        return self._on_texts(relation, left, right, bool)

    def equal(self, left: Expr, right: Expr) -> Expr:
        kinds = smt.kind_of(left), smt.kind_of(right)
        for value, kind in zip((right, left), kinds, strict=True):
            if kind is not None and kind != smt.NULL:
                self.uses[value, kind] = None
        if kinds == (None, None):
            self.uses |= {(value, "text or num or flag or list"): None for value in (left, right)}
        if smt.NULL in kinds or "flag" in kinds or kinds == ("text", "text"):
            return smt.equals(left, right)
        if "num" in kinds:
            return smt.equals(as_number(left), as_number(right))
        constants = map(self.script.constants.get, (left, right))
        if any(isinstance(text, str) and number(text) is None for text in constants):
            return smt.equals(left, right)
        return f"(same {left} {right})"

    def _on_texts(self, relation: f.Relation, left: Expr, right: Expr, read: Callable[[Any], bool]) -> Expr:
        """`read` of the relation's answer: computed where both texts are spelled out, and otherwise free."""
        relate, constants = RELATIONS[relation], self.script.constants

        def tabulated(free: Expr, fixed: Hashable, answer: Callable[[str], bool | None]) -> Expr:
            key = relation, read, fixed
            return self.script.tabulated(key, "Bool", free, lambda text: smt.boolean(read(answer(text))))

        if right in constants:
            return tabulated(left, ("right", right), lambda text: relate(text, constants[right]))
        if left in constants:
            return tabulated(right, ("left", left), lambda text: relate(constants[left], text))
        return self.script.symbol((relation, read), "Bool", left, right)

    def comparable(self, relation: f.Relation, left: Expr, right: Expr) -> Expr:
        numbers = every([smt.is_numeric(left), smt.is_numeric(right)])
        if relation in ORDERS:
            return numbers
        clear = self._on_texts(relation, left, right, _is_answer)
        if self._plain_text:
            texts, lists = (
                every(is_kind(kind, value) for value in (left, right)) for kind in ("text", "list")
            )
            clear = some([texts, {"==": lists, "contains": smt.is_collection(left)}.get(relation, FALSE)])
        if relation != "==":
            return clear
        flags = every([is_kind("flag", left), is_kind("flag", right)])
        nulls = some([is_kind("null", left), is_kind("null", right)])
        scalars = some(is_kind(kind, value) for kind in ("num", "flag") for value in (left, right))
        same_text = every([is_kind("text", left), smt.equals(left, right)])
        return some([nulls, smt.choice(scalars, some([numbers, flags]), some([same_text, clear]))])

    def match(self, value: Expr, pattern: Pattern, mode: str) -> Expr:
        self.patterns[pattern] = None
        test = {"mentions": pattern.mentioned_in, "states": pattern.stated_in, "covers": pattern.covers}[mode]

        def compute(text: str) -> Expr | None:
            try:
                return smt.boolean(test(text))
            except Unreadable:
                return None

        return self.script.tabulated((pattern, mode), "Bool", value, compute)

    def apply(self, function: f.Function, operands: Sequence[Expr]) -> Expr:
        """Any function but "sum", which goes through a list."""
        divides = function == "/" and _divides_exactly(self.script.numbers.get(operands[1]))
        if divides or function in ("+", "-", "*"):
            return f"(num {smt.call(function, *map(self.number, operands))})"
        if function == "length":
            return f"(num (to_real {self.script.size(self.used_as('list or text', operands[0]))}))"
        if function == "count":
            return smt.choice(is_kind("num", operands[0]), operands[0], self.apply("length", operands))
        if function in ("first", "last"):
            items = self.used_as("list or record", operands[0])
            return smt.call("item", items, "0" if function == "first" else f"(- {self.script.size(items)} 1)")
        if function == "moment" and operands[1] in self.script.constants:
            seconds = self._on_date(operands, "Real", lambda time: None if time is None else smt.real(time))
            value = f"(num {seconds})"
        else:
            value = self.free(function, _SORT_OF_FUNCTION.get(function, Sort.ANY), *operands)
        self.applications[value] = function, operands
        self._constrain(function, value, operands)
        return value

    def _on_date(
        self, operands: Sequence[Expr], sort: str, spell: Callable[[Number | None], Expr | None]
    ) -> Expr:
        zone = self.script.constants[operands[1]]
        return self.script.tabulated(
            ("moment", zone), sort, operands[0], lambda text: spell(moment(text, zone))
        )

    def _constrain(self, function: f.Function, value: Expr, operands: Sequence[Expr]) -> None:
        """What is known of a function that is otherwise free."""
        require, size = self.script.require, self.script.size
        if function in ("keys", "pairs"):
            require(smt.equals(size(value), reduce(smt.larger, map(size, operands))))
        elif function == "day":
            require(f"(< (- 1.0) (- {as_number(operands[0])} {as_number(value)}) {LONGEST_DAY}.0)")
        elif function == "hour":
            require(f"(and (<= 0.0 {as_number(value)}) (< {as_number(value)} 24.0))")
        elif function == "weekday":
            require(some(f"(= {as_number(value)} {day}.0)" for day in range(7)))
        elif function == "key":
            is_text = is_kind("text", operands[0])
            require(smt.choice(is_text, is_kind("text", value), smt.equals(value, operands[0])))

    def pair(self, pairs: Expr, index: Expr) -> Expr:
        pair, script = f"(item {pairs} {index})", self.script
        script.require(smt.equals(script.size(pair), "2"))
        for place, (name, side) in enumerate(
            zip(("left", "right"), self.applications[pairs][1], strict=True)
        ):
            item = smt.choice(f"(< {index} {script.size(side)})", f"(item {side} {index})", smt.NULL)
            value, has = script.field(pair, name)
            script.require(every([has, f"(= {value} (item {pair} {place}) {item})"]))
        return pair

    def defined(self, function: f.Function, operands: Sequence[Expr]) -> Expr:
        """Whether `apply` has an answer."""
        first = operands[0]
        match function:
            case "+" | "-" | "*":
                return every(map(smt.is_numeric, operands))
            case "/":
                return every([*map(smt.is_numeric, operands), f"(distinct {as_number(operands[1])} 0.0)"])
            case "length":
                return some([is_kind("text", first), smt.is_collection(first)])
            case "count":
                return some([is_kind("num", first), self.defined("length", operands)])
            case "first" | "last":
                there = negation(is_kind("null", self.apply(function, operands)))
                return every([smt.is_collection(first), f"(< 0 {self.script.size(first)})", there])
            case "keys" | "flatten" | "pairs":
                return every(map(smt.is_collection, operands))
            case "moment" if operands[1] in self.script.constants:
                is_date = self._on_date(operands, "Bool", lambda time: smt.boolean(time is not None))
                unspelled = f"(< (text_of {first}) 0)"  # a model makes a date of it
                self.script.require(implies(unspelled, is_date) if self._plain_text else TRUE)
                return every([is_kind("text", first), is_date])
            case "day" | "hour" | "weekday" if smt.kind_of(first) == "num":
                return TRUE
            case "key":
                return negation(is_kind("null", first))
            case "exists":
                return is_kind("text", first)
        return self.script.symbol(("defined", function), "Bool", *operands)


def _is_answer(answer: bool | None) -> bool:
    return answer is not None


def _divides_exactly(divisor: Any) -> bool:
    """Whether dividing a decimal by this gives a decimal, with nothing to round."""
    inverse = FUNCTIONS["/"](1, divisor)
    return inverse is not None and len(inverse.as_tuple().digits) < EXACT.prec // 2
