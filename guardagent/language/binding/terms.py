"""Binds phrases that stand for a value."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from guardagent.language import lexicon
from guardagent.language.arguments import SORTS, stems
from guardagent.language.binding import earlier, lists, lookups, names, times
from guardagent.language.binding.choice import settled
from guardagent.language.binding.context import Absent, Context, Value, unbound
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import tagger_of
from guardagent.language.tokens import Misparse, Refusal, Token, respelled, written
from guardagent.language.vocabulary import Definition, stems_of, unknown
from guardagent.logic import formula as f
from guardagent.tools.tool import Parameter

TERMS = (
    *("thing", "possessed", "PRONOUN", "AGENT", "NUMBER", "measure", "DATE", "CLOCK", "NOW", "TRUTH"),
    *("bracketed", "part", "share", "arithmetic", "otherwise", "filtered", "quantified", "listing", "pairs"),
    *("earlier_calls", "keyed"),
)
_OPERATORS: dict[str, f.Function] = {"plus": "+", "minus": "-", "times": "*", "divided": "/"}
_OPERATORS |= {symbol: symbol for symbol in _OPERATORS.values()}
_CLOCK_READINGS: dict[str, f.Function] = {"day": "day", "hour": "hour", "weekday": "weekday"}


def value(phrase: Phrase, context: Context) -> Value:
    """A value with no quantifier in it."""
    found = subject(phrase, context).required()
    if found.binders or found.group:
        raise Refusal(f"'{phrase.text}' is several values, where one is needed", phrase.tokens)
    return found


def subject(phrase: Phrase, context: Context) -> Value:
    match phrase.kind:
        case "NUMBER" | "measure":
            return _number(phrase)
        case "DATE" | "CLOCK" | "NOW":
            return times.literal(phrase.tokens[0], context)
        case "TRUTH":
            return Value(f.Const(phrase.word == "true"), f.Sort.BOOLEAN)
        case "thing":
            return _thing(phrase, context)
        case "PRONOUN" | "AGENT" | "ITS":
            return _it(phrase.tokens, context)
        case "bracketed":
            return subject(phrase.parts[0], context)
        case "possessed":
            if phrase.word in lists.QUANTIFIERS and phrase.words[1] in ("of", "the"):
                raise Misparse(phrase.tokens)  # "any of the order's items" is not about any order
            return member(subject(phrase.parts[0], context), phrase.parts[1].tokens, context)
        case "part":
            return _part(phrase, context)
        case "share":
            return _share(phrase, context)
        case "arithmetic":
            return _arithmetic(phrase, context)
        case "otherwise":
            return _otherwise(phrase, context)
        case "keyed":
            return lookups.keyed(phrase, context)
        case "earlier_calls":
            return Value(earlier.spelled_out(phrase, context), f.Sort.NUMBER)
    return lists.built(phrase, context)


def constant(number: Decimal | int) -> f.Const:
    return f.Const(int(number) if number == int(number) else number)


def _number(phrase: Phrase) -> Value:
    token, noun = phrase.tokens[0], phrase.find("noun")
    if token.number is None:
        raise Misparse(phrase.tokens)
    unit = lexicon.UNITS.get(" ".join(stems_of(noun.tokens)), "") if noun else token.unit
    if noun and not unit:
        raise Refusal(f"'{noun.text}' is not a unit that this value has", noun.tokens)
    return Value(constant(token.number), f.Sort.NUMBER, unit=unit)


def _thing(phrase: Phrase, context: Context) -> Value:
    if other := phrase.find("OTHER", "SAME"):
        refusal = Refusal(f"'{other.text}' has nothing to compare with here", other.tokens)
        if other.kind == "OTHER":
            raise refusal
        return unbound(refusal, stems_of(phrase.noun))  # "the same order has been cancelled" needs no value
    found = named(phrase.noun, context)
    if phrase.word in lists.QUANTIFIERS:
        return lists.element(found.required(), lists.QUANTIFIERS[phrase.word], context, phrase)
    return found


def named(tokens: Sequence[Token], context: Context) -> Value:
    """What a noun names. If it names nothing, the value says why, as the noun may still have qualities."""
    first, words, defined = tokens[0], stems_of(tokens), context.vocabulary.values
    if len(tokens) == 1 and first.kind == "QUOTE":
        return Value(f.Const(first.text), f.Sort.TEXT)
    for variable in reversed(context.variables):
        if variable.term == f.Var(first.text) if first.kind == "CODE" else variable.names == words:
            return variable
    definition = defined.get(words) if first.kind == "WORD" else None
    # Inside its own definition, "the user" is the argument of that name.
    if (
        definition
        and not definition.parameter
        and not (definition in context.expanding and names.some_peer_has(tokens, context))
    ):
        return _defined(definition, tokens, context)
    if found := names.argument_value(tokens, context) or names.fact_value(tokens, context):
        return found
    if tokens[-1].word == "seen" and (seen := defined.get(words[:-1])) and seen.is_lookup:
        return Value(
            f.AllRecords(lookups.records(seen, context.inside(seen, tokens))), f.Sort.LIST, names=words[:-1]
        )
    path = first.text.split(".")
    if (
        len(tokens) == 1
        and len(path) > 1
        and all(path)
        and (found := named(respelled(first, path[0]), context)).unbound is None
    ):
        for name in path[1:]:  # order.status
            found = member(found, exactly(respelled(first, name)), context)
        return found
    for split in range(1, len(tokens)):  # "the order status"
        if stems_of(tokens[:split]) in defined and not names.some_peer_has(tokens, context):
            return member(named(tokens[:split], context), tokens[split:], context)
    return unbound(names.nameless(tokens, context), words)


def exactly(tokens: Sequence[Token]) -> list[Token]:
    """The words as the very name of a field, which no definition can stand in for."""
    return [replace(token, kind="CODE") for token in tokens]


def field_name(tokens: Sequence[Token]) -> str:
    return "_".join(token.text for token in tokens)


def _defined(
    definition: Definition, use: Sequence[Token], context: Context, owner: Value | None = None
) -> Value:
    inner = replace(context.inside(definition, use), variables=())
    if owner is not None:
        inner = inner.with_variable(replace(owner, names=definition.parameter))
    if definition.is_lookup:
        found = lookups.lookup(definition, inner)
    else:
        tagger = tagger_of(context.vocabulary)
        found = settled(
            definition.phrase.tokens, tagger, "body_term", lambda each: value(each.parts[0], inner)
        )
    return replace(found, names=stems(definition.name), binders=owner.binders if owner else ())


def _it(tokens: Sequence[Token], context: Context) -> Value:
    if tokens[0].word not in ("it", "its", "they", "their", "them"):
        return unbound(Misparse(tokens), ("you",))
    if context.variables:
        return context.variables[-1]
    if context.topic:
        return named(respelled(tokens[0], *context.topic), context)
    return unbound(Refusal(f"it is not clear what '{tokens[0].text}' is", tokens, "name it"))


def member(owner: Value, tokens: Sequence[Token], context: Context) -> Value:
    """A field of a record, a name defined for it, or an argument spoken of as the call's own."""
    words, schema, is_plain = stems_of(tokens), owner.parameter, tokens[0].kind == "WORD"
    if is_plain and owner.unbound is None and is_plural(owner) and lexicon.is_plural(tokens[-1].word):
        return lists.of_each(owner, [*tokens[:-1], *respelled(tokens[-1], words[-1])], context)
    definition = context.vocabulary.values.get(words) if is_plain else None
    if definition is not None and definition.parameter and definition not in context.expanding:
        return _defined(definition, tokens, context, None if owner.unbound else owner)
    if owner.names == ("call",) and words == ("result",) and context.variables:
        return context.variables[0]  # in the failure test
    if owner.unbound is not None or (schema is not None and schema.type not in ("object", "any")):
        return _own_argument(owner, tokens, context)
    if owner.sort is not f.Sort.ANY and not isinstance(owner.term, f.Lookup):
        raise Misparse(tokens)
    if schema is None or not schema.fields:
        return Value(f.Field(owner.term, field_name(tokens)), names=words, binders=owner.binders)
    field = schema.fields.get(field_name(tokens)) or next(
        (each for each in schema.fields.values() if stems(each.name) == words), None
    )
    if field is None:
        raise unknown(f"is not a field of `{schema.name}`", tokens, schema.fields)
    return replace(typed(f.Field(owner.term, field.name), field, context), names=words, binders=owner.binders)


