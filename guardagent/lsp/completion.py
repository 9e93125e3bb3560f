"""The names that can be typed at a place in a policy."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from guardagent.language.policy import Policy
from guardagent.tools.tool import Parameter, Tool

_OPEN_CALL = re.compile(r"\s*(?:after|allow|deny|ask)\s+([^\s(]+)\s*\([^)]*$", re.IGNORECASE)
_OPEN_LABEL = re.compile(r"\[[^\]]*$")
_VERBS = ("allow", "deny", "ask", "after", "given", "at", "wait", "new conversation")


class Name(NamedTuple):
    text: str
    kind: Literal["tool", "argument", "value", "fact", "label", "keyword"]
    detail: str = ""
    description: str = ""


def names_at(policy: Policy, above: Sequence[str], typed: str) -> list[Name]:
    """`typed` is the line up to the cursor."""
    fences = [line for line in above if line.lstrip().startswith(("```", "~~~"))]
    in_example = len(fences) % 2 == 1 and "example" in fences[-1].lower()
    names = _in_example(policy, typed) if in_example else _in_prose(policy, typed)
    return list({(name.text, name.kind): name for name in names}.values())


def _in_prose(policy: Policy, typed: str) -> Iterator[Name]:
    if _OPEN_LABEL.search(typed):
        yield from _labels(policy)
        return
    yield from _tools(policy)
    yield from _facts(policy)
    for tool in policy.tools.values():
        yield from _arguments(tool)


def _in_example(policy: Policy, typed: str) -> Iterator[Name]:
    if call := _OPEN_CALL.match(typed):
        yield from _arguments(policy.tools[call[1]]) if call[1] in policy.tools else ()
    elif _OPEN_LABEL.search(typed):
        yield from _labels(policy)
    elif " " not in typed.lstrip():
        yield from (Name(verb, "keyword") for verb in _VERBS)
    else:
        yield from _facts(policy) if typed.split()[0].lower() == "given" else _tools(policy)


def _tools(policy: Policy) -> Iterator[Name]:
    for tool in policy.tools.values():
        yield Name(tool.name, "tool", f"{tool.name}({', '.join(tool.parameters)})", tool.description)


def _facts(policy: Policy) -> Iterator[Name]:
    return (Name(name, "fact", f"fact: {sort.value}") for name, sort in policy.facts.items())


def _labels(policy: Policy) -> Iterator[Name]:
    return (
        Name(rule.label, "label", rule.text) for rule in policy.rules if not rule.label.startswith("line ")
    )


def _arguments(tool: Tool) -> Iterator[Name]:
    for parameter in tool.parameters.values():
        yield Name(parameter.name, "argument", f"argument: {parameter.type}", parameter.description)
        yield from _choices(parameter)


def _choices(parameter: Parameter) -> Iterator[Name]:
    return (
        Name(choice, "value", f"a value of {parameter.name}")
        for choice in parameter.choices
        if isinstance(choice, str)
    )
