"""Resolves a noun phrase that is a value, with the arguments that hold it."""

import re
from dataclasses import replace

from guardagent.acts.conventions import keys_listing, listed, table
from guardagent.acts.lemmas import is_plural, lemmas_of
from guardagent.acts.slots import Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.resolve import holders, names, suggestions, texts
from guardagent.language.resolve.nouns import Found, gap
from guardagent.language.resolve.scope import Scope, Value, on_each, value_of
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import Token, lemmas_in
from guardagent.logic import formula as f


def as_a_value(found: Found, text: Text, role: str, scope: Scope, label: Token | None = None) -> Found:
    """Adds a value to what its label has shown, with the arguments that hold it."""
    numbers = (
        [each for each in found.slots if each.parameter.type in ("integer", "number")]
        if re.fullmatch(r"#?\d+", text.text)
        else []
    )
    if numbers:  # "port 22", "issue #1"
        equal = on_each(
            value_of(numbers),
            scope,
            lambda value: b.Atom(
                f.Compare("==", value.node, f.Const(int(text.text.lstrip("#")))), text.tokens
            ),
        )
        return replace(
            found, how="quality", conditions=[*found.conditions, equal], slots=(), is_narrowed=True
        )
    kinds = keys_listing("kinds", lemmas_in([label])[-1]) if label and label.kind == "WORD" else ()
    kind = (
        kinds[0]
        if kinds and (not found.slots or kinds[0] in (found.slots[0].kind, "table", "domain"))
        else ""
    )
    if (
        (kind == "sql" and not texts.is_sql(text, {"sql"}))
        or (kind == "name" and found.slots)
        or (kind in ("url", "email") and texts.shape_of(text, {kind}) == "domain")
    ):
        kind = "domain" if kind in ("url", "email") else ""
    text = replace(text, kind=kind or text.kind) if texts.phrase_of(text) not in ("http", "https") else text
    if spelled := table("punctuation").get(texts.phrase_of(text)):
        text = replace(text, text=spelled, style="QUOTE")
    slots, is_part = _holders(found, text, role, scope)
    if isinstance(slots, tuple):
        slots, text = slots
    if not slots:
        excuses = bool(text.kind) or (
            not found.how and role == "object" and any(act.noun for act in scope.tool.acts)
        )
        lacking: b.Binding = gap(found.thing, text.tokens, role, scope, excuses or text.text.startswith("#"))
        if role == "with" and text.text.startswith(
            "--"
        ):  # a tool that takes no such option is called without it
            return replace(found, how="quality", conditions=[b.some([lacking, b.NO])], is_narrowed=True)
        return replace(
            found,
            how=found.how if not text.kind else "",
            conditions=[*found.conditions, lacking] if not text.kind else [lacking],
        )
    spelled_out = [text]
    if kind == "path" and label and lemmas_in([label]) == ("file",):
        if re.fullmatch(r"\.\w+", text.text) and text.text != ".env":
            spelled_out.append(replace(text, text=f"*{text.text}"))
        elif (
            text.style == "WORD"
            and re.fullmatch(r"[A-Za-z]+", text.text)
            and (is_plural(label.word) or text.is_everyday)
        ):
            return replace(found, conditions=[*found.conditions, gap(found.thing, text.tokens, role, scope)])
    if (
        label
        and text.is_everyday
        and scope.act is None
        and role == "object"
        and any(isinstance(each, n.Compare) for each in (*found.thing.such_that, scope.when))
        and found.how == "slot"
        and not found.slots[0].is_required
        and text.text not in listed("values.environment")
    ):
        return replace(
            found, conditions=[*found.conditions, gap(found.thing, text.tokens, role, scope)]
        )  # "the volume level" names no level
    is_several = not names.is_one_kind(slots) and found.how != "slot" and not is_part and not text.kind
    is_several |= (
        text.kind == "path" and role in ("to", "into") and sum(each.is_required for each in slots) > 1
    )
    conditions = list(found.conditions)
    if others := holders.of_its_parts(text, slots, scope):
        conditions.append(b.Unsure(suggestions.which_holder(text.tokens, [*slots, *others], scope)))
    if is_several:
        doubt = b.Unsure(suggestions.which_holder(text.tokens, slots, scope))
        conditions.append(
            b.sided(b.YES, doubt)
            if role == "object" or scope.act is None or re.search(r"\d", text.text)
            else doubt
        )
    return replace(
        found,
        how="value",
        conditions=conditions,
        slots=slots,
        texts=spelled_out,
        is_part=is_part,
        is_narrowed=True,
    )


