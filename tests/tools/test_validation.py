from datetime import date
from decimal import Decimal
from enum import Enum
from functools import reduce
from typing import Any

import pytest
from pydantic import BaseModel, Field, SecretStr, field_validator

from guardagent.tools import InvalidArguments, load_tools
from guardagent.tools.plain import MAX_DEPTH, MAX_SIZE


def tool_of(schema):
    return load_tools([{"name": "t", "parameters": {"properties": {"x": schema}, "required": ["x"]}}])["t"]


def pay(amount: float, note: str = "", parts: list[int] = [], extra: Any = None): ...  # noqa: B006


TYPED = load_tools([pay])["pay"]


@pytest.fixture(params=["function", "schema"])
def tool(request):
    return (
        TYPED
        if request.param == "function"
        else load_tools([{"name": "pay", "parameters": TYPED.schema}])["pay"]
    )


@pytest.mark.parametrize(
    "args",
    [
        {},
        None,
        "[1]",
        "{amount: 1}",
        '{"amount": 1, "amount": 900}',
        {"amount": 5, "Amount": 5000},
        *[{"amount": bad} for bad in (True, None, [5], "$5", "NaN", float("nan"), float("inf"), 10**400)],
        {"amount": 1, "note": 5},
        {"amount": 1, "parts": [1, True]},
        {"amount": 1, "parts": [1.5]},
        {"amount": 1, "extra": {"deep": [float("nan")]}},
        {"amount": 1, "extra": iter([1])},
    ],
    ids=lambda args: str(args)[:30],
)
def test_arguments_that_do_not_fit(tool, args):
    with pytest.raises(InvalidArguments):
        tool.validate(args)


def test_limits(tool):
    def nested(levels):
        return reduce(lambda inner, _: [inner], range(levels), 0)

    assert tool.validate({"amount": 1, "note": "x" * MAX_SIZE, "extra": nested(MAX_DEPTH)})
    for over in ({"note": "x" * (MAX_SIZE + 1)}, {"extra": ["x" * 2**20] * 16}, {"extra": nested(10**5)}):
        with pytest.raises(InvalidArguments, match=r"limit|at most"):
            tool.validate({"amount": 1, **over})


def test_values_are_those_the_tool_receives(tool):
    values = tool.validate('{"amount": "50.5", "parts": ["2", 3.0]}')
    assert (values["amount"], values["note"], values["parts"]) == (50.5, "", [2, 3])
    assert {type(part) for part in values["parts"]} == {int}


def test_the_values_share_nothing_with_the_call_or_the_defaults(tool):
    extra = {"tags": ["rice"]}
    values = tool.validate({"amount": 1, "extra": extra})
    extra["tags"].append("peanuts")
    values["parts"].append(1)
    assert values["extra"] == {"tags": ["rice"]}
    assert tool.validate({"amount": 1})["parts"] == []


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"type": "boolean"}, False, 0),
        ({"type": "boolean"}, True, "false"),
        ({"type": "integer", "minimum": 1, "exclusiveMaximum": 3}, 2, 3),
        ({"type": "number", "minimum": 1, "exclusiveMinimum": True}, 1.5, 1),
        ({"type": ["number", "string"]}, "5", True),
        ({"type": "string", "nullable": True}, None, 5),
        ({"enum": [1, "a"]}, 1, True),
        ({"type": "string", "enum": ["a"]}, "a", "A"),
        ({"const": [1]}, [1], [2]),
        ({"type": "string", "pattern": "^(?!x)"}, "a", "x"),
        ({"anyOf": [{"type": "string", "pattern": "^a"}, {"type": "null"}]}, "a", "b"),
        ({"type": "array", "maxItems": 1}, [1], [1, 2]),
        ({"type": "array", "uniqueItems": True}, [1, 2], [1, 1]),
        ({"type": "array", "prefixItems": [{"type": "string"}]}, ["a", 1], [1]),
        ({"oneOf": [{"type": "integer"}, {"type": "number"}]}, 1.5, 1),
        ({"allOf": [{"type": "number", "maximum": 9}, {"maximum": 5}]}, 5, 6),
        ({"maximum": 5}, "text", 6),
        ({"type": "object", "required": ["a"]}, {"a": 1}, {}),
        ({"type": "object", "additionalProperties": {"type": "number"}}, {"a": 1}, {"a": True}),
        ({"properties": {"a": {}}, "additionalProperties": False}, {"a": 1}, {"b": 1}),
        ({"type": "array", "items": {"$ref": "#/properties/x"}}, [[[[]]]], [[[[1]]]]),
    ],
)
def test_no_keyword_is_ignored(schema, good, bad):
    assert tool_of(schema).validate({"x": good}) == {"x": good}
    with pytest.raises(InvalidArguments, match=r"^x"):
        tool_of(schema).validate({"x": bad})


def test_python_types_are_judged_plain_and_received_typed():
    class Size(Enum):
        LARGE = "large"

    class Card(BaseModel):
        owner: SecretStr = Field(alias="holder")

    def book(size: Size, day: date, price: Decimal, card: Card): ...

    args = {"size": "large", "day": "2024-05-15", "price": "0.10", "card": {"holder": "kim"}}
    plain, typed = load_tools([book])["book"].receive(args, False)
    assert plain == args | {"price": 0.1}
    assert typed == {
        "size": Size.LARGE,
        "day": date(2024, 5, 15),
        "price": Decimal("0.10"),
        "card": Card(holder="kim"),
    }


def test_a_langchain_tools_own_validators_run_once():
    from langchain_core.tools import StructuredTool

    class Payment(BaseModel):
        amount: int

        @field_validator("amount")
        @classmethod
        def in_cents(cls, amount):
            return amount * 100

    tool = load_tools([StructuredTool(name="pay", func=print, args_schema=Payment)])["pay"]
    assert tool.validate({"amount": 3}) == {"amount": 300}
    assert tool.receive({"amount": 300}, True)[0] == {"amount": 300}
