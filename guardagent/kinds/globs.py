"""Wildcards in file names. Either side of a match may hold them, as when `cat .e*` meets `.env`."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

# Stands for text that is known only when a command runs, such as a variable's value. It may hold slashes.
ANYTHING = "\x00"

MOST_EXPANSIONS = 256
_LONGEST_NAME = 255
_TOKEN = re.compile(r"\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|.", re.DOTALL)
has_wildcard = re.compile(r"[*?\[\x00]").search


def expand_braces(text: str) -> list[str] | None:
    """`a{b,c}` as `ab` and `ac`, or None if there are too many to list. A backslash escapes."""
    import bracex

    if len(text) > 1024 or text.count("{") > 32 or re.search(r"\d{4}\.\.|\.\.-?\d{4}", text):
        return None
    try:
        return list(bracex.iexpand(text, keep_escapes=True, limit=MOST_EXPANSIONS))
    except bracex.ExpansionLimitException:
        return None


def overlap(
    left: Sequence[T], right: Sequence[T], star: T, meet: Callable[[T, T], bool], *, prefix: bool = False
) -> bool:
    """Whether some sequence fits both patterns. With `prefix`, only its start need fit `left`."""
    pending, seen = [(0, 0)], set()
    while pending:
        state = i, j = pending.pop()
        if state in seen:
            continue
        seen.add(state)
        in_left, in_right = i < len(left), j < len(right)
        if not in_left and (prefix or not in_right):
            return True
        if (in_left and left[i] == star) or (in_right and right[j] == star):
            pending += [(i + 1, j)] * in_left + [(i, j + 1)] * in_right
        elif in_left and in_right and meet(left[i], right[j]):
            pending.append((i + 1, j + 1))
    return False


def _tokens_meet(left: str, right: str) -> bool:
    if "?" in (left, right) or "[:" in left + right or min(len(left), len(right)) > 1:
        return True
    single, other = sorted((left, right), key=len)
    if len(other) == 1:
        return single == other
    # Case was folded, so what a negated class leaves out is not known.
    return other[1] in "!^" or fnmatchcase(single, other)


def name_fits(pattern: str, name: str) -> bool:
    """Whether a literal name fits a pattern."""
    return pattern == name or (has_wildcard(pattern) is not None and fnmatchcase(name, pattern))


def names_meet(pattern: str, name: str) -> bool:
    """Whether a name, which may itself be a shell's glob, can fit a pattern."""
    return name_fits(pattern, name) or (has_wildcard(name) is not None and _globs_meet(pattern, name))


def _globs_meet(pattern: str, glob: str) -> bool:
    if len(glob) > _LONGEST_NAME:
        return True
    if pattern.startswith(".") and glob[0] in "*?":  # a shell's wildcards pass over hidden files
        return False
    return overlap(_tokens(pattern), _tokens(glob), "*", _tokens_meet)


@lru_cache(maxsize=1024)
def _tokens(glob: str) -> list[str]:
    return _TOKEN.findall(glob.replace(ANYTHING, "*"))
