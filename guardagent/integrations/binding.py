"""Binding a policy to the tools that the app turns out to have."""

import inspect
import os.path
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, TypeAlias

from guardagent.files import read_text
from guardagent.integrations.refusals import Unenforceable
from guardagent.language.policy import Policy
from guardagent.logic import formula as f
from guardagent.logic.rule import Rule
from guardagent.runtime.history import spans_ledger
from guardagent.runtime.ledger import Ledger, open_ledger
from guardagent.tools import Tool

PolicyLike: TypeAlias = Policy | str | PathLike[str]  # compiled, a file's path, or the rules themselves

DEFAULT_LEDGER = ".guardagent/ledger.db"  # for history that must outlast the process

_FACT_TYPES = {bool: bool, int: float, float: float, str: str, list: list}


class PolicySource:
    """A file is read once, now, and compiled when the tools are known."""

    def __init__(self, policy: PolicyLike, facts: Mapping[str, Any] | None = None) -> None:
        self._path: str | PathLike[str] | None = None
        self._given: Policy | str
        if isinstance(policy, Policy) or (isinstance(policy, str) and _is_prose(policy)):
            self._given = policy
        else:
            self._path, self._given = policy, read_text(policy)
        self._fact_types = {
            name: known for name, value in (facts or {}).items() if (known := _fact_type(value)) is not None
        }

    def accepts(self, tool: str) -> bool:
        """A policy that was compiled for certain tools goes on denying the others."""
        return isinstance(self._given, str) or tool in self._given.tools

    def bind_accepted(self, tools: Iterable[Tool], entry_point: str) -> Policy:
        """For an entry point that sees calls alone."""
        policy = self.bind([tool for tool in tools if self.accepts(tool.name)])
        refuse_reply_rules(policy, entry_point)
        return policy

    def bind(self, tools: Collection[Tool]) -> Policy:
        if isinstance(self._given, Policy):
            return self._given.with_tools(tools)
        return Policy.parse(self._given, tools, self._fact_types, path=self._path)


def _is_prose(text: str) -> bool:
    return len(text.split()) > 1 and not text.endswith((".guard", ".md", ".txt")) and not os.path.isfile(text)


def _fact_type(value: Any) -> type | None:
    if not callable(value):
        return _FACT_TYPES.get(type(value))
    returned = inspect.signature(value).return_annotation
    return next((known for kind, known in _FACT_TYPES.items() if returned in (kind, kind.__name__)), None)


def joined(policies: Sequence[Policy]) -> Policy:
    """One policy that forbids what any of these does. It reads told rules in the words of the first."""
    if len(policies) == 1:
        return policies[0]
    if len({policy.zone for policy in policies}) > 1:
        raise Unenforceable("an agent and its sub-agent have policies in different time zones: use one zone")
    rules: list[Rule] = []
    for policy in policies:
        rules += [rule for rule in policy.rules if rule not in rules]
    return replace(
        policies[0],
        rules=tuple(rules),
        facts={name: sort for policy in reversed(policies) for name, sort in policy.facts.items()},
        knowledge=tuple(known for policy in policies for known in policy.knowledge),
        fails=f.any_of(policy.fails for policy in policies),
    )


def _nodes(rules: Iterable[Rule]) -> Iterator[f.Node]:
    return (node for rule in rules for formula in rule.forbids.values() for node in f.walk(formula))


def remembered_tools(rules: Iterable[Rule]) -> set[str]:
    """The tools whose earlier calls or results these rules read."""
    tools: set[str] = set()
    for node in _nodes(rules):
        if isinstance(node, f.Tally | f.Latest):
            tools.update(selector.tool for selector in node.calls.selectors)
        elif isinstance(node, f.Lookup | f.AllRecords):
            tools.update(source.tool for source in node.records.sources)
    return tools


def spans_conversations(rules: Iterable[Rule]) -> bool:
    return any(isinstance(node, f.Tally | f.Latest) and spans_ledger(node.calls) for node in _nodes(rules))


def default_ledger(policy: Policy) -> Ledger:
    return open_ledger(DEFAULT_LEDGER if spans_conversations(policy.rules) else None)


def refuse_rules_on(policy: Policy, tool: str, why: str) -> None:
    """Raises if a rule would need to see the calls of `tool`."""
    for rule in policy.rules:
        if tool in rule.when or tool in remembered_tools([rule]):
            raise Unenforceable(f"{rule.span.path}:{rule.span.line}: “{rule.text}” cannot be enforced: {why}")


def refuse_reply_rules(policy: Policy, entry_point: str) -> None:
    why = f"{entry_point} never sees replies. Use GuardMiddleware, or check them with Guard.check_reply"
    refuse_rules_on(policy, f.REPLY, why)
