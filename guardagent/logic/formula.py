"""The one formula. The evaluator, the Z3 encoding and the grammar compiler all interpret these nodes.

Values are JSON's, with Decimal for exact numbers. A moment is a number of seconds since the epoch.
"""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, Literal, TypeAlias

from guardagent.kinds.pattern import Pattern

REPLY = "<reply>"  # rules on what the agent says bind to this pseudo-tool, whose one argument is `text`
RESULT = "result"  # the variable that holds a call's result, in a Source and in a policy's failure test
ENTRY = "entry"  # the variable that holds each nested record of a Source


class Sort(Enum):
    BOOLEAN = "boolean"
    INTEGER = "integer"
    NUMBER = "number"
    TEXT = "text"
    LIST = "list"
    ANY = "any"


class Node:
    __slots__ = ()


@dataclass(frozen=True, slots=True, eq=False)
class Const(Node):
    value: Any  # hashable: a list is a tuple

    def __eq__(self, other: object) -> bool:
        # Python takes True for 1, and a formula must not.
        same = isinstance(other, Const) and isinstance(self.value, bool) == isinstance(other.value, bool)
        return same and bool(self.value == other.value)  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash(self.value)


@dataclass(frozen=True, slots=True)
class Arg(Node):
    """An argument of the call. Omitted or null, a list is empty and anything else is unknown."""

    name: str
    sort: Sort = Sort.ANY


@dataclass(frozen=True, slots=True)
class Fact(Node):
    name: str
    sort: Sort = Sort.BOOLEAN


@dataclass(frozen=True, slots=True)
class Var(Node):
    name: str


@dataclass(frozen=True, slots=True)
class Now(Node):
    pass


@dataclass(frozen=True, slots=True)
class Unknown(Node):
    """A value that is missing. Only evaluation makes these; equal ones stand for the same value."""

    name: str
    identity: Hashable = None
    omitted: bool = False  # left out of the call, so it mentions nothing


@dataclass(frozen=True, slots=True)
class Field(Node):
    of: "Term"
    name: str


# moment(text, zone) reads an ISO date or time; day, hour and weekday take (moment, zone); key(value, kind,
# root) is the spelling-independent form of a key; exists(path, root) asks the file system; pairs(a, b)
# zips two lists into records with the fields "left" and "right"; flatten opens nested lists and maps.
Function: TypeAlias = Literal[
    "+", "-", "*", "/", "length", "count", "sum", "first", "last", "keys", "flatten", "pairs",
    "moment", "day", "hour", "weekday", "key", "exists",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Apply(Node):
    function: Function
    operands: tuple["Term", ...]


@dataclass(frozen=True, slots=True)
class Otherwise(Node):
    """The first value if it is there, else the second."""

    first: "Term"
    second: "Term"


@dataclass(frozen=True, slots=True)
class Each(Node):
    """The list of `value` for each element of `over` (of a map: each value) that meets `where`."""

    variable: str
    over: "Term"
    where: "Formula"
    value: "Term"


@dataclass(frozen=True, slots=True)
class Source:
    """How one tool's successful result yields records. The terms read that call's Args and Var(RESULT)."""

    tool: str
    key: tuple["Term", ...]
    value: "Term"
    entries: "Term | None" = None  # a list: each element, as Var(ENTRY), yields a record


@dataclass(frozen=True)
class Records:
    """An index of earlier results in this conversation. Under "all", a key holds the list of its records."""

    name: str
    sources: tuple[Source, ...]
    keep: Literal["latest", "first", "all"] = "latest"

    @cached_property
    def _hash(self) -> int:
        return hash((self.name, self.sources, self.keep))

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True, slots=True)
class Lookup(Node):
    """The record under a key. If `fresh`, it is unknown once a call whose rules read it has run."""

    records: Records
    key: tuple["Term", ...]
    fresh: bool = True


@dataclass(frozen=True, slots=True)
class AllRecords(Node):
    """The list of the records under every key, as last seen."""

    records: Records


@dataclass(frozen=True, slots=True)
class Selector:
    """Which calls of one tool count, under which key and for how much.

    It reads only that call's Args, and Facts as they were at that call: one not recorded with it is unknown.
    """

    tool: str
    where: "Formula"
    key: tuple["Term", ...] = ()
    amount: "Term" = Const(1)


@dataclass(frozen=True, slots=True)
class Window:
    """The last `seconds` or, with `calendar`, the present day, week, month or year in `zone`."""

    seconds: int
    calendar: Literal["day", "week", "month", "year"] | None = None
    zone: str = "UTC"


