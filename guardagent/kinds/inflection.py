"""English words in their other forms: from simplemma's dictionary, or else by the regular endings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain

_NAME_PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+|\d+")
_PLURAL_ENDINGS = (("(?<=[^s])s", ""), ("(?:(?<=[sxzo])|(?<=[cs]h))es", ""), ("ies", "y"))
_VERB_ENDINGS = (("ed|ing", ""), ("ed|ing", "e"), ("ied", "y"), (r"(?<=([b-df-hj-np-tv-z]))\1(?:ed|ing)", ""))
# The dictionary gives one base a word: "leave" for "leaves", and "cancell" for "cancelled".
_SECOND_BASES = (
    ("(?:(?<=l|r)|(?<=[eo]a))ves", "f"),
    ("(?<=li)ves", "fe"),
    ("(?<=..[aeo]l)l(?:ed|ing)", ""),
)
_UNLISTED = {"people": "person"}


@cache
def _dictionary() -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import DEFAULT_DICTIONARY_FACTORY

    return DEFAULT_DICTIONARY_FACTORY.get_dictionary("en")


def split_name(name: str) -> tuple[str, ...]:
    """The lower-case words of a name in snake, camel, kebab or dotted form."""
    return tuple(part.lower() for part in _NAME_PART.findall(name))


def is_word(word: str) -> bool:
    return word.isascii() and (word in _dictionary() or word.capitalize() in _dictionary())


def is_common_word(word: str) -> bool:
    """Whether it is a word in small letters, and not only a name."""
    return word in _dictionary()


def _stripped(word: str, endings: tuple[tuple[str, str], ...]) -> Iterator[str]:
    for ending, replacement in endings:
        base, found = re.subn(f"(?:{ending})$", replacement, word)
        if found and len(base) > 2:
            yield base


def _verb_of_gerund(word: str) -> list[str]:
    """The dictionary lists "booking" and "writing" as nouns only."""
    stem = word.removesuffix("ing")
    if stem == word or not re.search("[aeiou]", stem):
        return []
    # "Rating" is of "rate", since "rat" would double its last letter.
    doubles = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", stem)
    candidates = [stem + "e"] if doubles else [stem, stem + "e"]
    if re.fullmatch(r"[^aeiou]*[aeiou]([bdgmnpt])\1", stem):
        candidates.insert(0, stem[:-1])
    return [base for base in candidates if base in map(_dictionary().get, (base + "s", base + "es"))][:1]


@lru_cache(maxsize=65536)
def lemmas(word: str) -> frozenset[str]:
    """The word in lower case, with each base form that it may be an inflection of."""
    word = word.lower()
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return frozenset({word})
    listed = _UNLISTED.get(word) or _dictionary().get(word)
    if listed is None:
        return frozenset({word, *_stripped(word, _PLURAL_ENDINGS + _VERB_ENDINGS)})
    if listed == word:
        return frozenset({word, *_verb_of_gerund(word)})
    if word.endswith(("er", "est")):  # a lighter is no light, and a stranger is not strange
        return frozenset({word})
    return frozenset({word, listed.lower(), *filter(is_word, _stripped(word, _SECOND_BASES))})


@cache
def _irregular_forms() -> Mapping[str, list[str]]:
    """For each base, the forms that `_regular_forms` may miss."""
    forms = defaultdict(list)
    for form, base in chain(_dictionary().items(), _UNLISTED.items()):
        if form != base and form.removeprefix(base) not in ("s", "ed", "d", "ing"):
            forms[base].append(form)
    return forms


def _regular_forms(base: str) -> Iterator[str]:
    yield from (base + ending for ending in ("", "s", "es", "d", "ed", "ing"))
    yield from (base + base[-1] + ending for ending in ("ed", "ing"))
    yield from (base[:-1] + ending for ending in ("ies", "ied", "ing", "ves"))
    yield base[:-2] + "ves"


def bases(word: str) -> frozenset[str]:
    """The lemmas of a policy's word. One with a plural of its own stands alone: a saw is not "see"."""
    return frozenset({word}) if word.isascii() and _dictionary().get(word + "s") == word else lemmas(word)


@lru_cache(maxsize=65536)
def inflections(word: str) -> frozenset[str]:
    """Every form of a lower-case word."""
    if not (word.isascii() and word.isalpha()) or len(word) < 2:
        return frozenset({word})
    forms = {word}
    for base in bases(word):
        if base == word and word.endswith("s") and len(lemmas(word)) > 1:
            continue
        candidates = {*_regular_forms(base), *_irregular_forms().get(base, ())}
        if is_word(base):
            candidates = {form for form in candidates if is_word(form) or form == base + "s"}
        forms.update(form for form in candidates if form.islower() and base in lemmas(form))
    return frozenset(forms)


def numbers(word: str) -> frozenset[str]:
    """The forms of a word that name the same thing: "fries" has "fry", but not "fried"."""
    return frozenset(
        form for form in inflections(word) if form in bases(word) or not form.endswith(("ed", "ing"))
    )
