"""Binds the subject of a command, which says who may or may not act."""

from dataclasses import replace

from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.binding import people, qualities
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Context
from guardagent.language.binding.markers import FORBIDS, Force
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_WHOEVER_ACTS = lexicon.AGENTS | word_set("user customer staff team rep representative")
_KINDS_OF_AGENT = word_set("ai support coding customer service sale")


def read(command: Command, subject: Phrase) -> None:
    """A subject other than the agent is a fact: "Only admins may ..." asks for is_admin."""
    things = subject.find("things")
    only = things is not None and subject.find("ONLY", "NOBODY") is not None  # "nobody but admins"
    if not only and (subject.find("NOBODY") or (things is not None and things.word == "no")):
        command.marker = command.marker.negated(subject)
    if things is None:
        return
    if any(part.kind != "thing" for part in things.items) or things.word == "neither":
        raise Misparse(subject.tokens)
    # What is forbidden to staff is forbidden to the agent, but what staff may do need not be open to it.
    lifts = command.marker.force is Force.PERMITS and (command.is_exception or command.context.told)
    actors = lexicon.AGENTS if lifts else _WHOEVER_ACTS
    if not only and all(_is_the_agent(thing, actors, command.context) for thing in things.items):
        return

    def is_one(context: Context) -> f.Formula:
        return f.any_of(_role(thing, replace(context, tool="", peers=(), topic=())) for thing in things.items)

    if only and command.marker.force is Force.FORBIDS:
        raise Misparse(subject.tokens)
    if only and not command.is_exception:
        command.marker = FORBIDS
        command.conditions.append(lambda context: f.negate(is_one(context.flipped())))
    else:
        command.conditions.append(is_one)


def _role(thing: Phrase, context: Context) -> f.Formula:
    tokens, words = thing.noun, stems_of(thing.noun)
    found = qualities.quality(tokens, context)
    if found is None and len(tokens) > 1 and words[-1] in lexicon.PERSONS | lexicon.AGENTS:
        found = qualities.quality(tokens[:-1], context)  # "verified customers"
    if found is None:
        raise Refusal(
            f"no fact says who '{thing.text}' are", tokens, f"declare one: 'Facts: is_{'_'.join(words)}.'"
        )
    if not context.vocabulary.is_lenient:
        people.check_is_of_the_asker(found, tokens)
    return found


def _is_the_agent(thing: Phrase, actors: frozenset[str], context: Context) -> bool:
    *modifiers, head = stems_of(thing.noun) or ("",)
    is_generic = head in actors and _KINDS_OF_AGENT.issuperset(modifiers)
    return is_generic and not qualities.is_quality(thing.noun, context)
