"""The meaning of a formula: it compiles to a closure that evaluates whatever is known.

A test gives True, False or the residual formula that still hangs on unknowns. A reader gives a value or a
residual term. To leave an argument or a fact open, pass its own node as its value: `{"amount": Arg(...)}`.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeAlias, assert_never

from guardagent.kinds.inflection import split_name
from guardagent.logic import formula as f
from guardagent.logic.formula import Formula, Node, Term
from guardagent.logic.values import FUNCTIONS, ORDERS, RELATIONS, Number, elements, number, texts

Key: TypeAlias = tuple[Hashable, ...]
Outcome: TypeAlias = bool | Formula


class History(Protocol):
    """Earlier calls and the clock. None means unknown."""

    def now(self) -> Number: ...
    def lookup(self, records: f.Records, key: Key, fresh: bool) -> Any: ...
    def records(self, records: f.Records) -> Mapping[Key, Any]: ...
    def tally(self, calls: f.Calls, key: Key) -> Number | None: ...
    def latest(self, calls: f.Calls, key: Key) -> Number | None: ...


class Scope:
    """What a formula is evaluated in. With no history, every term that reads it stays open."""

    __slots__ = ("approvals", "args", "facts", "history", "variables")

    def __init__(
        self,
        args: Mapping[str, Any],
        facts: Mapping[str, Any],
        history: History | None = None,
        approvals: Collection[str] | None = None,  # who approved; None leaves Approved open
        variables: Mapping[str, Any] = {},
    ) -> None:
        self.args = args
        self.facts = facts
        self.history = history
        self.approvals = approvals
        self.variables = variables

    def binding(self, name: str, value: Any) -> "Scope":
        return Scope(self.args, self.facts, self.history, self.approvals, {**self.variables, name: value})

    def bindings(self, name: str, values: Iterable[Any]) -> Iterator["Scope"]:
        """One scope, which holds each value in turn: use it before taking the next."""
        variables = dict(self.variables)
        scope = Scope(self.args, self.facts, self.history, self.approvals, variables)
        for variables[name] in values:
            yield scope


Test: TypeAlias = Callable[[Scope], Outcome]
Reader: TypeAlias = Callable[[Scope], Any]


def compile_test(formula: Formula) -> Test:
    match formula:
        case f.Truth(value):
            return lambda scope: value
        case f.Not(operand):
            return _not(compile_test(operand))
        case f.And(operands):
            return _connective([compile_test(operand) for operand in operands], decisive=False)
        case f.Or(operands):
            return _connective([compile_test(operand) for operand in operands], decisive=True)
        case f.Holds():
            return _holds(formula)
        case f.Compare():
            return _compare(formula)
        case f.Matches():
            return _matches(formula)
        case f.Exists():
            return _exists(formula)
        case f.Present():
            return _present(formula)
        case f.Known():
            return _known(formula)
        case f.Approved(by):
            return lambda scope: formula if scope.approvals is None else by in scope.approvals
        case _:
            assert_never(formula)


def compile_reader(term: Term) -> Reader:
    match term:
        case f.Const(value):
            return lambda scope: value
        case f.Arg(name, sort):
            absent = () if sort is f.Sort.LIST else f.Unknown(name, omitted=True)
            return lambda scope: absent if (given := scope.args.get(name)) is None else given
        case f.Fact(name):
            return lambda scope: term if (given := scope.facts.get(name)) is None else given
        case f.Var(name):
            return lambda scope: scope.variables.get(name, term)
        case f.Now():
            return lambda scope: term if scope.history is None else scope.history.now()
        case f.Unknown():
            return lambda scope: term
        case f.Field():
            return _field(term)
        case f.Apply():
            return _apply(term)
        case f.Otherwise():
            return _otherwise(term)
        case f.Each():
            return _each(term)
        case f.Lookup(records, key, fresh):
            return _from_history(
                key,
                records.name,
                lambda history, values: history.lookup(records, values, fresh),
                lambda open_key: f.Lookup(records, open_key, fresh),
            )
        case f.AllRecords(records):
            return lambda scope: term if scope.history is None else [*scope.history.records(records).values()]
        case f.Tally(calls, key):
            return _from_history(
                key,
                "the earlier calls",
                lambda history, values: history.tally(calls, values),
                lambda open_key: f.Tally(calls, open_key),
            )
        case f.Latest(calls, key):
            return _from_history(
                key,
                "the earlier calls",
                lambda history, values: history.latest(calls, values),
                lambda open_key: f.Latest(calls, open_key),
            )
        case _:
            assert_never(term)


def as_formula(outcome: Outcome) -> Formula:
    return f.Truth(outcome) if isinstance(outcome, bool) else outcome


def as_term(value: Any) -> Term:
    return value if isinstance(value, Node) else f.Const(frozen(value))  # type: ignore[return-value]


class FrozenRecord(dict[str, Any]):
    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def frozen(value: Any) -> Hashable:
    """A value in the hashable form that keys and constants take."""
    if type(value) is str:
        return value
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    if isinstance(value, dict):
        return FrozenRecord({name: frozen(inner) for name, inner in value.items()})
    return number(value) if type(value) is float else value


def _is_open(node: Node, scope: Scope, bound: tuple[str, ...] = ()) -> bool:
    """Whether more could still be filled in, as opposed to the residual hanging only on missing values."""
    match node:
        case f.Unknown() | f.Const():
            return False
        case f.Field():
            return _is_open(node.of, scope, bound)
        case f.Not():
            return _is_open(node.operand, scope, bound)
        case f.Compare():
            return _is_open(node.left, scope, bound) or _is_open(node.right, scope, bound)
        case f.Arg() | f.Now() | f.Approved() | f.AllRecords():
            return True
        case f.Var(name):
            return name not in bound
        case f.Fact(name):
            return scope.facts.get(name) is not None
        case f.Lookup() | f.Tally() | f.Latest() if scope.history is None:
            return True
        case f.Exists(variable) | f.Each(variable):
            bound = (*bound, variable)
    return any(_is_open(child, scope, bound) for child in f.children(node))


class _ByValue:
    """Tells unknowns apart by the values that they came from, without the cost of hashing a whole record."""

    __slots__ = ("parts",)

    def __init__(self, parts: tuple[Any, ...]) -> None:
        self.parts = parts

    def __hash__(self) -> int:
        return hash(self.parts[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByValue) and self.parts == other.parts


def _undefined(name: str, node: Node, values: Iterable[Any]) -> f.Unknown:
    return f.Unknown(name, _ByValue((node, *values)))


def _name(node: Node) -> str:
    """What to call a node's value when it is missing or unusable."""
    match node:
        case f.Arg(name) | f.Fact(name) | f.Unknown(name):
            return name
        case f.Field(f.Var(), name):
            return name
        case f.Field(of, name):
            return f"{_name(of)}.{name}"
        case f.Lookup(records) | f.AllRecords(records):
            return records.name
    return next((_name(child) for child in f.children(node) if not isinstance(child, f.Const)), "a value")


