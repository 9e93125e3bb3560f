"""Binds definitions such as "The order is the latest result of get_order with the same order_id"."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

from guardagent.language.binding import names, terms
from guardagent.language.binding.context import Absent, Context, Value
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.language.vocabulary import Definition, stems_of
from guardagent.logic import formula as f


@dataclass(frozen=True)
class _Key:
    names: tuple[
        Sequence[Token], ...
    ]  # what the earlier call or its record calls the key; the first that is there
    wanted: Phrase | None = None  # None for "the same"
    inside: bool = False  # the record has a list or map of keys: "whose variants include the item"


def lookup(definition: Definition, context: Context, wanted: Sequence[Value] | None = None) -> Value:
    found = records(definition, context)
    try:
        wanted = wanted or [_wanted(part, context) for part in _keys(definition.phrase)]
    except Absent as absence:
        absence.strict = True
        raise
    key = [names.key_term(part, context, fold=False) for part in wanted]
    fresh = not (context.as_last_seen or definition.phrase.find("seen_last") or found.keep != "latest")
    return Value(f.Lookup(found, tuple(key), fresh), f.Sort.LIST if found.keep == "all" else f.Sort.ANY)


def keyed(phrase: Phrase, context: Context) -> Value:
    """The spelled-out form that the read-back uses: "(the order under the key (...), as last seen)"."""
    noun, key = phrase.one("noun"), phrase.find("record_key")
    definition = context.vocabulary.values.get(stems_of(noun.tokens))
    if definition is None or not definition.is_lookup:
        raise Refusal(f"'{noun.text}' is not looked up in earlier results", noun.tokens)
    inner = replace(
        context.inside(definition, noun.tokens), as_last_seen=phrase.find("seen_last") is not None
    )
    if key is not None and len(key.parts) != len(_keys(definition.phrase)):
        raise Refusal(f"'{noun.text}' has another number of keys", key.tokens)
    wanted = [terms.value(part, context) for part in key.parts] if key else None
    return replace(lookup(definition, replace(inner, variables=()), wanted), names=stems_of(noun.tokens))


def records(definition: Definition, context: Context) -> f.Records:
    phrase = definition.phrase
    recency = phrase.find("RECENCY")
    keep: Literal["latest", "first", "all"] = (
        "all" if "all" in phrase.own_words else "first" if recency and recency.word == "first" else "latest"
    )
    sources = [
        _source(origin, _keys(phrase), replace(context, tool=tool, peers=(tool,)))
        for origin in phrase.all("origin")
        for tool in context.vocabulary.named_tools(origin.one("tool_names"))
    ]
    return f.Records(definition.name, tuple(sources), keep)


def _keys(phrase: Phrase) -> list[_Key]:
    keys = phrase.find("keys")
    if keys is None:
        return []
    found = [_Key((noun.tokens,)) for noun in keys.all("noun")]
    for key in keys.all("key"):
        wanted = key.parts[-1]
        nouns = key.all("noun") or [wanted.one("noun")]
        found.append(_Key(tuple(noun.tokens for noun in nouns), wanted, key.find("CONTAINS") is not None))
    return found


def _wanted(key: _Key, context: Context) -> Value:
    if key.wanted is not None:
        return terms.value(key.wanted, context)
    if context.variables:
        return terms.member(context.variables[-1], terms.exactly(key.names[0]), context)
    found = names.argument_value(key.names[0], context) or names.fact_value(key.names[0], context)
    if found is None:
        raise names.nameless(key.names[0], context)
    return found


def _source(origin: Phrase, keys: Sequence[_Key], context: Context) -> f.Source:
    result: f.Term = f.Var(f.RESULT)
    record, entries = result, None
    if origin.word not in ("result", "results", "successful"):
        noun = next(
            (each for each in origin.all("noun") if each.words not in (("result",), ("results",))), None
        )
        record, entries = (
            f.Var(f.ENTRY),
            f.Apply("flatten", (_field(result, noun.tokens) if noun else result,)),
        )
    key: list[f.Term] = []
    for part in keys:
        argument = names.argument_value(part.names[0], context) if record is result else None
        if part.inside:
            if entries is not None:
                raise Refusal("only a whole result can be found by what it includes", part.names[0])
            entries = f.Apply("keys", (_field(result, part.names[0]),))
            key.append(f.Var(f.ENTRY))
        elif argument is not None and isinstance(argument.term, f.Arg):
            key.append(names.key_term(argument, context, fold=False))
        else:
            key.append(reduce(f.Otherwise, [_field(record, name) for name in part.names]))
    return f.Source(context.tool, tuple(key), record, entries)


def _field(record: f.Term, tokens: Sequence[Token]) -> f.Term:
    return f.Field(record, terms.field_name(tokens))
