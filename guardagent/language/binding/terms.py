"""Binds phrases that stand for a value."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from guardagent.language import lexicon
from guardagent.language.arguments import SORTS, stems
from guardagent.language.binding import conditions, history, lookups, names, predicates, quantities
from guardagent.language.binding.choice import settled
from guardagent.language.binding.context import Absent, Binder, Context, Value
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import tagger_of
from guardagent.language.tokens import Misparse, Refusal, Token, written
from guardagent.language.vocabulary import Definition, stems_of, unknown
from guardagent.logic import formula as f
from guardagent.logic.values import moment
from guardagent.tools.tool import Parameter

TERMS = (
    "thing", "possessed", "PRONOUN", "AGENT", "NUMBER", "measure", "DATE", "CLOCK", "NOW", "TRUTH", "bracketed",
    "part", "share", "filtered", "quantified", "listing", "pairs", "otherwise", "earlier_calls", "arithmetic", "keyed",
)  # fmt: skip
_QUANTIFIERS = {
    "any": "any",
    "some": "any",
    "all": "all",
    "every": "all",
    "each": "all",
    "no": "none",
    "none": "none",
}
_OPERATORS: dict[str, f.Function] = {
    "plus": "+", "+": "+", "minus": "-", "-": "-", "times": "*", "*": "*", "divided": "/", "/": "/",
}  # fmt: skip
_NOTHING = f.Const(None)


def value(phrase: Phrase, context: Context) -> Value:
    """A value with no quantifier in it."""
    found = subject(phrase, context).required()
    if found.binders or found.group:
        raise Refusal(f"'{phrase.text}' is several values, where one is needed", phrase.tokens)
    return found


def subject(phrase: Phrase, context: Context) -> Value:
    parts = phrase.parts
    match phrase.kind:
        case "NUMBER" | "measure" | "DATE" | "CLOCK" | "NOW" | "TRUTH":
            return _literal(phrase, context)
        case "thing":
            return _thing(phrase, context)
        case "PRONOUN" | "AGENT":
            return _it(phrase.tokens, context)
        case "bracketed":
            return subject(parts[0], context)
        case "possessed":
            if phrase.word in _QUANTIFIERS and phrase.words[1] in ("of", "the"):
                raise Misparse(phrase.tokens)  # "any of the order's items" is not about any order
            owner = _it(parts[0].tokens, context) if parts[0].kind == "ITS" else subject(parts[0], context)
            return member(owner, parts[1].tokens, context)
        case "part":
            return _part(phrase, context)
        case "share":
            return _share(phrase, context)
        case "arithmetic":
            return _arithmetic(phrase, context)
        case "filtered":
            return _filtered(phrase, context)
        case "quantified":
            return _quantified(phrase, context)
        case "listing":
            return _listing(phrase, context)
        case "pairs":
            return Value(
                f.Apply("pairs", tuple(value(part, context).term for part in parts)),
                f.Sort.LIST,
                names=("pair",),
            )
        case "keyed":
            return lookups.keyed(phrase, context)
        case "otherwise":
            return _otherwise(phrase, context)
        case _:
            return Value(history.exact_term(phrase, context), f.Sort.NUMBER)


def constant(number: Decimal | int) -> f.Const:
    return f.Const(int(number) if number == int(number) else number)


def _literal(phrase: Phrase, context: Context) -> Value:
    token, zone = phrase.tokens[0], f.Const(context.vocabulary.zone or "UTC")
    if token.number is not None:
        unit = token.unit
        if noun := phrase.find("noun"):
            unit = (
                lexicon.UNITS.get(stems_of(noun.tokens)[0], "") if len(noun.tokens) == 1 and noun.word else ""
            )
            if not unit:
                raise Refusal(f"'{noun.text}' is not a unit that this value has", noun.tokens)
        return Value(constant(token.number), f.Sort.NUMBER, unit=unit)
    if phrase.kind == "TRUTH":
        return Value(f.Const(token.word == "true"), f.Sort.BOOLEAN)
    if phrase.kind == "CLOCK":
        return Value(constant(_hours(token)), f.Sort.NUMBER, unit="clock")
    if phrase.kind == "DATE":
        if moment(token.text, "UTC") is None:
            raise Refusal(f"'{token.text}' is not a date", [token], "write it as 2024-05-15")
        unit = "date" if len(token.text) == len("2024-05-15") else ""
        return Value(f.Apply("moment", (f.Const(token.text), zone)), f.Sort.NUMBER, is_time=True, unit=unit)
    if token.word == "now":
        return Value(f.Now(), f.Sort.NUMBER, is_time=True)
    day = f.Apply("day", (f.Now(), zone))
    if token.word != "today":  # by way of noon, as a day is not always 24 hours long
        day = f.Apply(
            "day", (f.Apply("+", (day, f.Const(129600 if token.word == "tomorrow" else -43200))), zone)
        )
    return Value(day, f.Sort.NUMBER, is_time=True, unit="date")


def _hours(token: Token) -> Decimal:
    hour, minute, half = re.findall(r"(\d+):?(\d*) ?([ap]?)", token.text.lower())[0]
    if int(minute or 0) > 59 or int(hour) > (12 if half else 24):
        raise Refusal(f"'{token.text}' is not a time of day", [token])
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    return hours + Decimal(repr(int(minute or 0) / 60))


def _thing(phrase: Phrase, context: Context) -> Value:
    noun = phrase.one("noun")
    if other := phrase.find("OTHER", "SAME"):
        raise Refusal(f"'{other.text}' has nothing to compare with here", other.tokens)
    found = named(noun.tokens, context)
    if phrase.word in _QUANTIFIERS and phrase.tokens[0] is not noun.tokens[0]:
        return _element(found.required(), _QUANTIFIERS[phrase.word], context, phrase)
    return found


def named(tokens: Sequence[Token], context: Context) -> Value:
    """What a noun names. If it names nothing, the value says why, as the noun may still have qualities."""
    first, words, vocabulary = tokens[0], stems_of(tokens), context.vocabulary
    if len(tokens) == 1 and first.kind == "QUOTE":
        return Value(f.Const(first.text), f.Sort.TEXT)
    for variable in reversed(context.variables):
        if variable.term == f.Var(first.text) if first.kind == "CODE" else variable.names == words:
            return variable
    definition = vocabulary.values.get(words) if first.kind == "WORD" else None
    if (
        definition is not None
        and not definition.parameter
        and (definition not in context.expanding or not names.some_peer_has(tokens, context))
    ):
        return _defined(definition, tokens, context)
    if found := names.argument_value(tokens, context) or names.fact_value(tokens, context):
        return found
    if (
        tokens[-1].word == "seen"
        and (seen := vocabulary.values.get(words[:-1]))
        and seen.phrase.kind == "lookup_definition"
    ):
        return Value(
            f.AllRecords(lookups.records(seen, context.inside(seen, tokens))), f.Sort.LIST, names=words[:-1]
        )
    if len(tokens) == 1 and "." in first.text.strip("."):
        return _dotted(first, context)
    for split in range(1, len(tokens)):  # "the order status"
        if stems_of(tokens[:split]) in vocabulary.values and not names.some_peer_has(tokens, context):
            return member(named(tokens[:split], context), tokens[split:], context)
    return Value(_NOTHING, names=words, unbound=names.nameless(tokens, context))


def _dotted(token: Token, context: Context) -> Value:
    head, *path = (
        replace(token, kind="WORD", text=part, word=part.lower()) for part in token.text.split(".")
    )
    found = named([head], context)
    if found.unbound is not None:
        return Value(_NOTHING, names=stems(token.text), unbound=names.nameless([token], context))
    for field in path:
        found = member(found, [replace(field, kind="CODE")], context)
    return found


def _defined(
    definition: Definition, use: Sequence[Token], context: Context, owner: Value | None = None
) -> Value:
    inner = replace(context.inside(definition, use), variables=())
    if owner is not None:
        inner = inner.with_variable(replace(owner, names=definition.parameter))
    if definition.phrase.kind == "lookup_definition":
        found = lookups.lookup(definition, inner)
    else:
        tagger = tagger_of(context.vocabulary)
        found = settled(
            definition.phrase.tokens, tagger, "body_term", lambda each: value(each.parts[0], inner)
        )
    return replace(found, names=stems(definition.name), binders=owner.binders if owner else ())


def _it(tokens: Sequence[Token], context: Context) -> Value:
    if tokens[0].word not in ("it", "its", "they", "their", "them"):
        return Value(_NOTHING, names=("you",), unbound=Misparse(tokens))
    if context.variables:
        return context.variables[-1]
    if context.topic:
        return named(
            [replace(tokens[0], text="_".join(context.topic), word="_".join(context.topic))], context
        )
    return Value(_NOTHING, unbound=Refusal(f"it is not clear what '{tokens[0].text}' is", tokens, "name it"))


def member(owner: Value, tokens: Sequence[Token], context: Context) -> Value:
    """A field of a record, a name defined for it, or an argument spoken of as the call's own."""
    words, literal = stems_of(tokens), tokens[0].kind in ("CODE", "QUOTE")
    if not literal and owner.unbound is None and is_plural(owner) and lexicon.is_plural(tokens[-1].word):
        singular = [*tokens[:-1], replace(tokens[-1], text=words[-1], word=words[-1])]
        return _of_each(owner, singular, context)
    definition = None if literal else context.vocabulary.values.get(words)
    if definition is not None and definition.parameter and definition not in context.expanding:
        if owner.unbound is None:
            return _defined(definition, tokens, context, owner)
        return _defined(definition, tokens, context)
    if owner.names == ("call",) and words == ("result",) and context.variables:
        return context.variables[0]  # in the failure test
    if (
        isinstance(owner.term, f.Const)
        and owner.unbound is None
        or owner.sort in (f.Sort.NUMBER, f.Sort.BOOLEAN)
        and owner.parameter is None
    ):
        raise Misparse(tokens)
    schema = owner.parameter
    if owner.unbound is not None or (schema is not None and schema.type not in ("object", "any")):
        return _own_argument(owner, tokens, context)
    name = "_".join(token.text for token in tokens)
    if schema is None or not schema.fields:
        return Value(f.Field(owner.term, name), names=words, binders=owner.binders)
    field = schema.fields.get(name) or next(
        (each for each in schema.fields.values() if stems(each.name) == words), None
    )
    if field is None:
        raise unknown(f"is not a field of `{schema.name}`", tokens, schema.fields)
    return replace(
        _typed(f.Field(owner.term, field.name), field, context), names=words, binders=owner.binders
    )


