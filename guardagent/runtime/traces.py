"""Recorded conversations: a file of JSON lines, each with an `id` and OpenAI chat `messages`."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from typing import Any

import msgspec

from guardagent.errors import GuardAgentError
from guardagent.logic.formula import REPLY
from guardagent.runtime.results import unwrap

_SILENT_ROLES = ("system", "developer", "user")


class TraceError(GuardAgentError):
    """A line of a trace file is no conversation."""


@dataclass(slots=True)
class RecordedCall:
    tool: str  # REPLY for what the agent said, and then `args` is the text
    args: Any
    time: datetime | None
    id: Any = None
    result: Any = None
    ok: bool = False  # a call with no result counts as failed


@dataclass(slots=True)
class Trace:
    id: Any
    calls: list[RecordedCall]


def read_traces(
    path: str | PathLike[str], on_error: Callable[[TraceError], None] | None = None
) -> Iterator[Trace]:
    """Reads one conversation at a time. A bad line raises, or goes to `on_error` and is passed over."""
    with open(path, encoding="utf-8-sig", errors="surrogateescape") as lines:
        empty = True
        for number, line in enumerate(lines, 1):
            try:
                if not line.isspace():
                    empty = False
                    yield _trace(_parsed(line), number)
            except TraceError as error:
                named = TraceError(f"{path}:{number}: {error}")
                if on_error is None:
                    raise named from error
                on_error(named)
    if empty:
        raise TraceError(f"{path} holds no conversation")


def _parsed(line: str) -> Any:
    try:
        return msgspec.json.decode(line)
    except (ValueError, RecursionError):
        pass  # Python's decoder is slower, but takes NaN and says where a fault is
    try:
        line.encode()
        return json.loads(line)
    except UnicodeEncodeError as error:
        raise TraceError("not UTF-8 text: save the file as UTF-8") from error
    except (ValueError, RecursionError) as error:
        problem = f"{error.msg} at column {error.colno}" if isinstance(error, json.JSONDecodeError) else error
        raise TraceError(f"not JSON ({problem}): each line must hold one whole conversation") from error


def _trace(record: Any, line: int) -> Trace:
    if isinstance(record, list):
        record = {"messages": record}
    if not (isinstance(record, dict) and isinstance(record.get("messages"), list)):
        raise TraceError('expected an object with a list of "messages"')
    calls: list[RecordedCall] = []
    waiting: list[RecordedCall] = []  # recordings reuse ids, so a result answers a call of its own turn
    time = _time(record["timestamp"]) if "timestamp" in record else None
    for number, message in enumerate(record["messages"], 1):
        try:
            role = message.get("role") if type(message) is dict else None
            if role and "timestamp" in message:
                time = _time(message["timestamp"]) or time
            if role == "assistant":
                if (content := message.get("content")) and (reply := _reply(content, message)):
                    calls.append(RecordedCall(REPLY, reply, time))
                if made := message.get("tool_calls") or message.get("function_call"):
                    waiting = [_call(call, time) for call in (made if type(made) is list else [made])]
                    calls += waiting
            elif role in ("tool", "function"):
                _answer(waiting, message)
            elif role not in _SILENT_ROLES:
                raise TraceError(f"its role is {role!r:.40}, not system, user, assistant or tool")
        except TraceError as error:
            raise TraceError(f"message {number}: {error}") from error
    return Trace(record.get("id", line), calls)


def _time(text: Any) -> datetime | None:
    try:
        if type(text) in (int, float):
            return datetime.fromtimestamp(
                text if text < 1e11 else text / 1000, UTC
            )  # seconds or milliseconds
        return None if text is None else datetime.fromisoformat(text)
    except (TypeError, ValueError, OverflowError, OSError) as error:
        raise TraceError(f"the timestamp {text!r:.40} is no ISO time, such as 2024-05-15T15:00") from error


def _reply(content: Any, message: dict[str, Any]) -> str:
    if not isinstance(content, list):
        return content if isinstance(content, str) else ""
    blocks = [block for block in content if isinstance(block, dict)]
    if not message.get("tool_calls") and any(
        block.get("type") in ("tool_use", "tool_call") for block in blocks
    ):
        raise TraceError("it has calls among its content: write them as OpenAI's `tool_calls`")
    return "".join(block["text"] for block in blocks if isinstance(block.get("text"), str))


def _call(call: Any, time: datetime | None) -> RecordedCall:
    function = call.get("function", call) if isinstance(call, dict) else None
    if not (isinstance(function, dict) and isinstance(function.get("name"), str)):
        raise TraceError("a tool call has no name")
    args = function.get("arguments", function.get("args"))
    return RecordedCall(function["name"], {} if args is None else args, time, call.get("id"))


def _answer(waiting: list[RecordedCall], message: dict[str, Any]) -> None:
    answered = message.get("tool_call_id")
    for place, call in enumerate(waiting):
        if call.id == answered or not (call.id and answered):
            call.result, no_error = unwrap(message.get("content"))
            call.ok = no_error and message.get("status") != "error" and not message.get("is_error")
            del waiting[place]
            return
    if waiting:  # else its call was cut from the recording
        raise TraceError(f"it answers no call of its turn (tool_call_id {answered!r:.60})")
