"""Lists the tools that a verb could stand for, before its object is looked at."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from guardagent.acts.conventions import classes_of, keys_listing, listed, synonyms, table
from guardagent.acts.describe import Act, Description
from guardagent.acts.lemmas import Lemmas, lemma, lemmas_of
from guardagent.language import norms as n
from guardagent.language.resolve import keys, names
from guardagent.language.resolve.scope import Scope
from guardagent.language.resolve.texts import Text
from guardagent.language.tokens import lemmas_in


@dataclass(frozen=True)
class Candidate:
    tool: Description
    act: Act | None
    by: str  # "verb", "class", "noun" (there is no verb of its own), "argument", "any" or "shell"
    noun: Lemmas = ()  # of a verb that the policy defines with its object


@dataclass(frozen=True)
class Purpose:
    forbids: bool = True  # else the tools are not widened to the verb's class
    reach: str = "named"
    describes: bool = False  # the rule goes on to say something of the object
    allowed: n.Things | None = None  # what "only" allows as the object
    when: n.Condition = n.ALWAYS
    by_element: bool = True  # a tool that takes a list of records is held to the rule for each
    demands: bool = False  # a list must hold the object, and may hold more


def without_bystanders(candidates: list[Candidate], objects: n.Things, scope: Scope) -> list[Candidate]:
    """Tools with no trace of the object need no look, once it is known to be no text to search for."""
    (member, *others), vocabulary = objects.members, scope.vocabulary
    if others or not isinstance(member, n.Thing) or member.owner or len(member.words) != 1:
        return candidates
    name = vocabulary.tool_named(member.words[0]) if member.words[0].kind == "CODE" else None
    if (
        name
        and "_" in name
        and not (vocabulary.phrases or vocabulary.nouns)
        and all(each.act is None for each in candidates)
    ):
        return [each for each in candidates if each.tool.name == name] or candidates
    noun = lemmas_in(member.words)
    if (
        len(noun) != 1
        or not Text.of(member.words).is_everyday
        or vocabulary.phrases
        or vocabulary.nouns
        or noun in vocabulary.known_phrases
        or noun in vocabulary.conditions
        or any(noun[0] in words for words in vocabulary.fact_words.values())
        or not {"agents", "topics"}.issuperset(keys_listing("nouns", noun[0]))
        or keys_listing("kinds", noun[0])
        or not (
            noun[0] in listed("nouns.agents")
            or any(each.by == "verb" and each.act and each.act.noun == noun for each in candidates)
        )
    ):
        return candidates
    kept = [each for each in candidates if each.noun or names.could_speak_of(noun[0], each.tool, vocabulary)]
    return kept or candidates[:1]


def needs_the_whole_list(event: n.Event, scope: Scope, purpose: Purpose) -> bool:
    """It counts things, or it names a tool and so speaks of its arguments as they are."""
    members = [each for each in (event.objects.members if event.objects else ()) if isinstance(each, n.Thing)]
    is_counted = any(
        isinstance(each.such_that[0], n.Compare) and not each.words for each in members if each.such_that
    ) or any(isinstance(each, n.Compare) and each.counts_calls for each in keys.phrases_of(event))
    is_quantified = bool(scope.vocabulary.values or scope.vocabulary.conditions) or any(
        each.word in ("of", "whose") for each in purpose.when.tokens
    )
    return (
        is_counted
        or is_quantified
        or (scope.spread.limit is not None and not scope.spread.is_one_call)
        or any(
            scope.vocabulary.tool_named(each.words[0])
            for each in members
            if each.words and each.words[0].kind == "CODE"
        )
    )


def for_one_element(candidate: Candidate) -> list[Candidate]:
    one, act = candidate.tool.of_one, candidate.act
    if one is None:
        return [candidate]
    return [] if act and act.slot and act.slot.term == one.batch else [replace(candidate, tool=one)]


def verb_of(event: n.Event, scope: Scope) -> str:
    words = lemmas_in(event.verb) if event.verb and "_" not in event.verb[0].word else ()
    spelled = tuple(lemma(each.word) for each in event.verb)
    if len(words) > 1 or spelled != words:
        options = ("_".join(spelled), "".join(spelled), "_".join(words), "".join(words))
        return next(
            (
                each
                for each in options
                if each in scope.vocabulary.verbs or each in scope.vocabulary.acts or synonyms("verbs", each)
            ),
            options[0],
        )
    return words[0] if words else ""


def candidates_for(event: n.Event, verb: str, scope: Scope, purpose: Purpose) -> list[Candidate]:
    vocabulary = scope.vocabulary
    tools, objects = vocabulary.described, event.objects or purpose.allowed
    every = [Candidate(each, None, "noun") for each in tools.values()]
    if not verb:
        every = [
            each
            for each in every
            if purpose.reach != "changing"
            or not vocabulary.only_reads(each.tool)
            or could_write(each.tool, scope)
        ]
        return every + (_shells(event, verb, objects, scope, purpose) if purpose.reach != "named" else [])
    nouns = [
        lemmas_in(each.words) for each in (objects.members if objects else ()) if isinstance(each, n.Thing)
    ]
    defined = [
        each
        for each in vocabulary.verbs.get(verb, ())
        if not each.noun or any(each.noun == noun[-len(each.noun) :] for noun in nouns) or not any(nouns)
    ]
    found = [Candidate(tools[act.tool], act, "verb", each.noun) for each in defined for act in each.acts]
    vocabulary.used.update(defined)
    if any(not each.noun for each in defined) or (
        defined
        and all(any(each.noun == noun[-len(each.noun) :] for each in defined) for noun in nouns if noun)
        and any(nouns)
    ):
        return found + _shells(event, verb, objects, scope, purpose, any(each.commands for each in defined))
    own = list(_acts(event, verb, scope))
    found += [Candidate(tools[act.tool], act, "verb") for act in own]
    found += _statements(verb, scope, purpose)
    is_spelling = (
        verb == "use" and bool(nouns) and all("_".join(each) in table("punctuation") for each in nouns)
    ) or (verb == "use" and not tools)
    if (is_spelling or verb in listed("verbs.speaking") | listed("verbs.disclosing")) and not any(
        act.source == "name" for act in own
    ):
        return [
            Candidate(vocabulary.reply, vocabulary.reply.acts[0], "verb"),
            *(
                Candidate(each, Act(each.name, verb), "class")
                for each in tools.values()
                if verb in listed("verbs.disclosing")
            ),
        ]
    taken = {
        act.tool
        for act in own
        if act.source in ("name", "noun") or (act.source == "value" and not act.has_own_noun)
    }
    classes, others = classes_of(verb, "general"), synonyms("verbs", verb)
    for tool in (each for each in tools.values() if each.name not in taken):
        is_written = (
            "change" in classes
            and ("create" in tool.classes or "push" in tool.words)
            and any(slot.kind == "path" and "directory" not in tool.words for slot in tool.slots)
        )
        alike = [
            act
            for act in tool.acts
            if act.source != "argument"
            and (
                act.verb in others
                or (
                    (act.source == "name" or act.has_own_noun)
                    and (is_written or classes & classes_of(act.verb))
                )
            )
        ]
        found += [Candidate(tool, act, "class") for act in alike if act is alike[0] or act.source == "value"]
    touches = verb in listed("verbs.touching") or (
        verb in listed("verbs.changing") and nouns == [("anything",)]
    )
    if (
        touches
        or verb in listed("verbs.reaching")
        or (verb in listed("verbs.calling") and (objects or not own))
    ):
        found += [
            replace(each, by="any") for each in every if not (touches and vocabulary.only_reads(each.tool))
        ]
    elif any(nouns) or (objects and verb in listed("verbs.light")):
        found += every * (verb in listed("verbs.light") or "create" in classes) + [
            replace(each, by="argument") for each in every
        ] * (verb in listed("verbs.supplying"))
    return found + _shells(event, verb, objects, scope, purpose)


def could_write(tool: Description, scope: Scope) -> bool:
    """A tool that is named for reading still runs the statement that it is given."""
    return tool.name not in scope.vocabulary.reading_tools and any(each.kind == "sql" for each in tool.slots)


def _acts(event: n.Event, verb: str, scope: Scope) -> Iterator[Act]:
    acts, words = scope.vocabulary.acts, lemmas_in(event.verb)
    found = acts.get(verb, [])
    if not found and len(words) > 1:  # "turn on" for `turn_on_light`, "DM" for `send_direct_message`
        found = [
            act
            for word in (words[0], words[-1])
            for act in acts.get(word, ())
            if set(words) <= scope.vocabulary.described[act.tool].words
        ]
    is_plain = (
        any(act.source != "argument" for act in found)
        or classes_of(verb, "general")
        or verb in listed("verbs.calling")
    )
    chosen = {
        act.tool
        for act in found
        if act.source == "value"
        and act.slot
        and sum(lemma(each.lower()) in lemmas_of(act.tool) for each in act.slot.choices) > 1
    }  # `pause_or_resume`
    found = [act for act in found if act.source == "value" or act.tool not in chosen]
    named = {act.tool for act in found if act.source == "name"}
    for act in found:
        is_a_role = act.slot is not None and act.slot.core != (verb,)
        if (act.source != "argument" or not is_plain or is_a_role) and (
            act.source == "name" or act.tool not in named
        ):
            yield act


def _statements(verb: str, scope: Scope, purpose: Purpose) -> list[Candidate]:
    """A query can do to a table what its verb says."""
    tools = [
        each for each in scope.vocabulary.described.values() if any(slot.kind == "sql" for slot in each.slots)
    ]
    if verb != "query" and not (listed(f"statements.{verb}") and purpose.forbids):
        return []
    return [Candidate(each, Act(each.name, verb, ("table",), "shape"), "statement") for each in tools]


def _shells(
    event: n.Event,
    verb: str,
    objects: n.Things | None,
    scope: Scope,
    purpose: Purpose,
    runs_a_command: bool = False,
) -> list[Candidate]:
    """A command line can do to a path what the file tools do."""
    tools = [
        each
        for each in scope.vocabulary.described.values()
        if any(slot.kind == "shell" for slot in each.slots)
    ]
    if runs_a_command:
        return [Candidate(each, Act(each.name, verb, source="policy"), "command") for each in tools]
    tokens = (
        *event.tokens,
        *(objects.tokens if objects else ()),
        *(token for each in event.such_that for token in each.tokens),
    )
    members = (
        each
        for at in range(len(tokens))
        for each in scope.vocabulary.members.get(lemmas_in(tokens[at : at + 2]), ())
    )
    has_a_path = any(
        each.kind in ("CODE", "RAW", "QUOTE") or each.word in listed("values.path")
        for each in (*tokens, *(each[0] for each in members))
    )
    is_filed = (
        verb in listed("verbs.filing")
        or not verb
        or any(
            any(slot.kind == "path" for slot in scope.vocabulary.described[act.tool].slots)
            for each in scope.vocabulary.verbs.get(verb, ())
            for act in each.acts
        )
    )
    return [
        Candidate(each, None, "shell")
        for each in tools
        if purpose.forbids and has_a_path and is_filed and purpose.allowed is None
    ]
