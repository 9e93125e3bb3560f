from dataclasses import dataclass
from decimal import Decimal

import pytest

from guardagent.runtime.results import parse, unwrap


def text(words):
    return {"type": "text", "text": words}


@dataclass
class Order:
    status: str


def circular():
    loop = []
    loop += [loop, loop]
    return loop


@pytest.mark.parametrize(
    ("result", "value", "ok"),
    [
        ('{"price": 0.10000000000000000001}', {"price": Decimal("0.10000000000000000001")}, True),
        ('{"price": NaN}', {"price": None}, True),
        ("12", 12, True),
        ("007", "007", True),
        ("12e3", "12e3", True),
        ("[not json", "[not json", True),
        ("[" * 10**5, "[" * 10**5, True),
        ([], [], True),
        (Order("open"), {"status": "open"}, True),
        ({"status": "error"}, {"status": "error"}, True),
        ({"content": [], "title": "a"}, {"content": [], "title": "a"}, True),
        ([text('{"a": 1}')], {"a": 1}, True),
        ([text('{"a": 1}'), text('{"a": 2}')], [{"a": 1}, {"a": 2}], True),
        ([text("one"), {"type": "image", "data": ""}, text("two")], "one\ntwo", True),
        ({"content": [text("no")], "isError": True}, "no", False),
        ({"content": [], "structuredContent": {"a": 1}}, {"a": 1}, True),
        ({"type": "tool_result", "content": "no", "is_error": True}, "no", False),
        (ValueError("no"), "ValueError: no", False),
        (circular(), None, True),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_results(result, value, ok):
    content, no_error = unwrap(result)
    assert (parse(content), no_error) == (value, ok)


def test_the_envelopes_of_langchain_and_mcp():
    from langchain_core.messages import ToolMessage
    from mcp.types import CallToolResult

    assert unwrap(ToolMessage([text("no")], tool_call_id="1", status="error")) == ("no", False)
    assert unwrap(CallToolResult(content=[text("no")], isError=True)) == ("no", False)
    assert unwrap(CallToolResult(content=[text("yes")])) == ("yes", True)


def test_a_generator_is_not_used_up():
    rows = iter([1])
    assert (unwrap(rows), list(rows)) == ((None, True), [1])
