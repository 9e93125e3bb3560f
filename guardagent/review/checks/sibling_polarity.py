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
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from guardagent.review.claims import Claim, claim_of
from guardagent.review.english import code, describe
from guardagent.review.finding import Finding
from guardagent.review.flow import Branch, Flow, Side
from guardagent.review.polarity import concepts, meaning, vocabulary, words
from guardagent.review.reporting import wrong_side
from guardagent.review.state import State
from guardagent.review.syntax import JUMPS, Function, Leaf, descend, last_name, leaves, mentions, spelling

RULE = "sibling-polarity"

# A function with one of these words may be the counterpart of its siblings, and rightly test the opposite.
_COUNTERPARTS = vocabulary(
    "start stop open close on off connect lock release acquire pause resume enter exit begin end hide show enable "
    "disable activate deactivate add remove create delete other others rest except else true false"
)


class Site(NamedTuple):
    flow: Flow
    branch: Branch
    leaf: Leaf
    claim: Claim


def check(flows: Sequence[Flow]) -> Iterator[Finding]:
    families: dict[Hashable, list[Site]] = defaultdict(list)
    for flow in flows:
        yield from _field_by_field(flow)
        yield from _parallel_ifs(flow)
        for branch in flow.branches if isinstance(flow.scope, Function) else ():
            if isinstance(branch.node, ast.If | ast.comprehension):
                leaf, *more = leaves(branch.test)
                claim = claim_of(leaf)
                if not more and claim.name:
                    key = (
                        type(branch.node),
                        claim.kind,
                        claim.name,
                        claim.other_name,
                    )
                    families[key].append(Site(flow, branch, leaf, claim))
    for family in families.values():
        if len({site.claim.holds for site in family}) == 2:
            alike = defaultdict(list)
            for site in family:
                alike[_setting(site)].append(site)
            for group in alike.values():
                yield from _odd_one_out(group)


def _setting(site: Site) -> Hashable:
    """The test without its polarity, and the code that it governs without its literals."""
    claim, node = site.claim, site.branch.node
    tested = tuple(spelling(part) for part in (claim.subject, claim.other) if part)
    if isinstance(node, ast.If):
        return tested, _shape(node.body, literal=True), _shape(node.orelse, literal=True)
    return tested, _shape(site.flow.scope.body[-1:], literal=False, without=site.branch.test)


def _shape(block: Sequence[ast.stmt], literal: bool, without: ast.expr | None = None) -> Hashable:
    left_out = set(descend(without)) if without else set()
    nodes = [node for node in descend(block) if node not in left_out]
    if literal:
        return tuple(ast.dump(statement) for statement in block)
    return tuple(
        sorted(
            type(node).__name__ + (last_name(node) if isinstance(node, ast.Call) else "")
            for node in nodes
            if isinstance(node, ast.expr)
        )
    )


def _odd_one_out(group: list[Site]) -> Iterator[Finding]:
    few, many = sorted(
        ([site for site in group if site.claim.holds is side] for side in (True, False)), key=len
    )
    if len(few) != 1:
        return
    odd = few[0]
    if len(many) == 1:
        odd, many = max(group, key=_line), [min(group, key=_line)]
    siblings = [site for site in many if site.flow is not odd.flow]
    if len(siblings) == len(many) and (_is_outvoted(odd, siblings) or _is_copy(odd, siblings[0])):
        lines = ", ".join(str(_line(site)) for site in siblings[:5])
        usual = siblings[0].leaf
        problem = f"The same code in sibling functions (line {lines}) runs when {describe(usual.node, usual.truth)}."
        yield wrong_side(odd.flow, RULE, odd.leaf, odd.branch.state, "Here it runs", problem)


def _line(site: Site) -> int:
    return site.leaf.node.lineno


def _name(site: Site) -> str:
    return site.flow.name.rpartition(".")[2]


