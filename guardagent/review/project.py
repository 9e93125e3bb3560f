"""Reviewing many files, on every core."""

import gc
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from guardagent.review.discovery import python_files
from guardagent.review.finding import Finding
from guardagent.review.git import changed_files
from guardagent.review.reviewer import Job, review_file
from guardagent.review.settings import settings_for

if TYPE_CHECKING:
    from guardagent.language.code import CodePolicy

_FILES_PER_PROCESS = 8  # fewer are reviewed before another process could start


class Review(NamedTuple):
    findings: list[Finding]
    files: int

    @property
    def failed(self) -> bool:
        return any(finding.level == "error" for finding in self.findings)


def review_paths(
    paths: Sequence[Path], base: str | None = None, policy: Path | None = None, processes: int | None = None
) -> Review:
    """Each file is reviewed under the settings nearest to it."""
    settings_in = cache(settings_for)
    if base is None:
        found = list(
            {file.resolve(): Job(str(file)) for path in paths for file in python_files(path)}.values()
        )
    else:
        found = list(changed_files(base, paths, paths[0] if paths[0].is_dir() else paths[0].parent))
    settings = {job.path: settings_in(Path(job.path).parent.resolve()) for job in found}
    jobs = [job for job in found if not settings[job.path].excludes(Path(job.path))]
    policy_files = [policy or settings[job.path].policy for job in jobs]
    loaded = {file: _load(file) for file in {policy, *policy_files}}
    policies = [loaded[file] for file in policy_files]
    processes = min(processes or os.cpu_count() or 1, len(jobs) // _FILES_PER_PROCESS)
    if processes > 1:
        with ProcessPoolExecutor(processes, initializer=_prepare) as pool:
            results = list(pool.map(review_file, jobs, policies, chunksize=4))
    else:
        _prepare()
        results = list(map(review_file, jobs, policies))
    kept = [each for result in results for each in result if each.rule not in settings[each.path].ignore]
    return Review(kept, len(jobs))


def _load(file: Path | None) -> "CodePolicy | None":
    if file is None:
        return None
    from guardagent.review.policy import load_policy  # a review with no policy needs no parser

    return load_policy(file)


def _prepare() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 5000))  # each `elif` is one level deeper
    gc.set_threshold(100_000)  # syntax trees hold no cycles, and scanning them takes a third of the time
