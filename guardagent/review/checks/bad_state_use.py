"""A value that is used just where a test has shown it to be None, empty or absent.

Wrong:
    if isbn not in shelves:
        return shelves[isbn]
Right:
    if isbn in shelves:
        return shelves[isbn]
"""

import ast
from collections.abc import Iterator, Sequence

from guardagent.review import english
from guardagent.review.atoms import Atom, literals
from guardagent.review.finding import Finding
from guardagent.review.fixes import other_connective
from guardagent.review.flow import Flow
from guardagent.review.needs import Need, needs_of
from guardagent.review.polarity import words
from guardagent.review.prover import impossible, names_in
from guardagent.review.reporting import wrong_side
from guardagent.review.state import UNASSIGNED, State, Step
from guardagent.review.syntax import descend, dotted, last_name, leaves, mentions, spelling

RULE = "bad-state-use"

_EXISTENCE_TESTS = ("exists", "lexists", "isfile", "isdir", "is_file", "is_dir")
_FILLS_ITSELF = ("defaultdict", "Counter", "__missing__")
_LOOKUPS = frozenset({"get", "getattr", "first", "match", "search", "find", "lookup"})
_BUILT_IN = {kind.__name__: kind for kind in (str, bytes, list, tuple, dict, set)}
_TEXT_METHODS = ("encode", "decode", "split", "strip", "append")
_EXPECTS_ERRORS = ("raises", "suppress")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        if flow.conditions.atoms:
            yield from _uses(flow)
            yield from _half_guarded(flow)


def _half_guarded(flow: Flow) -> Iterator[Finding]:
    """`if a is not None or b is not None`, before code that needs both."""
    for side in flow.sides:
        test, claims = side.node.test, [claim for _, claim in side.parts]
        either = (
            isinstance(test, ast.BoolOp) and len(claims) == len(test.values) and not side.parts[0][0].certain
        )
        if (
            not either
            or not all(claim.kind == "given" and claim.holds for claim in claims)
            or not side.opening
        ):
            continue
        opening = descend(side.opening[:2])
        if any(isinstance(node, ast.IfExp | ast.BoolOp) for node in opening):
            continue
        needed = {spelling(need.value) for node in opening for need in needs_of(node)}
        if isinstance(test, ast.BoolOp) and all(spelling(claim.subject) in needed for claim in claims):
            problem = (
                f"Line {side.opening[0].lineno} needs all of these values, but one is enough to get there."
            )
            leaf = side.parts[0][0]._replace(truth=not side.parts[0][0].truth, written=test)
            yield wrong_side(
                flow, RULE, leaf, side.branch.state, "It", problem, other_connective(test, flow.source)
            )


def _uses(flow: Flow) -> Iterator[Finding]:
    path: tuple[Step, ...] = ()
    lacks: dict[str, list[tuple[Step, str, bool]]] = {}
    by_step: dict[int, list[tuple[str, str, bool]]] = {}
    for node, state in flow.uses:
        if state.path is not path:
            path, lacks = state.path, {}
            for step in path:
                if id(step) not in by_step:
                    by_step[id(step)] = list(_lacks(flow, step))
                for value, name, truth in by_step[id(step)]:
                    lacks.setdefault(value, []).append((step, name, truth))
        for need in needs_of(node) if lacks else ():
            for step, name, truth in lacks.get(dotted(need.value) or last_name(need.value), ()):
                lack = _unmet(flow, need, flow.conditions.atoms[name], truth, state)
                if lack and not _excused(flow, need, node, state):
                    yield from _finding(flow, need, lack, step, name, state)


def _lacks(flow: Flow, step: Step) -> Iterator[tuple[str, str, bool]]:
    """The atoms that a step settles in a way that some use could not bear, each under the value's name."""
    for name, truth, certain in (
        literals(step.formula) if step.test and not isinstance(step.origin, ast.Assert) else ()
    ):
        atom = flow.conditions.atoms[name]
        if certain and (not truth or atom.kind in ("equals", "<", "<=", "instance") or _tested_path(atom)):
            value = _tested_path(atom) or _argument(atom, "callable") or _argument(atom, "len") or atom.node
            yield dotted(value) or last_name(value), name, truth


def _argument(atom: Atom, function: str) -> ast.expr | None:
    node = atom.node
    return (
        node.args[0] if isinstance(node, ast.Call) and dotted(node.func) == function and node.args else None
    )


def _tested_path(atom: Atom) -> ast.expr | None:
    call = atom.node
    if isinstance(call, ast.Call) and atom.kind == "truthy" and last_name(call) in _EXISTENCE_TESTS:
        return call.args[0] if call.args else getattr(call.func, "value", None)
    return None


