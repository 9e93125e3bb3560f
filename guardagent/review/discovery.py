"""Finding the Python files under a folder."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from pathspec import GitIgnoreSpec

_Ignores: TypeAlias = list[tuple[Path, GitIgnoreSpec]]
_NEVER_ENTERED = (".git", ".hg", ".tox", ".nox", "__pycache__", "node_modules")
SUFFIXES = (".py", ".pyw")


def checkout_of(folder: Path) -> Path:
    """The root of the git checkout that holds an absolute folder, or else the folder."""
    return next((parent for parent in (folder, *folder.parents) if (parent / ".git").exists()), folder)


def python_files(path: Path) -> Iterator[Path]:
    """A path that is named outright is reviewed even if git ignores it."""
    if not path.is_dir():
        yield path
        return
    folder = path.resolve()
    root = checkout_of(folder)
    ignores = _read(root, ".git/info/exclude")
    for parent in reversed(folder.parents):
        ignores += _read(parent) if parent.is_relative_to(root) else []
    inside_ignored = folder != root and _is_ignored(folder, ignores)
    for file in _walk(folder, [] if inside_ignored else ignores):
        yield path / file.relative_to(folder)


def _walk(folder: Path, ignores: _Ignores) -> Iterator[Path]:
    ignores = ignores + _read(folder)
    for entry in sorted(folder.iterdir()):
        if entry.is_dir():
            foreign = entry.is_symlink() or entry.name in _NEVER_ENTERED or (entry / "pyvenv.cfg").exists()
            if not foreign and not _is_ignored(entry, ignores):
                yield from _walk(entry, ignores)
        elif entry.suffix.lower() in SUFFIXES and entry.is_file() and not _is_ignored(entry, ignores):
            yield entry


def _read(folder: Path, name: str = ".gitignore") -> _Ignores:
    file = folder / name
    if not file.is_file():
        return []
    # To git these are bytes, in whatever encoding the names of the files have.
    return [(folder, patterns(file.read_text("utf-8-sig", "surrogateescape").splitlines()))]


def patterns(lines: Iterable[str]) -> GitIgnoreSpec:
    """As in git, a line that is no valid pattern matches nothing."""
    valid = []
    for line in lines:
        with suppress(ValueError, re.error):
            GitIgnoreSpec.from_lines([line])
            valid.append(line)
    return GitIgnoreSpec.from_lines(valid)


def _is_ignored(path: Path, ignores: _Ignores) -> bool:
    for folder, spec in reversed(ignores):
        verdict = spec.check_file(
            path.relative_to(folder).as_posix() + ("/" if path.is_dir() else "")
        ).include
        if verdict is not None:
            return verdict
    return False
