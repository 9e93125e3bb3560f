"""Resolves the words before a noun: flags, choices, qualities and names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from guardagent.acts.conventions import listed, table
from guardagent.acts.lemmas import is_plural, lemmas_of
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.resolve import holders, names, qualities, suggestions, texts
from guardagent.language.resolve.nouns import TARGETS, Found, gap, is_plain, not_of_this_tool
from guardagent.language.resolve.scope import CALL, Scope, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.resolve.values import as_a_value
from guardagent.language.tokens import Token, Tokens, lemmas_in, written
from guardagent.logic import formula as f


def as_a_choice(tokens: Tokens, role: str, scope: Scope, among: Sequence[Slot] = ()) -> b.Binding | None:
    text = Text.of(tokens)
    found = [slot for slot, _ in names.choices_in(text.text, scope) if not among or slot in among]
    if len(found) > 1:
        pointed = names.pointed_to(role, scope)
        found = (
            [each for each in found if each in pointed]
            or [each for each in found if each.parent is None]
            or found
        )
    if role == "from" and "change" in scope.tool.classes:  # the argument says what it is changed to
        found = [each for each in found if each in names.pointed_to(role, scope)]
    if len({each.name for each in found}) > 1:
        return b.every([b.spent(tokens), b.Unsure(suggestions.which_holder(tokens, found, scope))])
    return texts.matched(value_of(found), [text], scope) if found else None


def _modifier(tokens: Tokens, found: Found, scope: Scope) -> b.Binding | None:
    if found.slots and (chosen := as_a_choice(tokens, "", scope, found.slots)) is not None:
        return chosen
    if not is_plain(tokens):
        return (
            qualities.exact(tokens[0], scope) or as_a_choice(tokens, "", scope) if len(tokens) == 1 else None
        )
    subject = replace(CALL, names=lemmas_in(found.thing.words[-1:]))
    if (
        quality := qualities.quality(tokens, scope, subject, about=TARGETS if found.how != "any" else None)
        or as_a_choice(tokens, "", scope)
    ) is not None:
        return quality
    for at in range(1, len(tokens)):  # "high priority"
        if (slots := names.slots_named(tokens[at:], scope)) and (
            chosen := as_a_choice(tokens[:at], "", scope, slots)
        ):
            return b.every([chosen, b.spent(tokens)])
    if tokens[0].word in ("empty", "blank", "non-empty") and len(tokens) == 1:
        slots = [each for each in found.slots if each.kind == "words"] or [
            each for each in scope.tool.slots if each.is_called("main_text")
        ]
        return (
            b.negated(qualities.given(value_of(slots), tokens, scope), tokens[0].word != "non-empty")
            if len(slots) == 1
            else None
        )
    if (
        (endings := listed(f"files.{tokens[0].word}"))
        and len(tokens) == 1
        and lemmas_in(found.thing.words)[-1] in listed("kinds.path")
        and (paths := holders.of_kind("path", "", scope))
    ):
        return texts.matched(
            value_of(paths),
            [Text(f"/**/*.{each}", "CODE", tokens, "path") for each in sorted(endings)],
            scope,
        )
    if (
        tokens[0].word in ("negative", "positive")
        and len(tokens) == 1
        and found.slots
        and found.slots[0].is_number
    ):
        return b.Atom(
            f.Compare("<" if tokens[0].word == "negative" else ">", found.slots[0].term, f.Const(0)), tokens
        )
    if (
        tokens[0].word == "new"
        and len(tokens) == 1
        and (made := [act.when for act in scope.tool.acts if act.source == "value" and act.verb == "create"])
    ):
        return b.Atom(made[0], tokens)
    if tokens[0].word == "existing" and len(tokens) == 1 and (paths := scope.of_kind("path")):
        return b.Atom(qualities.file_exists(paths[0].term, scope), tokens)
    if (
        len(tokens) == 1
        and tokens[0].word.startswith("un")
        and (
            acts := [
                act
                for act in scope.tool.acts
                if act.source == "argument" and (act.verb,) == lemmas_of(tokens[0].word[2:])
            ]
        )
    ):
        return b.Negation(qualities.given(value_of([act.slot for act in acts if act.slot]), tokens, scope))
    record = scope.vocabulary.values.get(subject.names)
    if (
        record is not None
        and len(tokens) == 1
        and tokens[0].word in listed("nouns.states")
        and not names.noun_strength(lemmas_in(tokens), scope)
    ):
        return scope.said(
            n.About(n.Thing(found.thing.words[-1:], "the"), n.Is(n.Things((n.Thing(tokens, tokens=tokens),))))
        )
    return None


def take_modifiers(found: Found, tokens: Tokens, scope: Scope) -> Tokens:
    """Adds the modifiers that bind, longest first, and gives back the rest."""
    rest: list[Token] = []
    at = 0
    while at < len(tokens):
        for end in range(min(len(tokens), at + 4), at, -1):
            part, words = tokens[at:end], lemmas_in(tokens[at:end])
            is_keyword = part[0].text.isupper() and len(part[0].text) > 3
            is_own = (
                is_plain(part)
                and not is_keyword
                and words
                and (
                    set(words) <= scope.tool.words or (names.is_action(words, scope.tool) and len(words) == 1)
                )
            )
            if not is_own and (binding := _modifier(part, found, scope)) is not None:
                found.conditions.append(binding)
                found.is_narrowed = True
            elif is_own or (len(part) == 1 and part[0].word in listed("modifiers.idle") - {"own"}):
                found.conditions.append(b.spent(part))
            else:
                continue
            at = end
            break
        else:
            rest.append(tokens[at])
            at += 1
    return tuple(rest)


def with_modifiers(found: Found, tokens: Tokens, role: str, scope: Scope) -> Found:
    thing = found.thing
    if (
        found.how == "any" and lemmas_in(thing.words[-1:]) == ("tool",) and tokens and is_plain(tokens)
    ):  # "the search tools"
        is_meant = set(lemmas_in(tokens)) <= scope.tool.words
        return (
            Found(thing, "tool", 3, [b.spent(thing.words)])
            if is_meant
            else not_of_this_tool(thing, role, scope)
        )
    if (
        tokens
        and found.how == "slot"
        and found.slots[0].is_list
        and names.choices_named(written(tokens), found.slots[0].choices)
    ):
        return as_a_value(found, Text.of(tokens), role, scope)
    rest = take_modifiers(found, tokens, scope)
    if not rest:
        is_a_label = (
            found.how == "any"
            and tokens
            and not found.is_narrowed
            and lemmas_in(thing.words)[-1] in listed("nouns.labels")
        )
        return not_of_this_tool(thing, role, scope) if is_a_label else found
    if (
        len(found.slots) > 1
        and found.slots[0].kind == "words"
        and (pointed := [each for each in found.slots if each in names.pointed_to(role, scope)])
    ):
        found = replace(
            found,
            slots=pointed,
            conditions=[each for each in found.conditions if not isinstance(each, b.Unsure)],
        )
    is_run = tokens[tokens.index(rest[0]) : tokens.index(rest[-1]) + 1] == rest
    text = Text.of(rest)
    is_definite = thing.determiner == "the" and (not is_plural(thing.words[-1].word) or len(rest) == 1)
    is_of_a_peer = (
        is_plain(rest)
        and set(lemmas_in(rest)) <= {word for peer in scope.peers for word in peer.words}
        and not (is_definite and found.slots)
    )
    is_known = text.text.lower() in {
        word for key in table("values") if key not in ("shell", "domain") for word in listed(f"values.{key}")
    }
    is_an_adjective = (
        text.is_everyday
        and text.text.endswith(("able", "ible", "ive", "ous", "ful", "ed", "ent"))
        and not is_known
    )
    is_known |= texts.phrase_of(text) in ("http", "https")
    is_known |= texts.is_sql(text, scope.peer_kinds)
    is_a_sort = (
        is_an_adjective
        or (text.text.lower() in table("files") and not is_known)
        or (
            text.style == "WORD"
            and not (text.text.isupper() or is_known or thing.determiner == "the")
            and is_plural(thing.words[-1].word)
            and lemmas_in(rest) not in scope.vocabulary.known_phrases
        )
    )
    if (
        not is_run
        or is_of_a_peer
        or is_a_sort
        or (len(rest) > 1 and not is_plain(rest))
        or (
            (text.is_everyday or not text.is_a_name or re.match(r"\d+-", text.text))
            and not (is_definite or is_known or lemmas_in(rest) in scope.vocabulary.known_phrases)
        )
    ):
        is_foreign = is_of_a_peer or (
            any(names.choices_in(text.text, scope.but(tool=peer)) for peer in scope.peers)
            and not found.strength
        )
        found.conditions.append(gap(thing, rest, role, scope, excuses=is_foreign))
        return found
    return as_a_value(found, replace(text, is_named=True), role, scope, thing.words[-1])
