"""A test whose polarity differs from that of the same test, before the same code, in its sibling functions.

Wrong:
    def on_add(self, event):
        if event.room != self.room:
            return
        guest = self.guests[event.guest]
        role = self.roles[event.badge]
        guest.add(role)

    def on_remove(self, event):
        if event.room == self.room:
            return
        guest = self.guests[event.guest]
        role = self.roles[event.badge]
        guest.remove(role)
Right:
    def on_add(self, event):
        if event.room != self.room:
            return
        guest = self.guests[event.guest]
        role = self.roles[event.badge]
        guest.add(role)

    def on_remove(self, event):
        if event.room != self.room:
            return
        guest = self.guests[event.guest]
        role = self.roles[event.badge]
        guest.remove(role)
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from guardagent.kinds.listing import word_set
from guardagent.review.claims import Claim, claim_of
from guardagent.review.english import code
from guardagent.review.finding import Finding
from guardagent.review.flow import Branch, Flow
from guardagent.review.polarity import concepts, meaning, words
from guardagent.review.reporting import wrong_side
from guardagent.review.syntax import (
    JUMPS,
    Function,
    Leaf,
    descend,
    last_name,
    leaves,
    mentions,
    spelling,
    text_of,
)

RULE = "sibling-polarity"

# A function with one of these words may be the counterpart of its siblings, and rightly test the opposite.
_COUNTERPARTS = word_set(
    "start stop open close on off connect lock release acquire pause resume enter exit begin end hide show "
    "enable disable activate deactivate add remove create delete other others rest except else true false"
)


class Test(NamedTuple):
    flow: Flow
    branch: Branch
    leaf: Leaf
    claim: Claim

    @property
    def function(self) -> str:
        return self.flow.name.rpartition(".")[2]


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    tests = []
    for flow in flows:
        yield from _field_by_field(flow)
        for branch in flow.branches if isinstance(flow.scope, Function) else ():
            if isinstance(branch.node, ast.If | ast.comprehension) and len(parts := leaves(branch.test)) == 1:
                tests.append(Test(flow, branch, parts[0], claim_of(parts[0])))
    for family in _divided(tests, lambda test: (test.claim.kind, test.claim.name, test.claim.other_name)):
        for group in _divided(family, _setting):
            odd, usual = _minority(group)
            apart = odd and odd.claim.name and all(test.flow is not odd.flow for test in usual)
            if odd and apart and (_is_outvoted(odd, usual) or _is_copy(odd, usual[0])):
                yield _finding(odd, usual)
    for run in _divided(filter(_treats_its_subject, tests), _block):
        for group in _divided(run, _treatment):
            odd, usual = _minority(group)
            if odd and len(usual) > 2:
                yield _finding(odd, usual)


def _divided(tests: Iterable[Test], key: Callable[[Test], object]) -> list[list[Test]]:
    """The groups of tests with one key in which both polarities occur."""
    groups = defaultdict(list)
    for test in tests:
        groups[key(test)].append(test)
    return [group for group in groups.values() if len({test.claim.holds for test in group}) == 2]


def _minority(group: list[Test]) -> tuple[Test | None, list[Test]]:
    """The one test that differs, and the others. Of two, it is the later, which was probably the copy."""
    first = group[0].claim.holds
    sides = [[test for test in group if (test.claim.holds == first) is same] for same in (False, True)]
    few, many = sorted(sides, key=len)
    return few[0] if len(few) == 1 else None, many


def _finding(odd: Test, usual: list[Test]) -> Finding:
    lines = ", ".join(str(test.leaf.node.lineno) for test in usual[:5])
    problem = f"Parallel code (line {lines}) has the opposite test, {code(usual[0].leaf.written)}."
    return wrong_side(odd.flow, RULE, odd.leaf, odd.branch.state, "This one holds", problem)


def _setting(test: Test) -> object:
    """What is tested, and the shape of the code that the test governs."""
    claim, node = test.claim, test.branch.node
    tested = tuple(spelling(part) for part in (claim.subject, claim.other) if part)
    if isinstance(node, ast.If):
        return tested, _shape(node.body), _shape(node.orelse)
    return tested, _shape(test.flow.scope.body[-1:], without=test.branch.test)


def _shape(block: Sequence[ast.stmt], without: ast.expr | None = None, calls: bool = True) -> tuple[str, ...]:
    """A block's kinds of node, with the names of what it calls and its True, False and None."""
    left_out, shape = set(descend(without or ())), []
    for node in descend(block):
        flag = isinstance(node, ast.Constant) and (node.value is None or isinstance(node.value, bool))
        if node not in left_out:
            shape.append(
                spelling(node)
                if flag
                else last_name(node)
                if calls and isinstance(node, ast.Call)
                else type(node).__name__
            )
    return tuple(sorted(shape))