def _not(test: Test) -> Test:
    def negated(scope: Scope) -> Outcome:
        outcome = test(scope)
        return False if outcome is True else True if outcome is False else f.negate(outcome)

    return negated


def _connective(tests: Sequence[Test], decisive: bool) -> Test:
    neutral = not decisive
    join = f.any_of if decisive else f.all_of

    def joined(scope: Scope) -> Outcome:
        residuals: list[Any] | None = None
        for test in tests:
            outcome = test(scope)
            if outcome is decisive:
                return decisive
            if outcome is not neutral:
                residuals = residuals or []
                residuals.append(outcome)
        return neutral if residuals is None else join(residuals)

    return joined


def _holds(formula: f.Holds) -> Test:
    read = compile_reader(formula.term)

    def holds(scope: Scope) -> Outcome:
        value = read(scope)
        if value is True or value is False:
            return value
        if isinstance(value, Node):
            return f.Holds(as_term(value))
        return f.Holds(_undefined(_name(formula), formula, [value]))

    return holds


def _compare(formula: f.Compare) -> Test:
    read_left, read_right = compile_reader(formula.left), compile_reader(formula.right)
    relation = RELATIONS[formula.relation]

    def compare(scope: Scope) -> Outcome:
        left, right = read_left(scope), read_right(scope)
        if isinstance(left, Node) or isinstance(right, Node):
            return f.Compare(formula.relation, as_term(left), as_term(right))
        answer = relation(left, right)
        return f.Holds(_undefined(_name(formula), formula, [left, right])) if answer is None else answer

    match formula:
        case f.Compare(order, f.Arg(name), f.Const(int(bound))) if order in ORDERS and abs(bound) < 2**53:
            # The commonest test. Against a whole number, a float compares as its decimal spelling does.
            holds = ORDERS[order]

            def bounded(scope: Scope) -> Outcome:
                value = scope.args.get(name)
                if type(value) is int or (type(value) is float and value - value == 0):
                    return holds(value, bound)  # type: ignore[no-any-return]
                return compare(scope)

            return bounded
    return compare


def _matches(formula: f.Matches) -> Test:
    read, pattern, mode = compile_reader(formula.term), formula.pattern, formula.mode
    test = {"mentions": pattern.mentioned_in, "states": pattern.stated_in, "covers": pattern.covers}[mode]
    over_texts = all if mode == "covers" else any

    def matches(scope: Scope) -> Outcome:
        value = read(scope)
        if type(value) is str:
            return test(value)
        if not isinstance(value, Node):
            return value is not None and over_texts(map(test, texts(value)))
        if isinstance(value, f.Unknown) and value.omitted:
            return False
        return f.Matches(as_term(value), pattern, mode)

    return matches


def _list_reader(term: Term) -> Reader:
    read = compile_reader(term)

    def read_list(scope: Scope) -> Any:
        value = read(scope)
        if isinstance(value, Node):
            return () if isinstance(value, f.Unknown) and value.omitted else value
        return _undefined(_name(term), term, [value]) if (inner := elements(value)) is None else inner

    return read_list


