"""Validating arguments against a JSON Schema.

pydantic's compiled core checks the usual keywords and fills in defaults. Where a schema uses any other
keyword, the slower jsonschema library checks the values as well, so that none is ignored.
"""

import json
import operator
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic_core import CoreSchema, SchemaValidator, ValidationError
from pydantic_core import core_schema as core

from guardagent.tools.plain import MAX_NUMBER, MAX_SIZE, as_arguments, plain_argument
from guardagent.tools.schema import RECURSIVE, Schema, branches, choices, parameters_of
from guardagent.tools.tool import Arguments, InvalidArguments

_NUMERAL = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]{1,100})?")
_BOUNDS = {"minimum": "ge", "maximum": "le", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt"}
_BOUND_WORDS = {"ge": "at least", "le": "at most", "gt": "more than", "lt": "less than"}
_BEYOND_CORE = {
    RECURSIVE, "additionalItems", "allOf", "contains", "dependencies", "dependentRequired",
    "dependentSchemas", "if", "maxProperties", "minProperties", "multipleOf", "not", "oneOf", "pattern",
    "patternProperties", "prefixItems", "propertyNames", "unevaluatedItems", "unevaluatedProperties",
    "uniqueItems",
}  # fmt: skip


def schema_validator(written: Mapping[str, Any], resolved: Schema) -> Callable[[Any], Arguments]:
    compiler = _Compiler()
    parameters = parameters_of(resolved)
    quick = SchemaValidator(compiler.arguments(resolved)).validate_python
    nested = [name for name, parameter in parameters.items() if parameter.type in ("array", "object", "any")]
    thorough = None if compiler.complete else _thorough_check(written)

    def validate(args: Any) -> Arguments:
        if type(args) is not dict:
            args = as_arguments(args)
        if nested:
            args = args | {name: plain_argument(name, args[name]) for name in nested if name in args}
        try:
            values: Arguments = quick(args)
        except ValidationError as error:
            raise invalid(error) from error
        if thorough:
            thorough(values)
        return values

    return validate


def invalid(error: ValidationError) -> InvalidArguments:
    problems = [
        f"{'.'.join(str(step)[:60] for step in problem['loc']) or 'arguments'}: "
        + ("not an argument of this tool" if problem["type"] == "extra_forbidden" else problem["msg"])
        for problem in error.errors(include_url=False, include_input=False)[:5]
    ]
    return InvalidArguments("; ".join(problems).replace("Value error, ", ""))


def _thorough_check(schema: Mapping[str, Any]) -> Callable[[Arguments], None]:
    from jsonschema import Draft202012Validator, exceptions, validators

    validator = validators.validator_for(schema, default=Draft202012Validator)(schema)

    def check(values: Arguments) -> None:
        if (error := exceptions.best_match(validator.iter_errors(values))) is not None:
            place = ".".join(map(str, error.absolute_path)) or "arguments"
            wanted = json.dumps({error.validator: error.validator_value})
            raise InvalidArguments(f"{place[:200]}: does not meet {wanted[:200]}")

    return check


class _Compiler:
    def __init__(self) -> None:
        self.complete = True  # whether the core schema says all that the JSON Schema does

    def arguments(self, schema: Schema) -> CoreSchema:
        options = [option for option in branches(schema) if option.get("type", "object") == "object"]
        self.note(schema)
        return self.union([self.record(option, closed=True) for option in options], "arguments that fit")

    def note(self, schema: Schema) -> None:
        if not _BEYOND_CORE.isdisjoint(schema):
            self.complete = False

    def value(self, schema: Schema) -> CoreSchema:
        self.note(schema)
        options = branches(schema)
        # A numeral stays text wherever text is welcome.
        numerals = all(option.get("type", "string") != "string" for option in options)
        wanted = " or ".join(dict.fromkeys(option.get("type", "anything") for option in options))
        return self.union([self.branch(option, numerals) for option in options], f"a valid {wanted}")

    def union(self, options: list[CoreSchema], wanted: str) -> CoreSchema:
        if len(options) == 1:
            return options[0]
        return core.union_schema(
            list(options),
            mode="left_to_right",
            custom_error_type="alternatives",
            custom_error_message=f"Input should be {wanted}",
        )

    def branch(self, schema: Schema, numerals: bool) -> CoreSchema:
        self.note(schema)
        typed = self.typed(schema, numerals)
        if (values := choices(schema)) is None:
            return typed
        if schema.get("type") in ("array", "object") or not values:
            self.complete = False
            return typed
        if all(isinstance(value, str) for value in values):
            return core.chain_schema([typed, core.literal_schema(values)])
        return core.chain_schema([typed, core.no_info_plain_validator_function(partial(_one_of, values))])

    def typed(self, schema: Schema, numerals: bool) -> CoreSchema:
        match schema.get("type"):
            case "string":
                longest = min(int(schema.get("maxLength", MAX_SIZE)), MAX_SIZE)
                return core.str_schema(strict=True, min_length=schema.get("minLength"), max_length=longest)
            case "boolean":
                return core.bool_schema(strict=True)
            case "null":
                return core.none_schema()
            case "number" | "integer":
                return self.number(schema, numerals)
            case "array":
                items = schema.get("items", {})
                by_position = isinstance(items, list) or "prefixItems" in schema
                self.complete &= not by_position
                return core.list_schema(
                    self.value({} if by_position else items),
                    strict=True,
                    min_length=schema.get("minItems"),
                    max_length=schema.get("maxItems"),
                )
            case "object":
                return self.record(schema, closed=False)
        self.complete &= not any(word.startswith(("min", "max", "exclusive", "required")) for word in schema)
        return core.any_schema()

    def number(self, schema: Schema, numerals: bool) -> CoreSchema:
        whole = schema["type"] == "integer"
        forms: list[CoreSchema] = [core.int_schema(strict=True, gt=-MAX_NUMBER, lt=MAX_NUMBER)]
        if not whole:
            real = core.float_schema(strict=True, allow_inf_nan=False)
            forms.append(core.chain_schema([core.is_instance_schema(float), real]))
        forms.append(core.no_info_plain_validator_function(partial(_spelled_number, whole, numerals)))
        number = self.union(forms, "a whole number" if whole else "a finite number")
        if not (bounds := _bounds(schema)):
            return number
        return core.chain_schema([number, core.no_info_plain_validator_function(partial(_within, bounds))])

    def record(self, schema: Schema, closed: bool) -> CoreSchema:
        self.note(schema)
        required, declared = schema.get("required", ()), schema.get("properties", {})
        self.complete &= set(required) <= declared.keys()
        fields = {name: self.field(inner, name in required) for name, inner in declared.items()}
        others = True if "patternProperties" in schema else schema.get("additionalProperties", True)
        if closed or others is False:
            return core.typed_dict_schema(fields, extra_behavior="forbid", strict=True)
        extras = self.value({} if others is True else others)
        return core.typed_dict_schema(fields, extra_behavior="allow", extras_schema=extras, strict=True)

    def field(self, schema: Schema, required: bool) -> core.TypedDictField:
        value = self.value(schema)
        if not required and schema.get("default") is not None:
            value = core.with_default_schema(value, default=schema["default"]) | {"copy_default": True}
        return core.typed_dict_field(value, required=required)


def _spelled_number(whole: bool, numerals: bool, value: Any) -> int | float:
    """Models write 2 as "2" and as 2.0."""
    number = json.loads(value) if numerals and type(value) is str and _NUMERAL.fullmatch(value) else value
    if type(number) is float and number.is_integer():
        return int(number)
    if number is value or (whole and type(number) is not int):
        raise ValueError("not a number")
    return number  # type: ignore[no-any-return]


def _bounds(schema: Schema) -> dict[str, Any]:
    bounds = {name: schema[keyword] for keyword, name in _BOUNDS.items() if keyword in schema}
    for exclusive, inclusive in (("gt", "ge"), ("lt", "le")):  # older drafts write these two as flags
        if isinstance(bounds.get(exclusive), bool) and bounds.pop(exclusive) and inclusive in bounds:
            bounds[exclusive] = bounds.pop(inclusive)
    return bounds


def _within(bounds: dict[str, Any], value: Any) -> Any:
    for name, bound in bounds.items():
        if not getattr(operator, name)(value, bound):
            raise ValueError(f"must be {_BOUND_WORDS[name]} {bound}")
    return value


def _one_of(values: list[Any], value: Any) -> Any:
    if not any(value == choice and isinstance(value, bool) == isinstance(choice, bool) for choice in values):
        raise ValueError(f"must be one of {json.dumps(values, ensure_ascii=False)[:300]}")
    return value
