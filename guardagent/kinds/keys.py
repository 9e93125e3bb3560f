"""One spelling for each thing, so that history finds "the same file" or "the same address"."""

import os

from guardagent.kinds.folding import fold
from guardagent.kinds.locations import resolved


def canonical_key(text: str, kind: str, root: str) -> str:
    """The key of a "text", "path", "email" or "url". What is no address or URL is keyed as text."""
    if kind == "path":
        return resolved(text, root)
    key = None
    if kind == "email":
        from guardagent.kinds.email import address_key

        key = address_key(text)
    elif kind == "url":
        from guardagent.kinds.url import url_key

        key = url_key(text)
    return key or " ".join(fold(text).split())


def file_exists(path: str, root: str) -> bool:
    return os.path.lexists(resolved(path, root))
