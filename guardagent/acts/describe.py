"""Says what a tool does, as acts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from guardagent.acts.conventions import classes_of, listed, table
from guardagent.acts.lemmas import (
    Lemmas,
    is_participle,
    is_plural,
    is_verb,
    lemma,
    lemmas_of,
    verb_of_role,
    verbs_behind,
)
from guardagent.acts.slots import Declared, Slot, slots_of
from guardagent.kinds.inflection import is_word, split_name
from guardagent.logic import formula as f
from guardagent.tools.tool import Tool

# "noun" is the action that a name's object stands for, as in `create_refund`.
Source = Literal["name", "noun", "shape", "value", "flag", "argument", "policy"]


@dataclass(frozen=True)
class Act:
    tool: str
    verb: str
    noun: Lemmas = ()  # what it is done to
    source: Source = "name"
    when: f.Formula = f.TRUE
    slot: Slot | None = None  # that says whether a call does it
    has_own_noun: bool = False  # as "skip tests" has in a tool that deploys


@dataclass(frozen=True, eq=False)
class Description:
    tool: Tool
    slots: tuple[Slot, ...]
    acts: tuple[Act, ...]
    batch: f.Arg | None = None  # where this describes what is done to one element of that list
    of_one: "Description | None" = None  # of a tool that takes a list of such calls

    @property
    def name(self) -> str:
        return self.tool.name

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its name, and what its acts are done to."""
        nouns = (word for act in self.acts if act.slot is None for word in act.noun)
        return frozenset((*lemmas_of(self.name), *nouns))

    @cached_property
    def argument_words(self) -> frozenset[str]:
        """With those of their enums' values."""
        return frozenset(word for slot in self.slots for word in (*slot.words, *slot.choice_words))

    @cached_property
    def argument_names(self) -> frozenset[str]:
        return frozenset(slot.name for slot in self.slots)

    @cached_property
    def heads(self) -> frozenset[str]:
        """The last words of what its name says that it acts on."""
        return frozenset(word for act in self.acts if act.source == "name" for word in act.noun[-1:])

    @cached_property
    def signs(self) -> frozenset[str]:
        """The words by which a rule could tell it from another."""
        return frozenset((*self.words, *(act.verb for act in self.acts), *self.classes))

    @cached_property
    def classes(self) -> frozenset[str]:
        return frozenset(name for act in self.acts if act.source == "name" for name in classes_of(act.verb))

    @cached_property
    def only_reads(self) -> bool:
        """Going by its name. A server's own hint is not enough to lift a prohibition."""
        return self.classes == {"read"} and self.tool.read_only is not False

    @cached_property
    def summary(self) -> Lemmas:
        return lemmas_of(" ".join(_first_sentence(self.tool)))


def describe(tools: Iterable[Tool], declared: Declared) -> dict[str, Description]:
    tools = list(tools)
    names = [_without_server(tool.name) for tool in tools]
    descriptions, first_words = {}, Counter(words[0] for words in names if words)
    last_words = Counter(words[1] for words in names if len(words) == 2)
    for tool, words in zip(tools, names, strict=True):
        slots = slots_of(tool, declared)
        could_be_a_prefix = len(words) > 1 and words[1] not in listed("verbs.particles")
        # `refund_order` beside `ship_order`: the shared second word is the object, so the first is the verb.
        could_be_a_prefix &= not (
            len(words) == 2
            and last_words[words[1]] > 1
            and is_verb(words[0])
            and not _is_plain_verb(words[1])
        )
        own = list(_by_name(tool, words, (first_words[words[0]] - 1) * could_be_a_prefix if words else 0))
        found, batch = _described(tool, own, slots), _batch(own[0].noun, slots)
        if batch and isinstance(batch.term, f.Arg):
            found = replace(
                found,
                of_one=replace(
                    _described(tool, own, slots_of(tool, declared, batch.parameter)), batch=batch.term
                ),
            )
        descriptions[tool.name] = found
    return descriptions


def _described(tool: Tool, own: Sequence[Act], slots: tuple[Slot, ...]) -> Description:
    reads = classes_of(own[0].verb) == {"read"}
    others = [act for slot in slots for act in _by_slot(tool.name, slot, own[0].noun, reads)]
    if "change" in classes_of(own[0].verb):
        others += [
            Act(tool.name, "rename", own[0].noun, "argument", is_given(each), each)
            for each in slots
            if each.words == ("name",) and not each.is_required and not each.parent
        ]
    return Description(tool, slots, (*own, *_by_shape(tool, own, slots), *others))


