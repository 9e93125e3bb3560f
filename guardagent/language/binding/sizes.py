"""Binds a quantity among a verb's objects: "more than $200", "at most 3 guests"."""

from dataclasses import dataclass, replace

from guardagent.language import lexicon
from guardagent.language.arguments import Argument
from guardagent.language.binding import names, nouns, quantities, referents
from guardagent.language.binding.context import Context, Value, unbound, value_of, value_of_all
from guardagent.language.binding.reading import Reading
from guardagent.language.phrase import Phrase, wrapped
from guardagent.language.tokens import Misparse, Refusal, written
from guardagent.language.vocabulary import Stems, stems_of
from guardagent.logic import formula as f

_COUNTABLE = (f.Sort.NUMBER, f.Sort.INTEGER, f.Sort.LIST)
_QUANTITIES = lexicon.COUNT_ARGUMENTS - {"unit", "size"} | {"share"}
_PEOPLE = lexicon.PERSONS | {"attendee", "participant"}


@dataclass(frozen=True)
class Size:
    """Bounds on a number in the call or, where `amount` is None, on the number of calls."""

    amount: f.Term | None
    bounds: tuple[tuple[str, f.Term], ...]
    phrase: Phrase

    def of(self, amount: f.Term) -> f.Formula:
        return f.all_of(quantities.compared(relation, amount, limit) for relation, limit in self.bounds)

    @property
    def per_call(self) -> f.Formula:
        if self.amount is None:
            raise Refusal(f"'{self.phrase.text}' counts calls, which cannot be done here", self.phrase.tokens)
        return self.of(self.amount)


def size_of(phrase: Phrase, reading: Reading, is_the_object: bool) -> tuple[Size, f.Formula]:
    """The bounds, and what the counted noun says of the call: "more than 3 urgent emails"."""
    context, quantity = reading.context, phrase.one("quantity")
    bounds = quantities.bounds_of(quantity)
    limit = bounds[-1].limit
    noun = limit.find("noun") if limit.kind == "measure" else None
    scope: f.Formula = f.TRUE
    subject: Value | None
    if noun is not None and not _is_unit(noun, context):
        subject, scope = _counted(noun, reading, is_the_object and phrase.tokens[0] is quantity.tokens[0])
        if limit.tokens[0].unit and not names.argument_value(noun.tokens, context):
            subject = unbound(Misparse(phrase.tokens))  # "20% discount" counts no discounts
        bounds = [
            replace(each, limit=each.limit.parts[0]) if each.limit.kind == "measure" else each
            for each in bounds
        ]
    else:
        is_a_name = len(quantity.tokens) == 1 and not limit.tokens[0].unit  # "to 123" is no size
        is_a_pronoun = phrase.words == ("one",)
        if is_a_pronoun or (is_a_name and not is_the_object and phrase.word in ("to", "at", "for", "with")):
            raise Misparse(phrase.tokens)
        if is_a_name and len(phrase.tokens) == 1 and any(each.sort is f.Sort.TEXT for each in reading.focus):
            raise Misparse(phrase.tokens)  # "door 9" is a name
        is_length = noun is not None and stems_of(noun.tokens) in quantities.CHARACTERS
        # In "channel messages", the channel is not what is long.
        is_a_modifier = reading.noun.argument and stems_of(reading.noun.argument) != reading.noun.topic
        measured = [
            each for each in reading.focus if (is_length and not is_a_modifier) or each.sort in _COUNTABLE
        ]
        subject = value_of_all(measured) if measured else unbound(Misparse(phrase.tokens))
    if subject is None and bounds[0].comparative:
        raise Misparse(phrase.tokens)
    if subject is None:
        limits = tuple((each.relation, quantities.number(each.limit, context).term) for each in bounds)
        return Size(None, limits, phrase), scope
    sides = [quantities.sides(subject, each, context) for each in bounds]
    if is_the_object and {"over", "above", "under", "below", "at"}.isdisjoint(phrase.words[:1]):
        _check_is_no_unit_price(sides[0][0], bounds[0].relation, phrase, context)
    limits = tuple((each.relation, right) for each, (_, right) in zip(bounds, sides, strict=True))
    return Size(sides[0][0], limits, phrase), scope


