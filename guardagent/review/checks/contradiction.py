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

from guardagent.logic.formula import And, Formula, Or, negate
from guardagent.review import english
from guardagent.review.atoms import literals
from guardagent.review.finding import Finding
from guardagent.review.fixes import inverted, other_connective
from guardagent.review.flow import Branch, Flow
from guardagent.review.prover import impossible
from guardagent.review.reporting import report, wrong_side
from guardagent.review.state import State, Step
from guardagent.review.syntax import (
    NEGATIVE_OPERATORS,
    descend,
    dotted,
    is_constant,
    is_failure,
    leaves,
    mentions,
    statements,
)

RULE = "contradiction"
_MOST_STEPS = 40


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for node, formula, state in flow.connectives:
            yield from _settled(flow, node, formula, state)
        for node_if, branch in flow.ifs:
            yield from _ruled_out(flow, node_if, branch)
        yield from _stuck_variables(flow)
        yield from _idle_assignments(flow)


def _subjects(flow: Flow, formula: Formula) -> list[str]:
    return [flow.conditions.atoms[name].subject for name, _, _ in literals(formula)]


def _settled(flow: Flow, node: ast.BoolOp, formula: Formula, state: State) -> Iterator[Finding]:
    atoms, conjunction = flow.conditions.atoms, isinstance(node.op, ast.And)
    if _is_bare_alternative(node):
        problem = f"{english.code(node.values[-1])} stands alone, so {english.code(node)} is always true."
        fix = "compare the value with each alternative, or use `in` or `not in`."
        if any(branch.test is node for branch in flow.branches):
            yield report(flow, RULE, node, problem, "The code under it always runs.", "`x = object()`", fix)
    subjects = _subjects(flow, formula)
    if (
        len(set(subjects)) == len(subjects)
        or not isinstance(formula, And | Or)
        or isinstance(node.values[-1], ast.IfExp)
    ):
        return
    if not conjunction and any(
        isinstance(value, ast.Name) and len(_subjects(flow, flow.conditions.formula(value, state))) > 1
        for value in node.values
    ):
        return  # it restates how its flags were defined
    if impossible([formula if conjunction else negate(formula)], atoms):
        first = flow.conditions.formula(node.values[0], state)
        yield report(
            flow,
            RULE,
            node,
            f"{english.code(node)} is {'never' if conjunction else 'always'} true.",
            f"It is false only when {english.describe(node, False)}, which cannot be."
            if not conjunction
            else f"It is true only when {english.describe(node)}, which cannot be.",
            f"{english.example([first if conjunction else negate(first)], atoms, [formula])} gives {not conjunction}",
            other_connective(node, flow.source),
        )
    else:
        yield from _pointless_part(flow, node, state)


def _is_bare_alternative(node: ast.BoolOp) -> bool:
    """`x != "a" or "b"`."""
    match node:
        case ast.BoolOp(
            ast.Or(), [ast.Compare(_, [ast.Eq() | ast.NotEq() | ast.NotIn()]), ast.Constant(str(text))]
        ):
            return bool(text)
    return False


def _pointless_part(flow: Flow, node: ast.BoolOp, state: State) -> Iterator[Finding]:
    """Such as the second test in `"." not in host and not host.endswith(".local")`."""
    atoms, goes_on = flow.conditions.atoms, isinstance(node.op, ast.And)
    parts = [leaf for leaf in leaves(node, goes_on) if leaf.certain]
    formulas = [flow.conditions.formula(leaf.node, state) for leaf in parts]
    formulas = [
        formula if leaf.truth else negate(formula) for leaf, formula in zip(parts, formulas, strict=True)
    ]
    for first, second, cause, effect in zip(parts, parts[1:], formulas, formulas[1:], strict=False):
        tested = [(atoms[name], truth) for name, truth, _ in [*literals(cause), *literals(effect)]]
        if len(tested) != 2 or tested[0][0] == tested[1][0]:
            continue
        # The first test is there to let the second matter: `x is not None and x != ""`.
        (guard, guard_truth), (guarded, _) = tested
        absent = (
            guard_truth
            if guard.kind == "equals" and guard.operand is None
            else guard.kind == "contains" and not guard_truth
        )
        if absent and guarded.kind != "instance" and impossible([cause, negate(effect)], atoms):
            problem = f"{english.code(second.written)} cannot matter once {english.describe(first.node, first.truth)}."
            yield wrong_side(
                flow,
                RULE,
                first._replace(condition=(first.node, first.truth)),
                state,
                "That test is made",
                problem,
            )


