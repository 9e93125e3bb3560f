"""The clock of the benchmarks that run a model."""

import time

import torch

ON_GPU = torch.cuda.is_available()


def clock() -> float:
    """Seconds: on a GPU the wall clock, once its queued work is done; else the process's CPU time."""
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter() if ON_GPU else time.process_time()
