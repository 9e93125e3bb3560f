"""A tool as the rest of guardagent sees it, whatever it was described with."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from guardagent.errors import GuardAgentError

Arguments: TypeAlias = dict[str, Any]


class ToolError(GuardAgentError):
    """A tool's description cannot be used."""


class InvalidArguments(GuardAgentError):
    """The arguments of a call do not fit the tool's schema, or pass a size limit."""


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # "string", "number", "integer", "boolean", "array", "object" or "any"; null is left out
    required: bool = False
    description: str = ""
    format: str = ""
    choices: tuple[Any, ...] = ()  # the enum's values
    items: "Parameter | None" = None  # of an array, or the values of a map
    fields: Mapping[str, "Parameter"] = field(default_factory=dict)  # of an object


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    schema: Mapping[str, Any]  # JSON Schema of the arguments, with references resolved
    parameters: Mapping[str, Parameter]
    # Gives the plain values that the tool will receive, defaults included, or raises InvalidArguments.
    validate: Callable[[Any], Arguments] = field(compare=False, repr=False)
    # Of a tool with Python types: gives the same values both plain and as those types. The flag says that the
    # arguments have passed the tool's own validators, which must not convert them twice.
    receive: Callable[[Any, bool], tuple[Arguments, Arguments]] | None = field(
        default=None, compare=False, repr=False
    )
    read_only: bool | None = None  # what its server says of it