@dataclass(frozen=True)
class Calls:
    """An index of earlier calls; the call being judged is not among them.

    `outcome` picks the calls that ran or are running ("any"), those less the failed ones ("unfailed"), or
    those that ended well ("succeeded"). A call whose `where` or key is unknown counts, under every key,
    unless the outcome is "succeeded": a limit errs towards counting, and a prerequisite away from it.
    """

    selectors: tuple[Selector, ...]
    outcome: Literal["any", "unfailed", "succeeded"] = "any"
    window: Window | None = None
    across_conversations: bool = False

    @cached_property
    def _hash(self) -> int:
        return hash((self.selectors, self.outcome, self.window, self.across_conversations))

    def __hash__(self) -> int:
        return self._hash


@dataclass(frozen=True, slots=True)
class Tally(Node):
    """The sum of the amounts of the earlier calls under a key: their number, where each amount is 1."""

    calls: Calls
    key: tuple["Term", ...] = ()


@dataclass(frozen=True, slots=True)
class Latest(Node):
    """The place in the ledger of the latest such call, from 1; 0 if there was none.

    Overlapping calls are ordered safely: a "succeeded" call stands where it began, and any other where it
    ended, which is after everything while it runs.
    """

    calls: Calls
    key: tuple["Term", ...] = ()


Term: TypeAlias = (
    Const | Arg | Fact | Var | Now | Unknown | Field | Apply | Otherwise | Each
    | Lookup | AllRecords | Tally | Latest
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Truth(Node):
    value: bool


@dataclass(frozen=True, slots=True)
class Not(Node):
    operand: "Formula"


@dataclass(frozen=True, slots=True)
class And(Node):
    operands: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Or(Node):
    operands: tuple["Formula", ...]


@dataclass(frozen=True, slots=True)
class Holds(Node):
    term: Term


# "contains" finds text in text, an element in a list or a key in a map.
Mode: TypeAlias = Literal["mentions", "states", "covers"]
Relation: TypeAlias = Literal["==", "<", "<=", ">", ">=", "starts", "ends", "contains"]


@dataclass(frozen=True, slots=True)
class Compare(Node):
    """Unknown where the values cannot be compared, and for texts that differ only in case or spacing."""

    relation: Relation
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Matches(Node):
    """A pattern against a text, or the texts inside a list or record: any of them, but all for "covers"."""

    term: Term
    pattern: Pattern
    mode: Mode = "mentions"


@dataclass(frozen=True, slots=True)
class Exists(Node):
    variable: str
    over: Term
    body: "Formula"


@dataclass(frozen=True, slots=True)
class Present(Node):
    """The value was given or seen, and is not null. Never unknown."""

    term: Term


@dataclass(frozen=True, slots=True)
class Known(Node):
    """The operand is true on what was given or seen. Never unknown."""

    operand: "Formula"


@dataclass(frozen=True, slots=True)
class Approved(Node):
    """A person approved this very call."""

    by: str = ""  # "" where the rule names nobody


Formula: TypeAlias = Truth | Not | And | Or | Holds | Compare | Matches | Exists | Present | Known | Approved

TRUE = Truth(True)
FALSE = Truth(False)
OPPOSITE_ORDER: dict[str, Relation] = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


def negate(formula: Formula) -> Formula:
    if isinstance(formula, Truth):
        return Truth(not formula.value)
    if isinstance(formula, Compare) and formula.relation in OPPOSITE_ORDER:
        return Compare(OPPOSITE_ORDER[formula.relation], formula.left, formula.right)
    return formula.operand if isinstance(formula, Not) else Not(formula)


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _join(And, formulas, TRUE)


def any_of(formulas: Iterable[Formula]) -> Formula:
    return _join(Or, formulas, FALSE)


def for_all(variable: str, over: Term, body: Formula) -> Formula:
    return Not(Exists(variable, over, negate(body)))


def _join(connective: type[And] | type[Or], formulas: Iterable[Formula], neutral: Truth) -> Formula:
    operands: list[Formula] = []
    for formula in formulas:
        if isinstance(formula, Truth):
            if formula != neutral:
                return formula
        elif isinstance(formula, And | Or) and isinstance(formula, connective):
            operands.extend(formula.operands)
        else:
            operands.append(formula)
    if len(operands) > 1:
        return connective(tuple(operands))
    return operands[0] if operands else neutral


def children(node: Node) -> Iterator[Node]:
    """The nodes directly below. An index's own terms read other calls, so they are not among them."""
    if isinstance(node, Unknown | Const):
        return
    for name in node.__match_args__:  # type: ignore[attr-defined]
        value = getattr(node, name)
        for child in value if isinstance(value, tuple) else (value,):
            if isinstance(child, Node):
                yield child


def walk(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(children(node))
