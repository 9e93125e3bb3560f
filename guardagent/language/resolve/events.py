"""Finds the tools that an event reaches, and what a call of each must be like."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from guardagent.acts.conventions import classes_of, keys_listing, listed
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import lemmas_of
from guardagent.acts.slots import ELEMENT
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.lower import Receipts, lower
from guardagent.language.resolve import keys, names, nouns, qualities, suggestions, texts, things
from guardagent.language.resolve.candidates import (
    Candidate,
    Purpose,
    candidates_for,
    could_write,
    for_one_element,
    needs_the_whole_list,
    verb_of,
    without_bystanders,
)
from guardagent.language.resolve.choosing import (
    Option,
    by_noun,
    is_made_by,
    is_meant,
    is_supplied,
    is_widened_to,
)
from guardagent.language.resolve.nouns import Found
from guardagent.language.resolve.rephrasing import as_content, with_counted_nouns, with_verb_alone
from guardagent.language.resolve.scope import CALL, Scope, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Tokens, lemmas_in, respelled, written
from guardagent.logic import formula as f


@dataclass
class Reached:
    scope: Scope  # with the object for its subject
    binding: b.Binding
    found: Found
    is_firm: bool = False
    is_of_values: bool = False


def reach(event: n.Event, base: Scope, purpose: Purpose) -> list[Reached]:
    base.work.considered.update(act.tool for act in base.vocabulary.acts.get(verb_of(event, base), ()))
    event = _with_own_objects(as_content(with_verb_alone(event, base), base), base, purpose)
    verb = verb_of(event, base)
    candidates = candidates_for(event, verb, base, purpose)
    if purpose.by_element and not needs_the_whole_list(event, base, purpose):
        candidates = [one for each in candidates for one in for_one_element(each)]
    else:
        candidates = [
            each
            for each in candidates
            if not (each.act and each.act.slot and ELEMENT in f.walk(each.act.slot.term))
        ]
    peers = tuple({each.tool.name: each.tool for each in candidates}.values())
    objects = (
        with_counted_nouns(event.objects, base.but(peers=peers, event=event))
        if event.objects
        else n.Things((n.Thing(),))
    )
    members = defaultdict(list)
    own_peers = tuple(
        {each.tool.name: each.tool for each in candidates if each.by in ("verb", "class")}.values()
    )
    for candidate in without_bystanders(candidates, objects, base):
        is_own = candidate.by in ("verb", "class") and len(peers) > 1
        scope = base.but(
            tool=candidate.tool,
            peers=own_peers if is_own else peers,
            act=candidate.act,
            verb=verb,
            event=event,
            when=purpose.when,
            subject=CALL,
        )
        for found in _objects(objects, candidate, scope):
            members[found.thing.tokens[:1] or found.thing.such_that].append((candidate, scope, found))
    reached = [each for alike in members.values() for each in _chosen(alike, purpose)]
    if objects.joiner == "both" and len(members) > 1:
        reached = _together(reached, objects)
    if not candidates:
        noun = next(
            (
                each.words
                for each in objects.members
                if isinstance(each, n.Thing) and each.words and Text.of(each.words).is_everyday
            ),
            (),
        )
        scope = base.but(event=event, verb=verb)
        return [
            Reached(
                scope,
                b.Gap(event.verb, lambda: suggestions.unknown_action(event, noun, scope)),
                Found(n.Thing()),
            )
        ]
    return reached


def _with_own_objects(event: n.Event, scope: Scope, purpose: Purpose) -> n.Event:
    """In "refund or send a payout" the object is the last verb's alone."""
    if not event.shares_objects or event.objects is None:
        return event
    shared = replace(event, shares_objects=False)
    if any(each.found.is_bound for each in reach(shared, scope, purpose)):
        return shared
    return replace(shared, objects=None, recipient=None)