def _own_argument(owner: Value, tokens: Sequence[Token], context: Context) -> Value:
    """ "The refund's amount", "the customer's tier"."""
    whole = "_".join((*owner.names, *(token.text for token in tokens)))
    joined = [replace(tokens[0], kind="WORD", text=whole, word=whole)]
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
    if owner.unbound is not None and not set(owner.names) <= tool_words:
        raise owner.unbound
    name = " ".join(owner.names) or "record"
    hint = f"define it first: 'The {name} is the latest result of TOOL with the same KEY.'"
    raise Refusal(f"the {name} has no known '{written(tokens)}'", tokens, hint)


def _typed(term: f.Term, schema: Parameter | None, context: Context) -> Value:
    if schema is None:
        return Value(term)
    kinds = [each.kind for each in context.arguments if schema in (each.parameter, each.parameter.items)]
    return Value(term, SORTS.get(schema.type, f.Sort.ANY), schema, next(iter(kinds), ""))


def is_plural(found: Value) -> bool:
    return found.sort is f.Sort.LIST or (
        isinstance(found.term, f.Field)
        and lexicon.is_plural(found.term.name.rpartition("_")[2])
        and found.parameter is None
    )


def variable_over(items: Value, context: Context) -> Value:
    """A fresh variable for the elements of a list."""
    context.notes.expansions += 1
    taken = {
        each.name
        for value in (items, *context.variables)
        for each in f.walk(value.term)
        if isinstance(each, f.Var)
    }
    taken |= {each.name for each in context.arguments} | {f.RESULT, f.ENTRY}
    base = "_".join(items.names) or "element"
    name = next(
        name for count in range(1, len(taken) + 2) if (name := base + str(count) * (count > 1)) not in taken
    )
    schema = items.parameter and (
        items.parameter
        if isinstance(items.term, f.Each) and items.parameter.type != "array"
        else items.parameter.items
    )
    return replace(_typed(f.Var(name), schema, context), names=items.names, kind=items.kind)


