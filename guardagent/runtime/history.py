"""The evaluator's `History`, as indexes that are built on first use and then kept up with the ledger."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any

from guardagent.logic.evaluator import Key
from guardagent.logic.formula import Calls, Formula, Records
from guardagent.logic.values import Number, number
from guardagent.runtime.calls import CallLog, Step, failure_test
from guardagent.runtime.footprint import Footprint
from guardagent.runtime.keys import normal_key
from guardagent.runtime.ledger import Ledger
from guardagent.runtime.records import RecordBook
from guardagent.runtime.tallies import CallIndex, window_start


def spans_ledger(calls: Calls) -> bool:
    """A limit with a window does. A prerequisite does not, or another customer's sign-in would meet it."""
    return calls.across_conversations or (calls.window is not None and calls.outcome != "succeeded")


class _SharedIndex:
    """Follows some tools' calls in every conversation, from the time `since`."""

    def __init__(self, calls: Calls, fails: Formula, since: float) -> None:
        self.index = CallIndex(calls)
        self.since = since
        self.position = 0
        self._tools = sorted({selector.tool for selector in calls.selectors})
        self._log = CallLog(failure_test(fails))

    def catch_up(self, ledger: Ledger) -> None:
        since = None if self.position or self.since == -inf else self.since
        for event in ledger.read(self.position, tools=self._tools, since=since):
            self._log.add(event)
            self.index.add(self._log.steps)
            self._log.steps.clear()
        self.position = ledger.head


class LedgerHistory:
    def __init__(
        self,
        ledger: Ledger,
        steps: Sequence[Step],
        fails: Formula,
        footprints: Callable[[str], Sequence[Footprint]],
        clock: Callable[[], float],
    ) -> None:
        self._ledger = ledger
        self._steps = steps
        self._fails = fails
        self._clock = clock
        self._book = RecordBook(steps, footprints)
        self._indexes: dict[Calls, CallIndex] = {}

    def now(self) -> Number:
        return number(self._clock()) or 0

    def lookup(self, records: Records, key: Key, fresh: bool) -> Any:
        with self._ledger.lock:
            return self._book.lookup(records, normal_key(key), fresh)

    def records(self, records: Records) -> Mapping[Key, Any]:
        with self._ledger.lock:
            return dict(self._book.records(records))

    def tally(self, calls: Calls, key: Key) -> Number | None:
        with self._ledger.lock:
            index, start = self._index(calls)
            return index.tally(normal_key(key), start)

    def latest(self, calls: Calls, key: Key) -> Number | None:
        with self._ledger.lock:
            index, start = self._index(calls)
            return index.latest(normal_key(key), start)

    def _index(self, calls: Calls) -> tuple[CallIndex, float]:
        """The index, up to date, and the start of its window. One that fails part-way is not kept."""
        start = -inf if calls.window is None else window_start(calls.window, self._clock())
        if spans_ledger(calls):
            return self._shared_index(calls, start), start
        if (index := self._indexes.get(calls)) is None:
            index = self._indexes[calls] = CallIndex(calls)
        if index.steps_seen < len(self._steps):
            try:
                index.add(self._steps[index.steps_seen :])
            except BaseException:
                del self._indexes[calls]
                raise
        return index, start

    def _shared_index(self, calls: Calls, start: float) -> CallIndex:
        ledger, name = self._ledger, (calls, self._fails)
        shared = ledger.indexes.get(name)
        if shared is None or start < shared.since:
            shared = _SharedIndex(calls, self._fails, start)
        if shared.position < ledger.head:
            ledger.indexes.pop(name, None)
            shared.catch_up(ledger)
            ledger.indexes[name] = shared
        return shared.index
