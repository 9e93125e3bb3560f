"""A policy in normal form, where what means the same in two policies is the same node.

An index depends on more than its sentence: on the policy's failure test and, for a record that can go stale,
on which calls the other rules read it for. Here it carries both, so two policies share only what they should.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, TypeAlias, TypeVar, cast

from guardagent.analysis.usage import Index, feeds, indexes_in, judged_tools
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.logic.rule import Rule
from guardagent.runtime.footprint import fresh_lookups
from guardagent.runtime.history import spans_ledger
from guardagent.runtime.rulebook import fact_names

AnyNode = TypeVar("AnyNode", bound=f.Node)
Renaming: TypeAlias = tuple[str, ...]  # the bound variables, outermost first


@dataclass(frozen=True)
class Writer:
    """Calls of `tool` outdate the record under `key`, for each binding of the variables to their lists."""

    tool: str
    key: tuple[f.Term, ...]
    binders: tuple[tuple[str, f.Term], ...]


@dataclass(frozen=True)
class JudgedCalls(f.Calls):
    fails: f.Formula = f.FALSE

    __hash__ = f.Calls.__hash__


@dataclass(frozen=True)
class JudgedRecords(f.Records):
    fails: f.Formula = f.FALSE
    writers: frozenset[Writer] = frozenset()

    __hash__ = f.Records.__hash__

    @cached_property
    def as_last_seen(self) -> "JudgedRecords":
        return replace(self, writers=frozenset()) if self.writers else self


class NormalPolicy:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self.tools = judged_tools(policy)
        self._indexes: dict[Index, Any] = {}
        self._views: dict[JudgedRecords, JudgedRecords] = {}
        self._fails = self._rewritten(policy.fails)
        self.rules: dict[str, list[tuple[Rule, f.Formula]]] = {tool: [] for tool in self.tools}
        self._writers: dict[f.Records, set[Writer]] = {}
        for rule in policy.rules:
            for tool, formula in rule.forbids.items():
                self.rules[tool].append((rule, normal := self._rewritten(formula)))
                for lookup, binders in fresh_lookups(normal):
                    self._writers.setdefault(lookup.records, set()).add(_writer(tool, lookup, binders))
        for pairs in self.rules.values():
            pairs[:] = [(rule, self._with_writers(formula)) for rule, formula in pairs]
        self.knowledge = f.all_of(self.normal(known.formula) for known in policy.knowledge)
        self.related_facts = fact_names(f.walk(self.knowledge))

    def normal(self, formula: f.Formula) -> f.Formula:
        return self._with_writers(cast(f.Formula, self._rewritten(formula)))

    def formulas(self, tool: str) -> list[f.Formula]:
        return [formula for _, formula in self.rules.get(tool, ())]

    def relaxed(self, whole: Collection[str] = ()) -> "NormalPolicy":
        """Without its intricate rules, except on the tools that are kept `whole`. It can only allow more."""
        relaxed = copy(self)
        relaxed.rules = {
            tool: [pair for pair in pairs if tool in whole or not is_intricate(pair[1])]
            for tool, pairs in self.rules.items()
        }
        return relaxed

    def fresh_view(self, records: JudgedRecords) -> JudgedRecords:
        """These records, going stale as they do under this policy."""
        seen = records.as_last_seen
        if seen not in self._views:
            self._views[seen] = replace(seen, writers=frozenset(self._writers.get(seen, ())))
        return self._views[seen]

    def _with_writers(self, node: AnyNode) -> AnyNode:
        if not self._writers:
            return node
        node = _with_children(node, self._with_writers)
        if isinstance(node, f.Lookup) and node.fresh:
            return replace(node, records=self.fresh_view(cast(JudgedRecords, node.records)))
        return node

    def _rewritten(self, node: Any, bound: Renaming = ()) -> Any:
        match node:
            case f.Var(name) if name in bound:
                return f.Var(str(len(bound) - 1 - bound[::-1].index(name)))
            case f.Exists(variable, over, body):
                inner = self._rewritten(body, (*bound, variable))
                return f.Exists(str(len(bound)), self._rewritten(over, bound), inner)
            case f.Each(variable, over, where, value):
                inner = (self._rewritten(part, (*bound, variable)) for part in (where, value))
                return f.Each(str(len(bound)), self._rewritten(over, bound), *inner)
        node = _with_children(node, lambda child: self._rewritten(child, bound))
        match node:
            case f.Matches(term, pattern, "mentions"):
                return f.any_of(f.Matches(term, alternative) for alternative in pattern.alternatives())
            case f.Lookup(records, key, fresh):
                return f.Lookup(self._index(records), key, fresh and records.keep != "first")
            case f.AllRecords(records):
                return f.AllRecords(self._index(records))
            case f.Tally(calls) | f.Latest(calls):
                return replace(node, calls=self._index(calls))
        return node

    def _index(self, index: Index) -> Any:
        if index not in self._indexes:
            parts = index.selectors if isinstance(index, f.Calls) else index.sources
            rewritten: Any = (_with_children(part, self._rewritten) for part in parts)
            ordered = tuple(sorted(dict.fromkeys(rewritten), key=lambda part: part.tool))
            if isinstance(index, f.Records):
                self._indexes[index] = JudgedRecords("", ordered, index.keep, self._fails)
            else:
                fails = f.FALSE if index.outcome == "any" else self._fails
                across = spans_ledger(index)
                self._indexes[index] = JudgedCalls(ordered, index.outcome, index.window, across, fails)
        return self._indexes[index]


def _with_children(node: Any, rewrite: Callable[[Any], Any]) -> Any:
    if isinstance(node, f.Const | f.Arg | f.Fact):
        return node

    def rewritten(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(rewritten, value))
        return rewrite(value) if isinstance(value, f.Node) else value

    return type(node)(*(rewritten(getattr(node, field.name)) for field in fields(node)))


def _as_last_seen(node: AnyNode) -> AnyNode:
    node = _with_children(node, _as_last_seen)
    return replace(node, fresh=False) if isinstance(node, f.Lookup) else node


def _writer(tool: str, lookup: f.Lookup, binders: Iterable[tuple[str, f.Term]]) -> Writer:
    lists = tuple((variable, _as_last_seen(over)) for variable, over in binders)
    return Writer(tool, tuple(map(_as_last_seen, lookup.key)), lists)


def is_intricate(formula: f.Formula) -> bool:
    """Whether it goes through lists of records, which Z3 pays for again at every step of a sequence."""
    return any(
        isinstance(node, f.Exists | f.Each | f.AllRecords)
        or (isinstance(node, f.Lookup) and any(source.entries for source in node.records.sources))
        for node in f.walk(formula)
    )


def feeders(formulas: Iterable[f.Formula]) -> Iterator[str]:
    """The tools whose calls can change what these formulas read."""
    for index in indexes_in(formulas):
        yield from (tool for tool, _ in feeds(index))
        if isinstance(index, JudgedRecords):
            yield from sorted(writer.tool for writer in index.writers)


def influences(
    policies: Iterable[NormalPolicy],
    tools: Iterable[str],
    through: Callable[[Iterable[f.Formula]], Iterable[str]] = feeders,
) -> list[str]:
    """The tools whose earlier calls can bear on calls of `tools`, however indirectly."""
    policies, found, pending = list(policies), dict[str, None](), list(tools)
    while pending:
        tool = pending.pop()
        for feeder in through(formula for policy in policies for formula in policy.formulas(tool)):
            if feeder not in found:
                found[feeder] = None
                pending.append(feeder)
    return list(found)
