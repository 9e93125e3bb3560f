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

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import TypeAlias, assert_never

from guardagent.kinds.pattern import Pattern
from guardagent.logic import formula as f
from guardagent.logic import smt
from guardagent.logic.formula import Formula, Sort, Term
from guardagent.logic.operations import Operations
from guardagent.logic.quantifiers import Elements, Quantifiers
from guardagent.logic.smt import FALSE, TRUE, Expr, as_number, every, implies, is_kind, negation, some
from guardagent.logic.values import elements

Leaf: TypeAlias = (
    f.Arg | f.Fact | f.Var | f.Now | f.Unknown | f.Lookup | f.AllRecords | f.Tally | f.Latest | f.Approved
)
# What an atom that the evaluator leaves open counts as. None: what it is under the missing values.
Doubt: TypeAlias = bool | None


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


class Encoding(Operations):
    def __init__(self, plain_text: bool = False, lists: type[Quantifiers] = Quantifiers) -> None:
        super().__init__(plain_text)
        self.quantifiers = lists(self.script)
        self.reads: dict[Expr, Read] = {}
        self.matches: dict[tuple[Expr, Pattern, str], None] = {}
        self.pooled = False  # whether the texts that models draw on have been added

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
        value = self.free((index, call), _sort_of(leaf), *key)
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

    def _as(self, kind: str, term: Term, frame: Frame) -> Expr:
        return self.used_as(kind, self.value(term, frame))

    def _omitted(self, term: Term, frame: Frame) -> Expr:
        match term:
            case f.Unknown():
                return smt.boolean(term.omitted)
            case f.Otherwise(first, second):
                return every([negation(self._present(first, frame)), self._omitted(second, frame)])
        root: Term = term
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
        answer = self.relate(relation, left, right)
        if relation == "contains" and smt.kind_of(left) != "text":
            over = self.elements(formula.left, frame)
            among = self._any((formula, frame), over, lambda element: self.equal(element, right), frame)
            answer = smt.choice(is_kind("list", left), among, answer)
        return _unless_open(
            answer,
            doubt,
            lambda: [*(self.given(term, frame) for term in terms), self.comparable(relation, left, right)],
        )

    def _matches(self, formula: f.Matches, frame: Frame, doubt: Doubt) -> Expr:
        value = self._as("text or list", formula.term, frame)
        self.matches[value, formula.pattern, formula.mode] = None
        answer = every([negation(is_kind("null", value)), self.match(value, formula.pattern, formula.mode)])
        answer = _unless_open(answer, doubt, lambda: [self.given(formula.term, frame)])
        return every([negation(self._omitted(formula.term, frame)), answer])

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
            return Elements(base, lambda index: (TRUE, self.pair(base, index)))
        if (items := elements(self.script.constants.get(base))) is not None:
            return Elements(base, lambda index: (there, self.script.constant(items[int(index)])))
        return Elements(base, lambda index: (there, f"(item {base} {index})"))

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
        if term.function == "sum":
            over = self.elements(term.operands[0], frame)
            return f"(num {self.quantifiers.total((term, frame), over, self.number)})"
        return self.apply(term.function, [self.value(operand, frame) for operand in term.operands])

    def _defined(self, term: f.Apply, frame: Frame) -> Expr:
        operands = [self.value(operand, frame) for operand in term.operands]
        if term.function != "sum":
            return self.defined(term.function, operands)
        over = self.elements(term.operands[0], frame)
        odd = self._any((term, frame), over, lambda item: negation(smt.is_numeric(item)), frame)
        return every([smt.is_collection(operands[0]), negation(odd)])

    def _each(self, term: f.Each, frame: Frame) -> Expr:
        value, over = self.free((term, frame), Sort.LIST), self.elements(term, frame)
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
