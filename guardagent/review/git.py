"""What git says has changed since the merge base."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from guardagent.errors import GuardAgentError
from guardagent.review.discovery import SUFFIXES
from guardagent.review.reviewer import Job


def changed_files(base: str, paths: Sequence[Path], folder: Path) -> Iterator[Job]:
    """The Python files under `paths` that differ between the merge base and the work tree."""
    root = Path(os.fsdecode(_git(folder, "rev-parse", "--show-toplevel")).rstrip("\n"))
    ancestor = _merge_base(root, base)
    # The whole tree is compared, so that a file that was moved into `paths` is known by its old name.
    entries = iter(
        os.fsdecode(
            _git(root, "diff", "--name-status", "-z", "-M", "--diff-filter=AMRT", ancestor, "--")
        ).split("\0")
    )
    earlier: dict[str, str | None] = {}
    for status in filter(None, entries):
        old = next(entries)
        earlier[next(entries) if status[0] == "R" else old] = None if status == "A" else old
    earlier |= dict.fromkeys(
        os.fsdecode(_git(root, "ls-files", "-z", "--others", "--exclude-standard")).split("\0")
    )
    wanted = [path.resolve() for path in paths]
    for name, old_name in sorted(earlier.items()):
        file = root / name
        if (
            (file.suffix.lower() in SUFFIXES or file in wanted)
            and file.is_file()
            and any(map(file.is_relative_to, wanted))
        ):
            yield Job(
                os.path.relpath(file),
                _git(root, "cat-file", "blob", f"{ancestor}:{old_name}") if old_name else None,
            )


def _merge_base(root: Path, base: str) -> str:
    try:
        return _git(root, "merge-base", "--end-of-options", base, "HEAD").decode().strip()
    except GuardAgentError as error:
        shallow = _git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
        advice = "this clone is shallow, so run `git fetch --unshallow` first" if shallow else str(error)
        raise GuardAgentError(f"found no merge base of {base!r} and HEAD: {advice}") from error


def _git(folder: Path, *arguments: str) -> bytes:
    done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False)
    if done.returncode:
        raise GuardAgentError(f"git {arguments[0]} failed. {os.fsdecode(done.stderr)}".strip())
    return done.stdout
