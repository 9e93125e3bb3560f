"""Whether everything that one policy allows, another allows too. `diff` and `prove` both ask this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.induction import Invariant, bounds_in, find_invariants, instances, measures_in
from guardagent.analysis.normal import NormalPolicy, feeders, influences
from guardagent.analysis.search import DEPTH, Search
from guardagent.analysis.steps import Scene, Step
from guardagent.analysis.witnesses import Witness
from guardagent.logic.smt import TRUE, Expr, every
from guardagent.logic.solver import session

_PROVING_SHARE = 0.4  # of the time; the rest is for the search


@dataclass(frozen=True)
class Inclusion:
    """A proof at "each call" assumes nothing of earlier calls. A "search" can refute, but never prove."""

    outcome: Literal["holds", "fails", "undecided"]
    method: Literal["each call", "induction", "search"]
    invariants: tuple[Invariant, ...] = ()
    witness: Witness | None = None
    searched: int = 0  # the search found no witness of this many calls or fewer
    open_tools: tuple[str, ...] = ()  # those that no proof covers
    timed_out: bool = False


def includes(
    refusing: NormalPolicy, allowing: NormalPolicy, deadline: Deadline, depth: int = DEPTH
) -> Inclusion:
    proving = deadline.part(_PROVING_SHARE)
    suspects = [tool for tool in allowing.tools if _needed(allowing, refusing, tool, [], proving) is None]
    if not suspects:
        return Inclusion("holds", "each call")
    invariants = _invariants(allowing, refusing, suspects, proving)
    needs = {
        tool: _needed(allowing, refusing, tool, invariants, proving) if invariants else None
        for tool in suspects
    }
    if not (suspects := [tool for tool, needed in needs.items() if needed is None]):
        return Inclusion(
            "holds",
            "induction",
            tuple(dict.fromkeys(one for needed in needs.values() for one in needed or ())),
        )
    search = Search(allowing, refusing, suspects, deadline)
    witness = search.find(depth)
    timed_out = witness is None and (deadline.passed() or proving.passed())
    return Inclusion(
        "fails" if witness else "undecided",
        "search",
        (),
        witness,
        search.searched,
        tuple(suspects),
        timed_out,
    )


def _needed(
    allowing: NormalPolicy,
    refusing: NormalPolicy,
    tool: str,
    invariants: Sequence[Invariant],
    deadline: Deadline,
) -> list[Invariant] | None:
    """The invariants from which it follows that the two cannot part at this tool; None if it does not."""
    if tool in refusing.tools and refusing.tools[tool].schema != allowing.tools[tool].schema:
        return None
    if (
        tool in refusing.tools
        and allowing.knowledge == refusing.knowledge
        and {*refusing.formulas(tool)} <= {*allowing.formulas(tool)}
    ):
        return []
    scene = Scene(refusing)
    step = scene.add({tool: allowing.tools[tool]})
    scene.require(every([step.may_pass(allowing), step.parts(allowing, refusing)]))
    scene.settle()
    facts = instances(invariants, step)
    scene.settle()
    with session(scene.encoding, deadline.part(0.5).milliseconds) as solver:
        places = solver.conflict(facts)
    return None if places is None else [invariants[place] for place in places]


def _invariants(
    allowing: NormalPolicy, refusing: NormalPolicy, suspects: Sequence[str], deadline: Deadline
) -> list[Invariant]:
    """Up to the first call on which they part, both policies have allowed every call."""
    policies = refusing.relaxed(), allowing.relaxed()
    tools = [*suspects, *influences(policies, suspects)]
    formulas = [formula for tool in tools for policy in policies for formula in policy.formulas(tool)]
    feeding = {tool: allowing.tools[tool] for tool in feeders(formulas) if tool in allowing.tools}

    def allowed(step: Step) -> Expr:
        known = step.test(allowing.knowledge) if allowing.knowledge == refusing.knowledge else TRUE
        return every([known, *map(step.may_pass, policies)])

    return find_invariants(measures_in(formulas), bounds_in(formulas), feeding, allowed, deadline, refusing)
