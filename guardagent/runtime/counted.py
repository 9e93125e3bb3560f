"""What rules read of earlier calls, which the ledger must therefore note with each call."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from guardagent.logic import formula as f
from guardagent.runtime.history import spans_ledger


@dataclass(frozen=True)
class Counted:
    """Names, for each tool that is counted. The shared ones are read by rules that span conversations."""

    indexes: frozenset[f.Calls] = frozenset()
    facts: dict[str, list[str]] = field(default_factory=dict)
    shared_facts: dict[str, list[str]] = field(default_factory=dict)
    shared_arguments: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def keys(self) -> list[str]:
        """The facts that the calls of any tool are counted under."""
        return sorted({name for names in self.facts.values() for name in names})

    def noted(self, tool: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        """What an attempt keeps of the facts.

        They may be private, so only keys are kept. Those are kept for every tool, so that a limit that is
        added later can tell whose the earlier calls were.
        """
        if not (kept := {name: facts[name] for name in self.keys if facts.get(name) is not None}):
            return {}
        shared = self.shared_facts.get(tool)
        return {"facts": kept, "shared_facts": shared} if shared else {"facts": kept}


def counted_by(formulas: Iterable[f.Formula], base: Counted | None = None) -> Counted:
    nodes = (node for formula in formulas for node in f.walk(formula))
    own = frozenset(node.calls for node in nodes if isinstance(node, f.Tally | f.Latest))
    if base is not None and own <= base.indexes:
        return base
    indexes = own if base is None else own | base.indexes
    shared = list(filter(spans_ledger, indexes))
    return Counted(indexes, _names(indexes, f.Fact), _names(shared, f.Fact), _names(shared, f.Arg))


def _names(indexes: Iterable[f.Calls], kind: type[f.Arg | f.Fact]) -> dict[str, list[str]]:
    names: dict[str, set[str]] = {}
    for selector in (selector for calls in indexes for selector in calls.selectors):
        read = (node for term in (selector.where, selector.amount, *selector.key) for node in f.walk(term))
        names.setdefault(selector.tool, set()).update(node.name for node in read if isinstance(node, kind))
    return {tool: sorted(found) for tool, found in names.items()}
