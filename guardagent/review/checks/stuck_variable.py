"""A variable that can never change, because it is assigned only once it has changed.

Wrong:
    pick = None
    for tree in trees:
        if pick is not None and tree.ripe:
            pick = tree
Right:
    pick = None
    for tree in trees:
        if pick is None and tree.ripe:
            pick = tree
"""

import ast
from collections.abc import Iterator, Sequence

from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Flow
from guardagent.review.prover import impossible
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import Leaf, dotted, is_constant, leaves, mentions, reads, statements

RULE = "stuck-variable"


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    for flow in flows:
        for loop, before in flow.statements:
            for name, value in before.names.items() if isinstance(loop, ast.For | ast.While) else ():
                unset = is_constant(value.node, None) or is_constant(value.node, False)
                if unset and value.node and name not in flow.conditions.shared:
                    yield from _in_loop(flow, loop, name, value.node, before)
        yield from _attributes(flow)


def _in_loop(flow: Flow, loop: ast.stmt, name: str, start: ast.expr, before: State) -> Iterator[Finding]:
    """By induction: if no assignment is reached while the variable has its first value, it keeps it."""
    writes = [statement for statement in statements([loop]) if name in flow.bound_by(statement)]
    states = dict(flow.statements) if writes else {}
    head, variable = before.binding(name), ast.Name(name)
    unchanged = flow.conditions.formula(ast.Compare(variable, [ast.Is()], [start]), head)

    def obstacle(state: State) -> Leaf | None:
        for step in state.path[len(before.path) :]:
            about = (
                [leaf for leaf in leaves(step.test, step.truth) if mentions(leaf.node, variable)]
                if step.test
                else []
            )
            if about and impossible([step.formula, unchanged], flow.conditions.atoms):
                return about[0]
        return None

    obstacles = [obstacle(states[write]) if write in states else None for write in writes]
    if obstacles and all(obstacles) and obstacles[0]:
        problem = f"`{name}` starts as {code(start)} and is assigned only when it is something else."
        yield wrong_side(flow, RULE, obstacles[0], head, f"Line {writes[0].lineno} runs", problem)


def _attributes(flow: Flow) -> Iterator[Finding]:
    """`if self.started: self.started = True`."""
    for side in flow.sides:
        leaf, claim = side.parts[0]
        flag, is_none = claim.subject, claim.kind == "given" and not claim.holds
        if len(side.parts) > 1 or not isinstance(flag, ast.Attribute) or not (flag is leaf.node or is_none):
            continue
        known = None if is_none else claim.holds
        # Alone in its block, `= True` turns a truthy value into a flag.
        for statement in side.block if len(side.block) > 1 or not known else ():
            sets = (
                isinstance(statement, ast.Assign)
                and is_constant(statement.value, known)
                and dotted(statement.targets[0]) == dotted(flag) != ""
            )
            if sets and len(mentions(flow.scope, flag)) == len(reads(flow.scope, flag)) + 1:
                problem = f"{code(flag)} is set to {known} only when it is so already."
                yield wrong_side(
                    flow, RULE, leaf, side.branch.state, f"Line {statement.lineno} runs", problem
                )
