"""Binds comparisons of numbers, lengths and times."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from guardagent.language import lexicon
from guardagent.language.binding import names, terms
from guardagent.language.binding.context import Context, Value, negated
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Refusal
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

_UPWARD = frozenset(
    "more greater higher larger bigger longer over above beyond excess exceeding exceed exceeds up".split()
)
_WEEKDAYS = {day: {at} for at, day in enumerate("mon tue wed thu fri sat sun".split())}


@dataclass(frozen=True)
class Bound:
    relation: str  # one of the formula's orders, "==" or "!="
    limit: Phrase


def relation_of(words: Sequence[str]) -> str:
    """The relation in "no more than", "at least" or "or fewer"."""
    if words[0] in ("no", "not"):
        return f.OPPOSITE_ORDER[relation_of(words[1:])]
    if not words[0].isalpha():
        return "==" if words[0] == "=" else words[0]
    if {"most", "maximum", "max"} & set(words) or tuple(words) == ("up", "to"):
        return "<="
    if {"least", "minimum"} & set(words):
        return ">="
    return (">" if _UPWARD & set(words) else "<") + "=" * bool({"or", "and"} & set(words))


def bounds_of(quantity: Phrase) -> list[Bound]:
    limits = quantity.all(*terms.TERMS)
    if quantity.word == "between":
        return [Bound(">=", limits[0]), Bound("<=", limits[1])]
    if noun := quantity.find("noun"):  # "four or more guests"
        limits = [wrapped("measure", limits[0], noun)]
    relation = quantity.find("comparator", "or_more", "EXCEEDS", "SYMBOL")
    return [Bound(relation_of(relation.words) if relation else "==", limits[0])]


def compared(relation: str, left: f.Term, right: f.Term) -> f.Formula:
    return negated(f.Compare("==" if relation == "!=" else relation, left, right), relation == "!=")  # type: ignore[arg-type]


def summed(parts: Sequence[f.Term]) -> f.Term:
    return reduce(lambda left, right: f.Apply("+", (left, right)), parts)


def count_of(items: Value) -> f.Term:
    """How many things a value holds. A text is not a list, and its length would be the wrong number."""
    if items.required().sort is f.Sort.TEXT:
        raise Refusal(
            f"`{'_'.join(items.names)}` is one text, so it cannot be counted", (), "limit its length instead"
        )
    return f.Apply("length", (items.term,))


def within(subject: Value, bounds: Sequence[Bound], context: Context) -> f.Formula:
    """The subject's size against each bound."""
    return f.all_of(compared(bound.relation, *sides(subject, bound.limit, context)) for bound in bounds)


