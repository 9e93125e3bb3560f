"""The Z3 encoding of a formula, case by case in the evaluator's order.

Every term has a value, which for a missing one is what it might be, and is either given or not. Whatever
values make the evaluator answer True also satisfy the encoding, so "unsat" is always sound.

Exact: the connectives, facts, approvals, presence, fields, equality, linear arithmetic, and quantifiers and
sums over constants and over lists of up to three elements.

Over-approximated, so that "sat" may have no real values behind it:
- patterns, prefixes, suffixes and substrings, which are free on any text that no formula spells out;
- dates, the clock's fields, keys, the file system, and division that may not terminate;
- past a list's third element, sums, counts and nested quantifiers; equality between lists or records;
- whether two texts that no formula spells out can be told apart, which only `Known` asks;
- history: each lookup, tally and place in the ledger is a free function of its key.

Where the evaluator cannot compare two values, the encoding takes one answer and keeps to it.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, TypeAlias, assert_never

from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.formula import Formula, Sort, Term
from guardagent.logic.quantifiers import Elements, Quantifiers
from guardagent.logic.smt import FALSE, TRUE, Expr, as_number, every, implies, is_kind, negation, some
from guardagent.logic.values import EXACT, FUNCTIONS, ORDERS, RELATIONS, Number, elements, moment, number

Leaf: TypeAlias = (
    f.Arg | f.Fact | f.Var | f.Now | f.Unknown | f.Lookup | f.AllRecords | f.Tally | f.Latest | f.Approved
)
# What an atom that the evaluator leaves open counts as. None: what it is under the missing values.
Doubt: TypeAlias = bool | None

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


@dataclass(frozen=True)
class Frame:
    """Which call a formula is about, and the values of its variables."""

    call: Hashable = None
    variables: tuple[tuple[str, tuple[Expr, Expr]], ...] = ()  # each with its value, and whether it is given

    def binding(self, name: str, value: Expr, given: Expr = TRUE) -> "Frame":
        return Frame(self.call, (*self.variables, (name, (value, given))))

    def variable(self, name: str) -> tuple[Expr, Expr] | None:
        return dict(self.variables).get(name)


@dataclass(frozen=True)
class Read:
    """One use of a leaf: what a model gives values to, and what a sequence of calls ties together."""

    leaf: Leaf
    call: Hashable
    key: tuple[Expr, ...]
    value: Expr
    given: Expr


class Encoding:
    """To look for values and not for proofs, take `plain_text`, in which no two texts are nearly alike."""

    def __init__(self, plain_text: bool = False, lists: type[Quantifiers] = Quantifiers) -> None:
        self._plain_text = plain_text
        self.script = smt.Script()
        self.reads: dict[Expr, Read] = {}
        self.patterns: dict[Pattern, None] = {}
        self.uses: dict[tuple[Expr, str], None] = {}  # each value with the kind that a formula takes it for
        self.matches: dict[tuple[Expr, Pattern, str], None] = {}
        self.applications: dict[Expr, tuple[f.Function, Sequence[Expr]]] = {}  # of the free functions
        self.pooled = False  # whether the texts that models draw on have been added
        self.quantifiers = lists(self.script)

    def render(self) -> list[str]:
        """The declarations and axioms for everything encoded so far."""
        self.quantifiers.instantiate()
        return self.script.render()

    def test(self, formula: Formula, frame: Frame, doubt: Doubt = None) -> Expr:
        match formula:
            case f.Truth(value):
                return smt.boolean(value)
            case f.Not(operand):
                return negation(self.test(operand, frame, None if doubt is None else not doubt))
            case f.And(operands):
                return every([self.test(operand, frame, doubt) for operand in operands])
            case f.Or(operands):
                return some([self.test(operand, frame, doubt) for operand in operands])
            case f.Holds():
                return self._holds(formula, frame, doubt)
            case f.Compare():
                return self._compare(formula, frame, doubt)
            case f.Matches():
                return self._matches(formula, frame, doubt)
            case f.Exists():
                return self._exists(formula, frame, doubt)
            case f.Present(term):
                return self._present(term, frame)
            case f.Known(operand):
                return self.test(operand, frame, doubt=False)
            case f.Approved():
                return smt.as_truth(self.read(formula, frame).value)
            case _:
                assert_never(formula)

    def value(self, term: Term, frame: Frame) -> Expr:
        match term:
            case f.Const(value):
                return self.script.constant(value)
            case f.Arg() | f.Fact():
                return self.read(term, frame).value
            case f.Var(name):
                return bound[0] if (bound := frame.variable(name)) else self.read(term, frame).value
            case f.Now() | f.Unknown():
                return self.read(term, frame).value
            case f.Field(of, name):
                return self.script.field(self._as("record", of, frame), name)[0]
            case f.Apply():
                return self._apply(term, frame)
            case f.Otherwise(first, second):
                values = self.value(first, frame), self.value(second, frame)
                return smt.choice(self._present(first, frame), *values)
            case f.Each():
                return self._each(term, frame)
            case f.Lookup() | f.AllRecords() | f.Tally() | f.Latest():
                return self.read(term, frame).value
            case _:
                assert_never(term)

    def given(self, term: Term, frame: Frame) -> Expr:
        """Whether the evaluator reads a value, and not a residual."""
        match term:
            case f.Const():
                return TRUE
            case f.Arg() | f.Fact():
                return self.read(term, frame).given
            case f.Var(name):
                return bound[1] if (bound := frame.variable(name)) else self.read(term, frame).given
            case f.Now() | f.Unknown():
                return self.read(term, frame).given
            case f.Field(of, name):
                return every([self.given(of, frame), self.script.field(self.value(of, frame), name)[1]])
            case f.Apply(_, operands):
                return every([*(self.given(part, frame) for part in operands), self._defined(term, frame)])
            case f.Otherwise(first, second):
                return some([self._present(first, frame), self.given(second, frame)])
            case f.Each():
                return self._each_given(term, frame)
            case f.Lookup() | f.AllRecords() | f.Tally() | f.Latest():
                key = () if isinstance(term, f.AllRecords) else term.key
                return every([*(self.given(part, frame) for part in key), self.read(term, frame).given])
            case _:
                assert_never(term)

    def read(self, leaf: Leaf, frame: Frame) -> Read:
        if isinstance(leaf, f.Lookup | f.Tally | f.Latest):
            key = tuple(self.value(part, frame) for part in leaf.key)
            return self.read_under(leaf, key, frame.call)
        return self.read_under(leaf, (), frame.call)

    def read_under(self, leaf: Leaf, key: tuple[Expr, ...], call: Hashable) -> Read:
        index = replace(leaf, key=()) if isinstance(leaf, f.Lookup | f.Tally | f.Latest) else leaf
        value = self._free((index, call), _sort_of(leaf), *key)
        if value not in self.reads:
            if isinstance(leaf, f.Unknown):
                given = FALSE
            elif _always_given(leaf):
                given = TRUE
            else:
                given = self.script.symbol(("given", index, call), "Bool", *key)
                self.script.require(implies(given, negation(is_kind("null", value))))
            self.reads[value] = Read(leaf, call, key, value, given)
            if isinstance(leaf, f.Latest) or (isinstance(leaf, f.Tally) and counts_calls(leaf.calls)):
                self.script.require(f"(<= 0.0 {as_number(value)})")
        return self.reads[value]

    def _free(self, key: Hashable, sort: Sort, *operands: Expr) -> Expr:
        carrier, wrapper = _CARRIERS[sort]
        return wrapper.format(self.script.symbol((key, sort), carrier, *operands))

    def _as(self, kind: str, term: Term, frame: Frame) -> Expr:
        value = self.value(term, frame)
        self.uses[value, kind] = None
        return value

    def _number(self, term: Term, frame: Frame) -> Expr:
        return as_number(self._as("num", term, frame))

    def _omitted(self, term: Term, frame: Frame) -> Expr:
        match term:
            case f.Unknown():
                return smt.boolean(term.omitted)
            case f.Otherwise(first, second):
                return every([negation(self._present(first, frame)), self._omitted(second, frame)])
        root = term
        while isinstance(root, f.Field):
            root = root.of
        return negation(self.given(term, frame)) if isinstance(root, f.Arg) else FALSE

    def _present(self, term: Term, frame: Frame) -> Expr:
        return every([self.given(term, frame), negation(is_kind("null", self.value(term, frame)))])

    def _holds(self, formula: f.Holds, frame: Frame, doubt: Doubt) -> Expr:
        value = self._as("flag", formula.term, frame)
        return _unless_open(
            smt.as_truth(value), doubt, lambda: [self.given(formula.term, frame), is_kind("flag", value)]
        )

    def _compare(self, formula: f.Compare, frame: Frame, doubt: Doubt) -> Expr:
        relation, terms = formula.relation, (formula.left, formula.right)
        left, right = (self.value(term, frame) for term in terms)
        if relation in ORDERS:
            answer = smt.call(relation, *(self._number(term, frame) for term in terms))
        elif relation == "==":
            answer = self.equal(left, right)
        else:
            answer = self._on_texts(relation, left, right, bool)
            self.uses[left, "text" if relation != "contains" else "text or list"] = None
        if relation == "contains" and smt.kind_of(left) != "text":
            over = self.elements(formula.left, frame)
            among = self._any((formula, frame), over, lambda element: self.equal(element, right), frame)
            answer = smt.choice(is_kind("list", left), among, answer)
        return _unless_open(
            answer,
            doubt,
            lambda: [*(self.given(term, frame) for term in terms), self._comparable(relation, left, right)],
        )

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

    def _comparable(self, relation: f.Relation, left: Expr, right: Expr) -> Expr:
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

    def _matches(self, formula: f.Matches, frame: Frame, doubt: Doubt) -> Expr:
        value = self._as("text or list", formula.term, frame)
        self.matches[value, formula.pattern, formula.mode] = None
        answer = every([negation(is_kind("null", value)), self.match(value, formula.pattern, formula.mode)])
        answer = _unless_open(answer, doubt, lambda: [self.given(formula.term, frame)])
        return every([negation(self._omitted(formula.term, frame)), answer])

    def match(self, value: Expr, pattern: Pattern, mode: str) -> Expr:
        self.patterns[pattern] = None
        test = {"mentions": pattern.mentioned_in, "states": pattern.stated_in, "covers": pattern.covers}[mode]

        def compute(text: str) -> Expr | None:
            try:
                return smt.boolean(test(text))
            except Unreadable:
                return None

        return self.script.tabulated((pattern, mode), "Bool", value, compute)

    def elements(self, term: Term, frame: Frame) -> Elements:
        if isinstance(term, f.Each):
            over = self.elements(term.over, frame)

            def mapped(index: Expr) -> tuple[Expr, Expr]:
                kept, element = over.at(index)
                inner = frame.binding(term.variable, element)
                return every([kept, self.test(term.where, inner)]), self.value(term.value, inner)

            return Elements(over.base, mapped)
        base, there = self._as("list or record", term, frame), negation(self._omitted(term, frame))
        if isinstance(term, f.Apply) and term.function == "pairs":
            return Elements(base, lambda index: (TRUE, self._pair(base, index)))
        if (items := elements(self.script.constants.get(base))) is not None:
            return Elements(base, lambda index: (there, self.script.constant(items[int(index)])))
        return Elements(base, lambda index: (there, f"(item {base} {index})"))

    def _pair(self, pairs: Expr, index: Expr) -> Expr:
        pair, script = f"(item {pairs} {index})", self.script
        script.require(smt.equals(script.size(pair), "2"))
        for place, (name, side) in enumerate(
            zip(("left", "right"), self.applications[pairs][1], strict=True)
        ):
            item = smt.choice(f"(< {index} {script.size(side)})", f"(item {side} {index})", smt.NULL)
            value, has = script.field(pair, name)
            script.require(every([has, f"(= {value} (item {pair} {place}) {item})"]))
        return pair

    def listed(self, term: Term, frame: Frame) -> Expr:
        """Whether the evaluator has a list to go through."""
        is_list = every([self.given(term, frame), smt.is_collection(self.value(term, frame))])
        return some([self._omitted(term, frame), is_list])

    def _any(self, key: Hashable, over: Elements, body: Callable[[Expr], Expr], frame: Frame) -> Expr:
        return self.quantifiers.exists(("exists", key), over, body, len(frame.variables))

    def _exists(self, formula: f.Exists, frame: Frame, doubt: Doubt) -> Expr:
        asks = any(isinstance(node, f.Known | f.Present | f.Otherwise) for node in f.walk(formula.body))
        given = self.listed(formula.over, frame) if asks else TRUE  # no element of a missing list is known

        def body(element: Expr) -> Expr:
            return self.test(formula.body, frame.binding(formula.variable, element, given), doubt)

        answer = self._any((formula, frame, doubt), self.elements(formula.over, frame), body, frame)
        if doubt is None:
            return answer
        # With no list, the evaluator still answers False where the body is false of anything at all.
        undecided = self.script.symbol(("undecided", formula, frame), "Bool") if doubt else FALSE
        return smt.choice(self.listed(formula.over, frame), answer, undecided)

    def _apply(self, term: f.Apply, frame: Frame) -> Expr:
        match term:
            case f.Apply("+" | "-" | "*" as operator, operands):
                return f"(num {smt.call(operator, *(self._number(part, frame) for part in operands))})"
            case f.Apply("/", (dividend, f.Const(divisor))) if _divides_exactly(divisor):
                return f"(num (/ {self._number(dividend, frame)} {self._number(term.operands[1], frame)}))"
            case f.Apply("length", (operand,)):
                return f"(num (to_real {self.script.size(self._as('list or text', operand, frame))}))"
            case f.Apply("sum", (operand,)):
                over = self.elements(operand, frame)
                return f"(num {self.quantifiers.total((term, frame), over, self._amount)})"
            case f.Apply("first", (operand,)):
                return f"(item {self._as('list or record', operand, frame)} 0)"
            case f.Apply("last", (operand,)):
                value = self._as("list or record", operand, frame)
                return f"(item {value} (- {self.script.size(value)} 1))"
        operands = [self.value(operand, frame) for operand in term.operands]
        if term.function == "moment" and operands[1] in self.script.constants:
            value = f"(num {self._on_date(operands, 'Real', lambda time: None if time is None else smt.real(time))})"
        else:
            value = self._free(term.function, _SORT_OF_FUNCTION.get(term.function, Sort.ANY), *operands)
        self.applications[value] = term.function, operands
        self._constrain(term.function, value, operands)
        return value

    def _on_date(
        self, operands: Sequence[Expr], sort: str, spell: Callable[[Number | None], Expr | None]
    ) -> Expr:
        zone = self.script.constants[operands[1]]
        return self.script.tabulated(
            ("moment", zone), sort, operands[0], lambda text: spell(moment(text, zone))
        )

    def _amount(self, value: Expr) -> Expr:
        self.uses[value, "num"] = None
        return as_number(value)

    def _constrain(self, function: f.Function, value: Expr, operands: Sequence[Expr]) -> None:
        """What is known of a function that is otherwise free."""
        require, size = self.script.require, self.script.size
        if function in ("keys", "pairs"):
            require(smt.equals(size(value), reduce(smt.larger, map(size, operands))))
        elif function == "hour":
            require(f"(and (<= 0.0 {as_number(value)}) (< {as_number(value)} 24.0))")
        elif function == "weekday":
            require(some(f"(= {as_number(value)} {day}.0)" for day in range(7)))
        elif function == "key":
            is_text = is_kind("text", operands[0])
            require(smt.choice(is_text, is_kind("text", value), smt.equals(value, operands[0])))

    def _defined(self, term: f.Apply, frame: Frame) -> Expr:
        operands = [self.value(operand, frame) for operand in term.operands]
        match term.function:
            case "+" | "-" | "*":
                return every(map(smt.is_numeric, operands))
            case "/":
                return every([*map(smt.is_numeric, operands), f"(distinct {as_number(operands[1])} 0.0)"])
            case "length":
                return some([is_kind("text", operands[0]), smt.is_collection(operands[0])])
            case "sum":
                over = self.elements(term.operands[0], frame)
                odd = self._any((term, frame), over, lambda item: negation(smt.is_numeric(item)), frame)
                return every([smt.is_collection(operands[0]), negation(odd)])
            case "first" | "last":
                filled = f"(< 0 {self.script.size(operands[0])})"
                there = negation(is_kind("null", self.value(term, frame)))
                return every([smt.is_collection(operands[0]), filled, there])
            case "pairs" | "keys" | "flatten":
                return every(map(smt.is_collection, operands))
            case "moment" if operands[1] in self.script.constants:
                is_date = self._on_date(operands, "Bool", lambda time: smt.boolean(time is not None))
                unspelled = f"(< (text_of {operands[0]}) 0)"  # a model makes a date of it
                self.script.require(implies(unspelled, is_date) if self._plain_text else TRUE)
                return every([is_kind("text", operands[0]), is_date])
            case "day" | "hour" | "weekday" if smt.kind_of(operands[0]) == "num":
                return TRUE
            case "exists":
                return is_kind("text", operands[0])
            case "key":
                return negation(is_kind("null", operands[0]))
        return self.script.symbol(("defined", term.function), "Bool", *operands)

    def _each(self, term: f.Each, frame: Frame) -> Expr:
        value, over = self._free((term, frame), Sort.LIST), self.elements(term, frame)
        if (value, "list") not in self.uses:
            self.uses[value, "list"] = None
            size, base_size = self.script.size(value), self.script.size(over.base)
            count = self.quantifiers.total(("count", term, frame), over)
            filled = self._any((term, frame), over, lambda _: TRUE, frame)
            self.script.require(f"(and (= (to_real {size}) {count}) (= (< 0 {size}) {filled}))")
            self.script.require(f"(<= {size} {base_size})")
            self.script.require(self.quantifiers.ends(value, over))
        return value

    def _each_given(self, term: f.Each, frame: Frame) -> Expr:
        def is_open(element: Expr) -> Expr:
            inner = frame.binding(term.variable, element)
            settled = every([self.test(term.where, inner, doubt=False), self.given(term.value, inner)])
            return every([self.test(term.where, inner, doubt=True), negation(settled)])

        any_open = self._any(("open", term, frame), self.elements(term.over, frame), is_open, frame)
        return every([self.listed(term.over, frame), negation(any_open)])


def counts_calls(calls: f.Calls) -> bool:
    """Whether a tally of these calls is their number."""
    return all(selector.amount == f.Const(1) for selector in calls.selectors)


def _sort_of(leaf: Leaf) -> Sort:
    match leaf:
        case f.Arg(_, sort) | f.Fact(_, sort):
            return sort
        case f.Tally(calls):
            return Sort.INTEGER if counts_calls(calls) else Sort.NUMBER
        case f.Now() | f.Latest():
            return Sort.NUMBER
        case f.AllRecords():
            return Sort.LIST
    return Sort.BOOLEAN if isinstance(leaf, f.Approved) else Sort.ANY


def _always_given(leaf: Leaf) -> bool:
    is_list_argument = isinstance(leaf, f.Arg) and leaf.sort is Sort.LIST
    return is_list_argument or isinstance(leaf, f.Var | f.Now | f.AllRecords | f.Approved)


def _unless_open(answer: Expr, doubt: Doubt, settled: Callable[[], list[Expr]]) -> Expr:
    return answer if doubt is None else smt.choice(every(settled()), answer, smt.boolean(doubt))


def _is_answer(answer: bool | None) -> bool:
    return answer is not None


def _divides_exactly(divisor: Any) -> bool:
    """Whether dividing a decimal by this gives a decimal, with nothing to round."""
    inverse = FUNCTIONS["/"](1, divisor)
    return inverse is not None and len(inverse.as_tuple().digits) < EXACT.prec // 2
