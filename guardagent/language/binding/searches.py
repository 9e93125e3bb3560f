"""Decides whether plain words can be searched for, and refuses those that a search would silently miss."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from guardagent.kinds.inflection import is_word
from guardagent.kinds.listing import word_set
from guardagent.language import foods, lexicon
from guardagent.language.binding import classes
from guardagent.language.binding.context import Context
from guardagent.language.binding.things import LITERALS, Named
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token, written
from guardagent.language.vocabulary import stems_of, unknown
from guardagent.logic.formula import REPLY

_SAID_OF_A_THING = word_set("hot cold warm raw whole plain neat first last next outdoors indoors")
_IN_NAMES_OF_FOOD = word_set("brazil french swiss greek thai brussels turkish belgian english pad")
_NOTATIONS = word_set("path shell sql url email")


def searchable(tokens: Sequence[Token], context: Context, is_asked_for: bool = False) -> Named:
    """The words as one thing to look for, whatever the argument."""
    vocabulary, words, text = context.vocabulary, stems_of(tokens), written(tokens)
    judgements = [
        each
        for each in tokens
        if each.kind == "WORD" and lexicon.is_judgement(each.word) and not each.text.isupper()
    ]
    is_a_title = text.istitle() and len(tokens) > 1
    is_known = words in vocabulary.known_phrases or (context.positive and vocabulary.category(text))
    if is_known or (is_a_title and not judgements):
        return Named.of(tokens)
    for token in tokens:
        if token.kind in (*LITERALS, "FACT") or (token.kind == "NUMBER" and token.text.isalpha()):
            raise Refusal(f"'{token.text}' does not fit with the words beside it", [token])
    if judgements:
        raise Refusal(
            f"a word search cannot tell what is '{judgements[0].text}'",
            judgements[:1],
            classes.how_to_list(text),
        )
    opens_with_verb = tokens[0].word in lexicon.STRONG_VERBS or tokens[0].word in vocabulary.verbs
    is_no_name = opens_with_verb or tokens[-1].word in _SAID_OF_A_THING
    if len(tokens) > 1 and (is_no_name or any(lexicon.is_plural(each.word) for each in tokens[:-1])):
        hint = f"join them with 'or', or put `{text}` in backticks"
        raise Refusal(f"it is not clear how the words of '{text}' go together", tokens, hint)
    if lexicon.TIME_WORDS.intersection(words[-1:]) and context.tool != REPLY:
        hint = "declare a fact, or a time zone and hours"
        raise Refusal(f"no argument or fact says when it is '{text}'", tokens, hint)
    if text in ("down", "back") and context.tool != REPLY and not vocabulary.is_lenient:
        raise Refusal(f"no tool or argument says whether a call is '{text}'", tokens, "name the tool")
    if _is_no_name_of_a_thing(tokens, context):
        raise classes.unlisted(tokens)
    classes.check_is_no_category(tokens, context, is_asked_for)
    return Named.of(tokens)


def _is_no_name_of_a_thing(tokens: Sequence[Token], context: Context) -> bool:
    words, text = stems_of(tokens), written(tokens)
    name = " ".join(words)
    # To reveal salaries is not to use the word.
    is_a_subject = context.verb in lexicon.DISCLOSURE_VERBS and text.islower() and is_word(tokens[-1].word)
    is_a_notation = lexicon.KIND_NOUNS.get(name) in ("url", "email") or (
        lexicon.UNITS.get(name) == "money" and text.islower()
    )
    return (
        not lexicon.CATEGORIES.isdisjoint(words[-1:])
        or is_a_subject
        or (is_a_notation and context.tool != REPLY)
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
    if context.positive and words not in vocabulary.known_phrases:
        _check_is_spelled_right(tokens)
    _check_names_no_argument(tokens, context)
    if not context.verb and re.fullmatch(r"\w{4,}(tion|sion|ment)s?|\w{5,}ing", text.lower()):
        hint = f"name a tool, or put `{text}` in backticks"
        raise unknown("is the action of no tool", tokens, vocabulary.verbs, hint)
    others = [
        name for name in vocabulary.tools if len(words) == 1 and words[0] in vocabulary.tool_words[name]
    ]
    if others and context.tool != REPLY:
        hint = f"write 'call `{others[0]}`', or put `{text}` in backticks"
        raise Refusal(f"'{text}' belongs to `{others[0]}`, which this verb does not cover", tokens, hint)
    is_a_directory = tokens[-1].word in lexicon.DIRECTORIES and any(
        each.kind == "path" for each in context.peer_arguments
    )
    if not is_a_directory:
        if words not in vocabulary.known_phrases and text.islower() and _has_a_proper_name(tokens, context):
            raise classes.unlisted(tokens)
        classes.check_object(thing, tokens, context, is_a_place)
    return found


def _check_is_spelled_right(tokens: Sequence[Token]) -> None:
    """A search for a misspelt word finds nothing. A short one is too like too many others to tell."""
    for token in tokens:
        word = token.text
        if len(word) < 6 or not (word.isalpha() and word.islower()) or is_word(word) or foods.is_listed(word):
            continue
        swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))
        if near := [
            *get_close_matches(word, foods.everything(), n=1, cutoff=0.85),
            *filter(is_word, swapped),
        ]:
            hint = f"write '{near[0]}', or put `{word}` in backticks"
            raise Refusal(f"'{word}' may be misspelt", [token], hint, near[:1])


def _check_names_no_argument(tokens: Sequence[Token], context: Context) -> None:
    """A `project_key` says "SEC", and never "SEC project" or "projects"."""
    head = lexicon.stem(tokens[-1].word)
    spellings = frozenset((head, *lexicon.ALSO_CALLED.get(head, ())))
    for each in context.peer_arguments if stems_of(tokens) not in context.vocabulary.known_phrases else ():
        if each.kind == "words" and each.stems[:1] and each.stems[0] in spellings:
            hint = f"write 'if `{each.name}` is ...', or put `{written(tokens)}` in backticks"
            raise Refusal(f"'{tokens[-1].text}' may stand for `{each.name}`", tokens, hint)


def _has_a_proper_name(tokens: Sequence[Token], context: Context) -> bool:
    """An argument holds a person's name, a path or a query, and need not say "strangers" or "backups"."""
    head = tokens[-1].word
    if context.tool == REPLY or not (head.isalpha() and is_word(head)):
        return False
    is_people = lexicon.is_plural(head) and lexicon.stem(head) in lexicon.PERSONS - {"child", "kid"}
    kinds = (
        {each.kind for each in context.vocabulary.arguments[peer] if each.kind} for peer in context.peers
    )
    return is_people or (bool(context.verb) and all(own & _NOTATIONS for own in kinds if own))


def _opens_with_recipient(thing: Phrase, tokens: Sequence[Token]) -> bool:
    """ "Give Tom peanuts", "give the dog chocolate"."""
    first = tokens[0]
    is_a_name = first.text.istitle() and tokens[-1].text.islower() and first.word not in _IN_NAMES_OF_FOOD
    is_definite = thing.word in ("the", "my", "your", "our", "his", "her") and first is thing.noun[0]
    return is_a_name or is_definite or lexicon.stem(first.word) in lexicon.PERSONS - {"baby"}
