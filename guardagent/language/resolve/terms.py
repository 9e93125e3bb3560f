"""Resolves phrases that stand for a value: arguments, facts, records, lists and arithmetic on them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import assert_never, cast

from guardagent.acts.conventions import Unit, keys_listing, listed, units
from guardagent.acts.lemmas import is_plural, lemma, lemmas_of
from guardagent.acts.slots import MONEY, SORTS
from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import Doubt
from guardagent.language.lower import Receipts, lower, of_the_call_alone
from guardagent.language.resolve import lookups, names, suggestions, times
from guardagent.language.resolve.scope import CALL, Binder, Scope, Value, key_term, value_of
from guardagent.language.tokens import Token, Tokens, lemmas_in, respelled, written
from guardagent.language.vocabulary import Definition, Lookup
from guardagent.logic import formula as f
from guardagent.tools.tool import Parameter

_QUANTIFIERS = {"any": "any", "some": "any", "all": "all", "every": "all", "each": "all", "no": "none"}
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "second": 2}
_OF_A_LIST: dict[str, f.Function] = {
    "number": "length",
    "length": "length",
    "count": "count",
    "sum": "sum",
    "total": "sum",
    "first": "first",
    "last": "last",
    "keys": "keys",
    "flattening": "flatten",
}
_ON_A_CLOCK: tuple[f.Function, ...] = ("day", "hour", "weekday")


def constant(number: Decimal | int) -> f.Const:
    return f.Const(int(number) if number == int(number) else number)


def number_of(token: Token) -> f.Const:
    return constant(token.number if token.number is not None else _TIMES.get(token.word, 1))


def names_a_unit(amount: n.Amount) -> bool:
    return (
        bool(amount.noun)
        and lemmas_in(amount.noun[:1])[:1] != ()
        and lemmas_in(amount.noun[:1])[0] in units()
        and len(lemmas_in(amount.noun[:1])) == 1
        and amount.noun[0].kind == "WORD"
    )


def unit_of(amount: n.Amount) -> Unit | None:
    if names_a_unit(amount):
        return units()[lemmas_in(amount.noun[:1])[0]]
    return MONEY if amount.number.unit == "money" else units().get(amount.number.unit)


def field_name(tokens: Sequence[Token]) -> str:
    return "_".join(token.text for token in tokens)


def _wrong(message: str, tokens: Tokens, hint: str = "") -> Value:
    return Value(trouble=b.Gap(tokens, lambda: Doubt(message, tokens, hint=hint)))


def required(term: n.Term, scope: Scope) -> Value:
    """With its trouble, if it has no value."""
    found = value(term, scope)
    if found.term is None and found.trouble is None:
        return replace(
            found, trouble=b.Gap(term.tokens, lambda: suggestions.unknown_value(term.tokens, scope))
        )
    return found


def single(term: n.Term, scope: Scope) -> Value:
    found = required(term, scope)
    return (
        _wrong(f"'{written(term.tokens)}' is several values, where one is needed", term.tokens)
        if found.binders or found.others
        else found
    )


def value(term: n.Term, scope: Scope) -> Value:
    found = _value(term, scope)
    return found if found.trouble else replace(found, tokens=term.tokens)


def _value(term: n.Term, scope: Scope) -> Value:
    match term:
        case n.Thing():
            return _thing(term, scope)
        case n.Amount(number, noun):
            if len(noun) > names_a_unit(term):
                return _wrong(f"'{written(noun)}' is not a unit that this value has", noun)
            return Value(number_of(number), f.Sort.NUMBER, unit=unit_of(term))
        case n.Constant(token):
            return (
                Value(f.Const(token.word == "true"), f.Sort.BOOLEAN)
                if token.word in ("true", "false")
                else times.literal(token, scope)
            )
        case n.Arithmetic():
            return _arithmetic(term, scope)
        case n.Share(factor, whole):
            ratio = (
                factor.number / 100
                if factor.number is not None
                else Decimal("0.5" if factor.word == "half" else 2)
            )
            found = _operand(whole, scope)
            return (
                found
                if found.term is None
                else Value(f.Apply("*", (constant(ratio), found.term)), f.Sort.NUMBER, binders=found.binders)
            )
        case n.Quantified(quantifier, over, count, noun):
            found = required(over, scope)
            found = (
                member(found, [*noun[:-1], *respelled(noun[-1], f"{lemma(noun[-1].word)}s")], scope)
                if noun and not is_list(found)
                else found
            )
            return element(found, quantifier, scope, term.tokens, int(count.number or 0) if count else 0)
        case n.Filtered(over, kept):
            return _listing(over, None, kept, None, scope)
        case n.Listing(each, variable, over, kept):
            return _listing(over, variable.text, kept, each, scope)
        case n.Paired():
            return _paired(term, scope)
        case n.Keyed():
            return _keyed(term, scope)
        case n.EarlierCalls():
            return _earlier_calls(term, scope)
        case n.OneOf(readings):
            found_all = [required(each, scope) for each in readings]
            sound = {each.term: each for each in found_all if not each.trouble}
            if len(sound) > 1:
                return Value(
                    trouble=b.unsure(
                        "this definition can be read in two ways", term.tokens, "group it with parentheses"
                    )
                )
            return next(iter(sound.values()), found_all[0])
        case _:
            assert_never(term)


def settled(binding: b.Binding, forbids: bool = True) -> f.Formula | b.Binding:
    """The formula of a condition inside a value, or what is wrong with it."""
    formula = lower(binding, forbids, receipts := Receipts())
    if receipts.doubts:
        return b.Unsure(receipts.doubts[0])
    return receipts.gaps[0] if formula is None or receipts.gaps else formula


def _thing(thing: n.Thing, scope: Scope) -> Value:
    if thing.mark == "other" or thing.such_that:
        return _wrong(f"'{written(thing.tokens)}' has nothing to compare with here", thing.tokens)
    if not thing.words:
        return it(thing, scope)
    if thing.owner is not None:
        found = _of(thing, value(thing.owner, scope), scope)
    elif thing.determiner in ("its", "their"):
        found = member(it(thing, scope), thing.words, scope)
    else:
        found = named(thing.words, scope)
    if thing.determiner in _QUANTIFIERS and found.term is not None and not found.is_call:
        return element(found, _QUANTIFIERS[thing.determiner], scope, thing.tokens)
    if thing.determiner in _QUANTIFIERS and len(thing.words) == 1 and thing.words[0].kind == "WORD":
        plural = named(tuple(respelled(thing.words[0], f"{thing.words[0].word}s")), scope)
        if is_list(plural):
            return element(plural, _QUANTIFIERS[thing.determiner], scope, thing.tokens)
    return found


def it(thing: n.Thing, scope: Scope) -> Value:
    if thing.determiner not in ("it", "its", "they", "their", "them"):
        return (
            CALL
            if thing.determiner in ("", "there")
            else _wrong(f"it is not clear who '{thing.determiner}' is", thing.tokens)
        )
    if scope.variables:
        return scope.variables[-1]
    definition = scope.vocabulary.values.get(
        scope.subject.record or scope.topic
    ) or scope.vocabulary.values.get(scope.topic[-1:])
    if definition is not None and not definition.parameter and definition not in scope.expanding:
        return replace(_defined(definition, thing.tokens, scope), is_call=True)
    return replace(
        scope.subject,
        is_settled=False,
        is_call=True,
        names=scope.subject.names if scope.subject.term and not scope.subject.is_call else scope.topic,
    )


def named(tokens: Tokens, scope: Scope) -> Value:
    """What a noun names. A noun such as "the child" has no value, but may still have qualities."""
    first, words, vocabulary = tokens[0], lemmas_in(tokens), scope.vocabulary
    if len(tokens) == 1 and first.kind == "QUOTE":
        return Value(f.Const(first.text), f.Sort.TEXT)
    for variable in reversed(scope.variables):
        if variable.term == f.Var(first.text) if first.kind == "CODE" else variable.names == words:
            return variable
    definition, slots = (
        vocabulary.values.get(words) if first.kind == "WORD" else None,
        names.slots_named(tokens, scope),
    )
    is_call = (
        first.kind == "WORD"
        and "_" not in first.word
        and bool(words)
        and bool(names.noun_strength(words, scope) or names.is_action(words, scope.tool))
    )
    # Inside its own definition, "the user" is the argument of that name.
    if definition and not definition.parameter and not (definition in scope.expanding and slots):
        return replace(_defined(definition, tokens, scope), is_call=is_call)
    if slots:
        if not names.is_one_kind(slots):
            return Value(trouble=b.Unsure(suggestions.which_argument(tokens, slots, scope)))
        return replace(value_of(slots, is_call=is_call), names=words if is_call else slots[0].words)
    if (found := _fact(tokens, scope)) is not None:
        return found
    if (
        tokens[-1].word == "seen"
        and (seen := vocabulary.values.get(words[:-1]))
        and isinstance(seen.body, Lookup)
    ):
        vocabulary.used.add(seen)
        return Value(f.AllRecords(lookups.records(seen, scope)), f.Sort.LIST, names=words[:-1])
    head, *path = first.text.split(".")
    if (
        len(tokens) == 1
        and path
        and head
        and all(path)
        and (found := named(tuple(respelled(first, head)), scope)).term is not None
    ):
        for name in path:  # order.status
            found = member(found, [replace(first, kind="CODE", text=name)], scope)
        return found
    is_elsewhere = any(names.slots_named(tokens, scope.but(tool=peer)) for peer in scope.peers)
    for split in range(1, len(tokens) if not is_elsewhere else 0):  # "the order status"
        if lemmas_in(tokens[:split]) in vocabulary.values:
            return member(named(tokens[:split], scope), tokens[split:], scope)
    is_call |= any(
        each.parameter == words for alike in vocabulary.conditions.values() for each in alike
    ) and not any(word in vocabulary.slot_words for word in words)
    if (
        is_call
        or (
            words
            and set(words) <= listed("nouns.generic") | listed("nouns.money") - {"value", "total", "amount"}
        )
        or words == scope.topic != ()
    ):
        return replace(CALL, names=words)
    trouble = b.Gap(
        tokens,
        lambda: suggestions.together(suggestions.unknown_value(tokens, scope)),
        excuses=not slots and bool(keys_listing("kinds", words[-1] if words else "")),
    )
    return Value(names=words, trouble=trouble)


def _fact(tokens: Tokens, scope: Scope) -> Value | None:
    vocabulary, name = scope.vocabulary, field_name(tokens)
    if vocabulary.any_name_is_a_fact:
        return Value(f.Fact(name, f.Sort.ANY), names=lemmas_of(name))
    if name not in vocabulary.facts:
        words = lemmas_in(tokens)
        found = [
            each
            for each, sort in vocabulary.facts.items()
            if sort is not f.Sort.BOOLEAN and vocabulary.fact_words[each] == words
        ]
        if len(found) != 1 or tokens[0].kind != "WORD":
            return None
        name = found[0]
    return Value(f.Fact(name, vocabulary.facts[name]), vocabulary.facts[name], names=lemmas_of(name))


def _defined(definition: Definition, use: Tokens, scope: Scope, owner: Value | None = None) -> Value:
    inner = scope.inside(definition, use)
    if isinstance(inner, b.Unsure):
        return Value(trouble=inner)
    if owner is not None:
        inner = inner.with_variable(replace(owner, names=definition.parameter, is_call=False))
    body = definition.body
    found = (
        _looked_up(definition, [_wanted(each, inner) for each in body.keys], inner)
        if isinstance(body, Lookup)
        else single(cast(n.Term, body), inner)
    )
    if isinstance(found.trouble, b.Gap):  # another tool of the rule may have what the definition needs
        return replace(found, trouble=replace(found.trouble, tokens=use))
    return replace(found, names=lemmas_of(definition.name), binders=owner.binders if owner else ())


def _wanted(key: lookups.LookupKey, scope: Scope) -> Value:
    if key.wanted is not None:
        return single(key.wanted, scope)
    if scope.variables:
        return member(scope.variables[-1], [replace(each, kind="CODE") for each in key.names[0]], scope)
    slots = names.slots_named(key.names[0], scope)
    return (
        value_of(slots)
        if slots
        else _fact(key.names[0], scope)
        or _wrong(f"`{scope.tool.name}` has no argument '{written(key.names[0])}'", key.names[0])
    )


def _looked_up(definition: Definition, wanted: Sequence[Value], scope: Scope) -> Value:
    if troubled := [each for each in wanted if each.trouble]:
        return troubled[0]
    found = lookups.records(definition, scope)
    assert isinstance(definition.body, Lookup)
    fresh = not (scope.as_last_seen or definition.body.as_last_seen or found.keep != "latest")
    key = tuple(key_term(each, scope, fold=False) for each in wanted)
    return Value(f.Lookup(found, key, fresh), f.Sort.LIST if found.keep == "all" else f.Sort.ANY)


def _keyed(term: n.Keyed, scope: Scope) -> Value:
    definition = scope.vocabulary.values.get(lemmas_in(term.words))
    if (
        definition is None
        or not isinstance(definition.body, Lookup)
        or (term.key is not None and len(term.key) != len(definition.body.keys))
    ):
        return _wrong(
            f"'{written(term.words)}' is not looked up in earlier results by such a key", term.words
        )
    seen = scope.but(as_last_seen=term.as_last_seen)
    if term.key is None:
        return _defined(definition, term.words, seen)
    scope.vocabulary.used.add(definition)
    return replace(
        _looked_up(definition, [single(each, scope) for each in term.key], seen), names=lemmas_in(term.words)
    )


def is_list(found: Value) -> bool:
    """Going by its name where there is no schema."""
    if isinstance(found.term, f.Field) and found.parameter is None:
        return is_plural(found.term.name.rpartition("_")[2])
    return found.sort is f.Sort.LIST


def _of(thing: n.Thing, owner: Value, scope: Scope) -> Value:
    """ "The X of Y" is a function of Y, or else its field."""
    name, rest = thing.words[0].word if thing.words[0].kind == "WORD" else "", thing.words[1:]
    if thing.determiner == "'s" or owner.term is None:
        return member(owner, thing.words, scope)
    if name == "moment" and not rest:
        return times.as_time(owner, scope, thing.tokens)
    if name in _ON_A_CLOCK and owner.time and not rest:
        return Value(
            times.on_clock(name, owner.term, scope),
            f.Sort.NUMBER,
            time="date" * (name == "day"),
            binders=owner.binders,
        )
    function = _OF_A_LIST.get(name)
    if function == "sum" and rest and is_list(owner):  # "the total price of the items"
        return replace(
            summands := _of_each(owner, rest, scope),
            term=summands.term and f.Apply("sum", (summands.term,)),
            sort=f.Sort.NUMBER,
        )
    is_pair = isinstance(owner.term, f.Var) and owner.kind == "pair"
    if (
        function is None
        or rest
        or (
            name in ("total", "number") and not is_list(owner) and not isinstance(owner.term, f.Apply | f.Var)
        )
    ):
        return member(owner, thing.words, scope)
    if is_pair and function in ("first", "last"):
        return Value(f.Field(owner.term, "left" if function == "first" else "right"), binders=owner.binders)
    inner = (
        _typed(f.Apply(function, (owner.term,)), owner.parameter and owner.parameter.items, scope)
        if function in ("first", "last")
        else Value(
            f.Apply(function, (owner.term,)),
            f.Sort.LIST if function in ("keys", "flatten") else f.Sort.NUMBER,
        )
    )
    return replace(inner, binders=owner.binders)


def member(owner: Value, tokens: Sequence[Token], scope: Scope) -> Value:
    """A field of a record, a name defined for it, or an argument spoken of as the call's own."""
    words, schema, is_plain = lemmas_in(tokens), owner.parameter, tokens[0].kind == "WORD"
    if (
        is_plain
        and owner.term is not None
        and is_list(owner)
        and is_plural(tokens[-1].word)
        and not (owner.slot and not owner.slot.has_fields)
    ):
        return _of_each(owner, (*tokens[:-1], *respelled(tokens[-1], lemma(tokens[-1].word))), scope)
    definition = scope.vocabulary.values.get(words) if is_plain else None
    if (
        definition is not None
        and definition.parameter
        and definition not in scope.expanding
        and not owner.trouble
    ):
        return _defined(definition, tuple(tokens), scope, None if owner.term is None else owner)
    if owner.names == ("call",) and words == ("result",) and scope.variables:
        return scope.variables[0]  # in the failure test
    if (
        owner.term is None
        or (schema is not None and schema.type not in ("object", "any"))
        or (owner.is_call and owner.slot)
    ):
        return _own_argument(owner, tuple(tokens), scope)
    if owner.sort is not f.Sort.ANY and not isinstance(owner.term, f.Lookup):
        return _wrong(f"'{written(tokens)}' is not a field of anything here", tuple(tokens))
    if schema is None or not schema.fields:
        return Value(f.Field(owner.term, field_name(tokens)), names=words, binders=owner.binders)
    field = schema.fields.get(field_name(tokens)) or next(
        (each for each in schema.fields.values() if lemmas_of(each.name) == words), None
    )
    if field is None:
        return _wrong(
            f"'{written(tokens)}' is not a field of `{schema.name}`",
            tuple(tokens),
            f"it has {', '.join(schema.fields)}",
        )
    return replace(_typed(f.Field(owner.term, field.name), field, scope), names=words, binders=owner.binders)


