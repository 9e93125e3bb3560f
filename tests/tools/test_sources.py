import json
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field

from guardagent.tools import Parameter, ToolError, load_tools

SCHEMA = {
    "type": "object",
    "properties": {"order_id": {"type": "string"}, "amount": {"type": "number", "default": 5}},
    "required": ["order_id"],
}


def refund(order_id: str, amount: float = 5):
    """Refund an order."""


class Refund(BaseModel, title="refund"):
    """Refund an order."""

    order_id: str
    amount: float = 5


def langchain_refund():
    from langchain.tools import InjectedState, ToolRuntime, tool

    @tool
    def refund(order_id: str, runtime: ToolRuntime, state: Annotated[dict, InjectedState], amount: float = 5):
        """Refund an order."""

    return refund


def mcp_refund():
    from mcp.types import Tool

    return Tool(name="refund", description="Refund an order.", inputSchema=SCHEMA)


NAMED = {"name": "refund", "description": "Refund an order."}
SOURCES = {
    "chat completions": lambda: {"type": "function", "function": {**NAMED, "parameters": SCHEMA}},
    "responses": lambda: {"type": "function", **NAMED, "parameters": SCHEMA},
    "anthropic": lambda: {**NAMED, "input_schema": SCHEMA},
    "mcp": lambda: {**NAMED, "inputSchema": SCHEMA},
    "mcp sdk": mcp_refund,
    "function": lambda: refund,
    "model": lambda: Refund,
    "langchain": langchain_refund,
}


@pytest.mark.parametrize("source", SOURCES)
def test_every_source_gives_the_same_tool(source):
    tool = load_tools([SOURCES[source]()])["refund"]
    assert tool.description == "Refund an order."
    assert tool.parameters == {
        "order_id": Parameter("order_id", "string", required=True),
        "amount": Parameter("amount", "number"),
    }
    assert tool.validate({"order_id": "A1"}) == {"order_id": "A1", "amount": 5}


def test_loaded_tools_load_as_themselves():
    tools = load_tools([refund])
    assert load_tools(tools) == load_tools(tools.values()) == tools


@pytest.mark.parametrize("wrap", [lambda tools: tools, lambda tools: {"tools": tools}])
def test_a_file_saved_on_windows(tmp_path, wrap):
    path = tmp_path / "tools.json"
    path.write_text(json.dumps(wrap([SOURCES["mcp"]()]), indent=1), encoding="utf-8-sig", newline="\r\n")
    assert list(load_tools(path)) == ["refund"]


def test_nested_parameters_are_read_through_references():
    class Item(BaseModel):
        size: Literal["small", "large"] | None = Field(None, description="How big.")
        price: Decimal
        parts: list["Item"] = []

    def order(items: list[Item], json: dict[str, int] | None = None): ...

    tool = load_tools([order])["order"]
    item = tool.parameters["items"].items
    assert item.fields["size"] == Parameter("size", "string", False, "How big.", choices=("small", "large"))
    assert item.fields["price"].type == "number"
    assert tool.parameters["json"].items.type == "integer"
    assert "$ref" not in str(tool.schema)


def test_a_langchain_tool_of_one_text():
    from langchain_core.tools import Tool

    tool = load_tools([Tool("search", lambda query: query, "Search.")])["search"]
    assert tool.validate({"tool_input": "rice"}) == {"tool_input": "rice"}


def doubling(levels):
    definitions = {
        str(level): {"properties": {side: {"$ref": f"#/$defs/{level + 1}"} for side in "ab"}}
        for level in range(levels)
    }
    return {"$ref": "#/$defs/0", "$defs": {**definitions, str(levels): {}}}


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["refund"], "is not a tool"),
        ([lambda: None], "has no name"),
        ([{"description": "x"}], "has no name"),
        ([{"type": "web_search"}], "cannot be guarded"),
        ([{"name": "a", "params": SCHEMA}], "has 'params' but no 'parameters'"),
        ([{"name": "a"}, {"name": "a", "parameters": SCHEMA}], "two different tools are called a"),
        ([{"name": "a", "parameters": {"properties": {"x": "string"}}}], "stands where a schema should"),
        ([{"name": "a", "parameters": {"properties": {"x": {"type": "str"}}}}], "'str' is not a type"),
        ([{"name": "a", "parameters": {"properties": []}}], "not a valid JSON Schema"),
        ([{"name": "a", "parameters": {"$ref": "other.json"}}], "no path within its schema"),
        ([{"name": "a", "parameters": {"$ref": "#/nowhere"}}], "points to nothing"),
        ([{"name": "a", "parameters": doubling(40)}], "more than 20,000 parts"),
        ({"kitchen": [{"name": "a"}]}, "expected a list of tools"),
    ],
)
def test_unusable_descriptions_are_refused(source, message):
    with pytest.raises(ToolError, match=message):
        load_tools(source)


@pytest.mark.parametrize(("text", "message"), [("[\n{,", "tools.json:2:2"), ('"a"', "expected a list")])
def test_a_bad_file_is_named(tmp_path, text, message):
    (tmp_path / "tools.json").write_text(text)
    with pytest.raises(ToolError, match=message):
        load_tools(tmp_path / "tools.json")
