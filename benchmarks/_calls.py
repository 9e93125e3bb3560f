"""What the benchmarks of the guard share."""

import time
from collections.abc import Callable, Mapping


def schema(name: str, **types: str) -> dict[str, object]:
    properties = {argument: {"type": kind} for argument, kind in types.items()}
    return {"name": name, "parameters": {"properties": properties, "required": list(types)}}


def best_microseconds(jobs: Mapping[str, Callable[[], object]], rounds: int = 15) -> dict[str, float]:
    """The CPU time of one run of each job in its best round. The jobs take turns, 20 ms at a time."""
    best = dict.fromkeys(jobs, float("inf"))
    repeats = dict.fromkeys(jobs, 1)
    for _ in range(rounds):
        for name, job in jobs.items():
            started = time.process_time()
            for _ in range(repeats[name]):
                job()
            seconds = max((time.process_time() - started) / repeats[name], 1e-7)
            best[name] = min(best[name], seconds * 1e6)
            repeats[name] = max(1, int(0.02 / seconds))
    return best
