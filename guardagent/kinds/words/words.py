"""Words and phrases, matched whole."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from guardagent.kinds.cache import remembered
from guardagent.kinds.inflection import bases, inflections, numbers
from guardagent.kinds.listing import either, require_some, word_set
from guardagent.kinds.pattern import BadPattern, Clues, Pattern
from guardagent.kinds.words.absence import all_said_absent, is_modified_by, is_surely_present
from guardagent.kinds.words.prose import COMMA, SYMBOL, Reading, plain_reading, readings, words_of
from guardagent.kinds.words.search import Phrase, phrase
from guardagent.kinds.words.thesaurus import Thesaurus

# Words that say which or how many, or that join listed things.
_FILLERS = word_set(
    """a an the some any this that these those my your his her its our their another each every both all
    more few several many much half quarter couple pair dozen of and or plus x , one two three four five
    six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
    twenty thirty forty fifty sixty seventy eighty ninety hundred thousand g kg mg ml cl dl l oz lb lbs
    tsp tbsp gram grams kilo kilos litre litres liter liters ounce ounces"""
)
# These count only before "of": "a glass of water" is water, but "water and a glass" is more.
_MEASURE = re.compile(
    r"\b(?:(?:small|large|big|little) )?(?:slice|piece|cup|glass|bowl|plate|bottle|can|carton|box|bag"
    r"|pack|packet|portion|serving|helping|handful|spoon|spoonful|teaspoon|tablespoon|bunch|bit"
    r"|lot|sip|mug|jar|scoop|pound|pint|dose|unit)(?:e?s)? of\b"
)
_MOST_LABELS = 20  # any further "gluten-free" excuses nothing, which keeps the time down


def _phrases(terms: Iterable[str]) -> tuple[Phrase, ...]:
    # Lower case keeps a policy's "GitHub" one word, which the search also finds in two.
    tidied = (" ".join(term.lower().split()).replace(" ,", ",").replace(" ;", ";") for term in terms)
    spellings = (words_of(reading.text) for term in tidied for reading in readings(term))
    return tuple(phrase(words) for words in dict.fromkeys(spellings) if set(words) - {COMMA})


def _outlines(text: str) -> str:
    return " ".join([reading.outline for reading in readings(text)])


@remembered
def _plain_words(text: str) -> tuple[tuple[str, ...], ...]:
    """The words of a text: as they are, without measures, and unsplit at changes of case."""
    reading = plain_reading(text)
    if SYMBOL in reading:
        return ()
    variants = dict.fromkeys((reading, _MEASURE.sub(" ", reading), plain_reading(text.lower())))
    return tuple(map(words_of, variants))


@dataclass(frozen=True)
class Category:
    """What else is a mention of a word such as "gluten". It widens no permission and meets no requirement."""

    name: str
    kinds: tuple[str, ...]
    sources: tuple[str, ...]  # what usually has it, unless it is called free of it: "gluten-free bread"

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.kinds, *self.sources)


@dataclass(frozen=True)
class Words(Pattern):
    phrases: tuple[str, ...]
    thesaurus: Thesaurus = field(default=Thesaurus(), hash=False)
    even_if_absent: bool = False  # for what is said: "no refund" still says "refund"
    categories: Mapping[str, Category] = field(default_factory=dict, hash=False)  # by the phrase for each

    def __post_init__(self) -> None:
        require_some(self.phrases, "word")
        for text in self.phrases:
            if not _plain_term(text) or not (text.isascii() or _phrases([text])):
                raise BadPattern(f"'{text}' holds no word; put it in quotes to match it literally")

    @cached_property
    def _terms(self) -> list[str]:
        kinds = (kind for each in self.categories.values() for kind in (each.name, *each.kinds))
        return self.thesaurus.holders_of((*self.phrases, *kinds), possibly=True)

    @cached_property
    def _suspects(self) -> tuple[Phrase, ...]:
        return _phrases(self._terms)

    @cached_property
    def _sources(self) -> tuple[tuple[Phrase, Phrase], ...]:
        """Each usual source of a category, with the label that excuses it."""
        return tuple(
            (source, phrase((*each.name.split(), "free")))
            for each in self.categories.values()
            for source in _phrases(self.thesaurus.holders_of(each.sources, possibly=True))
        )

    @property
    def _searched(self) -> tuple[Phrase, ...]:
        return (*self._suspects, *(source for source, _ in self._sources))

    @cached_property
    def _proofs(self) -> tuple[Phrase, ...]:
        terms = self.thesaurus.holders_of(self.phrases, possibly=False)
        return tuple(phrase(words) for term in terms if (words := _plain_term(term)))

    @cached_property
    def _listed(self) -> Mapping[str, list[list[frozenset[str]]]]:
        """The forms of each word of each covered phrase, by the forms of its first word."""
        listed = defaultdict(list)
        for words in filter(None, map(_plain_term, self.thesaurus.kinds_of(self.phrases))):
            forms = [numbers(word) for word in words]
            for first in forms[0]:
                listed[first].append(forms)
        return listed

    def mentioned_in(self, text: str) -> bool:
        for reading in readings(text):
            for suspect in self._suspects:
                if suspect.may_be_in(reading) and not self._excused(suspect.suspected(reading)):
                    return True
            for source, label in self._sources:
                if source.may_be_in(reading) and not self._excused(_unlabelled(source, label, reading)):
                    return True
        return False

    def clues(self) -> Clues:
        return Clues(_outlines, frozenset(clue for suspect in self._searched for clue in suspect.clues))

    def _excused(self, matches: Iterable[re.Match[str]]) -> bool:
        return not any(True for _ in matches) if self.even_if_absent else all_said_absent(matches)

    def stated_in(self, text: str) -> bool:
        reading = plain_reading(text)
        return any(is_surely_present(match) for proof in self._proofs for match in proof.stated(reading))

    def covers(self, text: str) -> bool:
        return any(map(self._accounts_for, _plain_words(text)))

    def _accounts_for(self, words: tuple[str, ...]) -> bool:
        # For each position that listed things and fillers lead up to: whether a listed thing was among them.
        reached = {0: False}
        for position, word in enumerate(words):
            if not reached:
                return False
            if (named := reached.pop(position, None)) is None:
                continue
            if word in _FILLERS or word.isdigit():
                reached[position + 1] = named or reached.get(position + 1, False)
            for forms in self._listed.get(word, ()):
                ahead = words[position : position + len(forms)]
                if len(ahead) == len(forms) and all(map(frozenset.__contains__, forms, ahead)):
                    reached[position + len(forms)] = True
        return reached.get(len(words), False)

    def forms(self) -> tuple[str, ...]:
        """The lower-case spellings that count as a mention, disguises aside. Spaces part their words."""
        forms = {form for suspect in self._searched for form in suspect.forms()}
        for term in self._terms:
            forms.update(inflections(" ".join(term.lower().split())))
        return tuple(sorted(forms))

    def alternatives(self) -> tuple[Pattern, ...]:
        plain = (
            Words((term,), even_if_absent=self.even_if_absent)
            for term in sorted(set(map(_dictionary_form, filter(_plain_term, self._terms))))
        )
        # A source is no plain word, since its label excuses it.
        sources = (
            replace(self, phrases=(each.name,), categories={each.name: replace(each, kinds=())})
            for each in self.categories.values()
            if each.sources
        )
        return (*plain, *sources)

    def describe(self) -> str:
        return either(self.phrases)

    def samples(self) -> tuple[str, ...]:
        return self.phrases


def _unlabelled(source: Phrase, label: Phrase, reading: Reading) -> Iterator[re.Match[str]]:
    labels = list(islice(label.stated(reading.text), _MOST_LABELS))
    return (
        match
        for match in source.suspected(reading)
        if not any(is_modified_by(each, match) for each in labels)
    )


def _plain_term(term: str) -> tuple[str, ...]:
    words = words_of(plain_reading(term.lower()))
    return words if set(words) - {COMMA} else ()


def _dictionary_form(term: str) -> str:
    """The same for "Peanuts" and "peanut"."""
    return " ".join(
        min(
            (base for base in bases(word) if inflections(base) == inflections(word)),
            key=lambda base: (len(base), base),
        )
        for word in term.lower().split()
    )
