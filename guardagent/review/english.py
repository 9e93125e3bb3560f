"""Conditions and examples in plain English."""

import ast
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import count

from guardagent.logic.formula import Formula
from guardagent.review.atoms import Atom, Atoms
from guardagent.review.polarity import is_predicate
from guardagent.review.prover import Answer, decide, names_in
from guardagent.review.state import Step
from guardagent.review.syntax import is_boolean, last_name

_RELATIONS = {
    ast.Eq: ("equals", "differs from"),
    ast.Is: ("is", "is not"),
    ast.In: ("is in", "is not in"),
    ast.NotEq: ("differs from", "equals"),
    ast.IsNot: ("is not", "is"),
    ast.NotIn: ("is not in", "is in"),
    ast.Lt: ("is below", "is at least"),
    ast.LtE: ("is at most", "is above"),
    ast.Gt: ("is above", "is at most"),
    ast.GtE: ("is at least", "is below"),
}
_MOST_PARTS = 5


def code(node: ast.AST) -> str:
    return quoted(ast.unparse(node), "`")


def quoted(text: str, mark: str = '"') -> str:
    text = " ".join(text.split())
    return mark + (text if len(text) <= 100 else text[:97] + "...") + mark


def describe(test: ast.expr, truth: bool = True, nested: bool = False) -> str:
    match test:
        case ast.UnaryOp(ast.Not(), operand):
            return describe(operand, not truth, nested)
        case ast.BoolOp(operator, values):
            word = " and " if isinstance(operator, ast.And) == truth else " or "
            text = word.join(describe(value, truth, nested=True) for value in values)
            return f"({text})" if nested else text
        case ast.Compare(left, [operator], [right]):
            return f"{code(left)} {_RELATIONS[type(operator)][not truth]} {code(right)}"
    if truth or isinstance(test, ast.Call) or is_boolean(test) or is_predicate(last_name(test)):
        return f"{code(test)} is {str(truth).lower()}"
    return f"{code(test)} is false or empty"


def when(what: str, path: Sequence[Step]) -> str:
    """A sentence on the last tests on the way to some code."""
    tests = [(step.test, step.truth) for step in path if step.test]
    if not tests:
        return f"{what} with no test on the way."
    parts = [describe(test, truth, nested=len(tests) > 1) for test, truth in tests[-_MOST_PARTS:]]
    return f"{what} when {' and '.join(parts)}."


def example(formulas: Sequence[Formula], atoms: Atoms, about: Iterable[Formula]) -> str:
    """Values that satisfy the formulas, for the subjects of `about`."""
    return values(decide(formulas, atoms, with_example=True), atoms, about)


def values(answer: Answer, atoms: Atoms, about: Iterable[Formula]) -> str:
    subjects = dict.fromkeys(atoms[name].subject for name in names_in(about))
    parts: list[str] = []
    for subject in subjects:
        held = [
            (atoms[name], truth) for name, truth in answer.truths.items() if atoms[name].subject == subject
        ]
        parts += _values_of(held, answer) if held else []
    return ", ".join(list(dict.fromkeys(parts))[:_MOST_PARTS])


def _values_of(held: Sequence[tuple[Atom, bool]], answer: Answer) -> list[str]:
    first = held[0][0]

    for atom, truth in held:
        if atom.kind == "equals" and truth and atom.other:
            return [_setting(first.node, ast.unparse(atom.other))]
    if first.subject in answer.numbers:
        return [_setting(first.node, _number(answer.numbers[first.subject]))]
    if first.other and first.sides and all(side in answer.numbers for side in first.sides):
        sides = zip((first.node, first.other), first.sides, strict=True)
        return [_setting(node, _number(answer.numbers[side])) for node, side in sides]
    if all(atom.kind == "equals" for atom, _ in held):
        return [_setting(first.node, _other_than([atom.operand for atom, _ in held]))]
    facts = {(atom.kind, atom.operand, truth) for atom, truth in held}
    if {("truthy", None, False), ("equals", False, False)} <= facts:
        return [_setting(first.node, "''" if ("equals", None, False) in facts else "None")]
    return [_statement(atom, truth) for atom, truth in held if atom.kind != "equals"]


def _statement(atom: Atom, truth: bool) -> str:
    name, other = code(atom.node), code(atom.other) if atom.other else ""
    if atom.kind == "truthy":
        plural = last_name(atom.node).endswith("s") and not is_predicate(last_name(atom.node))
        return _setting(atom.node, repr([0] * truth if plural else truth))
    if atom.kind == "choice" and atom.subject.startswith("loop"):
        return f"{name} has {'another' if truth else 'no further'} item"
    yes, no = {
        "choice": ("is caught", "is not caught"),
        "order": ("equals", "differs from"),
        "contains": ("contains", "lacks"),
        "starts": ("starts with", "does not start with"),
        "ends": ("ends with", "does not end with"),
        "instance": ("is a", "is not a"),
        "attribute": ("has the attribute", "lacks the attribute"),
    }[atom.kind]
    return f"{name} {yes if truth else no} {other}".rstrip()


def _setting(node: ast.expr, value: str) -> str:
    if isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
        return quoted(f"{ast.unparse(node)} = {value}", "`")
    return f"{code(node)} gives {quoted(value, '`')}"


def _number(value: int | float) -> str:
    exact = Fraction(value)
    return str(exact.numerator) if exact.denominator == 1 else str(float(exact))


def _other_than(excluded: Sequence[object]) -> str:
    if any(isinstance(value, str) for value in excluded):
        return next(repr(text) for size in count() if (text := "other" + "!" * size) not in excluded)
    if any(isinstance(value, bool) for value in excluded):
        return next((repr(value) for value in (True, False, None) if value not in excluded), "object()")
    numbers = [value for value in excluded if isinstance(value, int | float)]
    return repr(max(numbers) + 1) if numbers else "object()"