def _own_argument(owner: Value, tokens: Tokens, scope: Scope) -> Value:
    """ "The refund's amount", "the customer's tier"."""
    joined = (*respelled(tokens[0], *owner.names), *tokens)
    own = names.slots_named(tokens, scope) if owner.is_call else []
    if (
        not own
        and owner.slot
        and owner.slot.is_text
        and lemmas_in(tokens) in (("name",), ("id",))
        and lemmas_in(tokens)[0] in (*owner.slot.words, "name" * (not owner.slot.is_identifier))
    ):
        return value_of([each.slot for each in owner.members if each.slot])  # "a channel whose name ..."
    slots = [each for each in names.slots_named(joined, scope) if not (own and each is owner.slot)] or own
    if slots and names.is_one_kind(slots):
        return value_of(slots)
    if not scope.vocabulary.any_name_is_a_fact and (found := _fact(joined, scope)):
        return found
    if owner.trouble:
        return owner
    name = " ".join(owner.names) or "record"
    hint = f"if an earlier result has it, define 'The {name} is the latest result of TOOL with the same KEY.'"
    return Value(trouble=b.Gap(tokens, lambda: replace(suggestions.unknown_value(tokens, scope), hint=hint)))


def _typed(term: f.Term, schema: Parameter | None, scope: Scope) -> Value:
    if schema is None:
        return Value(term)
    slot = next(
        (each for each in scope.tool.slots if schema is each.parameter or schema is each.parameter.items),
        None,
    )
    return Value(
        term,
        SORTS.get(schema.type, f.Sort.ANY),
        None,
        schema,
        slot.kind if slot else "",
        unit=slot.unit if slot else None,
    )


