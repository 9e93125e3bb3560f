"""What the guard answers."""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Verdict: TypeAlias = Literal["allow", "deny", "ask"]

THE_USER = "the user"  # who may waive a rule that was heard in the chat


@dataclass(slots=True)  # not frozen, which would double the cost of a check
class Decision:
    verdict: Verdict
    tool: str
    args: dict[str, Any]  # as judged: plain JSON values, defaults included
    call_id: str | None = None
    rules: tuple[str, ...] = ()  # the labels of the rules that stand in the way
    reason: str = "No rule forbids this call."
    missing: tuple[str, ...] = ()  # the facts, records and arguments that were unknown
    approvers: tuple[str, ...] = ()  # whose approval an "ask" lacks; "" is anyone's
    observed: Verdict | None = None  # in observe-only mode, the verdict that was not enforced

    def __bool__(self) -> bool:
        """So that `if guard.check(...)` cannot let a denied call through."""
        return self.verdict == "allow"
