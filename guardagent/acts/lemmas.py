"""One form for each word, so that a sentence and a schema can meet."""

from collections.abc import Iterator
from functools import lru_cache

from guardagent.acts.conventions import listed, table
from guardagent.kinds.inflection import is_word, lemmas, split_name

Lemmas = tuple[str, ...]


def _less_an_ending(word: str) -> str:
    return word if word == "data" else min(lemmas(word), key=lambda lemma: (lemma == word, len(lemma), lemma))


@lru_cache(maxsize=65536)
def lemma(word: str) -> str:
    base = _less_an_ending(word)
    base = _less_an_ending(base) if word.endswith("ings") else base  # "listings" must meet "listing"
    # The dictionary has both "install" and "instal", and "cancell" for "cancel".
    if base.endswith("al") and base + "l" in lemmas(word) and not base.endswith("nal"):
        return base + "l"
    return "cancel" if base == "cancell" else base


@lru_cache(maxsize=65536)
def lemmas_of(name: str) -> Lemmas:
    """Of a name or a phrase, with short forms spelled out."""
    spellings = table("spellings")
    parts = (
        short if (short := part.removesuffix("s")) in spellings else lemma(part) for part in split_name(name)
    )
    return tuple(word for part in parts for word in spellings.get(part, part).split())


def is_plural(word: str) -> bool:
    return word in ("children", "people") or (word.endswith("s") and lemma(word) != word)


def is_participle(word: str) -> bool:
    return lemma(word) != word and not word.endswith("ing") and not is_plural(word)


@lru_cache(maxsize=65536)
def is_verb(word: str) -> bool:
    forms = (word + "ing", word[:-1] + "ing", word + word[-1:] + "ing", word.removesuffix("e") + "ed")
    is_regular = word.endswith("x") and is_word(word + "ing")  # the dictionary derives "mixing" from "mixe"
    return is_regular or any(is_word(form) and word in lemmas(form) for form in forms)


def verbs_behind(noun: str) -> Iterator[str]:
    """The verbs that a noun could be the action of: "authenticate" for "authentication"."""
    yield noun
    for rule in sorted(listed("nominals.endings")):
        ending, _, replacement = rule.partition(">")
        if noun.endswith(ending) and len(noun) > len(ending) + 2:
            yield noun.removesuffix(ending) + replacement


def verb_of_role(noun: str) -> str:
    """ "Assign" for "assignee", and "review" for "reviewer"."""
    bases = (noun[:-2], noun[:-1]) if noun.endswith(("ee", "er")) else ()
    return next((base for base in bases if len(base) > 3 and is_verb(base)), noun)
