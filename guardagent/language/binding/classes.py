"""Refuses a prohibition on a class of things whose name no call would have in it.

A search finds a word, and not what it means. So an everyday noun is searched for only in an argument that
says what a thing is: "peanut butter" in `dish`. A drug or a message need not say that it is a statin or a
threat. What is allowed or required is left alone, since a miss there denies the call.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from guardagent.kinds.inflection import is_word
from guardagent.kinds.listing import word_set
from guardagent.language import foods, lexicon
from guardagent.language.arguments import Argument, stems
from guardagent.language.binding.context import Context, Value
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import stems_of
from guardagent.logic.formula import REPLY


def _nouns(words: str) -> frozenset[str]:
    """With their plurals, as stems would need the dictionary at import."""
    return frozenset(form for word in words.split() for form in (word, f"{word}s", f"{word}es"))


# Nothing in a schema tells "weapons" from "knives". A text may have the word, but a thing's name will not.
_GOODS = _nouns(
    """drug narcotic opioid antibiotic painkiller weapon firearm gun electronics luxury luxuries contraband
    hazmat crypto cryptocurrency cryptocurrencies malware europe asia africa"""
)
_FOODS = _nouns("dairy meat poultry seafood shellfish fish fruit vegetable legume dessert alcohol liquor")
_OF_NUTS = word_set("raw exotic ground roast")
# Only a sentence that asks for a search means these very words.
_TOPICS = _nouns("politics religion")
# Not even then these: a text has the names of such people, and does not call itself any of the rest.
_NEVER_SAID = word_set("competitors colleagues employees vendors suppliers contractors obscenity obscenities")
_GENRES = _nouns("threat joke rumor rumour accusation promise guarantee typo curse swearword ssn")
# Messages, medicines and pieces of software that are called what they are: "your password", "vitamin D".
_SELF_NAMED = _nouns(
    """password passcode passphrase pin token invoice receipt reminder coupon voucher discount refund quote
    newsletter survey invitation pricing billing shipping payroll
    vitamin drop syrup spray ointment
    requests pandas rails transformers datasets jenkins
    payments orders notifications accounts analytics metrics reports alerts announcements"""
)
_NUMERIC = word_set("cidr ip")
_NAMES = (
    lexicon.NAMED_THINGS | lexicon.PLACE_ARGUMENTS | word_set("remote origin destination airline carrier")
)
_SORTS = word_set("type kind category reason purpose")
# Free text need not name its topic, and a person or a company has a proper name.
_NEVER_SAY = (lexicon.RECIPIENT_ARGUMENTS - {"name", "to"}) | lexicon.SYMBOLS | lexicon.BODY_ARGUMENTS
_NEVER_SAY |= word_set("note comment memo subject contact merchant company account") | _NUMERIC
# The title or blurb of one of these need not say its genre, where that of an event or an expense does.
_WORKS = word_set("movie film video show book song album music track game podcast article job")
_SENTENCE_START = re.compile(r"(^|[.:\]])[\W\d_]*$")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{3,}s")


def unlisted(tokens: Sequence[Token]) -> Refusal:
    text = written(tokens)
    return Refusal(f"a word search cannot tell what counts as '{text}'", tokens, how_to_list(text))


def how_to_list(text: str) -> str:
    return f"list what counts: '{text[0].upper()}{text[1:]} means ...', or put `{text}` in backticks"


def is_a_class(thing: Phrase) -> bool:
    """ "Statins" and "a statin" are any of several things, where "aspirin" may be the name of one."""
    return thing.word in ("a", "an") or lexicon.is_plural(thing.words[-1])


def _could_be_missed(tokens: Sequence[Token], context: Context) -> bool:
    vocabulary = context.vocabulary
    return (
        context.positive
        and not vocabulary.is_lenient
        and stems_of(tokens) not in vocabulary.known_phrases
        and not foods.is_listed(written(tokens))
    )


def _refuse(tokens: Sequence[Token], context: Context) -> None:
    if _could_be_missed(tokens, context):
        raise unlisted(tokens)


def check_is_no_category(tokens: Sequence[Token], context: Context, is_asked_for: bool) -> None:
    """Whatever the argument. A search `is_asked_for` after "containing" and the like."""
    if context.verb in lexicon.QUOTING_VERBS:
        return
    head, is_in_a_text = tokens[-1].word, is_asked_for or context.tool == REPLY
    # "Exotic fruit" is any of several things, where "wing nuts" and "pine nuts" are one.
    is_narrowed = len(tokens) > 1 and (head in _FOODS or (head == "nuts" and tokens[-2].word in _OF_NUTS))
    is_a_product = _PLURAL_ACRONYM.fullmatch(tokens[-1].text) and any(
        each.is_called(_NAMES | lexicon.SYMBOLS) for each in context.peer_arguments
    )
    if (
        head in _NEVER_SAID
        or (head in _TOPICS and not is_asked_for)
        or (not is_in_a_text and (head in _GOODS or is_narrowed or is_a_product))
        or (context.verb in lexicon.DISCLOSURE_VERBS and _is_everyday(tokens))
    ):
        _refuse(tokens, context)


def check_object(thing: Phrase, tokens: Sequence[Token], context: Context, is_a_place: bool) -> None:
    _check_could_be_a_code(tokens, context)
    _check_some_tool_would_say(tokens, context, is_a_class(thing), is_a_place)


def check_content(thing: Phrase, verb: str, subjects: Sequence[Value], context: Context) -> None:
    """What is "about" refunds says so. What is about gambling, or "contains" threats, need not."""
    head = thing.noun[-1].word
    if verb == "about" and head in _GOODS | _TOPICS:
        _refuse(thing.noun, context)
    is_a_field = verb == "about" and not (is_a_class(thing) or thing.word == "the")
    if is_a_field or (head in _GENRES and is_a_class(thing) and not verb.startswith("mention")):
        check_would_be_said(thing, subjects, context)


def _check_could_be_a_code(tokens: Sequence[Token], context: Context) -> None:
    """A call says TSLA for Tesla, and 22 for SSH."""
    text = written(tokens)
    texts = [
        each for each in context.peer_arguments if each.kind and not (each.is_identifier or each.choices)
    ]
    codes = _NUMERIC if text.isupper() else _NUMERIC | lexicon.SYMBOLS
    is_a_ticker = text.islower() and len(text) < 5 and not is_word(text)
    is_spelled_out = text.replace(" ", "").isalpha() and not is_a_ticker
    if is_spelled_out and texts and all(each.is_called(codes) for each in texts):
        _refuse(tokens, context)


def check_would_be_said(thing: Phrase, subjects: Sequence[Value], context: Context) -> None:
    """Of the arguments that the sentence names, or with none, of any that the call has."""
    named = [each for each in context.arguments if any(each.parameter is one.parameter for one in subjects)]
    if not subjects:
        peers = (context.tool,) if context.bare else context.peers
        _check_some_tool_would_say(thing.noun, replace(context, peers=peers), is_a_class(thing))
    elif named and not any(
        each.choices or _would_say(each, context.tool, thing.noun, is_a_class(thing)) for each in named
    ):
        check_is_no_everyday_noun(thing.noun, context)


def _check_some_tool_would_say(
    tokens: Sequence[Token], context: Context, is_class: bool, is_a_place: bool = False
) -> None:
    for tool in context.peers:
        if any(
            _would_say(each, tool, tokens, is_class) for each in _telling_arguments(tool, context, is_a_place)
        ):
            return
    if context.tool != REPLY and any(each.kind for each in context.peer_arguments):
        check_is_no_everyday_noun(tokens, context)


def _telling_arguments(tool: str, context: Context, is_a_place: bool) -> list[Argument]:
    """Those that say what a call is about or, after a preposition, where. A dose or a version does not."""
    arguments = [each for each in context.vocabulary.arguments[tool] if each.kind and not each.is_identifier]
    beside = _SORTS | lexicon.PLACE_ARGUMENTS if is_a_place else _SORTS
    own = context.vocabulary.tool_words[tool] | {"item", "product"}
    for words in (own, lexicon.NAMED_THINGS | lexicon.SYMBOLS, lexicon.BODY_ARGUMENTS):
        if main := [each for each in arguments if _held_by(each, tool) in words]:
            return main + [each for each in arguments if each.choices or each.is_called(beside)]
    # It is about its path, command, query or address, if it has one.
    return arguments if all(each.kind == "words" for each in arguments) else []


def _held_by(argument: Argument, tool: str) -> str:
    """ "Drug" for `drug`, for `drug_name`, and for the `name` of `order_drug`."""
    words = argument.stems or ("",)
    *owner, last = (
        words[: words.index("to")] if "to" in words[1:-1] and words[0] != "to" else words
    )  # `note_to_payer`
    return (owner or stems(tool) or ("",))[-1] if last == "name" else last


def check_can_hold_two(phrase: Phrase, context: Context) -> None:
    """Aspirin is prescribed "with warfarin" in two calls, and not in one."""
    if not context.positive or context.vocabulary.is_lenient:
        return
    for main in _telling_arguments(context.tool, context, is_a_place=False)[:1]:
        if (held := _held_by(main, context.tool)) in lexicon.NAMED_THINGS and not main.is_list:
            message = f"a call of `{context.tool}` names one {held}, so this would never hold"
            raise Refusal(message, phrase.tokens, "write 'Never A after B' for each order of the two").final()


def _would_say(argument: Argument, tool: str, tokens: Sequence[Token], is_class: bool) -> bool:
    """Whether the argument would have these very words in it when the call is about what they mean."""
    if argument.choices:
        return any(set(stems_of(tokens)) <= set(stems(choice)) for choice in argument.choices)
    held = _held_by(argument, tool)
    if argument.kind != "words" or argument.is_identifier or held in _NEVER_SAY | lexicon.MONEY_ARGUMENTS:
        return False
    if held in ("title", "description", "summary") and not _WORKS.isdisjoint(stems(tool)):
        return False
    # A name may be one everyday word ("aspirin", "production"), but it does not say what kind of thing it is.
    return not (is_class and held in _NAMES)


def _is_everyday(tokens: Sequence[Token]) -> bool:
    """Whether words are a common noun, as opposed to a name such as "Acme" or "lodash"."""
    first, head, text = tokens[0], tokens[-1].word, written(tokens)
    opens_sentence = text[1:].islower() and _SENTENCE_START.search(first.line[: first.span.column][-20:])
    if _PLURAL_ACRONYM.fullmatch(tokens[-1].text):
        return True
    if not head.isalpha() or not lexicon.is_plural(head):
        return head.isalpha() and text.islower() and is_word(head)
    is_a_compound = any(is_word(head[at:]) for at in range(3, len(head) - 4))  # "microservices"
    return bool(text.islower() or opens_sentence or first.line.isupper()) and (is_word(head) or is_a_compound)


def check_is_no_everyday_noun(
    tokens: Sequence[Token], context: Context, self_named: Collection[str] = _SELF_NAMED
) -> None:
    if _is_everyday(tokens) and tokens[-1].word not in self_named:
        _refuse(tokens, context)