def variable_over(items: Value, scope: Scope, name: str | None = None) -> Value:
    taken = {each.term.name for each in scope.variables if isinstance(each.term, f.Var)}
    stem = "_".join(items.names) or "each"
    fresh = name or next(
        each for each in (stem, *(f"{stem}_{count}" for count in range(2, 99))) if each not in taken
    )
    schema = items.parameter and (
        items.parameter
        if isinstance(items.term, f.Each) and not items.parameter.items
        else items.parameter.items
    )
    found = _typed(f.Var(fresh), schema, scope)
    return replace(found, names=items.names, kind="pair" if _is_of_pairs(items.term) else found.kind)


def _is_of_pairs(term: f.Term | None) -> bool:
    return isinstance(term, f.Apply) and term.function == "pairs"


def element(items: Value, quantifier: str, scope: Scope, tokens: Tokens, count: int = 0) -> Value:
    if items.trouble or items.term is None:
        return items
    if items.others or items.sort not in (f.Sort.LIST, f.Sort.ANY) or (items.slot and not items.slot.is_list):
        if quantifier not in ("any", "all"):
            return _wrong(f"'{written(tokens)}' is not about one list", tokens)
        return replace(items, binders=(Binder("", items.term, quantifier),))
    variable = variable_over(items, scope)
    assert isinstance(variable.term, f.Var)
    return replace(
        variable, binders=(*items.binders, Binder(variable.term.name, items.term, quantifier, count))
    )


