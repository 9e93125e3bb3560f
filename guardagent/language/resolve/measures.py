"""Resolves a bound: which number of the call it is on, in what unit, and over which calls."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from guardagent.acts.conventions import Unit, keys_listing, listed, units
from guardagent.acts.lemmas import is_plural, lemmas_of
from guardagent.acts.slots import MONEY, Slot
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt, Edit, code
from guardagent.language.resolve import holders, keys, names, suggestions, terms, times
from guardagent.language.resolve.scope import Scope, Value, on_each, value_of
from guardagent.language.tokens import Tokens, lemmas_in, written
from guardagent.logic import formula as f

_FEW = 20  # with no currency sign, a limit this small is not about money
_CALLS = Value(f.Const(1), f.Sort.INTEGER)
_SECOND = units()["second"]


def compared(relation: str, left: f.Term, right: f.Term) -> f.Formula:
    return f.Compare(relation, left, right)  # type: ignore[arg-type]


def resolve(bound: n.Compare, scope: Scope) -> b.Binding:
    limits = [_limit(term, scope) for _, term in bound.bounds]
    if troubles := [each.trouble for each in limits if each.trouble]:
        return troubles[0]
    stated = bound.bounds[-1][1]
    amount = stated if isinstance(stated, n.Amount) else None
    if any(each.time for each in limits) or (scope.subject.time and not amount):
        return b.every(
            times.compared(relation, scope.subject, limit, scope, bound.tokens)
            for (relation, _), limit in zip(bound.bounds, limits, strict=True)
        )
    is_spread = scope.spread.limit is not None and scope.spread.limit in (
        token for _, term in bound.bounds for token in term.tokens
    )
    measured = _CALLS if bound.counts_calls else _measured(bound, amount, limits[-1].unit, is_spread, scope)
    if measured.trouble or measured.term is None:
        return measured.trouble or b.NO
    taken = [*bound.dimension, *measured.tokens, *(token for each in limits for token in each.tokens)]
    bounds = []
    for (relation, term), limit in zip(bound.bounds, limits, strict=True):
        converted = _in_unit_of(
            measured, replace(limit, unit=limit.unit or limits[-1].unit), term.tokens, scope
        )
        if isinstance(converted, b.Unsure):
            return b.every([b.spent(taken), converted])
        bounds.append((relation, converted))
    if measured is _CALLS or is_spread:
        counted = _over_calls(bound, measured, bounds, scope.spread if is_spread else n.Spread(), scope)
        if counted is not None:
            return b.every([b.spent(taken), counted])
        taken += [*scope.spread.tokens, *(token for noun in scope.spread.per for token in noun)]

    def test(value: Value) -> b.Binding:
        assert value.term is not None
        parts = [compared(relation, value.term, limit) for relation, limit in bounds]
        return b.Atom(f.any_of(parts) if bound.is_either else f.all_of(parts), tuple(taken))

    if measured is _CALLS:  # one call is one thing
        return b.Atom(f.Truth(all(relation[0] == "<" for relation, _ in bounds)), tuple(taken))
    return terms.quantified(limits[-1], scope, lambda *_: on_each(measured, scope, test))


def _limit(term: n.Term, scope: Scope) -> Value:
    if not isinstance(term, n.Amount):
        found = terms.required(term, scope)
        is_text = isinstance(found.term, f.Const) and found.sort is f.Sort.TEXT
        if not found.trouble and (is_text or found.sort in (f.Sort.BOOLEAN, f.Sort.LIST) or found.others):
            return Value(trouble=b.unsure(f"'{written(term.tokens)}' is not a number", term.tokens))
        return found
    unit = terms.unit_of(term)
    return Value(
        terms.number_of(term.number),
        f.Sort.NUMBER,
        unit=unit,
        tokens=(term.number, *term.noun[: terms.names_a_unit(term)]),
    )


def _in_unit_of(measured: Value, limit: Value, tokens: Tokens, scope: Scope) -> f.Term | b.Unsure:
    assert limit.term is not None
    ours, theirs, slot = limit.unit, measured.unit, measured.slot
    if ours is None or not isinstance(limit.term, f.Const) or (slot is None and theirs is None):
        return limit.term
    if theirs is None and slot is not None:
        if (ours.measure in ("temperature", "share") and not slot.is_called("count")) or (
            ours.measure == "calendar" and slot.is_called("age")
        ):
            return limit.term
        sizes = (
            [ours.name, *suggestions.units_like(ours.measure)]
            if ours.measure != "money"
            else ["cent", "dollar"][:: 1 if "minor" in slot.words else -1]
        )
        edits = (
            Edit(f"In {name}s", adds=f"The {code(slot.name)} of {code(scope.tool.name)} is in {name}s.")
            for name in dict.fromkeys(sizes)
        )
        return b.Unsure(
            Doubt(
                f"nothing says in what unit {code(slot.name)} of {code(scope.tool.name)} is",
                tokens,
                tuple(edits),
            )
        )
    assert theirs is not None
    if ours.measure != theirs.measure or {ours.name, theirs.name} == {"celsius", "fahrenheit"}:
        return b.unsure(
            f"'{written(tokens)}' is in another unit than the argument, whose unit is {theirs.name}", tokens
        )
    is_foreign = tokens[0].text[0] in "€£¥" or tokens[-1].word.startswith(("eur", "gbp"))
    if is_foreign and any("currency" in each.words for each in scope.tool.slots):
        edit = Edit("In whatever currency the call has", replaces=tokens, by=f"${tokens[0].number}")
        return b.Unsure(
            Doubt(
                f"{code(scope.tool.name)} takes several currencies, and the guard converts none",
                tokens,
                (edit,),
            )
        )
    return terms.constant(Decimal(limit.term.value) * ours.size / theirs.size)


def _length(value: Value, unit: Unit | None = None) -> Value:
    def one(each: Value) -> Value:
        assert each.term is not None
        if (
            isinstance(each.term, f.Each) and each.slot and each.slot.parameter.items
        ):  # a list in each element
            return replace(
                each,
                term=replace(
                    each.term, value=f.Apply("length", (f.Otherwise(each.term.value, f.Const("")),))
                ),
                others=(),
                slot=None,
            )
        if isinstance(each.term, f.Field) and each.slot and not each.slot.is_required:
            each = replace(each, term=f.Otherwise(each.term, f.Const("")), slot=None)
        return replace(
            each,
            term=f.Apply("length", (each.node,)),
            sort=f.Sort.INTEGER,
            unit=unit,
            others=(),
            slot=None if each.sort is f.Sort.LIST else each.slot,
        )

    first, *others = map(one, value.members)
    return replace(first, others=tuple(others))


def _characters(value: Value) -> Value:
    """The length of a text. One that is left out has none."""
    if value.sort is f.Sort.LIST and value.term:  # of each element
        lengths = f.Each(
            "each", f.Apply("flatten", (value.term,)), f.TRUE, f.Apply("length", (f.Var("each"),))
        )
        return Value(lengths, f.Sort.LIST, unit=units()["character"], tokens=value.tokens)
    filled = [
        replace(each, term=f.Otherwise(each.term, f.Const("")), slot=None)
        if each.slot and each.term and not each.slot.is_required and not each.slot.is_list
        else each
        for each in value.members
    ]
    return _length(replace(filled[0], others=tuple(filled[1:])), units()["character"])


def _measured(
    bound: n.Compare, amount: n.Amount | None, unit: Unit | None, is_spread: bool, scope: Scope
) -> Value:
    subject = scope.subject
    noun = amount.noun[terms.names_a_unit(amount) :] if amount else ()
    noun = tuple(each for each in noun or bound.dimension[1:] if each.word != "'s")
    is_length = unit is not None and unit.measure == "text"
    if isinstance(subject.term, f.Lookup) and noun and not names.slots_named(noun, scope):
        subject = replace(subject, is_call=False)
    elif subject.record and noun and not names.slots_named(noun, scope):
        subject = replace(terms.it(n.Thing(determiner="it", tokens=noun), scope), is_call=False)
    if subject.is_open and not (subject.is_call and noun and not is_length):
        if (found := _of_the_subject(subject, noun, unit, bound, scope)) is not None:
            return found
        if (
            not subject.is_call
            and not bound.counts_things
            and not (
                subject.slot and subject.slot.is_called("recipient") and unit and unit.measure == "money"
            )
        ):
            return Value(
                trouble=b.Gap(
                    bound.tokens,
                    lambda: Doubt(
                        f"'{written(bound.tokens)}' is said of something that is no number", bound.tokens
                    ),
                )
            )
    if (
        subject.slot
        and not (
            noun
            or unit
            or bound.counts_things
            or bound.dimension
            or subject.is_settled
            or subject.slot.is_identifier
            or subject.slot.is_list
            or subject.slot.is_called("recipient")
        )
        and not subject.slot.is_required
    ):
        return Value(
            trouble=b.Gap(
                bound.tokens,
                lambda: Doubt(
                    f"'{written(bound.tokens)}' is said of something that is no number", bound.tokens
                ),
            )
        )
    if is_length:
        slots = [each for each in holders.prose(scope) if not each.has_fields] or [
            each for each in scope.tool.slots if each.is_text
        ]
        slots = [each for each in slots if each.is_called("main_text")] or slots
        return _characters(value_of(slots)) if len(slots) == 1 else _which(bound, slots, scope)
    if not subject.is_call and subject.term is None:
        return Value(trouble=subject.trouble)
    return _of_the_call(bound, amount, noun, unit, is_spread, scope)


def _of_the_subject(
    subject: Value, noun: Tokens, unit: Unit | None, bound: n.Compare, scope: Scope
) -> Value | None:
    slot = subject.slot
    if (
        noun and slot is None and subject.sort is f.Sort.ANY and unit is None
    ):  # "the request has at least 2 approvals"
        return Value(f.Apply("count", (f.Field(subject.term, terms.field_name(noun)),)), tokens=noun)  # type: ignore[arg-type]
    if noun and (
        slot is None or not set(lemmas_in(noun)) <= {*slot.words, *lemmas_of(slot.parameter.description)}
    ):
        return None
    is_exact = bool(subject.tokens) and subject.tokens[-1].kind == "CODE"
    subject = replace(subject, tokens=noun)
    if unit is not None and unit.measure == "text":
        return (
            _characters(subject)
            if subject.sort in (f.Sort.TEXT, f.Sort.ANY, f.Sort.LIST) and not (slot and slot.has_fields)
            else None
        )
    if slot is None:
        return (
            _length(subject)
            if subject.sort is f.Sort.LIST
            else None
            if subject.sort is f.Sort.BOOLEAN
            else subject
        )
    if (
        slot.is_number
        or (slot.parameter.type in ("number", "integer") and not subject.is_call)
        or (is_exact and slot.is_text and not slot.is_list and not slot.is_called("prose"))
    ):
        return subject
    inner = [each for each in scope.tool.slots if each.parent is slot and each.is_number]
    if len(inner) == 1 and not slot.is_list:
        return value_of(inner, tokens=noun)
    if slot.is_list and unit is None and (bound.counts_things or not subject.is_call):
        return _length(subject)
    return subject if slot.parameter.type == "any" and not (subject.is_call or slot.has_fields) else None


def _is_a_count(slot: Slot) -> bool:
    return slot.is_number and (
        "_".join(slot.words) in listed("arguments.count")
        or slot.words[-1:] in (("quantity",), ("count",))
        or slot.words[:1] in (("number",), ("n",))
    )


def _of_the_call(
    bound: n.Compare, amount: n.Amount | None, noun: Tokens, unit: Unit | None, is_spread: bool, scope: Scope
) -> Value:
    numbers = [each for each in scope.tool.slots if each.is_number]
    own = [scope.act.slot] if scope.act and scope.act.source == "argument" and scope.act.slot else []
    if noun:
        found = [
            each
            for each in names.slots_named(noun, scope)
            if each.is_number or each.is_list or each.parameter.type == "integer"
        ]
        found = found or [
            each
            for each in numbers
            if set(lemmas_in(noun)) <= set(each.words)
            and (unit is None or (each.unit and each.unit.measure == unit.measure))
        ]
        named = {key for each in bound.dimension[:1] for key in keys_listing("dimensions", each.word)}
        found = found or [
            each
            for each in numbers
            if not named.isdisjoint(each.words)
            and set(lemmas_in(noun)) <= set(lemmas_of(each.parameter.description))
        ]
        found = found or [
            each
            for each in numbers
            if unit is None
            and not each.parent
            and _is_a_count(each)
            and lemmas_in(noun)[-1] in (*lemmas_of(each.parameter.description)[:10], "result")
        ]
        if len(found) == 1:
            value = value_of(found, tokens=noun)
            return value if found[0].is_number or not found[0].is_list else _length(value)
        if (
            len(own) == 1
            and own[0].is_number
            and set(lemmas_in(noun)) <= set(lemmas_of(own[0].parameter.description))
        ):
            return value_of(own, tokens=noun)
        if noun[0].word != "off":
            return Value(
                trouble=b.Gap(
                    noun,
                    lambda: suggestions.which_argument(
                        noun, [each for each in scope.peer_slots if each.is_number or each.is_list], scope
                    ),
                )
            )
    if bound.counts_things:
        is_the_act = names.is_action(
            scope.topic[-1:], scope.tool
        )  # a `quantity` is of goods, and not of orders
        counts = [
            each
            for each in numbers
            if _is_a_count(each) and each.parent is None and not (is_the_act and each.core == ("quantity",))
        ]
        lists = [each for each in own if each.is_list] or [
            each
            for each in scope.tool.slots
            if each.parameter.type == "array"
            and each.is_required
            and not each.parent
            and (not each.core or each.core[-1:] == scope.topic[-1:] or each.is_identifier)
        ][:1]
        if (lists or len(counts) == 1) and not (is_the_act and scope.vocabulary.only_reads(scope.tool)):
            return _length(value_of(lists)) if lists else value_of(counts)
        is_reading = scope.vocabulary.only_reads(scope.tool) and is_plural(
            scope.tool.name.lower().rpartition("_")[2]
        )
        return (
            _which(bound, numbers, scope)
            if (counts or is_reading) and not (is_the_act and scope.vocabulary.only_reads(scope.tool))
            else _CALLS
        )
    if dimensions := [key for each in bound.dimension[:1] for key in keys_listing("dimensions", each.word)]:
        numbers = [
            each
            for each in numbers
            if dimensions[0] in each.words or (dimensions[0] == "price" and each.is_called("money"))
        ]
    elif unit is not None:
        alike = [each for each in numbers if each.unit and each.unit.measure == unit.measure]
        if not alike and unit.measure == "time" and (span := _span(scope)):
            return span
        plain = [each for each in numbers if not each.unit and not _is_a_count(each)]
        numbers = alike or (
            plain
            if len(plain) == 1 and unit.measure != "share"
            else [each for each in plain if "rate" in each.words]
        )
    elif own and own[0].is_number:
        numbers = own
    elif (
        is_spread and amount and not scope.event.verb and not scope.spread.is_total
    ):  # "limit refunds to 3 per day"
        is_no_sum = (amount.number.number or 0) <= _FEW and all(each.unit == MONEY for each in numbers)
        if (
            is_no_sum
            or not any(each.unit or _is_a_count(each) for each in numbers)
            or amount.number.text.isalpha()
        ):
            return _CALLS
        return _which(bound, numbers, scope, could_count=True)
    numbers = list(_likeliest(numbers, unit, scope))
    counts = [
        each
        for each in scope.tool.slots
        if each.is_number
        and not each.unit
        and each.is_required
        and (_is_a_count(each) or is_plural(each.name))
    ]
    is_of_goods = any(
        isinstance(each, n.Place) and each.preposition == "of" for each in keys.phrases_of(scope.event)
    )
    if (
        len(numbers) == 1
        and numbers[0].words[-1] == "price"
        and counts
        and not (
            ((scope.subject.names or scope.subject.term) and not is_of_goods)
            or dimensions
            or bound.tokens[0].word.startswith(("pric", "cost", "at"))
        )
        and len(bound.bounds) == 1
    ):
        price, limit = code(numbers[0].path), f"{bound.bounds[0][0]} {written(bound.bounds[0][1].tokens)}"
        edits = (
            suggestions.meaning(bound.tokens, f"{each} {limit}")
            for each in (f"{price} times {code(counts[0].path)}", price)
        )
        return Value(
            trouble=b.every(
                [
                    b.spent(bound.tokens),
                    b.Unsure(
                        Doubt(
                            "is this the price of one, or of all?", bound.tokens, tuple(edits), is_final=True
                        )
                    ),
                ]
            )
        )
    return (
        value_of(numbers, tokens=noun)
        if len(numbers) == 1
        else _which(bound, numbers, scope, is_spread and unit is None)
    )


def _likeliest(numbers: Sequence[Slot], unit: Unit | None, scope: Scope) -> Sequence[Slot]:
    """Of several, the one that is named for the rule's own verb or noun, or is plainly the amount."""
    if len(numbers) < 2:
        return numbers
    said = {scope.verb, *scope.subject.names}
    named = [each for each in numbers if each.core and set(each.core) <= said]
    is_amount = unit is not None and unit.measure == "money"
    return (
        named
        or [each for each in numbers if is_amount and each.core == ("amount",) and not each.is_list]
        or numbers
    )


