"""Notes on the conditions that a change inverts.

The conditions of the two versions are paired by what they test. A pair is compared only after the code
on each side has shown which branch is which, so swapping the branches along with the test changes nothing.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from guardagent.logic.formula import And, Formula, Not, Or, negate
from guardagent.review import english
from guardagent.review.atoms import Atom, Atoms, literals
from guardagent.review.conditions import Conditions, Everything
from guardagent.review.effects import by_name, runs_alike
from guardagent.review.finding import INVERTED, Finding
from guardagent.review.fixes import Fix, inverted, replaced
from guardagent.review.flow import Flow
from guardagent.review.prover import decide, difference
from guardagent.review.reporting import report
from guardagent.review.sites import Site, changed, sites
from guardagent.review.source import Source
from guardagent.review.state import State
from guardagent.review.syntax import descend

_NOTHING_KNOWN = State((), {}, {})


def inversions(old: Source, new: Source) -> Iterator[Finding]:
    before, after = by_name(old), by_name(new)
    removed, added = (
        [name for name in before if name not in after],
        [name for name in after if name not in before],
    )
    if len(removed) == len(added):  # renamed, or moved with their class
        before |= {to: before[name] for name, to in zip(removed, added, strict=True)}
    for name, versions in after.items():
        if name in before and (not name or _text(before[name]) != _text(versions)):
            yield from _Comparison(before[name], versions).notes()


def _text(versions: Sequence[Flow]) -> list[str]:
    return [flow.source.segment(flow.scope) for flow in versions if not isinstance(flow.scope, ast.Module)]


@dataclass
class _Condition:
    site: Site
    formula: Formula
    atoms: Atoms

    @cached_property
    def signs(self) -> dict[object, set[bool]]:
        """For each thing tested, which ways it pushes the condition."""
        found: dict[object, set[bool]] = defaultdict(set)
        for name, truth, _ in literals(self.formula):
            topic, positive = _topic(self.atoms[name])
            found[topic].add(truth == positive)
        return found


def _topic(atom: Atom) -> tuple[object, bool]:
    """What an atom is about, such that `x` and `x is None`, or `a < b` and `a > b`, are opposites."""
    if atom.kind == "truthy" or (
        atom.kind == "equals" and (atom.operand is None or isinstance(atom.operand, bool))
    ):
        return atom.subject, atom.kind == "truthy" or bool(atom.operand)
    if atom.kind in ("<", "<=") or (atom.kind == "order" and atom.operand != "=="):
        return (atom.subject, "size", None if atom.sides else atom.operand), atom.operand != ">"
    return (atom.subject, atom.kind, atom.operand), True


class _Comparison:
    def __init__(self, before: Sequence[Flow], after: Sequence[Flow]) -> None:
        self.before, self.after = before, after
        self.conditions = Conditions(Everything())
        self.atoms = self.conditions.atoms

    def notes(self) -> Iterator[Finding]:
        old_sites, new_sites = sites(self.before), sites(self.after)
        unpaired = [self._read(site) for site in changed(old_sites, new_sites)]
        waiting = [self._read(site) for site in changed(new_sites, old_sites)]
        for exact in (True, False):
            for new in list(waiting):
                options = [old for old in unpaired if _are_versions(old, new, exact)]
                if old := max(options, key=lambda old: old.site.likeness(new.site), default=None):
                    unpaired.remove(old)
                    waiting.remove(new)
                    yield from self._note(old, new)

    def _read(self, site: Site) -> _Condition:
        formula = self.conditions.formula(site.test, _NOTHING_KNOWN)
        return _Condition(site, negate(formula) if site.negated else formula, self.atoms)

    def _note(self, old: _Condition, new: _Condition) -> Iterator[Finding]:
        swapped = old.site.is_swapped(new.site)
        if swapped is None or not (old.site.is_condition or new.site.is_condition):
            return
        expected = replace(old, formula=negate(old.formula)) if swapped else old
        if not (change := self._change(expected, new, swapped)):
            return
        answer = decide([difference(expected.formula, new.formula)], self.atoms, with_example=True)
        if answer.status != "sat" or _is_restructured(old.site, new.site):
            return
        was, now = old.site.test, new.site.test
        kept = not swapped and old.site.negated == new.site.negated and old.signs.keys() == new.signs.keys()
        fix: Fix | str = "restore the earlier meaning."
        if kept and was.lineno == was.end_lineno:
            fix = replaced(now, was, new.site.flow.source, old.site.flow.source)
        elif change == "inverts":
            fix = inverted(now, new.site.flow.source)
        what = "The same code ran" if new.site.decides else "It was true"
        also = ", and the branches swapped places" if swapped else ""
        finding = report(
            new.site.flow,
            INVERTED,
            now,
            f"This change {change} the condition: {english.code(was)} became {english.code(now)}{also}.",
            f"{what} when {english.describe(was, not swapped)}; now, when {english.describe(now)}.",
            f"old and new differ for {english.values(answer, self.atoms, [new.formula, old.formula])}",
            fix,
        )
        yield replace(finding, level="note", suggestion=f"if that is not meant, {finding.suggestion}")

    def _change(self, old: _Condition, new: _Condition, swapped: bool) -> str:
        """What to call the change, if it is of a kind that inverts."""
        flipped = any(topic in new.signs and signs != new.signs[topic] for topic, signs in old.signs.items())
        if old.formula == new.formula:
            return ""
        if old.signs.keys() == new.signs.keys():
            if decide([difference(negate(old.formula), new.formula)], self.atoms).status == "unsat":
                return "inverts"
            if len(old.signs) > 1 and _conjunctions(old.formula) != _conjunctions(new.formula):
                negated = [
                    node.operand
                    for node in descend([old.site.test, new.site.test])
                    if isinstance(node, ast.UnaryOp)
                ]
                if swapped or any(isinstance(group, ast.BoolOp) for group in negated):
                    return "slips on De Morgan's law in"
                if not flipped:
                    return "swaps `and` and `or` in"
            flipped = flipped or any(len(signs) > 1 for signs in old.signs.values())
        return "" if not flipped else "inverts a part of" if len(new.signs) > 1 else "reverses"


def _is_restructured(old: Site, new: Site) -> bool:
    """Whether rearranged code, or a flag that was inverted throughout, leaves every effect as it was."""
    if not (new.only_feeds_tests or (new.role == "If" and (old.arms != new.arms or new.tests_a_flag))):
        return False
    governed = {effect for site in (old, new) for side in site.effects for effect in side}
    return runs_alike(old.flow, new.flow, governed)


def _are_versions(old: _Condition, new: _Condition, exact: bool) -> bool:
    if old.site.role != new.site.role or not new.signs:
        return False
    if exact:
        return old.signs.keys() == new.signs.keys()
    return old.site.decides and old.site.arms == new.site.arms and bool(old.signs.keys() & new.signs.keys())


def _conjunctions(formula: Formula, truth: bool = True) -> int:
    """How many of its connectives are `and`, once each `not` is pushed inwards."""
    if isinstance(formula, Not):
        return _conjunctions(formula.operand, not truth)
    if not isinstance(formula, And | Or):
        return 0
    own = len(formula.operands) - 1 if isinstance(formula, And) == truth else 0
    return own + sum(_conjunctions(operand, truth) for operand in formula.operands)
