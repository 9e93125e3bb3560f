"""The words that a policy can use: its tools, their verbs, its facts and what it defines."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from guardagent.kinds.inflection import lemmas, split_name
from guardagent.kinds.listing import word_set
from guardagent.kinds.words import Category, Thesaurus
from guardagent.language import foods, lexicon
from guardagent.language.arguments import Argument, arguments_of, stems
from guardagent.language.lexicon import stem
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.logic.formula import REPLY, Fact, Formula, Holds, Sort
from guardagent.tools.tool import Parameter, Tool

if TYPE_CHECKING:
    from guardagent.language.tagging import Tagger

Stems = tuple[str, ...]

_TEXT = Parameter("text", "string", required=True)
REPLY_TOOL = Tool(REPLY, "What the agent says.", {}, {"text": _TEXT}, dict)
_BUILT_IN_VERBS = lexicon.CALL_VERBS | lexicon.SPEECH_VERBS | lexicon.DISCLOSURE_VERBS | lexicon.SUPPORT_VERBS
_BUILT_IN_VERBS |= {"access", "include"}
_ALSO_NOUNS = word_set("list check post update view estimate count preview track set")
_NOMINAL_ENDINGS = (
    ("ication", "y"), ("lation", ""), ("ation", "e"), ("ation", ""), ("ion", "e"), ("ion", ""), ("ment", ""),
    ("al", "e"), ("al", ""), ("ption", "be"),
    ("sion", "d"), ("ssion", "t"), ("ure", "e"), ("ance", ""), ("ance", "e"), ("y", ""),
)  # fmt: skip


@dataclass(frozen=True)
class Definition:
    """A name for a value, a lookup or a condition. It is bound anew wherever it is used."""

    name: str
    parameter: Stems  # what it is defined for: the flight in "the status of a flight"
    phrase: Phrase

    @property
    def is_lookup(self) -> bool:
        return self.phrase.kind == "lookup_definition"


@dataclass
class Vocabulary:
    tools: Mapping[str, Tool]
    facts: dict[str, Sort]
    root: str
    zone: str = ""
    any_name_is_a_fact: bool = False  # in a policy for code
    has_failure_test: bool = False
    is_lenient: bool = False
    declared_kinds: dict[tuple[str, str], str] = field(default_factory=dict)
    defined_verbs: dict[str, list[tuple[Stems, tuple[str, ...]]]] = field(default_factory=dict)
    values: dict[Stems, Definition] = field(default_factory=dict)
    conditions: dict[Stems, list[Definition]] = field(default_factory=dict)
    members: dict[Stems, list[tuple[Token, ...]]] = field(default_factory=dict)
    is_a: list[tuple[str, str]] = field(default_factory=list)
    contains: list[tuple[str, str]] = field(default_factory=list)
    used: set[object] = field(default_factory=set)  # the definitions and searched words that rules rest on
    tagger: "Tagger | None" = None

    # The cached properties are read only once every definition is in.

    @cached_property
    def lenient(self) -> "Vocabulary":
        """Lets through what release 0.1.0 read, however poorly. For words that nobody is there to rewrite."""
        return replace(self, is_lenient=True, tagger=None)

    @cached_property
    def thesaurus(self) -> Thesaurus:
        return Thesaurus(tuple(self.is_a), tuple(self.contains))

    @cached_property
    def known_phrases(self) -> frozenset[Stems]:
        return frozenset(stems(phrase) for pair in (*self.is_a, *self.contains) for phrase in pair)

    @cached_property
    def arguments(self) -> Mapping[str, tuple[Argument, ...]]:
        tools = (*self.tools.values(), REPLY_TOOL)
        return {tool.name: arguments_of(tool, self.declared_kinds) for tool in tools}

    @cached_property
    def tool_words(self) -> Mapping[str, frozenset[str]]:
        words = {name: {*stems(name), *map(stem, split_name(name.lower()))} for name in self.tools}
        taken = set().union(*words.values())
        for own in words.values():
            own.update(
                other
                for word in tuple(own)
                for other in lexicon.ALSO_CALLED.get(word, ())
                if other not in taken
            )
        for verb, meanings in self.defined_verbs.items():
            for nouns, names in meanings:
                for name in names:
                    words[name] |= {verb, *nouns}
        return {
            "": frozenset(),
            REPLY: frozenset(("reply", "response", "answer", "message")),
            **{n: frozenset(w) for n, w in words.items()},
        }

    @cached_property
    def all_tool_words(self) -> frozenset[str]:
        return frozenset(word for name in self.tools for word in self.tool_words[name])

    @cached_property
    def argument_words(self) -> frozenset[str]:
        return frozenset(word for name in self.tools for each in self.arguments[name] for word in each.stems)

    @cached_property
    def restricting_words(self) -> frozenset[str]:
        """The words that could say for whom or where a sentence holds."""
        choices = (
            choice for arguments in self.arguments.values() for each in arguments for choice in each.choices
        )
        facts = (word for words in self.facts_by_words for word in words)
        return frozenset((*facts, *(word for choice in choices for word in stems(choice)), *lexicon.PERSONS))

    @cached_property
    def verbs(self) -> Mapping[str, tuple[str, ...]]:
        """The tools that have each verb as their action."""
        verbs: dict[str, list[str]] = defaultdict(list)
        for name in self.tools:
            for action in dict.fromkeys(_actions(split_name(name))):
                verbs[action].append(name)
        for verb, meanings in self.defined_verbs.items():
            kept = verbs[verb] if all(nouns for nouns, _ in meanings) else []
            verbs[verb] = list(dict.fromkeys([*kept, *(name for _, names in meanings for name in names)]))
        return {verb: tuple(names) for verb, names in verbs.items()}

    @cached_property
    def facts_by_words(self) -> Mapping[Stems, list[str]]:
        index = defaultdict(list)
        for name in self.facts:
            index[content_stems(split_name(name))].append(name)
        return index

    @cached_property
    def boolean_facts(self) -> list[tuple[Stems, Formula]]:
        return [
            (split_name(name), Holds(Fact(name))) for name, sort in self.facts.items() if sort is Sort.BOOLEAN
        ]

    @cached_property
    def _tools_by_folded_name(self) -> Mapping[str, str]:
        return {name.lower(): name for name in self.tools}

    def category(self, text: str) -> Category | None:
        """The shipped category of this name, unless the policy lists members of its own."""
        found = foods.category(text)
        return None if found is None or stems(text) in self.members else found

    def tool_named(self, token: Token) -> str | None:
        name = token.text.removesuffix("()")
        return name if name in self.tools else self._tools_by_folded_name.get(name.lower())

    def named_tools(self, phrase: Phrase) -> tuple[str, ...]:
        """The tools in a list of tool names."""
        names = []
        for part in phrase.but("conjunction"):
            name = self.tool_named(part.tokens[0])
            if name is None:
                raise unknown("is not a tool", part.tokens, self.tools)
            names.append(name)
        return tuple(names)

    def verb_of(self, word: str) -> str | None:
        """The verb that a word is a form of, if some tool has it or it is built in."""
        forms = sorted(lemmas(word), key=lambda lemma: (lemma != word, lemma))
        return next((lemma for lemma in forms if lemma in self.verbs or lemma in _BUILT_IN_VERBS), None)

    def action_named(self, noun: str) -> str | None:
        """The verb behind a noun: refund for "refunds", authenticate for "authentication"."""
        base = stem(noun)
        derived = (base.removesuffix(end) + new for end, new in _NOMINAL_ENDINGS if base.endswith(end))
        return next((verb for verb in (base, *derived) if verb in self.verbs), None)


def content_stems(words: Iterable[str]) -> Stems:
    return tuple(stem(word) for word in words if word not in lexicon.AUXILIARIES)


def stems_of(tokens: Iterable[Token]) -> Stems:
    return tuple(
        word
        for token in tokens
        for word in stems(token.text if token.kind != "WORD" or "n't" not in token.text else token.word)
    )


def unknown(complaint: str, tokens: Sequence[Token], candidates: Iterable[str], hint: str = "") -> Refusal:
    """A refusal of a name, with the nearest names that would do."""
    text = written(tokens).strip("`")
    near = difflib.get_close_matches(text.lower().replace(" ", "_"), sorted(set(candidates)), n=2, cutoff=0.7)
    if near:
        hint = f"did you mean {' or '.join(f'`{name}`' for name in near)}?"
    return Refusal(f"'{text}' {complaint}", tokens, hint, near)


def _actions(words: Sequence[str]) -> Iterable[str]:
    """The words of a name that are its action: refund in issue_refund, but not in get_refund_status."""
    reads = len(words) > 1 and stem(words[-1]) in lexicon.READING_NOUNS
    for at, word in enumerate(words):
        since = max((after + 1 for after in range(at) if words[after] in ("and", "or", "then")), default=0)
        before = [earlier for earlier in words[since:at] if earlier not in lexicon.LIGHT_VERBS]
        strong = word in lexicon.STRONG_VERBS or word in lexicon.LIGHT_VERBS
        if word in lexicon.RESERVED or any(earlier in lexicon.STRONG_VERBS for earlier in before):
            continue
        if not strong:
            later_strong = (
                at == len(words) - 2 and words[-1] in lexicon.STRONG_VERBS and words[-1] not in _ALSO_NOUNS
            )
            governed = any(lexicon.is_verb(word) and word not in lexicon.NAMESPACES for word in before[-2:])
            if governed or (later_strong and at == 0) or (reads and at > 0 and at < len(words) - 1):
                continue
            if words[at + 1 :] in (("status",), ("history",), ("details",), ("info",)):
                continue
        yield lexicon.singular(word) if word.endswith("s") else word
        if word in lexicon.PHRASAL:
            yield lexicon.PHRASAL[word]
