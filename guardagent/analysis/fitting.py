"""What a tool's schema says of an argument, as a formula. Leaving a keyword out only costs precision."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from guardagent.acts.slots import SORTS
from guardagent.analysis.placeholders import inner_schema
from guardagent.logic import formula as f
from guardagent.logic.formula import Sort
from guardagent.tools.schema import Schema, branches, choices
from guardagent.tools.tool import Tool

_BOUNDS: dict[str, f.Relation] = {
    "minimum": ">=",
    "maximum": "<=",
    "exclusiveMinimum": ">",
    "exclusiveMaximum": "<",
}
_LENGTHS: dict[str, f.Relation] = {"minItems": ">=", "maxItems": "<=", "minLength": ">=", "maxLength": "<="}


def belongs(argument: f.Arg, tool: Tool) -> bool:
    """Tools may have arguments of one name and different types."""
    parameter = tool.parameters.get(argument.name)
    return parameter is not None and argument.sort in (SORTS.get(parameter.type), Sort.ANY)


def always_given(name: str, record: Mapping[str, Any]) -> bool:
    schema = inner_schema(inner_schema(record, "properties"), name)
    never_null = all(option.get("type", "null") != "null" for option in branches(schema))
    return never_null and (name in record.get("required", ()) or schema.get("default") is not None)


def fits(argument: f.Arg, tool: Tool, fields: Collection[str]) -> f.Formula:
    """True of every valid call. Of the records inside, it speaks only of the named fields."""
    return _member(argument, argument.name, tool.schema, fields)


def _member(term: f.Term, name: str, record: Mapping[str, Any], fields: Collection[str]) -> f.Formula:
    schema = inner_schema(inner_schema(record, "properties"), name)
    valid = _valid(term, schema, fields)
    if always_given(name, record):
        return f.all_of([f.Present(term), valid])
    if isinstance(term, f.Arg) and term.sort is Sort.LIST:
        return f.any_of([f.Compare("==", f.Apply("length", (term,)), f.Const(0)), valid])
    return f.any_of([f.Not(f.Present(term)), valid])


def _valid(term: f.Term, schema: Schema, fields: Collection[str]) -> f.Formula:
    options = [option for option in branches(schema) if option.get("type") != "null"]
    return f.any_of(f.all_of(_keywords(term, option, fields)) for option in options) if options else f.TRUE


def _keywords(term: f.Term, schema: Schema, fields: Collection[str]) -> Iterator[f.Formula]:
    kind = schema.get("type")
    if (allowed := choices(schema)) and not any(isinstance(choice, list | dict) for choice in allowed):
        yield f.any_of(f.Compare("==", term, f.Const(choice)) for choice in allowed)
    elif kind == "boolean" and not isinstance(term, f.Arg):
        yield f.any_of(f.Compare("==", term, f.Const(choice)) for choice in (True, False))
    if kind in ("number", "integer"):
        yield from _limits(term, schema, _BOUNDS)
    if kind in ("array", "string"):
        yield from _limits(f.Apply("length", (term,)), schema, _LENGTHS)
    if kind == "array" and "prefixItems" not in schema:
        variable = f"in {term}"
        if (each := _valid(f.Var(variable), inner_schema(schema, "items"), fields)) != f.TRUE:
            yield f.for_all(variable, term, each)
    if kind == "object":
        named = (name for name in inner_schema(schema, "properties") if name in fields)
        yield from (_member(f.Field(term, name), name, schema, fields) for name in named)


def _limits(term: f.Term, schema: Schema, keywords: dict[str, f.Relation]) -> Iterator[f.Formula]:
    for keyword, relation in keywords.items():
        if type(bound := schema.get(keyword)) in (int, float):
            yield f.Compare(relation, term, f.Const(bound))
