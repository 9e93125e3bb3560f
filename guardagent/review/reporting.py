"""Turning what a check saw into a finding with its explanation."""

import ast

from guardagent.review import english
from guardagent.review.atoms import valued
from guardagent.review.finding import Finding
from guardagent.review.fixes import Fix, inverted
from guardagent.review.flow import Flow, Side
from guardagent.review.state import State, Step
from guardagent.review.syntax import Leaf, descend, dotted, text_of


def report(
    flow: Flow, rule: str, node: ast.expr, problem: str, when: str, example: str, fix: Fix | str
) -> Finding:
    (line, column), (last_line, end) = flow.source.start(node), flow.source.end(node)
    words = {dotted(part) or text_of(part) for part in descend(node)}
    return Finding(
        flow.source.path,
        line,
        column + 1,
        rule,
        problem,
        when,
        f"{example}." if example else "",
        fix if isinstance(fix, str) else f"write {english.quoted(fix.text, '`')}.",
        None if isinstance(fix, str) else fix.edit(flow.source),
        scope=flow.name,
        identity=" ".join(sorted(words)),
        last_line=last_line,
        end_column=end + 1,
    )


def wrong_side(
    flow: Flow, rule: str, leaf: Leaf, state: State, what: str, problem: str, fix: Fix | str = ""
) -> Finding:
    """A finding that `what` runs on the wrong side of one part of a condition."""
    whole, part = (_step(flow, *tested, state) for tested in (leaf.condition, (leaf.node, leaf.truth)))
    example = english.example(
        [whole.formula, part.formula], flow.conditions.atoms, [part.formula, whole.formula]
    )
    own = descend(leaf.condition[0])
    enclosing = [step for step in state.path if step.test and step.test not in own]
    when = english.when(what, [*enclosing[-2:], whole])
    return report(
        flow, rule, leaf.written, problem, when, example, fix or inverted(leaf.written, flow.source)
    )


def wrong_block(flow: Flow, rule: str, side: Side, leaf: Leaf, problem: str, fix: Fix | str = "") -> Finding:
    """The same for one side of an `if`."""
    return wrong_side(flow, rule, leaf, side.branch.state, f"Line {side.block[0].lineno} runs", problem, fix)


def _step(flow: Flow, test: ast.expr, truth: bool, state: State) -> Step:
    return Step(valued(flow.conditions.formula(test, state), truth), test, truth)
