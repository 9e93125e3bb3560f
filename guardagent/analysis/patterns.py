"""What one pattern's match says of another's. The encoding by itself leaves them unrelated."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from guardagent.kinds.pattern import Pattern, Unreadable
from guardagent.kinds.words import Thesaurus, Words
from guardagent.logic.encoding import Encoding
from guardagent.logic.smt import Expr, every, implies, is_kind, some

_MOST_COMPARED = 100  # lists of what is allowed, on one value; comparing them takes quadratic time


def relate_patterns(encoding: Encoding) -> None:
    lists: dict[tuple[Expr, str], list[Pattern]] = defaultdict(list)
    for value, pattern, mode in encoding.matches:
        if mode != "mentions":
            lists[value, mode].append(pattern)
    for (value, mode), patterns in lists.items():
        matched = {pattern: encoding.match(value, pattern, mode) for pattern in patterns}
        for one, other in permutations(patterns[:_MOST_COMPARED], 2):
            if _is_shorter_list(one, other):
                encoding.script.require(implies(matched[one], matched[other]))
        for pattern in patterns:
            alternatives = pattern.alternatives()
            if all(
                (value, one, "mentions") in encoding.matches for one in alternatives
            ) and not _covers_vacuously(pattern):
                mentioned = some(encoding.match(value, one, "mentions") for one in alternatives)
                encoding.script.require(implies(every([matched[pattern], is_kind("text", value)]), mentioned))


def _is_shorter_list(one: Pattern, other: Pattern) -> bool:
    (items, knowledge), (other_items, other_knowledge) = _listed(one), _listed(other)
    return items <= other_items and knowledge == other_knowledge


@lru_cache(maxsize=4096)
def _listed(pattern: Pattern) -> tuple[frozenset[Pattern], object]:
    """The alternatives of words include whatever may hide them, which an allow-list does not cover."""
    if isinstance(pattern, Words):
        return frozenset(replace(pattern, thesaurus=Thesaurus()).alternatives()), pattern.thesaurus
    return frozenset(pattern.alternatives()), None


def _covers_vacuously(pattern: Pattern) -> bool:
    """Whether it can cover a text that has nothing of its kind in it, such as a query with no table."""
    try:
        return pattern.covers("") or pattern.covers("SELECT 1")
    except Unreadable:
        return True
