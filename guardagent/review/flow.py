"""What the walk over one function found."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from guardagent.logic.formula import Formula
from guardagent.review import syntax
from guardagent.review.claims import Claim, claim_of
from guardagent.review.conditions import Conditions
from guardagent.review.patterns import captures
from guardagent.review.source import Source
from guardagent.review.state import State
from guardagent.review.syntax import JUMPS, Function, Leaf, Scope, blocks, leaves


class Branch(NamedTuple):
    """The test of an if, while, assert, conditional expression, case or filter."""

    node: ast.AST
    test: ast.expr
    formula: Formula
    state: State  # before the test
    following: Sequence[ast.stmt]  # the rest of its block


class Side(NamedTuple):
    """One side of an `if`."""

    node: ast.If
    branch: Branch
    truth: bool
    block: Sequence[ast.stmt]
    parts: list[tuple[Leaf, Claim]]
    implicit: bool  # it is the code after an `if` that leaves

    @property
    def opening(self) -> Sequence[ast.stmt]:
        """The statements before the block's first further decision."""
        for index, statement in enumerate(self.block):
            if blocks(statement):
                return self.block[:index]
        return self.block


@dataclass
class Flow:
    source: Source
    scope: Scope
    name: str  # qualified
    conditions: Conditions
    branches: list[Branch] = field(default_factory=list)
    statements: list[tuple[ast.stmt, State]] = field(default_factory=list)
    uses: list[tuple[ast.AST, State]] = field(default_factory=list)  # whatever operates on a value
    connectives: list[tuple[ast.BoolOp, Formula, State]] = field(default_factory=list)

    @cached_property
    def parameters(self) -> list[str]:
        return syntax.parameters(self.scope) if isinstance(self.scope, Function) else []

    @cached_property
    def optional_parameters(self) -> list[str]:
        """Those whose default is None."""
        if not isinstance(self.scope, Function):
            return []
        given = self.scope.args
        positional = zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False)
        defaults = [*positional, *zip(given.kwonlyargs, given.kw_defaults, strict=True)]
        return [parameter.arg for parameter, default in defaults if syntax.is_constant(default, None)]

    @cached_property
    def ifs(self) -> list[tuple[ast.If, Branch]]:
        return [(branch.node, branch) for branch in self.branches if isinstance(branch.node, ast.If)]

    @cached_property
    def sides(self) -> list[Side]:
        found = []
        for node, branch in self.ifs:
            implicit = not node.orelse and isinstance(node.body[-1], JUMPS)
            for truth, block in ((True, node.body), (False, branch.following if implicit else node.orelse)):
                if block:
                    parts = [(leaf, claim_of(leaf)) for leaf in leaves(node.test, truth)]
                    found.append(Side(node, branch, truth, block, parts, implicit and not truth))
        return found

    @cached_property
    def result(self) -> tuple[ast.expr, bool, State] | None:
        """What a short function returns, and its truth when the function returns something true."""
        returns = [(node.value, state) for node, state in self.statements if isinstance(node, ast.Return)]
        match returns, self.ifs:
            case [(ast.expr() as value, state)], []:
                return value, True, state
            case [(ast.Constant(bool(first)), state), (ast.Constant(bool(second)), _)], [(node, branch)]:
                if first != second and len(state.path) == 1 and state.path[0].test is node.test:
                    return node.test, state.path[0].truth == first, branch.state
        return None

    @cached_property
    def docstring(self) -> str:
        return (isinstance(self.scope, Function) and ast.get_docstring(self.scope, clean=False)) or ""

    def bound_by(self, statement: ast.stmt) -> list[str]:
        stored = [part for target in syntax.targets(statement) for part in syntax.unpacked(target)]
        names = [
            syntax.spelling(part) for part in stored if self.conditions.trusting or type(part) is ast.Name
        ]
        if isinstance(statement, ast.Import | ast.ImportFrom):
            names += [alias.asname or alias.name for alias in statement.names]
        elif isinstance(statement, ast.Match):
            names += [name for case in statement.cases for name in captures(case.pattern)]
        if self.source.has_walrus(statement):
            names += [node.target.id for node in syntax.descend(statement) if isinstance(node, ast.NamedExpr)]
        return names
