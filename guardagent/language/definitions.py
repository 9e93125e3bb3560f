"""Reads the sentences that define words, into the vocabulary."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set
from guardagent.language import asides, lexicon, reasons
from guardagent.language.arguments import stems
from guardagent.language.binding import actions, conditions, lookups, qualities
from guardagent.language.binding.context import Context, Notes, Value, unbound
from guardagent.language.parser import Unparsed, parse
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import Tagger
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Definition, Stems, Vocabulary, content_stems, stems_of, unknown
from guardagent.logic import formula as f

DECLARATIONS = ("fact_list", "tools_file", "include", "zone", "root", "version")
_SIGNS = word_set(
    """is are means mean contains contain includes include import has have counts count fails fail failed
    facts fact tools uses decorator holds :"""
)
_RULE_OPENERS = word_set("never do only no you if however despite always avoid")
_RULINGS = word_set("ALLOWED EXEMPT FORBIDDEN _REQUIRED")
_KINDS = {
    "file": "path",
    "command": "shell",
    "statement": "sql",
    "address": "email",
    "plain": "words",
    "text": "words",
}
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


@dataclass(frozen=True)
class Defined:
    phrase: Phrase
    names: tuple[object, ...] = ()  # of which a rule must use at least one
    is_inlined: bool = False  # the read-back spells it out where it is used


class Definer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        parameters = [name for tool in vocabulary.tools.values() for name in tool.parameters]
        self._taken = {*map(stems, (*parameters, *vocabulary.facts)), *vocabulary.facts_by_words}
        self._tool_words = {word for name in vocabulary.tools for word in stems(name)}

    def define(self, readings: Sequence[Phrase]) -> Defined | None:
        """Takes in the first reading that really is a definition; None if the sentence must be a rule."""
        readers = {
            "verb_meaning": self._verb,
            "lookup_definition": self._lookup,
            "value_definition": self._value,
            "condition_definition": self._condition,
            "category": self._word_knowledge,
            "ingredient": self._word_knowledge,
            "kind_declaration": self._kind,
            "failure": self._failure,
            "decorator": self._decorator,
        }
        return next((found for phrase in readings if (found := readers[phrase.kind](phrase))), None)

    def _is_spoken_for(self, words: Stems) -> bool:
        """Whether words name an argument, a fact or a call, so that a sentence about them is a condition."""
        return words in self._taken or (
            bool(words) and words[0] in self._tool_words and words[1:] in {*self._taken, ()}
        )

    def _verb(self, phrase: Phrase) -> Defined | None:
        words = stems_of([part.tokens[0] for part in phrase.all("WORD", "CODE", "QUOTE")])
        if not words or (phrase.word != "to" and not phrase.word.endswith("ing")):
            return None
        tools = self._vocabulary.named_tools(phrase.one("tool_names"))
        self._vocabulary.defined_verbs.setdefault(words[0], []).append((words[1:], tools))
        return Defined(phrase)

    def _name(self, phrase: Phrase, body: Phrase) -> Definition:
        name, *parameter = phrase.one("defined").all("noun")
        definition = Definition(name.text.lower(), stems_of(parameter[0].tokens) if parameter else (), body)
        if any(token.kind != "WORD" for token in name.tokens) or not stems_of(name.tokens):
            raise Refusal("a defined name is plain words", name.tokens)
        if self._vocabulary.values.setdefault(stems_of(name.tokens), definition) is not definition:
            raise Refusal(f"'{name.text}' is already defined", name.tokens)
        return definition

    def _lookup(self, phrase: Phrase) -> Defined | None:
        for origin in phrase.all("origin"):
            listed = origin.one("tool_names")
            names_a_tool = "result" in stems_of(origin.tokens) or self._vocabulary.tool_named(
                listed.tokens[0]
            )
            if not names_a_tool or "result" in stems_of(
                token for token in listed.tokens if "_" not in token.text
            ):
                return None
            self._vocabulary.named_tools(listed)
        return Defined(phrase, (self._name(phrase, phrase),))

    def _value(self, phrase: Phrase) -> Defined | None:
        defined, body = phrase.one("defined"), phrase.parts[-1]
        words = stems_of(defined.noun)
        is_a_word = (
            body.kind == "thing"
            and body.word != "the"
            and body.tokens[0].kind != "QUOTE"
            and "_" not in body.text
        )
        is_a_condition = (len(defined.parts) == 1 and self._is_spoken_for(words)) or body.kind == "TRUTH"
        if is_a_word or is_a_condition or words[:1] in (("maximum",), ("max",)):
            return None
        return Defined(phrase, (self._name(phrase, body),), is_inlined=True)

    def _condition(self, phrase: Phrase) -> Defined | None:
        subject, quality = stems_of(phrase.one("thing").noun), phrase.one("noun")
        words = content_stems(word for token in quality.tokens for word in split_name(token.text))
        if not words or (*subject, *words) in self._taken or words in self._taken or phrase.word == "no":
            return None
        definition = Definition(quality.text.lower(), subject, phrase.one("body"))
        self._vocabulary.conditions.setdefault(words, []).append(definition)
        return Defined(phrase, (definition,), is_inlined=True)

    def _word_knowledge(self, phrase: Phrase) -> Defined | None:
        """ "Peanuts and cashews are nuts", "Secret files are `a` and `b`", "Satay contains peanuts"."""
        left, right = (
            part.items if part.kind == "things" else [part] for part in phrase.all("things", "thing")
        )
        if any(
            each.kind != "thing" or each.word in ("no", "some", "any") or each.find("OTHER", "SAME")
            for each in (*left, *right)
        ):
            return None
        is_about_a_call = any(
            each.noun[0].kind != "QUOTE" and self._is_spoken_for(stems_of(each.noun)) for each in left
        )
        if is_about_a_call or (
            phrase.word == "the" and not (_is_list(right) and lexicon.is_plural(left[0].words[-1]))
        ):
            return None
        verbs = set(map(lexicon.stem, phrase.own_words))
        if phrase.kind == "ingredient" and "include" not in verbs:
            self._vocabulary.contains += [(_plain(whole), _plain(part)) for whole in left for part in right]
            return _knowledge(phrase, [*left, *right], may_be_idle="contain" in verbs)
        names_first = bool(verbs & {"include", "mean", ":"}) or (_is_list(right) and not _is_list(left))
        members, categories = (right, left) if names_first else (left, right)
        if any(
            each.noun[0].kind != "WORD" or stems_of(each.noun) in self._vocabulary.facts_by_words
            for each in categories
        ):
            return None
        for category in categories:
            self._vocabulary.members.setdefault(stems_of(category.noun), []).extend(
                each.noun for each in members
            )
            self._vocabulary.is_a += [
                (_plain(each), _plain(category)) for each in members if each.noun[0].kind == "WORD"
            ]
        is_a_class = not names_first and all(
            len(each.noun) == 1 and lexicon.is_plural(each.words[-1]) for each in categories
        )
        return _knowledge(phrase, [*left, *right], may_be_idle=is_a_class)

    def _kind(self, phrase: Phrase) -> Defined | None:
        vocabulary, token, listed = self._vocabulary, phrase.parts[0].tokens[0], phrase.find("tool_names")
        kinds = {_KINDS.get(each.word, each.word) for each in phrase.all("KIND")}
        tools = vocabulary.named_tools(listed) if listed else tuple(vocabulary.tools)
        having = [tool for tool in tools if token.text in vocabulary.tools[tool].parameters]
        if len(kinds) > 1 or not (having or listed or token.kind == "CODE"):
            return None
        if not having or (listed and len(having) < len(tools)):
            raise unknown(
                "is not an argument",
                [token],
                (name for tool in tools for name in vocabulary.tools[tool].parameters),
            )
        vocabulary.declared_kinds.update({(tool, token.text): kind for tool in having for kind in kinds})
        return Defined(phrase)

    def _failure(self, phrase: Phrase) -> Defined:
        self._vocabulary.has_failure_test = True
        return Defined(phrase)

    def _decorator(self, phrase: Phrase) -> Defined:
        if not self._vocabulary.any_name_is_a_fact:
            raise Refusal("decorators belong in a policy for code review", phrase.tokens)
        return Defined(phrase)


def _is_list(things: Sequence[Phrase]) -> bool:
    return len(things) > 1 or things[0].noun[0].kind != "WORD"


def _plain(thing: Phrase) -> str:
    return thing.noun[0].text if len(thing.noun) == 1 else thing.one("noun").text


def _knowledge(phrase: Phrase, things: Sequence[Phrase], may_be_idle: bool) -> Defined:
    """Plain knowledge may wait for a rule told later. Anything else unused is likely a misread rule."""
    names = tuple(stems_of(each.noun) for each in things)
    is_a_list = any(token.kind != "WORD" or "_" in token.word for each in things for token in each.noun)
    is_inlined = phrase.kind == "category" and (
        is_a_list or any(words[-1:] and words[-1] in lexicon.KIND_NOUNS for words in names)
    )
    is_plain = not is_inlined and not asides.could_carry_rule(
        [each for each in phrase.tokens if each.word != "may"]
    )
    return Defined(phrase, () if may_be_idle and is_plain else names, is_inlined)


def failure_test(phrase: Phrase, vocabulary: Vocabulary) -> f.Formula:
    """ "A call fails if its result starts with ...", as a formula on the result."""
    call = unbound(Refusal("a failure is told from the call's result", phrase.tokens), ("call",))
    context = Context(vocabulary, Notes(), variables=(Value(f.Var(f.RESULT), names=("result",)), call))
    return conditions.body(phrase.one("body"), context)


def fact_implication(readings: Sequence[Phrase], vocabulary: Vocabulary) -> f.Formula | None:
    """ "Owners are admins", where both are facts."""
    context = Context(vocabulary, Notes())
    for phrase in (each for each in readings if each.kind == "category" and len(each.all("things")) == 2):
        left, right = (part.items for part in phrase.all("things"))
        things = [
            each
            for each in (*left, *right)
            if each.kind == "thing" and each.word not in ("the", "no", "some")
        ]
        facts = [fact for each in things if (fact := qualities.quality(each.noun, context)) is not None]
        if len(right) == 1 and len(facts) == len(left) + 1:
            return f.negate(f.all_of([f.any_of(facts[:-1]), f.negate(facts[-1])]))
    return None


def words_in_use(vocabulary: Vocabulary) -> set[object]:
    """What rules rest on, with all that stated knowledge connects to it."""
    links: dict[object, list[object]] = defaultdict(list)
    for one, other in (*vocabulary.is_a, *vocabulary.contains):
        links[stems(one)].append(stems(other))
        links[stems(other)].append(stems(one))
    used, pending = set(), list(vocabulary.used)
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            pending += links[name]
    return used


def check_is_used(
    defined: Defined, used: Collection[object], beside: Sequence[Token], vocabulary: Vocabulary
) -> None:
    """A rule that was mistaken for a definition would otherwise be skipped in silence."""
    if not defined.names or any(name in used for name in defined.names):
        return
    first = defined.names[0]
    if isinstance(first, Definition) and first.is_lookup:
        if not first.parameter:  # it cannot be a rule, but it must make sense for some tool
            context = Context(vocabulary, Notes(), peers=tuple(vocabulary.tools), expanding=(first,))
            actions.for_each_tool(context.peers, context, lambda inner: lookups.lookup(first, inner))
    elif beside and reasons.is_warning(defined.phrase.tokens):
        reasons.check_is_about(beside, defined.phrase.tokens, vocabulary)
    else:
        hint = "if it is a rule, write 'Never ...'; if it is a reason, put it after a dash in the rule"
        raise Refusal("this reads as a definition, but no rule uses it", defined.phrase.tokens, hint)