def _own_argument(owner: Value, tokens: Sequence[Token], context: Context) -> Value:
    """ "The refund's amount", "the customer's tier"."""
    joined = [*respelled(tokens[0], *owner.names), *respelled(tokens[0], *(token.text for token in tokens))]
    if found := names.argument_value(joined, context) or names.fact_value(joined, context):
        return found
    tool_words = context.vocabulary.all_tool_words | lexicon.GENERIC
    if all(
        word in tool_words or word in context.topic or names.is_action(word, context) for word in owner.names
    ):
        if found := names.argument_value(tokens, context):
            return found
        if names.some_peer_has(tokens, context):
            raise names.nameless(tokens, context)
    elif owner.unbound is not None:
        raise owner.unbound
    name = " ".join(owner.names) or "record"
    hint = f"define it first: 'The {name} is the latest result of TOOL with the same KEY.'"
    raise Refusal(f"the {name} has no known '{written(tokens)}'", tokens, hint)


def typed(term: f.Term, schema: Parameter | None, context: Context) -> Value:
    if schema is None:
        return Value(term)
    kinds = [each.kind for each in context.arguments if schema in (each.parameter, each.parameter.items)]
    return Value(term, SORTS.get(schema.type, f.Sort.ANY), schema, next(iter(kinds), ""))