def quantified(subject: Value, scope: Scope, body: Callable[[Value, Scope], b.Binding]) -> b.Binding:
    """Wraps the body in the value's quantifiers, outermost first."""
    if subject.binders and not subject.binders[0].variable:  # "any recipient" ranges over several arguments
        quantifier = subject.binders[0].quantifier
        members = [replace(each, binders=()) for each in subject.members]
        found = [
            quantified(
                element(each, quantifier, scope, ()) if each.sort is f.Sort.LIST else each, scope, body
            )
            for each in members
        ]
        return b.some(found) if quantifier == "any" else b.every(found)
    inner = scope
    for binder in subject.binders:
        variable, kind = f.Var(binder.variable), "pair" * _is_of_pairs(binder.over)
        inner = inner.with_variable(
            subject
            if subject.term == variable
            else Value(variable, kind=kind, names=lemmas_of(binder.variable))
        )
    binding = body(replace(subject, binders=()), inner)
    for binder in reversed(subject.binders):
        binding = b.Wrapped(
            partial(_bound, binder),
            binding,
            binder.quantifier in ("none", "<", "<="),
        )
    return binding


def _bound(binder: Binder, body: f.Formula) -> f.Formula:
    if binder.quantifier == "all":
        return f.for_all(binder.variable, binder.over, body)
    if binder.quantifier in ("any", "none"):
        found = f.Exists(binder.variable, binder.over, body)
        return f.Not(found) if binder.quantifier == "none" else found
    count = f.Apply("length", (f.Each(binder.variable, binder.over, body, f.Var(binder.variable)),))
    return f.Compare(binder.quantifier, count, f.Const(binder.count))  # type: ignore[arg-type]


