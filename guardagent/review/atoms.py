"""The indivisible tests in conditions, and how those about one value bear on each other."""

import ast
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias

from guardagent.logic import formula as f
from guardagent.logic.formula import Formula

# "<" and "<=" take a number. "order" says how two values compare: its operand is "<", "==" or ">".
Kind: TypeAlias = Literal[
    "truthy", "equals", "<", "<=", "order", "contains", "starts", "ends", "instance", "attribute", "choice"
]


_DISJOINT_TYPES = {"str", "bytes", "int", "float", "list", "tuple", "dict", "set"}


class Symbol(NamedTuple):
    """A named constant, such as `Color.RED`. Those with different names are taken to differ."""

    name: str


class Atom(NamedTuple):
    kind: Kind
    subject: str  # the same text only for the same value
    operand: Any
    contents: str  # the same text only while the subject cannot have been changed in place
    node: ast.expr  # the subject, as written
    other: ast.expr | None = None  # the operand, as written
    text: str | None = None  # the operand, if it is a literal string
    sides: tuple[str, ...] = ()  # the two subjects of an "order"


Atoms: TypeAlias = dict[str, Atom]  # by the name of the Fact that stands for each


def valued(formula: Formula, truth: bool) -> Formula:
    return formula if truth else f.negate(formula)


def literals(formula: Formula, truth: bool = True, certain: bool = True) -> Iterator[tuple[str, bool, bool]]:
    """Each atom's name, its value that favours the formula, and whether the formula needs that value."""
    if isinstance(formula, f.Holds):
        yield formula.term.name, truth, certain  # type: ignore[union-attr]
    elif isinstance(formula, f.Not):
        yield from literals(formula.operand, not truth, certain)
    elif isinstance(formula, f.And | f.Or):
        certain = certain and isinstance(formula, f.And) == truth
        for operand in formula.operands:
            yield from literals(operand, truth, certain)


def consequence(cause: Atom, other: Atom) -> bool | None:
    """The value that `other` must have when `cause`, an atom on the same subject, is true."""
    if cause.kind == "equals":
        return _value_at(cause.operand, other)
    if cause.kind == "order":
        return False if other.kind == "order" else None
    if cause.kind in ("<", "<="):
        looser = other.kind in ("<", "<=") and (cause.operand, cause.kind) <= (other.operand, other.kind)
        return True if looser else None
    if cause.kind == other.kind == "instance":
        return False if {cause.operand, other.operand} <= _DISJOINT_TYPES else None
    if cause.contents != other.contents:
        return None
    if other.kind == "truthy":
        return True if cause.kind in ("contains", "starts", "ends") and cause.text != "" else None
    if cause.text is None or other.text is None or cause.kind not in ("starts", "ends"):
        return None
    if other.kind == "contains":
        return True if other.text in cause.text else None
    if other.kind != cause.kind:
        return None
    extends = str.startswith if cause.kind == "starts" else str.endswith
    return True if extends(cause.text, other.text) else None if extends(other.text, cause.text) else False


def _value_at(value: Any, atom: Atom) -> bool | None:
    if atom.kind == "equals":
        if value is None or atom.operand is None:
            return None if isinstance(value or atom.operand, Symbol) else False
        comparable = isinstance(value, Symbol) == isinstance(atom.operand, Symbol)
        return False if comparable and value != atom.operand else None
    if isinstance(value, Symbol):
        return None
    if atom.kind == "truthy":
        return bool(value)
    if atom.kind in ("<", "<=") and isinstance(value, int | float):
        return bool(value < atom.operand if atom.kind == "<" else value <= atom.operand)
    if atom.kind == "instance" and value is None:
        return False if atom.operand in _DISJOINT_TYPES else None
    return None
