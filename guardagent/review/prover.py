"""Deciding path conditions. A quick search dismisses most questions, and Z3 decides the rest."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import permutations
from typing import Any, NamedTuple

from guardagent.logic import formula as f
from guardagent.logic.formula import Formula, all_of, any_of, negate
from guardagent.review.atoms import Atom, Atoms, consequence, literals
from guardagent.review.syntax import counted_in

_TIMEOUT_MS = 5000


class Answer(NamedTuple):
    status: str  # "sat", "unsat" or "unknown"
    truths: dict[str, bool]  # by atom
    numbers: dict[str, Any]  # by subject


def names_in(formulas: Iterable[Formula]) -> list[str]:
    return list(dict.fromkeys(name for formula in formulas for name, _, _ in literals(formula)))


def impossible(formulas: Sequence[Formula], atoms: Atoms) -> bool:
    """Whether the formulas are proved never to hold together."""
    return not _plainly_possible(formulas, atoms) and decide(formulas, atoms).status == "unsat"


def decide(formulas: Sequence[Formula], atoms: Atoms, with_example: bool = False) -> Answer:
    from guardagent.logic.solver import solve  # most files never need Z3

    names = names_in(formulas)
    numbers = _numbers([atoms[name] for name in names])
    solution = solve([*formulas, *_axioms(names, atoms, numbers)], timeout_ms=_TIMEOUT_MS)
    if solution.status != "sat" or not with_example:
        return Answer(solution.status, {}, {})
    model = solution.model
    truths = {name: bool(model.get(f.Fact(name))) for name in names}
    return Answer("sat", truths, {subject: model[fact] for subject, fact in numbers.items() if fact in model})


def difference(one: Formula, other: Formula) -> Formula:
    return any_of([all_of([one, negate(other)]), all_of([negate(one), other])])


def _plainly_possible(formulas: Sequence[Formula], atoms: Atoms) -> bool:
    """Looks once, greedily, for values that satisfy everything. Failing to find them proves nothing."""

    def clashes(name: str, truth: bool, chosen: dict[str, bool]) -> bool:
        atom = atoms[name]
        return any(
            (truth and consequence(atom, atoms[other]) is (not held))
            or (held and consequence(atoms[other], atom) is (not truth))
            for other, held in chosen.items()
            if atoms[other].subject == atom.subject
        )

    def satisfy(formula: Formula, truth: bool, chosen: dict[str, bool]) -> dict[str, bool] | None:
        if isinstance(formula, f.Not):
            return satisfy(formula.operand, not truth, chosen)
        if isinstance(formula, f.Truth):
            return chosen if formula.value == truth else None
        if not isinstance(formula, f.And | f.Or):
            [(name, _, _)] = literals(formula)
            if name in chosen:
                return chosen if chosen[name] == truth else None
            return None if clashes(name, truth, chosen) else {**chosen, name: truth}
        if isinstance(formula, f.And) != truth:
            options = (satisfy(operand, truth, chosen) for operand in formula.operands)
            return min((option for option in options if option is not None), key=len, default=None)
        for operand in sorted(formula.operands, key=lambda operand: _offers_choice(operand, truth)):
            if (extended := satisfy(operand, truth, chosen)) is None:
                return None
            chosen = extended
        return chosen

    return satisfy(all_of(formulas), True, {}) is not None


def _offers_choice(formula: Formula, truth: bool) -> bool:
    if isinstance(formula, f.Not):
        return _offers_choice(formula.operand, not truth)
    return isinstance(formula, f.Or if truth else f.And)


def _numbers(atoms: Iterable[Atom]) -> dict[str, f.Fact]:
    """A numeric variable for each subject whose size is compared."""
    numbers = {}
    for atom in atoms:
        if atom.kind in ("<", "<="):
            numbers[atom.subject] = f.Fact(
                atom.subject, f.Sort.INTEGER if counted_in(atom.node) else f.Sort.NUMBER
            )
        elif atom.kind == "order" and atom.operand != "==":
            for side in atom.sides:
                numbers.setdefault(side, f.Fact(side, f.Sort.NUMBER))
    return numbers


def _axioms(names: Sequence[str], atoms: Atoms, numbers: dict[str, f.Fact]) -> Iterator[Formula]:
    by_subject = defaultdict(list)
    for name in names:
        atom, holds = atoms[name], f.Holds(f.Fact(name))
        by_subject[atom.subject].append((atom, holds))
        if meaning := _arithmetic(atom, numbers):
            yield negate(difference(holds, meaning))
    for group in by_subject.values():
        for (cause, holds), (other, follows) in permutations(group, 2):
            if (value := consequence(cause, other)) is not None:
                yield any_of([negate(holds), follows if value else negate(follows)])
    for number in numbers.values():
        if number.sort is f.Sort.INTEGER:
            yield f.Compare(">=", number, f.Const(0))


def _arithmetic(atom: Atom, numbers: dict[str, f.Fact]) -> Formula | None:
    if atom.kind == "order" and all(side in numbers for side in atom.sides):
        return f.Compare(atom.operand, numbers[atom.sides[0]], numbers[atom.sides[1]])
    if atom.subject in numbers and type(atom.operand) in (int, float):
        bound = f.Const(Decimal(str(atom.operand)))
        return f.Compare(
            "<" if atom.kind == "<" else "<=" if atom.kind == "<=" else "==", numbers[atom.subject], bound
        )
    return None