def _of_each(items: Value, tokens: Tokens, scope: Scope) -> Value:
    variable = variable_over(items, scope)
    found = member(variable, tokens, scope.with_variable(variable))
    if found.term is None:
        return found
    each = f.Each(variable.term.name, items.term, f.TRUE, found.term)  # type: ignore[union-attr,arg-type]
    return Value(each, f.Sort.LIST, None, found.parameter, found.kind, found.names, binders=items.binders)


def _listing(
    over: n.Term, name: str | None, kept: n.Condition | None, each: n.Term | None, scope: Scope
) -> Value:
    items = required(over, scope)
    if items.term is None:
        return items
    if name is None and not is_list(items):
        return _wrong(f"'{written(over.tokens)}' is not a list", over.tokens)
    variable = variable_over(items, scope, name)
    if name is None and any(each.names == variable.names for each in scope.variables):
        variable = replace(variable, names=())  # in "the items whose id is the item", that is the outer one
    inner = scope.with_variable(variable).but(subject=variable)
    where, found = settled(inner.said(kept)) if kept else f.TRUE, single(each, inner) if each else variable
    if not isinstance(where, f.Node) or found.term is None:
        return found if isinstance(where, f.Node) else Value(trouble=where)
    term = f.Each(variable.term.name, items.term, where, found.term)  # type: ignore[union-attr]
    return Value(term, f.Sort.LIST, None, found.parameter, found.kind, items.names, binders=items.binders)


