"""Resolves phrases of place, time and manner."""

from guardagent.acts.conventions import listed
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.resolve import (
    measures,
    names,
    nouns,
    qualities,
    suggestions,
    terms,
    things,
    times,
)
from guardagent.language.resolve.having import holds, includes
from guardagent.language.resolve.predicates import is_, unknown_words
from guardagent.language.resolve.scope import CALL, Scope, on_each, value_of
from guardagent.language.tokens import lemmas_in, respelled, written
from guardagent.logic import formula as f


def place(said: n.Place, scope: Scope) -> b.Binding:
    subject, role, first = scope.subject, said.preposition, said.things.members[0]
    if role == "like":
        edit = Edit("They are only examples: leave them out", replaces=said.tokens)
        return b.every(
            [
                b.spent(said.tokens),
                b.Unsure(
                    Doubt(
                        "examples do not say what else counts", said.tokens, (edit,), "list all that is meant"
                    )
                ),
            ]
        )
    if role == "about":
        return holds(n.Holds("contains", said.things, tokens=said.tokens), scope)
    if role == "of" and isinstance(first, n.Amount):
        return is_(n.Is(said.things), scope)
    single = (
        first
        if len(said.things.members) == 1
        and isinstance(first, n.Thing)
        and first.words
        and not first.such_that
        else None
    )
    if single and not single.owner and role in ("in", "during", "on", "across", "at", "as", "for"):
        phrase = (
            *respelled(single.words[0], role),
            *(each for each in single.tokens if each.word not in ("a", "an", "the")),
        )
        if (
            found := qualities.quality(phrase, scope, subject)
            or (qualities.quality(phrase[1:], scope, subject) if single.determiner == "all" else None)
        ) is not None:
            return b.every([found, b.spent(single.tokens)])
    is_a_value = subject.term is not None and not subject.is_call and subject.slot is None
    could_be_a_member = is_a_value or (subject.is_open and role in ("in", "on", "among"))
    if could_be_a_member and (found := _in_a_value(said, single, scope)) is not None:
        return found
    if subject.term is None and not subject.is_call:
        return subject.trouble or unknown_words(said.tokens, scope)
    if (
        subject.is_open
        and not subject.is_call
        and role in ("to", "as", "")
        and (subject.choices or not subject.kind or isinstance(first, n.Amount))
    ):
        return is_(n.Is(said.things, tokens=said.things.tokens), scope)
    found_all = [_placed(each, role, said, scope) for each in things.resolve(said.things, role, scope)]
    return b.every(found_all) if said.things.joiner == "both" else b.some(found_all)


def _in_a_value(said: n.Place, single: n.Thing | None, scope: Scope) -> b.Binding | None:
    """ "Is in the patient's allergies", "is in stock"."""
    subject, first = scope.subject, said.things.members[0]
    is_reference = len(said.things.members) == 1 and (
        not isinstance(first, n.Thing)
        or first.owner is not None
        or first.determiner in ("the", "any")
        or (first.words and first.words[0].kind == "CODE")
        or (first.words and "_" in first.words[0].word)
    )
    whole = terms.value(first, scope) if is_reference else CALL
    if (
        whole.term is not None
        and not whole.is_call
        and whole.term != subject.term
        and (whole.slot is None or whole.slot.is_list)
        and said.preposition in ("in", "on", "inside", "within", "from")
    ):
        return terms.quantified(whole, scope, lambda one, _: includes(one, subject, first.tokens))
    if subject.slot is not None or subject.is_call:
        return None
    if (
        single
        and len(said.tokens) == 2
        and subject.sort is f.Sort.ANY
        and not isinstance(subject.term, f.Field)
        and single.words[0].kind == "WORD"
    ):
        return qualities.of_field(
            subject.node, (*respelled(single.words[0], said.preposition), *single.words)
        )
    return (
        is_(n.Is(said.things, tokens=said.things.tokens), scope)
        if said.preposition in ("in", "on", "at", "under", "outside", "inside", "within", "to", "from")
        else unknown_words(said.tokens, scope)
    )


