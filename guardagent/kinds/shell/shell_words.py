"""Looks for a path, a host or a word among the words of a command line."""

import re
from dataclasses import dataclass
from shlex import quote

from guardagent.kinds.email import Addresses
from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.kinds.shell.named import named_hosts, named_paths, named_texts
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.url import Hosts

_LONGEST_WORD = 100_000  # one that is refused for its length may still be meant as a URL


def _mentions(pattern: Pattern, word: str) -> bool:
    """A word that only looked like a URL or an address mentions nothing."""
    try:
        return pattern.mentioned_in(word)
    except Unreadable:
        return len(word) > _LONGEST_WORD


@dataclass(frozen=True)
class ShellWords(Pattern):
    inner: Pattern

    def _subjects(self, text: str) -> list[str]:
        """The words of the inner pattern's kind."""
        if isinstance(self.inner, Paths):
            return named_paths(text).literal + named_paths(text).wild
        if isinstance(self.inner, Hosts):
            return list(named_hosts(text).contacted)
        written, unquoted = named_texts(text)
        if isinstance(self.inner, Addresses):
            return [word for word in unquoted.split() if re.search(r".@\w", word)]
        return [written, unquoted]

    def mentioned_in(self, text: str) -> bool:
        if read_script(text).is_opaque:
            return True
        if isinstance(self.inner, Paths):
            # Only a command that deletes or moves a directory reaches what is in it: `ls .` does not.
            paths, mentions = named_paths(text), self.inner.any_mentioned
            return (
                mentions(paths.literal, wild=False, reach=False)
                or mentions(paths.wild, wild=True, reach=False)
                or (self.inner.reach and mentions(paths.removed, wild=True, reach=True))
            )
        alike = named_hosts(text).alike if isinstance(self.inner, Hosts) else ()
        return any(
            word == ANYTHING or _mentions(self.inner, word) for word in (*self._subjects(text), *alike)
        )

    def covers(self, text: str) -> bool:
        candidates = self._subjects(text)
        is_seen = not read_script(text).is_opaque and not any(ANYTHING in word for word in candidates)
        return is_seen and all(map(self.inner.covers, candidates))

    def stated_in(self, text: str) -> bool:
        return any(ANYTHING not in word and self.inner.stated_in(word) for word in self._subjects(text))

    def alternatives(self) -> tuple[Pattern, ...]:
        return tuple(map(ShellWords, self.inner.alternatives()))

    def describe(self) -> str:
        return self.inner.describe()

    def samples(self) -> tuple[str, ...]:
        program = "curl" if isinstance(self.inner, Hosts) else "cat"
        return tuple(f"{program} {quote(sample)}" for sample in self.inner.samples())
