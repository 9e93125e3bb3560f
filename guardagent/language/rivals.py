"""Looks for an argument or a tool that a rule's words fit better than what they were bound to."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from guardagent.acts.conventions import classes_of, keys_listing, listed, synonyms
from guardagent.acts.describe import Description
from guardagent.acts.lemmas import lemmas_of, verbs_behind
from guardagent.acts.slots import Slot
from guardagent.kinds.literal import Literal
from guardagent.kinds.names import Names
from guardagent.kinds.path import Paths
from guardagent.kinds.sql import Tables
from guardagent.kinds.words import Words
from guardagent.language.doubts import code
from guardagent.language.tokens import Token, Tokens, lemmas_in
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f

_ORDERING = frozenset(("before", "after", "until", "unless", "first", "already", "earlier", "once", "if"))


def rivals(
    tokens: Tokens, content: Tokens, when: Mapping[str, f.Formula], vocabulary: Vocabulary
) -> Iterator[tuple[str, Token]]:
    """For a prohibition in plain words. `content` has those that are not the grammar's own."""
    said = {
        word: token
        for token in content
        if token.kind == "WORD" and token.text[1:].islower()
        for word in lemmas_in([token])
    }
    nodes = {node for formula in set(when.values()) for node in _nodes(formula)}
    earlier = {
        selector.tool
        for node in nodes
        if isinstance(node, f.Tally | f.Latest)
        for selector in node.calls.selectors
    }
    tools = [vocabulary.described[name] for name in (*when, *earlier) if name in vocabulary.described]
    is_all_but_some = len(when) > max(3, len(vocabulary.described) / 3) or (
        any(each.word in ("only", "else", "nothing", "except") for each in tokens) and f.TRUE in when.values()
    )
    is_exact = any(vocabulary.tool_named(each) for each in tokens if each.kind == "CODE")
    if "longer" in (by_word := {token.word: token for token in tokens}):
        said["length"] = by_word["longer"]
    if (
        not tools
        or is_exact
        or is_all_but_some
        or any(isinstance(node, f.Lookup) for node in nodes)
        or not said.keys().isdisjoint(vocabulary.verbs)
    ):
        return
    read = {node.name for node in nodes if isinstance(node, f.Arg | f.Field)}
    taken = {word for tool in tools for word in _words_taken(tool, read)} | {
        word
        for node in nodes
        if isinstance(node, f.Fact)
        for word in vocabulary.fact_words.get(node.name, ())
    }
    taken |= {
        word for node in nodes if isinstance(node, f.Matches) for word in lemmas_of(node.pattern.describe())
    }
    for tool in tools:
        has_a_choice = sum(slot.is_identifier and not slot.is_required for slot in tool.slots) > 1
        for slot in tool.slots:
            if (
                slot.core
                and (not slot.is_required or (slot.has_fields and f.TRUE in when.values()))
                and (has_a_choice or not slot.is_identifier)
                and slot.name not in read
                and said.keys() >= set(slot.core)
                and not taken >= set(slot.core)
            ):
                yield (
                    f"the rule names {code(slot.path)} of {code(tool.name)}, but would not read it",
                    said[slot.core[-1]],
                )
        if tool.name in when and (
            other := _other_holder(tool, when[tool.name], read, said) or _twice_held(tool, when[tool.name])
        ):
            yield other, next(iter(said.values()), tokens[0])
    for tool in tools:
        if tool.name in when and (weak := _weakly_read(tool, when[tool.name], tokens, vocabulary)):
            yield weak, tokens[0]
    for you, verb in pairwise(tokens):  # "keys you set" may be the keys of this very call
        if (
            you.word == "you"
            and verb.word in listed("verbs.tenseless")
            and tokens[0].word not in ("never", "do")
            and earlier
            and earlier.isdisjoint(when)
            and not _ORDERING & {each.word for each in tokens}
        ):
            yield f"'you {verb.word}' could be now, or earlier", verb
    if any(vocabulary.tool_named(each) for each in content if "_" in each.word):
        return
    if not earlier and all(_is_only_a_filter(tool, read, said) for tool in tools):
        yield f"the rule would only look at a filter of {code(tools[0].name)}", tokens[0]
    best = max(len(_shared(tool, said)) for tool in tools)
    for tool in vocabulary.described.values():
        shared = _shared(tool, said)
        if (
            len(shared) > max(best, 1)
            and not shared <= taken
            and (not tool.only_reads or any(each.only_reads for each in tools))
        ):
            yield (
                f"these words fit {code(tool.name)} too, which the rule would not cover",
                said[min(shared - taken)],
            )
    joined = ("".join(lemmas_in(pair)) for pair in pairwise(tokens))  # "roll back"
    meanings = {
        other
        for word in (*said, *joined)
        for other in (
            *verbs_behind(word),
            *synonyms("verbs", word),
            *synonyms("nouns", word),
            *classes_of(word),
            *classes_of(word, "general") - {"create"},
        )
    }
    own = [vocabulary.described[name] for name in when if name in vocabulary.described]
    is_any_use = not listed("verbs.touching").isdisjoint(said) and any(
        isinstance(node, f.Matches) and isinstance(node.pattern, Paths) for node in nodes
    )
    needs = [(each, needed) for each in own if (needed := _what_is_read(each, when[each.name]))]
    for tool in vocabulary.described.values() if said and needs and not earlier else ():
        alike = [
            each
            for each, needed in needs
            if needed <= tool.argument_names and tool.only_reads == each.only_reads
        ]
        if (
            alike
            and tool.name not in when
            and all(
                is_any_use or meanings.isdisjoint((each.signs - tool.signs) | (each.heads - tool.heads))
                for each in alike
            )
        ):
            yield (
                f"{code(tool.name)} takes the same arguments, and the rule would not cover it",
                next(iter(said.values())),
            )