def _listed(found: Value, phrase: Phrase) -> Value:
    if found.required().sort not in (f.Sort.LIST, f.Sort.ANY):
        raise Refusal(f"'{phrase.text}' is not a list", phrase.tokens)
    return found


def _name_of(variable: Value) -> str:
    assert isinstance(variable.term, f.Var)
    return variable.term.name


def _element(items: Value, quantifier: str, context: Context, phrase: Phrase, count: int = 0) -> Value:
    def one(items: Value) -> Value:
        if items.group and items.sort is not f.Sort.LIST:
            return items
        if items.sort is f.Sort.TEXT and quantifier in ("any", "all"):
            return items  # "any recipient" of a tool that takes one
        variable = variable_over(_listed(items, phrase), context)
        return replace(
            variable, binders=(*items.binders, Binder(_name_of(variable), items.term, quantifier, count))
        )

    if not items.group:
        return one(items)
    if quantifier not in ("any", "all", "none"):
        raise Refusal(f"'{phrase.text}' counts over several arguments", phrase.tokens, "name one of them")
    return replace(items, group=tuple(one(each) for each in items.group), unit=quantifier)


def _quantified(phrase: Phrase, context: Context) -> Value:
    operand, noun = phrase.parts[-1], phrase.find("noun")
    if len(phrase.tokens) == len(operand.tokens) + 1 and operand.word not in ("the", "its", "their"):
        raise Misparse(phrase.tokens)
    items = subject(operand, context)
    if noun is not None and (not is_plural(items) or items.unbound):
        if (
            items.unbound is None
            and items.names[-1:] != stems_of(noun.tokens)[-1:]
            and isinstance(items.term, f.Lookup)
        ):
            plural = [
                *noun.tokens[:-1],
                replace(noun.tokens[-1], kind="CODE", text=stems_of(noun.tokens)[-1] + "s"),
            ]
            items = member(items, plural, context)  # "any item in the order"
    number = phrase.find("NUMBER")
    if number is None or number is operand:
        element = _element(items.required(), _QUANTIFIERS[phrase.word], context, phrase)
    else:
        comparator = phrase.find("comparator")
        relation = quantities.relation_of(comparator.words) if comparator else "=="
        element = _element(items.required(), relation, context, phrase, int(number.tokens[0].number or 0))
    return element if noun is None else replace(element, names=stems_of(noun.tokens))


