"""A condition that always or never holds, or that makes one of its own parts pointless.

Wrong:
    if size != "cup" or size != "pot":
        refuse()
Right:
    if size != "cup" and size != "pot":
        refuse()
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import pairwise

from guardagent.logic.formula import Formula, negate
from guardagent.review import english
from guardagent.review.atoms import literals, valued
from guardagent.review.claims import claim_of
from guardagent.review.english import code, describe
from guardagent.review.finding import Finding
from guardagent.review.fixes import inverted, other_connective
from guardagent.review.flow import Branch, Flow
from guardagent.review.prover import impossible
from guardagent.review.reporting import report, wrong_side
from guardagent.review.state import State, Step
from guardagent.review.syntax import (
    NEGATIVE_OPERATORS,
    descend,
    is_failure,
    leaves,
)

RULE = "contradiction"

_MOST_STEPS = 40


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for node, formula, state in flow.connectives:
            subjects = _subjects(flow, formula)
            if len(set(subjects)) < len(subjects) and not _restates_a_flag(flow, node, state):
                yield from _settled(flow, node, formula, state) or _pointless_parts(flow, node, state)
        for statement, branch in flow.ifs:
            yield from _bare_alternative(flow, branch)
            yield from _ruled_out(flow, statement, branch)


def _subjects(flow: Flow, formula: Formula) -> list[str]:
    return [flow.conditions.atoms[name].subject for name, _, _ in literals(formula)]


def _restates_a_flag(flow: Flow, node: ast.BoolOp, state: State) -> bool:
    """Such as `reading or writing` after `reading = "r" in mode or not writing`, or a chosen default."""
    compound = [value for value in node.values if isinstance(value, ast.Name | ast.IfExp)]
    formulas = [flow.conditions.formula(value, state) for value in compound]
    return isinstance(node.op, ast.Or) and any(len(_subjects(flow, formula)) > 1 for formula in formulas)


def _settled(flow: Flow, node: ast.BoolOp, formula: Formula, state: State) -> list[Finding]:
    atoms, lost = flow.conditions.atoms, isinstance(node.op, ast.And)  # the outcome that it cannot have
    if not impossible([valued(formula, lost)], atoms):
        return []
    problem = f"{code(node)} is {'never' if lost else 'always'} true."
    when = f"It is {str(lost).lower()} only when {describe(node, lost)}, which cannot be."
    example = english.example(
        [valued(flow.conditions.formula(node.values[0], state), lost)], atoms, [formula]
    )
    return [
        report(
            flow,
            RULE,
            node,
            problem,
            when,
            f"{example} gives {not lost}",
            other_connective(node, flow.source),
        )
    ]


def _bare_alternative(flow: Flow, branch: Branch) -> Iterator[Finding]:
    """`size != "cup" or "pot"`."""
    match branch.test:
        case ast.BoolOp(ast.Or(), [ast.Compare(value), ast.Constant(str(text)) as bare]) if text:
            problem = f"{code(bare)} stands alone, so {code(branch.test)} is always true."
            when, example = "The code under it always runs.", f"any {code(value)}"
            yield report(
                flow, RULE, branch.test, problem, when, example, "use `in` or `not in` with a tuple."
            )


def _pointless_parts(flow: Flow, node: ast.BoolOp, state: State) -> Iterator[Finding]:
    """Such as the second test in `"." not in host and not host.endswith(".local")`."""
    atoms = flow.conditions.atoms
    parts = [leaf for leaf in leaves(node, isinstance(node.op, ast.And)) if leaf.certain]
    for first, second in pairwise(parts):
        cause, effect = (
            valued(flow.conditions.formula(leaf.node, state), leaf.truth) for leaf in (first, second)
        )
        guard = claim_of(first)
        # A test that something is there lets the next one matter. A test that it is not, does the reverse.
        absent = guard.kind in ("given", "member") and not guard.holds and len(_subjects(flow, cause)) == 1
        if (
            absent
            and cause != effect
            and claim_of(second).kind != "instance"
            and impossible([cause, negate(effect)], atoms)
        ):
            problem = f"{code(second.written)} cannot matter once {describe(first.node, first.truth)}."
            alone = first._replace(condition=(first.node, first.truth))
            yield wrong_side(flow, RULE, alone, state, "That test is made", problem)


def _ruled_out(flow: Flow, node: ast.If, branch: Branch) -> Iterator[Finding]:
    """A branch that an earlier test has made unreachable."""
    atoms, subjects = flow.conditions.atoms, set(_subjects(flow, branch.formula))
    for step in branch.state.path[-_MOST_STEPS:]:
        earlier = step.origin
        if not isinstance(earlier, ast.If) or subjects.isdisjoint(_subjects(flow, step.formula)):
            continue
        if impossible([step.formula, branch.formula], atoms) and not impossible([branch.formula], atoms):
            if not _is_leftover(earlier, step.truth, node):
                yield _unreachable(flow, step, earlier.test, branch)
            return


def _is_leftover(earlier: ast.If, held: bool, node: ast.If) -> bool:
    """Whether a dead branch is a harmless repeat, or a second line of defence."""
    kinds = {type(part) for part in descend([earlier.test, node.test])}
    if is_failure(node.body[-1]) and not (ast.Not in kinds and ast.BoolOp in kinds and not held):
        return True
    repeats = not held and ast.dump(earlier.body[-1]) == ast.dump(node.body[-1])
    return repeats or kinds.isdisjoint({ast.Not, ast.BoolOp, *NEGATIVE_OPERATORS})


def _unreachable(flow: Flow, culprit: Step, earlier: ast.expr, branch: Branch) -> Finding:
    connective = next((part for part in descend(earlier) if isinstance(part, ast.BoolOp)), None)
    example = english.example([branch.formula], flow.conditions.atoms, [branch.formula, culprit.formula])
    line = branch.test.lineno
    return report(
        flow,
        RULE,
        earlier if connective else branch.test,
        f"Line {earlier.lineno} rules out {code(branch.test)} on line {line}, so that branch never runs.",
        english.when(f"Line {line} runs", [culprit]),
        f"{example} would take the branch, but line {earlier.lineno} turns it away",
        other_connective(connective, flow.source) if connective else inverted(branch.test, flow.source),
    )
