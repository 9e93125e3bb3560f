"""Names that are matched whole: a branch, a channel, a project."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property

from guardagent.kinds.folding import SEAM, appearances
from guardagent.kinds.listing import either, require_some
from guardagent.kinds.pattern import Pattern

# Git takes each of these for the branch itself, and a list may come as one text.
_DECORATION = re.compile(r"^[#@+]|^(?:[^:\s]*:)?(?:refs/)?(?:heads/|remotes/)?(?:origin/|upstream/)?")
_SEPARATOR = re.compile(r"\s*[,;]\s*")


def _bare(name: str) -> str:
    return name.strip().casefold().lstrip("#@")


@dataclass(frozen=True)
class Names(Pattern):
    names: tuple[str, ...]  # `*` stands for any text

    def __post_init__(self) -> None:
        require_some(self.names, "name")

    @cached_property
    def _wanted(self) -> tuple[str, ...]:
        return tuple(re.sub(r"[\[?]", r"[\g<0>]", _bare(name)) for name in self.names)

    def _fits(self, name: str) -> bool:
        return any(fnmatchcase(name, wanted) for wanted in self._wanted)

    def mentioned_in(self, text: str) -> bool:
        for reading in (text, *appearances(text)):
            whole = _bare(reading.replace(SEAM, ""))
            for name in (whole, *_SEPARATOR.split(whole)):
                if any(map(self._fits, (_bare(name), _DECORATION.sub("", name.lstrip("+"))))):
                    return True
        return False

    def covers(self, text: str) -> bool:
        return all(self._fits(_bare(name)) for name in _SEPARATOR.split(text))

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(Names((name,)) for name in self.names)

    def describe(self) -> str:
        return either(self.names, "`")

    def samples(self) -> tuple[str, ...]:
        return tuple(name.replace("*", "x") for name in self.names)