def is_plural(found: Value) -> bool:
    """Whether a value is a list, going by its name where there is no schema."""
    if isinstance(found.term, f.Field) and found.parameter is None:
        return lexicon.is_plural(found.term.name.rpartition("_")[2])
    return found.sort is f.Sort.LIST


def _part(phrase: Phrase, context: Context) -> Value:
    """ "The X of Y": a function of Y, or else its field."""
    head, owner = phrase.parts[0], subject(phrase.parts[1], context)
    if head.word in lists.QUANTIFIERS:
        raise Misparse(head.tokens)
    tokens = head.noun if head.kind == "thing" else head.tokens
    name = " ".join(token.word for token in tokens)
    if name == "moment":
        return times.as_time(owner, context, phrase)
    if name in _CLOCK_READINGS and owner.is_time:
        term = times.on_clock(_CLOCK_READINGS[name], owner.term, context)
        return Value(
            term, f.Sort.NUMBER, is_time=name == "day", unit="date" * (name == "day"), binders=owner.binders
        )
    found = lists.measured(tokens, owner, phrase.parts[1], context)
    return member(owner, tokens, context) if found is None else replace(found, binders=owner.binders)


def _operand(phrase: Phrase, context: Context) -> Value:
    found = subject(phrase, context).required()
    is_quoted = found.sort is f.Sort.TEXT and isinstance(found.term, f.Const)
    if found.sort in (f.Sort.BOOLEAN, f.Sort.LIST) or is_quoted or found.group:
        raise Refusal(f"'{phrase.text}' is not a number", phrase.tokens)
    return found


def _share(phrase: Phrase, context: Context) -> Value:
    """ "10% of", "half of", "twice"; and "one of", which only looks like them."""
    factor = phrase.tokens[0]
    if factor.word == "one":
        return lists.element(subject(phrase.parts[1], context).required(), "any", context, phrase)
    if factor.number is not None and factor.unit != "percent":
        raise Misparse(phrase.tokens)
    ratio = (
        factor.number / 100 if factor.number is not None else Decimal("0.5" if factor.word == "half" else 2)
    )
    whole = _operand(phrase.parts[1], context)
    return Value(f.Apply("*", (constant(ratio), whole.term)), f.Sort.NUMBER, binders=whole.binders)


def _arithmetic(phrase: Phrase, context: Context) -> Value:
    left, right = _operand(phrase.parts[0], context), _operand(phrase.parts[2], context)
    operator, binders = _OPERATORS[phrase.parts[1].word], (*left.binders, *right.binders)
    if len(binders) > 1:
        raise Refusal(f"'{phrase.text}' has more than one quantifier", phrase.tokens)
    if right.unit == "percent":
        raise Refusal(
            f"it is not clear what '{phrase.parts[2].text}' is a share of",
            phrase.tokens,
            "write '10% of ...'",
        )
    is_constant = isinstance(right.term, f.Const)
    if is_constant and right.unit in (*lexicon.SECONDS, "month", "year") and left.unit != right.unit:
        left, right = times.as_time(left, context, phrase), Value(times.seconds(right, phrase))
    elif operator == "-" and (left.is_time or right.is_time) and not is_constant:
        ends = tuple(times.as_time(each, context, phrase).term for each in (left, right))
        return Value(f.Apply("-", ends), f.Sort.NUMBER, unit="second", binders=binders)
    return Value(
        f.Apply(operator, (left.term, right.term)), f.Sort.NUMBER, is_time=left.is_time, binders=binders
    )


def _otherwise(phrase: Phrase, context: Context) -> Value:
    """The first value that is there. An argument that this tool lacks is not."""
    everywhere = replace(context, peers=tuple(context.vocabulary.tools))
    try:
        first = value(phrase.parts[0], everywhere)
    except Absent:
        return value(phrase.parts[1], context)
    try:
        return Value(f.Otherwise(first.term, value(phrase.parts[1], everywhere).term))
    except Absent:
        return first
