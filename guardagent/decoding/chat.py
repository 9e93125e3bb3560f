"""LocalModel as a LangChain chat model."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import Field, field_validator

from guardagent.decoding.model import LocalModel, Mask, Options
from guardagent.decoding.prompt import Action
from guardagent.errors import GuardAgentError
from guardagent.runtime.guard import Guard


class ChatLocal(BaseChatModel):
    """It only chooses calls. Give the agent GuardMiddleware too, so that they are recorded as they run."""

    model: LocalModel = Field(default_factory=LocalModel)  # or what LocalModel takes
    guard: Guard | Callable[[], Guard] | None = None  # a function gives the running conversation's
    mask: Mask = "policy"  # with no guard, "schema"
    show_rules: bool = True
    temperature: float = 0.0
    seed: int | None = None
    max_tokens: int = Options.max_tokens
    retries: int = Options.retries
    cache: Any = False  # an action depends on the guard's state, which no cache key holds

    @field_validator("model", mode="before")
    @classmethod
    def _loaded(cls, model: Any) -> LocalModel:
        return model if isinstance(model, LocalModel) else LocalModel(model)

    @property
    def _llm_type(self) -> str:
        return "guardagent-local"

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: str | None = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        schemas = [convert_to_openai_tool(tool) for tool in tools]
        if tool_choice not in (None, "auto", "any", "required"):
            schemas = [schema for schema in schemas if schema["function"]["name"] == tool_choice]
            if not schemas and tool_choice != "none":
                raise GuardAgentError(f"tool_choice {tool_choice!r} is none of the tools")
        return self.bind(tools=schemas, must_call=tool_choice not in (None, "auto"), **kwargs)

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: Any = None,
        **kwargs: Any,
    ) -> ChatResult:
        if stop:
            raise GuardAgentError("stop sequences are not supported: the grammar says where an action ends")
        guard = self.guard() if callable(self.guard) else self.guard
        schemas = kwargs.get("tools", [])
        settings = ("temperature", "seed", "show_rules", "max_tokens", "retries")
        action = self.model.act(
            guard or schemas,
            [_plain(message) for message in messages],
            mask="schema" if guard is None and self.mask == "policy" else self.mask,
            tools=[schema["function"]["name"] for schema in schemas],
            must_call=kwargs.get("must_call", False),
            **{name: kwargs.get(name, getattr(self, name)) for name in settings},
        )
        return ChatResult(generations=[ChatGeneration(message=_message(action))])


def _plain(message: BaseMessage) -> dict[str, Any]:
    return {**convert_to_openai_messages([message])[0], "declined": message.response_metadata.get("declined")}


def _message(action: Action) -> AIMessage:
    calls = [] if action.tool is None else [{"name": action.tool, "args": action.args, "id": uuid4().hex}]
    metadata = {
        "declined": action.declined,
        "attempts": [asdict(attempt) for attempt in action.attempts],
        "finish_reason": "length" if action.cut_off else "tool_calls" if calls else "stop",
    }
    return AIMessage(action.text, tool_calls=calls, response_metadata=metadata)
