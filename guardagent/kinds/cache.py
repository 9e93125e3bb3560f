"""Many rules read the same argument, so each kind remembers its latest readings."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_LONG_TEXT = 4096


def remembered(read: Callable[[str], T]) -> Callable[[str], T]:
    """Cache a function of one text. Few long texts are kept, which bounds the memory held."""
    read_short, read_long = lru_cache(maxsize=512)(read), lru_cache(maxsize=2)(read)
    return lambda text: read_short(text) if len(text) < _LONG_TEXT else read_long(text)
