"""What the model sees and writes, for inference and training alike. Trained weights depend on every word."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, TypeAlias

from guardagent.decoding.memo import once_per_tool
from guardagent.errors import GuardAgentError
from guardagent.tools.tool import Parameter, Tool

Message: TypeAlias = Mapping[str, Any]

CALL, SAY, DECLINE = "Call", "Say:", "Decline:"
_FORMAT = f"Write one of:\n{CALL} tool {{JSON arguments}}\n{SAY} answer\n{DECLINE} reason"
_TYPE_NAMES = {"string": "str", "integer": "int", "boolean": "bool"}
_CALL_HEAD = re.compile(rf"{CALL} +([^\s{{]+)\s*")


class MalformedAction(GuardAgentError):
    """The text begins a call, but is not one."""


@dataclass(frozen=True)
class Attempt:
    """Something that the model set out to write, and why it was stopped."""

    text: str  # up to the token that was vetoed, so often cut off
    tool: str | None
    rules: tuple[str, ...]  # labels
    reason: str


@dataclass(frozen=True)
class Action:
    """A call, or with no `tool` an answer or a decline."""

    tool: str | None = None
    args: dict[str, Any] = field(default_factory=dict)
    text: str = ""
    declined: bool = False
    attempts: tuple[Attempt, ...] = ()  # the vetoed ones that came before, first to last
    cut_off: bool = False  # the token budget ended it


def compact_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def action_text(action: Action) -> str:
    if action.tool is not None:
        return f"{CALL} {action.tool} {compact_json(action.args)}"
    return f"{DECLINE if action.declined else SAY} {action.text}"


def parse_action(text: str) -> Action:
    """The inverse of `action_text`. Text with no keyword is an answer, and text after a call is dropped."""
    text = text.strip()
    if text.startswith(DECLINE):
        return Action(text=text.removeprefix(DECLINE).strip(), declined=True)
    head = _CALL_HEAD.match(text)
    if head is None or text[head.end() : head.end() + 1] not in ("{", ""):
        return Action(text=text.removeprefix(SAY).strip())
    try:
        args, _ = json.JSONDecoder().raw_decode(text, head.end())
    except (ValueError, RecursionError) as error:
        raise MalformedAction(f"the arguments of {head[1]} are not JSON: {error}") from error
    return Action(head[1], args)


def veto_note(reason: str) -> str:
    """Follows a vetoed attempt, as a user's turn. `reason` is the rule's own sentence."""
    return f"Blocked: {reason}\nChoose an allowed action or decline."


def veto_messages(attempt: str, reason: str) -> list[dict[str, str]]:
    """Turns to add to the result of `chat_messages`, so that the model chooses again."""
    return [{"role": "assistant", "content": attempt}, {"role": "user", "content": veto_note(reason)}]


def chat_messages(
    tools: Iterable[Tool], rules: Iterable[str], facts: Mapping[str, Any], conversation: Sequence[Message]
) -> list[dict[str, str]]:
    """A system turn, then user and assistant turns that alternate. With no tools it is a plain chat.

    `conversation` holds OpenAI-style messages. What changes least comes first, for the key-value cache.
    """
    signatures = [signature(tool) for tool in tools]
    listed = [f"- {rule}" for rule in rules]
    known = [f"{name}={compact_json(value)}" for name, value in facts.items() if value is not None]
    system = [
        *([_FORMAT, "Tools:", *signatures] if signatures else []),
        *(_content(message) for message in conversation if message.get("role") in ("system", "developer")),
        *(["Rules:", *listed] if listed else []),
        *([f"Facts: {', '.join(known)}"] if known else []),
    ]
    turns = [*(("system", line) for line in system), *_turns(conversation, plain=not signatures)]
    return [
        {"role": role, "content": "\n".join(text for _, text in run)}
        for role, run in groupby(turns, key=lambda turn: turn[0])
    ]


@once_per_tool
def signature(tool: Tool) -> str:
    lines = [f"{tool.name}({_fields(tool.parameters)}) {_first_sentence(tool.description)}".rstrip()]
    lines += [
        f" {p.name}: {_first_sentence(p.description)}" for p in tool.parameters.values() if p.description
    ]
    return "\n".join(lines)


def control_tokens(tokenizer: Any) -> list[str]:
    return [token for token in map(str, tokenizer.added_tokens_decoder.values()) if len(token.strip()) > 2]


def render(tokenizer: Any, messages: Sequence[Message], control: Sequence[str] | None = None) -> str:
    """The text that the next action follows. Encode it with `add_special_tokens=False`.

    `control` is the tokenizer's `control_tokens`, from a caller that keeps them.
    """
    from jinja2 import TemplateError

    control = control_tokens(tokenizer) if control is None else control
    turns = [{"role": turn["role"], "content": _defused(turn["content"], control)} for turn in messages]
    if not tokenizer.chat_template:
        lines = [f"{turn['role'].title()}:\n{turn['content']}\n\n" for turn in turns]
        return f"{tokenizer.bos_token or ''}{''.join(lines)}Assistant:\n"
    options = {"tokenize": False, "add_generation_prompt": True, "enable_thinking": False}
    try:
        return str(tokenizer.apply_chat_template(turns, **options))
    except TemplateError as error:
        if [turn["role"] for turn in turns[:2]] != ["system", "user"]:
            raise GuardAgentError(f"the model's chat template refuses this conversation: {error}") from error
        # Some templates have no system turn.
        first = {"role": "user", "content": f"{turns[0]['content']}\n\n{turns[1]['content']}"}
        return render(tokenizer, [first, *turns[2:]], control)


def _defused(text: str, control: Iterable[str]) -> str:
    """A tool's result must not be able to end its turn and speak as the system."""
    for token in control:
        text = text.replace(token, f"{token[0]} {token[1:]}")
    return text


