"""A value that is replaced just where it was given, or is used only where it is absent.

Wrong:
    def connect(timeout=None):
        if timeout is not None:
            timeout = 30
        return dial(timeout)
Right:
    def connect(timeout=None):
        if timeout is None:
            timeout = 30
        return dial(timeout)
"""

import ast
import re
from collections.abc import Iterator, Sequence

from guardagent.review.claims import Claim, claim_of
from guardagent.review.conditions import called_name
from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.needs import needs_of
from guardagent.review.reporting import wrong_side
from guardagent.review.syntax import (
    Leaf,
    blocks,
    call_in,
    descend,
    dotted,
    is_failure,
    last_name,
    leaves,
    mentions,
    spelling,
    text_of,
)

RULE = "discarded-value"

_REPORTS = ("debug", "info", "warning", "warn", "print", "setattr")
_ABSENCE = re.compile("required|missing|must|empty|None")


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            if len(side.parts) == 1:
                [(leaf, claim)] = side.parts
                if problem := _problem(flow, side, leaf, claim):
                    yield wrong_side(
                        flow, RULE, leaf, side.branch.state, f"Line {side.block[0].lineno} runs", problem
                    )
        yield from _conditional_expressions(flow)


def _problem(flow: Flow, side: Side, leaf: Leaf, claim: Claim) -> str:
    if claim.kind == "member":
        return _entry_reset(side, claim)
    if claim.kind == "instance":
        return _wrapped_again(side, claim)
    if not _tests_presence(leaf, claim):
        return ""
    return _overwritten(flow, side, claim) if claim.holds else _used_only_when_absent(flow, side, claim)


def _conditional_expressions(flow: Flow) -> Iterator[Finding]:
    for node, test, _, state, _ in flow.branches:
        if isinstance(node, ast.IfExp):
            for truth, arm, other in ((True, node.body, node.orelse), (False, node.orelse, node.body)):
                leaf, *more = leaves(test, truth)
                claim = claim_of(leaf)
                absent = not more and _tests_presence(leaf, claim) and not claim.holds
                if (
                    absent
                    and _reads(arm, claim.subject)
                    and not _reads(other, claim.subject)
                    and _is_unrelated(other, claim)
                ):
                    yield wrong_side(
                        flow, RULE, leaf, state, f"{code(arm)} is chosen", _ignored(claim.subject)
                    )


def _is_unrelated(arm: ast.expr, claim: Claim) -> bool:
    """Whether an arm is neither the value's owner nor something made from the value earlier."""
    return not any(
        claim.name in node.id or dotted(claim.subject).startswith(f"{node.id}.")
        for node in descend(arm)
        if isinstance(node, ast.Name)
    )


def _tests_presence(leaf: Leaf, claim: Claim) -> bool:
    return (claim.kind == "given" or claim.subject is leaf.node) and (
        bool(dotted(claim.subject)) or _is_entry(claim.subject)
    )


def _is_entry(node: ast.expr) -> bool:
    return bool(last_name(node)) and (
        isinstance(node, ast.Subscript) or (isinstance(node, ast.Call) and called_name(node) == "get")
    )


def _reads(tree: ast.AST | Sequence[ast.AST], value: ast.expr) -> list[ast.expr]:
    return [
        node
        for node in mentions(tree, value)
        if not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    ]


def _ignored(subject: ast.expr) -> str:
    return f"{code(subject)} is used only when it has no value, and is ignored when it has one."


def _only_assignment(side: Side) -> tuple[ast.expr, ast.expr] | tuple[None, None]:
    match side.node:
        case ast.If(_, [ast.Assign([target], value)], []) if side.truth:
            return target, value
    return None, None


def _entry_reset(side: Side, claim: Claim) -> str:
    """`if key in cache: cache[key] = load(key)`, and `if item in seen: seen.add(item)`."""
    if not (claim.holds and claim.other and side.truth):
        return ""
    table, key = spelling(claim.other), spelling(claim.subject)
    match side.block[0]:
        case ast.Expr(ast.Call(ast.Attribute(owner, "add" | "append"), [item])) if (
            spelling(owner),
            spelling(item),
        ) == (table, key):
            return f"{code(item)} is added to {code(owner)} only when it is there already."
    target, value = _only_assignment(side)
    if target and value and spelling(target) in (f"{table}[{key}]", f"{table}.{text_of(claim.subject)}"):
        if not mentions(value, claim.other) or isinstance(target, ast.Attribute):
            return _computed_again(target) if not mentions(value, target) and _is_needed(target, side) else ""
    return ""


