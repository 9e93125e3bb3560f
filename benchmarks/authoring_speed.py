"""How long a policy's author waits: `check` from a cold start, `check` on 1,000 rules, and the editor.

    python benchmarks/authoring_speed.py

`check` runs in a new process each time. The figure for retail.guard is the best of five.
"""

import asyncio
import gc
import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from _calls import schema

from guardagent.lsp.draft import Draft
from guardagent.resources import shipped

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.lsp.client import editor_on

RULES = 1000


def mixed(tools: int) -> Iterator[str]:
    """Caps, words, facts, counts and prerequisites, none of them redundant."""
    forms = (
        "Never call `pay_{tool}` if amount > {number} and flag_{number}.",
        'Never call `pay_{tool}` if the note contains "w{number}x".',
        'Never call `pay_{tool}` if the region is "r{number}" unless flag_{number}.',
        "Never call `pay_{tool}` more than {number} times if flag_{number}.",
        "If flag_{number}, never call `pay_{tool}` before calling `sign_in`.",
    )
    yield f"Facts: {', '.join(f'flag_{number}' for number in range(1, 201))}."
    for first in range(201, RULES + 1, 200):
        yield f"Facts: {', '.join(f'flag_{number}' for number in range(first, first + 200))}."
    for number in range(1, RULES + 1):
        yield forms[number % len(forms)].format(tool=number // len(forms) % tools, number=number)


def nested(tools: int) -> Iterator[str]:
    """All but one for each tool are redundant, and each needs its cause found."""
    for number in range(1, RULES + 1):
        yield f"Never call `pay_{number % tools}` if amount > {number}."


def generated(folder: Path, sentences: Callable[[int], Iterator[str]], tools: int) -> Path:
    schemas = [
        schema(f"pay_{place}", amount="number", note="string", region="string") for place in range(tools)
    ]
    (folder / "tools.json").write_text(json.dumps([*schemas, schema("sign_in")]))
    path = folder / "policy.guard"
    path.write_text("\n".join(["The tools are in `tools.json`.", *sentences(tools)]))
    return path


def time_check(name: str, path: Path, runs: int) -> None:
    command = [sys.executable, "-c", "from guardagent.cli import main; main()", "check", str(path)]
    times = []
    for _ in range(runs):
        started, used = time.perf_counter(), _children_cpu()
        done = subprocess.run(command, capture_output=True, text=True)
        times.append((_children_cpu() - used, time.perf_counter() - started))
    cpu, wall = map(min, zip(*times, strict=True))
    summary = done.stdout.splitlines()[-1] if done.returncode < 2 else done.stderr[:300]
    print(f"check, {name}: {cpu:.2f} s of CPU, {wall:.2f} s by the clock. {summary}")


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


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
    # An installed package has its bytecode compiled, which a checkout may not.
    bytecode = TemporaryDirectory()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = bytecode.name
    retail = shipped("constraints", "retail.guard")
    time_check(retail.name, retail, runs=5)
    asyncio.run(time_round_trips(retail))
    time_diagnostics(retail)
    with TemporaryDirectory() as folder:
        for sentences, tools in ((mixed, 20), (mixed, 1), (nested, 1)):
            path = generated(Path(folder), sentences, tools)
            time_check(
                f"{RULES:,} {sentences.__name__} rules on {tools} tool{'s' * (tools > 1)}", path, runs=1
            )
