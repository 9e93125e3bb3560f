"""Spells out the members of a list, with the labels that they share and the lists that the policy defines."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from guardagent.acts.conventions import keys_listing, listed
from guardagent.acts.lemmas import is_plural
from guardagent.language import norms as n
from guardagent.language.resolve import names
from guardagent.language.resolve.scope import Scope
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Token, Tokens, lemmas_in


def spelled_out_members(things: n.Things, scope: Scope) -> Iterator[n.Thing]:
    members = [each if isinstance(each, n.Thing) else _as_thing(each) for each in things.members]
    last = members[-1]
    shared = next(
        (last.words[at:] for at in range(1, len(last.words)) if _is_a_label(last.words[at:], scope)), ()
    )
    label = next(
        (
            members[0].words[:at]
            for at in range(1, len(members[0].words))
            if _is_a_label(members[0].words[:at], scope) and is_a_name(members[0].words[at:])
        ),
        (),
    )
    for member in members:
        is_bare = member.words and not member.owner and not _is_a_label(member.words[-1:], scope)
        if (
            shared
            and member is not last
            and is_bare
            and not is_plural(
                member.words[-1].word if member.determiner != "the" and members[0].determiner != "the" else ""
            )
        ):
            member = replace(member, words=(*member.words, *shared))  # "the WEB and API projects"
        elif (
            label
            and member is not members[0]
            and is_bare
            and not member.determiner
            and is_a_name(member.words)
        ):
            member = replace(member, words=(*label, *member.words))  # "the words 'a' and 'b'"
        if members[0].determiner == "the" and not member.determiner and (shared or label):
            member = replace(member, determiner="the")
        if (
            listed_members := scope.vocabulary.members.get(lemmas_in(member.words))
            if member.words and member.words[0].kind == "WORD"
            else None
        ):
            scope.vocabulary.used.add(lemmas_in(member.words))
            is_inlined = any(
                each[0].kind != "WORD" or "_" in each[0].word or scope.vocabulary.tool_named(each[0])
                for each in listed_members
            )
            is_labelled = len(member.words) > 1 and any(
                names.slots_named(member.words[-1:], scope.but(tool=peer)) for peer in scope.peers
            )
            if is_inlined or is_labelled or keys_listing("kinds", lemmas_in(member.words)[-1]):
                spent = n.Truth(True, tokens=member.words)
                kind = (
                    member.words[-1:]
                    if keys_listing("kinds", lemmas_in(member.words)[-1])[:1]
                    in (("path",), ("table",), ("words",))
                    or is_labelled
                    else ()
                )
                such_that = (spent, *member.such_that)
                yield from (
                    n.Thing((*each, *kind), "the", such_that=such_that, tokens=each)
                    for each in listed_members
                )
                continue
        yield member


def _as_thing(term: n.Term) -> n.Thing:
    return n.Thing(such_that=(n.Compare((("==", term),), tokens=term.tokens),), tokens=term.tokens)


def is_a_name(tokens: Sequence[Token]) -> bool:
    return bool(tokens) and Text.of(tokens).is_a_name


def _is_a_label(tokens: Tokens, scope: Scope) -> bool:
    """Whether the words say what sort of thing is meant, in some tool."""
    vocabulary = scope.vocabulary
    known = (vocabulary.tool_words, vocabulary.slot_words, listed("nouns.labels"), listed("nouns.generic"))
    return all(
        (each.kind == "WORD" and not each.text.isupper()) or each.text in ("URL", "ID", "PR")
        for each in tokens
    ) and all(
        any(word in words for words in known)
        or keys_listing("kinds", word)
        or len(names.spellings((word,), vocabulary)) > 1
        for word in lemmas_in(tokens)
    )