def _batch(noun: Lemmas, slots: Sequence[Slot]) -> Slot | None:
    """The list of records in `add_tasks(tasks)`."""
    outer = [each for each in slots if each.parent is None]
    lists = [each for each in outer if each.is_list and each.has_fields and each.is_required]
    return lists[0] if len(lists) == 1 and (len(outer) == 1 or lists[0].core == noun[-1:]) else None


def _without_server(name: str) -> tuple[str, ...]:
    return split_name(name.rpartition("__")[2]) or split_name(name)


def _first_sentence(tool: Tool) -> tuple[str, ...]:
    return split_name(re.split(r"[.:]\s|\n", tool.description.strip())[0])


def _is_plain_verb(word: str) -> bool:
    return bool(classes_of(word)) or word in listed("verbs.plain")


def _could_be_a_verb(word: str) -> bool:
    is_compound = any(
        word.endswith(each) and is_verb(word.removesuffix(each)) for each in listed("verbs.particles")
    )
    return is_verb(word) or is_compound


def _verb_at(words: Sequence[str], sharers: int) -> int | None:
    """`sharers` counts the other tools whose names start with the same word."""
    has_prefix = sharers > 0 or (
        len(words) > 1
        and words[0] in listed("values.shell")
        and not _is_plain_verb(words[0])
        and _is_plain_verb(words[1])
    )
    plain = [at for at, word in enumerate(words) if _is_plain_verb(word)]
    start = int(has_prefix and not _is_plain_verb(words[0]) and not _is_light(words))
    if plain and plain[0] == len(words) - 1 > 0 and not has_prefix and is_verb(words[0]):
        # In `issue_update` the verb comes last, but not in `pin_post`.
        is_last = not classes_of(words[-1]).isdisjoint(("create", "change", "remove")) or words[-1] == "get"
        return plain[0] if is_last and words[-1] not in listed("verbs.also_nouns") else 0
    if plain and (plain[0] <= start or has_prefix or not is_verb(words[0])):
        return plain[0]
    could_be = [
        at
        for at, word in enumerate(words)
        if lemma(word) == word and (_could_be_a_verb(word) or not is_word(word))
    ]
    known = [at for at in could_be if _could_be_a_verb(words[at])]
    is_prefix = start and (not is_verb(words[0]) or sharers > 3 or (len(words) > 2 and 1 in known))
    return next((at for at in (*known, *could_be) if at >= is_prefix), None)


def _is_light(words: Sequence[str]) -> bool:
    return words[0] in listed("verbs.light") and not _is_plain_verb(words[-1])


def _object(words: Sequence[str]) -> Lemmas:
    """The words up to a preposition, a conjunction or a closing participle."""
    stops = {*table("prepositions"), *listed("nouns.stops")}
    start = next(
        (at for at, word in enumerate(words) if word not in (*stops, *listed("nouns.articles"))), len(words)
    )
    kept = words[start : next((at for at in range(start, len(words)) if words[at] in stops), len(words))]
    return lemmas_of(
        " ".join(kept[:-1] if kept and kept[-1].endswith("ed") and is_participle(kept[-1]) else kept)
    )


def _by_name(tool: Tool, words: tuple[str, ...], sharers: int) -> Iterator[Act]:
    at, has_prefix = _verb_at(words, sharers) if words else None, sharers > 0
    summary = _first_sentence(tool)
    if at is None:
        verb = lemma(summary[0]) if summary and _is_plain_verb(lemma(summary[0])) else ""
        yield Act(tool.name, verb, _object(words[has_prefix:]))
        return
    verb, rest = words[at], words[at + 1 :]
    if rest[1:] and rest[0] in listed("verbs.particles"):  # `turn_off_light`
        verb, rest = verb + rest[0] if not _is_plain_verb(verb) else verb, rest[1:]
    noun = _object(rest) or _object(words[has_prefix:at])
    # Where the name leaves it unsaid: `kubectl_scale`, "Scale a deployment".
    yield Act(
        tool.name,
        verb,
        noun or (_object(summary[1:5]) if lemmas_of(" ".join(summary[:1])) == (verb,) else ()),
    )
    if at == 1 == len(words) - 1 and 0 < sharers < 4 and is_verb(words[0]) and not classes_of(verb):
        yield Act(tool.name, words[0], _object(words[1:]))  # `bring_exercise` could have either verb
    if not noun and not _is_plain_verb(verb) and summary and classes_of(lemma(summary[0])) == {"read"}:
        yield Act(tool.name, lemma(summary[0]), (verb,))  # `git_branch`, "List branches"
    for later in range(at + 1, len(words)):
        is_listed = words[later - 1] in ("and", "or") and is_verb(words[later])
        is_inner = (
            at + 1 < later < len(words) - 1
            and classes_of(words[later]) - {"read"}
            and "read" not in classes_of(verb)
        )
        if is_listed or is_inner:
            yield Act(tool.name, words[later], after := _object(words[later + 1 :]))
            if is_listed and later == at + 2:
                yield Act(tool.name, verb, after)
    is_made = verb in listed("verbs.light") or not classes_of(verb).isdisjoint(("create", "send"))
    if (
        noun
        and is_made
        and not (rest and rest[0] in table("prepositions"))
        and not (verb == "add" and "to" in rest)
    ):
        yield from (
            Act(tool.name, each, noun[:-1], "noun")
            for each in verbs_behind(noun[-1])
            if each == noun[-1] or is_verb(each)
        )
    if classes_of(verb) == {"read"} and rest and is_plural(rest[-1]) and verb not in ("list", "search"):
        yield Act(tool.name, "list", noun, "shape")
    if verb in listed("verbs.manners") and rest:
        yield Act(tool.name, rest[0], _object(rest[1:]))


