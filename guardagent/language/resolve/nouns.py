"""What a noun phrase came to in one tool, and the gap that it leaves where it came to nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt
from guardagent.language.resolve import suggestions
from guardagent.language.resolve.scope import CALL, Scope, Value, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Tokens, lemmas_in, written

TARGETS = frozenset(("target", "recipient"))


@dataclass
class Found:
    """What one noun phrase came to in one tool."""

    thing: n.Thing
    how: str = ""  # "tool", "action", "any", "slot", "quality", "value", or "" if it is not of this tool
    strength: int = 0  # of a match with the tool's name
    conditions: list[b.Binding] = field(default_factory=list)
    slots: Sequence[Slot] = ()
    texts: list[Text] = field(default_factory=list)
    is_narrowed: bool = False  # it has a modifier that is a condition on the call
    is_part: bool = False

    @property
    def is_bound(self) -> bool:
        return bool(self.how) and not any(isinstance(each, b.Gap) for each in self.conditions)

    @property
    def subject(self) -> Value:
        words = lemmas_in(self.thing.words[-1:])
        if not self.slots:
            return replace(CALL, names=words if self.how in ("tool", "action") else ())
        return value_of(self.slots, is_call=self.how != "slot" or self.is_part, is_settled=bool(self.texts))


def gap(thing: n.Thing, tokens: Tokens, role: str, scope: Scope, excuses: bool = False) -> b.Gap:
    def doubt() -> Doubt:
        is_whole = tokens == thing.words
        is_the_object = role == "object" and is_whole
        droppable = () if is_whole else tokens
        found = [suggestions.unknown_words(tokens, scope, tokens, droppable)]
        if is_the_object and (is_plain(tokens) or not scope.act):
            found.insert(
                0 if Text.of(tokens).is_everyday else 1,
                suggestions.unknown_action(scope.event, tokens, scope),
            )
            found.insert(
                0,
                Doubt(
                    found[0].message, tokens, tuple(suggestions.respellings(tokens, scope.vocabulary.tools))
                ),
            )
        if is_whole and Text.of(tokens).is_everyday and (scope.act is None or role == "for"):
            found.insert(0, suggestions.could_be_a_text(tokens))
        if not is_the_object and role == "object" and is_plain(thing.words) and scope.event.verb:
            found.append(suggestions.unknown_action(scope.event, thing.words, scope))
        if is_whole and is_plain(tokens) and Text.of(tokens).is_everyday:
            found.append(suggestions.unknown_value(tokens, scope))
        return replace(
            suggestions.together(*found),
            message=f"nothing shows what '{written(tokens)}' stands for",
            tokens=tokens,
        )

    return b.Gap(tokens, doubt, excuses)


def is_plain(tokens: Tokens) -> bool:
    return all(each.kind == "WORD" for each in tokens)


def not_of_this_tool(thing: n.Thing, role: str, scope: Scope, tokens: Tokens = ()) -> Found:
    """It is not of this tool."""
    return Found(
        thing,
        conditions=[gap(thing, tokens or thing.words, role, scope, excuses=role == "object" or bool(tokens))],
    )
