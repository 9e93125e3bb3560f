"""The condition that a short predicate function returns."""

import ast
from collections.abc import Iterator

from guardagent.review.flow import Flow
from guardagent.review.state import State


def results(flow: Flow) -> Iterator[tuple[ast.expr, bool, State]]:
    """The test, and its value when the function returns True. Nothing for a function that decides in steps."""
    returns = [(node.value, state) for node, state in flow.statements if isinstance(node, ast.Return)]
    match returns:
        case [(ast.expr() as value, state)] if not flow.ifs:
            yield value, True, state
        case [(ast.Constant(bool(first)), state), (ast.Constant(bool(second)), _)] if first != second:
            if len(flow.ifs) == 1 and len(state.path) == 1 and (test := state.path[0].test):
                yield test, state.path[0].truth == first, flow.ifs[0][1].state
