"""Python conditions as the project's formulas.

By default the reading is wary: any call may change any object, and values may be only partly ordered, so
whatever it proves impossible is worth reporting. A value that is trusted changes only when it is assigned.
A policy trusts its own facts, and the comparison of two versions of a file trusts everything.
"""

import ast
import math
import re
from collections.abc import Callable, Container
from operator import ge, gt, le, lt
from typing import Any

from guardagent.kinds.listing import word_set
from guardagent.logic import formula as f
from guardagent.logic.formula import Formula, all_of, any_of, negate
from guardagent.review.atoms import Atom, Atoms, Kind, Symbol
from guardagent.review.state import UNASSIGNED, State
from guardagent.review.syntax import (
    NEGATIVE_OPERATORS,
    children,
    counted_in,
    dotted,
    is_boolean,
    last_name,
    leaves,
    spelling,
    text_of,
)

_PURE_CALLS = word_set(
    "len isinstance issubclass hasattr getattr callable type bool int float str repr abs startswith endswith "
    "lower upper strip keys values items exists isfile isdir state status count name"
)
_ORDERS: dict[type, Callable[[Any, Any], bool]] = {ast.Lt: lt, ast.LtE: le, ast.Gt: gt, ast.GtE: ge}
_MIRRORED: dict[type, type[ast.cmpop]] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
_MOST_SUBSTITUTIONS = 500  # for one condition; past it, variables stay opaque
_CONSTANT_NAME = re.compile(
    r"(^|\.)(_*[A-Z][A-Z0-9_]+|[A-Z]\w+\.\w+)$|\.[A-Z]\w+$"
)  # LIMIT, Color.red, http.NotFound
VARIES = object()


def constant(node: ast.expr) -> Any:
    """A literal's value, a Symbol for a constant's name, or VARIES."""
    if isinstance(node, ast.Constant):
        return VARIES if node.value == math.inf else node.value
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = constant(node.operand)
        return -value if type(value) in (int, float) else VARIES
    name = dotted(node)
    return Symbol(name) if _CONSTANT_NAME.search(name) else VARIES


def called_name(call: ast.Call) -> str:
    function = call.func
    return (
        function.attr
        if type(function) is ast.Attribute
        else function.id
        if type(function) is ast.Name
        else ""
    )


def is_pure(call: ast.Call) -> bool:
    """Whether a call only answers a question."""
    name = called_name(call)
    return (
        name in _PURE_CALLS
        or name.startswith(("is_", "has_"))
        or (name == "get" and bool(call.args) and bool(text_of(call.args[0]).isidentifier()))
    )


class Everything(Container[str]):
    def __contains__(self, name: object) -> bool:
        return True