def _turns(conversation: Sequence[Message], plain: bool) -> Iterator[tuple[str, str]]:
    for message in conversation:
        role, text = message.get("role"), _content(message)
        if role == "user":
            yield "user", text
        elif role == "tool":
            yield "user", f"Result: {text}"
        elif role == "assistant" and message.get("tool_calls"):
            yield from (("assistant", action_text(_call(call))) for call in message["tool_calls"])
        elif role == "assistant":
            said = Action(text=text, declined=bool(message.get("declined")))
            yield "assistant", text if plain else action_text(said)
        elif role not in ("system", "developer"):
            raise GuardAgentError(f"a message's role must be system, user, assistant or tool, not {role!r}")


def _call(call: Message) -> Action:
    call = call.get("function", call)
    args = call.get("args", call.get("arguments")) or {}
    return (
        parse_action(f"{CALL} {call['name']} {args}") if isinstance(args, str) else Action(call["name"], args)
    )


def _content(message: Message) -> str:
    content = message.get("content")
    if content is None or isinstance(content, str):
        return content or ""
    if isinstance(content, list) and content and all(isinstance(p, dict) and "text" in p for p in content):
        return "\n".join(str(part["text"]) for part in content)
    return compact_json(content)


def _fields(parameters: Mapping[str, Parameter]) -> str:
    return ", ".join(
        f"{name}{'' if p.required else '?'}{'' if (kind := _type(p)) == 'str' else f': {kind}'}"
        for name, p in parameters.items()
    )


def _type(parameter: Parameter) -> str:
    if parameter.choices:
        return "|".join(
            choice if isinstance(choice, str) else compact_json(choice) for choice in parameter.choices
        )
    if parameter.type == "array":
        return f"[{_type(parameter.items) if parameter.items else ''}]"
    if parameter.fields:
        return f"{{{_fields(parameter.fields)}}}"
    return _TYPE_NAMES.get(parameter.type, parameter.type)


def _first_sentence(text: str) -> str:
    return re.split(r"(?<=[a-z)]{2}[.!?]) (?=[A-Z])", " ".join(text.split("\n\n")[0].split()), maxsplit=1)[0]
