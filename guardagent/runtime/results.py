"""What a tool returned: out of its envelope for the ledger, and parsed for the rules."""

import json
import re
from decimal import Decimal
from typing import Any

import msgspec

from guardagent.tools.plain import plain_data

_JSON_START = re.compile(r'\s*(?:[{\["]|(?:true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?)\s*\Z)')
_BLOCK_TYPES = ("text", "input_text", "output_text")
_MEDIA_TYPES = ("image", "image_url", "audio", "file", "resource", "resource_link")
# The quick one refuses NaN and lone surrogates, both of which Python's own encoder writes.
_DECODERS = (
    msgspec.json.Decoder(float_hook=Decimal).decode,
    json.JSONDecoder(parse_float=Decimal, parse_constant=lambda name: None).decode,
)


def unwrap(result: Any) -> tuple[Any, bool]:
    """The result as text or plain JSON, and whether it reports no error."""
    if type(result) is str or result is None:
        return result, True
    if isinstance(result, BaseException):
        return f"{type(result).__name__}: {result}", False
    if hasattr(result, "tool_call_id"):  # a LangChain ToolMessage
        return _content(plain_data(result.content)), result.status != "error"
    data = plain_data(result)
    if isinstance(data, dict) and _is_envelope(data):
        content = _content(data["content"]) or data.get("structuredContent")
        return content, not (data.get("isError") or data.get("is_error"))
    return _content(data), True


def _is_envelope(data: dict[str, Any]) -> bool:
    """An MCP result, or one of Anthropic's tool_result blocks."""
    if data.get("type") == "tool_result":
        return "content" in data
    content = data.get("content")
    mcp_keys = {"content", "structuredContent", "isError", "_meta", "resultType"}
    return isinstance(content, list) and data.keys() <= mcp_keys and all(map(_is_block, content))


def _is_block(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    return isinstance(value.get("text"), str) if value.get("type") in _BLOCK_TYPES else _is_media(value)


def _is_media(block: dict[str, Any]) -> bool:
    carriers = ("data", "source", "base64", "image_url", "resource", "uri")
    return block.get("type") in _MEDIA_TYPES and any(key in block for key in carriers)


def _content(content: Any) -> Any:
    if not (isinstance(content, list) and all(map(_is_block, content))):
        return content
    texts = [block["text"] for block in content if block["type"] in _BLOCK_TYPES]
    if len(texts) > 1 and all(isinstance(parse(text), dict) for text in texts):
        return f"[{','.join(texts)}]"  # MCP servers send a list as a block for each element
    return "\n".join(texts) if texts else content


def parse(result: Any) -> Any:
    """JSON text becomes its value, with exact numbers. Other text stays text."""
    if type(result) is str and _JSON_START.match(result):
        for decode in _DECODERS:
            try:
                return decode(result)
            except (ValueError, RecursionError, ArithmeticError):
                continue
    return result