class Conditions:
    def __init__(self, trusted: Container[str] = frozenset()) -> None:
        self.trusted = trusted  # by last name
        self.trusting = bool(trusted)
        self.atoms: Atoms = {}
        self.shared: set[str] = set()  # names that other scopes may assign
        self.closed_over = False  # other scopes may change the contents of any local
        self.gave_up = False  # on following some variable to its value
        self._substitutions = 0

    def formula(self, test: ast.expr, state: State) -> Formula:
        """True when `test` is truthy."""
        self._substitutions = 0
        return self._truth(test, state)

    def choice(self, name: str, node: ast.expr) -> Formula:
        """A fork that no test decides, such as whether a `try` block raises."""
        return self._holds(Atom("choice", name, None, "", node))

    def subject(self, node: ast.AST, state: State, trusted: bool = False) -> str:
        """Text that is the same for two expressions only if they are the same object."""
        trusted = trusted or self._trusts(node)
        version = 0 if trusted else state.epoch
        if type(node) is ast.Name:
            value = state.names.get(node.id)
            if value is None or node.id in self.shared:
                return f"{node.id}#{(value or UNASSIGNED).version}@{version}"
            return f"{node.id}#{value.version}"
        if type(node) is ast.Constant:
            return repr(node.value)
        if type(node) is ast.NamedExpr:
            return self.subject(node.target, state)
        if trusted and isinstance(node, ast.Attribute | ast.Subscript):
            version = state.names.get(spelling(node), UNASSIGNED).version
        if type(node) is ast.Attribute:
            return f"{self.subject(node.value, state, trusted)}.{node.attr}@{version}"
        if type(node) is ast.Call and not trusted and not is_pure(node):
            return f"call at {node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}"
        parts = ",".join([self.subject(child, state, trusted) for child in children(node)])
        if type(node) is ast.Slice:
            parts += f"{node.lower is None}{node.upper is None}"
        return f"{getattr(node, 'arg', None) or type(node).__name__}({parts})@{version}"

    def _trusts(self, node: ast.AST) -> bool:
        return self.trusting and last_name(node) in self.trusted

    def contents(self, node: ast.expr, state: State) -> str:
        if type(node) is not ast.Name or self._trusts(node):
            return ""
        value = state.names.get(node.id, UNASSIGNED)
        aliased = self.closed_over or isinstance(value.node, ast.Attribute | ast.Name | ast.Subscript)
        return f"@{state.epoch}" if aliased else f"~{state.touches.get(node.id, 0)}"

    def _truth(self, test: ast.expr, state: State) -> Formula:
        match test:
            case ast.UnaryOp(ast.Not(), operand):
                return negate(self._truth(operand, state))
            case ast.BoolOp(operator, values):
                connect = all_of if isinstance(operator, ast.And) else any_of
                return connect([self._truth(value, state) for value in values])
            case ast.Compare(left, operators, rights):
                pairs = zip([left, *rights], operators, rights, strict=False)
                return all_of([self._comparison(*pair, state) for pair in pairs])
            case ast.Constant(value):
                return f.Truth(bool(value))
            case ast.NamedExpr(target):
                return self._truth(target, state)
            case ast.IfExp(condition, body, orelse):
                chosen = self._truth(condition, state)
                either = all_of([chosen, self._truth(body, state)])
                return any_of([either, all_of([negate(chosen), self._truth(orelse, state)])])
            case ast.Call(ast.Name("bool" | "len"), [argument]):
                return self._truth(argument, state)
            case ast.Call(ast.Name("isinstance"), [value, kind]):
                kinds = kind.elts if isinstance(kind, ast.Tuple) else [kind]
                return any_of([self._atom("instance", value, ast.unparse(k), state, k) for k in kinds])
            case ast.Call(ast.Name("hasattr"), [value, ast.Constant(str(name)) as written]):
                return self._atom("attribute", value, name, state, written)
            case ast.Call(
                ast.Attribute(value, "startswith" | "endswith" as method), [ast.Constant(str(text))]
            ):
                return self._atom(
                    "starts" if method == "startswith" else "ends", value, text, state, test.args[0]
                )
        return self._through(test, state, self._truth) or self._atom("truthy", test, None, state)

    def _through(
        self, node: ast.expr, state: State, translate: Callable[[ast.expr, State], Formula]
    ) -> Formula | None:
        """Translates what a variable was assigned in place of the variable, if that is known."""
        if type(node) is not ast.Name or not self._is_followed(node, state):
            return None
        value = state.names[node.id]
        if value.node is not None and value.state is not None:
            return translate(value.node, value.state)
        return any_of([all_of([guard, translate(node, end)]) for guard, end in value.arms])

    def _is_followed(self, name: ast.Name, state: State) -> bool:
        """Whether a variable may hold a value that cannot have changed in place since it was assigned."""
        self._substitutions += 1
        value = state.names.get(name.id, UNASSIGNED)
        self.gave_up = self.gave_up or self._substitutions > _MOST_SUBSTITUTIONS
        if name.id in self.shared or self._substitutions > _MOST_SUBSTITUTIONS:
            return False
        if value.node is None or value.state is None:
            return self.trusting and any(self._is_followed(name, end) for _, end in value.arms)
        if not self.trusting:
            return _is_flag(value.node)
        if isinstance(value.node, ast.IfExp | ast.Constant) or is_boolean(value.node):
            return True
        return any(
            (bool(last_name(part)) and self._trusts(part))
            or (isinstance(part, ast.Name) and self._is_followed(part, value.state))
            for part, *_ in leaves(value.node)
        )

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr, state: State) -> Formula:
        if isinstance(operator, ast.In | ast.NotIn):
            formula = self._membership(left, right, state)
        elif constant(right) is VARIES and constant(left) is VARIES:
            formula = self._order(left, type(operator), right, state)
        elif constant(right) is VARIES or (type(left) is ast.Constant and type(right) is not ast.Constant):
            formula = self._against(right, _MIRRORED.get(type(operator), type(operator)), left, state)
        else:
            formula = self._against(left, type(operator), right, state)
        return negate(formula) if isinstance(operator, NEGATIVE_OPERATORS) else formula

    def _membership(self, item: ast.expr, container: ast.expr, state: State) -> Formula:
        match container:
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                if len(items) <= 12 and not any(isinstance(each, ast.Starred) for each in items):
                    return any_of([self._comparison(item, ast.Eq(), each, state) for each in items])
            case ast.Call(ast.Attribute(mapping, "keys"), []):
                container = mapping
        return self._atom("contains", container, self.subject(item, state), state, item)

    def _against(self, node: ast.expr, operator: type[ast.cmpop], bound: ast.expr, state: State) -> Formula:
        """A comparison with a constant. `!=` and `is not` are read as `==`, for the caller to negate."""
        value = constant(bound)
        ordered = operator in _MIRRORED
        if ordered and type(value) not in (int, float):
            return self._order(node, operator, bound, state)
        if counted_in(node):
            if (operator, value) in ((ast.Gt, 0), (ast.GtE, 1)):
                return self._truth(node, state)
            if (operator, value) in ((ast.Lt, 1), (ast.LtE, 0), (ast.Eq, 0), (ast.NotEq, 0)):
                return negate(self._truth(node, state))
        if isinstance(value, bool) and not ordered and _is_flag(node):
            return self._truth(node, state) if value else negate(self._truth(node, state))
        if isinstance(node, ast.Constant) and ordered and isinstance(node.value, int | float):
            return f.Truth(_ORDERS[operator](node.value, value))
        if isinstance(node, ast.Constant) and not ordered and not isinstance(value, Symbol):
            return f.Truth(node.value == value)
        if followed := self._through(
            node, state, lambda inner, at: self._against(inner, operator, bound, at)
        ):
            return followed
        if not ordered:
            return self._atom("equals", node, value, state, bound)
        below = self._atom("<" if operator in (ast.Lt, ast.GtE) else "<=", node, value, state, bound)
        return below if operator in (ast.Lt, ast.LtE) else negate(below)

    def _order(self, left: ast.expr, operator: type[ast.cmpop], right: ast.expr, state: State) -> Formula:
        one, other = (self.subject(side, state) + self.contents(side, state) for side in (left, right))
        if other < one:
            left, right, one, other, operator = right, left, other, one, _MIRRORED.get(operator, operator)
        pair = f"{one} {'is' if operator in (ast.Is, ast.IsNot) else 'against'} {other}"

        sides = self.subject(left, state), self.subject(right, state)

        def outcome(sign: str) -> Formula:
            return self._holds(Atom("order", pair, sign, "", left, right, sides=sides))

        if operator not in _MIRRORED:
            return outcome("==")
        sign, opposite = "<>" if operator in (ast.Lt, ast.LtE) else "><"
        if operator in (ast.Lt, ast.Gt):
            return outcome(sign)
        return negate(outcome(opposite)) if self.trusting else any_of([outcome(sign), outcome("==")])

    def _atom(
        self, kind: Kind, node: ast.expr, operand: Any, state: State, other: ast.expr | None = None
    ) -> Formula:
        contents = "" if kind in ("equals", "<", "<=", "instance") else self.contents(node, state)
        text = text_of(other) if isinstance(other, ast.Constant) and isinstance(other.value, str) else None
        return self._holds(Atom(kind, self.subject(node, state), operand, contents, node, other, text))

    def _holds(self, atom: Atom) -> Formula:
        name = f"{atom.subject}{atom.contents} {atom.kind} {atom.operand!r}"
        self.atoms.setdefault(name, atom)
        return f.Holds(f.Fact(name))


def _is_flag(node: ast.expr) -> bool:
    """Whether a value is True or False, and so cannot change in place."""
    return all(map(_is_flag, node.values)) if isinstance(node, ast.BoolOp) else is_boolean(node)
