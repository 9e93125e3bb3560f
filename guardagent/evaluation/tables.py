"""Results as plain text in rows, for the terminal and the page to lay out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

ABSENT = "–"


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()


def mean_of(values: Iterable[float | None]) -> float | None:
    """The mean of the values that are there."""
    present = [value for value in values if value is not None]
    return fmean(present) if present else None


def decimal(value: float | None, places: int = 2) -> str:
    return ABSENT if value is None else f"{value:z.{places}f}"


def percent(value: float | None) -> str:
    return ABSENT if value is None else f"{value:.1%}"


def between(interval: tuple[float, float] | None) -> str:
    return ABSENT if interval is None else f"{interval[0]:.2f}–{interval[1]:.2f}"
