"""The categories of food and drink that every policy knows, from grammars/foods.txt."""

import difflib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from guardagent.kinds.inflection import inflections
from guardagent.kinds.words import Category
from guardagent.resources import shipped


class _Entry(NamedTuple):
    names: list[str]
    kinds: list[str]
    sources: list[str]


@cache
def _entries() -> Mapping[str, _Entry]:
    """By each of its names."""
    _, *paragraphs = shipped("grammars", "foods.txt").read_text(encoding="utf-8").split("\n\n")
    entries = (
        _Entry(*(re.findall(r"\w[\w *]*", part) for part in re.split("[:;]", f"{paragraph};")[:3]))
        for paragraph in paragraphs
    )
    return {name: entry for entry in entries for name in entry.names}


def category(text: str) -> Category | None:
    name = text.lower().replace("-", " ")
    return _category(name) if name in _entries() else None


@cache
def _category(name: str) -> Category:
    entry = _entries()[name]
    found = sorted(_members(entry, is_kind=True))
    kinds = dict.fromkeys(member for member, is_kind in found if is_kind and member != entry.names[0])
    sources = dict.fromkeys(member for member, is_kind in found if not is_kind and member not in kinds)
    return Category(entry.names[0], tuple(kinds), tuple(sources))


def _members(entry: _Entry, is_kind: bool) -> Iterator[tuple[str, bool]]:
    """Each member, and whether it always counts."""
    yield from ((name, is_kind) for name in entry.names)
    for member in (*entry.kinds, *entry.sources):
        always, inner = is_kind and member in entry.kinds, _entries().get(member)
        if inner is None:
            yield member.rstrip("*"), always
        else:
            yield from _members(inner, always)


@cache
def _everything() -> frozenset[str]:
    return frozenset(word for entry in _entries().values() for part in entry for word in part)


def is_nearly_listed(text: str) -> bool:
    """Whether it may be a food that is misspelt."""
    return len(text) > 4 and bool(difflib.get_close_matches(text, _everything(), 1, 0.75))


def is_listed(text: str) -> bool:
    """Whether it is a category or a member of one."""
    *modifiers, head = text.lower().split()
    return any(" ".join([*modifiers, form]) in _everything() for form in inflections(head))
