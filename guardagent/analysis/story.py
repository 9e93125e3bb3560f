"""A story is a sequence of calls. Examples, witnesses and explanations are all played on real guards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeAlias

from guardagent.language.policy import Policy
from guardagent.logic.evaluator import Scope
from guardagent.logic.rule import Span
from guardagent.runtime.decision import Decision, Verdict
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import MemoryLedger

START = datetime(2030, 1, 7, 12, tzinfo=UTC)  # the time of a story that names none: noon on a Monday
MOST_REPEATS = 10_000


@dataclass(frozen=True)
class Turn:
    tool: str
    args: Mapping[str, Any]
    facts: Mapping[str, Any] = field(default_factory=dict)  # all that are known at this call
    approvals: tuple[str, ...] = ()  # whose; "" is that of nobody in particular
    result: Any = None
    ok: bool = True
    time: datetime = START
    conversation: int = 0
    times: int = 1
    verdict: Verdict | None = None  # None for a call that simply happened
    rules: tuple[str, ...] = ()  # the labels of rules that are behind the verdict
    span: Span | None = None


Story: TypeAlias = Sequence[Turn]


def count_calls(story: Story) -> int:
    return sum(turn.times for turn in story)


class Stage:
    """The guards of one policy over one ledger, with a clock that follows the story."""

    def __init__(self, policy: Policy, earlier: Iterable[Turn] = ()) -> None:
        self.policy = policy
        self._ledger = MemoryLedger()
        self._guards: dict[int, Guard] = {}
        self._time = START
        for turn in earlier:
            for _ in range(turn.times):
                self.record(turn)

    def _guard(self, turn: Turn) -> Guard:
        self._time = turn.time
        if turn.conversation not in self._guards:
            self._guards[turn.conversation] = Guard(
                self.policy, ledger=self._ledger, clock=lambda: self._time
            )
        return self._guards[turn.conversation]

    def _facts(self, turn: Turn) -> dict[str, Any]:
        return {name: value for name, value in turn.facts.items() if name in self.policy.facts}

    def judge(self, turn: Turn) -> Decision:
        """The verdict on one such call, once its approvals are given. The call does not run."""
        guard, facts = self._guard(turn), self._facts(turn)
        call_id = str(self._ledger.head)  # so that an approval is never left over for a later call
        decision = guard.check(turn.tool, turn.args, facts=facts, call_id=call_id)
        if decision.verdict != "ask" or not turn.approvals:
            return decision
        for name in turn.approvals:
            guard.approve(decision, by=name)
        return guard.check(turn.tool, turn.args, facts=facts, call_id=call_id)

    def record(self, turn: Turn) -> None:
        self._guard(turn).record(turn.tool, turn.args, turn.result, turn.ok, facts=self._facts(turn))

    def scope(self, turn: Turn, decision: Decision) -> Scope:
        """What the rules saw when they gave this decision."""
        scope = self._guard(turn).scope(decision.args, facts=self._facts(turn))
        scope.approvals = {*turn.approvals, ""} if turn.approvals else ()
        return scope

    def allows(self, story: Story) -> bool:
        """Runs the calls for as long as they are allowed."""
        for turn in story:
            for _ in range(turn.times):
                if not self.judge(turn):
                    return False
                self.record(turn)
        return True