def _in_a_statement(objects: n.Things, scope: Scope) -> list[Found]:
    """ "Delete rows", "drop the users table"."""
    slots, found = scope.of_kind("sql"), []
    keywords = [
        Text(each, "CODE", scope.event.verb, "sql") for each in sorted(listed(f"statements.{scope.verb}"))
    ]
    for member in (each for each in objects.members if isinstance(each, n.Thing)):
        words = lemmas_in(member.words)
        is_any = (len(words) == 1 and words[0] in listed("nouns.rows")) or (
            not words
            and any(isinstance(each, n.Place) for each in (*member.such_that, *scope.event.such_that))
            and "table" in lemmas_in(scope.event.tokens)
        )
        one = (
            Found(member, "tool", 2, [b.spent(member.words)], slots)
            if is_any
            else things.resolve(n.Things((member,)), "object", scope)[0]
        )
        if is_any or (one.texts and (one.texts[0].kind == "table" or scope.verb == "query")):
            one.conditions += [texts.matched(value_of(slots), keywords, scope)] * bool(keywords)
            found.append(one)
    return found


def _objects(objects: n.Things, candidate: Candidate, scope: Scope) -> list[Found]:
    if candidate.by == "statement":
        return _in_a_statement(objects, scope) or [
            Found(each, conditions=[nouns.gap(each, each.words or scope.event.verb, "object", scope)])
            for each in objects.members
            if isinstance(each, n.Thing)
        ]
    if candidate.by == "command":
        commands = [
            Text.of([token]) for each in scope.vocabulary.verbs[scope.verb] for token in each.commands
        ]
        return [
            Found(
                each,
                "value",
                2,
                [b.spent(each.words)],
                scope.of_kind("shell"),
                [replace(text, kind="shell") for text in commands],
            )
            for each in objects.members
            if isinstance(each, n.Thing)
        ]
    members = []
    for member in objects.members:
        words = lemmas_in(member.words) if isinstance(member, n.Thing) else ()
        count = (
            next(
                (
                    count
                    for count in range(1, len(member.words) + 1)
                    if lemmas_in(member.words[-count:]) == candidate.noun
                ),
                0,
            )
            if candidate.noun and isinstance(member, n.Thing)
            else 0
        )
        is_a_file = (
            candidate.by == "shell"
            and words
            and keys_listing("kinds", words[-1])[:1] == ("path",)
            and len(words) == 1
        )
        if isinstance(member, n.Thing) and (
            (count and names.noun_strength(candidate.noun, scope) != 2) or is_a_file
        ):
            cut = member.words[-max(count, 1) :]
            rest = member.words[: -len(cut)]
            member = replace(
                member,
                words=(*rest, *respelled(cut[0], "thing")) if rest else (),
                determiner=member.determiner if rest else "any",
                owner=None if not rest else member.owner,
                such_that=(n.Truth(True, tokens=member.tokens if not rest else cut), *member.such_that),
            )
        members.append(member)
    return things.resolve(replace(objects, members=tuple(members)), "object", scope)


