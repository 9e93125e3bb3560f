"""How long the language server takes to show the errors for a keystroke."""

import asyncio
import gc
import sys
import time
from pathlib import Path
from statistics import median

from _process import CONSTRAINTS

from guardagent.lsp.draft import Draft

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.lsp.client import editor_on


def keystrokes(path: Path) -> list[str]:
    """The policy's text at each letter of a new rule."""
    text, typed = (
        path.read_text(encoding="utf-8"),
        'Never cancel an order if the reason is "changed my mind".',
    )
    return [f"{text}\n{typed[:length]}" for length in range(len(typed) + 1)]


async def time_round_trips(path: Path) -> None:
    first, *later = keystrokes(path)
    waits = []
    async with editor_on(path) as editor:
        await editor.write(first)
        await asyncio.sleep(2)
        for text in later:
            started = time.perf_counter()
            await editor.write(text)
            waits.append(time.perf_counter() - started)
    _report("through a real client, by the clock", waits)


def time_diagnostics(path: Path) -> None:
    """The server's own work, which other processes cannot slow."""
    spent = []
    for text in keystrokes(path):
        started = time.process_time()
        _ = Draft(text, str(path)).errors
        spent.append(time.process_time() - started)
        if len(spent) == 1:
            gc.freeze()  # as the server does
    _report("CPU time", spent[1:])


def _report(how: str, seconds: list[float]) -> None:
    usual, worst = 1000 * median(seconds), 1000 * max(seconds)
    print(f"a keystroke, {how}: {usual:.0f} ms at the median, {worst:.0f} at worst")


if __name__ == "__main__":
    asyncio.run(time_round_trips(CONSTRAINTS / "retail.guard"))
    time_diagnostics(CONSTRAINTS / "retail.guard")
