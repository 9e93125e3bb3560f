"""What one part of a condition says, in a form that can be held against words."""

import ast
from typing import Literal, NamedTuple

from guardagent.review.conditions import VARIES, constant
from guardagent.review.syntax import NEGATIVE_OPERATORS, Leaf, counted_in, is_constant, last_name, text_of

_AS_COMPARISON = {
    ast.Lt: (False, False),
    ast.LtE: (False, True),
    ast.Gt: (True, False),
    ast.GtE: (True, True),
}


_EXIT_CODES = ("rc", "returncode", "retcode", "exit_code", "exitcode", "exit_status")


class Claim(NamedTuple):
    # truthy: `subject` is truthy. given: it is not None. member: it is in `other`. is: it equals the constant
    # `other`. equal: it equals the variable `other`. instance: it is an `other`. above: it exceeds `other`.
    kind: Literal["truthy", "given", "member", "is", "equal", "instance", "above"]
    holds: bool
    subject: ast.expr
    other: ast.expr | None = None

    @property
    def name(self) -> str:
        return last_name(self.subject)

    @property
    def other_name(self) -> str:
        return "" if self.other is None else text_of(self.other) or last_name(self.other)


def claim_of(leaf: Leaf) -> Claim:
    node, truth = leaf.node, leaf.truth
    match node:
        case ast.Compare(left, [operator], [right]):
            return _comparison(left, operator, right, truth != isinstance(operator, NEGATIVE_OPERATORS))
        case ast.Call(ast.Name("isinstance" | "issubclass"), [subject, kind]):
            return Claim("instance", truth, subject, kind)
        case ast.Call(ast.Name("hasattr"), [owner, attribute]):
            return Claim("member", truth, attribute, owner)
        case ast.Call(ast.Name("len"), [subject]):
            return Claim("truthy", truth, subject)
        case ast.Call(ast.Attribute(container, "contains" | "has_key"), [item, *_]):
            return Claim("member", truth, item, container)
    return Claim("truthy", truth, node)


def _comparison(left: ast.expr, operator: ast.cmpop, right: ast.expr, holds: bool) -> Claim:
    if isinstance(operator, ast.In | ast.NotIn):
        return Claim("member", holds, left, right)
    swapped = constant(left) is not VARIES and constant(right) is VARIES and not isinstance(right, ast.Tuple)
    subject, other = (right, left) if swapped else (left, right)
    counted = counted_in(subject)
    bound = constant(other)
    if type(operator) in _AS_COMPARISON:
        greater, or_equal = _AS_COMPARISON[type(operator)]
        greater = greater != swapped
        if counted and bound == (greater == or_equal):  # `> 0`, `>= 1`, `< 1` and `<= 0`
            return Claim("truthy", holds == greater, counted)
        return Claim("above", holds == greater, subject, other)
    if is_constant(other, None):
        return Claim("given", not holds, subject)
    if isinstance(bound, bool):
        return Claim("truthy", holds == bound, subject)
    if counted and bound == 0:
        return Claim("truthy", not holds, counted)

    return Claim("equal" if bound is VARIES else "is", holds, subject, other)


def success_in(claim: Claim) -> bool | None:
    """Whether a claim says that an exit code or an HTTP status reports success."""
    value = constant(claim.other) if claim.kind == "is" and claim.other else None
    is_success = (
        value == 200 if claim.name in ("status_code", "status") else claim.name in _EXIT_CODES and value == 0
    )
    return claim.holds if is_success else None