def _ruled_out(flow: Flow, node: ast.If, branch: Branch) -> Iterator[Finding]:
    """A branch that an earlier test has made unreachable."""
    if not branch.state.path or is_failure(node.body[-1]):  # a second line of defence is no fault
        return
    atoms, subjects = flow.conditions.atoms, set(_subjects(flow, branch.formula))
    related = [
        step
        for step in branch.state.path[-_MOST_STEPS:]
        if isinstance(step.origin, ast.If) and not subjects.isdisjoint(_subjects(flow, step.formula))
    ]
    if not related or not impossible([*(step.formula for step in related), branch.formula], atoms):
        return
    culprit = next((step for step in related if impossible([step.formula, branch.formula], atoms)), None)
    if (
        culprit is None
        or culprit.test is None
        or impossible([branch.formula], atoms)
        or _is_leftover(culprit.test, culprit, node)
    ):
        return
    yield _unreachable(flow, culprit, culprit.test, node, branch)


def _is_leftover(test: ast.expr, earlier: Step, node: ast.If) -> bool:
    """Whether the dead branch is a harmless repeat: no `not` or `or` is involved, or both lead to the same code."""
    assert isinstance(earlier.origin, ast.If)
    involved = any(
        isinstance(part, (ast.Not, ast.BoolOp, *NEGATIVE_OPERATORS)) for part in descend([test, node.test])
    )
    return not involved or (
        not earlier.truth and ast.dump(earlier.origin.body[-1]) == ast.dump(node.body[-1])
    )


def _unreachable(flow: Flow, culprit: Step, earlier: ast.expr, node: ast.If, branch: Branch) -> Finding:
    connective = next((part for part in descend(earlier) if isinstance(part, ast.BoolOp)), None)
    example = english.example([branch.formula], flow.conditions.atoms, [branch.formula, culprit.formula])
    return report(
        flow,
        RULE,
        earlier if connective else node.test,
        f"The test on line {earlier.lineno} rules out {english.code(node.test)} on line {node.lineno}, so that branch never runs.",
        english.when(f"Line {node.lineno} runs", [culprit]),
        f"{example} would take the branch, but line {earlier.lineno} turns it away",
        other_connective(connective, flow.source) if connective else inverted(node.test, flow.source),
    )


def _stuck_variables(flow: Flow) -> Iterator[Finding]:
    """A variable that starts as None or False, and that a loop assigns only once it is something else."""
    states = None
    for loop, before in flow.statements:
        if not isinstance(loop, ast.For | ast.While):
            continue
        for name, value in before.names.items():
            if (
                is_constant(value.node, None) or is_constant(value.node, False)
            ) and name not in flow.conditions.shared:
                states = states or dict(flow.statements)
                yield from _stuck(flow, loop, name, before, states)


def _stuck(
    flow: Flow, loop: ast.stmt, name: str, before: State, states: dict[ast.stmt, State]
) -> Iterator[Finding]:
    start = before.names[name]
    writes = [statement for statement in statements([loop]) if name in flow.bound_by(statement)]
    if not writes or not all(write in states for write in writes) or start.node is None:
        return
    head = before.binding(name)
    unchanged = flow.conditions.formula(ast.Compare(ast.Name(name), [ast.Is()], [start.node]), head)
    blockers = []
    for write in writes:
        steps = [
            step
            for step in states[write].path[len(before.path) :]
            if step.test and any(dotted(part) == name for part in descend(step.test))
        ]
        blockers.append(
            next((s for s in steps if impossible([s.formula, unchanged], flow.conditions.atoms)), None)
        )
    if all(blockers) and (step := blockers[0]) and step.test:
        leaf = next(leaf for leaf in leaves(step.test, step.truth) if name in map(dotted, descend(leaf.node)))
        problem = f"`{name}` starts as {english.code(start.node)} and is assigned only when it is something else, so it never changes."
        yield wrong_side(flow, RULE, leaf, head, f"Line {writes[0].lineno} runs", problem)


def _idle_assignments(flow: Flow) -> Iterator[Finding]:
    """`if self.started: self.started = True` can never change the flag."""
    for side in flow.sides:
        (leaf, claim), *more = side.parts
        if more or claim.kind not in ("truthy", "given") or not isinstance(claim.subject, ast.Attribute):
            continue
        name, known = dotted(claim.subject), claim.holds if claim.kind == "truthy" else claim.holds or None
        for statement in side.block if claim.subject is leaf.node or known is None else ():
            if (
                isinstance(statement, ast.Assign)
                and is_constant(statement.value, known)
                and dotted(statement.targets[0]) == name != ""
            ):
                stores = [
                    node
                    for node in mentions(flow.scope, claim.subject)
                    if isinstance(getattr(node, "ctx", None), ast.Store)
                ]
                if len(stores) == 1 and (len(side.block) > 1 or not known):  # else it makes a flag of it
                    problem = f"`{name}` is set to {known} only when it is so already."
                    yield wrong_side(
                        flow, RULE, leaf, side.branch.state, f"Line {statement.lineno} runs", problem
                    )
