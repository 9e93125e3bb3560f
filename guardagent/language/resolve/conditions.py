"""Resolves a condition in one tool."""

from dataclasses import replace
from typing import assert_never

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import is_plural, lemmas_of
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt
from guardagent.language.lower import Receipts, lower
from guardagent.language.resolve import (
    circumstances,
    having,
    history,
    measures,
    predicates,
    qualities,
    suggestions,
    terms,
    things,
    times,
)
from guardagent.language.resolve.scope import BARE, CALL, Scope, value_of
from guardagent.language.tokens import lemmas_in, written
from guardagent.logic import formula as f


def resolve(said: n.Condition, scope: Scope) -> b.Binding:
    if (
        scope.vocabulary.phrases
        and not isinstance(said, n.Truth | n.Object)
        and (meant := qualities.phrase(said.tokens, scope))
    ):
        return meant
    match said:
        case n.Not(operand):
            return b.Negation(resolve(operand, scope))
        case n.And(operands):
            return b.every(resolve(each, scope) for each in operands)
        case n.Or(operands):
            return b.some(resolve(each, scope) for each in operands)
        case n.Known(operand):
            return b.Wrapped(f.Known, resolve(operand, scope))
        case n.About():
            return qualities.clause_fact(said.tokens, scope) or _about(said, scope)
        case n.Is():
            return predicates.is_(said, scope)
        case n.Has():
            return having.has(said, scope)
        case n.Holds():
            return having.holds(said, scope)
        case n.Place():
            return (
                qualities.clause_fact(said.tokens, scope)
                if said.preposition in ("during", "in", "on")
                else None
            ) or circumstances.place(said, scope)
        case n.Compare():
            return measures.resolve(said, scope)
        case n.Timing():
            return circumstances.timing(said, scope)
        case n.Clock():
            return times.present(said, scope)
        case n.Manner():
            return circumstances.manner(said, scope)
        case n.LacksWhere():
            return b.Gap(said.tokens, lambda: Doubt("only an SQL statement has a WHERE clause", said.tokens))
        case n.Object():
            return _object(said, scope)
        case n.Who(who):
            return b.some(_who(each, scope) for each in who.members)
        case n.Does():
            return _spelled_fact(said, scope) or history.does(said, scope)
        case n.Happened():
            return _spelled_fact(said, scope) or history.happened(said, scope)
        case n.Approved():
            return _approved(said, scope)
        case n.Witness(variable, over, body):
            items = terms.single(over, scope)
            if (listing := items.term) is None:
                return items.trouble or b.NO
            inner = resolve(body, scope.with_variable(terms.variable_over(items, scope, variable.text)))
            return b.every(
                [
                    b.spent((variable, *over.tokens)),
                    b.Wrapped(lambda formula: f.Exists(variable.text, listing, formula), inner),
                ]
            )
        case n.Truth(value):
            return b.Atom(f.Truth(value), said.tokens)
        case n.AsLastSeen(operand):
            return resolve(operand, scope.but(as_last_seen=True))
        case n.Either(readings):
            found = [resolve(each, scope) for each in readings]
            return found[0] if len(found) == 1 else b.Sided(lambda forbids: _agreed(found, said, forbids))
        case n.Unclear(doubt):
            return b.every([b.spent(doubt.tokens), b.Unsure(doubt)])
        case _:
            assert_never(said)


def _agreed(readings: list[b.Binding], said: n.Either, forbids: bool) -> b.Binding:
    tried = [(each, receipts := Receipts(), lower(each, forbids, receipts)) for each in readings]
    sound = {
        formula: each
        for each, receipts, formula in tried
        if formula is not None and not (receipts.doubts or receipts.gaps)
    }
    if len(sound) > 1:
        return b.unsure("this definition can be read in two ways", said.tokens, "group it with parentheses")
    return next(iter(sound.values()), min(tried, key=lambda each: len(each[1].gaps))[0])


def _spelled_fact(said: n.Does | n.Happened, scope: Scope) -> b.Binding | None:
    """ "The tests have passed", where that is a fact. The clause's own "not" stands outside it."""
    tokens = tuple(each for each in said.tokens if each.word not in ("not", "never", "no"))
    return qualities.clause_fact(tokens, scope) or (
        qualities.quality(tokens, scope, replace(CALL, is_call=False, names=("user",)))
        if len(tokens) == 1 and scope.subject.is_call and not scope.vocabulary.any_name_is_a_fact
        else None
    )