def _operand(term: n.Term, scope: Scope) -> Value:
    found = required(term, scope)
    is_quoted = found.sort is f.Sort.TEXT and isinstance(found.term, f.Const)
    return (
        _wrong(f"'{written(term.tokens)}' is not a number", term.tokens)
        if found.sort in (f.Sort.BOOLEAN, f.Sort.LIST) or is_quoted or found.others
        else found
    )


def _arithmetic(term: n.Arithmetic, scope: Scope) -> Value:
    left, right = _operand(term.left, scope), _operand(term.right, scope)
    binders, is_constant, unit = (*left.binders, *right.binders), isinstance(right.term, f.Const), None
    if len(binders) > 1 or (is_constant and right.unit and right.unit.measure == "share"):
        return _wrong(
            f"'{written(term.tokens)}' can be read in two ways",
            term.tokens,
            "write '10% of ...', and one quantifier at most",
        )
    if is_constant and right.unit and right.unit.measure in ("time", "calendar") and left.unit != right.unit:
        left, right = times.as_time(left, scope, term.tokens), times.seconds(right, term.tokens)
    elif term.operator == "-" and (left.time or right.time) and not is_constant:
        left, right, unit = (
            *(replace(times.as_time(each, scope, term.tokens), time="") for each in (left, right)),
            units()["second"],
        )
    if left.term is None or right.term is None:
        return left if left.term is None else right
    return Value(
        f.Apply(cast(f.Function, term.operator), (left.term, right.term)),
        f.Sort.NUMBER,
        time=left.time and "moment",
        unit=unit,
        binders=binders,
    )


