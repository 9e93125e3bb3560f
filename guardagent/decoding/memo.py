"""Remembers what is worked out from a tool. Tools are immutable, but cannot be hashed."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import finalize

from guardagent.tools.tool import Tool

T = TypeVar("T")


def once_per_tool(work: Callable[[Tool], T]) -> Callable[[Tool], T]:
    results: dict[int, T] = {}

    @wraps(work)
    def remembered(tool: Tool) -> T:
        if (key := id(tool)) not in results:
            results[key] = work(tool)
            finalize(tool, results.pop, key, None)  # before another object can have its id
        return results[key]

    return remembered