def _about(said: n.About, scope: Scope) -> b.Binding:
    term = said.subject
    if (
        isinstance(term, n.Thing)
        and term.words
        and not term.owner
        and isinstance(truth := _truth_said(said.said), bool)
        and (found := qualities.quality(term.words, scope)) is not None
    ):
        return b.every([b.spent(said.tokens), b.negated(found, not truth)])
    if term == n.Thing():
        return resolve(said.said, scope.but(subject=BARE))
    subject = terms.value(term, scope)
    if isinstance(term, n.Thing) and term.determiner == "no" and not subject.binders:
        return b.Negation(_about(replace(said, subject=replace(term, determiner="a")), scope))
    if (
        isinstance(term, n.Thing)
        and term.words
        and subject.trouble
        and not term.owner
        and term.determiner != "its"
    ):
        if suggestions.is_person(lemmas_in(term.words)):  # it has no value, but facts may be about it
            return b.every(
                [
                    b.spent(term.words),
                    resolve(said.said, scope.but(subject=replace(subject, trouble=subject.trouble))),
                ]
            )
        (found_thing, *_) = things.resolve(n.Things((term,)), "subject", scope.but(subject=CALL))
        if found_thing.is_bound and found_thing.how in ("tool", "action", "quality", "value"):
            return b.every(
                [
                    things.binding_of(found_thing, scope),
                    resolve(said.said, scope.but(subject=found_thing.subject)),
                ]
            )
    if (
        isinstance(term, n.Thing) and term.determiner == "its" and subject.trouble and len(term.words) == 1
    ):  # "is due within 30 days"
        slots = [
            each
            for each in scope.tool.slots
            if lemmas_in(term.words)[-1] in each.words and (each.is_number or each.is_time)
        ]
        subject = replace(value_of(slots), tokens=term.words) if len(slots) == 1 else subject
    if subject.trouble:
        whole = said.tokens or term.tokens
        trouble = subject.trouble
        if isinstance(trouble, b.Gap):
            return replace(
                trouble,
                doubt=lambda: replace(
                    suggestions.together(trouble.doubt(), suggestions.unknown_words(whole, scope)),
                    hint=trouble.doubt().hint,
                ),
            )
        return trouble
    return b.every(
        [
            b.spent(subject.tokens),
            terms.quantified(subject, scope, lambda one, inner: resolve(said.said, inner.but(subject=one))),
        ]
    )


def _truth_said(said: n.Condition) -> bool | None:
    """For "is true", "is not false", "is on" and the like."""
    if isinstance(said, n.Not):
        inner = _truth_said(said.operand)
        return None if inner is None else not inner
    first = said.things.members[0] if isinstance(said, n.Is) and len(said.things.members) == 1 else None
    word = (
        first.token.word
        if isinstance(first, n.Constant)
        else first.words[0].word
        if isinstance(first, n.Thing) and len(first.words) == 1
        else ""
    )
    return True if word in listed("modifiers.on") else False if word in listed("modifiers.off") else None


def _object(said: n.Object, scope: Scope) -> b.Binding:
    role = (
        "except"
        if scope.subject.slot
        and (
            said.is_exception
            or not scope.subject.is_call
            or not (
                scope.subject.kind == "words"
                and (scope.subject.slot.is_called("prose") or scope.subject.slot.is_identifier)
            )
        )
        else "object"
    )
    found = things.resolve(said.things, role, scope)
    if said.is_exception:
        for other in ("object", scope.last_role, "for"):
            if other and not any(each.is_bound for each in found):
                again = things.resolve(said.things, other, scope.but(subject=CALL))
                found = again if any(each.is_bound for each in again) else found
        return b.some([*(things.binding_of(each, scope) for each in found), b.NO])
    bindings = [
        things.binding_of(
            replace(each, is_part=True) if said.is_among and each.texts and each.slots[0].is_list else each,
            scope,
        )
        for each in found
    ]
    if not any(each.is_bound for each in found) and _names_whole_tools(said, scope):
        return b.some([*bindings, b.NO])
    if (
        all(
            each.is_bound
            and not each.is_narrowed
            and not each.thing.such_that
            and each.how in ("tool", "action", "any", "slot")
            for each in found
        )
        and len(scope.peers) == 1
        and (scope.event.such_that or not scope.act)
    ):
        return b.Gap(said.tokens, lambda: Doubt(f"'{written(said.tokens)}' restricts nothing", said.tokens))
    return b.some(bindings)


