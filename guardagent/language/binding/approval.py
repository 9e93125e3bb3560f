"""Binds the many ways to say that a person must agree."""

from guardagent.language import lexicon
from guardagent.language.binding import qualities
from guardagent.language.binding.context import Context
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal
from guardagent.logic import formula as f

_MANNERS = frozenset(
    ("explicit", "prior", "written", "express", "clear", "direct", "specific", "advance", "manual")
)
_NEEDS_SOMEONE = frozenset(("request", "instruction", "instructions", "ok"))


def approved(phrase: Phrase, context: Context) -> f.Formula:
    inner = list(phrase.descendants())
    nouns = [each for each in inner if each.kind == "noun"]
    tokens = [token for noun in nouns for token in noun.tokens]
    who = [[token for token in noun.tokens if token.word not in _MANNERS] for noun in nouns]
    last = phrase.tokens[-1]
    declared = qualities.is_quality([last], context) and not any(who)
    confirms_by_tool = (
        last.word.startswith("confirm")
        and last.word != "confirmation"
        and "confirm" in context.vocabulary.verbs
        and not any(who)
    )
    if (
        declared
        or confirms_by_tool
        or (last.word in _NEEDS_SOMEONE and not nouns)
        or any(token.kind != "WORD" for token in tokens)
    ):
        raise Misparse(phrase.tokens)
    if any(
        each.kind == "thing" and (each.word == "no" or each.find("SAME")) or each.kind == "possessed"
        for each in inner
    ):
        raise Misparse(phrase.tokens)
    speaks = phrase.kind == "assent" and phrase.parts[:1] and phrase.parts[0].kind == "things"
    for words in filter(None, who):
        word = lexicon.stem(words[-1].word)
        is_thing = word in context.vocabulary.all_tool_words and word not in lexicon.PERSONS
        if is_thing or (speaks and (word,) in context.vocabulary.values and word not in lexicon.PERSONS):
            raise Misparse(phrase.tokens)
    if context.positive:
        raise Refusal(
            "approval can only lift a rule", phrase.tokens, "write 'without approval' or 'unless approved'"
        )
    joiner = " and " if "and" in phrase.words else " or "
    by = joiner.join(" ".join(token.word for token in words) for words in who if words)
    if joiner == " and ":
        return f.all_of(f.Approved(name) for name in by.split(joiner))
    return f.Approved(by)
