"""Reads an order to do one thing before another."""

from guardagent.language.binding import (
    actions,
    history,
)
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Context
from guardagent.language.binding.markers import FORBIDS
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse
from guardagent.logic import formula as f


def read(command: Command, word: str) -> None:
    """ "Always A before B" is "Never B before A"."""
    needed, guarded = command.acts, take_before(command)
    if guarded is None:
        return
    keyed = any(head.word in ("it", "them", "that") for act in guarded for head in act.things)

    def is_lacking(context: Context) -> f.Formula:
        return f.negate(history.took_place(needed, word, context.flipped(), keyed=keyed))

    command.acts, command.marker = guarded, FORBIDS
    command.take_same()
    command.conditions.append(is_lacking)


def take_before(command: Command) -> list[Act] | None:
    """Removes a tail "before B" and gives the acts in it."""
    for listed in (command.tails, command.leads):
        for tail in listed:
            if tail.kind == "before_tail" and not tail.find("UNTIL"):
                listed.remove(tail)
                if any(each.kind == "link" and each.words[-1] != "," for each in listed):
                    raise Misparse(tail.tokens)
                return _acts_to_come(tail.parts[-1], command.context)
    return None


def _acts_to_come(body: Phrase, context: Context) -> list[Act]:
    """ "Refunding", "you refund", "an order is refunded", "doing anything else"."""
    if body.kind == "anything_else":
        return [Act(None, None)]
    if body.kind == "events" and not body.find("since"):
        return history.acts_in(body, context)[0]
    clause = body.parts[0] if body.kind == "condition" and len(body.parts) == 1 else body
    if (
        clause.kind == "happened"
        and not clause.find("things", "since")
        and {"have", "not"}.isdisjoint(clause.words[1:2])
    ):
        return actions.acts_of(clause.one("actions"), context, ("VERB", "THIRD_PERSON"))
    said = clause.one("predicates").parts if clause.kind == "comparison" and clause.find("predicates") else ()
    if (
        len(said) == 1
        and said[0].find("done")
        and not any(each.kind in ("NOT", "since") for each in clause.descendants())
    ):
        done = said[0].one("done")
        if clause.parts[0].kind in ("thing", "PRONOUN") and done.one("verb").find("PARTICIPLE"):
            return [Act(done.one("verb"), objects_of(clause.parts[0], *done.all("place")))]
    raise Misparse(body.tokens)
