"""The published conventions, from grammars/conventions.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from guardagent.resources import shipped


@dataclass(frozen=True)
class Unit:
    name: str
    measure: str
    size: int  # in the smallest unit of its measure


@cache
def published() -> dict[str, Any]:
    return tomllib.loads(shipped("grammars", "conventions.toml").read_text(encoding="utf-8"))


def table(name: str) -> Any:
    """The entry at a dotted name; empty if there is none."""
    found: Any = published()
    for part in name.split("."):
        found = found.get(part, {})
    return found


@cache
def listed(name: str) -> frozenset[str]:
    return frozenset((table(name) or "").split())


@cache
def keys_listing(name: str, word: str) -> tuple[str, ...]:
    """The entries of a table that list the word."""
    return tuple(key for key in table(name) if word in listed(f"{name}.{key}"))


@cache
def synonyms(part_of_speech: str, word: str) -> frozenset[str]:
    groups = (group.split() for group in table(f"synonyms.{part_of_speech}"))
    return frozenset(other for group in groups if word in group for other in group) - {word}


@cache
def classes_of(verb: str, among: str = "members") -> frozenset[str]:
    return frozenset(name for name in table("classes") if verb in listed(f"classes.{name}.{among}"))


@cache
def things() -> frozenset[str]:
    lines = shipped("grammars", "things.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def units() -> Mapping[str, Unit]:
    return {
        word: Unit(words.split()[0], measure, size)
        for measure, sizes in table("units").items()
        for words, size in sizes.items()
        for word in words.split()
    }
