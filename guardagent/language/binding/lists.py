"""Binds values that are about lists: their elements, their parts and their sums."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from guardagent.language.binding import conditions, predicates, quantities, terms
from guardagent.language.binding.context import Binder, Context, Value
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Misparse, Refusal, Token, respelled
from guardagent.language.vocabulary import stems_of
from guardagent.logic import formula as f

QUANTIFIERS = {
    "any": "any",
    "some": "any",
    "all": "all",
    "every": "all",
    "each": "all",
    "no": "none",
    "none": "none",
}


def built(phrase: Phrase, context: Context) -> Value:
    match phrase.kind:
        case "filtered":
            return _filtered(phrase, context)
        case "quantified":
            return _quantified(phrase, context)
        case "listing":
            return _listing(phrase, context)
    both = tuple(terms.value(part, context).term for part in phrase.parts)
    return Value(f.Apply("pairs", both), f.Sort.LIST, names=("pair",))


def variable_over(items: Value, context: Context, name: str = "") -> tuple[str, Value]:
    """A variable for the elements of a list, with a fresh name unless one is given."""
    nodes = (node for each in (items, *context.variables) for node in f.walk(each.term))
    taken = {
        *(node.name for node in nodes if isinstance(node, f.Var)),
        *(each.name for each in context.arguments),
        f.RESULT,
        f.ENTRY,
    }
    base = "_".join(items.names) or "element"
    name = name or next(
        each for number in count(1) if (each := base + str(number) * (number > 1)) not in taken
    )
    schema = items.parameter
    if schema is not None and not (isinstance(items.term, f.Each) and schema.type != "array"):
        schema = schema.items
    return name, replace(terms.typed(f.Var(name), schema, context), names=items.names, kind=items.kind)


def _listed(found: Value, phrase: Phrase) -> Value:
    if found.required().sort not in (f.Sort.LIST, f.Sort.ANY) or found.group:
        raise Refusal(f"'{phrase.text}' is not a list", phrase.tokens)
    return found


def element(items: Value, quantifier: str, context: Context, phrase: Phrase, bound: int = 0) -> Value:
    """An element of the list, which carries its quantifier out to the clause."""
    if items.group:
        if quantifier not in QUANTIFIERS:
            raise Refusal(f"'{phrase.text}' counts over several arguments", phrase.tokens, "name one of them")
        members = [
            element(each, quantifier, context, phrase) if each.sort is f.Sort.LIST else each
            for each in items.group
        ]
        return replace(items, group=tuple(members), group_quantifier=quantifier)
    if items.sort is f.Sort.TEXT and quantifier in ("any", "all"):
        return items  # "any recipient" of a tool that takes one
    name, variable = variable_over(_listed(items, phrase), context)
    return replace(variable, binders=(*items.binders, Binder(name, items.term, quantifier, bound)))


def _quantified(phrase: Phrase, context: Context) -> Value:
    """ "Any of the items", "more than 2 of the items", "every item in the order"."""
    operand, noun, number = phrase.parts[-1], phrase.find("noun"), phrase.find("NUMBER")
    if len(phrase.tokens) == len(operand.tokens) + 1 and operand.word not in ("the", "its", "their"):
        raise Misparse(phrase.tokens)  # in "any item's price" the quantifier is the item's
    items = terms.subject(operand, context).required()
    if noun is not None and isinstance(items.term, f.Lookup) and items.sort is not f.Sort.LIST:
        *modifiers, head = stems_of(noun.tokens)
        items = terms.member(items, terms.exactly(respelled(noun.tokens[0], *modifiers, f"{head}s")), context)
    if number is None or number is operand:
        found = element(items, QUANTIFIERS[phrase.word], context, phrase)
    else:
        comparator = phrase.find("comparator")
        relation = quantities.relation_of(comparator.words) if comparator else "=="
        found = element(items, relation, context, phrase, int(number.tokens[0].number or 0))
    return found if noun is None else replace(found, names=stems_of(noun.tokens))


def of_each(items: Value, tokens: Sequence[Token], context: Context) -> Value:
    """ "The items' prices"."""
    name, variable = variable_over(items, context)
    each = terms.member(variable, tokens, context.with_variable(variable))
    return Value(
        f.Each(name, items.term, f.TRUE, each.term), f.Sort.LIST, names=each.names, binders=items.binders
    )


def _filtered(phrase: Phrase, context: Context) -> Value:
    listed, noun = phrase.parts[0], phrase.find("noun")
    items = _listed(terms.subject(listed, context), listed)
    if items.binders and listed.kind == "thing":
        raise Refusal(f"'{phrase.text}' needs a list", phrase.tokens, "write 'any of the ... whose ...'")
    name, variable = variable_over(items, context)
    # Only "it" is the element here, so that "the item" can still mean another one.
    inner = context.with_variable(replace(variable, names=()))
    about = variable if noun is None else terms.member(variable, noun.tokens, inner)
    where = predicates.predicate(about, phrase.one("predicate"), inner)
    return replace(items, term=f.Each(name, items.term, where, variable.term), sort=f.Sort.LIST)


def _listing(phrase: Phrase, context: Context) -> Value:
    each, named, over = phrase.parts[:3]
    items, group = _listed(terms.value(over, context), over), phrase.find("group")
    name, variable = variable_over(items, context, named.tokens[0].text)
    inner = context.with_variable(variable)
    where = conditions.clause(group, inner) if group else f.TRUE
    return Value(f.Each(name, items.term, where, terms.value(each, inner).term), f.Sort.LIST)


def measured(tokens: Sequence[Token], owner: Value, phrase: Phrase, context: Context) -> Value | None:
    """ "The number of", "the first of", "the total price of"; None if the words are no such function."""
    match [token.word for token in tokens]:
        case ["number" | "count"] if owner.sort in (f.Sort.NUMBER, f.Sort.INTEGER):
            return owner  # "the number of nights", where nights is a number
        case ["number" | "count"]:
            return Value(quantities.count_of(owner, phrase), f.Sort.INTEGER)
        case ["length"]:
            return Value(
                quantities.summed([f.Apply("length", (each.required().term,)) for each in owner.members]),
                f.Sort.INTEGER,
            )
        case ["first" | "last" as end]:
            term = f.Apply("first" if end == "first" else "last", (_listed(owner, phrase).term,))
            return replace(variable_over(owner, context)[1], term=term)
        case ["flattening"]:
            return Value(f.Apply("flatten", (owner.required().term,)), f.Sort.LIST)
        case ["sum"]:
            return Value(f.Apply("sum", (_listed(owner, phrase).term,)), f.Sort.NUMBER)
        case ["total", *field] if terms.is_plural(owner):
            return Value(
                f.Apply("sum", ((of_each(owner, tokens[1:], context) if field else owner).term,)),
                f.Sort.NUMBER,
            )
    return None
