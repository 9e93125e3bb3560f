"""How a new policy stands to an old one."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.inclusion import Inclusion, includes
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.search import DEPTH
from guardagent.language.policy import Policy

Relation: TypeAlias = Literal["equivalent", "stricter", "looser", "incomparable", "undecided"]

_RELATIONS: dict[tuple[str, str], Relation] = {
    ("holds", "holds"): "equivalent",
    ("holds", "fails"): "stricter",
    ("fails", "holds"): "looser",
    ("fails", "fails"): "incomparable",
}


@dataclass(frozen=True)
class Difference:
    no_looser: Inclusion  # whether the old policy allows all that the new one does
    no_stricter: Inclusion

    @property
    def relation(self) -> Relation:
        """Of the new policy. It is "undecided" unless both directions are proved or have a witness."""
        return _RELATIONS.get((self.no_looser.outcome, self.no_stricter.outcome), "undecided")


def diff(old: Policy, new: Policy, seconds: float = 60, depth: int = DEPTH) -> Difference:
    before, after, deadline = NormalPolicy(old), NormalPolicy(new), Deadline(seconds)
    return Difference(
        includes(before, after, deadline.part(0.5), depth), includes(after, before, deadline, depth)
    )