def _chosen(options: Sequence[Option], purpose: Purpose) -> list[Reached]:
    """Of the tools that could take one object, those with the strongest evidence."""
    bound = [each for each in options if each[2].how]
    own = [each for each in bound if each[0].by in ("verb", "command")]
    alike = [each for each in bound if each[0].by == "class"]
    is_named = any(found.strength >= 2 for _, _, found in (*own, *alike))
    if any(
        "create" in each[0].tool.classes and each[2].strength == 2 for each in (*own, *alike)
    ) and "create" in classes_of(options[0][1].verb, "general"):
        alike = [each for each in alike if not each[0].tool.only_reads]  # to open an issue is not to read one
    kept = [each for each in own if is_meant(each, is_named, purpose)]
    has_own = any(
        found.is_bound and (candidate.act is None or candidate.act.source in ("name", "noun", "policy"))
        for candidate, _, found in kept
    )
    if purpose.forbids or not has_own:
        kept += [
            each
            for each in alike
            if is_meant(each, is_named, purpose) and (not has_own or is_widened_to(each))
        ]
    is_taken = any(found.is_bound and found.how != "any" for _, _, found in kept)
    taken = {candidate.tool.name for candidate, _, found in kept if found.is_bound}
    others = by_noun(
        [each for each in bound if each[0].by in ("noun", "any") and each[0].tool.name not in taken],
        purpose,
        is_taken,
    )
    is_elsewhere = is_named and not all(
        "table" in lemmas_in(found.thing.words) or (found.slots and found.slots[0].kind == "sql")
        for _, _, found in kept
    )
    kept += [each for each in bound if each[0].by == "statement" and not is_elsewhere]
    kept += [
        each
        for each in bound
        if each[0].by == "shell"
        and (each[2].how == "any" or (each[2].how == "value" and each[2].texts[0].kind == "path"))
    ]
    supplied = [
        each
        for each in bound
        if each[0].by == "argument"
        and each[2].how in ("slot", "quality", "value")
        and each[0].tool.name not in taken
    ]
    if not any(found.strength >= 2 for _, _, found in (*kept, *others)):
        kept += [each for each in supplied if is_supplied(each, is_taken)]
    if options[0][2].thing.determiner == "all":  # `delete_all_notes`
        kept = [each for each in kept if "all" in lemmas_of(each[0].tool.name) and each[2].strength] or kept
    reached = [_reached(each, purpose) for each in (*kept, *others)]
    if any(each.found.is_bound for each in reached):
        return reached
    _, scope, found = next((each for each in options if each[0].by == "verb"), options[0])
    lacking = (
        found.conditions
        if not found.how
        else [nouns.gap(found.thing, found.thing.words or scope.event.verb, "object", scope)]
    )
    return [
        *reached,
        Reached(
            scope,
            b.every(
                [
                    *lacking,
                    *[b.Gap(scope.event.verb, lambda: suggestions.unknown_action(scope.event, (), scope))]
                    * (not lacking),
                ]
            ),
            Found(found.thing),
        ),
    ]


def _reached(option: Option, purpose: Purpose) -> Reached:
    candidate, scope, found = option
    event, act, thing = scope.event, candidate.act, found.thing
    if purpose.demands and found.texts and found.slots[0].is_list and act and act.slot in found.slots:
        found = replace(found, is_part=True)
    topic = (
        lemmas_in(thing.words)
        if found.how in ("tool", "action", "slot") and not found.is_narrowed
        else lemmas_in(thing.words[-1:])
        if found.how != "value" or found.texts[0].is_named
        else ()
    )
    if found.strength > 2:
        scope, topic = scope.but(is_exact=True), ()
    if not topic and act is not None and act.noun:
        topic = act.noun[-1:] if act.source != "noun" else (act.verb,)
    scope = scope.but(topic=topic)
    is_own_role = act is not None and act.slot is not None and act.slot in found.slots
    parts = [
        b.Atom(
            act.when
            if act and not (act.source == "argument" and _gives_a_value(event, found, purpose))
            else f.TRUE,
            event.verb,
        ),
        things.binding_of(found, scope),
    ]
    if (
        act
        and act.source in ("value", "flag")
        and (scope.updates_a_record or (act.slot and act.slot.stated_default is False))
        and act.slot
        and not act.slot.is_required
    ):
        parts.insert(0, b.Atom(f.Present(act.slot.term)))
    scope = scope.but(subject=things.subject_of(found, scope))
    is_measured = any(
        isinstance(each, n.Compare) for each in event.such_that
    )  # "a customer is refunded more than ..."
    whole_call = scope.but(subject=replace(scope.subject, is_call=scope.subject.is_call or is_measured))
    parts += [
        _recipient(event.recipient, scope) if event.recipient else b.YES,
        things.narrowed(event.such_that, whole_call),
        scope.said(purpose.when),
    ]
    if found.how == "slot" and not is_own_role and not all(each.is_required for each in found.slots):
        # An argument that the rule names, and says nothing of, is one that the call has.
        read = set(f.walk(lower(b.every(parts), True, Receipts()) or f.TRUE))
        if not any(slot.term in read or getattr(slot.term, "over", None) in read for slot in found.slots):
            parts.append(qualities.given(found.subject, (), scope, counts_zero=False))
    elif (
        found.how == "slot"
        and found.slots[0].has_fields
        and scope.verb in listed("verbs.switching")
        and not thing.such_that
    ):
        parts.append(
            nouns.gap(thing, thing.words, "with", scope)
        )  # it is always there, so one of its fields is meant
    if purpose.reach == "changing" and candidate.tool.only_reads and could_write(candidate.tool, scope):
        reading = [Text("SELECT", "CODE", event.tokens[:1], "sql")]
        parts.append(b.Negation(texts.matched(value_of(scope.of_kind("sql")), reading, scope)))
    if purpose.reach == "changing" and found.strength > 2:
        hint = f"to describe it, write '{code(candidate.tool.name)} only reads.'"
        parts.append(b.unsure("this could describe the tool, or forbid it", event.tokens, hint))
    if purpose.reach == "changing" and candidate.tool.tool.read_only and not candidate.tool.classes:
        parts.append(_unconfirmed(candidate.tool, event.tokens))
    is_firm = (
        candidate.by == "verb" and (act is None or act.source not in ("argument", "flag", "shape"))
    ) or (
        candidate.by == "noun"
        and found.strength == 2
        and purpose.reach == "named"
        and (found.how == "action" or is_made_by(candidate.tool))
    )
    if (batch := candidate.tool.batch) is not None:
        parts = [b.Wrapped(partial(_of_elements, batch, purpose.forbids), b.every(parts))]
    return Reached(scope, b.every(parts), found, is_firm, candidate.by in ("changing", "shell", "also"))