def _by_shape(tool: Tool, own: Sequence[Act], slots: Sequence[Slot]) -> Iterator[Act]:
    """What a tool with certain words and arguments does, whatever else it is called."""
    classes = {name for act in own if act.source == "name" for name in classes_of(act.verb)}
    signs = {
        *lemmas_of(tool.name),
        *classes,
        *(word for slot in slots if slot.is_required for word in _signs_in(slot)),
    }
    for verbs, shapes in table("shapes").items():
        if "read" not in classes and any(signs.issuperset(shape.split()) for shape in shapes.split("|")):
            yield from (
                Act(tool.name, verb, (), "noun")
                for verb in verbs.split()
                if all(act.verb != verb for act in own)
            )


def _signs_in(slot: Slot) -> Iterator[str]:
    yield f"`{'_'.join(slot.core)}`"
    yield from (f"<{name}>" for name in table("arguments") if slot.is_called(name))


def is_given(slot: Slot) -> f.Formula:
    """Whether the call has a value there. An empty text or list is none, and nor is an amount of 0."""
    if slot.is_flag and not slot.is_list:
        return f.Known(f.Holds(slot.term))
    has_length = f.Compare(">", f.Apply("length", (slot.term,)), f.Const(0))
    if isinstance(slot.term, f.Each):
        return f.Exists("each", slot.term.over, f.Present(slot.term.value))
    if slot.parameter.type == "array":
        return has_length if slot.parent is None else f.Known(has_length)
    return f.Known(has_length) if slot.parameter.type in ("string", "object") else f.Present(slot.term)


def _by_slot(tool: str, slot: Slot, noun: Lemmas, reads: bool) -> Iterator[Act]:
    if (slot.is_list and slot.parent) or (slot.parent and slot.parent.parent) or not slot.words:
        return
    first = split_name(slot.name)[0]
    if slot.is_flag:
        if first not in ("is", "has") and is_verb(slot.words[0]) and (first == slot.words[0] or not reads):
            yield Act(
                tool,
                slot.words[0],
                _object(slot.words[1:]) or noun,
                "flag",
                f.Holds(slot.term),
                slot,
                bool(_object(slot.words[1:])),
            )
    elif slot.choices and slot.is_called("acting") and not (reads or slot.is_list):
        for choice in slot.choices:
            words = lemmas_of(choice)
            when = f.Compare("==", slot.term, f.Const(choice))
            if words and words[0] in listed("nouns.parts") - {"list"}:
                yield Act(tool, "get", words, "value", when, slot, has_own_noun=True)
            elif words and (is_verb(words[0]) or not is_word(words[0])):
                yield Act(
                    tool, words[0], _object(words[1:]) or noun, "value", when, slot, bool(_object(words[1:]))
                )
    elif len(slot.core) == 2 and not reads and slot.core[0] in ("add", "remove"):  # `add_label_ids`
        yield Act(tool, slot.core[0], slot.core[1:], "argument", is_given(slot), slot, has_own_noun=True)
    elif (
        len(slot.core) == 1
        and (not slot.is_identifier or slot.core[0].endswith("ee"))
        and (not reads or slot.is_number)
    ):
        yield Act(tool, verb_of_role(slot.core[0]), noun, "argument", is_given(slot), slot)
    elif len(slot.core) == 2 and is_verb(first) and not _is_plain_verb(first) and not slot.is_identifier:
        yield Act(tool, first, noun, "argument", is_given(slot), slot)  # `redirect_url`
