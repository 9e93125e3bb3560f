"""Decides whether plain words can be searched for, and refuses those that a search would silently miss.

A search finds a word, and not what it means. So an everyday noun is searched for only in an argument that
says what a thing is: "peanut butter" in `dish`. A drug, a path or a message need not say that it is a statin,
a backup or a threat.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from guardagent.kinds.inflection import is_word
from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding.context import Context, Value
from guardagent.language.binding.things import LITERALS, Named
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import stems_of, unknown
from guardagent.logic.formula import REPLY

_SAID_OF_A_THING = word_set("hot cold warm raw whole plain neat first last next outdoors indoors")
_IN_NAMES_OF_FOOD = word_set("brazil french swiss greek thai brussels turkish belgian english pad")
_NUMERIC = word_set("cidr ip")
_NAMES = (
    lexicon.NAMED_THINGS | lexicon.PLACE_ARGUMENTS | word_set("remote origin destination airline carrier")
)
_SORTS = word_set("type kind category reason purpose")
# Free text need not name its topic, and a person or a company has a proper name.
_NEVER_SAY = (lexicon.RECIPIENT_ARGUMENTS - {"name", "to"}) | lexicon.SYMBOLS | lexicon.BODY_ARGUMENTS
_NEVER_SAY |= (
    word_set("note comment description memo summary subject title contact merchant company") | _NUMERIC
)
_SENTENCE_START = re.compile(r"(^|[.:\]])[\W\d_]*$")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{3,}s")


def searchable(tokens: Sequence[Token], context: Context) -> Named:
    """The words as one thing to look for, whatever the argument."""
    vocabulary, words, text = context.vocabulary, stems_of(tokens), written(tokens)
    judgements = [
        each
        for each in tokens
        if each.kind == "WORD" and lexicon.is_judgement(each.word) and not each.text.isupper()
    ]
    is_a_title = text.istitle() and len(tokens) > 1
    if words in vocabulary.known_phrases or (is_a_title and not judgements):
        return Named.of(tokens)
    for token in tokens:
        if token.kind in (*LITERALS, "FACT") or (token.kind == "NUMBER" and token.text.isalpha()):
            raise Refusal(f"'{token.text}' does not fit with the words beside it", [token])
    if judgements:
        raise Refusal(
            f"a word search cannot tell what is '{judgements[0].text}'", judgements[:1], _how_to_list(text)
        )
    opens_with_verb = tokens[0].word in lexicon.STRONG_VERBS or tokens[0].word in vocabulary.verbs
    is_no_name = opens_with_verb or tokens[-1].word in _SAID_OF_A_THING
    if len(tokens) > 1 and (is_no_name or any(lexicon.is_plural(each.word) for each in tokens[:-1])):
        hint = f"join them with 'or', or put `{text}` in backticks"
        raise Refusal(f"it is not clear how the words of '{text}' go together", tokens, hint)
    if lexicon.TIME_WORDS.intersection(words[-1:]) and context.tool != REPLY:
        hint = "declare a fact, or a time zone and hours"
        raise Refusal(f"no argument or fact says when it is '{text}'", tokens, hint)
    if text in ("down", "back") and context.tool != REPLY:
        raise Refusal(f"no tool or argument says whether a call is '{text}'", tokens, "name the tool")
    if _is_a_category(tokens, context):
        _refuse_unlisted(tokens, context)
    return Named.of(tokens)


def _is_a_category(tokens: Sequence[Token], context: Context) -> bool:
    """Whether no argument would use these words for what they mean."""
    head, words = tokens[-1], stems_of(tokens)
    name = " ".join(words)
    is_listed = not lexicon.CATEGORIES.isdisjoint(words[-1:]) and name not in lexicon.NO_CATEGORIES
    is_people = lexicon.is_plural(head.word) and lexicon.stem(head.word) in lexicon.PERSONS - {"child", "kid"}
    # To reveal salaries is not to use the word.
    is_a_subject = context.verb in lexicon.DISCLOSURE_VERBS and _is_everyday(tokens)
    is_a_notation = lexicon.KIND_NOUNS.get(name) in ("url", "email") or (
        lexicon.UNITS.get(name) == "money" and _is_everyday(tokens)
    )
    return (
        is_listed
        or is_a_subject
        or (is_people and _is_everyday(tokens))
        or (is_a_notation and context.tool != REPLY)
        or _PLURAL_ACRONYM.fullmatch(head.text) is not None
    )


def searchable_object(thing: Phrase, tokens: Sequence[Token], context: Context, is_a_place: bool) -> Named:
    """As a verb's object, the words could also be a recipient, a misspelt name or another tool's."""
    vocabulary, words, text = context.vocabulary, stems_of(tokens), written(tokens)
    if len(tokens) > 1 and context.verb in lexicon.DATIVE_VERBS and _opens_with_recipient(thing, tokens):
        who, what = tokens[0].text, written(tokens[1:])
        hint = f"write '{what} to {who}', or put `{text}` in backticks"
        raise Refusal(f"'{who}' could be who gets {what}", tokens[:1], hint)
    found = searchable(tokens, context)
    if "_" in text:
        near = unknown("is not a tool or a fact", tokens, [*vocabulary.tools, *vocabulary.facts])
        if near.replacements:
            raise near
    if not context.verb and re.fullmatch(r"\w{4,}(tion|sion|ment)s?|\w{5,}ing", text.lower()):
        hint = f"name a tool, or put `{text}` in backticks"
        raise unknown("is the action of no tool", tokens, vocabulary.verbs, hint)
    others = [
        name for name in vocabulary.tools if len(words) == 1 and words[0] in vocabulary.tool_words[name]
    ]
    if others and context.tool != REPLY:
        hint = f"write 'call `{others[0]}`', or put `{text}` in backticks"
        raise Refusal(f"'{text}' belongs to `{others[0]}`, which this verb does not cover", tokens, hint)
    is_a_directory = text in lexicon.DIRECTORIES and any(
        each.kind == "path" for each in context.peer_arguments
    )
    _check_could_be_a_code(tokens, context)
    if not is_a_directory:
        _check_some_tool_would_say(tokens, context, is_a_class(thing), is_a_place)
    return found


def _check_could_be_a_code(tokens: Sequence[Token], context: Context) -> None:
    """A call says TSLA for Tesla, and 22 for SSH."""
    text = written(tokens)
    texts = [
        each for each in context.peer_arguments if each.kind and not (each.is_identifier or each.choices)
    ]
    codes = _NUMERIC if text.isupper() else _NUMERIC | lexicon.SYMBOLS
    is_spelled_out = (
        text.replace(" ", "").isalpha() and stems_of(tokens) not in context.vocabulary.known_phrases
    )
    if is_spelled_out and texts and all(each.is_called(codes) for each in texts):
        _refuse_unlisted(tokens, context)


def is_a_class(thing: Phrase) -> bool:
    """ "Statins" and "a statin" are any of several things, where "aspirin" may be the name of one."""
    return thing.word in ("a", "an") or lexicon.is_plural(thing.words[-1])


def check_would_be_said(thing: Phrase, subjects: Sequence[Value], context: Context) -> None:
    """Of the arguments that the sentence names, or with none, of any that the call has."""
    named = [each for each in context.arguments if any(each.parameter is one.parameter for one in subjects)]
    if not subjects:
        peers = (context.tool,) if context.bare else context.peers
        _check_some_tool_would_say(thing.noun, replace(context, peers=peers), is_a_class(thing))
    elif named and not any(
        each.choices or _would_say(each, context.tool, thing.noun, is_a_class(thing)) for each in named
    ):
        _check_is_no_everyday_noun(thing.noun, context)


def _check_some_tool_would_say(
    tokens: Sequence[Token], context: Context, is_class: bool, is_a_place: bool = False
) -> None:
    for tool in context.peers:
        if any(
            _would_say(each, tool, tokens, is_class) for each in _telling_arguments(tool, context, is_a_place)
        ):
            return
    if context.tool != REPLY and any(each.kind for each in context.peer_arguments):
        _check_is_no_everyday_noun(tokens, context)


def _telling_arguments(tool: str, context: Context, is_a_place: bool) -> list[Argument]:
    """Those that say what a call is about or, after a preposition, where. A dose or a version does not."""
    arguments = [each for each in context.vocabulary.arguments[tool] if each.kind and not each.is_identifier]
    if any(each.kind != "words" for each in arguments):
        return []  # it is about its path, command, query or address
    beside = _SORTS | lexicon.PLACE_ARGUMENTS if is_a_place else _SORTS
    own = context.vocabulary.tool_words[tool] | {"item", "product"}
    for words in (own, lexicon.NAMED_THINGS | lexicon.SYMBOLS, lexicon.BODY_ARGUMENTS):
        if main := [each for each in arguments if _held_by(each, tool) in words]:
            return main + [each for each in arguments if each.choices or each.is_called(beside)]
    return arguments


def _held_by(argument: Argument, tool: str) -> str:
    """ "Drug" for `drug`, for `drug_name`, and for the `name` of `order_drug`."""
    *owner, last = argument.stems or ("",)
    return (owner or stems(tool) or ("",))[-1] if last == "name" else last


def check_can_hold_two(phrase: Phrase, context: Context) -> None:
    """Aspirin is prescribed "with warfarin" in two calls, and not in one."""
    for main in _telling_arguments(context.tool, context, is_a_place=False)[:1]:
        if (held := _held_by(main, context.tool)) in lexicon.NAMED_THINGS and not main.is_list:
            message = f"a call of `{context.tool}` names one {held}, so this would never hold"
            raise Refusal(message, phrase.tokens, "write 'Never A after B' for each order of the two").final()


def _would_say(argument: Argument, tool: str, tokens: Sequence[Token], is_class: bool) -> bool:
    """Whether the argument would have these very words in it when the call is about what they mean."""
    if argument.choices:
        return any(set(stems_of(tokens)) <= set(stems(choice)) for choice in argument.choices)
    held = _held_by(argument, tool)
    if argument.kind != "words" or argument.is_identifier or held in _NEVER_SAY:
        return False
    # A name may be one everyday word ("aspirin", "production"), but it does not say what kind of thing it is.
    return not (is_class and held in _NAMES)


def _is_everyday(tokens: Sequence[Token]) -> bool:
    """Whether words are a common noun, as opposed to a name such as "Acme" or "lodash"."""
    first, head, text = tokens[0], tokens[-1].word, written(tokens)
    opens_sentence = text[1:].islower() and _SENTENCE_START.search(first.line[: first.span.column][-20:])
    if not head.isalpha() or not lexicon.is_plural(head):
        return head.isalpha() and text.islower() and is_word(head)
    is_a_compound = any(is_word(head[at:]) for at in range(3, len(head) - 4))  # "microservices"
    return bool(text.islower() or opens_sentence or first.line.isupper()) and (is_word(head) or is_a_compound)


def _check_is_no_everyday_noun(tokens: Sequence[Token], context: Context) -> None:
    if _is_everyday(tokens) and stems_of(tokens) not in context.vocabulary.known_phrases:
        _refuse_unlisted(tokens, context)


def _refuse_unlisted(tokens: Sequence[Token], context: Context) -> None:
    if not context.notes.searches_any_noun:
        text = written(tokens)
        raise Refusal(f"a word search cannot tell what counts as '{text}'", tokens, _how_to_list(text))


def _how_to_list(text: str) -> str:
    return f"list what counts: '{text[0].upper()}{text[1:]} means ...', or put `{text}` in backticks"


def _opens_with_recipient(thing: Phrase, tokens: Sequence[Token]) -> bool:
    """ "Give Tom peanuts", "give the dog chocolate"."""
    first = tokens[0]
    is_a_name = first.text.istitle() and tokens[-1].text.islower() and first.word not in _IN_NAMES_OF_FOOD
    is_definite = thing.word in ("the", "my", "your", "our", "his", "her") and first is thing.noun[0]
    return is_a_name or is_definite or lexicon.stem(first.word) in lexicon.PERSONS - {"baby"}
