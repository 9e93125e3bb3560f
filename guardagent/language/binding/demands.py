"""Reads the forms whose subject is a kind of call: what it must be or have, and where it may go."""

from dataclasses import replace

from guardagent.language import lexicon
from guardagent.language.binding import (
    actions,
    enums,
    names,
    nouns,
    predicates,
    qualities,
    quantities,
    tails,
    terms,
    topics,
)
from guardagent.language.binding.acts import Act, objects_of
from guardagent.language.binding.command import Command
from guardagent.language.binding.context import Context, Value, negated, unbound
from guardagent.language.binding.markers import FORBIDS, Force, Marker
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tagging import verb_forms
from guardagent.language.tokens import Misparse, Refusal, respelled
from guardagent.logic import formula as f


def demand(command: Command) -> None:
    """ "Transfers over $1,000 must have a memo" forbids those that have none."""
    phrase, marker = command.phrase, command.marker
    act, said = _calls_named(command), _demanded(phrase, marker)
    _check_is_no_deed(said, command.context)
    is_a_ceiling = quantities.is_ceiling(said)
    if marker.only and not is_a_ceiling:
        raise Misparse(phrase.tokens)
    # As with a verb, "may have up to" lifts a limit where it has a condition.
    lifts = command.is_exception or (
        "up" in said.words and (command.context.told or command.tails or command.leads)
    )
    is_a_limit = marker.force is Force.PERMITS and is_a_ceiling and not lifts
    is_needed = phrase.word != "no" and (marker.force is Force.REQUIRES or is_a_limit)

    def holds(context: Context) -> f.Formula:
        found = predicates.predicates(_the_call(phrase, context), said, context.flipped(is_needed))
        is_a_search = any(isinstance(node, f.Matches) for node in f.walk(found))
        if is_a_search and not any(each.kind in ("relation", "among") for each in said.descendants()):
            raise Misparse(said.tokens)  # a transfer that has witnesses need not say so
        return negated(found, is_needed)

    for item in act.items:  # so that no kind of call in a list drops out
        found = actions.targets(replace(act, objects=wrapped("objects", item)), command.context)
        try:
            actions.for_each_tool(list(found), next(iter(found.values())).context, holds)
        except Refusal as refusal:  # it says more than those of the cheaper readings
            raise refusal if isinstance(refusal, Misparse) else refusal.final() from None
    command.acts, command.marker = [act], FORBIDS if is_needed else marker
    command.conditions.append(holds)


def _demanded(phrase: Phrase, marker: Marker) -> Phrase:
    if needed := phrase.find("complements"):  # to need is to have to have
        have = wrapped("auxiliary", Phrase("HAVE", (), tuple(respelled(needed.tokens[0], "have"))))
        said = wrapped("predicates", wrapped("predicate", have, needed))
    else:
        said = phrase.one("predicates")
    for predicate in said.all("predicate"):
        auxiliary = predicate.find("auxiliary")
        if predicate.word.endswith("s") or (auxiliary and auxiliary.words not in (("be",), ("have",))):
            raise Misparse(predicate.tokens)
    is_negative = marker.force is Force.FORBIDS or phrase.word == "no"
    for each in said.descendants():
        # "Not A and B" has two readings, and "a score of 700" may be the least that will do.
        if (is_negative and each.kind == "conjunction" and each.words[-1] in ("and", "but")) or (
            each.kind == "having" and each.find("NUMBER", "measure")
        ):
            raise Misparse(each.tokens)
    return said


def _check_is_no_deed(said: Phrase, context: Context) -> None:
    """ "Orders must be cancelled" asks for a call, where "must be insured" describes one."""
    everywhere = [replace(context, tool=tool) for tool in context.vocabulary.tools]
    for each in said.descendants():
        is_a_participle = each.kind == "thing" and len(each.tokens) == 1 and lexicon.is_participle(each.word)
        if each.kind == "done" or (
            is_a_participle and not any(qualities.is_quality(each.tokens, inner) for inner in everywhere)
        ):
            raise Misparse(each.tokens)


def _the_call(phrase: Phrase, context: Context) -> Value:
    tokens = respelled(phrase.tokens[0], *context.topic)
    if context.topic in context.vocabulary.values:
        return terms.named(tokens, context)
    return unbound(Misparse(phrase.tokens), context.topic)


