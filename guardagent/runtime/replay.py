"""Judging recorded conversations."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

from guardagent.language.policy import Policy
from guardagent.logic.formula import REPLY
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard
from guardagent.runtime.judge import judge_of
from guardagent.runtime.ledger import MemoryLedger
from guardagent.runtime.traces import Trace


class Replayed(NamedTuple):
    id: Any  # of the conversation
    call_index: int | None  # from 0, among its tool calls; None for a reply
    decision: Decision


class _Clock:
    def __init__(self) -> None:
        self.time = datetime.now(UTC)

    def __call__(self) -> datetime:
        return self.time


def replay(
    policy: Policy,
    traces: Iterable[Trace],
    *,
    facts: Mapping[str, Any] | None = None,
    now: datetime | None = None,
    replies: bool = False,
    separate: bool = False,
) -> Iterator[Replayed]:
    """Judges each call on those before it, then records it as it really happened, whatever its verdict.

    `now` overrides the recording's timestamps. Rules that span conversations span the traces, unless
    `separate`. Only what those rules read outlives a conversation.
    """
    clock = _Clock()
    started = clock.time
    shared = MemoryLedger() if judge_of(policy).rulebook.counted.shared_arguments and not separate else None
    for trace in traces:
        guard = Guard(policy, facts, ledger=shared, clock=clock)
        index = 0
        for call in trace.calls:
            clock.time = now or call.time or started
            if call.tool != REPLY:
                yield Replayed(trace.id, index, guard.audit(call.tool, call.args, call.result, call.ok))
                index += 1
            elif replies:
                yield Replayed(trace.id, None, guard.audit(REPLY, {"text": call.args}))
        if shared is not None:
            guard.delete()