def _unmet(flow: Flow, need: Need, atom: Atom, truth: bool, state: State) -> str:
    """What an atom says that the value is, if the use cannot bear that."""
    conditions = flow.conditions
    if conditions.subject(atom.node, state) != atom.subject:
        return ""
    if atom.contents and conditions.contents(atom.node, state) != atom.contents:
        return ""
    if path := _tested_path(atom):
        exact = last_name(atom.node) == "exists" or need.kind == "no file"
        wrong = need.kind == ("no file" if truth else "file") and spelling(path) == spelling(need.value)
        return ("already exists" if truth else "does not exist") if wrong and exact else ""
    if _argument(atom, "callable"):
        return "is not callable" if need.kind == "callable" and not truth else ""
    if counted := _argument(atom, "len"):
        same = need.kind == "items" and spelling(counted) == spelling(need.value)
        return "is too short" if same and _too_short(atom, truth, need.detail) else ""
    return (
        _lack(flow, need, atom, truth, state) if conditions.subject(need.value, state) == atom.subject else ""
    )


def _lack(flow: Flow, need: Need, atom: Atom, truth: bool, state: State) -> str:
    match atom.kind, truth, need.kind:
        case "equals", True, _ if atom.operand is None:
            return "is None" if need.kind not in ("key", "no file") else ""
        case "equals", True, "nonzero" if atom.operand == 0:
            return "is zero"
        case "truthy", False, "items" | "nonzero" | "callable" | "contents":
            return "is empty, zero or None"
        case "truthy", False, "attribute" if _is_none_if_falsy(flow, need.value, need.detail, state):
            return "is None or empty"
        case "contains", False, "key" if flow.conditions.subject(need.detail, state) == atom.operand:
            return f"lacks {english.code(need.detail)}"
        case "instance", True, "attribute" if atom.operand in _BUILT_IN and need.detail in _TEXT_METHODS:
            return "" if hasattr(_BUILT_IN[atom.operand], need.detail) else f"is a `{atom.operand}`"
        case "attribute", False, "attribute" if need.detail == atom.operand:
            return f"has no attribute `{need.detail}`"
    return ""


def _too_short(atom: Atom, truth: bool, wanted: int) -> bool:
    if not truth or type(atom.operand) is not int:
        return False
    return bool(atom.operand - (atom.kind == "<") < wanted)


def _is_none_if_falsy(flow: Flow, value: ast.expr, attribute: str, state: State) -> bool:
    """Whether a value is an object or None, and not a container that may be empty."""
    if any(hasattr(kind, attribute) for kind in (list, dict, str, bytes, set, int)):
        return False
    name = dotted(value)
    origin = state.names.get(name, UNASSIGNED).node
    verb = words(last_name(origin.func))[:1] if isinstance(origin, ast.Call) else ()
    if verb == ("get",) and isinstance(origin, ast.Call) and "request" in dotted(origin.func):
        return False  # an HTTP response with an error status is falsy
    is_match = attribute in ("group", "groups", "groupdict", "span")
    return (
        is_match
        or not _LOOKUPS.isdisjoint(verb)
        or name in flow.optional_parameters
        or _is_set_to_none(flow, name)
    )


def _is_set_to_none(flow: Flow, name: str) -> bool:
    return bool(name) and f" {name} = None" in flow.source.text and "." in name


def _excused(flow: Flow, need: Need, node: ast.AST, state: State) -> bool:
    """Whether the failure is expected, or the container supplies missing keys."""
    if need.kind == "key" and not isinstance(node, ast.Call):
        tested = [flow.conditions.atoms[name] for name in names_in(state.formulas)]
        if any(atom.operand == "int" and spelling(atom.node) == spelling(need.detail) for atom in tested):
            return True  # `in` looked at a list's items, and this is a position
        name = last_name(need.value)
        lines = [line for line in flow.source.lines if any(word in line for word in _FILLS_ITSELF)]
        if any(name in line or "__missing__" in line for line in lines):
            return True
    for statement, _ in flow.statements:
        is_with = isinstance(statement, ast.With) and any(
            word in last_name(item.context_expr).lower()
            for item in statement.items
            for word in _EXPECTS_ERRORS
        )
        if is_with and node in descend(statement):
            return True
        if isinstance(statement, ast.Expr) and statement.value is node and not isinstance(node, ast.Call):
            return True  # evaluated for its error or its side effect
    return impossible(state.formulas, flow.conditions.atoms)


def _finding(flow: Flow, need: Need, lack: str, step: Step, name: str, state: State) -> Iterator[Finding]:
    assert step.test is not None
    tested = flow.conditions.atoms[name].node
    parts = leaves(step.test, step.truth)
    flags = [leaf for leaf in parts if isinstance(leaf.node, ast.Name)]
    leaf = next(iter([leaf for leaf in parts if mentions(leaf.node, tested)] or flags or parts))
    line = need.value.lineno
    problem = f"Line {line} {need.action} {english.code(need.value)}, which {lack} there."
    yield wrong_side(flow, RULE, leaf, state, "That use", problem)
