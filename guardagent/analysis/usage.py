"""What a policy's rules read."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.runtime.judge import judge_of
from guardagent.tools.tool import Tool

Index: TypeAlias = f.Calls | f.Records

_READING_VERBS = word_set(
    "get list read find search look lookup fetch view show check describe calculate think"
)


def judged_tools(policy: Policy) -> Mapping[str, Tool]:
    """The policy's tools, and the one that stands for a reply."""
    return judge_of(policy).tools


def nodes_in(roots: Iterable[f.Node]) -> Iterator[f.Node]:
    return (node for root in roots for node in f.walk(root))


def indexes_in(roots: Iterable[f.Node]) -> list[Index]:
    found: dict[Index, None] = {}
    for node in nodes_in(roots):
        if isinstance(node, f.Tally | f.Latest):
            found[node.calls] = None
        elif isinstance(node, f.Lookup | f.AllRecords):
            found[node.records] = None
    return list(found)


def feeds(index: Index) -> list[tuple[str, tuple[f.Node, ...]]]:
    """Each tool whose calls fill an index, with the terms that read such a call."""
    if isinstance(index, f.Calls):
        return [(one.tool, (one.where, one.amount, *one.key)) for one in index.selectors]
    return [(one.tool, (one.value, one.entries or f.TRUE, *one.key)) for one in index.sources]


def formulas_of(policy: Policy) -> Iterator[f.Formula]:
    return (formula for rule in policy.rules for formula in rule.forbids.values())


def argument_names(roots: Iterable[f.Node]) -> list[str]:
    return sorted({node.name for node in nodes_in(roots) if isinstance(node, f.Arg)})


@lru_cache(maxsize=64)
def names_read(policy: Policy, tool: str) -> tuple[set[str], set[str]]:
    """The arguments and fields that bear on the verdict of this call or of a later one."""
    own = [rule.forbids[tool] for rule in policy.rules if tool in rule.when]
    fed = (terms for index in indexes_in(formulas_of(policy)) for name, terms in feeds(index) if name == tool)
    roots = [*own, *(term for terms in fed for term in terms)]
    return set(argument_names(roots)), {node.name for node in nodes_in(roots) if isinstance(node, f.Field)}


def inspected_arguments(roots: Iterable[f.Node]) -> list[str]:
    """The arguments whose values are judged, as opposed to those that only say which record is meant."""
    pending, names = list(roots), set()
    while pending:
        node = pending.pop()
        if isinstance(node, f.Arg):
            names.add(node.name)
        elif not isinstance(node, f.Lookup | f.Tally | f.Latest):
            pending.extend(f.children(node))
    return sorted(names)


def only_reads(tool: str) -> bool:
    """A guess from the tool's name."""
    return not _READING_VERBS.isdisjoint(split_name(tool)[:2])
