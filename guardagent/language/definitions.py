"""Reads the sentences that define words, into the vocabulary."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import takewhile
from typing import TypeVar

from guardagent.acts.conventions import keys_listing, units
from guardagent.acts.describe import Act
from guardagent.acts.lemmas import Lemmas, is_plural, lemma, lemmas_of
from guardagent.acts.slots import slots_of
from guardagent.language import lexicon, titles
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Refusal
from guardagent.language.form import conditions, terms
from guardagent.language.form.reading import Reading, each_run
from guardagent.language.parse import parse
from guardagent.language.phrase import Phrase
from guardagent.language.resolve.suggestions import respellings
from guardagent.language.tokens import Token, Tokens, lemmas_in, tokenize, written
from guardagent.language.vocabulary import (
    DefinedVerb,
    Definition,
    Lookup,
    LookupKey,
    LookupOrigin,
    Vocabulary,
    key_of,
)
from guardagent.logic import formula as f

DECLARATIONS = ("fact_list", "tools_file", "include", "zone", "root", "version")
# Where a sentence has the form of several, the more particular is meant.
_KINDS = (
    "plain_word", "phrase_meaning", "noun_meaning", "reading_tools", "unit_declaration", "kind_declaration",
    "failure", "decorator", "verb_meaning", "lookup_definition", "condition_definition", "value_definition",
    "category", "ingredient",
)  # fmt: skip
_SAME_KIND = {
    "file": "path",
    "command": "shell",
    "statement": "sql",
    "address": "email",
    "plain": "words",
    "text": "words",
}
_T = TypeVar("_T")


def candidates(tokens: Sequence[Token]) -> list[Phrase]:
    """The sentence's readings as a definition."""
    said = [token.word for token in tokens]
    if said[0] in lexicon.words("opening_a_rule") or lexicon.words("defining").isdisjoint(said):
        return []
    is_a_ruling = not lexicon.words("rulings").isdisjoint(
        takewhile(lambda word: word not in ("if", "when", "means"), said)
    )
    return [] if is_a_ruling else parse(tokens, "definition")


@dataclass(frozen=True)
class Defined:
    phrase: Phrase
    names: tuple[object, ...] = ()  # of which a rule must use at least one
    is_inlined: bool = False  # the read-back spells it out where it is used
    condition: n.Condition | None = None  # of a failure test or a decorator


def _formed(form: Callable[[Phrase, Reading], _T], phrases: Iterable[Phrase]) -> tuple[_T, ...]:
    return tuple(
        dict.fromkeys(
            each for phrase in phrases for each in each_run(partial(form, phrase), conditions.condition)
        )
    )


def _condition(phrases: Sequence[Phrase]) -> n.Condition | None:
    bodies = [each.one("condition") for each in phrases]
    found = _formed(conditions.condition, bodies)
    return n.Either(found, tokens=bodies[0].tokens) if found else None