def _exists(formula: f.Exists) -> Test:
    read, body, variable = _list_reader(formula.over), compile_test(formula.body), formula.variable

    def exists(scope: Scope) -> Outcome:
        over = read(scope)
        if isinstance(over, Node):
            # Nothing is known of the elements of a missing list, which may settle the body already.
            inner = (
                None if _is_open(over, scope) else body(scope.binding(variable, f.Unknown(variable, over)))
            )
            if not isinstance(inner, bool):
                inner = body(scope.binding(variable, f.Var(variable)))
            return inner is not False and f.Exists(variable, as_term(over), as_formula(inner))
        residuals = []
        for outcome in map(body, scope.bindings(variable, over)):
            if outcome is True:
                return True
            if outcome is not False:
                residuals.append(outcome)
        return f.any_of(residuals) if residuals else False

    return exists


def _present(formula: f.Present) -> Test:
    read = compile_reader(formula.term)

    def present(scope: Scope) -> Outcome:
        value = read(scope)
        if not isinstance(value, Node):
            return value is not None
        return _is_open(value, scope) and f.Present(as_term(value))

    return present


def _known(formula: f.Known) -> Test:
    test = compile_test(formula.operand)

    def known(scope: Scope) -> Outcome:
        outcome = test(scope)
        return outcome if isinstance(outcome, bool) else _is_open(outcome, scope) and f.Known(outcome)

    return known


@lru_cache(maxsize=4096)
def _spelling(name: object) -> tuple[str, ...]:
    words = split_name(str(name))
    return words[1:] if words[:1] in (("is",), ("has",)) else words or (str(name),)


def _field(term: f.Field) -> Reader:
    read, name, full_name = compile_reader(term.of), term.name, _name(term)
    root: Term = term
    while isinstance(root, f.Field):
        root = root.of
    in_call, spelling = isinstance(root, f.Arg), _spelling(name)

    def field(scope: Scope) -> Any:
        record = read(scope)
        if isinstance(record, dict):
            if name in record:
                return record[name]
            # English cannot say whether a field is spelled payment_method, paymentMethod or is_paid.
            alike = [key for key in record if _spelling(key) == spelling]
            if len(alike) == 1:
                return record[alike[0]]
        if isinstance(record, Node) and not (isinstance(record, f.Unknown) and record.omitted):
            return f.Field(as_term(record), name)
        return f.Unknown(full_name, _ByValue((name, record)), omitted=in_call)

    return field


def _apply(term: f.Apply) -> Reader:
    readers, function = [compile_reader(operand) for operand in term.operands], FUNCTIONS[term.function]

    def apply(scope: Scope) -> Any:
        operands, is_open = [], False
        for read in readers:
            operands.append(operand := read(scope))
            is_open = is_open or isinstance(operand, Node)
        if is_open:
            return f.Apply(term.function, tuple(map(as_term, operands)))
        value = function(*operands)
        return _undefined(_name(term), term, operands) if value is None else value

    return apply


def _otherwise(term: f.Otherwise) -> Reader:
    read_first, read_second = compile_reader(term.first), compile_reader(term.second)

    def otherwise(scope: Scope) -> Any:
        first = read_first(scope)
        if isinstance(first, Node) and _is_open(first, scope):
            return f.Otherwise(as_term(first), as_term(read_second(scope)))
        return read_second(scope) if first is None or isinstance(first, Node) else first

    return otherwise


def _each(term: f.Each) -> Reader:
    read, where, value = _list_reader(term.over), compile_test(term.where), compile_reader(term.value)

    def each(scope: Scope) -> Any:
        over = read(scope)
        if not isinstance(over, Node):
            scopes = scope.bindings(term.variable, over)
            kept = [(outcome, value(inner)) for inner in scopes if (outcome := where(inner)) is not False]
            if all(outcome is True and not isinstance(item, Node) for outcome, item in kept):
                return [item for _, item in kept]
            residuals = [part for pair in kept for part in pair if isinstance(part, Node)]
            if not any(_is_open(residual, scope) for residual in residuals):
                return _undefined(_name(residuals[0]), term, [over, *residuals])
        inner = scope.binding(term.variable, f.Var(term.variable))
        return f.Each(term.variable, as_term(over), as_formula(where(inner)), as_term(value(inner)))

    return each


def _from_history(
    key: Sequence[Term],
    name: str,
    ask: Callable[[History, Key], Any],
    reopen: Callable[[tuple[Term, ...]], Term],
) -> Reader:
    readers = [compile_reader(part) for part in key]

    def from_history(scope: Scope) -> Any:
        values: Key = ()
        is_open = scope.history is None
        for read in readers:
            part = read(scope)
            if type(part) is not str:
                part, is_open = frozen(part), is_open or isinstance(part, Node)
            values += (part,)
        if is_open or scope.history is None:
            return reopen(tuple(map(as_term, values)))
        answer = ask(scope.history, values)
        return f.Unknown(name, reopen(tuple(map(as_term, values)))) if answer is None else answer

    return from_history
