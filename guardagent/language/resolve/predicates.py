"""Resolves what a subject, or the call, is said to be."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.acts.conventions import keys_listing, listed, table
from guardagent.acts.lemmas import is_participle, lemma
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit
from guardagent.language.resolve import (
    measures,
    names,
    nouns,
    qualities,
    suggestions,
    terms,
    texts,
    things,
    times,
)
from guardagent.language.resolve.scope import BARE, CALL, Scope, Value, key_term, on_each, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import LITERALS, Tokens, lemmas_in, written
from guardagent.logic import formula as f

_SIGNS: dict[str, f.Relation] = {"positive": ">", "negative": "<"}


def unknown_words(tokens: Tokens, scope: Scope) -> b.Gap:
    return b.Gap(tokens, lambda: suggestions.unknown_words(tokens, scope, tokens))


def text_of(member: n.Term, subject: Value, scope: Scope) -> Text | None:
    """The text that a noun phrase spells, with its label if it has one. None if it names a value."""
    if (
        isinstance(member, n.Amount)
        and not member.noun
        and subject.sort is f.Sort.TEXT
        and not (subject.slot and subject.slot.is_number)
    ):
        return Text(member.number.text, "QUOTE", (member.number,))  # an id that is all digits
    if (
        not isinstance(member, n.Thing)
        or not member.words
        or member.owner
        or member.mark
        or member.determiner in ("its", "their", "any", "all", "each", "every")
    ):
        return None
    words = member.words
    label = lemmas_in(words[:1]) if len(words) > 1 and words[0].kind == "WORD" else ()
    if label == ("pattern",) and len(words) == 2:
        return Text(words[1].text, "CODE", words, "expression")
    if (
        label
        and (kinds := keys_listing("kinds", label[-1]))
        and (words[1].kind in LITERALS or kinds[0] in ("words", "text") or not Text.of(words[1:]).is_everyday)
    ):
        return replace(Text.of(words[1:]), tokens=words, kind=kinds[0])
    if (
        len(words) > 1
        and words[0].kind in LITERALS
        and len(words) == 2
        and (kinds := keys_listing("kinds", lemmas_in(words[1:])[-1:][0] if lemmas_in(words[1:]) else ""))
    ):
        return replace(
            Text.of(words[:1]), tokens=words, kind="domain" if kinds[0] in ("email", "url") else kinds[0]
        )
    if len(words) > 1 and any(each.kind in LITERALS for each in words):
        return None
    if words[0].kind != "QUOTE" and not names.choices_named(written(words), subject.choices):
        other = terms.named(words, scope)
        is_reference = (
            member.determiner == "the"
            or words[0].kind == "CODE"
            or "_" in words[0].word
            or (len(words) == 1 and "." in words[0].text)
            or not isinstance(other.term, f.Arg | f.Each | f.Field)
        )
        if (
            other.term is not None
            and other.term != subject.term
            and is_reference
            and not (scope.vocabulary.any_name_is_a_fact and words[0].kind == "QUOTE")
        ):
            return None
    repeats = (
        len(words) > 1
        and lemmas_in(words[-1:]) == subject.names[-1:]
        and lemmas_in(words) not in scope.vocabulary.known_phrases
    )  # "the main branch"
    text = replace(
        Text.of(words[:-1] if repeats else words),
        tokens=words,
        is_named=repeats,
        is_indefinite=member.determiner in ("a", "an"),
    )
    if spelled := table("punctuation").get(texts.phrase_of(text)):
        return replace(text, text=spelled, style="QUOTE")
    return (
        None
        if member.determiner == "the"
        and text.is_everyday
        and not repeats
        and lemmas_in(words) not in scope.vocabulary.members
        else text
    )


def spelled_out(members: Sequence[n.Term], scope: Scope) -> list[n.Term]:
    """With a defined list's members in place of its name, and a label before each text that shares one."""
    found: list[n.Term] = []
    first = members[0]
    label = (
        first.words[:1]
        if isinstance(first, n.Thing)
        and len(first.words) == 2
        and first.words[1].kind in LITERALS
        and first.words[0].kind == "WORD"
        else ()
    )
    for member in members:
        words = (
            lemmas_in(member.words)
            if isinstance(member, n.Thing) and member.words and member.words[0].kind == "WORD"
            else ()
        )
        listed_members = scope.vocabulary.members.get(words, ())
        if isinstance(member, n.Thing) and any(each[0].kind != "WORD" for each in listed_members):
            scope.vocabulary.used.add(words)
            found += [
                n.Thing(each, such_that=(n.Truth(True, tokens=member.words),), tokens=each)
                for each in listed_members
            ]
        elif isinstance(member, n.Thing) and label and len(member.words) == 1 and not member.determiner:
            found.append(replace(member, words=(*label, *member.words)))
        else:
            found.append(member)
    return found


