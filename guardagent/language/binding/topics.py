"""Reads the subject of a sentence that has no verb of its own: "Refunds over $50", "Giving peanuts"."""

from guardagent.language.binding import actions
from guardagent.language.binding.acts import FORMS, Act
from guardagent.language.binding.command import Command
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, respelled

_NOT_RESTRICTORS = (
    "objects",
    "actions",
    "marker",
    "verbs",
    "tails",
    "approval",
    "approved",
    "events",
    "ceiling",
    "capped",
    "measure",
    "things",
)


def read(command: Command) -> None:
    """The subject of "is forbidden" or "requires approval": a gerund or a noun."""
    phrase = command.phrase
    if listed := phrase.find("actions"):
        is_last = phrase.parts[0].kind in ("approval", "events", "AGENT", "things")
        acts = actions.acts_of(listed, command.context, ("GERUND", "VERB") if is_last else ("GERUND",))
    else:
        acts = [_nominal(phrase.one("objects"))]
        if phrase.word == "except" or not (
            acts[0].heads or acts[0].restrictors("size") or phrase.kind == "cap"
        ):
            raise Misparse(phrase.tokens)
        if pronouns := acts[0].restrictors("PRONOUN"):
            raise Refusal(
                f"it is not clear what '{pronouns[0].text}' stands for", pronouns[0].tokens, "name it"
            )
    command.acts = [act.restricted(trailing(phrase)) for act in acts]


def _nominal(objects: Phrase) -> Act:
    """ "The use of `ssh`" is "using `ssh`"."""
    head, *rest = objects.parts[0].parts if len(objects.parts) == 1 else (objects,)
    if (
        head.kind != "thing"
        or head.words[-1] not in ("use", "usage", "execution")
        or not rest
        or rest[0].word != "of"
    ):
        return Act(None, objects)
    verb = wrapped("verb", Phrase(FORMS[0], (), tuple(respelled(head.tokens[-1], "use"))))
    things = rest[0].one("things")
    listed = [wrapped("object", each) if each.kind == "thing" else each for each in things.parts]
    if len(head.noun) > 1 or things.find("possessed", "PRONOUN"):
        raise Misparse(head.tokens)
    return Act(verb, wrapped("objects", *listed)).restricted(rest[1:])


def trailing(phrase: Phrase) -> list[Phrase]:
    """The restrictors that stand after the verb or the verdict."""
    return [part for part in phrase.but(*_NOT_RESTRICTORS) if part.kind.islower()]
