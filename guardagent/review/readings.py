"""Whether a piece of English affirms or denies a claim."""

import ast
import re
from collections.abc import Iterator

from guardagent.kinds.listing import word_set
from guardagent.review.claims import Claim
from guardagent.review.conditions import constant
from guardagent.review.polarity import (
    AUXILIARIES,
    NEGATORS,
    concepts_of,
    is_adjective,
    is_switch,
    meaning,
    sense,
    words,
)
from guardagent.review.prose import HOLE, OPERATORS, Clause, Mention, clauses, mentions_of
from guardagent.review.syntax import last_name, text_of

_SUPPLIED = concepts_of(
    "set given provided specified supplied defined passed configured installed enabled exists"
)
_VOID = word_set("none empty null")
_BESIDE_A_NOUN = word_set(
    "a an the any such must should can could already yet to required at least one "
    "argument parameter option mode library module package"
)
_GLUE = AUXILIARIES | NEGATORS | _BESIDE_A_NOUN | {HOLE}
_INSTRUCTIONS = word_set(
    "accept check require requires expect expected raise warn fail force need must can may ensure verify"
)
_RUN_TOGETHER = {
    "isfile": "is_file",
    "isdir": "is_directory",
    "is_dir": "is_directory",
    "isabs": "is_absolute",
    "startswith": "starts",
    "endswith": "ends",
    "fullmatch": "match",
    "fnmatch": "match",
}
_TYPE_WORDS = {"str": "string", "int": "integer", "dict": "dictionary", "bool": "boolean"}
_ABOVE = re.compile(
    r"\b(?:(greater|larger|bigger|more|longer|higher) than|at least|positive|exceeds?"
    r"|too (?:large|big|long|many|high))\b"
)
_BELOW = re.compile(
    r"\b(?:(less|smaller|fewer|shorter|lower) than|at most|negative|too (?:small|short|few|low))\b"
)


def readings(claim: Claim, text: str) -> Iterator[Mention]:
    """Each place where the text speaks of the claim. `affirms` is true where it says that the claim holds."""
    if claim.kind in ("truthy", "given"):
        if claim.kind == "truthy":
            yield from _property(claim, text)
        yield from _presence(claim, text)
    elif claim.kind == "is":
        yield from _value(claim, text)
    elif claim.kind == "instance" and claim.other:
        for kind in claim.other.elts if isinstance(claim.other, ast.Tuple) else [claim.other]:
            name = last_name(kind)
            yield from _phrase(words(name), text)
            yield from _phrase(words(_TYPE_WORDS.get(name, "")), text)
    elif claim.kind == "equal":
        yield from mentions_of("equal", text)
    elif claim.kind == "member":
        yield from _membership(claim, text)
    elif claim.kind == "above":
        yield from _size(claim, text)


def _phrase(phrase: tuple[str, ...], text: str, owned: bool = False) -> Iterator[Mention]:
    if not phrase:
        return
    wanted = [sense(word) for word in phrase]
    for mention in mentions_of(wanted[0].concept, text):
        said = [sense(word) for word in mention.clause.words[mention.place :][: len(phrase)]]
        # "It has no registry" speaks of a part, not of what the thing is.
        possessed = (
            not {"has", "have"}.isdisjoint(mention.clause.words[: mention.place][-2:])
            and not mention.demanded
        )
        if said[1:] == wanted[1:] and (owned or not possessed):
            yield mention._replace(affirms=mention.affirms == wanted[0].affirms)


def _value(claim: Claim, text: str) -> Iterator[Mention]:
    """`state == "present"` against "state must be present" or "only supports state=present"."""
    value = words(claim.other_name)
    for phrase in (value, words(claim.name) + value) if value else ():
        for mention in _phrase(phrase, text):
            word = mention.clause.words[mention.place]
            if word in (phrase[0], phrase[0] + "s") and mention.after != "of":
                linked = mention.before in OPERATORS
                yield mention._replace(stated=mention.demanded or (mention.stated and linked))