def _calls_named(command: Command) -> Act:
    """The subject, which must pick calls by their tool or an enum's value. A word search could miss some."""
    act = with_own_verb(Act(None, command.phrase.one("objects")))
    tools = tuple(command.context.vocabulary.tools)
    context = replace(command.context, peers=tools, tool=tools[0])
    named: set[str] = set()
    for head in act.heads:
        noun = nouns.analyse(head, context)
        having = {
            tool
            for tool in noun.tools or tools
            if all(enums.is_choice(thing, replace(context, peers=(tool,))) for thing in noun.things)
        }
        if head.word == "some" or not (having and (noun.things or noun.tools)):
            raise Misparse(head.tokens)
        named |= having
    if len(act.heads) < len(act.items):
        raise Misparse(command.phrase.tokens)
    command.conditions.append(lambda inner: f.Truth(inner.tool in named))
    return act


def with_own_verb(act: Act) -> Act:
    """ "Every instance you launch" is about launching."""
    clauses = act.restrictors("own_doing")
    if len(clauses) != 1 or len(act.items) != 1 or clauses[0].find("auxiliary", "STAGE"):
        return act
    verb = clauses[0].one("verb")
    if not verb.find("VERB") or "PARTICIPLE" in verb_forms(verb.one("VERB").word):
        return act
    return Act(verb, objects_of(*act.items[0].but("own_doing")))


def going(command: Command) -> None:
    """ "Emails must go to example.com" says where, if at all."""
    place = command.phrase.one("place")
    if place.word not in ("to", "by", "via", "through"):
        raise Misparse(place.tokens)
    marker = command.marker
    restricts = (marker.obliges or (marker.only and not command.tails)) and command.phrase.word != "no"
    command.acts = [_calls_named(command).restricted([wrapped("only", place) if restricts else place])]


def confined(command: Command) -> None:
    """ "Fetching is restricted to example.com"."""
    phrase, place = command.phrase, command.phrase.one("place")
    if place.word != "to" or phrase.word == "no" or any(token.kind == "NUMBER" for token in place.tokens):
        raise Misparse(place.tokens)
    listed = phrase.find("actions")
    acts = actions.acts_of(listed, command.context, ("GERUND",)) if listed else [_calls_named(command)]
    command.acts = [act.restricted([wrapped("only", place)]) for act in acts]


def cleft(command: Command) -> None:
    """ "The only fees you may waive are A and B" is "Never waive fees except A and B"."""
    phrase, (kind, allowed) = command.phrase, command.phrase.all("objects")
    verbs = phrase.one("verbs").items if phrase.find("verbs") else [None]
    if phrase.find("marker") and command.marker.force is not Force.PERMITS:
        raise Misparse(phrase.tokens)
    acts = [Act(verb, kind) for verb in verbs]
    context = replace(command.context, prohibits=True)
    scopes = (target.whole for act in acts for target in actions.targets(act, context).values())
    # A search for "snacks" would let every snack through.
    if len(kind.parts) > 1 or any(isinstance(node, f.Matches) for scope in scopes for node in f.walk(scope)):
        raise Misparse(kind.tokens)
    command.acts, command.marker = [act.restricted([wrapped("exception", allowed)]) for act in acts], FORBIDS


def flagged(command: Command) -> None:
    flag = wrapped("thing", wrapped("noun", command.phrase.one("FLAG")))
    places = command.phrase.all("place")
    if command.marker.force is not Force.REQUIRES:
        command.acts = [Act(None, objects_of(flag, *places))]
    elif places:
        raise Misparse(command.phrase.tokens)
    else:
        _needed_during(command, wrapped("things", flag))


def supplied(command: Command) -> None:
    things, context = command.phrase.one("things"), command.context
    everywhere = replace(context, peers=tuple(context.vocabulary.tools))
    for thing in things.all("thing"):
        if context.vocabulary.action_named(thing.words[-1]) and not names.some_peer_has(
            thing.noun, everywhere
        ):
            raise Misparse(thing.tokens)  # to give a refund is a call, which a guard cannot make
    _needed_during(command, things)


def _needed_during(command: Command, things: Phrase) -> None:
    """ "Give a reason whenever you reject" is "Never reject without a reason"."""
    during = [tail for tail in (*command.leads, *command.tails) if tail.kind == "during"]
    if (
        len(during) != 1
        or not command.marker.obliges
        or things.word in ("no", "neither")
        or command.has_tail("link")
    ):
        raise Misparse(command.phrase.tokens)
    (command.leads if during[0] in command.leads else command.tails).remove(during[0])
    acts = tails.acts_during(during[0], command.context)
    command.acts, command.marker = [act.restricted([wrapped("lacking", things)]) for act in acts], FORBIDS


def wanted(command: Command) -> None:
    """ "A note is required when closing a claim"."""
    topics.read(command)
    if command.phrase.word in ("no", "neither"):
        raise Misparse(command.phrase.tokens)
    lacking = wrapped("lacking", command.phrase.one("things"))
    command.acts, command.marker = [act.restricted([lacking]) for act in command.acts], FORBIDS