def _is_needed(target: ast.expr, side: Side) -> bool:
    """Whether the statement after the `if` relies on the target, whichever way the test went."""
    for statement in side.branch.following[:1]:
        if not blocks(statement) and not any(
            isinstance(node, ast.IfExp | ast.BoolOp) for node in descend(statement)
        ):
            needs = [need.value for node in descend(statement) for need in needs_of(node)]
            returned = [statement.value] if isinstance(statement, ast.Return) and statement.value else []
            return spelling(target) in map(spelling, needs + returned) or (
                isinstance(target, ast.Subscript) and bool(_reads(statement, target))
            )
    return False


def _computed_again(target: ast.expr) -> str:
    return f"{code(target)} is given a value only when it has one already."


def _wrapped_again(side: Side, claim: Claim) -> str:
    match _only_assignment(side):
        case ast.Name(name), ast.List([ast.Name(wrapped)]) if name == wrapped == dotted(claim.subject):
            if (
                claim.holds
                and claim.other
                and "list" in map(dotted, descend(claim.other))
                and not {"str", "dict"} & {*map(dotted, descend(claim.other))}
            ):
                return f"`{name}` is wrapped in a list only when it is a list already."
    return ""


def _overwritten(flow: Flow, side: Side, claim: Claim) -> str:
    target, value = _only_assignment(side)
    subject, name = claim.subject, spelling(claim.subject)
    if target is None or value is None or spelling(target) != name or _reads(value, subject):
        return ""
    if isinstance(value, ast.Constant) and (not value.value or value.value is True):
        return ""  # a reset, or a conversion to a flag
    if isinstance(subject, ast.Attribute):
        return _computed_again(subject) if _is_needed(subject, side) else ""
    bound = side.branch.state.names.get(name)
    looked_up = (
        bound
        and isinstance(bound.node, ast.Call)
        and last_name(bound.node.func) in ("get", "pop", "getenv", "getattr")
    )
    given = bound and bound.version == 0 and name in flow.optional_parameters
    if (given or looked_up) and not any(
        node.lineno < side.node.lineno for node in _reads(flow.scope, subject)
    ):
        return f"`{name}` is replaced when it is given, and stays None when it is not."
    return ""


def _used_only_when_absent(flow: Flow, side: Side, claim: Claim) -> str:
    subject, node = claim.subject, side.node
    if not side.truth and not side.implicit and isinstance(side.block[0], ast.If):
        return ""
    name = spelling(subject)
    first = next((statement for statement in side.block[:3] if mentions(statement, subject)), None)
    if (
        first is None
        or not _is_handed_over(first, subject)
        or len(_reads(side.block, subject)) < len(mentions(side.block, subject))
    ):
        return ""
    if not isinstance(subject, ast.Name) and (not side.truth or first is not side.block[0]):
        return ""  # a call may have set it since
    elsewhere = set(_reads(flow.scope, subject)) - set(descend([node.test, *side.block]))
    # A flag that is passed on as False, and an argument that is refused, have had their effect.
    is_flag = claim.kind == "truthy" and name in flow.parameters and name not in flow.optional_parameters
    refused = (
        side.implicit
        and is_failure(node.body[-1])
        and name in flow.parameters
        and not _ABSENCE.search(ast.unparse(node.body[-1]))
    )
    return "" if elsewhere or is_flag or refused else _ignored(subject)


def _is_handed_over(statement: ast.stmt, value: ast.expr) -> bool:
    """Whether a statement stores, returns or passes on a value, as opposed to filling it or complaining of it."""
    if not isinstance(statement, ast.Expr | ast.Assign | ast.Return | ast.Raise | ast.AugAssign):
        return False
    nodes, call = descend(statement), call_in(statement)
    if is_failure(statement) or (call and last_name(call) in _REPORTS):
        return (
            call is not None and [*map(dotted, call.args)] == [dotted(value)] and dotted(value).endswith("s")
        )
    opened = {node.value for node in nodes if isinstance(node, ast.Attribute | ast.Subscript)}
    decides = any(isinstance(node, ast.IfExp | ast.BoolOp | ast.Compare | ast.Lambda) for node in nodes)
    return not decides and opened.isdisjoint(mentions(statement, value))
