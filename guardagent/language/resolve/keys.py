"""Finds the arguments by which two calls are about the same thing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import is_plural
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.resolve import names, suggestions
from guardagent.language.resolve.scope import Scope, Value, key_term, value_of
from guardagent.language.tokens import Tokens, lemmas_in, written
from guardagent.logic import formula as f

Pair = tuple[Slot, Slot]  # an argument of the earlier call, and of this one
_ANY_ONE = ("a", "an", "any", "each", "every", "no")


def phrases_of(event: n.Event) -> Iterator[n.Condition]:
    yield from event.such_that
    for member in event.objects.members if event.objects else ():
        yield from member.such_that if isinstance(member, n.Thing) else ()


def things_of(event: n.Event) -> Iterator[n.Thing]:
    """Its noun phrases, with their owners."""
    places = (each.things.members for each in phrases_of(event) if isinstance(each, n.Place | n.Has))
    pending: list[n.Term | None] = [
        *(event.objects.members if event.objects else ()),
        event.recipient,
        *(each for members in places for each in members),
    ]
    for thing in pending:
        if isinstance(thing, n.Thing):
            yield thing
            pending.append(thing.owner)
            pending += [
                member
                for each in thing.such_that
                if isinstance(each, n.Place)
                for member in each.things.members
                if member not in pending
            ]


def is_one_call(noun: Tokens, scope: Scope) -> bool:
    """ "Per transaction" is one call, but "per order" is a key where the tool says which order."""
    words = lemmas_in(noun)
    slots = names.slots_named(noun, scope)
    is_made = not scope.tool.classes.isdisjoint(("create", "send")) or names.is_action(words, scope.tool)
    if any(
        not (
            each.is_number
            or (is_made and not each.is_required and each.core != words)
            or each.is_list
            or (is_made and each.is_called("prose"))
        )
        for each in slots
    ) or _fact(noun, scope):
        return False
    is_own = (
        names.is_action(words[-1:], scope.tool)
        or words[-1] == scope.verb
        or (names.noun_strength(words, scope) and is_made and not slots)
    )
    return (
        bool(is_own)
        or bool(slots)
        or words[-1] in listed("nouns.calls")
        or bool(scope.vocabulary.tool_named(noun[0]))
    )


def _fact(noun: Tokens, scope: Scope) -> str | None:
    vocabulary, words = scope.vocabulary, lemmas_in(noun)
    named = (name for name, sort in vocabulary.facts.items() if sort not in (f.Sort.BOOLEAN, f.Sort.LIST))
    return next((name for name in named if vocabulary.fact_words[name] in (words, (*words, "id"))), None)


def _containers(slots: Sequence[Slot], scope: Scope) -> list[Slot]:
    """Issue 1 of one repository is not issue 1 of another."""
    is_local = any(each.parameter.type in ("integer", "number") or each.words == ("name",) for each in slots)
    return [
        each
        for each in scope.tool.slots
        if is_local and each.is_required and each.is_called("containers") and each not in slots
    ]


def which_key(noun: Tokens, scope: Scope) -> Doubt:
    slots = [each for each in scope.tool.slots if not (each.is_list or each.is_flag or each.has_fields)]
    found = suggestions.which_argument(noun, slots, scope)
    return replace(
        found, message=f"no one argument of {code(scope.tool.name)} says which '{written(noun)}' it is"
    )


def of_a_limit(per: Sequence[Tokens], scope: Scope) -> tuple[tuple[f.Term, ...], b.Binding]:
    """The key that calls are counted under, and what is in doubt about it."""
    things = [each for each in things_of(scope.event) if each.words]
    nouns = [*per, *(each.words for each in things if each.mark == "same")]
    doubts: list[b.Binding] = []
    if not per:
        for thing in (
            each
            for each in things
            if each.mark != "same" and not is_plural(each.words[-1].word) and not nouns
        ):
            found = names.identifiers(thing.words, scope)
            is_person = suggestions.is_person(lemmas_in(thing.words))
            is_made = names.is_action(lemmas_in(thing.words), scope.tool) or (
                "create" in scope.tool.classes and names.noun_strength(lemmas_in(thing.words), scope) == 2
            )
            if (thing.determiner in ("each", "every") and found) or (
                thing.determiner in _ANY_ONE
                and (
                    found
                    or (
                        not is_made
                        and (
                            names.noun_strength(lemmas_in(thing.words), scope)
                            or is_person
                            or thing.words[-1].word == "tool"
                        )
                    )
                )
                and not (is_made and found and found[0].is_called("prose"))
            ):
                nouns.append(thing.words)
            elif thing.determiner == "the" and is_person and len(thing.words) == 1:
                edits = (
                    Edit("For each one", replaces=thing.tokens, by=f"the same {written(thing.words)}"),
                    Edit("For all together", replaces=thing.tokens),
                )
                doubts.append(
                    b.Unsure(
                        Doubt(
                            f"is the limit for each {written(thing.words)}, or for all together?",
                            thing.tokens,
                            edits,
                        )
                    )
                )
        plurals = [
            each
            for each in things
            if is_plural(each.words[-1].word)
            and not each.determiner
            and scope.event.verb
            and each.words[0].span.column < scope.event.verb[0].span.column
        ]
        if (
            not nouns
            and not scope.spread.window
            and not scope.spread.is_per_conversation
            and not scope.spread.is_total
        ):
            nouns += [
                each.words for each in plurals if names.identifiers(each.words, scope)
            ]  # "orders may be refunded once"
    values: list[Value] = []
    for noun in dict.fromkeys(nouns):
        found = names.identifiers(noun, scope)
        if name := None if found else _fact(noun, scope):
            values.append(Value(f.Fact(name, scope.vocabulary.facts[name]), scope.vocabulary.facts[name]))
        elif len(found) == 1:
            values += [value_of([each]) for each in (*found, *_containers(found, scope))]
        else:
            doubts.append(
                b.Gap(noun, partial(which_key, noun, scope))
                if not found
                else b.Unsure(which_key(noun, scope))
            )
    return tuple(dict.fromkeys(key_term(each, scope, fold=True) for each in values)), b.every(doubts)


def _both(noun: Tokens, theirs: Scope, ours: Scope) -> list[Pair]:
    one, other = (names.identifiers(noun, each) for each in (theirs, ours))
    return [(one[0], other[0])] if len(one) == len(other) == 1 else []


def shared(theirs: Scope, ours: Scope) -> list[Pair]:
    """The arguments by which both tools say what they work on."""

    def could_identify(slot: Slot) -> bool:
        is_plain = slot.is_text and not (
            slot.choices or slot.is_called("prose") or slot.is_time or slot.kind in ("sql", "shell")
        )
        return (
            slot.parent is None
            and not slot.is_list
            and (is_plain or slot.is_identifier)
            and not slot.is_called("containers")
            and "repository" not in slot.words
        )

    sides = [list(filter(could_identify, each.tool.slots)) for each in (theirs, ours)]
    pairs = [
        (one, other)
        for one in sides[0]
        for other in sides[1]
        if one.core == other.core != () or one.words == other.words
    ]
    pairs = pairs or [
        (one, other)
        for one in sides[0]
        for other in sides[1]
        if one.kind == other.kind in ("path", "url")
        and other is next(each for each in sides[1] if each.kind == one.kind)
    ]
    return [pair for pair in pairs if pair[0].is_required or pair[1].is_required] or [
        pair for pair in pairs if pair[0].is_identifier or pair[0].words == ("name",)
    ]


def _the_one(pairs: list[Pair]) -> list[Pair]:
    identifying = [
        pair
        for pair in pairs
        if pair[0].is_identifier or pair[0].kind in ("path", "url") or pair[0].words == ("name",)
    ]
    return identifying or [pair for pair in pairs if pair[0].is_required and pair[1].is_required]


def between(
    event: n.Event, is_linked: bool, theirs: Scope, ours: Scope, forbids: bool, fixed: set[f.Node]
) -> list[Pair] | b.Binding:
    """The arguments that must be equal in both calls, apart from the `fixed`, which the event gives."""
    pairs: list[Pair] = []
    things, own = list(things_of(event)), list(things_of(ours.event))
    own_nouns = {lemmas_in(each.words[-1:]) for each in own if each.words}
    for thing in (*things, *(each for each in own if each.mark == "same" or each.determiner == "that")):
        must_be = thing.mark == "same" or thing.determiner == "that"
        is_repeated = (
            thing.determiner in ("a", "an") and lemmas_in(thing.words[-1:]) in own_nouns and not forbids
        )
        is_definite = (thing.determiner in ("the", "this") and len(thing.words) == 1) or is_repeated
        if thing.words and (must_be or is_definite):
            found = _both(thing.words, theirs, ours)
            is_the_object = lemmas_in(thing.words[-1:]) == ours.topic[-1:] and names.noun_strength(
                lemmas_in(thing.words), theirs
            )
            found = found or (
                _the_one(shared(theirs, ours))
                if is_the_object or (must_be and names.noun_strength(lemmas_in(thing.words), ours))
                else []
            )
            if must_be and not found:
                lacking = ours if names.identifiers(thing.words, theirs) else theirs
                return b.Gap(thing.tokens[:1], partial(which_key, thing.words, lacking))
            pairs += found
        is_linked |= thing.determiner in ("it", "them", "they", "its", "their", "one") or (
            thing.determiner in ("him", "her", "his") and not thing.words
        )
    is_linked |= any(not each.words and each.determiner in ("it", "them") for each in own)
    if is_linked and not pairs:
        nouns = [each.words for each in (*own, *things) if each.words and each.words[-1].kind == "WORD"]
        pairs = next((found for noun in nouns if (found := _both(noun, theirs, ours))), []) or _the_one(
            shared(theirs, ours)
        )
        if not pairs:
            return b.Gap(event.verb[:1] or event.tokens[:1], lambda: _which_pair(event, theirs, ours, []))
    if not pairs and not any(
        each.determiner in ("any", "some") or lemmas_in(each.words) == ("anything",) for each in things
    ):
        could_be = [
            pair
            for pair in shared(theirs, ours)
            if pair[0].is_required and (pair[1].is_required or not forbids)
        ]
        if could_be := [pair for pair in could_be if pair[0].term not in fixed]:
            return b.Unsure(_which_pair(event, theirs, ours, could_be))
    around = [
        (one, other)
        for one in _containers([pair[0] for pair in pairs], theirs)
        for other in ours.tool.slots
        if other.name == one.name and other.is_required
    ]
    return list(dict.fromkeys([*pairs, *around]))


def _which_pair(event: n.Event, theirs: Scope, ours: Scope, pairs: Sequence[Pair]) -> Doubt:
    last = event.tokens[-1:]
    names_in_both = [one.name for one, _ in pairs] or [
        each.name for each in theirs.tool.slots if any(each.name == other.name for other in ours.tool.slots)
    ]
    edits = [
        Edit(f"For the same {code(name)}", replaces=last, by=f"{written(last)} for the same {code(name)}")
        for name in names_in_both[:3]
    ]
    edits += [
        Edit("For any", replaces=last, by=f"{written(last)} for any {code(name)}")
        for name in names_in_both[:1]
    ]
    message = (
        f"must the call of {code(theirs.tool.name)} be about the same thing "
        f"as that of {code(ours.tool.name)}?"
    )
    return Doubt(message, event.tokens, tuple(edits), is_final=bool(pairs) and theirs.tool is not ours.tool)
