"""Resolves noun phrases: as what a tool acts on, an argument, a quality of the call, or a value in it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from guardagent.acts.conventions import keys_listing, listed
from guardagent.acts.lemmas import Lemmas, verb_of_role
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.resolve import holders, names, qualities, suggestions, texts
from guardagent.language.resolve.members import is_a_name, spelled_out_members
from guardagent.language.resolve.modifiers import as_a_choice, take_modifiers, with_modifiers
from guardagent.language.resolve.nouns import TARGETS, Found, gap, is_plain, not_of_this_tool
from guardagent.language.resolve.scope import Scope, Value, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.resolve.values import as_a_value
from guardagent.language.tokens import Token, Tokens, lemmas_in, written
from guardagent.language.vocabulary import key_of
from guardagent.logic import formula as f
from guardagent.logic.values import number

_SETTING = re.compile(r"([\w.]+) ?([<>!=]=|[<>=:]) ?(.+)")


def resolve(things: n.Things, role: str, scope: Scope) -> list[Found]:
    """One for each member, except that values of one argument are taken together."""
    groups: dict[object, Found] = {}
    for at, member in enumerate(spelled_out_members(things, scope)):
        found = _thing(member, role, scope)
        is_alike = (
            found.how == "value"
            and things.joiner != "both"
            and all(isinstance(each, b.Atom) and each.formula == f.TRUE for each in found.conditions)
        )
        first = groups.setdefault(
            (tuple(found.slots), member.such_that, found.is_part) if is_alike else at, found
        )
        if first is not found:
            first.texts += found.texts
            first.conditions += found.conditions
    return list(groups.values())


def binding_of(found: Found, scope: Scope) -> b.Binding:
    """With what narrows it."""
    parts, such_that = list(found.conditions), found.thing.such_that
    if not found.how:
        return b.every(parts)
    if found.texts:
        listed_texts = found.texts
        if any(isinstance(each, n.LacksWhere) for each in such_that) and found.slots[0].kind == "sql":
            listed_texts = [replace(each, text=f"{each.text} without WHERE") for each in found.texts]
            parts += [b.spent(each.tokens) for each in such_that if isinstance(each, n.LacksWhere)]
            such_that = tuple(each for each in such_that if not isinstance(each, n.LacksWhere))
        parts.append(
            texts.matched(value_of(found.slots), listed_texts, scope, "contains" if found.is_part else "is")
        )
    topic = (
        lemmas_in(found.thing.words[-1:])
        if found.how in ("slot", "tool") and found.strength < 3 and any(map(_is_of_history, such_that))
        else scope.topic
    )
    return b.every([*parts, narrowed(such_that, scope.but(subject=subject_of(found, scope), topic=topic))])


def _is_of_history(said: n.Condition) -> bool:
    return isinstance(said.operand if isinstance(said, n.Not) else said, n.Happened)


def subject_of(found: Found, scope: Scope) -> Value:
    """With the record that the policy looks up for such a thing."""
    words = lemmas_in(found.thing.words)
    record = next((words[at:] for at in range(len(words)) if words[at:] in scope.vocabulary.values), ())
    return (
        replace(found.subject, record=record, is_call=True) if record and not found.texts else found.subject
    )


def narrowed(such_that: Sequence[n.Condition], scope: Scope) -> b.Binding:
    roles = ["", *(each.preposition if isinstance(each, n.Place) else "" for each in such_that)]
    return b.every(scope.but(last_role=role).said(each) for role, each in zip(roles, such_that, strict=False))


def any_of(things: n.Things, role: str, scope: Scope) -> b.Binding:
    found = [binding_of(each, scope) for each in resolve(things, role, scope)]
    return b.every(found) if things.joiner == "both" else b.some(found)


def _thing(thing: n.Thing, role: str, scope: Scope) -> Found:
    if thing.mark == "other" or thing.determiner in ("these", "those", "your"):
        word = next(
            (each for each in thing.tokens if each.word in ("other", "another", thing.determiner)),
            thing.tokens[0],
        )
        return Found(
            thing,
            "any",
            conditions=[
                b.spent(thing.tokens),
                b.Unsure(suggestions.unknown_words((word,), scope, could_be_dropped=(word,))),
            ],
        )
    if not thing.words:
        return Found(thing, "any")
    if thing.owner is not None:
        return _owned(thing, role, scope)
    found = _noun(thing, role, scope)
    if thing.determiner in ("my", "our", "his", "her") and found.how:
        found.conditions.append(
            b.sided(
                b.YES,
                b.YES
                if scope.is_exact or role != "object"
                else qualities.widened(thing.tokens[:1], f"nothing shows what is '{thing.determiner}'"),
            )
        )
    return found


def _owned(thing: n.Thing, role: str, scope: Scope) -> Found:
    owner = thing.owner
    if not isinstance(owner, n.Thing) or not owner.words:
        return not_of_this_tool(thing, role, scope)
    if (meant := qualities.phrase(thing.tokens, scope)) is not None:
        return Found(thing, "quality", conditions=[meant], is_narrowed=True)
    whole = _noun(
        replace(thing, words=(*owner.words, *thing.words), owner=None, determiner=owner.determiner),
        role,
        scope,
    )
    if whole.how in ("tool", "action", "slot") and whole.is_bound and not whole.is_narrowed:
        return whole
    found, words = _noun(replace(thing, owner=None), role, scope), lemmas_in(owner.words)
    if (found.how and words[-1] in listed("nouns.anyone")) or (
        owner.determiner in ("a", "an", "any", "each", "every")
        and suggestions.is_person(words)
        and len(words) == 1
    ):
        found.conditions.append(b.spent(owner.words))
    elif found.how:
        inner = _thing(owner, "of", scope)
        found.conditions.append(binding_of(inner, scope))
        found.is_narrowed |= inner.how == "value"
    return found


def _noun(thing: n.Thing, role: str, scope: Scope) -> Found:
    words, vocabulary = thing.words, scope.vocabulary
    if (meant := qualities.phrase(words, scope)) is not None:
        return Found(thing, "quality", conditions=[meant], is_narrowed=True)
    named = _tools_named(words, role, scope)
    if named is not None:
        return (
            Found(thing, "tool", 3, [b.spent(words)])
            if scope.tool.name in named
            else not_of_this_tool(thing, "object", scope)
        )
    if len(words) == 1 and words[0].kind in ("CODE", "RAW") and (setting := _setting(words[0], scope)):
        return Found(thing, "quality", conditions=[setting], is_narrowed=True)
    if lemmas_in(words) in vocabulary.known_phrases or (
        role == "object"
        and vocabulary.category(written(words))
        and not names.noun_strength(lemmas_in(words), scope)
    ):
        return as_a_value(Found(thing), Text.of(words), role, scope)
    for start in range(len(words)):
        if (found := _head(thing, words[start:], role, scope)) is not None:
            return with_modifiers(found, words[:start], role, scope)
    for end in range(len(words) - 1, 0, -1):  # "project SEC", "the word nuts"
        is_verbatim = (
            keys_listing("kinds", lemmas_in(words[:end])[-1:][0])[:1] in (("words",), ("text",))
            if lemmas_in(words[:end])
            else False
        )
        is_sorted = role == "of" and lemmas_in(words[:end])[-1:] in [
            (each,) for each in listed("arguments.sort")
        ]  # "of type patient"
        if (is_a_name(words[end:]) or is_verbatim or is_sorted or words[end - 1].kind == "CODE") and (
            found := _labelled(thing, words[:end], role, scope)
        ):
            return as_a_value(
                found, replace(Text.of(words[end:]), is_named=True), role, scope, words[end - 1]
            )
    if is_plain(words) and Text.of(words).is_everyday and _belongs_elsewhere(words, role, scope):
        return not_of_this_tool(thing, role, scope)
    found = Found(thing)
    rest = (
        take_modifiers(found, words[:-1], scope) + words[-1:]
        if (is_plain(words) and not Text.of(words).is_everyday)
        or vocabulary.category(words[-1].text)
        or texts.is_a_thing(Text.of(words[-1:]))
        else words
    )
    if rest != words and not found.is_narrowed:
        found, rest = Found(thing), words
    if (
        len(rest) > 1
        and (
            not is_plain(rest)
            or any("_" in each.word for each in rest)
            or len({Text.of([each]).is_everyday for each in rest}) > 1
        )
        and not texts.is_a_thing(Text.of(rest))
    ):
        return Found(
            thing, conditions=[gap(thing, rest, role, scope)]
        )  # it is neither one name nor plain English
    return as_a_value(
        found, replace(Text.of(rest), is_indefinite=thing.determiner in ("a", "an")), role, scope
    )


def _tools_named(words: Tokens, role: str, scope: Scope) -> set[str] | None:
    vocabulary = scope.vocabulary
    others = vocabulary.nouns.get(key_of(words), ()) if vocabulary.nouns else ()
    if tools := {name for each in others if (name := vocabulary.tool_named(each))}:
        vocabulary.used.add(key_of(words))
        return tools
    is_called = scope.act is None or words[0].kind == "CODE" or "_" in words[0].word
    if (
        is_called
        and not (set(lemmas_in(words[1:])) - listed("nouns.generic"))
        and (name := vocabulary.tool_named(words[0]))
    ):
        is_a_command = (
            words[0].kind == "CODE"
            and scope.verb == "run"
            and any(each.kind == "shell" for each in scope.peer_slots)
            and "_" not in name
        )
        return None if is_a_command else {name}
    spelled = "_".join(written(words).strip("`").split()).lower()  # "git reset" for `git_reset`
    if (
        scope.act is None
        and " " in written(words)
        and (tools := {name for name in vocabulary.tools if name.lower() == spelled})
    ):
        return None if any(each.kind == "shell" for each in scope.tool.slots) else tools
    return None


def _setting(token: Token, scope: Scope) -> b.Binding | None:
    """`force=true`, `amount > 200`."""
    match = _SETTING.fullmatch(token.text)
    if match is None or not any(match[1] in (each.name, each.path) for each in scope.peer_slots):
        return None
    name, spelled = replace(token, kind="CODE", text=match[1]), match[3].strip("\"'")
    value: n.Term = n.Thing((replace(token, kind="QUOTE", text=spelled),), tokens=(token,))
    if spelled.lower() in ("true", "false"):
        value = n.Constant(replace(token, word=spelled.lower()), tokens=(token,))
    elif (exact := number(spelled)) is not None:
        value = n.Amount(replace(token, number=Decimal(exact)), tokens=(token,))
    said: n.Condition = (
        n.Is(n.Things((value,))) if match[2] in ("=", "==", ":", "!=") else n.Compare(((match[2], value),))
    )
    return b.every(
        [
            b.spent((token,)),
            scope.said(n.About(n.Thing((name,), tokens=(token,)), n.Not(said) if match[2] == "!=" else said)),
        ]
    )


def _belongs_elsewhere(words: Tokens, role: str, scope: Scope) -> bool:
    """What another tool acts on, or has an argument for, is no text to search for."""
    head = lemmas_in(words)[-1:]
    if role == "object" and (holders.sort_slots(scope) or lemmas_in(words) in scope.vocabulary.plain_words):
        return False
    if any(
        each[-1] in scope.vocabulary.tool_words for each in names.spellings(head, scope.vocabulary) if each
    ):
        return True
    others = (scope.but(tool=peer) for peer in scope.peers)
    return scope.of_the_peers(
        ("elsewhere", words, role),
        lambda: any(
            (role == "object" and names.choices_in(written(words), each))
            or names.slots_named(words[-1:], each)
            for each in others
        ),
    )


def _labelled(thing: n.Thing, tokens: Tokens, role: str, scope: Scope) -> Found | None:
    for start in range(len(tokens)):
        found = _head(thing, tokens[start:], role, scope)
        if found is not None and found.how != "quality":
            return None if take_modifiers(found, tokens[:start], scope) else found
    return None


def _head(thing: n.Thing, tokens: Tokens, role: str, scope: Scope) -> Found | None:
    """What the closing words of a noun phrase name, if they are not a value."""
    words, is_whole = lemmas_in(tokens), len(tokens) == len(thing.words)
    slots = names.slots_named(tokens, scope)
    taken: list[b.Binding] = [b.spent(tokens)]
    if not is_plain(tokens):
        if (
            slots
            and tokens[0].kind == "CODE"
            and (
                slots[0].is_flag
                or not is_whole
                or thing.such_that
                or role in ("with", "subject")
                or scope.act is None
            )
        ):
            return (
                Found(thing, "slot", 0, taken, slots)
                if _is_set(thing, role, scope)
                else _slot(thing, tokens, slots, scope)
            )
        chosen = as_a_choice(tokens, role, scope) if len(tokens) == 1 and is_whole else None
        return None if chosen is None else Found(thing, "quality", conditions=[chosen], is_narrowed=True)
    is_keyword = (
        len(tokens) == 1 and tokens[0].text.isupper() and texts.is_sql(Text.of(tokens), scope.peer_kinds)
    )
    if is_keyword or not words:
        return None
    if scope.act and scope.act.has_own_noun and role == "object" and words == scope.act.noun[-len(words) :]:
        return Found(
            thing,
            "tool",
            2,
            taken,
            [scope.act.slot] if scope.act.slot and scope.act.source == "argument" else [],
        )
    strength = names.noun_strength(words, scope)
    is_sorted = (
        role == "object"
        and holders.sort_slots(scope)
        and not names.noun_strength(words[-1:], scope)
        and words[-1] not in listed("nouns.generic")
        and scope.act is not None
        and scope.verb not in listed("verbs.supplying")
    )
    if (
        is_sorted
        and not any(
            each.is_flag
            or each.is_number
            or each.is_called("sort")
            or each.kind != "words"
            or not each.is_called("containers")
            for each in slots
        )
        and not as_a_choice(tokens, role, scope)
        and Text.of(tokens).is_everyday
        and words[-1] not in listed("nouns.parts")
    ):
        is_last = len(tokens) == 1 or thing.determiner != "the"
        spelled = [
            Text.of(tokens),
            *[replace(Text.of(tokens), text="".join(each.word for each in tokens))] * (len(tokens) > 1),
        ]
        return (
            Found(
                thing,
                "tool",
                2,
                [
                    texts.matched(
                        value_of(holders.sort_slots(scope)),
                        [replace(each, kind="words") for each in spelled],
                        scope,
                    )
                ],
                is_narrowed=True,
            )
            if is_last and take_modifiers(Found(thing), tokens[:1], scope) == tokens[:1]
            else None
        )
    is_a_part = role in ("to", "into", "from") and bool(slots) and not is_whole
    is_a_product = (
        tokens[-1].word.endswith(("ing", "ings"))
        and scope.tool.only_reads
        and any(
            tokens[-1].word.removesuffix("s") in name.lower()
            for name in scope.vocabulary.tools
            if name != scope.tool.name
        )
    )
    if is_a_product:  # a listing is not what `list_users` does
        return None
    if names.is_action(words, scope.tool) and not (strength == 2 and scope.act) and not is_a_part:
        return Found(thing, "action", 2, taken, [each for each in slots if not each.is_flag])
    if slots and all(each.is_flag for each in slots) and _is_set(thing, role, scope):
        return Found(thing, "slot", 0, taken, slots)
    if (
        role == "of"
        and scope.act is None
        and slots
        and ((strength < 2 and slots[0].is_identifier) or (slots[0].is_list and not strength))
        and any(names.noun_strength(words, scope.but(tool=peer)) == 2 for peer in scope.peers)
    ):
        return not_of_this_tool(thing, "object", scope)  # "the name of a project" is not that of a task in it
    chosen = as_a_choice(tokens, role, scope)
    is_a_flag = bool(slots) and all(each.is_flag for each in slots)
    if strength == 2 or (
        strength and not (chosen or is_a_flag) and (not slots or all(each.is_required for each in slots))
    ):
        return Found(
            thing,
            "tool",
            strength,
            taken,
            [each for each in slots if not each.is_flag and names.is_one_kind(slots)]
            or _of_its_kind(words, scope),
        )
    if slots and not is_a_flag:
        return _slot(thing, tokens, slots, scope)
    is_the_object = role == "is" and thing.determiner in ("a", "an") and suggestions.is_person(scope.topic)
    about = TARGETS if (role in ("object", "to") or is_the_object) and scope.act else None
    if (
        lists := [slot for slot, _ in names.choices_in(written(tokens), scope) if slot.is_list]
        if chosen
        else []
    ):
        return Found(thing, "value", 0, [], lists[:1], [Text.of(tokens)], is_narrowed=True)
    if (found := chosen or qualities.quality(tokens, scope, about=about)) is not None:
        return Found(thing, "quality", conditions=[found], is_narrowed=True)
    if len(words) > 1:
        return None
    if (
        words[0] in listed("nouns.agents")
        and role in ("by", "through", "for", "via")
        and thing.determiner in ("the", "this")
        and is_whole
    ):
        return Found(thing, "any", 0, taken)
    if words[0] in listed("nouns.anyone") or (
        role == "to"
        and suggestions.is_person(words)
        and words[0] in listed("nouns.principals")
        and not is_whole
    ):
        people = names.recipients(scope) or names.called(listed("arguments.recipient") - {"owner"}, scope)
        return Found(thing, "any", 0, taken, people)
    is_money = words[0] in listed("nouns.money") and any(
        each.unit and each.unit.measure == "money" for each in scope.tool.slots
    )
    if (
        (
            words[0] in listed("nouns.generic")
            and (
                scope.act is None
                or scope.verb in listed("verbs.light")
                or not is_whole
                or words[0] not in listed("nouns.undertakings") | {"tool"}
            )
        )
        or (is_money and role == "object" and words[0] != "cash")
        or (words[0] in listed("nouns.labels") and not is_whole)
    ):
        return Found(thing, "any", 0, taken)
    kinds = keys_listing("kinds", words[0])
    if kinds and kinds[0] != "name" and (not is_whole or (kinds[0] == "domain" and thing.such_that)):
        return Found(
            thing, "any", 0, taken, holders.of_kind(kinds[0], role, scope) if kinds[0] == "domain" else ()
        )
    if (
        scope.act
        and scope.act.source == "argument"
        and scope.act.slot
        and verb_of_role(words[0]) == scope.act.verb
    ):
        return Found(thing, "slot", 0, taken, [scope.act.slot])
    if suggestions.is_person(words) and not is_whole and scope.vocabulary.facts:
        return Found(thing, "any", 0, taken)
    return None


def _is_set(thing: n.Thing, role: str, scope: Scope) -> bool:
    """Whether the sentence goes on to say that it is true or false."""
    said = (*thing.such_that, *((*scope.event.such_that, scope.when) if role == "object" else ()))
    inner = (
        each.operand if isinstance(each, n.Not) else each
        for one in said
        for each in (one, getattr(one, "operand", None))
    )
    return any(isinstance(each, n.Is) and isinstance(each.things.members[0], n.Constant) for each in inner)


def _of_its_kind(words: Lemmas, scope: Scope) -> list[Slot]:
    kinds = keys_listing("kinds", words[-1])
    return (
        holders.of_kind(kinds[0], "", scope) if kinds and kinds[0] in ("path", "url", "sql", "shell") else []
    )


def _slot(thing: n.Thing, tokens: Tokens, slots: Sequence[Slot], scope: Scope) -> Found:
    if (
        all(each.is_flag for each in slots)
        and not any(isinstance(each, n.Is | n.Not) for each in thing.such_that)
        and thing.words[-1] is tokens[-1]
    ):
        return Found(thing, "quality", conditions=[qualities.flag(slots, tokens, scope)], is_narrowed=True)
    found = Found(thing, "slot", 0, [b.spent(tokens)], slots)
    if not names.is_one_kind(slots) and key_of(tokens) not in scope.vocabulary.nouns:
        found.conditions.append(b.Unsure(suggestions.which_argument(tokens, slots, scope)))
    return found


def presence(found: Found, scope: Scope) -> b.Binding:
    """An argument that is named with nothing said of it is one that the call has."""
    is_open = found.how == "slot" and not found.is_narrowed and not found.thing.such_that
    return qualities.given(found.subject, (), scope, counts_zero=False) if is_open else b.YES
