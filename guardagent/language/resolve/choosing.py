"""Weighs the evidence that an object gives for each tool that could take it."""

from collections.abc import Sequence
from dataclasses import replace

from guardagent.acts.conventions import classes_of, listed
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import lemmas_of
from guardagent.language import norms as n
from guardagent.language.resolve import keys
from guardagent.language.resolve.candidates import Candidate, Purpose
from guardagent.language.resolve.nouns import Found
from guardagent.language.resolve.scope import Scope
from guardagent.language.tokens import lemmas_in

Option = tuple[Candidate, Scope, Found]


def is_made_by(tool: Description) -> bool:
    if {"add", "to"} <= set(lemmas_of(tool.name)):
        return False
    return not tool.classes.isdisjoint(("create", "send")) or any(
        act.source == "name" and act.verb in listed("verbs.light") for act in tool.acts
    )


def is_meant(option: Option, is_named: bool, purpose: Purpose) -> bool:
    candidate, scope, found = option
    if candidate.act and candidate.act.has_own_noun:
        return found.strength == 2 and lemmas_in(found.thing.words)[-1:] == candidate.act.noun[-1:]
    if found.how in ("tool", "action") and found.strength == 1:
        # To change or read a part of a thing is to change or read it.
        return not is_named or (
            purpose.forbids
            and not candidate.tool.classes.isdisjoint(("change", "read"))
            and not classes_of(scope.verb, "general").isdisjoint(("change", "read"))
        )
    if (
        found.how == "slot"
        and found.slots[0].is_identifier
        and candidate.act
        and candidate.act.noun
        and not classes_of(scope.verb).isdisjoint(("create", "remove"))
        and not any(
            isinstance(each, n.Place) and each.preposition in ("to", "from")
            for each in keys.phrases_of(scope.event)
        )
    ):
        return False  # a tool that takes a page's id does not create the page
    if (
        found.how == "value"
        and is_named
        and not found.strength
        and found.texts[0].tokens == found.thing.words
    ):
        return found.slots[0].kind in (
            "shell",
            "sql",
        )  # the words name another tool's object, so they are no text
    if found.how == "slot" and is_named:
        return (found.slots[0].kind == "path" and not any(act.noun for act in candidate.tool.acts)) or (
            "change" in candidate.tool.classes
            and not (found.slots[0].is_identifier or found.slots[0].is_called("containers"))
        )
    return True


def is_widened_to(option: Option) -> bool:
    """Whether a tool of the verb's class is meant beside those that have the verb itself."""
    candidate, scope, found = option
    if (
        not {"from", "to"}.intersection(lemmas_of(candidate.tool.name))
        <= {each.word for each in scope.event.tokens}
        and "read" not in candidate.tool.classes
        and found.strength
    ):
        return False  # to take a tag from a task is not to delete the tag
    if "read" in candidate.tool.classes and any(
        isinstance(each, n.Compare) and each.counts_things for each in found.thing.such_that
    ):
        return False
    if found.how == "any":
        return (
            bool(found.thing.words or found.thing.such_that)
            or "remove" in candidate.tool.classes
            or scope.verb in listed("verbs.disclosing")
        )
    is_located = bool(found.slots) and found.slots[0].kind in ("path", "url")
    return (
        found.strength > 0
        or is_located
        or scope.verb in listed("verbs.disclosing")
        or (found.how == "slot" and "change" in candidate.tool.classes)
    )


def is_supplied(option: Option, is_taken: bool) -> bool:
    _, scope, found = option
    is_labelled = found.how != "value" or (len(found.thing.words) > 1 and found.texts[0].is_named)
    is_read = scope.vocabulary.only_reads(scope.tool) and scope.verb in (
        *["set"] * is_taken,
        "add",
        "give",
        "attach",
        "leave",
        "make",
        "put",
        "mark",
    )
    return (
        is_labelled
        and found.is_bound
        and not is_read
        and not (is_taken and found.how == "slot" and found.slots[0].is_identifier)
    )


