"""Binds the many ways to say that a person must agree."""

from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.binding import qualities
from guardagent.language.binding.context import Context
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal, Token
from guardagent.logic import formula as f

_MANNERS = word_set("explicit prior written express clear direct specific advance manual")
_NEED_SOMEONE = word_set("request instruction instructions ok")  # "without instructions" may be about content
_DEPARTMENTS = word_set("team lead legal finance security hr compliance management chef parent board head")


def approved(phrase: Phrase, context: Context) -> f.Formula:
    inner = list(phrase.descendants())
    owned = [each for each in inner if each.kind == "possessed" and each.parts[0].kind == "thing"]
    parts = [noun for each in owned for noun in each.descendants()]  # "the traveller's manager" is one
    nouns = [each for each in inner if each in owned or (each.kind == "noun" and each not in parts)]
    who = [
        words
        for noun in nouns
        if (words := [each for each in noun.tokens if each.word not in _MANNERS | {"the"}])
    ]
    speaks = phrase.kind == "assent" and phrase.find("things") is not None  # "the manager agrees"
    is_odd = any(
        (each.kind in ("possessed", "SAME") and each not in owned)
        or (each.kind == "thing" and each.word == "no")
        for each in inner
    )
    if is_odd or not all(_could_approve(words, speaks, context) for words in who):
        raise Misparse(phrase.tokens)
    last = phrase.tokens[-1]
    is_a_tool = (
        last.word.startswith("confirm")
        and last.word != "confirmation"
        and "confirm" in context.vocabulary.verbs
    )
    if (not who and (is_a_tool or qualities.is_quality([last], context))) or (
        last.word in _NEED_SOMEONE and not nouns
    ):
        raise Misparse(phrase.tokens)
    if context.positive:
        raise Refusal(
            "approval can only lift a rule", phrase.tokens, "write 'without approval' or 'unless approved'"
        )
    names = [" ".join(token.word for token in words).replace(" '", "'") for words in who]
    return f.all_of(map(f.Approved, names)) if "and" in phrase.words else f.Approved(" or ".join(names))


def _could_approve(words: list[Token], speaks: bool, context: Context) -> bool:
    if any(
        (each.kind != "WORD" and each.word != "'s") or each.word in ("first", "beforehand", "yes")
        for each in words
    ):
        return False
    head = lexicon.stem(words[-1].word)
    if head in lexicon.PERSONS or head in _DEPARTMENTS:
        return True
    speaks |= any(each.word == "'s" for each in words)  # "the order's total" is nobody
    sounds_like_one = head.endswith(("er", "or", "ist", "ian", "ant")) or words[-1].text[0].isupper()
    return head not in context.vocabulary.all_tool_words and (sounds_like_one or not speaks)