def _span(scope: Scope) -> Value | None:
    """From a call's start to its end."""
    ends = [
        [each for each in scope.tool.slots if each.is_time and word in each.words and not each.is_list]
        for word in ("start", "end")
    ]
    if any(len(each) != 1 for each in ends):
        return None
    start, end = (times.on_clock("moment", each[0].term, scope) for each in ends)
    return Value(f.Apply("-", (end, start)), f.Sort.NUMBER, unit=_SECOND)


def _which(bound: n.Compare, slots: Sequence[Slot], scope: Scope, could_count: bool = False) -> Value:
    stated = bound.bounds[-1][1].tokens
    text, unit = (
        written(stated),
        terms.unit_of(last) if isinstance(last := bound.bounds[-1][1], n.Amount) else None,
    )

    def edits(among: Sequence[Slot]) -> Iterator[Edit]:
        if could_count:
            yield Edit("It counts calls", replaces=stated, by=f"{text} times")
        for slot in suggestions.ranked_slots(scope.event.tokens, among, scope)[:5]:
            yield Edit(
                f"It limits {code(slot.path)}",
                replaces=stated,
                by=f"{written(stated[:1]) if bound.counts_things else text} {code(slot.path)}",
            )

    if slots:
        doubt = Doubt(
            f"it is not clear what '{text}' limits in {code(scope.tool.name)}", stated, tuple(edits(slots))
        )
        return Value(trouble=b.every([b.spent(bound.tokens), b.Unsure(doubt)]))

    def lacking() -> Doubt:
        among = [each for each in (*scope.tool.slots, *scope.peer_slots) if each.is_number or each.is_list]
        stated_in = (
            f"The {code(each.name)} of {code(scope.tool.name)} is in {name}s."
            for each in scope.tool.slots
            if each.is_number and unit
            for name in suggestions.units_like(unit.measure)[:2]
        )
        found = (*(Edit(each, adds=each) for each in stated_in), *edits(among))
        return Doubt(f"{code(scope.tool.name)} has no argument that '{text}' could limit", stated, found)

    return Value(trouble=b.Gap(stated[:1], lacking))