def _property(claim: Claim, text: str) -> Iterator[Mention]:
    """`bed.is_wet()` against "the bed is wet"."""
    name = _RUN_TOGETHER.get(claim.name, claim.name)
    parts = words(name)
    if not parts or parts[0] in _INSTRUCTIONS or "if" in parts or is_switch(name):
        return
    negated = sum(word in NEGATORS for word in parts) % 2 == 1
    rest = tuple(word for word in parts if word not in AUXILIARIES and word not in NEGATORS)
    asks = not AUXILIARIES.isdisjoint(parts) or (len(parts) == 1 and isinstance(claim.subject, ast.Call))
    head = rest[-1:] if rest and is_adjective(rest[-1]) else rest if asks else ()
    if rest and (rest[0] in ("supports", "contains", "matches") or (len(head) > 1 and is_adjective(head[0]))):
        head = rest[:1]
    for mention in _phrase(head, text, owned="has" in parts or is_adjective("".join(head))):
        yield mention._replace(affirms=mention.affirms != negated)


def _presence(claim: Claim, text: str) -> Iterator[Mention]:
    """`key is None` against "no key", "the key is missing" or "you must give a key"."""
    noun = [sense(word).concept for word in words(claim.name) if word not in ("has", "get")]
    if (
        not noun
        or is_switch(claim.name)
        or not meaning(claim.name).affirms
        or is_adjective(words(claim.name)[-1])
    ):
        return
    for mention in mentions_of(noun[0], text):
        clause, start = mention.clause, mention.place
        end = start + len(noun)
        if [sense(word).concept for word in clause.words[start:end]] != noun:
            continue
        stated = _beside(clause, range(end, len(clause.words)), text) or _beside(
            clause, range(start - 1, -1, -1), text
        )
        if stated:
            yield stated
        elif start and clause.words[start - 1] in ("no", "without") and _ends_phrase(clause, end):
            if claim.kind == "given" and clause.words[start - 2] in ("has", "takes", "accepts"):
                continue  # so it may not be given
            yield mention._replace(affirms=False, stated=True)


def _ends_phrase(clause: Clause, end: int) -> bool:
    return end == len(clause.words) or clause.words[end] in AUXILIARIES | {"to", "for", "in", "on"}


def _beside(clause: Clause, places: range, text: str) -> Mention | None:
    """The word of presence or absence that is said of a noun, looking one way from it."""
    for place in places:
        word = clause.words[place]
        concept = sense(word).concept
        if concept in _SUPPLIED or word in _VOID:
            if clause.words[place + 1 : place + 2] in (("with",), ("without",), ("to",), ("as",)):
                return None  # "must be set to a number" is about the value
            if places.step < 0 and not _ends_phrase(clause, len(clause.words[: places.start + 2])):
                return None
            mention = next(m for m in mentions_of(concept, text) if m.clause is clause and m.place == place)
            return mention._replace(
                affirms=mention.affirms != (word in _VOID), stated=mention.stated or word in _VOID
            )
        if (
            word == "required"
            and places.step > 0
            and place == len(clause.words) - 1
            and NEGATORS.isdisjoint(clause.words)
        ):
            return Mention(True, True, True, False, clause, place)
        if word not in _GLUE or (word == HOLE and places.step > 0):
            return None
    return None


def _membership(claim: Claim, text: str) -> Iterator[Mention]:
    container = [sense(word).concept for word in words(claim.other_name)]
    for mention in mentions_of("in", text):
        after = [sense(word).concept for word in mention.clause.words[mention.place + 1 :] if word != "the"]
        if container and after[: len(container)] == container:
            yield mention
    if not meaning(claim.other_name).affirms:
        return
    for mention in mentions_of("one", text):
        if mention.before in ("be", "not") and mention.after == "of":
            yield mention
    if (key := text_of(claim.subject)) and "kw" not in claim.other_name:
        yield from _presence(Claim("given", True, ast.Name(key)), text)


def _size(claim: Claim, text: str) -> Iterator[Mention]:
    """`count > 0` against "count must be positive"."""
    bound = constant(claim.other) if claim.other else None
    if type(bound) not in (int, float):
        return
    for clause in clauses(text):
        line = " ".join(clause.words)
        for pattern, above in ((_ABOVE, True), (_BELOW, False)):
            found = pattern.search(line)
            said = found[0].split() if found else []
            if said and (
                said[0] == "too" or str(bound) in clause.words or (bound == 0 and said[0].endswith("tive"))
            ):
                mention = next(m for m in mentions_of(sense(said[0]).concept, text) if m.clause is clause)
                stated = (mention.stated and mention.before != "no") or (said[0] == "too" and bound != 0)
                yield mention._replace(affirms=mention.affirms == above, stated=stated)
