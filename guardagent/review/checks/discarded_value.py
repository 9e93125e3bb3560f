"""A value that is replaced just where it was given, or passed on only where it is None.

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
from collections.abc import Iterator, Sequence

from guardagent.review.claims import Claim, claim_of
from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow, Side
from guardagent.review.reporting import wrong_side
from guardagent.review.syntax import Leaf, call_in, descend, dotted, is_constant, leaves, mentions, spelling

RULE = "discarded-value"


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for side in flow.sides:
            if (
                side.truth
                and len(side.parts) == 1
                and len(side.block) == 1
                and _tests_presence(*side.parts[0])
            ):
                [(leaf, claim)] = side.parts
                if problem := _overwritten(flow, side, claim) or _passed_on_when_absent(flow, side, claim):
                    yield wrong_side(
                        flow, RULE, leaf, side.branch.state, f"Line {side.block[0].lineno}", problem
                    )
        for branch in flow.branches:
            if isinstance(branch.node, ast.IfExp):
                for truth, arm, other in (
                    (True, branch.node.body, branch.node.orelse),
                    (False, branch.node.orelse, branch.node.body),
                ):
                    leaf, *more = leaves(branch.test, truth)
                    claim = claim_of(leaf)
                    if (
                        not more
                        and _tests_presence(leaf, claim)
                        and _is_absent(claim)
                        and spelling(arm) == spelling(claim.subject)
                        and not _reads(other, claim.subject)
                    ):
                        problem = f"{code(arm)} is chosen only when it has no value, and is dropped when it has one."
                        yield wrong_side(flow, RULE, leaf, branch.state, "That arm", problem)


def _tests_presence(leaf: Leaf, claim: Claim) -> bool:
    return claim.kind in ("given", "member") or claim.subject is leaf.node


def _is_absent(claim: Claim) -> bool:
    return claim.kind in ("given", "truthy") and not claim.holds and bool(dotted(claim.subject))


def _reads(tree: ast.AST | Sequence[ast.AST], value: ast.expr) -> list[ast.expr]:
    return [node for node in mentions(tree, value) if isinstance(getattr(node, "ctx", ast.Load()), ast.Load)]


def _is_fresh(value: ast.expr) -> bool:
    """An empty container."""
    if isinstance(value, ast.Call):
        return dotted(value.func) in ("list", "dict", "set") and not value.args and not value.keywords
    return isinstance(value, ast.List | ast.Dict) and len(descend(value)) == 1


def _overwritten(flow: Flow, side: Side, claim: Claim) -> str:
    first = side.block[0]
    if not (claim.holds and isinstance(first, ast.Assign)) or side.node.orelse:
        return ""
    target, subject = first.targets[0], claim.subject
    if (
        claim.kind == "member"
        and claim.other
        and isinstance(target, ast.Subscript)
        and _is_fresh(first.value)
    ):
        same = spelling(target.value) == spelling(claim.other) and spelling(target.slice) == spelling(subject)
        if same and _reads(side.branch.following[:1], target):
            return f"{code(target)} is emptied when it exists, and is not created when it is missing."
    if claim.kind not in ("given", "truthy") or not dotted(subject) or dotted(target) != dotted(subject):
        return ""
    if _reads(first.value, subject) or is_constant(first.value, None) or is_constant(first.value, False):
        return ""
    name = dotted(subject)
    if name in flow.parameters and side.branch.state.names[name].version == 0:
        earlier = [node for node in _reads(flow.scope, subject) if node.lineno < side.node.lineno]
        if not earlier and _defaults_to_none(flow, name):
            return f"The argument `{name}` is replaced when it is given, and stays None when it is not."
    match side.branch.following:
        case [ast.Return(ast.expr() as returned)] if dotted(returned) == name and isinstance(
            subject, ast.Attribute
        ):
            return f"{code(subject)} is computed only when it already has a value."
    return ""


def _defaults_to_none(flow: Flow, name: str) -> bool:
    assert isinstance(flow.scope, ast.FunctionDef | ast.AsyncFunctionDef)
    given = flow.scope.args
    positional = zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False)
    defaults = [*positional, *zip(given.kwonlyargs, given.kw_defaults, strict=True)]
    return any(parameter.arg == name and is_constant(default, None) for parameter, default in defaults)


def _passed_on_when_absent(flow: Flow, side: Side, claim: Claim) -> str:
    subject = claim.subject
    if not _is_absent(claim) or not _is_handed_over(side.block[0], subject):
        return ""
    if _reads([*side.node.orelse, *side.branch.following], subject):
        return ""
    return f"{code(subject)} is used only when it has no value, and is ignored when it has one."


def _is_handed_over(statement: ast.stmt, subject: ast.expr) -> bool:
    name = dotted(subject)
    if isinstance(statement, ast.Assign) and dotted(statement.value) == name:
        return True
    call = call_in(statement) if isinstance(statement, ast.Expr) else None
    return call is not None and [dotted(argument) for argument in call.args][-1:] == [name]