def _over_calls(
    bound: n.Compare, measured: Value, bounds: Sequence[tuple[str, f.Term]], spread: n.Spread, scope: Scope
) -> b.Binding | None:
    """None if the limit is on one call."""
    assert measured.term is not None
    per = [noun for noun in spread.per if not keys.is_one_call(noun, scope)]
    is_one_call = spread.is_one_call or len(per) < len(spread.per)
    spans_calls = bool(per or spread.window or spread.across_conversations or spread.is_per_conversation)
    if is_one_call and not spans_calls and not bound.counts_calls:
        return None
    if is_one_call or bound.is_either or len(bounds) > 1 or measured.others:
        return b.unsure(
            f"it is not clear which calls '{written(bound.tokens)}' counts together",
            bound.tokens,
            "write one limit to a sentence",
        )
    if spread.window and (not spread.window.seconds or spread.is_per_conversation):
        return b.unsure(
            f"'{written(spread.window.tokens)}' is not one fixed length of time",
            spread.window.tokens,
            "give it in days",
        )
    key, taken = keys.of_a_limit(per, scope)
    is_successful = any(
        isinstance(each, n.Manner) and each.words[0].word == "successfully"
        for each in keys.phrases_of(scope.event)
    )
    calls = f.Calls(
        (), "unfailed" if is_successful else "any", times.window(spread, scope), spread.across_conversations
    )
    amount = f.Apply("sum", (measured.term,)) if measured.sort is f.Sort.LIST else measured.term
    relation, limit = bounds[0]

    def given(forbids: bool) -> b.Binding:
        own = (">=" if forbids else "<=") if relation == "==" else relation
        tokens = (*spread.tokens, *(token for noun in spread.per for token in noun))
        return b.Counted(((own, limit),), amount, key, calls, bound.bounds[0][1].tokens[0], tokens)  # type: ignore[arg-type]

    return b.every([taken, b.Sided(given)])
