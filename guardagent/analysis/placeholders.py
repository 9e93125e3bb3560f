"""Values that fit a schema, for the arguments that a story does not care about."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from math import ceil, floor
from random import Random
from typing import Any

from rstr.xeger import Xeger

from guardagent.tools.schema import Schema, branches, choices

_TYPES: Mapping[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}
_BY_FORMAT = {
    "date": "2030-01-07",
    "date-time": "2030-01-07T12:00:00Z",
    "time": "12:00:00",
    "email": "someone@example.org",
    "uri": "https://example.org/",
    "uuid": "00000000-0000-4000-8000-000000000000",
}


def inner_schema(schema: Mapping[str, Any], keyword: str) -> Schema:
    """A keyword's value where that is a schema with something to say, and not `true` or a list."""
    inner = schema.get(keyword)
    return inner if isinstance(inner, dict) else {}


def fitted(value: Any, schema: Schema) -> Any:
    """The value as JSON, with placeholders wherever it is missing or of the wrong type."""
    value = float(value) if isinstance(value, Decimal) else value
    options = [option for option in branches(schema) if option.get("type") != "null"] or [schema]
    suited = (option for option in options if _suits(value, option))
    option = next(suited, options[0])
    if allowed := choices(option):
        return value if value is not None and value in allowed else allowed[0]
    if not _suits(value, option):
        value = _placeholder(option)
    if isinstance(value, list):
        padded = value + [None] * (option.get("minItems", 0) - len(value))
        return [fitted(item, inner_schema(option, "items")) for item in padded]
    if isinstance(value, dict):
        return _record(value, option)
    return _text(value, option) if isinstance(value, str) else value


def completed(value: Any, schema: Schema, but: Collection[str], but_inside: Collection[str]) -> Any:
    """The value as it is, with a placeholder for each required field that it lacks, `but` for some."""
    if isinstance(value, list):
        return [completed(item, inner_schema(schema, "items"), but_inside, but_inside) for item in value]
    if not isinstance(value, dict):
        return value
    properties = inner_schema(schema, "properties")
    lacking = (name for name in schema.get("required", ()) if name not in value and name not in but)
    given = {
        name: completed(inner, inner_schema(properties, name), but_inside, but_inside)
        for name, inner in value.items()
    }
    return given | {name: fitted(None, inner_schema(properties, name)) for name in lacking}


def _suits(value: Any, schema: Schema) -> bool:
    return value is not None and ("type" not in schema or type(value) in _TYPES.get(str(schema["type"]), ()))


def _placeholder(schema: Schema) -> Any:
    match schema.get("type"):
        case "integer" | "number":
            least = max(schema.get("minimum", -1e9), floor(schema.get("exclusiveMinimum", -1e9)) + 1)
            most = min(schema.get("maximum", 1e9), ceil(schema.get("exclusiveMaximum", 1e9)) - 1)
            return ceil(min(max(1, least), most))
        case "boolean":
            return False
        case "array":
            return []
        case "object":
            return {}
    return _BY_FORMAT.get(schema.get("format", ""), "x")


def _record(value: Mapping[str, Any], schema: Schema) -> dict[str, Any]:
    if not (properties := inner_schema(schema, "properties")):
        return {
            name: fitted(inner, inner_schema(schema, "additionalProperties")) for name, inner in value.items()
        }
    kept = [name for name in properties if value.get(name) is not None or name in schema.get("required", ())]
    return {name: fitted(value.get(name), inner_schema(properties, name)) for name in kept}


def _text(text: str, schema: Schema) -> str:
    if schema.get("format") == "date":
        return day[0] if (day := re.match(r"\d{4}-\d\d-\d\d", text)) else _BY_FORMAT["date"]
    try:
        if "pattern" in schema and not re.search(schema["pattern"], text):
            return str(Xeger(Random(text)).xeger(schema["pattern"]))  # seeded, so equal texts stay equal
    except (re.error, KeyError):
        return text  # a pattern that Python cannot read: the guard will say so
    return text.ljust(schema.get("minLength", 0), "x")
