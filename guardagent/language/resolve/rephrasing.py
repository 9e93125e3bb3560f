"""Puts an event into the form of a verb with an object, however the sentence worded it."""

from dataclasses import replace

from guardagent.acts.conventions import classes_of, keys_listing, listed, synonyms, table
from guardagent.acts.lemmas import lemma, lemmas_of, verbs_behind
from guardagent.language import norms as n
from guardagent.language.resolve import names, terms, texts
from guardagent.language.resolve.candidates import verb_of
from guardagent.language.resolve.scope import Scope
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Token, Tokens, lemmas_in, respelled


def _deed(noun: Token, scope: Scope) -> Tokens:
    """The verb behind a noun that no tool has for its object or its argument: "lookups", "bookings"."""
    vocabulary, words = scope.vocabulary, lemmas_in([noun]) if noun.kind == "WORD" else ()
    if (
        len(words) != 1
        or words[0] in vocabulary.slot_heads
        or words in vocabulary.nouns
        or any(words[0] in act.noun[-1:] for each in vocabulary.described.values() for act in each.acts)
    ):
        return ()
    known = (
        each
        for each in verbs_behind(words[0])
        if each in listed("nouns.deeds") or not vocabulary.acts.keys().isdisjoint(synonyms("verbs", each))
    )
    return tuple(respelled(noun, verb)) if (verb := next(known, "")) else ()


def with_verb_alone(event: n.Event, scope: Scope) -> n.Event:
    """ "Force-push" is "push" with the manner "force", and a tool's name stands for calling it."""
    first = event.verb[0] if event.verb else None
    if (
        first
        and "_" in first.word
        and scope.vocabulary.tool_named(first)
        and not (event.objects and any(getattr(each, "words", ()) for each in event.objects.members))
    ):
        such_that = (
            event.objects.members[0].such_that
            if event.objects and isinstance(event.objects.members[0], n.Thing)
            else ()
        )
        return replace(
            event, verb=(), objects=n.Things((n.Thing(event.verb, such_that=such_that, tokens=event.verb),))
        )
    only = event.objects.members[0] if event.objects and len(event.objects.members) == 1 else None
    if isinstance(only, n.Thing) and not only.owner:
        place = only.such_that[0] if only.such_that and isinstance(only.such_that[0], n.Place) else None
        if (
            first
            and lemma(first.word) in listed("verbs.light")
            and lemmas_in(only.words) in (("call",), ("tool", "call"))
            and not any("call" in each.words for each in scope.vocabulary.described.values())
        ):
            return replace(
                event,
                verb=tuple(respelled(first, "do")),
                objects=n.Things(
                    (
                        replace(
                            only,
                            words=tuple(respelled(only.words[0], "anything")),
                            such_that=(n.Truth(True, tokens=only.words), *only.such_that),
                        ),
                    )
                ),
            )
        deed = (
            _deed(only.words[-1], scope)
            if only.words and (not first or lemma(first.word) in ("make", "do", "perform"))
            else ()
        )
        if place and (
            (
                deed
                and len(only.words) == 1
                and place.preposition in ("of", "to")
                and deed[0].word not in scope.vocabulary.acts
            )
            or (
                first and not only.words and classes_of(f"{lemma(first.word)}_{place.preposition}", "general")
            )
        ):
            return replace(
                event,
                verb=deed or event.verb,
                objects=place.things,
                such_that=(*only.such_that[1:], *event.such_that, n.Truth(True, tokens=event.verb)),
            )  # "look at", "the use of"
        tools = [scope.but(tool=each) for each in scope.vocabulary.described.values()]
        if (
            deed
            and not any(names.is_action(lemmas_in(only.words), each.tool) for each in tools)
            and (
                len(only.words) == 1
                or any(
                    names.noun_strength(lemmas_in(only.words[-2:-1]), each)
                    or keys_listing("kinds", lemmas_in(only.words)[-2])
                    for each in tools
                )
            )
        ):
            rest = replace(
                only, words=only.words[:-1], determiner=only.determiner if only.words[1:] else "any"
            )
            return replace(
                event,
                verb=deed,
                objects=n.Things((rest,)),
                such_that=(*event.such_that, n.Truth(True, tokens=event.verb)),
            )  # "file access"
    manner, _, stem = first.word.rpartition("-") if first else ("", "", "")
    if first and manner and lemma(stem) in scope.vocabulary.acts:
        said = n.Manner(tuple(respelled(first, manner))) if manner != "re" else n.ALWAYS
        return replace(
            event,
            verb=(*respelled(first, stem), *event.verb[1:]),
            such_that=(n.Truth(True, tokens=(first,)), said, *event.such_that),
        )
    return event


