"""The words that a policy can use: what each tool does, and what each of its arguments holds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from guardagent.acts.describe import Act, Description
from guardagent.acts.lemmas import is_verb
from guardagent.acts.slots import Slot
from guardagent.language.readback import Speller
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic import formula as f

_KINDS = {"words": "text", "shell": "shell command", "sql": "SQL", "email": "email address", "url": "URL"}


@dataclass(frozen=True)
class ListedAct:
    verb: str
    noun: str
    when: str  # empty if every call does it
    source: str


@dataclass(frozen=True)
class ListedArgument:
    name: str  # with dots, for a nested one
    type: str
    required: bool
    kind: str | None
    unit: str | None
    values: tuple[object, ...]


@dataclass(frozen=True)
class ListedTool:
    name: str
    description: str
    read_only: bool
    acts: tuple[ListedAct, ...]
    arguments: tuple[ListedArgument, ...]


def glossary(vocabulary: Vocabulary) -> list[ListedTool]:
    speller = Speller(vocabulary)
    return [
        ListedTool(
            tool.name,
            tool.tool.description,
            vocabulary.only_reads(tool),
            tuple(dict.fromkeys(_acts(tool, vocabulary, speller))),
            tuple(map(_argument, tool.slots)),
        )
        for tool in vocabulary.described.values()
    ]


def _acts(tool: Description, vocabulary: Vocabulary, speller: Speller) -> Iterator[ListedAct]:
    def when(act: Act) -> str:
        if act.source == "argument" and act.slot:
            return f"`{act.slot.path}` is given"
        return "" if act.when == f.TRUE else speller.condition(act.when)

    for act in tool.acts:
        # Any argument's name is an act, as in "label" or "assign", but nobody would write "to region".
        if act.verb and (act.source != "argument" or is_verb(act.verb)):
            yield ListedAct(act.verb, " ".join(act.noun), when(act), act.source)
    for verb, meanings in vocabulary.verbs.items():
        for meaning in meanings:
            for act in meaning.acts:
                if act.tool == tool.name:
                    yield ListedAct(verb, " ".join(meaning.noun), when(act), "policy")


def _argument(slot: Slot) -> ListedArgument:
    kind = _KINDS.get(slot.kind, slot.kind) if slot.is_text and not slot.choices else None
    unit = slot.unit.name if slot.is_number and slot.unit else None
    return ListedArgument(slot.path, slot.parameter.type, slot.is_required, kind, unit, slot.element.choices)


def glossary_lines(tools: Iterable[ListedTool]) -> Iterator[str]:
    for tool in tools:
        yield tool.name + " (read-only)" * tool.read_only
        for act in tool.acts:
            yield f"  act: {act.verb} {act.noun}".rstrip() + f", if {act.when}" * bool(act.when)
        for argument in tool.arguments:
            notes = [
                argument.type,
                argument.kind,
                argument.unit and f"unit: {argument.unit}",
                None if argument.required else "optional",
                f"one of: {' | '.join(map(str, argument.values))}" if argument.values else None,
            ]
            yield f"  argument: {argument.name} ({', '.join(filter(None, notes))})"
