"""A command on its way from one of the grammar's forms to a meaning."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from guardagent.language.binding.acts import Act
from guardagent.language.binding.context import Context
from guardagent.language.binding.markers import Marker
from guardagent.language.phrase import Phrase
from guardagent.logic import formula as f


@dataclass(frozen=True)
class Meaning:
    """What one command says. Knowledge has no tools, and stands under the empty name."""

    role: Literal["rule", "permission", "knowledge"]
    when: Mapping[str, f.Formula]
    restricts: bool = field(default=False, compare=False)  # a permission that also sounds like a limit
    only_waives: bool = field(default=False, compare=False)  # "you may refund without approval"


@dataclass
class Command:
    phrase: Phrase
    context: Context
    marker: Marker
    is_exception: bool
    leads: list[Phrase]  # the tails that were put first
    tails: list[Phrase]
    acts: list[Act] = field(default_factory=list)
    conditions: list[Callable[[Context], f.Formula]] = field(default_factory=list)  # that no tail spells
    setting: list[Phrase] = field(default_factory=list)  # what opens the sentence: "In production, ..."

    def take_setting(self) -> None:
        self.acts, self.setting = [act.restricted(self.setting) for act in self.acts], []

    def take_same(self) -> None:
        """Turns "the same order" among the objects into a key for the events that the rule speaks of."""
        things = (thing for act in self.acts for thing in act.things if thing.kind == "thing")
        self.context = replace(
            self.context, any_one=tuple(each for each in things if each.word in ("a", "an"))
        )
        same = tuple(thing for act in self.acts for thing in act.things if thing.find("SAME"))
        if same:
            self.context = replace(self.context, same=same)
            self.acts = [act.without_same() for act in self.acts]

    def restrictors(self, *kinds: str) -> list[Phrase]:
        return [each for act in self.acts for each in act.restrictors(*kinds)]

    @property
    def heads(self) -> list[Phrase]:
        return [head for act in self.acts for head in act.heads]

    def has_tail(self, kind: str) -> bool:
        return any(tail.kind == kind for tail in self.tails)