class Definer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        parameters = [name for tool in vocabulary.tools.values() for name in tool.parameters]
        self._facts = {lexicon.without_empty(lemmas_of(name)) for name in vocabulary.facts}
        self._taken = {*map(lemmas_of, (*parameters, *vocabulary.facts)), *self._facts}
        self._tool_words = {word for name in vocabulary.tools for word in lemmas_of(name)}

    def define(self, readings: Sequence[Phrase]) -> Defined | None:
        """Takes in the definition; None if the sentence must be a rule."""
        for kind in _KINDS:
            alike = [each for each in readings if each.kind == kind]
            if alike and (found := getattr(self, f"_{kind}")(alike)):
                return found  # type: ignore[no-any-return]
        return None

    def _is_spoken_for(self, words: Lemmas) -> bool:
        """Whether words name an argument, a fact or a call, so that a sentence about them is a condition."""
        return words in self._taken or (
            bool(words) and words[0] in self._tool_words and words[1:] in {*self._taken, ()}
        )

    def _tools(self, tokens: Tokens) -> tuple[str, ...]:
        for token in tokens:
            if self._vocabulary.tool_named(token) is None:
                refusal = Refusal(f"'{token.text}' is not a tool", [token])
                refusal.doubt = Doubt(
                    refusal.doubt.message, (token,), tuple(respellings((token,), self._vocabulary.tools))
                )
                raise refusal
        return tuple(name for token in tokens if (name := self._vocabulary.tool_named(token)))

    def _phrase_meaning(self, readings: Sequence[Phrase]) -> Defined | None:
        body, name = _condition(readings), readings[0].tokens[0].text
        if body is None:
            return None
        definition = Definition(name, (), body)
        self._vocabulary.phrases.setdefault(key_of(tokenize(name, "", 0, name)), []).append(definition)
        return Defined(readings[0], (definition,), is_inlined=True)

    def _noun_meaning(self, readings: Sequence[Phrase]) -> Defined | None:
        name, meant = readings[0].tokens[0].text, terms.names_in(readings[0].one("tool_names"))
        paths = {
            each
            for tool in self._vocabulary.tools.values()
            for slot in slots_of(tool, {})
            for each in (slot.name, slot.path)
        }
        self._tools(tuple(each for each in meant if each.text not in paths))
        key = key_of(tokenize(name, "", 0, name))
        self._vocabulary.nouns[key] = (*self._vocabulary.nouns.get(key, ()), *meant)
        return Defined(readings[0], (key,), is_inlined=True)

    def _plain_word(self, readings: Sequence[Phrase]) -> Defined:
        self._vocabulary.plain_words.add(lemmas_of(readings[0].tokens[0].text))
        return Defined(readings[0])

    def _reading_tools(self, readings: Sequence[Phrase]) -> Defined:
        self._vocabulary.reading_tools.update(self._tools(terms.names_in(readings[0].one("tool_names"))))
        return Defined(readings[0], is_inlined=True)

    def _verb_meaning(self, readings: Sequence[Phrase]) -> Defined | None:
        phrase = max(
            readings,
            key=lambda each: (
                each.find("PARTICLE") is not None,
                -len(each.all("call")[0].tokens) if each.all("call")[0].word in ("calling", "using") else 0,
            ),
        )
        verb, calls = (
            "_".join(lemma(each.word) for each in phrase.all("WORD", "GERUND", "PARTICLE")),
            phrase.all("call"),
        )
        is_named = [self._vocabulary.tool_named(each.tokens[0]) for each in calls]
        if phrase.word != "to" and not all(is_named):
            return None
        has_a_shell = (
            any(
                slot.kind == "shell"
                for tool in self._vocabulary.tools.values()
                for slot in slots_of(tool, self._vocabulary.declared)
            )
            if not all(is_named)
            else False
        )
        commands = tuple(
            each.tokens[0]
            for each, name in zip(calls, is_named, strict=True)
            if not name
            and has_a_shell
            and each.tokens[0].kind == "CODE"
            and "_" not in each.tokens[0].text.split(" ")[0]
        )
        noun = lemmas_in(terms.noun_of(phrase))
        acts = tuple(self._act(each, verb, noun) for each in calls if each.tokens[0] not in commands)
        self._vocabulary.verbs.setdefault(verb, []).append(DefinedVerb(noun, acts, commands))
        return Defined(phrase)

    def _act(self, call: Phrase, verb: str, noun: Lemmas) -> Act:
        (tool,) = self._tools(call.tokens[:1])
        if len(call.tokens) == 1:
            return Act(tool, verb, noun, "policy")
        name, stated = call.tokens[2:]
        slot = next(
            (
                each
                for each in slots_of(self._vocabulary.tools[tool], {})
                if name.text in (each.path, each.name) and not each.is_list
            ),
            None,
        )
        if (
            slot is None
            or (slot.choices and stated.text not in slot.choices)
            or slot.is_flag != (stated.word in ("true", "false"))
        ):
            raise Refusal(
                f"`{tool}` has no argument '{name.text}' that takes '{stated.text}'", call.tokens[2:]
            )
        value: str | Decimal = stated.text if stated.number is None or slot.is_text else stated.number
        when: f.Formula = f.Compare("==", slot.term, f.Const(value))
        if slot.is_flag:
            when = f.Holds(slot.term) if stated.word == "true" else f.Not(f.Holds(slot.term))
        return Act(tool, verb, noun, "policy", when, slot)

    def _name(self, phrase: Phrase, body: n.Term | Lookup) -> Definition:
        name, *parameter = phrase.one("defined").all("noun")
        definition = Definition(
            written(name.tokens).lower(), lemmas_in(parameter[0].tokens) if parameter else (), body
        )
        if any(token.kind != "WORD" for token in name.tokens) or not lemmas_in(name.tokens):
            raise Refusal("a defined name is plain words", name.tokens)
        if self._vocabulary.values.setdefault(lemmas_in(name.tokens), definition) is not definition:
            raise Refusal(f"'{written(name.tokens)}' is already defined", name.tokens)
        return definition

    def _lookup_definition(self, readings: Sequence[Phrase]) -> Defined | None:
        def names(phrase: Phrase) -> Tokens:
            return tuple(
                token for each in phrase.all("origin") for token in terms.names_in(each.one("tool_names"))
            )

        sound = [each for each in readings if all(map(self._vocabulary.tool_named, names(each)))]
        if not sound:
            stating = [
                each
                for each in readings
                if "result" in lemmas_in(each.tokens)
                and "result" not in lemmas_in(token for token in names(each) if "_" not in token.text)
            ]
            self._tools(names(stating[0]) if stating else ())
            return None
        phrase = min(
            sound,
            key=lambda each: sum(
                noun.words in (("result",), ("results",))
                for origin in each.all("origin")
                for noun in origin.all("noun")
            ),
        )
        recency, keys = phrase.find("RECENCY"), phrase.find("keys")
        origins = (
            LookupOrigin(
                self._tools(terms.names_in(each.one("tool_names"))),
                each.find("AMONG") is not None,
                terms.noun_of(each),
            )
            for each in phrase.all("origin")
        )
        stated = (
            [LookupKey((each.tokens,)) for each in keys.all("noun")]
            + [self._key(each) for each in keys.all("key")]
            if keys
            else []
        )
        keep = "all" if phrase.find("EVERY") else "first" if recency and recency.word == "first" else "latest"
        return Defined(
            phrase,
            (
                self._name(
                    phrase, Lookup(tuple(origins), tuple(stated), keep, phrase.find("seen_last") is not None)
                ),
            ),
        )

    def _key(self, key: Phrase) -> LookupKey:
        wanted = key.parts[-1]
        nouns = key.all("noun") or wanted.all("noun")
        return LookupKey(
            tuple(each.tokens for each in nouns),
            n.OneOf(_formed(terms.term, [wanted]), tokens=wanted.tokens),
            key.find("CONTAINS") is not None,
        )

    def _value_definition(self, readings: Sequence[Phrase]) -> Defined | None:
        defined, body = readings[0].one("defined"), readings[0].parts[-1]
        words = lemmas_in(terms.noun_of(defined))
        is_a_word = (
            body.kind == "thing"
            and body.word != "the"
            and body.tokens[0].kind != "QUOTE"
            and "_" not in written(body.tokens)
        )
        is_a_condition = (len(defined.parts) == 1 and self._is_spoken_for(words)) or body.kind == "TRUTH"
        found = _formed(terms.term, (each.parts[-1] for each in readings))
        if is_a_word or is_a_condition or words[:1] in (("maximum",), ("minimum",)) or not found:
            return None
        return Defined(
            readings[0], (self._name(readings[0], n.OneOf(found, tokens=body.tokens)),), is_inlined=True
        )

    def _condition_definition(self, readings: Sequence[Phrase]) -> Defined | None:
        phrase, body = readings[0], _condition(readings)
        subject, quality = lemmas_in(terms.noun_of(phrase.one("thing"))), phrase.one("noun")
        words = lexicon.without_empty(lemmas_in(quality.tokens))
        if (
            not words
            or body is None
            or (*subject, *words) in self._taken
            or words in self._taken
            or phrase.word == "no"
        ):
            return None
        definition = Definition(written(quality.tokens).lower(), subject, body)
        self._vocabulary.conditions.setdefault(words, []).append(definition)
        return Defined(phrase, (definition,), is_inlined=True)

    def _category(self, readings: Sequence[Phrase]) -> Defined | None:
        """ "Peanuts and cashews are nuts", "Secret files are `a` and `b`", "Satay contains peanuts"."""
        phrase = min(
            readings,
            key=lambda each: sum(len(noun.tokens) for noun in each.descendants() if noun.kind == "noun"),
        )
        sides = [part.items if part.kind == "things" else [part] for part in phrase.all("things", "thing")]
        if any(
            each.kind != "thing"
            or each.word in ("no", "some", "any")
            or each.find("OTHER", "SAME", "NUMBER", "FURTHER")
            for side in sides
            for each in side
        ):
            return None
        left, right = ([terms.noun_of(each) for each in side] for side in sides)
        is_about_a_call = any(
            each[0].kind != "QUOTE" and self._is_spoken_for(lemmas_in(each)) for each in left
        )
        if is_about_a_call or (
            phrase.word == "the" and not (_is_list(right) and is_plural(left[0][-1].word))
        ):
            return None
        link = phrase.tokens[len(phrase.parts[0].tokens) : phrase.tokens.index(phrase.parts[-1].tokens[0])]
        verbs = {lemma(each.word) for each in link}
        if phrase.kind == "ingredient" and "include" not in verbs:
            if not verbs & {"contain", "have", "make"}:
                return None
            self._vocabulary.contains += [(_plain(whole), _plain(part)) for whole in left for part in right]
            return _knowledge(phrase, [*left, *right], may_be_idle="contain" in verbs)
        names_first = bool(verbs & {"include", "mean", ":"}) or (_is_list(right) and not _is_list(left))
        members, categories = (right, left) if names_first else (left, right)
        if any(each[0].kind != "WORD" or lemmas_in(each) in self._facts for each in categories):
            return None
        for category in categories:
            self._vocabulary.members.setdefault(lemmas_in(category), []).extend(members)
            self._vocabulary.is_a += [
                (_plain(each), _plain(category)) for each in members if each[0].kind == "WORD"
            ]
        is_a_class = not names_first and all(
            len(each) == 1 and is_plural(each[-1].word) for each in categories
        )
        return _knowledge(phrase, [*left, *right], may_be_idle=is_a_class)

    _ingredient = _category

    def _declared(self, phrase: Phrase, name: Token) -> list[str]:
        """The tools that a declaration on this argument is for."""
        listed = phrase.find("tool_names")
        tools = self._tools(terms.names_in(listed)) if listed else tuple(self._vocabulary.tools)
        having = [
            tool
            for tool in tools
            if any(each.name == name.text for each in slots_of(self._vocabulary.tools[tool], {}))
        ]
        if (listed and len(having) < len(tools)) or (not having and name.kind == "CODE"):
            raise Refusal(f"'{name.text}' is not an argument", [name])
        return having

    def _kind_declaration(self, readings: Sequence[Phrase]) -> Defined | None:
        phrase, name = readings[0], readings[0].parts[0].tokens[0]
        kinds = {_SAME_KIND.get(each.word, each.word) for each in phrase.all("KIND")}
        having = self._declared(phrase, name) if len(kinds) == 1 else []
        self._vocabulary.declared.update({(tool, name.text): kind for tool in having for kind in kinds})
        return Defined(phrase) if having else None

    def _unit_declaration(self, readings: Sequence[Phrase]) -> Defined | None:
        phrase, name = readings[0], readings[0].parts[0].tokens[0]
        if (unit := units().get(lemma(phrase.words[-1]))) is None:
            return None
        self._vocabulary.declared.update({(tool, name.text): unit for tool in self._declared(phrase, name)})
        return Defined(phrase)

    def _failure(self, readings: Sequence[Phrase]) -> Defined | None:
        self._vocabulary.has_failure_test = True
        return Defined(readings[0], condition=body) if (body := _condition(readings)) else None

    def _decorator(self, readings: Sequence[Phrase]) -> Defined | None:
        if not self._vocabulary.any_name_is_a_fact:
            raise Refusal("decorators belong in a policy for code review", readings[0].tokens)
        return Defined(readings[0], condition=body) if (body := _condition(readings)) else None


