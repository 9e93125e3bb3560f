"""Binds comparisons of numbers and lengths."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import reduce
from typing import cast

from guardagent.kinds.listing import word_set
from guardagent.language import lexicon
from guardagent.language.arguments import stems
from guardagent.language.binding import names, terms, times
from guardagent.language.binding.context import Absent, Context, Value, negated, value_of
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Stems, stems_of
from guardagent.logic import formula as f

CHARACTERS = (("character",), ("char",))
_UPWARD = word_set(
    """more greater higher larger bigger longer over above beyond excess exceeding exceed exceeds up
    heavier faster hotter warmer pricier farther further taller wider deeper"""
)
# What each comparative measures, by the words in an argument's name.
_MEASURED = {
    word: word_set(names)
    for words, names in {
        "heavier lighter": "weight mass kg gram lb",
        "faster slower": "speed velocity rpm mph kph",
        "hotter warmer colder cooler": "temperature temp celsius fahrenheit",
        "pricier cheaper": "price cost",
        "farther further": "distance km mile",
        "taller": "height",
        "wider": "width",
        "deeper": "depth",
        "younger": "age",
    }.items()
    for word in words.split()
}


@dataclass(frozen=True)
class Bound:
    relation: str  # one of the formula's orders, "==" or "!="
    limit: Phrase
    comparative: Token | None = None  # one that says what is measured: "heavier"


def relation_of(words: Sequence[str]) -> str:
    """The relation in "no more than", "at least" or "or fewer"."""
    if words[0] in ("no", "not"):
        return f.OPPOSITE_ORDER[relation_of(words[1:])]
    if not words[0].isalpha():
        return "==" if words[0] == "=" else words[0]
    if {"most", "maximum", "max", "only"} & set(words) or tuple(words) == ("up", "to"):
        return "<="
    if {"least", "minimum"} & set(words):
        return ">="
    return (">" if _UPWARD & set(words) else "<") + "=" * bool({"or", "and"} & set(words))


def is_ceiling(phrase: Phrase) -> bool:
    """Whether a size or a frequency is worded as the most that may be."""
    relations = [
        relation_of(each.words) for each in phrase.descendants() if each.kind in ("comparator", "or_more")
    ]
    return relations == ["<="] or (phrase.kind == "frequency" and not relations)


def bounds_of(quantity: Phrase) -> list[Bound]:
    if both := quantity.all("quantity"):
        return [bound for each in both for bound in bounds_of(each)]
    limits = quantity.all(*terms.TERMS)
    if quantity.word == "between":
        return [Bound(">=", limits[0]), Bound("<=", limits[1])]
    relation = quantity.find("comparator", "or_more", "EXCEEDS", "MORE", "LESS")
    noun = quantity.find("noun")  # "four or more guests", "more days than the balance"
    words = ("no",) * (quantity.word == "no" and relation is not None and relation.word != "no") + (
        relation.words if relation else ()
    )
    limit = wrapped("measure", limits[0], noun) if noun else limits[0]
    comparative = (
        next((token for token in relation.tokens if token.word in _MEASURED), None) if relation else None
    )
    return [Bound(relation_of(words) if words else "==", limit, comparative)]


def compared(relation: str, left: f.Term, right: f.Term) -> f.Formula:
    positive = cast(f.Relation, "==" if relation == "!=" else relation)
    return negated(f.Compare(positive, left, right), relation == "!=")


def summed(parts: Sequence[f.Term]) -> f.Term:
    return reduce(lambda left, right: f.Apply("+", (left, right)), parts)


def count_of(items: Value, phrase: Phrase) -> f.Term:
    """How many things a value holds. The length of a text would be the wrong number."""
    if any(each.required().sort is f.Sort.TEXT for each in items.members):
        raise Refusal(
            f"'{phrase.text}' counts what is one text, not a list", phrase.tokens, "limit its length instead"
        )
    if isinstance(items.term, f.Field) and items.parameter is None:
        return f.Apply("count", (items.term,))
    return summed([f.Apply("length", (each.term,)) for each in items.members])


def number(phrase: Phrase, context: Context) -> Value:
    found = terms.value(phrase, context)
    is_quoted = isinstance(found.term, f.Const) and found.sort is not f.Sort.NUMBER
    if is_quoted or found.sort in (f.Sort.LIST, f.Sort.BOOLEAN):
        raise Refusal(f"{phrase.text} is not a number", phrase.tokens, "write a number, or name a value")
    return found


def within(subject: Value, bounds: Sequence[Bound], context: Context) -> f.Formula:
    return f.all_of(compared(bound.relation, *sides(subject, bound, context)) for bound in bounds)


def _measured_by(comparative: Token, subject: Value, context: Context) -> Value:
    """ "Heavier than 50" is about the weight, whatever other numbers the call has."""
    words = _MEASURED[comparative.word]
    found = [value_of(each) for each in context.arguments if each.is_number and each.is_called(words)]
    if subject.unbound is None and not words.isdisjoint(subject.names):
        return subject
    if len(found) != 1 or not (subject.unbound and names.is_the_call(subject, context)):
        message = f"no one argument of `{context.tool}` says what is '{comparative.text}'"
        raise (Refusal if found else Absent)(message, [comparative], "name it: 'if `ARGUMENT` is ...'")
    return found[0]


def sides(subject: Value, bound: Bound, context: Context) -> tuple[f.Term, f.Term]:
    """The two numbers to compare, in the same unit."""
    limit = bound.limit
    if bound.comparative:
        subject = _measured_by(bound.comparative, subject, context)
    if limit.kind == "measure":
        noun = limit.one("noun")
        counted = stems_of(noun.tokens) or ("",)
        if counted in CHARACTERS:
            return f.Apply("length", (_text_of(subject, limit, context),)), number(
                limit.parts[0], context
            ).term
        if counted[-1] not in lexicon.UNITS or (
            subject.unbound and names.arguments_named(noun.tokens, context)
        ):
            subject, limit = _counted_in(subject, noun, counted, context), limit.parts[0]
    other = number(limit, context)
    if other.unit == "money" and not context.vocabulary.is_lenient:
        _check_currency(limit, context)
    is_an_id = subject.sort is f.Sort.TEXT and other.unit == "money" and subject.names[-1:] != ("amount",)
    if subject.unbound is not None or (
        is_an_id and names.is_the_call(subject, context)
    ):  # "the order is over $5"
        names.check_is_the_call(subject, context)
        _check_is_no_weight(limit, context)
        subject = names.amount(context, limit.tokens, other.unit)
    if subject.is_time or other.is_time or other.unit == "clock":
        return times.sides(subject, other, context, limit)
    if subject.sort is f.Sort.LIST or subject.group:
        if other.unit:
            raise Refusal(
                f"a list cannot be compared with '{limit.text}'", limit.tokens, "write 'the sum of ...'"
            )
        return count_of(subject, limit), other.term
    if subject.sort is f.Sort.BOOLEAN or (subject.sort is f.Sort.TEXT and subject.names[-1:] != ("amount",)):
        raise Refusal(f"'{limit.text}' is compared with something that is not a number", limit.tokens)
    return subject.term, _in_unit_of(subject, other, limit)


def _check_is_no_weight(limit: Phrase, context: Context) -> None:
    weighs = any(each.is_number and each.is_called(_MEASURED["heavier"]) for each in context.arguments)
    if weighs and lexicon.stem(limit.words[-1]) == "pound":
        hint = "name the argument, with the bare number: 'if `ARGUMENT` is ...'"
        raise Refusal(f"'{limit.text}' could be money or a weight", limit.tokens, hint).final()


def _check_currency(limit: Phrase, context: Context) -> None:
    """ "$" reads the amount as it stands. Any other currency is a choice, where the call makes one too."""
    if "currency" in context.notes.words:
        return  # the author has seen to it
    is_named = re.search(r"[€£¥]|\b(eur|euros?|gbp|pounds?)$", limit.text.lower())
    for each in context.arguments if is_named else ():
        if each.is_called(frozenset(("currency",))) and len(each.choices) != 1:
            hint = f"write the bare number, and add 'if `{each.name}` is ...' if it is for one currency"
            raise Refusal(
                f"'{limit.text}' cannot be compared with every `{each.name}`", limit.tokens, hint
            ).final()


def _counted_in(subject: Value, noun: Phrase, counted: Stems, context: Context) -> Value:
    """What "has more than 5 passengers" counts: the subject itself, or its field of that name."""
    is_general = subject.sort is f.Sort.LIST and counted[-1] in lexicon.PERSONS | lexicon.GENERIC | {
        "entry",
        "element",
    }
    if counted != subject.names[-len(counted) :] and not is_general:
        is_record = subject.parameter is None and subject.unbound is None
        subject = terms.member(subject, terms.exactly(noun.tokens) if is_record else noun.tokens, context)
    is_field = (
        subject.required().sort is f.Sort.ANY
        and subject.parameter is None
        and not isinstance(subject.term, f.Fact)
    )
    return replace(subject, sort=f.Sort.LIST) if is_field else subject


def _in_unit_of(subject: Value, other: Value, limit: Phrase) -> f.Term:
    if subject.unit in lexicon.SECONDS and other.unit in lexicon.SECONDS and isinstance(other.term, f.Const):
        return terms.constant(Decimal(times.seconds(other, limit).value) / lexicon.SECONDS[subject.unit])
    if (subject.unit, other.unit) == ("month", "year") and isinstance(other.term, f.Const):
        return terms.constant(other.term.value * 12)
    if subject.unit and other.unit and subject.unit != other.unit:
        raise Refusal(
            f"'{limit.text}' is not in the argument's unit", limit.tokens, f"give it in {subject.unit}s"
        )
    if (
        other.unit in (*lexicon.SECONDS, "ms", "cent")
        and not subject.unit
        and isinstance(subject.term, f.Arg)
    ):
        described = stems(subject.parameter.description) if subject.parameter else ()
        if other.unit not in map(lexicon.UNITS.get, described):
            message = f"nothing says that `{subject.term.name}` is in {other.unit}s"
            raise Refusal(message, limit.tokens, "write the bare number, in the argument's own unit").final()
    if other.unit == "percent" and not subject.unit and lexicon.MONEY_ARGUMENTS & set(subject.names):
        raise Refusal(
            f"it is not clear what '{limit.text}' is a share of", limit.tokens, "write '10% of ...'"
        )
    return other.term


def _text_of(subject: Value, limit: Phrase, context: Context) -> f.Term:
    if subject.unbound is None:
        return subject.term
    names.check_is_the_call(subject, context)
    texts = [each for each in context.of_kind("words") if not each.is_identifier and not each.choices]
    texts = [each for each in texts if each.name in ("body", "text", "content", "message")] or texts
    if len(texts) != 1:
        raise Refusal(f"it is not clear which text '{limit.text}' limits", limit.tokens, "name the argument")
    return texts[0].term