def _is_outvoted(odd: Site, siblings: list[Site]) -> bool:
    own, others = set(words(_name(odd))), [set(words(_name(site))) for site in siblings]
    peculiar = own - set.intersection(*others)
    explained = concepts("_".join(peculiar)) & (concepts(odd.claim.name) | concepts(odd.claim.other_name))
    if len(siblings) < 2 or explained or peculiar & _COUNTERPARTS or not meaning("_".join(peculiar)).affirms:
        return False
    rest = _shape(odd.branch.following, literal=False)
    return sum(_shape(site.branch.following, literal=False) == rest for site in siblings) >= 2


def _is_copy(odd: Site, sibling: Site) -> bool:
    """Whether two guards stand before the same statements, or under the same comment."""
    nodes = odd.branch.node, sibling.branch.node
    if not (
        isinstance(nodes[0], ast.If) and isinstance(nodes[1], ast.If) and isinstance(nodes[0].body[-1], JUMPS)
    ):
        return False
    comment = odd.flow.source.comment_above(nodes[0])
    if comment and comment == odd.flow.source.comment_above(nodes[1]):
        return True
    after = [site.branch.following[:2] for site in (odd, sibling)]
    opposed = meaning(_name(odd)).affirms != meaning(_name(sibling)).affirms
    return (
        not opposed
        and len(after[0]) == 2
        and _shape(after[0], literal=True) == _shape(after[1], literal=True)
    )


def _minority(parts: Sequence[tuple[Leaf, Claim]]) -> tuple[Leaf, Leaf] | None:
    """The one part whose polarity differs from that of two or more others, and one of those."""
    few, many = sorted(
        ([leaf for leaf, claim in parts if claim.holds is side] for side in (True, False)), key=len
    )
    return (few[0], many[0]) if len(few) == 1 and len(many) > 1 else None


def _field_by_field(flow: Flow) -> Iterator[Finding]:
    """`a.x == b.x and a.y != b.y and a.z == b.z`."""
    for node, _, state in flow.connectives:
        parts = [(leaf, claim_of(leaf)) for leaf in leaves(node)] if len(node.values) > 2 else []
        fields = [
            (leaf, claim)
            for leaf, claim in parts
            if claim.kind == "equal" and claim.name == claim.other_name != ""
        ]
        if len(fields) == len(node.values) > 3 and (found := _minority(fields)):
            yield _differs(flow, *found, state)


def _parallel_ifs(flow: Flow) -> Iterator[Finding]:
    """A run of `if` statements that treat several values alike, but for one."""
    runs: dict[Hashable, list[Side]] = defaultdict(list)
    for side in flow.sides if len(flow.ifs) > 2 else ():
        claim = side.parts[0][1]
        if (
            side.truth
            and len(side.parts) == 1
            and not side.node.orelse
            and len(side.block) == 1
            and claim.kind in ("given", "member", "equal", "instance")
        ):
            runs[
                claim.kind,
                side.node.col_offset,
                type(side.block[0]),
                side.branch.following[-1] if side.branch.following else side.node,
            ].append(side)
    for run in runs.values():
        alike = defaultdict(list)
        for side in run if len({side.parts[0][1].holds for side in run}) == 2 else ():
            claim = side.parts[0][1]
            uses = len(mentions(side.block, claim.subject))
            if uses and not isinstance(side.block[0], ast.Raise):
                alike[
                    uses, claim.other_name if claim.kind != "equal" else "", _shape(side.block, literal=False)
                ].append(side)
        for group in alike.values():
            if len(group) > 3 and (found := _minority([side.parts[0] for side in group])):
                yield _differs(
                    flow, *found, next(side.branch.state for side in group if side.parts[0][0] is found[0])
                )


def _differs(flow: Flow, odd: Leaf, usual: Leaf, state: State) -> Finding:
    problem = f"The tests beside it have the opposite polarity, such as {code(usual.written)} on line {usual.node.lineno}."
    return wrong_side(flow, RULE, odd, state, "This one holds", problem)
