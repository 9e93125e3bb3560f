"""The calls that a run of ledger events describes."""

from collections.abc import Callable
from typing import Any, TypeAlias

from guardagent.logic.evaluator import Scope, compile_test
from guardagent.logic.formula import FALSE, RESULT, Formula
from guardagent.runtime.ledger import Event
from guardagent.runtime.results import parse

FailureTest: TypeAlias = Callable[[Any], bool]  # of a parsed result

_UNREAD: Any = object()


def failure_test(fails: Formula) -> FailureTest | None:
    if fails == FALSE:
        return None
    test = compile_test(fails)
    return lambda result: test(Scope({}, {}, variables={RESULT: result})) is True


class Call:
    __slots__ = ("args", "began", "call_id", "ended", "number", "time", "tool")

    def __init__(self, attempt: Event) -> None:
        self.tool = attempt.tool
        self.args: dict[str, Any] = attempt.data["args"]
        self.call_id: str | None = attempt.data.get("call_id")
        self.time = attempt.time
        self.number = attempt.number
        self.began = attempt.position
        self.ended: int | None = None


class Ending:
    """A result is parsed and tested only when some rule needs it."""

    __slots__ = ("_fails", "_ok", "_parsed", "_stored", "position")

    def __init__(self, result: Event, fails: FailureTest | None) -> None:
        self.position = result.position
        self._ok: bool | None = result.data["ok"]
        self._stored = result.data["result"]
        self._parsed = _UNREAD
        self._fails = fails

    @property
    def result(self) -> Any:
        if self._parsed is _UNREAD:
            self._parsed = parse(self._stored)
        return self._parsed

    @property
    def ok(self) -> bool | None:
        """None for a call that was given up as lost: it neither succeeded nor failed."""
        if self._ok and self._fails is not None:
            self._ok, self._fails = not self._fails(self.result), None
        return self._ok


Step: TypeAlias = tuple[Call, Ending | None]  # a call's start or end


class CallLog:
    def __init__(self, fails: FailureTest | None) -> None:
        self.steps: list[Step] = []
        self.unfinished: dict[tuple[str, int], Call] = {}  # lost calls too, since their result may yet come
        self._fails = fails

    def add(self, event: Event) -> None:
        if event.kind == "attempt":
            started = self.unfinished[event.conversation, event.number] = Call(event)
            self.steps.append((started, None))
        elif event.kind == "result":
            key = event.conversation, event.data["attempt"]
            if (call := self.unfinished.get(key)) is not None:
                call.ended = event.position
                self.steps.append((call, Ending(event, self._fails)))
                if event.data["ok"] is not None:
                    del self.unfinished[key]
