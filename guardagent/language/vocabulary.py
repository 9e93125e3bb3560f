"""The words that a policy can use: its tools' acts, its facts and what it defines."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from guardagent.acts.conventions import Unit, listed, table
from guardagent.acts.describe import Act, Description, describe
from guardagent.acts.lemmas import Lemmas, lemmas_of
from guardagent.acts.slots import slots_of
from guardagent.kinds.words import Category, Thesaurus
from guardagent.language import foods, lexicon
from guardagent.language import norms as n
from guardagent.language.tokens import Token, Tokens
from guardagent.logic.formula import REPLY, Arg, Sort
from guardagent.tools.tool import Parameter, Tool

REPLY_TOOL = Tool(
    REPLY, "What the agent says.", {}, {"text": Parameter("text", "string", required=True)}, dict
)


@dataclass(frozen=True)
class LookupKey:
    names: tuple[Tokens, ...]  # what the earlier call or its record calls the key; the first that is there
    wanted: n.Term | None = None  # None for "the same"
    is_inside: bool = False  # the record has a list or map of keys: "whose variants include the item"


@dataclass(frozen=True)
class LookupOrigin:
    tools: tuple[str, ...]
    is_entry: bool
    inside: Tokens = ()


@dataclass(frozen=True)
class Lookup:
    origins: tuple[LookupOrigin, ...]
    keys: tuple[LookupKey, ...]
    keep: str
    as_last_seen: bool


@dataclass(frozen=True, eq=False)
class Definition:
    """A name for a value, a lookup or a condition. It is resolved anew wherever it is used."""

    name: str
    parameter: Lemmas  # what it is defined for: the flight in "the status of a flight"
    body: n.Term | n.Condition | Lookup


@dataclass(frozen=True, eq=False)
class DefinedVerb:
    noun: Lemmas
    acts: tuple[Act, ...]
    commands: Tokens = ()


@dataclass
class Vocabulary:
    tools: Mapping[str, Tool]
    facts: dict[str, Sort]
    root: str
    zone: str = ""
    any_name_is_a_fact: bool = False  # in a policy for code
    has_failure_test: bool = False
    declared: dict[tuple[str, str], str | Unit] = field(default_factory=dict)
    plain_words: set[Lemmas] = field(default_factory=set)  # that are no class of things
    reading_tools: set[str] = field(default_factory=set)
    verbs: dict[str, list[DefinedVerb]] = field(default_factory=dict)
    values: dict[Lemmas, Definition] = field(default_factory=dict)
    conditions: dict[Lemmas, list[Definition]] = field(default_factory=dict)
    phrases: dict[Lemmas, list[Definition]] = field(default_factory=dict)
    nouns: dict[Lemmas, Tokens] = field(default_factory=dict)  # other names for arguments or tools
    members: dict[Lemmas, list[Tokens]] = field(default_factory=dict)
    is_a: list[tuple[str, str]] = field(default_factory=list)
    contains: list[tuple[str, str]] = field(default_factory=list)
    used: set[object] = field(default_factory=set)  # the definitions and searched words that rules rest on
    descriptions: dict[object, Mapping[str, Description]] = field(
        default_factory=dict
    )  # shared by the trials of answers

    # The cached properties are read only once every definition is in.

    @cached_property
    def described(self) -> Mapping[str, Description]:
        key = frozenset(self.declared.items())
        if key not in self.descriptions:
            self.descriptions[key] = describe(self.tools.values(), self.declared)
        return self.descriptions[key]

    @cached_property
    def reply(self) -> Description:
        return Description(REPLY_TOOL, slots_of(REPLY_TOOL, {}), (Act(REPLY, "say", ("reply",)),))

    @cached_property
    def acts(self) -> Mapping[str, list[Act]]:
        """By verb."""
        found = defaultdict(list)
        for each in self.described.values():
            inner = (
                act
                for act in (each.of_one.acts if each.of_one else ())
                if act.slot and not isinstance(act.slot.term, Arg)
            )
            for act in (*each.acts, *inner):
                found[act.verb].append(act)
        return dict(found)

    @cached_property
    def own_verbs(self) -> frozenset[str]:
        """Those that are more than the name of an argument."""
        named = (
            verb
            for verb, acts in self.acts.items()
            if any(act.source not in ("flag", "argument") or act.has_own_noun for act in acts)
        )
        return frozenset(
            (
                *named,
                *self.verbs,
                *(verb for name in table("classes") for verb in listed(f"classes.{name}.general")),
            )
        )

    @cached_property
    def tool_words(self) -> frozenset[str]:
        return frozenset(word for each in self.described.values() for word in each.words)

    @cached_property
    def slot_words(self) -> frozenset[str]:
        return frozenset(
            word for each in self.described.values() for slot in each.slots for word in slot.words
        )

    @cached_property
    def slot_names(self) -> frozenset[str]:
        return frozenset(
            slot.name for each in self.described.values() for slot in each.slots if len(slot.words) > 1
        )

    @cached_property
    def slot_heads(self) -> frozenset[str]:
        return frozenset(
            word for each in self.described.values() for slot in each.slots for word in slot.core[-1:]
        )

    @cached_property
    def value_words(self) -> frozenset[str]:
        """Those of enums' values and of facts, which could say for whom or where a sentence holds."""
        choices = (
            choice for each in self.described.values() for slot in each.slots for choice in slot.choices
        )
        heads = (
            word
            for choice in choices
            for word in (
                lemmas_of(choice) if choice.islower() or choice.isupper() else lemmas_of(choice)[-1:]
            )
        )
        return frozenset(
            lexicon.without_empty((*heads, *(word for name in self.facts for word in lemmas_of(name))))
        )

    @cached_property
    def words(self) -> frozenset[str]:
        defined = (
            word
            for names in (self.values, self.conditions, self.phrases, self.nouns, self.members)
            for name in names
            for word in name
        )
        return self.tool_words | self.slot_words | self.value_words | {*defined, *self.verbs}

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus(tuple(self.is_a), tuple(self.contains))

    @cached_property
    def known_phrases(self) -> frozenset[Lemmas]:
        return (
            frozenset(lemmas_of(phrase) for pair in (*self.is_a, *self.contains) for phrase in pair)
            | self.plain_words
        )

    @cached_property
    def fact_words(self) -> Mapping[str, Lemmas]:
        return {name: lexicon.without_empty(lemmas_of(name)) for name in self.facts}

    @cached_property
    def _tools_by_folded_name(self) -> Mapping[str, str]:
        return {name.lower(): name for name in self.tools}

    @cached_property
    def memo(self) -> dict[object, object]:
        """For look-ups that depend only on a tool and some words."""
        return {}

    def category(self, text: str) -> Category | None:
        """The shipped category of this name, unless the policy lists members of its own."""
        found = foods.category(text)
        return None if found is None or lemmas_of(text) in self.members else found

    def tool_named(self, token: Token) -> str | None:
        name = token.text.removesuffix("()")
        return name if name in self.tools else self._tools_by_folded_name.get(name.lower())

    def only_reads(self, tool: Description) -> bool:
        return tool.only_reads or tool.name in self.reading_tools


def key_of(tokens: Iterable[Token]) -> Lemmas:
    """By which a defined phrase is found, whatever its articles and inflections."""
    words = (
        word for token in tokens for word in lemmas_of(token.text if token.kind != "WORD" else token.word)
    )
    return lexicon.without_empty(word for word in words if word != "s")