def _is_outvoted(odd: Test, usual: list[Test]) -> bool:
    own = set(words(odd.function)) - set.intersection(*(set(words(test.function)) for test in usual))
    peculiar = meaning("_".join(own))
    explained = not concepts(f"{odd.claim.name}_{odd.claim.other_name}").isdisjoint(peculiar.concepts)
    opposed = any(meaning(test.function).affirms != meaning(odd.function).affirms for test in usual)
    explained = explained or any(odd.claim.name in text_of(node) for node in descend(odd.branch.node))
    if explained or opposed or own & _COUNTERPARTS or not own:
        return False
    # Two siblings must go on to do the same, or three something of the same form.
    alike = [
        sum(
            _shape(test.branch.following, calls=calls) == _shape(odd.branch.following, calls=calls)
            for test in usual
        )
        for calls in (True, False)
    ]
    return alike[0] >= 2 or alike[1] >= 3


def _is_copy(odd: Test, sibling: Test) -> bool:
    """Whether two guards stand before the same statements, or under the same comment."""
    guard, other = odd.branch.node, sibling.branch.node
    if not (isinstance(guard, ast.If) and isinstance(other, ast.If) and isinstance(guard.body[-1], JUMPS)):
        return False
    if ast.dump(guard.body[-1]) != ast.dump(other.body[-1]):
        return False
    if odd.flow.source.comment_above(guard) == odd.flow.source.comment_above(other) != "":
        return True
    mine, theirs = (list(map(ast.dump, test.branch.following[:2])) for test in (odd, sibling))
    return (
        meaning(odd.function).affirms == meaning(sibling.function).affirms
        and len(mine) == 2
        and mine == theirs
    )


def _treats_its_subject(test: Test) -> bool:
    """Whether it may be one of a run of `if` statements that treat several values alike."""
    match test.branch.node:
        case ast.If(_, [only], []) if not isinstance(only, ast.Raise):
            return test.claim.kind in ("given", "member", "equal", "instance")
    return False


def _block(test: Test) -> object:
    last = test.branch.following[-1] if test.branch.following else test.branch.node
    return test.claim.kind, last


def _treatment(test: Test) -> object:
    body, claim = getattr(test.branch.node, "body", []), test.claim
    uses = len(mentions(body, claim.subject))
    return uses or test.leaf.node, "" if claim.kind == "equal" else claim.other_name, _shape(body)


def _field_by_field(flow: Flow) -> Iterator[Finding]:
    """`a.w == b.w and a.x == b.x and a.y != b.y and a.z == b.z`."""
    for node, formula, state in flow.connectives:
        branch = Branch(node, node, formula, state, ())
        parts = (
            [Test(flow, branch, leaf, claim_of(leaf)) for leaf in leaves(node)]
            if len(node.values) > 3
            else []
        )
        if parts and all(
            part.claim.kind == "equal" and part.claim.name == part.claim.other_name != "" for part in parts
        ):
            odd, usual = _minority(parts)
            yield from [_finding(odd, usual)] if odd else []
