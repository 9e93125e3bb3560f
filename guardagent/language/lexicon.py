"""The word classes that are needed before parsing, from grammars/lexicon.toml."""

import tomllib
from collections.abc import Iterable
from functools import cache, reduce
from typing import Any

from guardagent.resources import shipped


@cache
def _lexicon() -> dict[str, Any]:
    return tomllib.loads(shipped("grammars", "lexicon.toml").read_text(encoding="utf-8"))


def entry(name: str) -> Any:
    return reduce(dict.__getitem__, name.split("."), _lexicon())


@cache
def words(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in entry(name).split())


def is_content(word: str) -> bool:
    return word not in words("reserved")


def without_empty(lemmas: Iterable[str]) -> tuple[str, ...]:
    return tuple(word for word in lemmas if word not in words("empty"))
