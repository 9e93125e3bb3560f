"""What a policy says about words: "peanuts are nuts", "satay contains peanuts"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from guardagent.kinds.folding import fold
from guardagent.kinds.inflection import lemmas, split_name

Pairs = tuple[tuple[str, str], ...]


def _lemmas(term: str) -> list[frozenset[str]]:
    return [lemmas(word) for word in split_name(fold(term))]


class _Links:
    """Pairs of terms, looked up by the first in any inflection."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        index = defaultdict(list)
        for source, target in pairs:
            words = _lemmas(source)
            for position, word in enumerate(words):
                for lemma in word:
                    index[lemma].append((words, position, target))
        self._index: Mapping[str, list[tuple[list[frozenset[str]], int, str]]] = index

    def targets(self, term: str, *, within: bool = False) -> Iterator[str]:
        """With `within`, "peanut" also finds what "peanut butter" leads to."""
        wanted = _lemmas(term) if self._index else []
        for lemma in sorted(wanted[0]) if wanted else ():
            for words, position, target in self._index.get(lemma, ()):
                fits = len(words) - position >= len(wanted) if within else len(words) == len(wanted)
                if (
                    fits
                    and (within or not position)
                    and all(map(frozenset.__and__, wanted, words[position:]))
                ):
                    yield target


@dataclass(frozen=True)
class Thesaurus:
    is_a: Pairs = ()  # (specific, general)
    contains: Pairs = ()  # (whole, part)

    @cached_property
    def _generals(self) -> _Links:
        return _Links(self.is_a)

    @cached_property
    def _specifics(self) -> _Links:
        return _Links((general, specific) for specific, general in self.is_a)

    @cached_property
    def _wholes(self) -> _Links:
        return _Links((part, whole) for whole, part in self.contains)

    def kinds_of(self, terms: Iterable[str]) -> list[str]:
        """The terms, and all that is one of them."""
        found = list(dict.fromkeys(terms))
        seen = set(found)
        for term in found:
            fresh = sorted(set(self._specifics.targets(term)) - seen)
            seen.update(fresh)
            found.extend(fresh)
        return found

    def holders_of(self, terms: Iterable[str], *, possibly: bool) -> list[str]:
        """The terms, and all that surely, or possibly, is or contains one of them.

        "Nuts" possibly holds peanuts, but that casts no doubt on other kinds of nut.
        """
        found = [(term, False) for term in terms]
        seen = set(found)
        for term, is_general in found:
            steps = {(whole, False) for whole in self._wholes.targets(term, within=not is_general)}
            if not is_general:
                steps.update((specific, False) for specific in self._specifics.targets(term, within=True))
            if possibly:
                steps.update((general, True) for general in self._generals.targets(term))
            found.extend(sorted(steps - seen))
            seen |= steps
        return list(dict.fromkeys(term for term, _ in found))
