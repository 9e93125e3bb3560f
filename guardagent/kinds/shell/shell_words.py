"""Looks for a path, a host or a word among the words of a command line."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from shlex import quote

from guardagent.kinds.email import Addresses
from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.kinds.shell.named import named_hosts, named_paths, named_texts
from guardagent.kinds.shell.reading import read_script
from guardagent.kinds.url import Hosts


def _mentions(pattern: Pattern, word: str) -> bool:
    """A word that only looked like a URL or an address mentions nothing."""
    try:
        return pattern.mentioned_in(word)
    except Unreadable:
        return len(word) > 100_000


@dataclass(frozen=True)
class ShellWords(Pattern):
    inner: Pattern

    @cached_property
    def _without_reach(self) -> Pattern:
        return replace(self.inner, reach=False) if isinstance(self.inner, Paths) else self.inner

    def _candidates(self, text: str) -> list[str]:
        if isinstance(self.inner, Paths):
            paths = named_paths(text)
            return [*paths.literal, *paths.wild]
        if isinstance(self.inner, Hosts):
            return named_hosts(text)
        if isinstance(self.inner, Addresses):
            return [
                word for words in named_texts(text)[1:] for word in words.split() if re.search(r".@\w", word)
            ]
        return named_texts(text)

    def mentioned_in(self, text: str) -> bool:
        if read_script(text).is_opaque:
            return True
        if isinstance(self.inner, Paths) and isinstance(plain := self._without_reach, Paths):
            paths = named_paths(text)
            return (
                plain.any_mentioned(paths.literal, wild=False)
                or plain.any_mentioned(paths.wild, wild=True)
                or (self.inner.reach and self.inner.any_mentioned(paths.removed, wild=True))
            )
        return any(word == ANYTHING or _mentions(self.inner, word) for word in self._candidates(text))

    def covers(self, text: str) -> bool:
        candidates = self._candidates(text)
        is_seen = not read_script(text).is_opaque and not any(ANYTHING in word for word in candidates)
        return is_seen and all(map(self.inner.covers, candidates))

    def stated_in(self, text: str) -> bool:
        return any(ANYTHING not in word and self.inner.stated_in(word) for word in self._candidates(text))

    def describe(self) -> str:
        return self.inner.describe()

    def samples(self) -> tuple[str, ...]:
        program = "curl" if isinstance(self.inner, Hosts) else "cat"
        return tuple(f"{program} {quote(sample)}" for sample in self.inner.samples())
