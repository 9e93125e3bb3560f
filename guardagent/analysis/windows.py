"""Whether one moment lies in the window that ends at another."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from guardagent.logic import smt
from guardagent.logic.encoding import Encoding
from guardagent.logic.formula import Window
from guardagent.logic.operations import LONGEST_DAY
from guardagent.logic.smt import Expr
from guardagent.runtime.tallies import window_start

_LONGEST_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_MADE_OF: dict[str | None, Literal["day", "month"]] = {"week": "day", "month": "day", "year": "month"}
_SPELLED_DAYS = 400


def _start(encoding: Encoding, window: Window, now: Expr) -> Expr:
    start = encoding.script.symbol(("start", window.calendar, window.zone), "Real", f"(num {now})")
    if shorter := _MADE_OF.get(window.calendar):
        encoding.script.require(f"(<= {start} {_start(encoding, replace(window, calendar=shorter), now)})")
    return start


def inside(encoding: Encoding, window: Window, earlier: Expr, now: Expr) -> Expr:
    if window.calendar is None:
        return f"(< (- {now} {earlier}) {window.seconds}.0)"
    start, earlier_start = (_start(encoding, window, time) for time in (now, earlier))
    longest = (_LONGEST_DAYS[window.calendar] - 1) * 86_400 + LONGEST_DAY
    encoding.script.require(f"(and (<= {start} {now}) (< (- {now} {start}) {longest}.0))")
    encoding.script.require(smt.implies(f"(<= {start} {earlier} {now})", smt.equals(start, earlier_start)))
    return f"(<= {start} {earlier})"


def real_calendar(encoding: Encoding, window: Window, now: Expr, since: datetime) -> Expr:
    """The moment is in one of the next few real periods, and its window starts where that period does."""
    if window.calendar is None:
        return smt.TRUE
    days = (
        since + timedelta(days=day) for day in range(min(_SPELLED_DAYS, 35 * _LONGEST_DAYS[window.calendar]))
    )
    starts = sorted({int(window_start(window, day.timestamp())) for day in days})
    ends = [*starts[1:], starts[-1] + 3600]
    return smt.some(
        f"(and (<= {start}.0 {now}) (< {now} {end}.0) (= {_start(encoding, window, now)} {start}.0))"
        for start, end in zip(starts, ends, strict=True)
    )
