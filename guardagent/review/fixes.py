"""Suggested rewrites, which keep the layout and comments of the code that they replace."""

import ast
import re
from itertools import pairwise
from typing import NamedTuple

from guardagent.review.finding import Edit
from guardagent.review.source import Source

_OPPOSITES = {
    ast.Eq: "!=", ast.NotEq: "==", ast.Is: "is not", ast.IsNot: "is", ast.In: "not in", ast.NotIn: "in",
    ast.Lt: ">=", ast.LtE: ">", ast.Gt: "<=", ast.GtE: "<",
}  # fmt: skip
_OPERATOR = re.compile(r"#.*|(\bis\s+not\b|\bnot\s+in\b|\b(?:is|in|and|or)\b|[=!<>]=|[<>])")


class Fix(NamedTuple):
    node: ast.expr
    text: str

    def edit(self, source: Source) -> Edit:
        (first, start), (last, end) = source.start(self.node), source.end(self.node)
        return Edit(first, last, source.lines[first - 1][:start] + self.text + source.lines[last - 1][end:])


def inverted(node: ast.expr, source: Source) -> Fix | str:
    if not _is_as_written(node, source):
        return "move this code to the other case."
    text = source.segment(node)
    match node:
        case ast.UnaryOp(ast.Not()):
            return Fix(node, text.removeprefix("not").lstrip(" "))
        case ast.Compare(left, [operator], [right]):
            return _with_operator(node, [left, right], _OPPOSITES[type(operator)], source)
        case ast.Constant(bool(value)):
            return Fix(node, str(not value))
        case ast.BoolOp() | ast.Compare() | ast.IfExp() | ast.NamedExpr():
            return Fix(node, f"not ({text})")
    return Fix(node, f"not {text}")


def other_connective(node: ast.BoolOp, source: Source) -> Fix | str:
    if not _is_as_written(node, source):
        return "correct the pattern or its guard."
    return _with_operator(node, node.values, "or" if isinstance(node.op, ast.And) else "and", source)


def replaced(node: ast.expr, earlier: ast.expr, source: Source, earlier_source: Source) -> Fix | str:
    if not (_is_as_written(node, source) and _is_as_written(earlier, earlier_source)):
        return "restore the earlier condition."
    return Fix(node, earlier_source.segment(earlier))


def _is_as_written(node: ast.expr, source: Source) -> bool:
    """False for a test that stands for a `case`, or whose place in an f-string the parser misreports."""
    try:
        return ast.dump(ast.parse(f"({source.segment(node)})", mode="eval").body) == ast.dump(node)
    except SyntaxError:
        return False


def _with_operator(node: ast.expr, operands: list[ast.expr], operator: str, source: Source) -> Fix:
    text, position = "", source.start(node)
    for left, right in pairwise(operands):
        gap = source.between(source.end(left), source.start(right))
        text += source.between(position, source.end(left))
        text += _OPERATOR.sub(lambda found: operator if found[1] else found[0], gap)
        position = source.start(right)
    return Fix(node, text + source.between(position, source.end(node)))
