"""Reads the sentences that declare or define words, into the vocabulary."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from zoneinfo import ZoneInfo

from guardagent.language import asides, lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding import conditions, lookups, qualities
from guardagent.language.binding.context import Context, Notes, Value
from guardagent.language.parser import Unparsed, parse
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import Tagger
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Definition, Vocabulary, content_stems, stems_of, unknown
from guardagent.logic import formula as f

LANGUAGE_VERSION = 1
DECLARATIONS = ("fact_list", "tools_file", "include", "zone", "root", "version")
_SIGNS = frozenset(
    """is are means mean contains contain includes include import has have counts count fails fail failed facts fact
    tools uses decorator holds :""".split()
)
_RULE_OPENERS = frozenset(("never", "do", "only", "no", "you", "if", "however", "despite", "always", "avoid"))
_KINDS = {
    "file": "path",
    "command": "shell",
    "statement": "sql",
    "address": "email",
    "plain": "words",
    "text": "words",
}
_RULINGS = frozenset(("ALLOWED", "FORBIDDEN", "_REQUIRED"))
_TAGGER = Tagger(None)


def candidates(tokens: Sequence[Token]) -> list[Phrase]:
    """The sentence's readings as a definition, likeliest first."""
    if tokens[0].word in _RULE_OPENERS or _SIGNS.isdisjoint(token.word for token in tokens):
        return []
    tags = _TAGGER.tags(tokens)
    if any(each & _RULINGS for each in takewhile(lambda each: "IF" not in each, tags)):
        return []
    try:
        return [reading for group in parse(tokens, tags, "definition") for reading in group]
    except Unparsed:
        return []


def declare(phrase: Phrase, vocabulary: Vocabulary) -> None:
    """Takes in a declaration that needs no tools."""
    last = phrase.tokens[-1]
    if phrase.kind == "fact_list":
        for fact in phrase.all("fact"):
            stated = fact.find("SORT") or phrase.find("SORT")
            name, sort = fact.tokens[0].text, f.Sort(stated.word if stated else "boolean")
            known = vocabulary.facts.setdefault(name, sort)
            if known is not sort and {known, sort} != {f.Sort.NUMBER, f.Sort.INTEGER}:
                raise Refusal(f"'{name}' is already declared as {known.value}", fact.tokens)
    elif phrase.kind == "zone":
        try:
            ZoneInfo(last.text)
        except (KeyError, ValueError, OSError):
            raise Refusal(
                f"'{last.text}' is not a time zone", [last], "write one such as UTC or America/New_York"
            ) from None
        if vocabulary.zone not in ("", last.text):
            raise Refusal(f"the time zone is already {vocabulary.zone}", [last])
        vocabulary.zone = last.text
    elif phrase.kind == "version" and last.number != LANGUAGE_VERSION:
        raise Refusal(f"this release reads language version {LANGUAGE_VERSION}", [last], "upgrade guardagent")


@dataclass(frozen=True)
class Defined:
    """A definition that was taken in, with the names of which at least one must come into use."""

    phrase: Phrase
    names: tuple[object, ...] = ()


