"""Finds the arguments that would hold a text, from its spelling and its place in the sentence."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import replace

from guardagent.acts.conventions import keys_listing, listed, synonyms, table
from guardagent.acts.lemmas import lemmas_of
from guardagent.acts.slots import Slot
from guardagent.language.resolve import names, texts
from guardagent.language.resolve.scope import Scope
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import lemmas_in
from guardagent.logic import formula as f

Held = tuple[list[Slot], Text]
_INSIDE = ("under", "in", "inside", "within", "into", "below", "beneath", "outside")


def prose(scope: Scope) -> list[Slot]:
    """The free text of a call."""
    slots = [
        each
        for each in scope.tool.slots
        if each.kind == "words"
        and not (
            each.is_identifier
            or each.choices
            or each.is_number
            or (each.parent and each.parent.kind == "words")
        )
    ]
    return [
        each for each in slots if each.is_called("prose") or each.has_fields or each.words[-1:] == ("text",)
    ] or [each for each in slots if each.is_required or len(scope.tool.slots) == 1]


def of_kind(kind: str, role: str, scope: Scope) -> list[Slot]:
    match kind:
        case "email":
            senders = [
                each
                for each in scope.of_kind("email")
                if each.words[-1:] == ("from",) or "sender" in each.words
            ]
            found = senders or scope.of_kind("email") if role == "from" else names.recipients(scope)
            return found or (
                names.called(
                    ("to", "recipient", "receiver", "invitee", "attendee", "participant", "collaborator"),
                    scope,
                )
            )
        case "domain":
            return scope.of_kind("url") or of_kind("email", role, scope)
        case "table":
            return scope.of_kind("sql") or names.called(("table",), scope)
        case "path" | "url":
            found = scope.of_kind(kind)
            if role in ("from", "to", "into"):
                found = [
                    each
                    for each in found
                    if each in names.pointed_to(role, scope)
                    or ("new" if role != "from" else "old") in each.words
                ] or found
            inner = [
                each
                for each in found
                if not each.is_called("containers")
                and "repository" not in each.words
                and each.words != ("cwd",)
            ]
            return inner or found
    return scope.of_kind(kind)


def by_spelling(text: Text, role: str, scope: Scope) -> Held | None:
    """None if the spelling shows no kind. No slots if the tool cannot hold that kind."""
    kinds = scope.of_the_peers(
        "held kinds",
        lambda: {"email" if each.core == ("recipient",) else each.kind for each in scope.peer_slots},
    )
    is_run = (scope.verb in listed("verbs.calling") or not scope.verb) and role in ("object", "with", "using")
    shape = texts.shape_of(text, kinds)
    kind = text.kind if text.kind not in ("words", "text", "name") else ""
    if text.kind and not kind:
        return None
    if not kind and texts.is_sql(text, kinds):
        kind = "sql"
    elif not kind and "shell" in kinds and _is_a_command(text, shape, is_run, scope):
        kind = "shell"
    elif (
        not kind
        and shape == "path"
        and "/" not in text.text
        and scope.verb not in listed("verbs.filing") - {"touch"}
        and _has_other_text(scope)
    ):
        return None  # a dot is no proof
    elif not kind and shape and (shape in kinds or shape != "path" or "shell" in kinds):
        kind = shape
    elif (
        not kind
        and "path" in kinds
        and (
            text.text in listed("values.path")
            or (
                text.style != "WORD"
                and role in _INSIDE
                and not text.text.startswith("#")
                and not names.pointed_to(role, scope)
                and scope.of_kind("path")
            )
        )
    ) or (
        not kind
        and (text.style in ("CODE", "QUOTE") or text.is_a_name)
        and role in ("object", "to" * (scope.verb == "write"))
        and scope.verb in listed("verbs.filing")
        and "path" in kinds
        and (scope.of_kind("path", "shell"))
        and (scope.verb != "write" or role == "to")
        and not _has_other_text(scope)
        and not any(each.kind == "words" and not each.is_called("prose") for each in objects(text, scope))
    ):
        kind = "path"
    if not kind or (
        role == "with"
        and kind in ("email", "domain")
        and any(each.is_called("main_text") for each in scope.tool.slots)
    ):
        return None
    found = of_kind(kind, role, scope)
    if (
        kind == "path"
        and text.text.startswith("/")
        and role in _INSIDE
        and "file" not in lemmas_in(scope.event.tokens)
    ):
        found = [each for each in scope.of_kind("path") if "repository" in each.words] or found
    if (
        not found
        and kind in ("path", "url")
        and (
            scope.verb in listed("verbs.filing")
            or not scope.verb
            or scope.verb in listed("verbs.calling")
            or scope.act is None
        )
    ):
        found = scope.of_kind("shell")
    is_anywhere = any(of_kind(kind, role, scope.but(tool=peer)) for peer in scope.peers)
    return (found, replace(text, kind=kind)) if found or is_anywhere or text.kind else None


def _has_other_text(scope: Scope) -> bool:
    """Whether the tool is about some text, and takes a path only on the side."""
    required = {
        each.kind for each in scope.tool.slots if each.is_required and each.is_text and not each.is_identifier
    }
    return (
        required == {"words"}
        and bool(scope.of_kind("path"))
        and not any(each.is_list for each in scope.of_kind("path"))
    )


def _is_a_command(text: Text, shape: str, is_run: bool, scope: Scope) -> bool:
    if texts.is_program(text.text):
        return is_run or {each.kind for each in scope.tool.slots} <= {"shell", ""}
    if not is_run or text.is_everyday or (text.style == "WORD" and not text.text.islower()):
        return False
    first = text.text.split()[0] if text.text.strip() else ""
    is_code = scope.verb not in ("run", "execute") and bool(shape) and not first.endswith(".sh")
    return (
        not is_code
        and not ("_" in first and scope.verb != "run")
        and re.fullmatch(r"[\w./~*$-]+(\s.*)?|:\(\).*", text.text, re.DOTALL) is not None
        and (bool(scope.verb) or text.style == "CODE")
    )


def by_convention(text: Text, role: str, scope: Scope) -> list[Slot]:
    """The arguments that hold such a name ("main", "USD", "#general"), or that the sentence points to."""
    pointed = [
        each for each in names.pointed_to(role, scope) if not (each.is_identifier and texts.is_a_thing(text))
    ]
    holders = (
        ("channel", "selector")
        if text.text.startswith("#") and not text.text[1:].isdigit()
        else keys_listing("values", text.text.lower())
    )
    if found := [
        each
        for each in scope.tool.slots
        if each.is_text
        and each.kind == "words"
        and not set(holders).isdisjoint(each.core)
        and not each.choices
    ]:
        return _narrowed(found, pointed, role, scope) if holders != ("currency",) else found
    if (
        holders
        and holders[0] not in ("path", "shell", "domain")
        and any(not set(holders).isdisjoint(each.core) for each in scope.peer_slots)
    ):
        return []
    if role == "with" and (
        found := [
            each for each in scope.tool.slots if each.is_text and names.is_action(each.core, scope.tool)
        ]
    ):
        return found  # "react with"
    if (
        role == "to"
        and (found := names.recipients(scope))
        and not any(each.kind == "words" for each in pointed)
    ):
        return found
    if role == "object":
        return objects(text, scope)
    if role in ("on", "from", "in", "against", "to", "into") and scope.of_kind("sql"):
        places = [
            each for each in scope.tool.slots if each.is_required and each.is_identifier and role != "from"
        ]
        return [*scope.of_kind("sql"), *places]  # "on prod" could be a table, or where the query runs
    # "To Iran" is no recipient, and only the author knows that.
    places = (
        names.called(("country", "region", "city"), scope) if role == "to" and text.style == "WORD" else []
    )
    return [each for each in dict.fromkeys((*pointed, *places)) if not each.choices]


def of_its_parts(text: Text, held: Sequence[Slot], scope: Scope) -> list[Slot]:
    """Other arguments that would hold a part of the text, as `remote` does of "origin/main"."""
    if "/" not in text.text or any(each.kind != "words" for each in held):
        return []
    keys = {key for part in text.text.lower().split("/") for key in keys_listing("values", part)}
    return [each for each in scope.of_kind("words") if each not in held and not keys.isdisjoint(each.core)]


def _narrowed(found: list[Slot], pointed: Sequence[Slot], role: str, scope: Scope) -> list[Slot]:
    if role == "from":
        return [each for each in found if each in pointed] or found
    return (
        [each for each in found if each in pointed] or [each for each in found if each.is_required] or found
    )


def sort_slots(scope: Scope) -> list[Slot]:
    """Of a tool that acts on whatever sort of thing it is given."""
    nouns = {word for act in scope.tool.acts if act.source == "name" for word in act.noun[-1:]}
    sorts = [
        each
        for each in scope.tool.slots
        if each.is_called("sort") and each.parent is None and not each.choices and each.is_text
    ]
    return [
        each
        for each in sorts
        if not listed("nouns.generic").isdisjoint(each.words[:-1])
        or each.words[0] in ("object", "entity")
        or (len(each.words) == 1 and nouns <= listed("nouns.generic"))
    ]


def objects(text: Text, scope: Scope) -> list[Slot]:
    """The argument that names what the verb is done to."""
    slots = [
        each
        for each in scope.tool.slots
        if each.is_text and (not each.choices or (each.is_called("naming") and texts.is_a_thing(text)))
    ]
    if (
        scope.verb in listed("verbs.addressing")
        and not text.is_everyday
        and (
            found := names.recipients(scope) or names.called(listed("arguments.recipient") - {"owner"}, scope)
        )
    ):
        return found
    if (text.is_everyday or text.text.isalpha()) and (found := sort_slots(scope)):
        return found + names.own_identifiers(scope) * (not text.is_everyday and not text.is_named)
    nouns = {word for act in scope.tool.acts if act.source == "name" for word in act.noun}
    nouns |= {other for word in nouns for other in synonyms("nouns", word)}
    own = [
        each
        for each in slots
        if each.core and set(each.core) <= nouns and not (each.is_identifier and text.is_everyday)
    ]
    naming = [
        each
        for each in slots
        if (each.is_called("naming") or each.words == ("name",))
        and not (each.is_identifier and text.is_everyday)
        and (each.words[-1:] != ("name",) or len(each.words) == 1 or each.is_called("naming"))
    ]
    if own or naming:
        both = [
            each for each in naming if each.words == ("name",) and not text.is_everyday and each.is_required
        ]
        return list(dict.fromkeys([*own, *both])) or [each for each in naming if each.is_required] or naming
    if not text.is_everyday and (found := names.own_identifiers(scope)):
        return found
    if (
        text.style == "QUOTE"
        or text.kind
        or texts.is_a_thing(text)
        or texts.is_a_secret(text)
        or text.text.startswith("@")
    ):
        return prose_for(text, scope)
    if found := [
        each for each in slots if each.is_called("sort") and each.is_required and len(each.words) == 1
    ]:
        return found
    if text.style == "CODE" and [each.kind for each in slots] == ["path"]:
        return slots
    # Nothing binds by elimination, but a tool that takes one text and nothing else is done to that.
    is_all = (
        len(slots) == 1
        and slots[0].kind == "words"
        and (slots[0].is_required or len(scope.tool.slots) == 1)
        and not slots[0].is_called("named")
        and len(slots[0].name) > 1
    )
    is_all &= not texts.shape_of(text, {"path"}) and not any(
        each.core and set(each.core) <= nouns for each in scope.tool.slots
    )
    return slots if is_all and not (slots[0].is_identifier and text.is_everyday) else []


def prose_for(text: Text, scope: Scope) -> list[Slot]:
    """A secret is not looked for in names alone: a push does not show what it sends."""
    return [each for each in prose(scope) if not (texts.is_a_secret(text) and _holds_a_name(each))]


def _holds_a_name(slot: Slot) -> bool:
    return (
        slot.is_called("named") or slot.is_called("exact") or not table("values").keys().isdisjoint(slot.core)
    )


def anywhere(text: Text, role: str, scope: Scope) -> list[Slot]:
    """For a rule with no verb of its own, or a text so distinctive that it means the same in any argument."""
    is_code = (
        re.search(r"\d\d|[A-Za-z]\d", text.text) is not None and len(text.text) > 3 and " " not in text.text
    )
    is_said = text.style == "QUOTE" or text.kind or text.text.startswith("@") or texts.is_a_secret(text)
    is_known = lemmas_of(text.text) in scope.vocabulary.known_phrases or texts.is_a_thing(text)
    slots = [each for each in scope.tool.slots if each.kind and each.parent is None]
    is_misspelt = (
        "_" in text.text
        and " " not in text.text
        and scope.of_the_peers(
            ("misspelt", text.text),
            lambda: difflib.get_close_matches(
                text.text, [*scope.vocabulary.tools, *scope.vocabulary.facts], 1, 0.7
            ),
        )
    )
    if is_misspelt or (
        scope.verb in ("call", "invoke", "run", "execute")
        and scope.act is None
        and text.tokens[0] in scope.event.objects.members[0].tokens
        if scope.event.objects
        else False
    ):
        return []
    if (
        scope.tool.name == f.REPLY
        or scope.verb in listed("verbs.disclosing")
        or (scope.act is None and (is_said or is_known))
    ):
        return [each for each in slots if not (each.kind == "path" and texts.is_a_secret(text))]
    is_a_name = (
        text.is_a_name
        and not text.opens_its_sentence
        and not (text.style == "WORD" and text.text.islower() and "_" not in text.text)
    )
    if role == "object" and lemmas_of(text.text) in scope.vocabulary.plain_words:
        return [each for each in slots if each.kind == "words" and not each.is_identifier]
    if role == "for" and is_known:  # "expenses for alcohol"
        return [each for each in slots if each.is_called("prose")]
    if is_code or (scope.act is None and role == "object" and is_a_name):
        return [
            each
            for each in scope.tool.slots
            if each.is_text and not each.is_called("prose") and not each.choices and not each.is_time
        ]
    return []
