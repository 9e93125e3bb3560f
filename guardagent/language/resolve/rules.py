"""Resolves a whole Norm: the tools that it reaches, and its condition in each."""

from collections.abc import Iterator
from dataclasses import replace

from guardagent.language import bindings as b
from guardagent.language import norms as n
from guardagent.language.doubts import code
from guardagent.language.resolve import candidates, conditions, events, suggestions
from guardagent.language.resolve.scope import Scope, Work
from guardagent.language.vocabulary import Vocabulary


def scope_in(vocabulary: Vocabulary) -> Scope:
    """With no tool."""
    return Scope(vocabulary, Work(conditions.resolve))


def sites(norm: n.Norm, vocabulary: Vocabulary) -> tuple[list[b.Site], set[str]]:
    """And every tool that was considered."""
    base = scope_in(vocabulary).but(spread=norm.spread, as_last_seen=norm.as_last_seen)
    parts = list(_parts(norm.when))
    allowed = next(
        (each.things for each in parts if isinstance(each, n.Object) and not each.is_exception), None
    )
    describes = any(
        isinstance(each, n.Is | n.Has | n.Holds | n.Place | n.Compare | n.Timing | n.Object) for each in parts
    )
    purpose = candidates.Purpose(not norm.permits, norm.reach, describes, allowed, norm.when)
    found = [
        b.Site(
            each.scope.tool.name,
            each.binding,
            each.is_firm and not norm.permits,
            each.is_of_values,
            suggestions.opening(each.scope.event, each.found.thing.words) if each.is_firm else "",
            suggestions.call_of(each.scope.act) if each.scope.act else code(each.scope.tool.name),
        )
        for event in norm.events or (n.Event(tokens=norm.tokens),)
        for each in events.reach(event if event.tokens else replace(event, tokens=norm.tokens), base, purpose)
    ]
    return found, base.work.considered


def _parts(condition: n.Condition) -> Iterator[n.Condition]:
    """Those that are said of the rule's own object."""
    match condition:
        case n.Not(operand) | n.Known(operand):
            yield from _parts(operand)
        case n.And(operands) | n.Or(operands):
            yield from (part for each in operands for part in _parts(each))
        case _:
            yield condition
