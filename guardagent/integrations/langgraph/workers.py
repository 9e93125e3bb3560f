"""The guard's work is written once, as blocking code. An async run does it on a worker thread."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import anyio.from_thread
import anyio.to_thread

T = TypeVar("T")

_offloaded = ContextVar("offloaded", default=False)


async def offload(function: Callable[..., T], *args: Any) -> T:
    def work() -> T:
        _offloaded.set(True)
        return function(*args)

    return await anyio.to_thread.run_sync(work)


def on_loop(awaitable: Awaitable[T]) -> T:
    """From offloaded work: awaits on the run's event loop."""

    async def wait() -> T:
        _offloaded.set(False)
        return await awaitable

    return anyio.from_thread.run(wait)


def is_offloaded() -> bool:
    return _offloaded.get()


def call_either(blocking: Callable[..., T], asynchronous: Callable[..., Awaitable[T]], *args: Any) -> T:
    """Uses the twin of a method that suits this run: many checkpointers have only one that works."""
    return on_loop(asynchronous(*args)) if is_offloaded() else blocking(*args)
