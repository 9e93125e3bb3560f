"""Gives each token the open word classes that it could belong to. No tool is known here."""

from collections.abc import Sequence
from functools import lru_cache

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import is_participle, lemma
from guardagent.kinds.inflection import bases, is_word
from guardagent.language import lexicon
from guardagent.language.tokens import Token

Tags = frozenset[str]

_REACH = 12


def open_tags(tokens: Sequence[Token]) -> list[Tags]:
    found = [_tags(token.kind, token.word, token.unit) for token in tokens]
    # Only where a marker comes soon can another command begin. That keeps a long list linear.
    ahead, markers = _REACH, lexicon.words("markers")
    for at in reversed(range(len(tokens))):
        word = tokens[at].word
        if ahead < _REACH and word in (",", "and", "or", "nor", "but"):
            found[at] |= {"JOINING_COMMA" if word == "," else "JOINING_WORD"}
        ahead = 0 if word in markers else ahead + 1
    if tokens and tokens[0].word in ("never", "do"):
        found[0] |= {"COMMAND"}
    return found


@lru_cache(maxsize=65536)
def _tags(kind: str, word: str, unit: str) -> Tags:
    if kind != "WORD":
        return frozenset({kind, *["PERCENT"] * (unit == "percent")} - {"MARK"})
    if not lexicon.is_content(word):
        return _verb_forms(word) if word in lexicon.words("reserved_verbs") else frozenset()
    if is_adverb(word):
        return frozenset(("MANNER", "WORD"))
    return _verb_forms(word.rpartition("-")[2]) | {
        "WORD",
        *["MANNER"] * (word in lexicon.words("adverbs")),
        *["PERSON"] * (lemma(word) in listed("nouns.people") | listed("nouns.anyone")),
    }


def _verb_forms(word: str) -> Tags:
    if lemma(word) == word:
        return frozenset(("VERB", *["PARTICIPLE"] * (word in lexicon.words("own_participles"))))
    if word.endswith("ing"):
        return frozenset(("GERUND",))
    if is_participle(word):
        return frozenset(("PARTICIPLE", *["VERB"] * (bases(word) == {word})))
    return frozenset(("THIRD_PERSON",))


def is_adverb(word: str) -> bool:
    roots = (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4])
    could_be = word.endswith("ly") and word.isalpha() and len(word) > 4
    return could_be and word not in lexicon.words("not_adverbs") and any(map(is_word, roots))
