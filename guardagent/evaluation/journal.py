"""Finished work, kept on disk so that an interrupted run resumes."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from guardagent.errors import GuardAgentError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"GAev")

Job = TypeVar("Job", bound=Hashable)
Result = TypeVar("Result")
Progress: TypeAlias = Callable[[str, int, int], None]  # what is running, jobs done, jobs in all


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class Journal:
    def __init__(self, path: Path | None = None, progress: Progress | None = None) -> None:
        """With no path, nothing outlasts the object."""
        self._path = path
        self._progress = progress or (lambda title, done, total: None)
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._database = sqlite3.connect(path or ":memory:", isolation_level=None, timeout=30)
            self._prepare()

    def complete(
        self,
        title: str,
        worker: object,
        jobs: Sequence[Job],
        work: Callable[[list[Job]], Iterable[tuple[Job, Result]]],
    ) -> list[Result]:
        """The result of each job, from the journal or else from `work`, which yields JSON data in any order.

        A result is reused only where the `repr`s of the job and of `worker` are both unchanged.
        """
        keys = {job: digest(worker, job) for job in jobs}
        results: dict[Job, Any] = {}
        with self._explained():
            for job, key in keys.items():
                if row := self._database.execute(
                    "SELECT result FROM results WHERE key = ?", [key]
                ).fetchone():
                    results[job] = json.loads(row[0])
            self._progress(title, len(results), len(keys))
            for job, result in work([job for job in keys if job not in results]):
                self._database.execute("REPLACE INTO results VALUES (?, ?)", [keys[job], json.dumps(result)])
                results[job] = result
                self._progress(title, len(results), len(keys))
        return [results[job] for job in jobs]

    def __len__(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM results").fetchone()[0])

    def close(self) -> None:
        self._database.close()

    def discard(self) -> None:
        self.close()
        if self._path:
            self._path.unlink(missing_ok=True)

    def _prepare(self) -> None:
        application, version, tables = self._database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and application != _APPLICATION_ID:
            raise GuardAgentError(f"{self._path} is a database of something else, not a journal")
        if version > VERSION:
            raise GuardAgentError(
                f"{self._path} has format version {version}; this guardagent reads {VERSION}"
            )
        self._database.executescript(
            f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA user_version = {VERSION};"
            f"PRAGMA application_id = {_APPLICATION_ID};"
            "CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, result TEXT NOT NULL);"
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise GuardAgentError(f"cannot use {self._path} as a journal: {error}") from error
