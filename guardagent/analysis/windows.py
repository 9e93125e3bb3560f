"""Whether one moment lies in the window that ends at another."""

from datetime import timedelta

from guardagent.logic import smt
from guardagent.logic.encoding import Encoding
from guardagent.logic.formula import Window
from guardagent.logic.realism import FIRST_MONDAY
from guardagent.logic.smt import Expr
from guardagent.runtime.tallies import window_start

_LONGEST_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_SPELLED_DAYS = 400  # from the first day that models use


def _start(encoding: Encoding, window: Window, now: Expr) -> Expr:
    return encoding.script.symbol(("start", window.calendar, window.zone), "Real", f"(num {now})")


def inside(encoding: Encoding, window: Window, earlier: Expr, now: Expr) -> Expr:
    if window.calendar is None:
        return f"(< (- {now} {earlier}) {window.seconds}.0)"
    start, earlier_start = (_start(encoding, window, time) for time in (now, earlier))
    longest = _LONGEST_DAYS[window.calendar] * 86_400 + 7200  # clocks change
    encoding.script.require(f"(and (<= {start} {now}) (< (- {now} {start}) {longest}.0))")
    encoding.script.require(smt.implies(f"(<= {start} {earlier} {now})", smt.equals(start, earlier_start)))
    return f"(<= {start} {earlier})"


def real_calendar(encoding: Encoding, window: Window, now: Expr) -> Expr:
    """The moment is in one of the first few real periods, and its window starts where that period does."""
    if window.calendar is None:
        return smt.TRUE
    days = (
        FIRST_MONDAY + timedelta(days=day)
        for day in range(min(_SPELLED_DAYS, 35 * _LONGEST_DAYS[window.calendar]))
    )
    starts = sorted({int(window_start(window, day.timestamp())) for day in days})
    ends = [*starts[1:], starts[-1] + 3600]
    return smt.some(
        f"(and (<= {start}.0 {now}) (< {now} {end}.0) (= {_start(encoding, window, now)} {start}.0))"
        for start, end in zip(starts, ends, strict=True)
    )
