"""Builds the index of earlier results that a lookup reads."""

from collections.abc import Sequence
from functools import reduce

from guardagent.language.resolve import names
from guardagent.language.resolve.scope import Scope, key_term, value_of
from guardagent.language.tokens import Token
from guardagent.language.vocabulary import Definition, Lookup, LookupKey, LookupOrigin
from guardagent.logic import formula as f

__all__ = ["LookupKey", "records"]


def records(definition: Definition, scope: Scope) -> f.Records:
    body, vocabulary = definition.body, scope.vocabulary
    assert isinstance(body, Lookup)
    if definition not in vocabulary.memo:
        sources = (
            _source(origin, body.keys, scope.but(tool=vocabulary.described[tool]))
            for origin in body.origins
            for tool in origin.tools
        )
        vocabulary.memo[definition] = f.Records(definition.name, tuple(sources), body.keep)  # type: ignore[arg-type]
    return vocabulary.memo[definition]  # type: ignore[return-value]


def _source(origin: LookupOrigin, keys: Sequence[LookupKey], scope: Scope) -> f.Source:
    result: f.Term = f.Var(f.RESULT)
    record, entries = result, None
    if origin.is_entry:
        record = f.Var(f.ENTRY)
        entries = f.Apply("flatten", (_field(result, origin.inside) if origin.inside else result,))
    key: list[f.Term] = []
    for part in keys:
        slots = [] if origin.is_entry else names.slots_named(part.names[0], scope)
        if part.is_inside:
            entries = f.Apply("keys", (_field(result, part.names[0]),))
            key.append(f.Var(f.ENTRY))
        elif slots and isinstance(slots[0].term, f.Arg):
            key.append(key_term(value_of(slots[:1]), scope, fold=False))
        else:
            key.append(reduce(f.Otherwise, [_field(record, name) for name in part.names]))
    return f.Source(scope.tool.name, tuple(key), record, entries)


def _field(record: f.Term, tokens: Sequence[Token]) -> f.Term:
    return f.Field(record, "_".join(token.text for token in tokens))
