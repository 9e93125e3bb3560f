"""Which looked-up records a call may change: all that its tool's rules read, whichever way they branch."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from guardagent.logic import formula as f
from guardagent.logic.evaluator import Key, Scope, compile_reader
from guardagent.logic.values import elements
from guardagent.runtime.keys import key_reader

Place: TypeAlias = tuple[f.Records, Key | None]  # the key None is every key
Footprint: TypeAlias = Callable[[Scope], Iterable[Place]]
_Binders: TypeAlias = tuple[tuple[str, f.Term], ...]  # variables with their lists, outermost first


def footprints(formulas: Iterable[f.Formula]) -> list[Footprint]:
    lookups = dict.fromkeys(found for formula in formulas for found in fresh_lookups(formula))
    return [_footprint(lookup, binders) for lookup, binders in lookups]


def fresh_lookups(node: f.Node, binders: _Binders = ()) -> Iterator[tuple[f.Lookup, _Binders]]:
    """The lookups that can go stale, each with the quantifiers that its key hangs on."""
    if isinstance(node, f.Lookup) and node.fresh and node.records.keep != "first":
        yield node, _needed(node.key, binders)
    for child in f.children(node):
        if isinstance(node, f.Exists | f.Each) and child is not node.over:
            yield from fresh_lookups(child, (*binders, (node.variable, node.over)))
        else:
            yield from fresh_lookups(child, binders)


def _needed(key: tuple[f.Term, ...], binders: _Binders) -> _Binders:
    terms, needed = list(key), []
    for variable, over in reversed(binders):
        if any(f.Var(variable) in f.walk(term) for term in terms):
            needed.append((variable, over))
            terms.append(over)
    return tuple(reversed(needed))


def _footprint(lookup: f.Lookup, binders: _Binders) -> Footprint:
    terms = [*lookup.key, *(over for _, over in binders)]
    if any(isinstance(node, f.Fact | f.Now | f.Tally | f.Latest) for term in terms for node in f.walk(term)):
        return lambda scope: [(lookup.records, None)]  # the ledger does not say what the key was then
    read_key = key_reader(lookup.key)
    lists = [(variable, compile_reader(over)) for variable, over in binders]

    def places(scope: Scope) -> list[Place]:
        scopes = [scope]
        for variable, read in lists:
            scopes = [
                outer.binding(variable, item) for outer in scopes for item in elements(read(outer)) or ()
            ]
        return [(lookup.records, key) for inner in scopes if (key := read_key(inner)) is not None]

    return places