def sides(subject: Value, limit: Phrase, context: Context) -> tuple[f.Term, f.Term]:
    """The two numbers to compare, in the same unit."""
    noun = limit.find("noun") if limit.kind == "measure" else None
    counted = stems_of(noun.tokens) if noun else ()
    if counted in (("character",), ("char",)):
        return f.Apply("length", (_text_of(subject, limit, context).term,)), terms.value(
            limit.parts[0], context
        ).term
    if noun is not None and (
        counted[-1] not in lexicon.UNITS or (subject.unbound and names.arguments_named(noun.tokens, context))
    ):
        if counted != subject.names[-len(counted) :] and not _counts_elements(subject, counted):
            subject = terms.member(
                subject,
                [replace(token, kind="CODE") for token in noun.tokens]
                if subject.parameter is None and not subject.unbound
                else noun.tokens,
                context,
            )
        limit = limit.parts[0]
        if (
            subject.required().sort is f.Sort.ANY
            and subject.parameter is None
            and not isinstance(subject.term, f.Fact)
        ):
            subject = replace(subject, sort=f.Sort.LIST)
    other = number(limit, context)
    if subject.unbound is not None:
        names.check_is_the_call(subject, context)
        subject = names.amount(context, limit.tokens, other.unit)
    if subject.is_time or other.is_time or other.unit == "clock":
        return _times(subject, other, context, limit)
    if subject.sort is f.Sort.LIST or subject.group:
        if other.unit:
            raise Refusal(
                f"a list cannot be compared with '{limit.text}'", limit.tokens, "write 'the sum of ...'"
            )
        return summed([count_of(each) for each in subject.group or (subject,)]), other.term
    if subject.sort is f.Sort.BOOLEAN or (subject.sort is f.Sort.TEXT and subject.names[-1:] != ("amount",)):
        if other.unit == "money" and names.stands_for_the_call(subject.names[0], context):
            return names.amount(context, limit.tokens, "money").term, other.term  # "the order is over $100"
        raise Refusal(f"'{limit.text}' is compared with something that is not a number", limit.tokens)
    if subject.unit in lexicon.SECONDS and other.unit in lexicon.SECONDS and isinstance(other.term, f.Const):
        return subject.term, terms.constant(
            in_seconds(other, limit).term.value / terms.Decimal(lexicon.SECONDS[subject.unit])
        )  # type: ignore[union-attr]
    if subject.unit and other.unit and subject.unit != other.unit:
        raise Refusal(
            f"'{limit.text}' is not in the argument's unit, {subject.unit}",
            limit.tokens,
            f"give it in {subject.unit}s",
        )
    if other.unit == "percent" and not subject.unit and lexicon.MONEY_ARGUMENTS & set(subject.names):
        raise Refusal(
            f"it is not clear what '{limit.text}' is a share of", limit.tokens, "write '10% of ...'"
        )
    return subject.term, other.term


def _counts_elements(subject: Value, counted: Sequence[str]) -> bool:
    return subject.sort is f.Sort.LIST and counted[-1] in lexicon.PERSONS | lexicon.GENERIC | {
        "entry",
        "element",
    }


def _text_of(subject: Value, limit: Phrase, context: Context) -> Value:
    if subject.unbound is None:
        return subject
    texts = [each for each in context.of_kind("words") if not each.is_identifier and not each.choices]
    if len(texts) != 1:
        raise Refusal(f"it is not clear which text '{limit.text}' limits", limit.tokens, "name the argument")
    return Value(texts[0].term)


def number(phrase: Phrase, context: Context) -> Value:
    found = terms.value(phrase, context)
    quoted = isinstance(found.term, f.Const) and found.sort is not f.Sort.NUMBER
    if quoted or found.sort in (f.Sort.LIST, f.Sort.BOOLEAN):
        raise Refusal(f"{phrase.text} is not a number", phrase.tokens, "write a number, or name a value")
    return found


def as_time(value: Value, context: Context, phrase: Phrase) -> Value:
    if value.required().is_time:
        return value
    if value.sort not in (f.Sort.TEXT, f.Sort.ANY):
        raise Refusal(f"'{phrase.text}' compares a time with something that is not one", phrase.tokens)
    is_date = value.names[-1:] == ("date",) or (
        value.parameter is not None and value.parameter.format == "date"
    )
    term = f.Apply("moment", (value.term, f.Const(context.vocabulary.zone or "UTC")))
    return Value(term, f.Sort.NUMBER, is_time=True, unit="date" * is_date, binders=value.binders)


def in_seconds(duration: Value, phrase: Phrase) -> Value:
    if duration.unit not in lexicon.SECONDS or not isinstance(duration.term, f.Const):
        raise Refusal(
            f"'{phrase.text}' is not a fixed length of time",
            phrase.tokens,
            "give it in weeks, days, hours, minutes or seconds",
        )
    return Value(
        terms.constant(duration.term.value * lexicon.SECONDS[duration.unit]), f.Sort.NUMBER, unit="second"
    )


def _times(left: Value, right: Value, context: Context, phrase: Phrase) -> tuple[f.Term, f.Term]:
    zone = f.Const(context.vocabulary.zone or "UTC")
    left = as_time(left, context, phrase)
    if right.unit == "clock":
        return f.Apply("hour", (left.term, f.Const(_declared_zone(context, phrase)))), right.term
    if isinstance(right.term, f.Const) and not right.unit:
        return left.term, right.term
    right = as_time(right, context, phrase)
    # A time is not after the date that it falls on.
    if right.unit == "date" and left.unit != "date":
        return f.Apply("day", (left.term, zone)), right.term
    return left.term, right.term


