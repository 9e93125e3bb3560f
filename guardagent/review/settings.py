"""The `[tool.guardagent.review]` table of pyproject.toml."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.review.discovery import patterns
from guardagent.review.rules import known_rules

_TABLE = ("guardagent", "review")


@dataclass(frozen=True)
class Settings:
    root: Path
    exclude: tuple[str, ...] = ()
    ignore: frozenset[str] = frozenset()
    policy: Path | None = None

    @cached_property
    def _excluded(self) -> GitIgnoreSpec:
        return patterns(self.exclude)

    def excludes(self, path: Path) -> bool:
        if not self.exclude or not (path := path.resolve()).is_relative_to(self.root):
            return False
        return self._excluded.match_file(path.relative_to(self.root))


def settings_for(folder: Path) -> Settings:
    """From the nearest pyproject.toml at or above a folder that has the table."""
    for root in (folder, *folder.parents):
        file = root / "pyproject.toml"
        if file.is_file() and "guardagent" in (text := read_text(file)).lower():
            try:
                tools = tomllib.loads(text).get("tool", {})
                ours = {
                    (name, key): table
                    for name in tools
                    if name.lower() == "guardagent"
                    for key, table in tools[name].items()
                }
            except (tomllib.TOMLDecodeError, AttributeError, TypeError, RecursionError) as error:
                raise GuardAgentError(f"cannot read the settings in {file}: {error}") from error
            # A policy that is named in the wrong table must not go unenforced.
            for name, key in ours.keys() - {_TABLE}:
                raise GuardAgentError(
                    f"{file}: tool.{name}.{key} is no setting; use [tool.guardagent.review]"
                )
            if ours:
                return _settings(ours[_TABLE], file)
    return Settings(folder)


def _settings(table: Any, file: Path) -> Settings:
    where = f"{file}, [tool.guardagent.review]"
    if not isinstance(table, dict):
        raise GuardAgentError(f"{where}: this must be a table")
    for key, value in table.items():
        if key not in ("exclude", "ignore", "policy"):
            raise GuardAgentError(f"{where}: there is no setting {key!r}; use exclude, ignore or policy")
        if key == "policy" and not isinstance(value, str):
            raise GuardAgentError(f"{where}: policy must be the path of a .guard file")
        if key != "policy" and not (isinstance(value, list) and all(isinstance(item, str) for item in value)):
            raise GuardAgentError(f"{where}: {key} must be a list of strings")
    policy = file.parent / table["policy"] if "policy" in table else None
    return Settings(
        file.parent, tuple(table.get("exclude", ())), known_rules(table.get("ignore", []), where), policy
    )