def _names_whole_tools(said: n.Object, scope: Scope) -> bool:
    """ "Only delete files" forbids deleting users, but "only delete draft posts" says nothing of them."""
    key = ("whole tools", id(said), scope.act is None)
    if key not in scope.work.known:
        found = [
            each
            for peer in scope.peers
            for each in things.resolve(said.things, "object", scope.but(tool=peer, subject=CALL))
            if each.is_bound
        ]
        is_plain = [
            each.how in ("tool", "action") and not (each.is_narrowed or each.thing.such_that)
            for each in found
        ]
        is_a_thing = [
            each.how == "value"
            and not each.texts[0].kind
            and not each.texts[0].is_named
            and scope.act is not None
            for each in found
        ]
        scope.work.known[key] = (any(is_plain) and not scope.event.such_that) or any(is_a_thing)
    return bool(scope.work.known[key])


def _who(member: n.Term, scope: Scope) -> b.Binding:
    if not isinstance(member, n.Thing) or not member.words or member.owner:
        return b.Gap(member.tokens, lambda: suggestions.unknown_words(member.tokens, scope))
    tokens, words = member.words, lemmas_in(member.words)
    if len(tokens) == 1 and words[-1] in listed("nouns.agents") and not is_plural(tokens[0].word):
        return b.spent(tokens)
    person = replace(CALL, is_call=False, names=("user",))
    found = qualities.quality(tokens, scope, person) or qualities.clause_fact(tokens, scope)
    if (
        found is None
        and len(tokens) > 1
        and (suggestions.is_person(words) or words[-1] in ("team", "staff", "engineer"))
    ):
        shorter = qualities.quality(tokens[:-1], scope, person)  # "the on-call engineer" for `is_on_call`
        found = shorter and b.every([shorter, b.spent(tokens)])
    if found is None and len(tokens) == 1 and words[-1] in ("agent", "assistant"):
        return b.spent(tokens)
    return found or b.Gap(tokens, lambda: suggestions.unknown_person(tokens, scope))


def _approved(said: n.Approved, scope: Scope) -> b.Binding:
    last = said.tokens[-1]
    head = lemmas_of(said.by)[-1:]
    is_a_person = (
        not head
        or suggestions.is_person(head)
        or head[0] not in scope.vocabulary.tool_words | scope.vocabulary.slot_words
        or head[0].endswith(("er", "or"))
    )
    speaks = not any(
        each.word
        in (
            "approval",
            "approved",
            "confirmation",
            "permission",
            "consent",
            "sign-off",
            "ok",
            "cleared",
            "signed",
        )
        for each in said.tokens
    ) and not any(each.word.startswith(("ask", "check")) and each is not last for each in said.tokens)
    is_a_thing = (
        bool(head)
        and speaks
        and not (suggestions.is_person(head) or head[0].endswith(("er", "or", "ist", "ian", "ant")))
    )
    is_a_tool = (
        last.word.startswith("confirm")
        and last.word != "confirmation"
        and any(act.source == "name" for act in scope.vocabulary.acts.get("confirm", ()))
    )
    if "approve" in (each.word for each in said.tokens) and any(
        act.verb == "approve" and act.source == "name" for act in scope.tool.acts
    ):
        return b.Gap(
            said.tokens,
            lambda: Doubt(
                "is that a person's approval, or the tool that approves?",
                said.tokens,
                hint="write '... needs approval from ...'",
            ),
        )
    is_else = not said.by and (
        is_a_tool
        or qualities.quality((last,), scope) is not None
        or (
            last.word in ("request", "instruction", "instructions", "ok")
            and "my" not in (each.word for each in said.tokens)
        )
    )
    if fact := qualities.clause_fact(said.tokens, scope):
        return fact
    if not is_a_person or is_a_thing or is_else:
        return b.Gap(said.tokens, lambda: suggestions.unknown_words(said.tokens, scope))
    wrong = b.unsure(
        "approval can only lift a rule", said.tokens, "write 'without approval' or 'unless approved'"
    )
    return b.sided(b.every([b.spent(said.tokens), wrong]), b.Atom(f.Approved(said.by), said.tokens))
