"""Where a path leads on this machine."""

import os
import posixpath
from functools import lru_cache

# Linux's PATH_MAX. No longer path can be opened, so none is looked up.
LONGEST_PATH = 4096

real_root = lru_cache(maxsize=64)(os.path.realpath)


def absolute(path: str, root: str) -> str:
    """The path with `~` and `..` worked out from its spelling alone."""
    return "/" + posixpath.normpath(posixpath.join(root, _at_home(path))).lstrip("/")


def resolved(path: str, root: str) -> str:
    """The path with links followed as well. It is never cached, as an agent can make links."""
    root, path = real_root(root), _at_home(path)
    if len(path) <= LONGEST_PATH:
        try:
            first = posixpath.join(root, path.partition("/")[0])
            if ".." in path or os.access(first, os.F_OK, follow_symlinks=False):
                return os.path.realpath(posixpath.join(root, path))
        except (ValueError, OSError, RecursionError):  # a NUL, a lone surrogate, or links that fail to read
            pass
    return absolute(path, root)


def _at_home(path: str) -> str:
    is_home = path.startswith("~") and path.partition("/")[0][:256].isprintable()
    return os.path.expanduser(path) if is_home and len(path) <= LONGEST_PATH else path
