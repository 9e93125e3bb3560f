"""Recognising the many ways to describe a tool."""

import json
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any

from guardagent.files import read_text
from guardagent.tools.schema import Schema, parameters_of, resolve_references
from guardagent.tools.tool import Arguments, Tool, ToolError

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")  # OpenAI, Anthropic, MCP


def load_tools(source: Iterable[Any] | str | PathLike[str]) -> dict[str, Tool]:
    """Reads a JSON tools file, or tool schemas, LangChain tools, pydantic models, functions and Tools."""
    if isinstance(source, str | PathLike):
        return _load_file(source)
    tools: dict[str, Tool] = {}
    for description in _descriptions(source):
        tool = _tool(description)
        if tools.setdefault(tool.name, tool) != tool:
            raise ToolError(f"two different tools are called {tool.name}")
    return tools


def _load_file(path: str | PathLike[str]) -> dict[str, Tool]:
    try:
        return load_tools(_descriptions(json.loads(read_text(path))))
    except json.JSONDecodeError as error:
        raise ToolError(f"{path}:{error.lineno}:{error.colno}: not JSON: {error.msg}") from error
    except (ToolError, RecursionError, ValueError) as error:
        raise ToolError(f"{path}: {error}") from error


def _descriptions(source: Any) -> Iterable[Any]:
    if isinstance(source, Mapping):
        if isinstance(source.get("tools"), list):  # a request body, or an MCP server's listing
            return _descriptions(source["tools"])
        if isinstance(source.get("name"), str) or source.get("type") == "function":
            return [source]
        if not any(isinstance(value, str | list) for value in source.values()):
            return source.values()
    elif isinstance(source, Iterable) and not isinstance(source, str):
        return source
    raise ToolError("expected a list of tools")


def _tool(description: Any) -> Tool:
    if isinstance(description, Tool):
        return description
    if isinstance(description, Mapping):
        return _described_tool(description)
    for key in _SCHEMA_KEYS[1:]:
        if isinstance(schema := getattr(description, key, None), Mapping):  # an MCP SDK's tool
            hints = getattr(description, "annotations", None)
            read_only = getattr(hints, "read_only_hint", getattr(hints, "readOnlyHint", None))
            return _schema_tool(description.name, description.description, schema, read_only)

    from guardagent.tools import typed  # pydantic's models are slow to import

    if hasattr(description, "tool_call_schema"):
        shown = description.tool_call_schema
        takes_one_text = description.args_schema is None and hasattr(description, "func")
        if hasattr(shown, "model_fields") and not takes_one_text:
            return typed.langchain_tool(description)
        schema = shown if isinstance(shown, Mapping) else {"properties": description.args}
        return _schema_tool(description.name, description.description, schema)
    if isinstance(description, type) and hasattr(description, "model_fields"):
        return typed.model_tool(description)
    if callable(description):
        return typed.function_tool(description)
    raise ToolError(f"{description!r:.80} is not a tool: give its schema, or the function itself")


def _described_tool(description: Mapping[str, Any]) -> Tool:
    if isinstance(description.get("function"), Mapping):
        description = description["function"]
    name = description.get("name")
    schema = next((description[key] for key in _SCHEMA_KEYS if description.get(key) is not None), None)
    if schema is None and description.get("type", "function") != "function":
        raise ToolError(
            f"{name or description['type']} has no schema of its arguments, so it cannot be guarded"
        )
    if not (isinstance(name, str) and name):
        raise ToolError(f"a tool has no name: {description!r:.80}")
    if schema is None and (
        strays := description.keys() - {"name", "description", "type", "strict", *_SCHEMA_KEYS}
    ):
        raise ToolError(f"{name} has {min(strays)!r} but no 'parameters', 'input_schema' or 'inputSchema'")
    hints = description.get("annotations")
    read_only = hints.get("readOnlyHint") if isinstance(hints, Mapping) else None
    return _schema_tool(name, description.get("description"), {} if schema is None else schema, read_only)


def _schema_tool(name: str, description: Any, written: Mapping[str, Any], read_only: Any = None) -> Tool:
    try:
        resolved = {"type": "object", "properties": {}, **resolve_references(written)}
        parameters = parameters_of(resolved)
    except ToolError as error:
        raise ToolError(f"{name}: {error}") from error
    except (AttributeError, KeyError, RecursionError, TypeError) as error:
        raise ToolError(f"{name}: its parameters are not a valid JSON Schema ({error})") from error
    hint = read_only if isinstance(read_only, bool) else None
    validate = _validator(written, resolved)
    return Tool(name, str(description or ""), resolved, parameters, validate, read_only=hint)


def _validator(written: Mapping[str, Any], resolved: Schema) -> Callable[[Any], Arguments]:
    """Compiles on first use, since a policy may have thousands of tools."""
    compiled = None

    def validate(args: Any) -> Arguments:
        nonlocal compiled
        if compiled is None:
            from guardagent.tools.validation import schema_validator

            compiled = schema_validator(written, resolved)
        return compiled(args)

    return validate