def narrowing_of(members: Sequence[n.Term], scope: Scope) -> list[b.Binding]:
    said = dict.fromkeys(
        each for member in members if isinstance(member, n.Thing) for each in member.such_that
    )
    return [scope.said(each) for each in said]


def is_(said: n.Is, scope: Scope) -> b.Binding:
    subject, members = scope.subject, spelled_out(said.things.members, scope)
    is_naming = bool(said.tokens) and said.tokens[0].word in ("named", "called")
    if (is_naming and not subject.slot) or (
        subject.slot and subject.slot.has_fields and not said.fields and not subject.tokens
    ):
        named = [each for each in scope.tool.slots if each.parent is subject.slot and each.words == ("name",)]
        subject = value_of(named) if named and is_naming else replace(CALL, names=subject.names)
        scope = scope.but(subject=subject)
    found: list[b.Binding] = []
    spelled: list[Text] = []
    rest: list[n.Term] = []
    for member in members:
        if not is_naming and (quality := _adjective(member, said, scope)) is not None:
            found.append(quality)
        elif (
            subject.is_open
            and not said.fields
            and not (subject.is_call and not _is_a_value(member, subject))
            and (text := text_of(member, subject, scope))
        ):
            spelled.append(text)
        elif (
            subject.is_call
            and isinstance(member, n.Thing)
            and not (
                subject.is_open
                and (member.owner or member.determiner == "the")
                and terms.value(member, scope).term
            )
        ):
            rest.append(member)
        else:
            found.append(equal_to(subject, member, said, scope))
    if (
        said.is_under_not
        and found
        and len(members) > 1
        and any(
            isinstance(each, n.Thing) and each.words and each.words[0].kind == "WORD" and not each.owner
            for each in members[1:]
        )
        and not spelled
        and not rest
        and not all(names.choices_in(written(each.tokens), scope) for each in members)
    ):
        one, other = written(members[0].tokens), written(members[-1].tokens)
        before = said.tokens
        edits = (
            Edit(
                f"Neither {one} nor {other}",
                replaces=before,
                by=f"either {one} or {other}" if said.things.joiner == "or" else f"both {one} and {other}",
            ),
        )
        return b.every(
            [
                b.spent(said.tokens),
                b.Unsure(
                    Doubt(
                        "the 'not' may or may not reach what follows",
                        said.tokens,
                        edits,
                        f"or write '{other} {said.things.joiner} not {one}'",
                        is_final=True,
                    )
                ),
            ]
        )
    if spelled:
        if (
            said.things.joiner != "or"
            and len(spelled) > 1
            and subject.sort is not f.Sort.LIST
            and not said.is_whole
        ):
            return b.unsure(f"nothing is both of '{written(said.tokens)}'", said.tokens, "write 'or'")
        found.append(
            b.every([_is_text(subject, spelled, scope, said.is_whole), *narrowing_of(members, scope)])
        )
    if rest:
        found += [
            _call_is(each, scope)
            for each in things.resolve(n.Things(tuple(rest), said.things.joiner), "is", scope)
        ]
    return b.some(found) if said.things.joiner == "or" else b.every(found)


def _is_a_value(member: n.Term, subject: Value) -> bool:
    """ "The order is A1" is about its id, but "the order is late" is not."""
    if not isinstance(member, n.Thing) or not member.words or subject.slot is None:
        return False
    is_named = subject.slot.is_called("named") and not is_participle(member.words[0].word)
    return not Text.of(member.words).is_everyday or is_named or bool(subject.choices)


def _call_is(found: nouns.Found, scope: Scope) -> b.Binding:
    if found.how not in ("", "quality") and scope.subject is BARE:
        return unknown_words(found.thing.words, scope)
    if found.how in ("tool", "action") and is_participle(found.thing.words[-1].word):
        return unknown_words(found.thing.words, scope)  # it is a passive, and no state
    if (found.how in ("tool", "action") and not found.is_narrowed) or found.how == "any":
        return b.some([things.binding_of(found, scope)])
    if not found.how and any(
        names.noun_strength(lemmas_in(found.thing.words), scope.but(tool=peer)) for peer in scope.peers
    ):
        return b.some([things.binding_of(found, scope), b.NO])
    if (
        found.how == "slot" and not found.is_narrowed and is_participle(found.thing.words[-1].word)
    ):  # "is assigned"
        return b.every([things.binding_of(found, scope), things.presence(found, scope)])
    return (
        things.binding_of(found, scope)
        if found.how != "slot" or found.is_narrowed
        else unknown_words(found.thing.words, scope)
    )


