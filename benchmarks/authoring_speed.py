"""How long a policy's author waits: `check` from a cold start, `check` on 1,000 rules, and the editor.

    python benchmarks/authoring_speed.py

`check` runs in a new process each time. Each figure is the best of several runs.
"""

import asyncio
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


async def time_editor(path: Path) -> None:
    """From each keystroke of a new rule to its diagnostics, through a real client."""
    text, typed = (
        path.read_text(encoding="utf-8"),
        'Never cancel an order if the reason is "changed my mind".',
    )
    waits = []
    async with editor_on(path) as editor:
        await editor.write(text)
        await asyncio.sleep(2)
        for length in range(1, len(typed) + 1):
            started = time.perf_counter()
            await editor.write(f"{text}\n{typed[:length]}")
            waits.append(1000 * (time.perf_counter() - started))
    print(
        f"editor, {path.name}: {median(waits):.0f} ms a keystroke at the median, {max(waits):.0f} ms at worst"
    )


if __name__ == "__main__":
    # An installed package has its bytecode compiled, which a checkout may not.
    bytecode = TemporaryDirectory()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PYTHONPYCACHEPREFIX"] = bytecode.name
    retail = shipped("constraints", "retail.guard")
    time_check(retail.name, retail, runs=5)
    asyncio.run(time_editor(retail))
    with TemporaryDirectory() as folder:
        for sentences, tools in ((mixed, 20), (mixed, 1), (nested, 1)):
            path = generated(Path(folder), sentences, tools)
            time_check(
                f"{RULES:,} {sentences.__name__} rules on {tools} tool{'s' * (tools > 1)}", path, runs=1
            )
