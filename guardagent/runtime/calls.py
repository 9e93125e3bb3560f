"""The calls that a run of ledger events describes."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, compile_test
from guardagent.runtime.ledger import Event
from guardagent.runtime.results import parse

FailureTest: TypeAlias = Callable[[Any], bool]  # of a parsed result

_UNREAD: Any = object()


@lru_cache(maxsize=256)
def failure_test(fails: f.Formula) -> FailureTest | None:
    """A test whose outcome is unknown does not fail the call."""
    if fails == f.FALSE:
        return None
    test, of_text = compile_test(fails), _true_only_of_text(fails)
    return lambda result: (
        (type(result) is str or not of_text) and test(Scope({}, {}, variables={f.RESULT: result})) is True
    )


def _true_only_of_text(formula: f.Formula) -> bool:
    """The usual test is, and evaluating it on a large record would be slow."""
    match formula:
        case f.Or(operands):
            return all(map(_true_only_of_text, operands))
        case f.Compare("starts" | "ends", f.Var()):
            return True
    return False


class Call:
    __slots__ = ("args", "began", "call_id", "ended", "facts", "number", "time", "tool")

    def __init__(self, attempt: Event) -> None:
        self.tool = attempt.tool
        self.args: dict[str, Any] = attempt.data["args"]
        self.facts: dict[str, Any] = attempt.data.get("facts", {})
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