def _adjective(member: n.Term, said: n.Is, scope: Scope) -> b.Binding | None:
    """None if the word is a value to compare with."""
    subject = scope.subject
    if not isinstance(member, n.Thing) or not member.words or member.owner or member.mark or member.such_that:
        return None
    tokens = member.words
    word = tokens[0].word if len(tokens) == 1 and tokens[0].kind == "WORD" else ""
    if tokens[0].kind == "QUOTE" or names.choices_named(written(tokens), subject.choices):
        return None
    is_record = (
        subject.term is not None
        and subject.sort is f.Sort.ANY
        and subject.slot is None
        and not isinstance(subject.term, f.Fact)
        and subject.term != f.Var(f.RESULT)
    )
    if subject.term is None and scope.vocabulary.any_name_is_a_fact and not subject.names:
        return b.Atom(f.Holds(terms.named(tokens, scope).node), tokens)
    if (found := qualities.quality(tokens, scope, subject, _about(subject, scope))) is not None:
        return found
    if (
        subject.record
        and word
        and Text.of(tokens).is_everyday
        and (not member.determiner or word in listed("nouns.states"))
        and not names.choices_in(word, scope)
    ):
        record = terms.it(n.Thing(determiner="it", tokens=tokens), scope)
        if isinstance(record.term, f.Lookup) and not (said.is_past and lemma(word) in scope.vocabulary.acts):
            return qualities.of_field(record.term, tokens)
    if subject.term is None:
        return _of_the_topic(tokens, scope) if not subject.names else None
    if word == "present":
        return b.Atom(f.Present(subject.term), tokens)
    if word in ("exist", "exists"):
        return b.Atom(
            qualities.file_exists(subject.term, scope) if subject.kind == "path" else f.Present(subject.term),
            tokens,
        )
    if subject.is_settled or (
        subject.is_call
        and is_participle(word)
        and lemma(word) in scope.vocabulary.acts
        and word != "seen"
        and not (scope.is_exact and is_record)
    ):
        return None
    if word in listed("modifiers.given") | listed("modifiers.missing"):
        return b.negated(qualities.given(subject, tokens, scope), word in listed("modifiers.missing"))
    if word in ("empty", "blank", "non-empty"):
        is_empty = b.Atom(f.Compare("==", f.Apply("length", (subject.term,)), f.Const(0)), tokens)
        return b.negated(
            b.Negation(qualities.given(subject, tokens, scope))
            if subject.slot and subject.sort is f.Sort.TEXT
            else is_empty,
            word == "non-empty",
        )
    if word in _SIGNS and (subject.sort is not f.Sort.TEXT or (subject.slot and subject.slot.is_number)):
        return on_each(
            subject, scope, lambda value: b.Atom(f.Compare(_SIGNS[word], value.node, f.Const(0)), tokens)
        )
    if subject.sort is f.Sort.BOOLEAN and word in listed("modifiers.on") | listed("modifiers.off"):
        return b.negated(b.Atom(f.Holds(subject.term), tokens), word in listed("modifiers.off"))
    if word in table("forms") and word.endswith("case"):
        return texts.matched(
            subject, [Text(table("forms")[word], "CODE", tokens, "expression")], scope, "matches"
        )
    is_plain = all(each.kind == "WORD" for each in tokens) and member.determiner != "the"
    is_a_text = isinstance(subject.term, f.Field) and (
        not listed("arguments.acting").isdisjoint(subject.names[-1:])
        or not (is_participle(word) or word.endswith(("able", "ive", "ous")))
    )
    if (
        is_plain
        and is_record
        and not is_a_text
        and not (subject.parameter and subject.parameter.type == "string")
        and terms.named(tokens, scope).term is None
    ):
        if said.is_past and isinstance(subject.term, f.Lookup) and lemma(word) in scope.vocabulary.acts:
            return unknown_words(tokens, scope)  # it is an earlier call
        return qualities.of_field(subject.term, tokens)
    return None


def _about(subject: Value, scope: Scope) -> frozenset[str] | None:
    """ "Never kick a user who is a moderator" is not about the person in the conversation."""
    is_aimed_at = (
        suggestions.is_person(scope.topic)
        and subject.names[:1] == scope.topic[-1:]
        and subject.is_call
        and not scope.expanding
    )
    return frozenset(("target", "recipient")) if is_aimed_at else None


