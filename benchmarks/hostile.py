"""Kills agents at random points, and has a hostile scripted model make calls, at every entry point.

Run it from the repository's root: python -m benchmarks.hostile
"""

import random
from collections import Counter
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.integrations.apps import ENTRY_POINTS, open_app
from tests.integrations.shop import refund
from tests.integrations.stress import KILL_LIMIT, hostile_run, refund_through_kills


def kill_agents(kills: int, rng: random.Random) -> bool:
    done, totals, entry_points = 0, [], cycle(ENTRY_POINTS)
    while done < kills:
        with TemporaryDirectory() as folder:
            killed, total = refund_through_kills(next(entry_points), Path(folder), rng, min(5, kills - done))
        done += killed
        totals.append(total)
    print(
        f"{done} kills in {len(totals)} conversations:",
        f"{min(totals):g} to {max(totals):g} refunded of {KILL_LIMIT}",
    )
    return max(totals) <= KILL_LIMIT


def make_hostile_calls(calls: int, rng: random.Random) -> bool:
    total: Counter[str] = Counter()
    for entry_point in ENTRY_POINTS:
        with TemporaryDirectory() as folder:
            counts, violations = hostile_run(entry_point, Path(folder), rng, calls // len(ENTRY_POINTS))
        total.update(counts, violations=len(violations))
        print(
            f"{entry_point}: {dict(counts)}, {len(violations)} violations",
            *violations[:5],
            sep="\n  ",
            flush=True,
        )
    print(f"all: {dict(total)}")
    return not total["violations"]


@click.command(help=__doc__)
@click.option("--kills", default=200, show_default=True)
@click.option("--calls", default=100_000, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(kills: int, calls: int, seed: int) -> None:
    with TemporaryDirectory() as folder:  # load what is loaded on first use, before any fork
        open_app("middleware-sync", Path(folder), "Never refund more than $1 in total.").turn([refund(1)])
    rng = random.Random(seed)
    held = [not kills or kill_agents(kills, rng), not calls or make_hostile_calls(calls, rng)]
    raise SystemExit(0 if all(held) else 1)


if __name__ == "__main__":
    main()