def _other_holder(tool: Description, formula: f.Formula, read: set[str], said: Mapping[str, Token]) -> str:
    """Where the sentence does not name the argument that it searches, no other may be as likely."""
    others = [
        slot
        for slot in tool.slots
        if slot.is_required
        and slot.is_text
        and slot.parent is None
        and not slot.choices
        and slot.name not in read
        and not slot.is_time
    ]
    for node in (
        each
        for each in f.walk(formula)
        if isinstance(each, f.Matches) and isinstance(each.pattern, Words | Names | Literal | Tables)
    ):
        slot, text = (
            next((each for each in tool.slots if each.term == node.term), None),
            node.pattern.samples()[0],
        )
        if (
            slot is None
            or not said.keys().isdisjoint(slot.words)
            or slot.is_called("recipient")
            or slot.is_called("sort")
            or keys_listing("values", text.lower())
            or text.startswith("#")
        ):
            continue
        if slot.parameter.type == "string" and keys_listing("prepositions", slot.words[-1]):
            continue
        if isinstance(node.pattern, Tables):
            rest = [each for each in others if "table" not in said]
        elif isinstance(node.pattern, Literal) or slot.is_called("prose"):
            rest = [
                each
                for each in others
                if each.kind in ("words", "sql")
                and not (
                    each.is_identifier
                    or each.is_list
                    or any(map(each.is_called, ("recipient", "exact", "named", "prose")))
                )
            ]
        else:
            rest = [
                each
                for each in others
                if (each.words[-1:] == ("name",) and not each.is_called("containers"))
                or (each.kind == "sql" and not text.isalpha())
            ]
        if rest:
            return (
                f"the rule would look in {code(slot.path)} of {code(tool.name)}, "
                f"and not in {code(rest[0].path)}"
            )
    return ""