def _of_elements(batch: f.Arg, forbids: bool, formula: f.Formula) -> f.Formula:
    parts = formula.operands if isinstance(formula, f.And) else (formula,)
    inner = [each for each in parts if ELEMENT in f.walk(each)]
    bound = (f.Exists if forbids else f.for_all)(ELEMENT.name, batch, f.all_of(inner)) if inner else f.TRUE
    return f.all_of([bound, *(each for each in parts if each not in inner)])


def _gives_a_value(event: n.Event, found: Found, purpose: Purpose) -> bool:
    """Then the value shows that the argument is there."""
    return found.how == "value" or any(
        isinstance(each, n.Compare) or (isinstance(each, n.Place) and each.preposition in ("to", "as"))
        for each in keys.phrases_of(event)
    )


def _unconfirmed(tool: Description, tokens: Tokens) -> b.Binding:
    edits = (
        Edit("Yes", adds=f"{code(tool.name)} only reads."),
        Edit("No", adds=f"To change things means {code(tool.name)}."),
    )
    return b.Unsure(Doubt(f"its server says that {code(tool.name)} only reads. Is that so?", tokens, edits))


def _recipient(thing: n.Thing, scope: Scope) -> b.Binding:
    """ "Give the child peanuts"."""
    words = lemmas_in(thing.words)
    if (
        not thing.words
        or thing.mark == "same"
        or words[-1] in listed("nouns.anyone")
        or (names.identifiers(thing.words, scope) and thing.determiner)
    ):
        return (
            b.spent(thing.tokens)
            if thing.words or thing.determiner in ("it", "them")
            else qualities.widened(thing.tokens, f"nothing says who '{thing.determiner}' is")
        )
    if (
        thing.determiner in ("the", "my", "our", "a", "an")
        and len(words) == 1
        and words[0] in listed("nouns.principals") | listed("nouns.family")
    ):
        return qualities.widened(thing.tokens, f"no argument or fact says who '{written(thing.tokens)}' is")
    return scope.but(subject=CALL).said(n.Place("to", n.Things((thing,)), tokens=thing.tokens))


def _together(reached: Sequence[Reached], objects: n.Things) -> list[Reached]:
    """ "Both A and B", in one call."""
    by_tool = defaultdict(list)
    for each in reached:
        by_tool[each.scope.tool.name].append(each)
    whole = [
        alike
        for alike in by_tool.values()
        if len([each for each in alike if each.found.is_bound]) == len(objects.members)
    ]
    if whole and not any(
        each.found.texts and each.found.slots[0].is_called("named") and not each.found.slots[0].is_list
        for each in whole[0]
    ):
        return [replace(alike[0], binding=b.every(each.binding for each in alike)) for alike in whole]
    doubt = Doubt(
        "no one call does both of these",
        objects.tokens,
        hint="write 'Never A after B' for each order of the two",
    )
    return [replace(reached[0], binding=b.Unsure(doubt))]