class Definer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        parameters = [name for tool in vocabulary.tools.values() for name in tool.parameters]
        self._taken = {stems(name) for name in (*parameters, *vocabulary.facts)} | set(
            vocabulary.facts_by_words
        )
        self._tool_words = {word for name in vocabulary.tools for word in stems(name)}
        self._argument_words = {word for name in parameters for word in stems(name)}

    def define(self, readings: Sequence[Phrase]) -> Defined | None:
        """Takes in the first reading that really is a definition; None if the sentence must be a rule."""
        for phrase in readings:
            found: Defined | None = getattr(self, f"_{phrase.kind}", lambda _: None)(phrase)
            if found is not None:
                return found
        return None

    def _verb_meaning(self, phrase: Phrase) -> Defined | None:
        listed = phrase.one("tool_names")
        if phrase.word != "to" and not phrase.word.endswith("ing"):
            return None
        verb, *nouns = stems_of([part.tokens[0] for part in phrase.all("WORD", "CODE", "QUOTE")])
        self._vocabulary.defined_verbs.setdefault(verb, []).append(
            (tuple(nouns), self._vocabulary.named_tools(listed))
        )
        return Defined(phrase)

    def _named(self, phrase: Phrase, body: Phrase) -> Definition:
        name, *parameter = phrase.one("defined").all("noun")
        definition = Definition(name.text.lower(), stems_of(parameter[0].tokens) if parameter else (), body)
        if self._vocabulary.values.setdefault(stems_of(name.tokens), definition) is not definition:
            raise Refusal(f"'{name.text}' is already defined", name.tokens)
        return definition

    def _lookup_definition(self, phrase: Phrase) -> Defined | None:
        if not phrase.find("RECENCY") and not {"all", "recent"} & set(phrase.own_words):
            return None
        for origin in phrase.all("origin"):
            names = origin.one("tool_names").but("conjunction")
            if "result" not in stems_of(origin.tokens) and not self._vocabulary.tool_named(
                names[0].tokens[0]
            ):
                return None
            if any(name.word in ("result", "results") for name in names):
                return None
            self._vocabulary.named_tools(origin.one("tool_names"))
        self._named(phrase, phrase)
        return Defined(phrase)

    def _value_definition(self, phrase: Phrase) -> Defined | None:
        name, body = phrase.one("defined").one("noun"), phrase.parts[-1]
        words = stems_of(name.tokens)
        has_parameter = len(phrase.one("defined").parts) > 1
        if body.kind == "thing" and (
            body.word != "the" and body.tokens[0].kind != "QUOTE" and "_" not in body.text
        ):
            return None
        if (
            (not has_parameter and self._is_spoken_for(words))
            or body.kind == "TRUTH"
            or words[0] in ("maximum", "max")
        ):
            return None
        return Defined(phrase, (self._named(phrase, body),))

    def _is_spoken_for(self, words: tuple[str, ...]) -> bool:
        """Whether words name an argument or a fact, so that a sentence about them is a condition."""
        return words in self._taken or (
            words[0] in self._tool_words and (words[1:] in self._taken or len(words) == 1)
        )

    def _condition_definition(self, phrase: Phrase) -> Defined | None:
        subject, quality = stems_of(phrase.one("thing").one("noun").tokens), phrase.one("noun")
        words = content_stems(word for token in quality.tokens for word in qualities.split_name(token.text))
        if not words or (*subject, *words) in self._taken or words in self._taken or phrase.word == "no":
            return None
        definition = Definition(quality.text.lower(), subject, phrase.one("body"))
        self._vocabulary.conditions.setdefault(words, []).append(definition)
        return Defined(phrase, (definition,))

    def _lists(self, phrase: Phrase) -> tuple[list[Phrase], list[Phrase]] | None:
        """The nouns on both sides of "are" or "contains", if they are plain ones."""
        sides = [
            part.but("conjunction") if part.kind == "things" else [part]
            for part in phrase.all("things", "thing")
        ]
        for thing in (thing for side in sides for thing in side):
            if thing.kind != "thing" or thing.word in ("no", "some", "any") or thing.find("OTHER", "SAME"):
                return None
        left, right = ([thing.one("noun") for thing in side] for side in sides)
        is_list = len(right) > 1 or right[0].tokens[0].kind != "WORD"
        for noun in left:
            words = stems_of(noun.tokens)
            if (
                noun.tokens[0].kind != "QUOTE"
                and words
                and (
                    self._is_spoken_for(words)
                    or (
                        phrase.word == "the"
                        and (
                            not is_list
                            or words[-1] in self._argument_words
                            and not lexicon.is_plural(noun.words[-1])
                        )
                    )
                )
            ):
                return None
        return left, right

    def _category(self, phrase: Phrase) -> Defined | None:
        if (sides := self._lists(phrase)) is None:
            return None
        left, right = sides
        names_first = (
            len(right) > 1 or right[0].tokens[0].kind != "WORD" or phrase.find("MEANS") or ":" in phrase.words
        )
        names_first = names_first and not (len(left) > 1 or left[0].tokens[0].kind != "WORD")
        return self._relate(phrase, *((right, left) if names_first else (left, right)))

    def _relate(
        self, phrase: Phrase, members: Sequence[Phrase], categories: Sequence[Phrase]
    ) -> Defined | None:
        vocabulary = self._vocabulary
        if any(
            each.tokens[0].kind != "WORD"
            or stems_of(each.tokens) in self._taken - {(word,) for word in self._tool_words}
            and stems_of(each.tokens) in vocabulary.facts_by_words
            for each in categories
        ):
            return None
        for category in categories:
            vocabulary.members.setdefault(stems_of(category.tokens), []).extend(
                member.tokens for member in members
            )
            vocabulary.is_a += [
                (_plain(member), category.text) for member in members if member.tokens[0].kind == "WORD"
            ]
        harmless = all(
            lexicon.is_plural(each.words[-1]) for each in categories
        ) and not asides.could_carry_rule(phrase.tokens)
        harmless = (
            harmless
            and phrase.word != "the"
            and all(member.tokens[0].kind == "WORD" for member in members)
            and phrase.find("BE") is not None
            and len(categories[0].tokens) == 1
        )
        return Defined(
            phrase, () if harmless else tuple(stems_of(each.tokens) for each in (*categories, *members))
        )

    def _ingredient(self, phrase: Phrase) -> Defined | None:
        if (sides := self._lists(phrase)) is None:
            return None
        wholes, parts = sides
        if any(word.startswith("include") for word in phrase.own_words):
            return self._relate(phrase, parts, wholes)
        self._vocabulary.contains += [(_plain(whole), _plain(part)) for whole in wholes for part in parts]
        stated = any(word.startswith("contain") for word in phrase.own_words) and not asides.could_carry_rule(
            [t for t in phrase.tokens if t.word != "may"]
        )
        return Defined(phrase, () if stated else tuple(stems_of(each.tokens) for each in (*wholes, *parts)))

    def _kind_declaration(self, phrase: Phrase) -> Defined | None:
        token, listed = phrase.parts[0].tokens[0], phrase.find("tool_names")
        words = [_KINDS.get(each.word, each.word) for each in phrase.all("KIND")]
        tools = self._vocabulary.named_tools(listed) if listed else tuple(self._vocabulary.tools)
        having = [tool for tool in tools if token.text in self._vocabulary.tools[tool].parameters]
        if len(set(words)) > 1 or not (having or listed or token.kind == "CODE"):
            return None
        if not having or (listed and len(having) < len(tools)):
            raise unknown(
                "is not an argument",
                [token],
                (name for tool in tools for name in self._vocabulary.tools[tool].parameters),
            )
        self._vocabulary.declared_kinds.update({(tool, token.text): words[0] for tool in having})
        return Defined(phrase)

    def _failure(self, phrase: Phrase) -> Defined:
        self._vocabulary.has_failure_test = True
        return Defined(phrase)

    def _decorator(self, phrase: Phrase) -> Defined:
        if not self._vocabulary.any_name_is_a_fact:
            raise Refusal("decorators belong in a policy for code review", phrase.tokens)
        return Defined(phrase)