def as_content(event: n.Event, scope: Scope) -> n.Event:
    """ "Mention layoffs in an email" is about emails that mention them."""
    verb, members = (
        verb_of(event, scope),
        [each for each in (event.objects.members if event.objects else ()) if isinstance(each, n.Thing)],
    )
    if (
        verb not in listed("verbs.speaking") | listed("verbs.writing") | listed("verbs.disclosing")
        or not members
        or not members[-1].words
    ):
        return event
    closing = (*members[-1].such_that, *event.such_that)
    place = (
        closing[0]
        if len(closing) == 1 and isinstance(closing[0], n.Place) and closing[0].preposition in ("in", "into")
        else None
    )
    if place is None or event.objects is None:
        return event
    tools = [scope.but(tool=each) for each in scope.vocabulary.described.values()]
    hosts = [each.words for each in place.things.members if isinstance(each, n.Thing) and each.words]
    is_host = hosts and all(
        any(
            names.noun_strength(lemmas_in(words), each)
            or any(slot.is_text for slot in names.slots_named(words, each))
            or names.is_action(lemmas_in(words), each.tool)
            for each in tools
        )
        for words in hosts
        if lemmas_in(words)
    )
    own = [
        scope.but(tool=scope.vocabulary.described[act.tool])
        for act in scope.vocabulary.acts.get(verb, ())
        if act.source == "name"
    ]
    is_the_verbs_own = any(names.noun_strength(lemmas_in(members[-1].words[-1:]), each) for each in own)
    is_supplied = (
        verb in listed("verbs.supplying")
        and members[-1].determiner in ("a", "an")
        and any(names.slots_named(members[-1].words, each) for each in tools)
        and texts.phrase_of(Text.of(members[-1].words)) not in table("forms")
    )
    if (
        not is_host
        or is_the_verbs_own
        or is_supplied
        or not all(Text.of(words).is_everyday for words in hosts)
    ):
        return event
    said = replace(event.objects, members=tuple(replace(each, such_that=()) for each in members), joiner="or")
    held = n.Holds(
        "mentions" if verb in listed("verbs.speaking") else "contains", said, tokens=event.objects.tokens
    )
    hosted = tuple(
        replace(each, such_that=(*each.such_that, held))
        for each in place.things.members
        if isinstance(each, n.Thing)
    )
    return n.Event(
        (), replace(place.things, members=hosted), (n.Truth(True, tokens=event.verb),), tokens=event.tokens
    )


def with_counted_nouns(objects: n.Things, scope: Scope) -> n.Things:
    """ "More than 3 bugs" are bugs, more than 3 of them."""

    def one(member: n.Term) -> n.Term:
        first = (
            member.such_that[0]
            if isinstance(member, n.Thing) and not (member.words or member.determiner) and member.such_that
            else None
        )
        amount = first.bounds[-1][1] if isinstance(first, n.Compare) else None
        if (
            not isinstance(amount, n.Amount)
            or not amount.noun
            or amount.noun[-1].kind == "CODE"
            or not isinstance(first, n.Compare)
        ):
            return member
        assert isinstance(member, n.Thing)
        noun = amount.noun[terms.names_a_unit(amount) + (amount.noun[0].word == "off") :]
        scopes = [scope.but(tool=peer) for peer in scope.peers]
        is_a_number = any(
            slot.is_number and set(lemmas_in(noun)) <= set(slot.words)
            for each in scopes
            for slot in each.tool.slots
        ) or any(slot.is_number for each in scopes for slot in names.slots_named(noun, each))
        is_a_number |= (
            bool(noun)
            and not any(names.noun_strength(lemmas_in(noun[-1:]), each) for each in scopes)
            and any(
                slot.is_number
                and slot.is_called("count")
                and lemmas_in(noun)[-1] in lemmas_of(slot.parameter.description)[:10]
                for each in scopes
                for slot in each.tool.slots
            )
        )
        if (
            not noun
            or is_a_number
            or any(each.word == "'s" for each in noun)
            or any(
                act.source == "argument"
                and act.slot
                and act.slot.is_number
                and act.verb == verb_of(scope.event, scope)
                for peer in scope.peers
                for act in peer.acts
            )
        ):
            return member
        kept = amount.noun[: len(amount.noun) - len(noun)]
        bounds = tuple(
            (relation, replace(limit, noun=kept) if isinstance(limit, n.Amount) else limit)
            for relation, limit in first.bounds
        )
        counted = replace(first, bounds=bounds, counts_things=not (kept or amount.number.unit))
        return n.Thing(noun, such_that=(counted, *member.such_that[1:]), tokens=noun)

    return replace(objects, members=tuple(map(one, objects.members)))
