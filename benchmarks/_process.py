"""Timing a whole command."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

GUARDAGENT = [sys.executable, "-c", "from guardagent.cli import main; main()"]
CONSTRAINTS = Path(__file__).parents[1] / "constraints"

# An installed package has its bytecode compiled, which a checkout may not. A command's first run does it.
_bytecode = TemporaryDirectory()
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("PYTHONPYCACHEPREFIX", _bytecode.name)


class Run(NamedTuple):
    cpu: float  # seconds
    wall: float
    megabytes: float  # at the peak, but never less than this process had when it started the command
    lines: int  # of output


def run(command: Sequence[object], rounds: int = 1, statuses: Sequence[int] = (0, 1)) -> Run:
    """The least of each figure."""
    return Run(*map(min, zip(*(_once(command, statuses) for _ in range(rounds)), strict=True)))


def _once(command: Sequence[object], statuses: Sequence[int]) -> Run:
    with TemporaryFile() as output, TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - started, os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        said = errors.read()
        if process.returncode not in statuses or "Traceback" in said:
            sys.exit(f"{' '.join(process.args)[:200]} failed:\n{said}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(usage.ru_utime + usage.ru_stime, wall, megabytes, sum(1 for _ in output))
