"""The grammar of well-formed actions. It knows the tools' schemas and no rule."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from llguidance import LLMatcher

from guardagent.decoding.memo import once_per_tool
from guardagent.decoding.prompt import CALL, DECLINE, SAY
from guardagent.tools.tool import Tool

ANY_TEXT = r"start: /(?s:.*)/"
PLAIN_ANSWER = r"start: /\s?\S(?s:.*)/"

_JSON_OPTIONS = {
    "whitespace_flexible": False,
    "json_allow_general_unicode_escapes": True,
    "lenient": True,  # what this lets through is caught when the finished call is validated
}
_COMBINATORS = {"allOf", "anyOf", "oneOf"}
_SHAPE = {"type", "properties", "required", "items", "additionalProperties"}


def action_grammar(tools: Iterable[Tool]) -> str:
    """A call, an answer or a decline. Some tokenizers put a space before the first word."""
    calls = [_call(tool) for tool in tools]
    replies = [f'"{keyword} " TEXT' for keyword in (SAY, DECLINE)]
    return f'start: " "? ({" | ".join([*calls, *replies])})\nTEXT: /\\S(?s:.*)/'


@once_per_tool
def _call(tool: Tool) -> str:
    return f"{json.dumps(f'{CALL} {tool.name} ')} {_arguments(json.dumps(tool.schema))}"


@lru_cache(maxsize=1024)
def _arguments(schema: str) -> str:
    """Where llguidance refuses a schema, as for a pattern with lookahead, only its shape is masked."""
    whole = {"type": "object", "properties": {}, **json.loads(schema), "additionalProperties": False}
    exact = _inline(_closed(whole))
    return _inline(_closed(_shape(whole))) if LLMatcher.validate_grammar(f"start: {exact}") else exact


def _inline(schema: Mapping[str, Any]) -> str:
    return f"%json {json.dumps({**schema, 'x-guidance': _JSON_OPTIONS})}"


def _closed(schema: Any) -> Any:
    """A record takes only the fields that it declares, unless it says otherwise."""
    if not isinstance(schema, dict):
        return schema
    closed = dict(schema)
    if "items" in schema:
        closed["items"] = _closed(schema["items"])
    if schema.get("properties"):
        closed["properties"] = {name: _closed(field) for name, field in schema["properties"].items()}
        if (
            not _COMBINATORS & schema.keys()
            and set(schema.get("required", ())) <= schema["properties"].keys()
        ):
            closed.setdefault("additionalProperties", False)
    elif "anyOf" in schema:
        closed["anyOf"] = list(map(_closed, schema["anyOf"]))
    return closed


def _shape(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return {}
    shape = {keyword: value for keyword, value in schema.items() if keyword in _SHAPE}
    if "items" in shape:
        shape["items"] = _shape(shape["items"])
    shape["properties"] = {name: _shape(field) for name, field in shape.get("properties", {}).items()}
    shape["required"] = [name for name in shape.get("required", ()) if name in shape["properties"]]
    shape["additionalProperties"] = shape.get("additionalProperties", not shape["properties"]) is not False
    return shape
