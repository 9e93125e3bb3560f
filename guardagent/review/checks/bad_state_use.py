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
from guardagent.review.reporting import wrong_block, wrong_side
from guardagent.review.state import UNASSIGNED, State, Step
from guardagent.review.syntax import descend, dotted, is_conditional, last_name, leaves, mentions, spelling

RULE = "bad-state-use"

_EXISTENCE_TESTS = ("exists", "lexists", "isfile", "isdir", "is_file", "is_dir")
_FILLS_ITSELF = ("defaultdict", "Counter", "__missing__")
_LOOKUPS = frozenset({"get", "getattr", "first", "match", "search", "find", "lookup"})
_BUILT_IN = {kind.__name__: kind for kind in (str, bytes, list, tuple, dict, set)}
_ON_HANDLES = (
    "group",
    "groups",
    "groupdict",
    "span",
    "close",
    "cancel",
    "stop",
    "terminate",
    "kill",
    "disconnect",
)
_TEXT_METHODS = ("encode", "decode", "split", "strip", "append")
_EXPECTS_ERRORS = ("raises", "suppress")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        if flow.conditions.atoms:
            yield from _uses(flow)
            yield from _half_guarded(flow)


def _half_guarded(flow: Flow) -> Iterator[Finding]:
    """`if a is None or a.is_empty` and `if a is not None or b is not None`, before code that needs them."""
    for side in flow.sides:
        test = side.node.test
        if (
            not isinstance(test, ast.BoolOp)
            or len(side.parts) != len(test.values)
            or side.parts[0][0].certain
        ):
            continue
        tested = [(leaf, claim) for leaf, claim in side.parts if claim.kind == "given"]
        opening = descend(side.opening[:1]) if tested else []
        if not opening or is_conditional(side.opening[0]):
            continue
        needed = {spelling(need.value) for node in opening for need in needs_of(node) if need.kind != "key"}
        exposed = [(leaf, claim) for leaf, claim in tested if spelling(claim.subject) in needed]
        for leaf, claim in exposed:
            if not claim.holds or len(exposed) == len(side.parts):
                problem = f"The next statement needs {english.code(claim.subject)}, which can be None there."
                absent = leaf._replace(truth=leaf.truth != claim.holds, written=test)
                fix = other_connective(test, flow.source) if claim.holds else "handle None on its own."
                yield wrong_block(flow, RULE, side, absent, problem, fix)
                break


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
    if step.test is None or isinstance(step.origin, ast.Assert):  # tests probe empty things on purpose
        return
    for name, truth, certain in literals(step.formula):
        atom = flow.conditions.atoms[name]
        value = _asked_about(atom.node)
        if certain and (not truth or atom.kind != "truthy" or last_name(atom.node) in _EXISTENCE_TESTS):
            yield from {(dotted(node) or last_name(node), name, truth) for node in (value, atom.node) if node}


def _asked_about(node: ast.expr) -> ast.expr | None:
    """The `x` of `len(x)`, `callable(x)`, `exists(x)`, `x.exists()` or `x.get(key)`."""
    match node:
        case ast.Call(ast.Attribute(table, "get"), [_]):
            return table
        case ast.Call(function, arguments) if last_name(function) in ("len", "callable", *_EXISTENCE_TESTS):
            return arguments[0] if arguments else getattr(function, "value", None)
    return None


def _unmet(flow: Flow, need: Need, atom: Atom, truth: bool, state: State) -> str:
    """What an atom says that the value is, if the use cannot bear that."""
    conditions = flow.conditions
    if conditions.subject(atom.node, state) != atom.subject:
        return ""
    if atom.contents and conditions.contents(atom.node, state) != atom.contents:
        return ""
    if conditions.subject(need.value, state) == atom.subject:
        return _lack(flow, need, atom, truth, state)
    asked = _asked_about(atom.node)
    if isinstance(atom.node, ast.Call) and asked and spelling(asked) == spelling(need.value):
        return _answer(atom.node, need, atom, truth)
    return ""


def _answer(question: ast.Call, need: Need, atom: Atom, truth: bool) -> str:
    """The same, where the test called a function on the value."""
    falsy = (atom.kind, truth) == ("truthy", False)
    match last_name(question.func), need.kind:
        case "len", "items" if truth and type(atom.operand) is int:
            return "is too short" if atom.operand - (atom.kind == "<") < need.detail else ""
        case "callable", "callable" if falsy:
            return "is not callable"
        case "get", "key" if falsy or (atom.kind, atom.operand, truth) == ("equals", None, True):
            return (
                f"has no value for {english.code(need.detail)}"
                if spelling(need.detail) == spelling(question.args[0])
                else ""
            )
        case test, "no file" if test in _EXISTENCE_TESTS and atom.kind == "truthy" and truth:
            return "already exists"
        case test, "file" if falsy and test in ("exists", f"is{need.detail}", f"is_{need.detail}"):
            return "does not exist"
    return ""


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


def _is_none_if_falsy(flow: Flow, value: ast.expr, attribute: str, state: State) -> bool:
    """Whether a value is an object or None, and not a container that may be empty."""
    if any(hasattr(kind, attribute) for kind in _BUILT_IN.values()):
        return False
    name = dotted(value)
    origin = state.names.get(name, UNASSIGNED).node
    source = dotted(origin.func) if isinstance(origin, ast.Call) else ""
    # An HTTP response with an error status is falsy.
    looked_up = not _LOOKUPS.isdisjoint(words(source.rpartition(".")[2])[:1]) and "request" not in source
    optional = name in flow.optional_parameters or ("." in name and f" {name} = None" in flow.source.text)
    return attribute in _ON_HANDLES or looked_up or optional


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
    yield wrong_side(flow, RULE, leaf, state, "That use runs", problem)
