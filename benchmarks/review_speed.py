"""The review against pylint's defaults, each in one process, start-up included.

    python benchmarks/review_speed.py [FOLDER] [--rounds 2]

With no folder, it uses the standard library's asyncio. The two take turns, and each keeps its least CPU time.
"""

import argparse
import os
import sys
import sysconfig
from pathlib import Path

from _process import GUARDAGENT, run

from guardagent.review.discovery import python_files


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(sysconfig.get_path("stdlib"), "asyncio"))
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    files = list(python_files(options.folder))
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    ours = [*GUARDAGENT, "review", "--jobs=1", *files]
    peer = [sys.executable, "-m", "pylint", f"--rcfile={os.devnull}", "--persistent=n", *files]
    findings = range(0, 32, 2)  # pylint's status has a bit for each kind of message, the lowest for a crash
    rounds = [(run(ours).cpu, run(peer, statuses=findings).cpu) for _ in range(options.rounds)]
    best = dict(zip(("guardagent", "pylint"), map(min, zip(*rounds, strict=True)), strict=True))
    for name, seconds in best.items():
        print(f"{name:10} {seconds:6.2f} s {lines / seconds:8,.0f} lines a second")
    print(f"{lines:,} lines, {best['pylint'] / best['guardagent']:.1f} times as fast")


if __name__ == "__main__":
    main()
