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
from guardagent.review.reporting import wrong_block, wrong_side
from guardagent.review.syntax import (
    Leaf,
    blocks,
    call_in,
    descend,
    dotted,
    is_conditional,
    is_failure,
    last_name,
    leaves,
    mentions,
    reads,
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
                    yield wrong_block(flow, RULE, side, leaf, problem)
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
                # A falsy object, such as a refusal, may have something to tell a function.
                informative = claim.kind == "truthy" and isinstance(arm, ast.Call)
                absent = not (more or informative or claim.holds) and _tests_presence(leaf, claim)
                if (
                    absent
                    and reads(arm, claim.subject)
                    and not reads(other, claim.subject)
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
    match side.block[0]:
        case ast.Expr(ast.Call(ast.Attribute(owner, "add" | "append"), [item])):
            if spelling(owner) == spelling(claim.other) and spelling(item) == spelling(claim.subject):
                return f"{code(item)} is added to {code(owner)} only when it is there already."
    target, value = _only_assignment(side)
    if target is None or value is None:
        return ""
    table = spelling(claim.other)
    entry = spelling(target) == f"{table}[{spelling(claim.subject)}]" and not mentions(value, claim.other)
    attribute = spelling(target) == f"{table}.{text_of(claim.subject)}" and not mentions(value, target)
    return _computed_again(target) if (entry or attribute) and _is_needed(target, side) else ""


def _is_needed(target: ast.expr, side: Side) -> bool:
    """Whether the statement after the `if` relies on the target, whichever way the test went."""
    after = side.branch.following[0] if side.branch.following else None
    if after is None or blocks(after) or is_conditional(after):
        return False
    needed = [need.value for node in descend(after) for need in needs_of(node)]
    needed += [after.value] if isinstance(after, ast.Return) and after.value else []
    needed += reads(after, target) if isinstance(target, ast.Subscript) else []
    return spelling(target) in map(spelling, needed)


def _computed_again(target: ast.expr) -> str:
    return f"{code(target)} is given a value only when it has one already."


def _wrapped_again(side: Side, claim: Claim) -> str:
    match _only_assignment(side):
        case ast.Name(name), ast.List([ast.Name(wrapped)]) if claim.holds and claim.other:
            kinds = set(map(dotted, descend(claim.other)))
            if name == wrapped == dotted(claim.subject) and kinds & {"list", "str", "dict"} == {"list"}:
                return f"`{name}` is wrapped in a list only when it is a list already."
    return ""


def _overwritten(flow: Flow, side: Side, claim: Claim) -> str:
    target, value = _only_assignment(side)
    subject, name = claim.subject, spelling(claim.subject)
    if target is None or value is None or spelling(target) != name or reads(value, subject):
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
        node.lineno < side.node.lineno for node in reads(flow.scope, subject)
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
        or len(reads(side.block, subject)) < len(mentions(side.block, subject))
    ):
        return ""
    if not isinstance(subject, ast.Name) and (not side.truth or first is not side.block[0]):
        return ""  # a call may have set it since
    elsewhere = set(reads(flow.scope, subject)) - set(descend([node.test, *side.block]))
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
    """Whether a statement stores, returns or passes on a value, and neither fills it nor complains of it."""
    if not isinstance(statement, ast.Expr | ast.Assign | ast.Return | ast.Raise | ast.AugAssign):
        return False
    nodes, call, name = descend(statement), call_in(statement), dotted(value)
    if is_failure(statement) or (
        call and last_name(call) in _REPORTS
    ):  # but `raise Invalid(errors)` needs some
        return call is not None and [*map(dotted, call.args)] == [name] and name.endswith("s")
    opened = {node.value for node in nodes if isinstance(node, ast.Attribute | ast.Subscript)}
    decides = is_conditional(statement) or any(isinstance(node, ast.Compare) for node in nodes)
    return not decides and opened.isdisjoint(mentions(statement, value))