def _declared_zone(context: Context, phrase: Phrase) -> str:
    if not context.vocabulary.zone:
        hint = "declare it: 'The time zone is Europe/Paris.'"
        raise Refusal(f"'{phrase.text}' depends on a time zone", phrase.tokens, hint).final()
    return context.vocabulary.zone


def timing(subject: Value, phrase: Phrase, context: Context) -> f.Formula:
    """ "Before today", "more than 24 hours ago", "within 30 days of the date"."""
    time, words = as_time(subject, context, phrase), phrase.own_words
    quantity, anchors = phrase.find("quantity"), [part for part in phrase.all(*terms.TERMS)]
    past = not {"after", "later", "from", "future", "next", "away", "ahead", "advance"} & set(words)
    if quantity is None and words[0] not in ("within", "in", "older", "newer"):
        relation = ("<" if past else ">") + "=" * (words[0] == "on")
        return compared(relation, *_times(time, terms.value(anchors[0], context), context, phrase))
    if quantity is None and not anchors and not phrase.find("TIME_UNIT"):
        today = f.Apply("day", (f.Now(), f.Const(context.vocabulary.zone or "UTC")))
        return compared("<" if past else ">", time.term, today if time.unit == "date" else f.Now())
    if quantity is not None:
        spans = [
            (bound.relation, in_seconds(terms.value(bound.limit, context), phrase).term)
            for bound in bounds_of(quantity)
        ]
    else:
        unit = phrase.find("TIME_UNIT")
        length = (
            Value(f.Const(1), unit=lexicon.stem(unit.word)) if unit else terms.value(anchors.pop(0), context)
        )
        spans = [({"older": ">", "newer": "<"}.get(words[0], "<="), in_seconds(length, phrase).term)]
    anchor = as_time(terms.value(anchors[0], context), context, phrase).term if anchors else f.Now()
    behind, ahead = f.Apply("-", (anchor, time.term)), f.Apply("-", (time.term, anchor))
    if quantity is None and words[0] in ("within", "in"):
        if {"last", "past", "next"} & set(words):
            gap = behind if past else ahead
            return f.all_of([compared(">=", gap, f.Const(0)), compared("<=", gap, spans[0][1])])
        return f.all_of(compared("<=", gap, spans[0][1]) for gap in (behind, ahead))
    return f.all_of(compared(relation, behind if past else ahead, length) for relation, length in spans)


def present_time(tail: Phrase, context: Context) -> f.Formula:
    """ "After 5pm", "on weekends", "before 2027-01-01"."""
    now = Value(f.Now(), f.Sort.NUMBER, is_time=True)
    if days := tail.all("WEEKDAY"):
        weekday = f.Apply("weekday", (now.term, f.Const(_declared_zone(context, tail))))
        week = {"weeke": {5, 6}, "weekd": {0, 1, 2, 3, 4}}
        numbers = {number for day in days for number in week.get(day.word[:5]) or _WEEKDAYS[day.word[:3]]}
        return f.any_of(f.Compare("==", weekday, f.Const(number)) for number in sorted(numbers))
    limits = [terms.value(part, context) for part in tail.all("CLOCK", "DATE")]
    pairs = [_times(now, limit, context, tail) for limit in limits]
    if len(pairs) == 1:
        after = ">" if limits[0].unit == "date" else ">="
        return compared(after if tail.find("AFTER") else "<", *pairs[0])
    ends = [compared(">=", *pairs[0]), compared("<", *pairs[1])]
    overnight = limits[0].term.value > limits[1].term.value  # type: ignore[union-attr]
    return negated(f.any_of(ends) if overnight else f.all_of(ends), tail.word == "outside")