def _placed(found: nouns.Found, role: str, said: n.Place, scope: Scope) -> b.Binding:
    thing = found.thing
    if not found.is_bound and thing.words and not thing.such_that and thing.mark == "same":
        return b.spent(thing.words)  # the key is looked for where the calls are compared
    if (
        not found.is_bound
        and role in ("to", "for")
        and len(thing.words) == 1
        and thing.determiner in ("the", "a", "my")
        and lemmas_in(thing.words)[-1] in listed("nouns.principals")
        and not thing.such_that
    ):
        return qualities.widened(thing.tokens, f"no argument or fact says who '{written(thing.tokens)}' is")
    binding = things.binding_of(found, scope)
    is_vacuous = (
        found.how in ("tool", "action", "any", "slot")
        and not found.is_narrowed
        and not thing.such_that
        and bool(thing.words)
    )
    is_any_one = (
        thing.determiner not in ("", "the")
        or thing.mark == "same"
        or lemmas_in(thing.words)[-1:] in [(each,) for each in listed("nouns.anyone")]
        if thing.words
        else True
    )
    if (is_vacuous and found.how == "slot" and not found.slots[0].is_required and not is_any_one) or (
        is_vacuous and role in ("by", "via", "using") and found.how == "slot"
    ):
        return b.every([binding, things.presence(found, scope)])
    if (
        is_vacuous
        and found.how == "slot"
        and not thing.determiner
        and suggestions.is_person(lemmas_in(thing.words))
        and not names.noun_strength(lemmas_in(thing.words), scope)
        and found.slots[0].core != lemmas_in(thing.words)
    ):
        return unknown_words(thing.words, scope)
    return binding


def timing(said: n.Timing, scope: Scope) -> b.Binding:
    subject = scope.subject
    if (
        said.anchor is None
        and len(said.distance) == 1
        and said.is_two_sided
        and subject.slot
        and subject.slot.is_number
    ):
        return measures.resolve(n.Compare(said.distance, tokens=said.tokens), scope)  # "due within 30 days"
    if subject.is_call and not (subject.slot and subject.slot.is_time):
        slots = [each for each in scope.tool.slots if each.is_time and not each.is_list]
        slots = [each for each in slots if "start" in each.words] or slots
        if len(slots) != 1:
            edits = tuple(
                suggestions.meaning(said.tokens, f"{code(each.path)} is {written(said.tokens)}")
                for each in slots
            )
            return b.Gap(
                said.tokens,
                lambda: Doubt(f"no one argument says when '{written(said.tokens)}' is", said.tokens, edits),
            )
        subject = value_of(slots)
    if subject.slot and not (subject.slot.is_time or subject.kind == "words"):
        return unknown_words(said.tokens, scope)
    return (
        on_each(subject, scope, lambda value: times.timing(value, said, scope, terms.required))
        if subject.term
        else subject.trouble or b.NO
    )


def manner(said: n.Manner, scope: Scope) -> b.Binding:
    tokens, word = said.words, said.words[0].word
    if (
        word in listed("modifiers.idle")
        or word
        in (
            "first",
            "already",
            "previously",
            "successfully",
            "beforehand",
            "yet",
            "still",
            "currently",
            "earlier",
        )
        or set(lemmas_in(tokens)) <= scope.tool.words
    ):
        return b.spent(tokens)
    if (found := qualities.quality(tokens, scope)) is not None:
        return found
    root = tuple(respelled(tokens[0], "day" if word == "daily" else word.removesuffix("ly")))
    (found_thing, *_) = things.resolve(n.Things((n.Thing(root, tokens=tokens),)), "as", scope)
    (own, *_) = things.resolve(n.Things((n.Thing(tokens, tokens=tokens),)), "as", scope)
    chosen = next((each for each in (own, found_thing) if each.how == "quality"), None)
    if chosen is not None:
        return b.every([things.binding_of(chosen, scope), b.spent(tokens)])
    return b.Gap(tokens, lambda: suggestions.unknown_words(tokens, scope, could_be_dropped=tokens))
