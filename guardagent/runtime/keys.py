"""The keys of history's indexes."""

from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import Any

from guardagent.logic.evaluator import Key, Scope, compile_reader, frozen
from guardagent.logic.formula import Node, Term
from guardagent.logic.values import EXACT


def normal_key(key: Key) -> Key:
    """A number equals its text, since an id that a result gives as 7 comes back in a call as "7"."""
    for part in key:
        if type(part) is not str:
            return tuple(map(_normal_part, key))
    return key


def _normal_part(part: Any) -> Hashable:
    part = frozen(part)
    if type(part) is Decimal and abs(part.adjusted()) < EXACT.prec:
        return f"{part.normalize(EXACT):f}"
    return str(part) if type(part) is int else part


def key_reader(terms: Sequence[Term]) -> Callable[[Scope], Key | None]:
    """Reads a key, or None if a part of it is unknown."""
    readers = [compile_reader(term) for term in terms]

    def read_key(scope: Scope) -> Key | None:
        key: Key = ()
        for read in readers:
            if type(part := read(scope)) is not str:
                if part is None or isinstance(part, Node):
                    return None
                part = _normal_part(part)
            key += (part,)
        return key

    return read_key