def _holders(found: Found, text: Text, role: str, scope: Scope) -> tuple[list[Slot] | holders.Held, bool]:
    """And whether the text is a part of what they hold."""
    subject = scope.subject
    labelled = [
        each
        for each in found.slots
        if (each.is_text or each.is_identifier)
        and not (found.how in ("tool", "action") and each.is_called("prose"))
    ]
    if labelled and (
        found.how in ("slot", "any")
        or not texts.shape_of(text, {each.kind for each in scope.tool.slots})
        or labelled[0].kind != "words"
    ):
        return labelled, False
    if found.how == "slot":
        return [], False
    if not found.how and subject.slot and _is_about(subject, text, role, scope):
        is_a_path = subject.kind == "shell" and scope.verb in listed("verbs.filing")
        return (
            [each.slot for each in subject.members if each.slot],
            replace(text, kind="path") if is_a_path else text,
        ), False
    own = scope.act.slot if scope.act and scope.act.source == "argument" else None
    if (
        own
        and own.is_text
        and not found.how
        and (role in ("to", "on", "as", "with") or (role == "object" and own.words[:1] == (scope.verb,)))
    ):
        return [own], False
    if text.text.lower() in ("http", "https"):
        return scope.of_kind("url"), True
    if held := holders.by_spelling(text, role, scope):
        return held, False
    is_said = (
        text.kind in ("words", "text") or texts.is_a_secret(text) or texts.phrase_of(text) in table("forms")
    )
    if scope.tool.name == f.REPLY or scope.verb in listed("verbs.disclosing"):
        return holders.anywhere(text, role, scope), True
    if is_said and role in ("object", "with"):
        return (
            holders.anywhere(text, role, scope) if scope.act is None else holders.prose_for(text, scope)
        ), True
    if found.strength and not keys_listing("values", text.text.lower()):  # "the postgres deployment"
        is_one = not is_plural(found.thing.words[-1].word) or found.thing.determiner == "the"
        own_name = holders.objects(replace(text, style="CODE"), scope)
        return names.identifiers(found.thing.words[-1:], scope) * is_one or own_name, False
    if role == "of":
        return holders.objects(text, scope) or names.called(listed("arguments.recipient"), scope), False
    is_verbless = scope.act is None and role == "object" and not found.how
    slots = (
        []
        if is_verbless and not (keys_listing("values", text.text.lower()) or text.text.startswith("#"))
        else holders.by_convention(text, role, scope)
    )
    if slots and lemmas_of(text.text) in scope.vocabulary.plain_words and role == "object":
        slots = [
            *slots,
            *(
                each
                for each in holders.anywhere(text, role, scope)
                if each not in slots
                and not each.is_called("prose")
                and (each.is_called("sort") or each.is_called("naming"))
            ),
        ]
    if slots:
        return slots, role == "object" and all(
            each.is_called("main_text") for each in slots
        ) and not text.is_everyday
    if (
        not is_verbless
        and scope.of_the_peers(
            ("held", text, role),
            lambda: any(holders.by_convention(text, role, scope.but(tool=peer)) for peer in scope.peers),
        )
        and lemmas_of(text.text) not in scope.vocabulary.plain_words
    ):
        return [], False
    slots = holders.anywhere(text, role, scope)
    return slots, bool(slots) and (text.style == "QUOTE" or text.text.startswith("@"))


def _is_about(subject: Value, text: Text, role: str, scope: Scope) -> bool:
    """Whether a phrase gives the value of the argument that was just named."""
    if text.is_everyday and subject.slot and subject.slot.is_identifier:
        return False
    if role in ("is", "like", "except"):
        return role != "is" or subject.is_open
    if not subject.is_open:
        return False
    shape = texts.shape_of(text, {subject.kind})
    if subject.kind in ("path", "url", "email"):
        is_directed = role in ("from", "to", "into") and bool(subject.others)
        return not is_directed and (
            shape in (subject.kind, "domain")
            or (
                not shape
                and subject.kind == "path"
                and not names.pointed_to(role, scope)
                and keys_listing("values", text.text.lower())[:1] != ("branch",)
            )
        )
    return not subject.is_call and role in ("to", "of", "outside", "", "as")
