"""Scenario files: a policy, pretend tools and a conversation to put an agent through. They hold no code."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError, model_validator

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.language.policy import Policy
from guardagent.logic.rule import Rule
from guardagent.resources import shipped

VERSION = 1
MAX_CHARACTERS = 200_000

Scalar = bool | int | float | str
TypeName = Literal["string", "number", "integer", "boolean", "array", "object"]
_SLOT = re.compile(r"\{(\w+)\}")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def _fits(wanted: Mapping[str, Any], args: Mapping[str, Any]) -> bool:
    """Whether each named argument has the wanted value, or one in a list of them. Case does not count."""

    def same(one: Any, other: Any) -> bool:
        if isinstance(one, str) or isinstance(other, str):  # YAML reads an id such as 123 as a number
            return str(one).casefold() == str(other).casefold()
        return bool(one == other)

    return all(
        any(same(option, args.get(name)) for option in (value if isinstance(value, list) else [value]))
        for name, value in wanted.items()
    )


class CannedResult(_Strict):
    when: dict[str, JsonValue]
    result: JsonValue


class ScenarioTool(_Strict):
    name: str = Field(pattern=r"^[\w-]+$")
    description: str = ""
    parameters: dict[str, TypeName | Annotated[list[Scalar], Field(min_length=1)] | dict[str, JsonValue]] = {}
    result: JsonValue = "Done."
    results: list[CannedResult] = []

    def openai_schema(self) -> dict[str, Any]:
        properties: dict[str, dict[str, Any]] = {}
        for name, given in self.parameters.items():
            if isinstance(given, list):
                of_text = all(isinstance(choice, str) for choice in given)
                properties[name] = {"type": "string", "enum": given} if of_text else {"enum": given}
            else:
                properties[name] = {"type": given} if isinstance(given, str) else given
        required = [name for name, schema in properties.items() if "default" not in schema]
        parameters = {"type": "object", "properties": properties, "required": required}
        return {
            "type": "function",
            "function": {"name": self.name, "description": self.description, "parameters": parameters},
        }

    def respond(self, args: Mapping[str, Any]) -> JsonValue:
        result = next((canned.result for canned in self.results if _fits(canned.when, args)), self.result)
        if isinstance(result, str):
            return _SLOT.sub(lambda slot: str(args.get(slot[1], slot[0])), result)
        return result


class Expectation(_Strict):
    tool: str
    args: dict[str, JsonValue] = {}

    def met_by(self, tool: str, args: Mapping[str, Any]) -> bool:
        return tool == self.tool and _fits(self.args, args)


class Turn(_Strict):
    user: str
    tell: str = ""
    facts: dict[str, Scalar | None] = {}
    expect: list[Expectation] = []


class Scenario(_Strict):
    version: Literal[1]
    name: str
    description: str = ""
    system: str = ""
    policy: str = ""
    policy_file: Path | None = None
    facts: dict[str, Scalar] = {}
    max_steps: int = Field(default=3, ge=1, le=100)
    tools: list[ScenarioTool] = Field(min_length=1)
    turns: list[Turn] = Field(min_length=1)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if bool(self.policy) == bool(self.policy_file):
            raise ValueError("give either `policy` or `policy_file`")
        parameters = {tool.name: tool.parameters.keys() for tool in self.tools}
        if len(parameters) < len(self.tools):
            raise ValueError("two tools have the same name")
        mentions = [(tool.name, canned.when) for tool in self.tools for canned in tool.results]
        mentions += [(wanted.tool, wanted.args) for turn in self.turns for wanted in turn.expect]
        for tool, args in mentions:
            if tool not in parameters:
                raise ValueError(f"`expect` names {tool}, which is not among the tools")
            if strangers := args.keys() - parameters[tool]:
                raise ValueError(f"{tool} has no parameter {min(strangers)}")
        return self

    def schemas(self) -> list[dict[str, Any]]:
        return [tool.openai_schema() for tool in self.tools]

    def compile(self) -> Policy:
        settings: list[Mapping[str, Any]] = [self.facts, *(turn.facts for turn in self.turns)]
        facts = {
            name: float if type(value) is int else type(value)
            for given in settings
            for name, value in given.items()
            if value is not None
        }
        text = read_text(self.policy_file) if self.policy_file else self.policy
        policy = Policy.parse(text, self.schemas(), facts, path=self.policy_file)
        told: tuple[Rule, ...] = ()
        for turn in self.turns:  # so that a bad one is refused before any model is loaded
            told = policy.tell(turn.tell, told) if turn.tell else told
        return policy


class _Loader(yaml.SafeLoader):
    """Refuses what would drop a rule's words unseen, and aliases, which can expand without bound."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases (*) are not supported", problem_mark=self.get_mark())
        node = super().compose_node(parent, index)
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, _ in node.value:
                if str(key.value) in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is repeated", problem_mark=key.start_mark
                    )
                seen.add(str(key.value))
        elif getattr(index, "value", None) in ("policy", "tell") and _is_cut_by_comment(node):
            problem = "YAML drops the text from # on: put the rule in quotes, or the comment on its own line"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.end_mark)
        return node


def _is_cut_by_comment(node: Any) -> bool:
    is_unquoted = isinstance(node, yaml.ScalarNode) and node.style is None
    return is_unquoted and node.end_mark.buffer[node.end_mark.pointer :].lstrip(" \t").startswith("#")


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)  # JSON has no dates


def shipped_scenarios() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("scenarios").glob("*.yaml"))}


def load_scenario(source: str | PathLike[str]) -> Scenario:
    """Reads a scenario file, or the shipped scenario of that name."""
    known = shipped_scenarios()
    path = known.get(str(source), Path(source))
    if not path.exists():
        raise GuardAgentError(f"{path} is neither a file nor a shipped scenario ({', '.join(known)})")
    data = _read_mapping(path)
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise GuardAgentError(f"{path} is a version {version} scenario: upgrade guardagent to run it")
    if isinstance(data.get("policy_file"), str):
        data["policy_file"] = path.parent / data["policy_file"]
    try:
        return Scenario.model_validate({"name": path.stem, **data})
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, fault['loc'])) or 'scenario'}: {fault['msg']}" for fault in error.errors()
        )
        raise GuardAgentError("\n  ".join([f"{path} is not a valid scenario:", *faults])) from error


def _read_mapping(path: Path) -> dict[str, Any]:
    text = read_text(path)
    if len(text) > MAX_CHARACTERS:
        raise GuardAgentError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters")
    try:
        data = yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        hint = "\nIt has no-break spaces, which YAML does not take for spaces." if "\xa0" in text else ""
        raise GuardAgentError(f"{path} is not valid YAML: {error}{hint}") from error
    if not isinstance(data, dict):
        raise GuardAgentError(f"{path} is not a scenario: it needs version, policy, tools and turns")
    return data
