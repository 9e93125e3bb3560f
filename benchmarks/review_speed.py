"""The review against pylint's defaults, each in one process, start-up included.

    python benchmarks/review_speed.py [FOLDER] [--pylint PROGRAM] [--rounds 2]

With no folder, it uses the standard library's asyncio. The two take turns, and each keeps its least CPU time.
"""

import argparse
import os
import resource
import subprocess
import sys
import sysconfig
from pathlib import Path

from guardagent.review.discovery import python_files


def cpu_seconds(command, failed):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if failed(done.returncode):
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(sysconfig.get_path("stdlib"), "asyncio"))
    parser.add_argument("--pylint", default="pylint")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    files = list(python_files(options.folder))
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    ours = [Path(sys.executable).with_name("guardagent"), "review", "--jobs=1", *files]
    peer = [options.pylint, f"--rcfile={os.devnull}", "--persistent=n", *files]
    rounds = [
        (cpu_seconds(ours, lambda code: code > 1), cpu_seconds(peer, lambda code: code & 33))
        for _ in range(options.rounds)
    ]
    best = dict(zip(("guardagent", "pylint"), map(min, zip(*rounds, strict=True)), strict=True))
    for name, seconds in best.items():
        print(f"{name:10} {seconds:6.2f} s {lines / seconds:8,.0f} lines a second")
    print(f"{lines:,} lines, {best['pylint'] / best['guardagent']:.1f} times as fast")


if __name__ == "__main__":
    main()
