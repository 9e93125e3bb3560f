"""The policy for the tools that an agent has been seen to have, and for those of the agents above it."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

from langchain_core.tools import BaseTool

from guardagent.integrations.binding import PolicySource, joined, refuse_rules_on, remembered_tools
from guardagent.integrations.refusals import Unenforceable
from guardagent.language.policy import Policy
from guardagent.tools import Tool, load_tools

AnyTool: TypeAlias = BaseTool | Callable[..., Any] | dict[str, Any]  # a dict is run by the model's provider


class Toolset:
    """Never changes. Two are equal if their tools take the same arguments, so one policy serves both."""

    def __init__(self, tools: Mapping[str, AnyTool] = {}) -> None:
        self._tools = tools
        self._signature = frozenset((name, _signature(tool)) for name, tool in tools.items())
        self._identities = frozenset(map(id, tools.values()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Toolset) and self._signature == other._signature

    def __hash__(self) -> int:
        return hash(self._signature)

    def including(self, tools: Iterable[AnyTool]) -> "Toolset":
        new = {name_of(tool): tool for tool in tools if id(tool) not in self._identities}
        return Toolset({**self._tools, **new}) if new else self

    @property
    def provider_side(self) -> list[str]:
        return [name for name, tool in self._tools.items() if isinstance(tool, dict)]

    def loaded(self, accepts: Callable[[str], bool]) -> dict[str, Tool]:
        return load_tools(
            _stand_in(tool) if isinstance(tool, dict) else tool
            for name, tool in self._tools.items()
            if isinstance(tool, dict) or accepts(name)
        )


def name_of(tool: AnyTool) -> str:
    if isinstance(tool, dict):
        described = tool.get("function", tool)
        return str(described.get("name") or described.get("type") or next(iter(described), "provider_tool"))
    return tool.name if isinstance(tool, BaseTool) else tool.__name__


def _signature(tool: AnyTool) -> object:
    schema = (tool.args_schema or type(tool)) if isinstance(tool, BaseTool) else tool
    return json.dumps(schema, default=str) if isinstance(schema, dict) else schema


def _stand_in(tool: dict[str, Any]) -> dict[str, Any]:
    """A provider's tool seldom has a schema. With this one, a rule on it binds, and is refused."""
    described, name = tool.get("function", tool), name_of(tool)
    runs_code = any(word in name for word in ("code", "shell", "bash"))
    texts = ("command", "path") if runs_code else ("query", "url")
    guessed = {"type": "object", "properties": {text: {"type": "string"} for text in texts}}
    return {
        "name": name,
        "parameters": described.get("parameters") or described.get("input_schema") or guessed,
    }


@lru_cache(maxsize=256)
def bound_policy(lineage: tuple[tuple[PolicySource, Toolset], ...]) -> Policy:
    """The rules of each agent, outermost first, bound to its own tools and to those of its sub-agents."""
    (source, toolset), *inner = lineage
    own = toolset.loaded(source.accepts)
    policy = source.bind(own.values())
    if inner:
        below = bound_policy(tuple(inner))
        widened = source.bind({**own, **below.tools}.values())
        if unseen := remembered_tools(widened.rules) - policy.tools.keys():
            raise Unenforceable(
                f"a rule of the parent agent counts the calls of {min(unseen)}, which only its sub-agent "
                "has: list that tool in the parent's tools="
            )
        policy = joined([widened, below])
    for name in lineage[-1][1].provider_side:
        why = f"the model's provider runs {name}, out of the guard's sight. Remove it, or narrow the rule"
        refuse_rules_on(policy, name, why)
    return policy
