"""Resolves what a subject or the call has, contains, starts with or matches."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from guardagent.acts.conventions import keys_listing, listed, table
from guardagent.acts.lemmas import is_participle, lemma
from guardagent.language import bindings as b
from guardagent.language import lexicon
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt
from guardagent.language.resolve import (
    holders,
    measures,
    names,
    nouns,
    qualities,
    suggestions,
    terms,
    texts,
    things,
)
from guardagent.language.resolve.predicates import equal_to, narrowing_of, spelled_out, text_of, unknown_words
from guardagent.language.resolve.scope import CALL, Scope, Value, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Tokens, lemmas_in, written
from guardagent.logic import formula as f


def _included(subject: Value, tokens: Tokens, one: Value, _: Scope) -> b.Binding:
    return includes(subject, one, tokens)


def includes(whole: Value, part: Value, tokens: Tokens) -> b.Binding:
    if whole.term is None or part.term is None or whole.sort not in (f.Sort.LIST, f.Sort.ANY, f.Sort.TEXT):
        return b.Gap(tokens, lambda: Doubt(f"'{written(tokens)}' is not about a list or a text", tokens))
    if part.sort is f.Sort.LIST:
        return b.Atom(f.for_all("each", part.term, f.Compare("contains", whole.term, f.Var("each"))), tokens)
    return b.Atom(f.Compare("contains", whole.term, part.term), tokens)


def _texts_of_the_call(said: n.Holds, scope: Scope) -> Value:
    """What "contains" looks into."""
    subject = scope.subject
    if (
        said.inside
        and (slots := names.slots_named(said.inside, scope))
        and subject.is_call
        and names.is_one_kind(slots)
    ):
        return value_of(slots, tokens=said.inside)
    if said.inside:
        return replace(
            terms.member(replace(subject, is_call=True) if subject.slot else subject, said.inside, scope),
            tokens=said.inside,
        )
    if subject.is_open and subject.tokens and subject.tokens[-1].kind == "CODE":
        return subject
    is_file = (subject.kind == "path" and subject.names[-1:] != ("path",)) or (
        subject.kind == "path" and subject.is_call
    )
    is_about_content = said.relation in ("contains", "mentions")
    is_a_name = subject.slot is not None and (subject.slot.is_identifier or subject.slot.is_called("exact"))
    is_container = is_file or (
        is_a_name and (subject.is_call or scope.verb in listed("verbs.speaking") | listed("verbs.writing"))
    )
    if subject.is_open and not (is_about_content and is_container):
        return subject
    if not subject.is_call and not is_container:
        return subject
    slots = (
        holders.prose(scope)
        if is_about_content
        else names.own_identifiers(scope)
        or [each for each in holders.prose(scope) if each.is_called("main_text")]
    )
    slots = slots or ([] if is_file else scope.of_kind("sql", "shell", "url"))
    if not slots:
        return Value(
            trouble=b.Gap(
                said.things.tokens,
                lambda: suggestions.unknown_words(said.tokens, scope, said.things.members[0].tokens),
                excuses=True,
            )
        )
    return value_of(slots)


def holds(said: n.Holds, scope: Scope) -> b.Binding:
    members, is_whole_call = (
        spelled_out(said.things.members, scope),
        scope.subject.is_call and not said.inside,
    )
    had: list[b.Binding] = []
    if is_whole_call and said.relation in (
        "contains",
        "uses",
    ):  # "must include a reason", "must not use always_invoice"
        taken = [each for each in members if _is_had(each, said.relation, scope)]
        had = [has(n.Has(n.Things((each,))), scope) for each in taken]
        members = [each for each in members if each not in taken]
    found = [*had, *(_occurrences(said, members, scope) if members else ())]
    needs_all = said.things.joiner == "both"
    return (
        b.every(found)
        if needs_all
        else b.some(found)
        if said.things.joiner == "or"
        else b.sided(b.some(found), b.every(found))
    )


def _is_had(member: n.Term, relation: str, scope: Scope) -> bool:
    if not isinstance(member, n.Thing) or not member.words or member.words[0].kind == "QUOTE":
        return False
    if len(member.words) > 1 and keys_listing("kinds", lemma(member.words[0].word))[:1] in (
        ("words",),
        ("text",),
    ):
        return False
    text = Text.of(member.words)
    if (texts.phrase_of(text) in table("forms") and not member.determiner) or texts.is_a_secret(text):
        return False
    (found, *_) = things.resolve(n.Things((member,)), "with", scope.but(subject=CALL))
    is_named = (
        found.how == "value"
        and found.is_bound
        and not found.is_part
        and len(member.words) > 1
        and found.slots[0].kind == "words"
    )
    return (
        found.how in ("slot", "quality")
        or is_named
        or (relation == "uses" and not scope.of_kind("sql", "shell"))
    )


def _occurrences(said: n.Holds, members: Sequence[n.Term], scope: Scope) -> list[b.Binding]:
    subject = _texts_of_the_call(said, scope)
    if subject.term is None:
        return [subject.trouble or unknown_words(said.tokens, scope)]
    pairs = [(each, text_of(each, subject, scope)) for each in members]
    spelled = [text for _, text in pairs if text]
    found: list[b.Binding] = []
    for member in (each for each, text in pairs if not text):
        other = terms.required(member, scope)
        if other.term is None:
            found.append(
                b.Gap(
                    member.tokens,
                    partial(suggestions.unknown_words, said.tokens or member.tokens, scope),
                )
            )
        elif said.relation in ("starts", "ends"):
            found.append(b.Atom(f.Compare(said.relation, subject.term, other.term), member.tokens))
        elif said.relation == "matches":
            found.append(equal_to(subject, member, n.Is(said.things), scope))
        else:
            found.append(terms.quantified(other, scope, partial(_included, subject, member.tokens)))
    groups = (
        [[each] for each in spelled]
        if said.things.joiner != "or" and said.relation in ("contains", "mentions")
        else [spelled] * bool(spelled)
    )
    extra = [b.spent(subject.tokens), *narrowing_of(members, scope)]
    return [
        *found,
        *(b.every([_spelled_in(subject, said.relation, group, scope), *extra]) for group in groups),
    ]


def _spelled_in(subject: Value, relation: str, spelled: Sequence[Text], scope: Scope) -> b.Binding:
    assert subject.term is not None
    match relation:
        case "starts" | "ends":
            if everyday := [
                each
                for each in spelled
                if each.is_everyday
                and (each.is_indefinite or len(each.tokens) > 1 or each.text.endswith("s"))
            ]:
                return unknown_words(everyday[0].tokens, scope)
            return texts.affixed(subject, relation, spelled, scope)
        case "matches" if subject.kind in ("path", "url", "email", "shell") and not any(
            each.kind == "expression" or set(each.text) & set("\\^$(|+") for each in spelled
        ):
            return texts.matched(subject, spelled, scope)
        case "matches":
            is_glob = all(
                not set(each.text) & set("\\^$(|+[{")
                and ".*" not in each.text
                and ("*" in each.text or "." not in each.text)
                and not each.kind
                for each in spelled
            )
            if is_glob:
                return texts.matched(subject, [replace(each, kind="name") for each in spelled], scope)
            return texts.matched(
                subject, [replace(each, kind="expression") for each in spelled], scope, "matches"
            )
        case "contains" if subject.parameter is None and all(
            each.style == "QUOTE" and not each.kind for each in spelled
        ):
            return b.some(includes(subject, Value(f.Const(each.text)), each.tokens) for each in spelled)
        case "contains" if (
            subject.slot is None
            and scope.is_exact
            and all(each.style == "QUOTE" and not each.kind for each in spelled)
            and subject.sort is f.Sort.LIST
        ):
            return b.some(includes(subject, Value(f.Const(each.text)), each.tokens) for each in spelled)
    return texts.matched(subject, spelled, scope, relation)


def has(said: n.Has, scope: Scope) -> b.Binding:
    subject = scope.subject
    if subject.record and not any(
        each.is_bound and each.how != "value" for each in things.resolve(said.things, "with", scope)
    ):
        scope = scope.but(
            subject=(
                subject := replace(
                    terms.it(n.Thing(determiner="it", tokens=said.tokens), scope), is_call=False
                )
            )
        )
    if (
        not subject.is_call
        and not (subject.term is None and subject.trouble is None)
        and not subject.is_settled
        and not (subject.slot and subject.kind in ("shell", "sql"))
    ) or isinstance(subject.term, f.Lookup):
        found = [_record_has(each, scope) for each in said.things.members]
    else:
        found = [
            _call_has(each, scope)
            for each in things.resolve(said.things, "with", scope.but(subject=replace(subject, is_call=True)))
        ]
    joiner = said.things.joiner
    return b.every(found) if joiner == "both" else b.some(found) if joiner == "or" else b.every(found)


def _call_has(found: nouns.Found, scope: Scope) -> b.Binding:
    thing = found.thing
    is_a_statement = (
        bool(found.texts)
        and found.slots[0].kind == "sql"
        and found.texts[0].text.upper() in listed("statements.select") | listed("statements.write")
    )
    is_listed = (
        found.how == "value"
        and (found.slots[0].is_list or found.slots[0].kind in ("shell", "sql"))
        and not is_a_statement
    )
    if thing.mark == "same" or (
        thing.determiner in ("any", "every", "each") and found.how in ("tool", "action")
    ):
        return things.binding_of(found, scope)
    if not found.is_bound and thing.words and (action := _earlier_action(thing, scope)):
        return action
    if found.how in ("tool", "action") and found.slots and not found.is_narrowed:
        found = replace(found, how="slot")
    elif (
        found.how in ("tool", "action", "any")
        and not found.is_narrowed
        and thing.words
        and not thing.such_that
    ):
        return unknown_words(thing.words, scope)
    return b.every(
        [
            things.binding_of(replace(found, is_part=True) if is_listed else found, scope),
            things.presence(found, scope),
        ]
    )


def _earlier_action(thing: n.Thing, scope: Scope) -> b.Binding | None:
    """ "Without authentication"."""
    words = lemmas_in(thing.words)
    others = [
        tool
        for tool in scope.vocabulary.described.values()
        if tool is not scope.tool
        and words
        and (names.is_action(words, tool) or scope.vocabulary.tool_named(thing.words[0]) == tool.name)
    ]
    is_an_argument = any(names.slots_named(thing.words, scope.but(tool=peer)) for peer in scope.peers)
    if not others or is_an_argument or words[-1] in lexicon.words("outline.approving"):
        return None
    event = n.Event(objects=n.Things((thing,)), tokens=thing.tokens)
    return b.Sided(
        lambda forbids: (
            unknown_words(thing.words, scope)
            if forbids
            else scope.said(n.Happened((event,), tokens=thing.tokens))
        )
    )


def _record_has(member: n.Term, scope: Scope) -> b.Binding:
    subject = scope.subject
    if not isinstance(member, n.Thing) or not member.words:
        return measures.resolve(n.Compare((("==", member),), tokens=member.tokens), scope)
    tokens = member.words
    if not member.such_that and (found := qualities.quality(tokens, scope, subject)) is not None:
        return found
    if subject.kind == "words" and not (
        subject.parameter and (subject.parameter.items or subject.parameter).fields
    ):
        return holds(n.Holds("contains", n.Things((member,)), tokens=member.tokens), scope)
    if (
        subject.term is not None
        and subject.slot is None
        and len(member.tokens) == 1
        and is_participle(tokens[0].word)
    ):
        return qualities.of_field(subject.term, tokens)  # "has shipped"
    field = terms.member(subject, tokens, scope)
    if field.term is None:
        return field.trouble or unknown_words(tokens, scope)
    if member.such_that:
        return b.every(
            [
                b.spent(tokens),
                terms.quantified(
                    field, scope, lambda one, inner: things.narrowed(member.such_that, inner.but(subject=one))
                ),
            ]
        )
    if field.slot or terms.is_list(field):
        return qualities.given(
            replace(field, sort=field.sort if field.slot else f.Sort.LIST), tokens, scope, counts_zero=False
        )
    return b.Atom(f.Holds(field.term), tokens)
