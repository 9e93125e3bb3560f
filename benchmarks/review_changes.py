"""Flips negations at random in real code, and rewrites conditions without changing their meaning.

    python benchmarks/review_changes.py [FOLDER...] [--count 1000] [--seed 0]

With no folder, it uses the standard library. Each change is made alone, to one file of up to 1,500 lines.
"""

import argparse
import ast
import copy
import random
import sysconfig
from collections import Counter
from pathlib import Path

from guardagent.review import review_source
from guardagent.review.source import Source

OPPOSITES = {ast.Eq: ast.NotEq, ast.Is: ast.IsNot, ast.In: ast.NotIn, ast.Lt: ast.GtE, ast.Gt: ast.LtE}
OPPOSITES |= {other: one for one, other in OPPOSITES.items()}
MIRRORS = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}


def is_not(node):
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def is_comparison(node):
    return isinstance(node, ast.Compare) and len(node.ops) == 1


def opposite(node):
    if is_not(node):
        return node.operand
    if is_comparison(node):
        return ast.Compare(node.left, [OPPOSITES[type(node.ops[0])]()], node.comparators)
    return ast.UnaryOp(ast.Not(), node)


def flippable(tree):
    """Every test and every part of one, and every comparison or `not` elsewhere."""
    found = []
    for node in ast.walk(tree):
        tests = [node.test] if hasattr(node, "test") else list(getattr(node, "ifs", []))
        for test in tests:
            tests += test.values if isinstance(test, ast.BoolOp) else []
        found += [*tests, node] if is_not(node) or is_comparison(node) else tests
    quoted = {part for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for part in ast.walk(node)}
    return [
        node for node in dict.fromkeys(found) if not isinstance(node, ast.Constant) and node not in quoted
    ]


def flip(source, chance):
    """The changed text, with its comments, and the lines of the flipped expression."""
    if not (nodes := flippable(source.tree)):
        return None
    node = chance.choice(nodes)
    before = source.between((1, 0), source.start(node))
    after = source.between(source.end(node), (len(source.lines), len(source.lines[-1])))
    padding = "\n" * (node.end_lineno - node.lineno)
    return f"{before}({ast.unparse(opposite(node))}{padding}){after}", range(
        node.lineno - 3, node.end_lineno + 4
    )


def de_morgan(node):
    if isinstance(getattr(node, "test", None), ast.BoolOp):
        other = ast.Or() if isinstance(node.test.op, ast.And) else ast.And()
        node.test = ast.UnaryOp(ast.Not(), ast.BoolOp(other, list(map(opposite, node.test.values))))
        return node
    return None


def negated_opposite(node):
    if hasattr(node, "test"):
        node.test = ast.UnaryOp(ast.Not(), opposite(node.test))
        return is_not(node.test.operand) or is_comparison(node.test.operand)
    return None


def mirrored_comparison(node):
    if is_comparison(node) and type(node.ops[0]) in MIRRORS:
        node.left, node.ops, node.comparators = (
            node.comparators[0],
            [MIRRORS[type(node.ops[0])]()],
            [node.left],
        )
        return node
    return None


def swapped_branches(node):
    if isinstance(node, ast.If | ast.IfExp) and node.orelse:
        node.test, node.body, node.orelse = opposite(node.test), node.orelse, node.body
        return node
    return None


def nested_ifs(node):
    match node:
        case ast.If(ast.BoolOp(ast.And(), [first, second]), body, []):
            node.test, node.body = first, [ast.If(second, body, [])]
            return node


def guard_clause(node):
    match node:
        case (
            ast.For(body=[*start, ast.If(test, body, [])])
            | ast.FunctionDef(body=[*start, ast.If(test, body, [])])
        ):
            leave = ast.Continue() if isinstance(node, ast.For) else ast.Return()
            node.body = [*start, ast.If(opposite(test), [leave], []), *body]
            return node


def swapped_exits(node):
    match node:
        case ast.FunctionDef(
            body=[*start, ast.If(test, [*_, ast.Return() | ast.Raise()] as body, []), ast.Return() as last]
        ):
            node.body = [*start, ast.If(opposite(test), [last], []), *body]
            return node


def extracted_flag(node):
    match node:
        case ast.FunctionDef(body=[*start, ast.If(test, body, orelse), last]):
            flag = ast.Assign([ast.Name("outcome_")], opposite(test), lineno=0)
            node.body = [*start, flag, ast.If(opposite(ast.Name("outcome_")), body, orelse), last]
            return node


REWRITES = (
    de_morgan, negated_opposite, mirrored_comparison, swapped_branches, nested_ifs, guard_clause,
    swapped_exits, extracted_flag,
)  # fmt: skip


def rewrite(source, how, chance):
    """The text before and after, or None if the rewrite fits nowhere."""
    before = ast.unparse(source.tree)
    nodes = list(ast.walk(source.tree))
    chance.shuffle(nodes)
    node = next((node for node in nodes if how(copy.copy(node))), None)
    return node and how(node) and (before, ast.unparse(source.tree))


def sources(folders, chance):
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    while True:
        file = chance.choice(files)
        try:
            text = file.read_text(encoding="utf-8")
            if text.count("\n") <= 1500:
                yield Source(text, str(file))
        except (SyntaxError, ValueError):
            continue


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[Path(sysconfig.get_path("stdlib"))])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    stream, tally = sources(options.folders, chance), Counter()
    while tally["flips"] < options.count:
        if flipped := flip(source := next(stream), chance):
            text, lines = flipped
            near = [
                f
                for f in review_source(text, earlier=source.text)
                if f.line <= lines.stop and f.last_line >= lines.start
            ]
            tally.update({"flips", *("found by the plain review" for f in near if f.level == "error")})
            tally["reported by --diff"] += bool(near)
            if not near:
                print(f"missed: {source.path}:{lines.start + 3}")
    while tally["rewrites"] < options.count:
        how = REWRITES[tally["rewrites"] % len(REWRITES)]
        if versions := rewrite(source := next(stream), how, chance):
            found = review_source(versions[1], earlier=versions[0])
            tally.update(["rewrites", *["rewrites reported"] * bool(found)])
            for finding in found:
                print(f"{how.__name__} in {source.path}: {finding.problem}")
    for name in ("flips", "reported by --diff", "found by the plain review", "rewrites", "rewrites reported"):
        print(f"{tally[name]:5} {name}")


if __name__ == "__main__":
    main()