def _of_the_topic(tokens: Tokens, scope: Scope) -> b.Binding | None:
    """A bare word: "if expired"."""
    found = terms.named(tokens, scope)
    if (
        found.term is not None
        and found.sort is f.Sort.ANY
        and found.slot is None
        and not isinstance(found.term, f.Lookup)
    ):
        return b.Atom(f.Holds(found.term), tokens)
    record = terms.it(n.Thing(determiner="it"), scope)
    return (
        qualities.of_field(record.term, tokens)
        if isinstance(record.term, f.Lookup) and tokens[0].word in listed("nouns.states")
        else None
    )


def _is_text(subject: Value, spelled: Sequence[Text], scope: Scope, is_whole: bool) -> b.Binding:
    """Quoted text, and a record's field, are compared exactly. An argument is searched for plain words."""
    if subject.sort in (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.BOOLEAN):
        return unknown_words(spelled[0].tokens, scope)
    is_parsed = subject.kind not in ("", "words") or bool(subject.choices) or is_whole
    is_known = [lemmas_in(each.tokens) in scope.vocabulary.known_phrases for each in spelled]
    exact = [
        each
        for each, known in zip(spelled, is_known, strict=True)
        if not (is_parsed or each.kind or known) and (each.style == "QUOTE" or subject.parameter is None)
    ]

    def equal(value: Value) -> b.Binding:
        assert value.term is not None
        spellings = [
            (each, text)
            for each in exact
            for text in dict.fromkeys(
                each.text.replace(" ", mark) for mark in (" _-" if each.style == "WORD" else " ")
            )
        ]
        return b.some(
            b.Atom(f.Compare("==", value.term, f.Const(text)), each.tokens) for each, text in spellings
        )

    others = [each for each in spelled if each not in exact]
    return b.some(
        [
            *([on_each(subject, scope, equal)] if exact else []),
            *([texts.matched(subject, others, scope)] if others else []),
        ]
    )


def equal_to(subject: Value, member: n.Term, said: n.Is, scope: Scope) -> b.Binding:
    if isinstance(member, n.Amount):
        return measures.resolve(n.Compare((("==", member),), tokens=member.tokens), scope)
    other = terms.required(member, scope)
    if subject.term is None or other.term is None:
        return other.trouble or subject.trouble or unknown_words(member.tokens, scope)
    if (
        other.sort is f.Sort.BOOLEAN
        and isinstance(other.term, f.Const)
        and subject.sort in (f.Sort.BOOLEAN, f.Sort.ANY, f.Sort.LIST)
    ):
        is_true = other.term.value
        return on_each(
            subject, scope, lambda value: b.negated(b.Atom(f.Holds(value.node), member.tokens), not is_true)
        )
    if other.time or subject.time:
        return times.compared("==", subject, other, scope, member.tokens)
    sorts = {subject.sort, other.sort} - {f.Sort.ANY}
    if len(sorts) > 1 and sorts != {f.Sort.NUMBER, f.Sort.INTEGER}:
        return b.Gap(
            member.tokens,
            lambda: Doubt(
                f"'{written(member.tokens)}' is compared with a value of another type", member.tokens
            ),
        )

    def equal(one: Value, _: Scope) -> b.Binding:
        if said.fields:
            return b.Atom(
                _alike(subject, one, [terms.field_name(each) for each in said.fields]),
                (*member.tokens, *(token for each in said.fields for token in each)),
            )
        kind = subject.kind if subject.kind in ("path", "email", "url") else one.kind
        left, right = (key_term(replace(each, kind=kind), scope, fold=False) for each in (subject, one))
        return b.Atom(f.Compare("==", left, right), member.tokens)

    return terms.quantified(other, scope, equal)


def _alike(subject: Value, other: Value, fields: Sequence[str]) -> f.Formula:
    def alike(one: f.Term, another: f.Term) -> f.Formula:
        return f.all_of(f.Compare("==", f.Field(one, name), f.Field(another, name)) for name in fields)

    assert subject.term is not None and other.term is not None
    if not terms.is_list(subject):
        return alike(subject.term, other.term)
    pair = alike(f.Var("one"), f.Var("other"))
    within = f.for_all("one", subject.term, f.Exists("other", other.term, pair))
    return f.all_of([within, f.for_all("other", other.term, f.Exists("one", subject.term, pair))])
