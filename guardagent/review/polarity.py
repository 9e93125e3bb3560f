"""The polarity of words and names: "disabled" is not-"enabled", and `no_cache` is not-`cache`."""

import re
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from guardagent.kinds.inflection import split_name
from guardagent.kinds.listing import word_set

_STEMMER = Stemmer.Stemmer("english", 0)

# Each row is one concept: the words that affirm it, and those that deny it. The first word names it.
_OPPOSITES = (
    ("exists exist existing existed present found find locate", "missing absent nonexistent"),
    ("enabled enable enables", "disabled disable disables"),
    (
        "success successful successfully succeeded succeeds succeed ok",
        "failure failed fail fails error errors",
    ),
    ("allowed allow allows permitted", "forbidden forbid denied deny prohibited"),
    (
        "equal equals same identical match matches matched matching",
        "mismatch mismatched differ differs different",
    ),
    ("include included includes", "exclude excluded excludes"),
    ("visible shown", "hidden"),
    ("open opened", "closed"),
    ("required mandatory", "optional"),
    ("online", "offline"),
    ("on", "off"),
    ("alive", "dead"),
    ("writable writeable", "readonly"),
)
_SENSES = {
    word: (affirming.split()[0], side is affirming)
    for affirming, denying in _OPPOSITES
    for side in (affirming, denying)
    for word in side.split()
}
# Most words that begin with these letters negate nothing (`index`), so those that do are listed.
_PREFIXED = re.compile(
    r"in(?=valid|activ|compat|complet|correct|consist|secur|sensitiv|visib|finit|suffic|access|elig|exact|equal)"
    r"|im(?=mutab|possib|proper|pure)|ir(?=regular|relevant|revers)|il(?=legal)"
    r"|dis(?=allow|connect|agree|approv|qualif|satisf|trust)|non(?!e$|ce)(?=...)|un(?!i[^mn]|der|til|less)(?=...)"
)
NEGATORS = word_set("not no non never without dont doesnt isnt cannot cant neither nor")
AUXILIARIES = word_set("is are was were has have had does did be been")
_SWITCHES_OFF = word_set("disable disabled skip ignore hide suppress omit exclude disallow prevent")
_SWITCHES_ON = word_set("enable enabled use show display include allow with do should want needs")
_NOISE = AUXILIARIES | word_set("flag get set opt option")


class Sense(NamedTuple):
    concept: str
    affirms: bool


class Meaning(NamedTuple):
    """What a name is about, and whether it is true when that is so."""

    concepts: tuple[str, ...]
    affirms: bool

    def is_about(self, other: "Meaning") -> bool:
        """Whether two names have the same concepts, however their words are run together."""
        return bool(self.concepts) and "".join(self.concepts) == "".join(other.concepts)


words = lru_cache(maxsize=50_000)(split_name)


@lru_cache(maxsize=50_000)
def sense(word: str) -> Sense:
    if word in _SENSES:
        return Sense(*_SENSES[word])
    if prefix := _PREFIXED.match(word):
        concept, affirms = sense(word[prefix.end() :])
        return Sense(concept, not affirms)
    return Sense(_STEMMER.stemWord(word), True)


def concepts_of(text: str) -> frozenset[str]:
    return frozenset(sense(word).concept for word in text.split())


def concepts(name: str) -> frozenset[str]:
    return frozenset(meaning(name).concepts)


@lru_cache(maxsize=50_000)
def meaning(name: str) -> Meaning:
    parts = [word for word in words(name) if word not in _NOISE]
    found, affirms = [], True
    for index, word in enumerate(parts):
        last = index == len(parts) - 1
        if word in NEGATORS and not last:  # `seat_no` is a number
            affirms = not affirms
        elif len(parts) > 1 and (word in _SWITCHES_OFF or word in _SWITCHES_ON):
            affirms = affirms == (word in _SWITCHES_ON)
        else:
            concept, positive = sense(word)
            found.append(concept)
            affirms = affirms == positive
    return Meaning(tuple(found), affirms)


def is_switch(name: str) -> bool:
    """Whether a name reads as an instruction to turn something on or off."""
    parts = words(name)
    return len(parts) > 1 and (parts[0] in _SWITCHES_OFF or parts[0] in _SWITCHES_ON or parts[0] == "no")


def is_predicate(name: str) -> bool:
    """Whether a name reads as a yes-or-no question."""
    parts = words(name)
    if not parts:
        return False
    asks = parts[0] in AUXILIARIES or parts[0] == "can" or "is" in parts or "has" in parts
    return asks or is_switch(name) or is_adjective(parts[-1])


def is_adjective(word: str) -> bool:
    return word.endswith(("ed", "able", "ible", "ive", "ful")) or word in _ADJECTIVES


_ADJECTIVES = word_set(
    "exists found present missing absent valid invalid ok success empty ready done open alive dead online "
    "offline running busy dirty known unknown hidden safe unsafe secure insecure complete incomplete "
    "optional equal same different matches full frozen"
)