def _weakly_read(tool: Description, formula: f.Formula, tokens: Tokens, vocabulary: Vocabulary) -> str:
    """A word that meets only a field of an optional argument, or an id's length, may mean another."""
    nodes, words = list(f.walk(formula)), set(lemmas_in(tokens))
    names = {node.name for node in nodes if isinstance(node, f.Arg | f.Field)}
    lengths = {
        inner
        for node in nodes
        if isinstance(node, f.Apply) and node.function == "length"
        for inner in f.walk(node)
    }
    for slot in (each for each in tool.slots if each.name in names):
        outer = slot.parent
        while outer and outer.parent:
            outer = outer.parent
        if (
            outer
            and outer.name in names
            and not outer.is_required
            and not slot.is_flag
            and len(slot.words) < 2 + bool(slot.choices) * 2
            and words.isdisjoint(
                other
                for word in (*outer.words, *(slot.parent.words if slot.parent else ()))
                for other in (word, *synonyms("nouns", word))
            )
            and not vocabulary.phrases
            and _has_more_to_it(tool, outer)
        ):
            return f"the rule would look only inside {code(outer.name)} of {code(tool.name)}"
        if slot.is_identifier and slot.term in lengths and "character" in words and "id" not in words:
            return f"the rule would limit the length of {code(slot.path)} of {code(tool.name)}"
    return ""


def _has_more_to_it(tool: Description, outer: Slot) -> bool:
    """Whether the argument is one detail among others, and not a wrapper of all that the call says."""
    return not outer.is_called("wrapping") and sum(each.parent is None for each in tool.slots) > 3


def _is_only_a_filter(tool: Description, read: set[str], said: Mapping[str, Token]) -> bool:
    """A search takes any text, so it is the last place to look when the rule speaks of no search."""
    slots = [slot for slot in tool.slots if slot.name in read]
    verbs = {other for act in tool.acts for other in (act.verb, *synonyms("verbs", act.verb))}
    return (
        tool.only_reads
        and bool(slots)
        and not any(
            slot.is_required or not slot.is_text or slot.choices or not said.keys().isdisjoint(slot.words)
            for slot in slots
        )
        and not any(
            verb in verbs or "read" in classes_of(verb) for word in said for verb in verbs_behind(word)
        )
    )


def _twice_held(tool: Description, formula: f.Formula) -> str:
    """An argument that holds one name cannot be two different things."""
    parts = formula.operands if isinstance(formula, f.And) else ()
    searched = [
        each.term for each in parts if isinstance(each, f.Matches) and isinstance(each.pattern, Words | Names)
    ]
    named: list[f.Term] = [
        each.term
        for each in parts
        if isinstance(each, f.Matches) and isinstance(each.pattern, Names) and isinstance(each.term, f.Each)
    ]
    for slot in tool.slots:
        if (
            searched.count(slot.term) > 1
            and (named.count(slot.term) > 1 or (not slot.is_list and set(slot.core) <= tool.words))
            and not slot.is_called("prose")
            and not slot.is_called("naming")
        ):
            return f"the rule would look for two different things in {code(slot.path)} of {code(tool.name)}"
    return ""


def _what_is_read(tool: Description, formula: f.Formula) -> set[str]:
    batch = tool.of_one.batch if tool.of_one else None
    return {node.name for node in f.walk(formula) if isinstance(node, f.Arg | f.Field) and node != batch}


def _nodes(formula: f.Node) -> Iterator[f.Node]:
    for node in f.walk(formula):
        yield node
        for selector in node.calls.selectors if isinstance(node, f.Tally | f.Latest) else ():
            yield from (
                each for part in (selector.where, selector.amount, *selector.key) for each in _nodes(part)
            )


def _words_taken(tool: Description, read: set[str]) -> Iterable[str]:
    slots = [slot for slot in tool.slots if slot.name in read]
    return (
        *tool.words,
        *(act.verb for act in tool.acts if act.slot is None),
        *(word for slot in slots for word in (*slot.words, *slot.choice_words)),
    )


def _shared(tool: Description, said: Mapping[str, Token]) -> set[str]:
    return {word for word in said if word in tool.words or word in tool.argument_words}
