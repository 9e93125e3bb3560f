"""The index of a `Calls`: how much, and how lately, under each key."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from math import inf, nextafter
from typing import TypeAlias
from zoneinfo import ZoneInfo

from guardagent.kinds.pattern import Unreadable
from guardagent.logic.evaluator import Key, Scope, compile_reader, compile_test
from guardagent.logic.formula import Calls, Selector, Window
from guardagent.logic.values import EXACT, Number, number
from guardagent.runtime.calls import Call, Ending, Step
from guardagent.runtime.keys import key_reader

STILL_RUNNING = 2**62  # a place after every event

# How much a call counts under a key. The key None is every key, and the amount None is unknown.
Share: TypeAlias = tuple[Key | None, Number | None]


def window_start(window: Window, now: float) -> float:
    """The earliest time inside the window."""
    if window.calendar is None:
        return nextafter(now - window.seconds, inf)
    day = datetime.fromtimestamp(now, ZoneInfo(window.zone)).replace(
        hour=0, minute=0, second=0, microsecond=0, fold=0
    )
    match window.calendar:
        case "week":
            day -= timedelta(days=day.weekday())
        case "month":
            day = day.replace(day=1)
        case "year":
            day = day.replace(month=1, day=1)
    return day.timestamp()


def _plus(left: Number, right: Number) -> Number:
    return left + right if type(left) is int and type(right) is int else EXACT.add(left, right)


class _Series:
    """Amounts by time, as running sums. Clocks differ and go back, so times may come in any order."""

    __slots__ = ("sums", "times")

    def __init__(self) -> None:
        self.times: list[float] = []
        self.sums: list[Number] = [0]  # of the amounts before each time, then of all

    def add(self, time: float, amount: Number) -> None:
        place = bisect_left(self.times, time)
        if place == len(self.times) or self.times[place] != time:
            self.times.insert(place, time)
            self.sums.insert(place + 1, self.sums[place])
        for later in range(place + 1, len(self.sums)):
            self.sums[later] = _plus(self.sums[later], amount)

    def since(self, start: float) -> Number:
        before = self.sums[bisect_left(self.times, start)]
        return _plus(self.sums[-1], EXACT.minus(before)) if before else self.sums[-1]


class _Bucket:
    """The calls under one key."""

    __slots__ = ("amounts", "latest", "running", "unknown_amounts")

    def __init__(self) -> None:
        self.amounts = _Series()
        self.unknown_amounts: _Series | None = None
        self.running: set[Call] = set()
        self.latest: list[tuple[float, int]] = []  # (time, place); times rise and places fall

    def count(self, time: float, amount: Number | None, sign: int) -> None:
        if amount is None:
            self.unknown_amounts = self.unknown_amounts or _Series()
            self.unknown_amounts.add(time, sign)
        else:
            self.amounts.add(time, amount if sign > 0 else EXACT.minus(amount))

    def place(self, time: float, place: int) -> None:
        """Keeps only the calls that are the latest of some window."""
        if not self.latest:
            self.latest = [(time, place)]
        elif not any(other >= time and stands >= place for other, stands in self.latest):
            kept = [(other, stands) for other, stands in self.latest if other > time or stands > place]
            self.latest = sorted([*kept, (time, place)])

    def total(self, start: float) -> Number | None:
        if self.unknown_amounts and self.unknown_amounts.since(start):
            return None
        return self.amounts.since(start)

    def last(self, start: float) -> int:
        if self.running and any(call.time >= start for call in self.running):
            return STILL_RUNNING
        return next((place for time, place in self.latest if time >= start), 0)


@lru_cache(maxsize=4096)
def _selection(calls: Calls) -> dict[str, list[Callable[[Scope], Share | None]]]:
    selection: dict[str, list[Callable[[Scope], Share | None]]] = {}
    for selector in calls.selectors:
        selection.setdefault(selector.tool, []).append(_share_reader(selector, calls.outcome != "succeeded"))
    return selection


def _share_reader(selector: Selector, counts_in_doubt: bool) -> Callable[[Scope], Share | None]:
    where, read_key = compile_test(selector.where), key_reader(selector.key)
    read_amount = compile_reader(selector.amount)

    def read_share(scope: Scope) -> Share | None:
        try:
            selected = where(scope)
            if selected is False:
                return None
            key = read_key(scope) if selected is True else None
        except Unreadable:
            key = None
        if key is None and not counts_in_doubt:
            return None
        amount = number(read_amount(scope))
        return key, amount if amount is None else max(amount, 0)

    return read_share


class CallIndex:
    def __init__(self, calls: Calls) -> None:
        self._outcome = calls.outcome
        self._timed = calls.window is not None
        self._selection = _selection(calls)
        self._buckets: dict[Key | None, _Bucket] = {}
        self._running: dict[Call, dict[Key | None, Number | None]] = {}  # their shares, for when they end
        self.steps_seen = 0

    def add(self, steps: Sequence[Step]) -> None:
        self.steps_seen += len(steps)
        for call, ending in steps:
            if call.tool in self._selection and (ending or self._outcome != "succeeded"):
                shares = self._running.pop(call, None) or self._shares(call)
                if ending is None:
                    self._running[call] = shares
                for key, amount in shares.items():
                    if (bucket := self._buckets.get(key)) is None:
                        bucket = self._buckets[key] = _Bucket()
                    self._count(bucket, amount, call, ending)

    def _shares(self, call: Call) -> dict[Key | None, Number | None]:
        """A call that several selectors pick counts once, for the most."""
        scope = Scope(call.args, call.facts)
        shares: dict[Key | None, Number | None] = {}
        for read in self._selection[call.tool]:
            if share := read(scope):
                key, amount = share
                other = shares.get(key, 0)
                shares[key] = None if amount is None or other is None else max(amount, other)
        return shares

    def _count(self, bucket: _Bucket, amount: Number | None, call: Call, ending: Ending | None) -> None:
        time = call.time if self._timed else 0
        if ending is None:
            bucket.count(time, amount, 1)
            bucket.running.add(call)
            return
        bucket.running.discard(call)
        if self._outcome == "succeeded":
            if ending.ok:
                bucket.count(time, amount, 1)
                bucket.place(time, call.began)
        elif self._outcome == "unfailed" and ending.ok is False:
            bucket.count(time, amount, -1)
        else:
            bucket.place(time, ending.position)

    def tally(self, key: Key, start: float) -> Number | None:
        own, every = self._buckets.get(key), self._buckets.get(None)
        total = own.total(start) if own else 0
        if every is None or total is None:
            return total
        more = every.total(start)
        return None if more is None else _plus(total, more)

    def latest(self, key: Key, start: float) -> int:
        own, every = self._buckets.get(key), self._buckets.get(None)
        return max(own.last(start) if own else 0, every.last(start) if every else 0)