def _of_each(items: Value, tokens: Sequence[Token], context: Context) -> Value:
    variable = variable_over(items, context)
    each = member(variable, tokens, context.with_variable(variable))
    return Value(
        f.Each(_name_of(variable), items.term, f.TRUE, each.term),
        f.Sort.LIST,
        names=each.names,
        binders=items.binders,
    )


def _filtered(phrase: Phrase, context: Context) -> Value:
    items = _listed(subject(phrase.parts[0], context), phrase.parts[0])
    if items.binders and phrase.parts[0].kind == "thing":
        raise Refusal(f"'{phrase.text}' needs a list", phrase.tokens, "write 'any of the ... whose ...'")
    variable = variable_over(items, context)
    # Only "it" is the element here, so that "the item" can still mean another one.
    inner, noun = context.with_variable(replace(variable, names=())), phrase.find("noun")
    about = variable if noun is None else member(variable, noun.tokens, inner)
    where = predicates.predicate(about, phrase.one("predicate"), inner)
    return replace(items, term=f.Each(_name_of(variable), items.term, where, variable.term), sort=f.Sort.LIST)


def _otherwise(phrase: Phrase, context: Context) -> Value:
    """The first value that is there. An argument that this tool lacks is not."""
    first, second = phrase.parts
    everywhere = replace(context, peers=tuple(context.vocabulary.tools))
    try:
        found = value(first, everywhere)
    except Absent:
        return value(second, context)
    try:
        return Value(f.Otherwise(found.term, value(second, everywhere).term))
    except Absent:
        return found


def _listing(phrase: Phrase, context: Context) -> Value:
    each, name, over = phrase.parts[:3]
    items = _listed(value(over, context), over)
    variable = replace(variable_over(items, context), term=f.Var(name.tokens[0].text))
    inner, group = context.with_variable(variable), phrase.find("group")
    where = conditions.clause(group, inner) if group else f.TRUE
    return Value(f.Each(_name_of(variable), items.term, where, value(each, inner).term), f.Sort.LIST)