def _check_is_no_unit_price(amount: f.Term, relation: str, phrase: Phrase, context: Context) -> None:
    """To buy "more than $500" is about the price times the quantity."""
    if context.vocabulary.is_lenient:
        return
    counts = [each for each in context.arguments if each.is_number and each.is_called(_QUANTITIES)]
    if isinstance(amount, f.Arg) and amount.name in ("price", "unit_price") and counts and relation != "<":
        hint = f"write 'if `{amount.name}` times `{counts[0].name}` is ...', or 'if `{amount.name}` is ...'"
        raise Refusal(f"'{phrase.text}' could be the price of one or of all", phrase.tokens, hint).final()


def check_agree(one: Size, other: Size) -> None:
    """ "Over 10 000" and "$100 to $200" must not become two tests that no number passes."""
    if one.amount == other.amount and any(relation == "==" for relation, _ in (*one.bounds, *other.bounds)):
        tokens = [*one.phrase.tokens, *other.phrase.tokens]
        hint = "write a number as 10,000, and a range as 'between 100 and 200'"
        raise Refusal(f"'{written(tokens)}' is not one number or range", tokens, hint).final()


def _is_unit(noun: Phrase, context: Context) -> bool:
    words = stems_of(noun.tokens)
    is_unit = (
        len(words) == 1 and words[0] in lexicon.UNITS and not names.arguments_named(noun.tokens, context)
    )
    return is_unit or words in quantities.CHARACTERS


def _counted(noun: Phrase, reading: Reading, may_count_calls: bool) -> tuple[Value | None, f.Formula]:
    """What "3 guests" counts: a list, a number, or (None) calls."""
    context, words = reading.context, stems_of(noun.tokens)
    named = names.argument_value(noun.tokens, context)
    if named and (
        named.sort is f.Sort.LIST or named.group or (named.sort in _COUNTABLE and named.names[-1] != "id")
    ):
        return named, f.TRUE
    lists = [each for each in context.arguments if each.is_list and not each.nested]
    counts = [
        each
        for each in context.arguments
        # A `party_size` is a number of people, but a shoe's `size` is no number of shoes.
        if each.is_number and each.is_called(lexicon.COUNT_ARGUMENTS)
        if each.stems != ("size",) or words[-1] in _PEOPLE
    ]
    if general := _counted_in_general(words, lists, counts, context):
        return value_of_all([value_of(each) for each in general]), f.TRUE
    analysed = nouns.analyse(wrapped("thing", noun), context)
    if analysed.tools is not None and context.tool not in analysed.tools:
        return None, f.FALSE
    scope, reading.noun = referents.take(analysed, reading), analysed
    measured = names.argument_value(analysed.argument, context) if analysed.argument else None
    if (
        measured
        and analysed.argument[-1] is noun.tokens[-1]
        and measured.sort in _COUNTABLE
        and measured.names[-1] != "id"
    ):
        return measured, scope  # "2 non-billable hours"
    is_a_thing = words[-1] not in lexicon.GENERIC - {"item"} and not names.is_action(words[-1], context)
    if len(counts) == 1 and is_a_thing:
        return value_of(counts[0]), scope
    if len(lists) == 1 and lists[0].kind == analysed.kind != "":
        return value_of(lists[0]), scope
    # One call may hold "three cookies", so things are not counted by counting calls.
    is_a_call = analysed.tools is not None or not (
        (analysed.things and not analysed.kind) or (analysed.argument and lists)
    )
    if not (may_count_calls and is_a_call):
        hint = "name a number or a list among the arguments, or count calls: 'more than 3 times'"
        raise Refusal(
            f"no argument of `{context.tool}` says how many '{noun.text}' there are", noun.tokens, hint
        )
    return None, scope


def _counted_in_general(
    words: Stems, lists: list[Argument], counts: list[Argument], context: Context
) -> list[Argument]:
    """The arguments behind "3 people" or "3 units", which name none."""
    if len(words) > 1 or (words[0] in context.vocabulary.tool_words[context.tool] and not counts):
        return []
    only = (counts or lists) if len(counts or lists) == 1 else []
    if words[0] in ("people", "person"):
        groups = [
            each for each in context.arguments if each.is_called(_PEOPLE) and (each.is_list or each.is_number)
        ]
        return names.recipients(context) or groups or only
    return only if words[0] in ("unit", "copy", "item", "piece", "share") else []
