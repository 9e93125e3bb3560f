"""A word that could be grammar or a name is grammar, unless a tool has such a name."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from guardagent.acts.conventions import listed
from guardagent.language.phrase import Phrase
from guardagent.language.tokens import LITERALS, Token, Tokens, lemmas_in

_OPEN = frozenset(
    (
        *LITERALS,
        "WORD",
        "NUMBER",
        "PERCENT",
        "DATE",
        "CLOCK",
        "PERSON",
        "VERB",
        "GERUND",
        "PARTICIPLE",
        "THIRD_PERSON",
    )
)
_FIXED = frozenset(
    (
        "approval",
        "asking",
        "approved",
        "assent",
        "total",
        "totalled",
        "or_more",
        "per",
        "each_call",
        "window",
        "across",
        "manner",
        "verb",
        "marker",
        "shunned",
        "place",
        "another",
    )
)


@lru_cache(maxsize=1024)
def content(tree: Phrase, with_adverbs: bool = False) -> Tokens:
    """The tokens that the grammar did not read as its own words."""
    is_open = (
        each for each in tree.descendants() if each.kind in _OPEN or (with_adverbs and each.kind == "MANNER")
    )
    found = (token for each in is_open for token in each.tokens)
    return tuple(
        token
        for token in found
        if token.word != "one" or tree.tokens[tree.tokens.index(token) - 1].word != "any"
    )


@lru_cache(maxsize=1024)
def _fixed(tree: Phrase) -> frozenset[Token]:
    return frozenset(
        token for each in tree.descendants() if each.kind in _FIXED for token in each.tokens
    ).difference(content(tree))


@lru_cache(maxsize=1024)
def _verbs(tree: Phrase) -> frozenset[Token]:
    return frozenset(token for each in tree.descendants() if each.kind == "verb" for token in each.tokens)


def _gerunds_open_nouns(tree: Phrase, verbs: Collection[Token]) -> bool:
    """ "Deleting files" is the deed, where it can be."""
    return any(each.kind == "noun" and each.tokens[0] in verbs for each in tree.descendants())


def _is_a_name(token: Token, known: Collection[str]) -> bool:
    return (
        token.kind != "WORD"
        or token.word in listed("verbs.light")
        or all(word in known for word in lemmas_in([token]))
    )


def keeps(tree: Phrase, trees: Iterable[Phrase], known: Collection[str]) -> bool:
    """Whether it leaves whole the fixed phrases that other readings found, such as "without approval"."""
    own = [token for token in content(tree) if not _is_a_name(token, known)]
    return not any(
        not _fixed(other).isdisjoint(own) and _fixed(tree).isdisjoint(content(other)) for other in trees
    )


def outranks(tree: Phrase, other: Phrase, known: Collection[str], verbs: Collection[str]) -> bool:
    """Of two readings that both bind."""
    ours, theirs = set(content(tree)), set(content(other))
    if (
        tree.find("passive", "active")
        and other.find("demand")
        and tree.parts[0].tokens == other.parts[0].tokens
        and not tree.find("demand")
    ):
        return True  # "must not be closed" is about closing, where a tool does that
    if (
        other.find("joiner")
        and not tree.find("joiner")
        and any(each.kind == "marker" and each.word == "does" for each in other.descendants())
    ):
        return True  # "... and the branch does not ..." goes on with the condition, and commands nothing
    if (
        ours == theirs
        and _verbs(other) < _verbs(tree)
        and all(each.word.endswith("ing") for each in _verbs(tree) - _verbs(other))
    ):
        return _gerunds_open_nouns(other, _verbs(tree))
    if (
        ours == theirs
        and _verbs(tree) < _verbs(other)
        and not any(
            each.word.endswith("ing") or lemmas_in([each])[-1] in verbs
            for each in _verbs(other) - _verbs(tree)
        )
    ):
        return True  # in "give peanuts or sugar" the last word is no verb, unless a tool is named for it
    return ours < theirs and not any(_is_a_name(token, known) for token in theirs - ours)