def by_noun(options: Sequence[Option], purpose: Purpose, is_taken: bool) -> list[Option]:
    """With no verb of its own, a noun stands for the calls that make such a thing."""
    if not options:
        return []
    first, scope, _ = options[0]
    is_any_call = purpose.reach != "named" or (first.by == "any" and scope.verb not in ("run", "execute"))
    is_light = first.by == "noun" and bool(scope.verb)
    nouns = [each for each in options if each[2].how in ("tool", "action")]
    exact = [each for each in nouns if each[2].strength > 2]
    if (
        not exact
        and {"on", "off"} <= {word for each in nouns for word in lemmas_of(each[0].tool.name)}
        and purpose.reach == "named"
    ):
        return []  # they are opposites, and nothing says which is meant
    if exact or is_any_call:
        is_named = any(found.strength >= 2 for _, _, found in nouns)
        commands = [
            each
            for each in options
            if exact and each[2].texts and each[2].slots[0].kind == "shell" and " " in each[2].texts[0].text
        ]  # `git push` beside `git_push`
        return exact + commands or [
            each
            for each in options
            if purpose.reach != "named"
            or not (is_named and each[2].how == "slot")
            or scope.verb in listed("verbs.reaching")
        ]
    said = set(lemmas_in(scope.event.tokens))
    strong = [each for each in nouns if each[2].strength == 2]
    making = [
        each
        for each in strong
        if each[2].how == "action" or (is_made_by(each[0].tool) and not (is_light and is_taken))
    ]
    if is_light:
        if not making and not is_taken and scope.verb in listed("verbs.asking_for"):
            return strong
        own = classes_of(scope.verb)  # to send an invoice is not to create one
        making = [
            each
            for each in making
            if not (
                is_taken
                and own
                and each[0].tool.classes
                and own.isdisjoint(each[0].tool.classes)
                and each[2].thing.words
                and lemmas_in(each[2].thing.words)[-1] in lemmas_of(each[0].tool.name)
            )
        ]
        return [
            each for each in making if each[2].how == "action" or scope.verb in listed("verbs.light")
        ] or (
            []
            if is_taken
            else [
                each
                for each in options
                if each[2].how == "quality"
                or (each[2].how == "any" and each[2].thing.such_that and scope.verb in ("do", "make"))
            ]
        )
    mentioned = [
        each for each in nouns if any(act.verb in said and act.source == "name" for act in each[0].tool.acts)
    ]
    acting = [
        each
        for each in strong or nouns
        if not scope.vocabulary.only_reads(each[0].tool) or each[1].of_kind("sql")
    ]
    making += [each for each in strong if each not in making and making and each[1].of_kind("sql")]
    chosen = (
        mentioned
        if (mentioned and not making)
        or (any(isinstance(each, n.Does) for each in keys.phrases_of(scope.event)) and mentioned)
        else making or acting or (strong if purpose.describes or scope.verb else [])
    )
    changing = [
        (replace(candidate, by="changing"), inner.but(is_secondary=True), found)
        for candidate, inner, found in acting
        if making
        and chosen is making
        and "change" in candidate.tool.classes
        and not is_made_by(candidate.tool)
        and found.how != "action"
    ]
    rest = [
        each
        for each in options
        if each[2].how not in ("tool", "action")
        and not (
            chosen
            and each[2].how == "slot"
            and not (each[2].slots[0].is_called("prose") or each[2].slots[0].is_number)
        )
        and not (chosen and each[2].how == "slot" and not purpose.describes and not each[2].thing.such_that)
    ]
    if (
        len(chosen) > 1
        and chosen is acting
        and not chosen[0][1].of_kind("sql")
        and not purpose.describes
        and not chosen[0][2].thing.such_that
        and not chosen[0][2].is_narrowed
    ):
        return rest  # "no tickets" says nothing of what is done to them
    return [
        *chosen,
        *changing,
        *(
            (replace(each[0], by="also"), *each[1:]) if chosen and each[2].how == "slot" else each
            for each in rest
        ),
    ]
