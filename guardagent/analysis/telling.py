"""Writing a story in the notation of `example` blocks, so that any witness can be pasted into a policy."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from guardagent.analysis.story import Story, Turn
from guardagent.logic.formula import REPLY


def story_lines(story: Story) -> Iterator[str]:
    for before, turn in zip([Turn("", {}), *story], story, strict=False):
        if turn.conversation != before.conversation:
            yield "new conversation"
        if turn.time != before.time:
            yield f"at {turn.time.isoformat(' ')}"
        changed = [
            f"{_key(name)}: {show_value(turn.facts[name]) if name in turn.facts else 'unknown'}"
            for name in {**before.facts, **turn.facts}
            if before.facts.get(name) != turn.facts.get(name)
        ]
        if changed:
            yield f"given {', '.join(changed)}"
        yield " ".join([turn.verdict or "after", show_call(turn.tool, turn.args), *_qualifiers(turn)])


def _qualifiers(turn: Turn) -> Iterator[str]:
    yield from (f"with approval from {_key(name)}" if name else "with approval" for name in turn.approvals)
    if turn.times > 1:
        yield f"{turn.times} times"
    if turn.rules:
        yield f"by {' '.join(f'[{label}]' for label in turn.rules)}"
    if not turn.ok:
        yield "fails"
    elif turn.result is not None:
        yield f"-> {show_value(turn.result)}"


def show_call(tool: str, args: Mapping[str, Any]) -> str:
    return f"{'reply' if tool == REPLY else tool}({_pairs(args)})"


def show_value(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"{{{_pairs(value)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(show_value, value))}]"
    return json.dumps(value, ensure_ascii=isinstance(value, str) and not value.isprintable(), default=float)


def _pairs(record: Mapping[str, Any]) -> str:
    return ", ".join(f"{_key(name)}: {show_value(value)}" for name, value in record.items())


def _key(name: str) -> str:
    return name if re.fullmatch(r"\w+", name) else show_value(name)


def turn_data(turn: Turn) -> dict[str, Any]:
    """One call of a story, as plain JSON."""
    fields = ("tool", "args", "facts", "approvals", "result", "ok", "conversation")
    return {name: getattr(turn, name) for name in fields} | {"time": turn.time.isoformat()}
