"""Reading a thread's messages: what the user said, and whether the model keeps being denied."""

from collections.abc import Sequence
from typing import TypeVar

from langchain_core.messages import (
    AIMessage,
    BaseMessage,
    HumanMessage,
    ToolMessage,
    add_notification_metadata,
    get_notification_metadata,
)

from guardagent.integrations.langgraph.pregel import Place
from guardagent.integrations.langgraph.runs import enclosing_run

GIVING_UP = "I stopped, because the rules keep blocking what I tried to do."

_Message = TypeVar("_Message", HumanMessage, ToolMessage)


def signed(message: _Message) -> _Message:
    return add_notification_metadata(message, source="guardagent")


def _source(message: BaseMessage) -> str | None:
    """The middleware that wrote the message, if one did."""
    return metadata["source"] if (metadata := get_notification_metadata(message)) else None


def user_texts(messages: Sequence[BaseMessage], place: Place) -> list[str]:
    """Inside a tool the "user" is another model, and in a subgraph a named message is another agent's."""
    if place.in_tool or enclosing_run.get():
        return []
    return [
        str(message.text)
        for message in messages
        if isinstance(message, HumanMessage)
        and _source(message) is None
        and not (message.name and place.graph_path)
    ]


def since_last_reply(messages: Sequence[BaseMessage]) -> Sequence[BaseMessage]:
    start = len(messages)
    while start and not isinstance(messages[start - 1], AIMessage):
        start -= 1
    return messages[start:]


def denied_turns(messages: Sequence[BaseMessage]) -> int:
    """How many of the model's latest turns, in a row, had every call denied."""
    turns = 0
    for message in reversed(messages):
        source = _source(message)
        if isinstance(message, AIMessage):
            if not message.tool_calls:
                break
            turns += 1
        elif source != "guardagent" if isinstance(message, ToolMessage) else source is None:
            break
    return turns