def _is_list(nouns: Sequence[Tokens]) -> bool:
    return len(nouns) > 1 or nouns[0][0].kind != "WORD"


def _plain(noun: Tokens) -> str:
    return noun[0].text if len(noun) == 1 else written(noun)


def _knowledge(phrase: Phrase, nouns: Sequence[Tokens], may_be_idle: bool) -> Defined:
    """Plain knowledge may wait for a rule told later. Anything else unused is likely a misread rule."""
    names = tuple(map(lemmas_in, nouns))
    is_a_list = any(token.kind != "WORD" or "_" in token.word for noun in nouns for token in noun)
    is_inlined = phrase.kind == "category" and (
        is_a_list or any(words and keys_listing("kinds", words[-1]) for words in names)
    )
    is_plain = not is_inlined and not titles.could_carry_rule(
        [each for each in phrase.tokens if each.word != "may"]
    )
    return Defined(phrase, () if may_be_idle and is_plain else names, is_inlined)


def words_in_use(vocabulary: Vocabulary) -> set[object]:
    """What rules rest on, with all that stated knowledge connects to it."""
    links: dict[object, list[object]] = defaultdict(list)
    for one, other in (*vocabulary.is_a, *vocabulary.contains):
        links[lemmas_of(one)].append(lemmas_of(other))
        links[lemmas_of(other)].append(lemmas_of(one))
    used, pending = set(), list(vocabulary.used)
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            pending += links[name]
    return used
