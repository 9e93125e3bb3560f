"""Reading a JSON Schema: its references, and the parameters that it declares."""

from collections.abc import Mapping
from typing import Any, TypeAlias
from urllib.parse import unquote

from guardagent.tools.tool import Parameter, ToolError

Schema: TypeAlias = dict[str, Any]

MAX_PARTS = 20_000  # references can make a small schema expand without bound
RECURSIVE = "x-recursive"  # marks where a reference to an enclosing schema was cut

_ONE_SCHEMA = {
    "items", "additionalProperties", "additionalItems", "contains", "propertyNames", "not", "if", "then",
    "else", "unevaluatedItems", "unevaluatedProperties",
}  # fmt: skip
_SCHEMA_LISTS = {"anyOf", "oneOf", "allOf", "prefixItems", "items"}
_SCHEMA_MAPS = {"properties", "patternProperties", "dependentSchemas"}
_TYPE_OF_VALUE = {
    str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object",
    type(None): "null",
}  # fmt: skip


class _Resolver:
    def __init__(self, root: Mapping[str, Any]) -> None:
        self.root = root
        self.parts = 0

    def resolve(self, schema: Any, enclosing: tuple[str, ...]) -> Schema:
        self.parts += 1
        if self.parts > MAX_PARTS:
            raise ToolError(f"its schema has more than {MAX_PARTS:,} parts")
        if isinstance(schema, bool):
            return {} if schema else {"not": {}}
        if not isinstance(schema, Mapping):
            raise ToolError(f"{schema!r} stands where a schema should")
        resolved = {
            keyword: self.inner(keyword, value, enclosing)
            for keyword, value in schema.items()
            if keyword not in ("$ref", "$defs", "definitions")
        }
        if "$ref" in schema:
            resolved["allOf"] = [self.follow(schema["$ref"], enclosing), *resolved.get("allOf", ())]
        return _merged(resolved)

    def inner(self, keyword: str, value: Any, enclosing: tuple[str, ...]) -> Any:
        if keyword in _SCHEMA_MAPS:
            return {name: self.resolve(inner, enclosing) for name, inner in value.items()}
        if keyword in _SCHEMA_LISTS and isinstance(value, list):
            return [self.resolve(inner, enclosing) for inner in value]
        if keyword == "additionalProperties" and isinstance(value, bool):
            return value
        return self.resolve(value, enclosing) if keyword in _ONE_SCHEMA else value

    def follow(self, reference: str, enclosing: tuple[str, ...]) -> Schema:
        if reference in enclosing:
            return {RECURSIVE: reference}
        if reference != "#" and not reference.startswith("#/"):
            raise ToolError(f"the reference {reference!r} is no path within its schema")
        target: Any = self.root
        try:
            for step in unquote(reference).split("/")[1:]:
                name = step.replace("~1", "/").replace("~0", "~")
                target = target[int(name) if isinstance(target, list) else name]
        except (LookupError, ValueError) as error:
            raise ToolError(f"the reference {reference!r} points to nothing") from error
        return self.resolve(target, (*enclosing, reference))


def _merged(schema: Schema) -> Schema:
    """Folds `allOf` into the schema. A part that clashes stays listed too, so that it is still enforced."""
    clashing = []
    for part in schema.pop("allOf", ()):
        shared = (part.keys() & schema.keys()) - {"title", "description", "default"}
        if "allOf" in part or any(part[keyword] != schema[keyword] for keyword in shared):
            clashing.append(part)
        combined = {**part, **schema}
        if "properties" in shared:
            combined["properties"] = {**part["properties"], **schema["properties"]}
        if "required" in shared:
            combined["required"] = list(dict.fromkeys([*part["required"], *schema["required"]]))
        schema = combined
    return {**schema, "allOf": clashing} if clashing else schema


def resolve_references(schema: Mapping[str, Any]) -> Schema:
    return _Resolver(schema).resolve(schema, ("#",))


def branches(schema: Schema) -> list[Schema]:
    """The schema as alternatives of one type each; one that allows anything has no type."""
    for keyword in ("anyOf", "oneOf"):
        if keyword in schema:
            shared = {name: value for name, value in schema.items() if name != keyword}
            return [
                branch
                for option in schema[keyword]
                for branch in branches(_merged({**shared, "allOf": [option]}))
            ]
    types = schema.get("type") or _implied_types(schema)
    names = [name.lower() for name in ([types] if isinstance(types, str) else types)]
    if unknown := set(names) - set(_TYPE_OF_VALUE.values()):
        raise ToolError(f"{min(unknown)!r} is not a type of JSON Schema")
    typed = [{**schema, "type": name} for name in names]
    return [*typed, {"type": "null"}] if typed and schema.get("nullable") else typed or [schema]


def choices(schema: Schema) -> list[Any] | None:
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _implied_types(schema: Schema) -> list[str]:
    if (values := choices(schema)) is not None:
        return list(dict.fromkeys(_TYPE_OF_VALUE[type(value)] for value in values))
    return ["object"] if "properties" in schema else ["array"] if "items" in schema else []


def parameters_of(schema: Schema) -> dict[str, Parameter]:
    options = branches(schema)
    declared: dict[str, list[Schema]] = {}
    for option in options:
        for name, inner in option.get("properties", {}).items():
            if inner not in declared.setdefault(name, []):
                declared[name].append(inner)
    return {
        name: _parameter(
            name,
            forms[0] if len(forms) == 1 else {"anyOf": forms},
            required=all(name in option.get("required", ()) for option in options),
        )
        for name, forms in declared.items()
    }


def _parameter(name: str, schema: Schema, required: bool = False) -> Parameter:
    options = [option for option in branches(schema) if option.get("type") != "null"]
    types = {option.get("type", "any") for option in options}
    if types == {"integer", "number"}:
        types = {"number"}
    listed = [choices(option) for option in options]
    values = [value for values in listed for value in values or () if value is not None]
    inner = [option.get("items", option.get("additionalProperties")) for option in options]
    elements = [element for element in inner if isinstance(element, dict)]
    records = [option for option in options if "properties" in option]
    return Parameter(
        name=name,
        type=types.pop() if len(types) == 1 else "any",
        required=required,
        description=next((str(option["description"]) for option in options if option.get("description")), ""),
        format=next((option["format"] for option in options if "format" in option), ""),
        choices=tuple({repr(value): value for value in values}.values()) if all(listed) else (),
        items=_parameter(name, {"anyOf": elements}) if elements else None,
        fields=parameters_of({"anyOf": records}) if records else {},
    )
