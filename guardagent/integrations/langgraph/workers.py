"""The guard's work is written once, as blocking code. An async run does it on a worker thread."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from concurrent.futures import wait as wait_for
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")

_waiting_loop: ContextVar[asyncio.AbstractEventLoop | None] = ContextVar("waiting_loop", default=None)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """Not the loop's default pool, which the coroutines that a worker waits for may need themselves."""
    return ThreadPoolExecutor(64, "guardagent")


async def offload(function: Callable[..., T], *args: Any) -> T:
    loop, context = asyncio.get_running_loop(), copy_context()
    context.run(_waiting_loop.set, loop)
    return await loop.run_in_executor(_pool(os.getpid()), lambda: context.run(function, *args))


def is_offloaded() -> bool:
    return _waiting_loop.get() is not None


def on_loop(awaitable: Awaitable[T]) -> T:
    """From offloaded work: awaits on the run's event loop."""

    async def wait() -> T:
        _waiting_loop.set(None)
        return await awaitable

    loop = _waiting_loop.get()
    assert loop is not None
    future = asyncio.run_coroutine_threadsafe(wait(), loop)
    while not wait_for([future], timeout=1).done:
        if loop.is_closed():  # the run was abandoned, and this thread may hold a lock that others need
            raise asyncio.CancelledError
    return future.result()


def call_either(blocking: Callable[..., T], asynchronous: Callable[..., Awaitable[T]], *args: Any) -> T:
    """Uses the twin of a method that suits this run: many checkpointers have only one that works."""
    return on_loop(asynchronous(*args)) if is_offloaded() else blocking(*args)
