"""Tools whose arguments have Python types: pydantic models, plain functions and LangChain tools."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache, cached_property
from typing import Annotated, Any

from pydantic import BaseModel, Field, PydanticUserError, ValidationError, create_model
from pydantic.errors import PydanticUndefinedAnnotation
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from guardagent.tools.plain import as_arguments, plain_argument
from guardagent.tools.schema import parameters_of, resolve_references
from guardagent.tools.tool import Arguments, InvalidArguments, Tool, ToolError
from guardagent.tools.validation import invalid

_MAY_HOLD_BOOLEANS = frozenset({bool, list, dict})


def model_tool(model: type[BaseModel]) -> Tool:
    name = model.model_config.get("title") or model.__name__
    return _tool(name, inspect.cleandoc(model.__doc__ or ""), lambda: model, lambda: model)


def function_tool(function: Callable[..., Any]) -> Tool:
    name = getattr(function, "__name__", "")
    if not name.isidentifier():
        raise ToolError(f"{function!r} has no name for rules to call it by: define it with def")
    model = cache(lambda: _signature_model(name, function))
    return _tool(name, inspect.getdoc(function) or "", model, model)


def langchain_tool(tool: Any) -> Tool:
    def validating() -> type[BaseModel]:
        # The model's view has lost the validators, and the full one wants the injected arguments.
        full = tool.get_input_schema()
        injected = full.model_fields.keys() - tool.tool_call_schema.model_fields.keys()
        optional: dict[str, Any] = dict.fromkeys(injected, (Any, None))
        return create_model(full.__name__, __base__=full, **optional)

    return _tool(tool.name, tool.description, lambda: tool.tool_call_schema, validating)


def _signature_model(name: str, function: Callable[..., Any]) -> type[BaseModel]:
    # Aliases let a parameter be called anything, "json" and "_id" too.
    fields: dict[str, Any] = {
        f"parameter {parameter.name}": (
            Annotated[
                Any if parameter.annotation is parameter.empty else parameter.annotation,
                Field(validation_alias=parameter.name),
            ],
            ... if parameter.default is parameter.empty else parameter.default,
        )
        for parameter in inspect.signature(function).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    }
    return create_model(name, __module__=function.__module__, **fields)


class _SchemaWriter(GenerateJsonSchema):
    def decimal_schema(self, schema: Any) -> JsonSchemaValue:
        """pydantic says "a number or a text", but the tool always receives a number."""
        return super().decimal_schema(schema)["anyOf"][0]  # type: ignore[no-any-return]


def _tool(
    name: str,
    description: str,
    shown: Callable[[], type[BaseModel]],
    validating: Callable[[], type[BaseModel]],
) -> Tool:
    try:
        schema = resolve_references(shown().model_json_schema(schema_generator=_SchemaWriter))
    except (PydanticUserError, PydanticUndefinedAnnotation) as error:
        raise ToolError(f"the parameters of {name} have no JSON Schema: {error.message}") from error
    parameters = parameters_of(schema)
    validator = _ModelValidator(validating, parameters.keys())
    return Tool(name, description, schema, parameters, validator.validate, validator.receive)


class _ModelValidator:
    def __init__(self, build: Callable[[], type[BaseModel]], declared: Collection[str]) -> None:
        self.build = build
        self.declared = declared

    @cached_property
    def model(self) -> type[BaseModel]:
        return self.build()

    @cached_property
    def names(self) -> dict[str, str]:
        """For each field that a call may give, the name that the schema shows."""
        return {
            attribute: name
            for attribute, field in self.model.model_fields.items()
            for name in (attribute, *getattr(field.validation_alias, "choices", [field.validation_alias]))
            if isinstance(name, str) and name in self.declared
        }

    def validate(self, args: Any) -> Arguments:
        return self.receive(args, False)[0]

    def receive(self, args: Any, validated: bool) -> tuple[Arguments, Arguments]:
        args = as_arguments(args)
        given = {self.names.get(name, name): value for name, value in args.items()} if validated else args
        if undeclared := given.keys() - self.declared:
            raise InvalidArguments(f"{min(map(str, undeclared))[:60]}: not an argument of this tool")
        before = _plain(given)
        if validated:
            return before, args
        try:
            instance = self.model.model_validate(given, by_alias=True, by_name=True)
        except ValidationError as error:
            raise invalid(error) from error
        typed = {name: getattr(instance, attribute) for attribute, name in self.names.items()}
        after = _plain(typed)
        for name, value in before.items():
            if type(value) in _MAY_HOLD_BOOLEANS and _boolean_became_number(value, after[name]):
                raise InvalidArguments(f"{name}: a boolean is not a number")
        return after, typed


def _plain(args: Mapping[str, Any]) -> Arguments:
    return {name: plain_argument(name, value) for name, value in args.items()}


def _boolean_became_number(before: Any, after: Any) -> bool:
    pairs: Iterable[tuple[Any, Any]]
    if type(before) is list and type(after) is list:
        pairs = zip(before, after, strict=False)
    elif type(before) is dict and type(after) is dict:
        pairs = zip(before.values(), map(after.get, before), strict=True)
    else:
        return type(before) is bool and type(after) in (int, float)
    for was, became in pairs:
        if type(was) in _MAY_HOLD_BOOLEANS and _boolean_became_number(was, became):
            return True
    return False
