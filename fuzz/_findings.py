"""Reports each distinct fault once and lets the run go on, where libFuzzer would stop at the first."""

import time
import traceback
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

_SLOW_SECONDS = 3
_shortest: dict[Hashable, int] = {}


def report(fault: Hashable, text: str) -> None:
    """Prints a new fault, and a known one again when the text is much shorter."""
    if 2 * len(text) < _shortest.get(fault, 2 * len(text) + 1):
        _shortest[fault] = len(text)
        print(f"FOUND {fault}: {text!r}", flush=True)


@contextmanager
def watching(text: str) -> Iterator[None]:
    start = time.process_time()
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((frame for frame in reversed(frames) if "guardagent" in frame.filename), frames[-1])
        report(f"{type(error).__name__} at {frame.filename}:{frame.lineno}", text)
    if time.process_time() - start > _SLOW_SECONDS:
        report("slow", text)