def _paired(term: n.Paired, scope: Scope) -> Value:
    left, right = single(term.left, scope), single(term.right, scope)
    if left.term is None or right.term is None:
        # Of "A or else B", an argument that only other tools have is not there.
        lacking, other = (term.left, right) if left.term is None else (term.right, left)
        is_elsewhere = any(
            single(lacking, scope.but(tool=tool)).term for tool in scope.vocabulary.described.values()
        )
        return (
            other if term.function == "otherwise" and is_elsewhere else left if left.term is None else right
        )
    return (
        Value(f.Apply("pairs", (left.term, right.term)), f.Sort.LIST)
        if term.function == "pairs"
        else Value(f.Otherwise(left.term, right.term))
    )


def _earlier_calls(term: n.EarlierCalls, scope: Scope) -> Value:
    fold, selectors = term.outcome != "succeeded", []
    ours = [single(each, scope) for _, each in term.keys]
    for token in term.tools:
        name = scope.vocabulary.tool_named(token)
        if name is None:
            return _wrong(f"'{token.text}' is not a tool", (token,))
        tool = scope.vocabulary.described[name]
        theirs = Scope(scope.vocabulary, scope.work, tool, (tool,), is_exact=True)
        where = settled(theirs.said(term.where), fold) if term.where else f.TRUE
        amount, key = (
            single(term.amount, theirs) if term.amount else Value(f.Const(1)),
            [single(each, theirs) for each, _ in term.keys],
        )
        if troubles := [each.trouble for each in (amount, *key, *ours) if each.trouble]:
            return Value(trouble=troubles[0])
        if not isinstance(where, f.Node):
            return Value(trouble=where)
        selectors.append(
            f.Selector(name, where, tuple(key_term(each, theirs, fold) for each in key), amount.node)
        )
        if not all(map(of_the_call_alone, (selectors[-1].where, selectors[-1].amount))):
            return _wrong("earlier calls can be told apart only by their arguments", term.tokens)
    calls = f.Calls(
        tuple(selectors), term.outcome, times.window(term.spread, scope), term.spread.across_conversations
    )
    return Value(
        (f.Latest if term.is_position else f.Tally)(
            calls, tuple(key_term(each, scope, fold) for each in ours)
        ),
        f.Sort.NUMBER,
    )