def _plain(noun: Phrase) -> str:
    return noun.tokens[0].text if len(noun.tokens) == 1 else noun.text


def failure_test(phrase: Phrase, vocabulary: Vocabulary) -> f.Formula:
    """ "A call fails if its result starts with "Error"", as a formula on the result."""
    result = Value(f.Var(f.RESULT), names=("result",))
    call = Value(
        f.Const(None),
        names=("call",),
        unbound=Refusal("a failure is told from the call's result", phrase.tokens),
    )
    context = Context(vocabulary, Notes(), variables=(result, call))
    return conditions.body(phrase.one("body"), context)


def check_lookup(phrase: Phrase, vocabulary: Vocabulary) -> None:
    """A lookup that no rule uses yet must still make sense for some tool."""
    definition = vocabulary.values[stems_of(phrase.one("defined").one("noun").tokens)]
    if definition in vocabulary.used or definition.parameter:
        return
    context = Context(vocabulary, Notes(), peers=tuple(vocabulary.tools))
    refusals = []
    for tool in vocabulary.tools:
        try:
            lookups.lookup(definition, replace(context, tool=tool, expanding=(definition,)))
            return
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def words_in_use(vocabulary: Vocabulary) -> set[object]:
    """What rules rest on, with all that stated knowledge connects to it."""
    links: dict[object, list[object]] = {}
    for one, other in ((stems(one), stems(other)) for one, other in (*vocabulary.is_a, *vocabulary.contains)):
        links.setdefault(one, []).append(other)
        links.setdefault(other, []).append(one)
    used, pending = set(), list(vocabulary.used)
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            pending += links.get(name, ())
    return used


def fact_implications(phrase: Phrase, vocabulary: Vocabulary) -> Iterator[f.Formula]:
    """ "Owners are admins", where both are facts."""
    context = Context(vocabulary, Notes())
    sides = [
        [
            qualities.quality(thing.one("noun").tokens, context)
            if thing.kind == "thing" and thing.word not in ("the", "no", "some")
            else None
            for thing in part.but("conjunction")
        ]
        for part in phrase.all("things")
    ]
    if (
        len(sides) == 2
        and len(sides[1]) == 1
        and all(each is not None for side in sides for each in side)
        and sides[1][0]
    ):
        yield f.negate(f.all_of([f.any_of(each for each in sides[0] if each), f.negate(sides[1][0])]))
