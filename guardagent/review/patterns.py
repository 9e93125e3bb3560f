"""`match` patterns as ordinary conditions."""

import ast

from guardagent.review import syntax


def captures(pattern: ast.pattern) -> list[str]:
    names = (getattr(node, "name", None) or getattr(node, "rest", None) for node in syntax.descend(pattern))
    return [name for name in names if name]


def pattern_test(subject: ast.expr, pattern: ast.pattern) -> ast.expr:
    """The condition that a `case` stands for."""
    match pattern:
        case ast.MatchValue(value):
            return ast.Compare(subject, [ast.Eq()], [value])
        case ast.MatchSingleton(value):
            return ast.Compare(subject, [ast.Is()], [ast.Constant(value)])
        case ast.MatchAs(inner):
            return pattern_test(subject, inner) if inner else ast.Constant(True)
        case ast.MatchOr(options):
            return ast.BoolOp(ast.Or(), [pattern_test(subject, option) for option in options])
        case ast.MatchClass(kind, [], names, inner_patterns):
            fields = map(
                pattern_test, [ast.Attribute(subject, name, ast.Load()) for name in names], inner_patterns
            )
            is_instance = ast.Call(ast.Name("isinstance"), [subject, kind], [])
            return ast.BoolOp(ast.And(), [is_instance, *fields]) if names else is_instance
        case ast.MatchSequence(parts) if isinstance(subject, ast.Tuple) and len(parts) == len(subject.elts):
            if not any(isinstance(part, ast.MatchStar | ast.Starred) for part in [*parts, *subject.elts]):
                return ast.BoolOp(ast.And(), list(map(pattern_test, subject.elts, parts)))
    return ast.Call(ast.Name("matches"), [subject, ast.Constant(ast.unparse(pattern))], [])
