"""The places in a function where a condition can stand, each with the code that it governs."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from guardagent.review.flow import Flow
from guardagent.review.syntax import (
    Function,
    blocks,
    children,
    descend,
    dotted,
    is_boolean,
    is_not,
    is_skip,
    last_name,
    mentions,
    spelling,
)


@dataclass(eq=False)
class Site:
    flow: Flow
    owner: ast.AST  # the node that holds the expression
    test: ast.expr
    role: object  # only sites with one role can be versions of each other
    negated: bool = False  # the element of `all(...)`, which is read as that of `not any(...)`

    @property
    def decides(self) -> bool:
        return self.role in ("If", "IfExp", "While", "Assert", "filter", "guard")

    @property
    def is_condition(self) -> bool:
        return self.decides or is_boolean(self.test) or isinstance(self.test, ast.BoolOp)

    @property
    def tests_a_flag(self) -> bool:
        """Whether the test reads a variable that the function assigns a condition to."""
        assignments = [node for node, _ in self.flow.statements if isinstance(node, ast.Assign)]
        flags = {dotted(node.targets[0]) for node in assignments if is_boolean(node.value)}
        return any(isinstance(node, ast.Name) and node.id in flags for node in descend(self.test))

    @property
    def only_feeds_tests(self) -> bool:
        """Whether this is the value of a local variable that only `if` statements read."""
        match self.owner:
            case ast.Assign([ast.Name() as flag]) if isinstance(self.flow.scope, Function):
                reads = set(mentions(self.flow.scope, flag)) - {flag}
                return set() < reads <= set(descend([node.test for node, _ in self.flow.ifs]))
        return False

    @cached_property
    def arms(self) -> tuple[object, object]:
        """The code for each outcome, as written."""
        if self.role in ("If", "While") and isinstance(self.owner, ast.If | ast.While):
            return tuple(map(ast.dump, self.owner.body)), tuple(map(ast.dump, self.owner.orelse))
        if self.role == "IfExp" and isinstance(self.owner, ast.IfExp):
            return ast.dump(self.owner.body), ast.dump(self.owner.orelse)
        return (), ()

    @cached_property
    def signature(self) -> object:
        return self.role, self.negated, ast.dump(self.test), self.arms

    @cached_property
    def effects(self) -> tuple[Counter[object], Counter[object]]:
        """The statements that run only if the test holds, and only if it fails, wherever they are written."""
        if self.role == "IfExp":
            return Counter(self.arms[:1]), Counter(self.arms[1:])
        found: dict[bool, Counter[object]] = {True: Counter(), False: Counter()}
        for statement, state in self.flow.statements if self.role == "If" else ():
            if (not blocks(statement) or isinstance(statement, Function | ast.ClassDef)) and not is_skip(
                [statement]
            ):
                for step in state.path:
                    if step.origin is self.owner:
                        found[step.truth][ast.dump(statement)] += 1
        return found[True], found[False]

    def _overlaps(self, other: "Site") -> tuple[int, int]:
        (holds, fails), (other_holds, other_fails) = self.effects, other.effects
        straight = (holds & other_holds).total() + (fails & other_fails).total()
        return straight, (holds & other_fails).total() + (fails & other_holds).total()

    def likeness(self, other: "Site") -> tuple[bool, int]:
        return {*self.arms} == {*other.arms}, max(self._overlaps(other))

    def is_swapped(self, other: "Site") -> bool | None:
        """Whether the branches have changed places; None if too little of their code is left to tell."""
        if self.role not in ("If", "IfExp"):
            return False
        if self.arms[0] == self.arms[1] or other.arms[0] == other.arms[1]:
            return None
        if self.arms in (other.arms, other.arms[::-1]):
            return self.arms != other.arms
        straight, crossed = self._overlaps(other)
        return None if straight == crossed else crossed > straight


def sites(flows: Sequence[Flow]) -> list[Site]:
    found = [site for flow in flows for statement, _ in flow.statements for site in _within(flow, statement)]
    return sorted(found, key=lambda site: site.test.lineno)


def changed(mine: list[Site], theirs: list[Site]) -> list[Site]:
    """The sites that the other version has neither in the same place nor elsewhere."""
    while mine and theirs and mine[-1].signature == theirs[-1].signature:  # which difflib may pair otherwise
        mine, theirs = mine[:-1], theirs[:-1]
    own, other = ([site.signature for site in version] for version in (mine, theirs))
    moved: Counter[object] = Counter()
    unmatched: list[Site] = []
    for tag, start, end, other_start, other_end in SequenceMatcher(
        None, own, other, autojunk=False
    ).get_opcodes():
        if tag != "equal":
            unmatched += mine[start:end]
            moved.update(other[other_start:other_end])
    found = []
    for site in unmatched:
        moved[site.signature] -= 1
        found += [site] if moved[site.signature] < 0 else []
    return found


def _within(flow: Flow, owner: ast.AST, role: object = None) -> Iterator[Site]:
    for place, child in enumerate(children(owner)):
        if isinstance(child, ast.stmt):
            continue
        own_role = _role(owner, child, place)
        if isinstance(child, ast.expr) and not isinstance(child, ast.Constant):
            if isinstance(owner, ast.GeneratorExp | ast.ListComp) and role in ("any", "all"):
                yield Site(flow, owner, child, "quantified", negated=role == "all")
            elif own_role:
                yield Site(flow, owner, child, own_role)
        yield from _within(flow, child, dotted(owner.func) if isinstance(owner, ast.Call) else None)


def _role(owner: ast.AST, child: ast.AST, place: int) -> object:
    """None for a part of a larger condition."""
    match owner:
        case ast.BoolOp() | ast.Call(ast.Name("bool")):
            return None
        case ast.If(test) | ast.While(test) | ast.Assert(test) | ast.IfExp(test) if child is test:
            return type(owner).__name__
        case ast.comprehension(ifs=tests) if child in tests:
            return "filter"
        case ast.match_case():
            return "guard"
        case ast.Assign([target, *_]) | ast.AnnAssign(target) | ast.AugAssign(target) | ast.NamedExpr(target):
            return None if child is target else ("assigned", spelling(target))
        case ast.keyword(name):
            return "keyword", name
        case ast.Call(function):
            return "argument", last_name(function), place
        case ast.Compare(_, operators):
            return "operand", tuple(map(type, operators)), place
        case ast.Dict(keys, values) if child in values:
            key = keys[values.index(child)]
            return "entry", key and spelling(key)
    return None if is_not(owner) else ("part", type(owner))