def _part(phrase: Phrase, context: Context) -> Value:
    head, owner = phrase.parts[0], subject(phrase.parts[1], context)
    if head.kind == "thing" and head.word in _QUANTIFIERS:
        raise Misparse(head.tokens)
    tokens = head.one("noun").tokens if head.kind == "thing" else head.tokens
    words, zone = tuple(token.word for token in tokens), f.Const(context.vocabulary.zone or "UTC")
    if words in (("number",), ("count",), ("length",)):
        lengths = [f.Apply("length", (each.required().term,)) for each in owner.group or (owner,)]
        if owner.sort in (f.Sort.NUMBER, f.Sort.INTEGER):
            return owner  # "the number of nights", where nights is a number
        if words != ("length",):
            lengths = [quantities.count_of(each) for each in owner.group or (owner,)]  # type: ignore[misc]
        return Value(quantities.summed(lengths), f.Sort.INTEGER, binders=owner.binders)
    if words in (("first",), ("last",)):
        items = _listed(owner, phrase.parts[1])
        element = variable_over(items, context)
        return replace(
            element,
            term=f.Apply("first" if words == ("first",) else "last", (items.term,)),
            binders=owner.binders,
        )
    if words == ("sum",) or (words == ("total",) and is_plural(owner)):
        return Value(
            f.Apply("sum", (_listed(owner, phrase.parts[1]).term,)), f.Sort.NUMBER, binders=owner.binders
        )
    if words[0] == "total" and len(words) > 1 and is_plural(owner):
        return Value(
            f.Apply("sum", (_of_each(owner, tokens[1:], context).term,)), f.Sort.NUMBER, binders=owner.binders
        )
    if words == ("flattening",):
        return Value(f.Apply("flatten", (owner.required().term,)), f.Sort.LIST, binders=owner.binders)
    if words == ("moment",):
        return quantities.as_time(owner, context, phrase)
    if words in (("day",), ("hour",), ("weekday",)) and owner.is_time:
        function: f.Function = "day" if words == ("day",) else "hour" if words == ("hour",) else "weekday"
        return Value(
            f.Apply(function, (owner.term, zone)),
            f.Sort.NUMBER,
            is_time=function == "day",
            unit="date" * (function == "day"),
            binders=owner.binders,
        )
    return member(owner, tokens, context)


def _number(phrase: Phrase, context: Context) -> Value:
    found = subject(phrase, context).required()
    if found.sort in (f.Sort.BOOLEAN, f.Sort.LIST) or (
        found.sort is f.Sort.TEXT and isinstance(found.term, f.Const)
    ):
        raise Refusal(f"'{phrase.text}' is not a number", phrase.tokens)
    return found


def _share(phrase: Phrase, context: Context) -> Value:
    factor, whole = (
        phrase.tokens[0],
        _number(phrase.parts[1], context)
        if phrase.tokens[0].unit or phrase.tokens[0].number is None
        else None,
    )
    if whole is None and factor.word == "one":
        return _element(subject(phrase.parts[1], context).required(), "any", context, phrase)
    if whole is None or factor.unit == "money":
        raise Misparse(phrase.tokens)
    times = (
        factor.number / 100 if factor.number is not None else Decimal("0.5" if factor.word == "half" else 2)
    )
    return Value(f.Apply("*", (constant(times), whole.term)), f.Sort.NUMBER, binders=whole.binders)


def _arithmetic(phrase: Phrase, context: Context) -> Value:
    left, right = _number(phrase.parts[0], context), _number(phrase.parts[2], context)
    operator, binders = _OPERATORS[phrase.parts[1].word], (*left.binders, *right.binders)
    if len(binders) > 1 or left.group or right.group:
        raise Refusal(f"'{phrase.text}' has more than one quantifier", phrase.tokens)
    if right.unit == "percent":
        raise Refusal(
            f"it is not clear what '{phrase.parts[2].text}' is a share of",
            phrase.tokens,
            "write '10% of ...'",
        )
    is_duration = isinstance(right.term, f.Const) and right.unit in (*lexicon.SECONDS, "month", "year")
    if is_duration and left.unit != right.unit:
        left, right = quantities.as_time(left, context, phrase), quantities.in_seconds(right, phrase)
    elif operator == "-" and (left.is_time or right.is_time) and not isinstance(right.term, f.Const):
        left, right = quantities.as_time(left, context, phrase), quantities.as_time(right, context, phrase)
        return Value(f.Apply("-", (left.term, right.term)), f.Sort.NUMBER, unit="second", binders=binders)
    return Value(
        f.Apply(operator, (left.term, right.term)), f.Sort.NUMBER, is_time=left.is_time, binders=binders
    )
