"""Holding a model's reply back until the rules on replies have seen it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from langchain.agents.middleware import ModelRequest, ModelResponse
from langchain_core.callbacks import AsyncCallbackHandler, BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.runnables.config import ensure_config, get_callback_manager_for_config
from langchain_core.runnables.config import var_child_runnable_config as ambient_config
from langchain_core.tracers import BaseTracer

from guardagent.integrations.langgraph.chat import signed
from guardagent.logic.values import texts
from guardagent.runtime.decision import Decision
from guardagent.tools.plain import plain_data

WITHHELD = "I can't answer that within my rules."

_IGNORING_TOKENS = (BaseCallbackHandler.on_llm_new_token, AsyncCallbackHandler.on_llm_new_token)


@contextmanager
def unstreamed() -> Iterator[None]:
    """Keeps a model call from every stream. The reply is streamed whole when its node ends."""
    config = ensure_config()
    manager = get_callback_manager_for_config(config).copy()
    for handler in [handler for handler in manager.handlers if _shows_tokens(handler)]:
        manager.remove_handler(handler)
    token = ambient_config.set({**config, "callbacks": manager})
    try:
        yield
    finally:
        ambient_config.reset(token)


def _shows_tokens(handler: BaseCallbackHandler) -> bool:
    feeds_a_stream = hasattr(handler, "tap_output_iter")
    reads_tokens = type(handler).on_llm_new_token not in _IGNORING_TOKENS
    return feeds_a_stream or (reads_tokens and not isinstance(handler, BaseTracer))


def said_in(response: ModelResponse[Any]) -> str:
    """All that a client could show of a response: its text, its reasoning and its structured answer."""
    parts = []
    for message in response.result:
        if isinstance(message, AIMessage):
            parts.append(str(message.text))
            parts += [
                block.get("reasoning", "") for block in message.content_blocks if block["type"] == "reasoning"
            ]
    if response.structured_response is not None:
        parts += texts(plain_data(response.structured_response))
    return "\n".join(filter(None, parts))


def asking_again(request: ModelRequest[Any], decision: Decision) -> ModelRequest[Any]:
    advice = (
        f"Your reply was withheld, and the user has not seen it. {decision.reason} Reply within the rules."
    )
    return request.override(messages=[*request.messages, signed(HumanMessage(advice))])
