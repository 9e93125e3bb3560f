"""What a message or a comment states, with its negations read as operators."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from guardagent.kinds.listing import word_set
from guardagent.review.polarity import AUXILIARIES, NEGATORS, is_adjective, sense, words
from guardagent.review.syntax import last_name

HOLE = "xxx"  # stands for an interpolated value

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0-9.]*[srdfiax]|\{[^{}]*\}")
_CONTRACTION = re.compile(
    r"(?i)\b(?:can['’]?t|can not)\b|\b(wo|do|does|did|is|are|was|has|have|could|should|must)n['’]?t\b"
)
_BREAK = re.compile(
    r"(?i)([.;!?](?:\s|$)|[,:(\n]|\s-+\s|—|\b(?:because|since|but|so|if|when|whenever|whether|unless|while|until"
    r"|before|after|and|or|then|which|that|otherwise|else|except|instead|rather)\b)"
)
DEMANDS = word_set(
    "must should need needs require requires required expect expects expected expecting only please assumes"
)
_HEDGES = word_set("may might maybe can could would will perhaps possibly even either neither once sometimes")
_LINKS = AUXILIARIES | word_set("already still now s re seems appears")
_FILLERS = word_set("a an the any yet currently really actually longer to properly correctly")
_IN_DEMANDS = word_set("of type instance object subclass accept accepts support supports value either always")
# After "cannot", these name what is forbidden. Other verbs name what failed, which says nothing of a state.
_FORBIDDEN_VERBS = word_set("specify provide pass supply start end contain have")
_WRAPPERS = word_set("_ __ gettext gettext_lazy ngettext tr dedent")
_WANTED = (("expected",), ("required",), ("is", "required"), ("are", "required"))
_NEGATIONS = NEGATORS | {"unable", "failed"}
OPERATORS = _NEGATIONS | _LINKS | _FILLERS | DEMANDS


class Clause(NamedTuple):
    opener: str  # the conjunction or punctuation before it
    words: tuple[str, ...]
    sentence: int


class Mention(NamedTuple):
    affirms: bool
    stated: bool  # said of something ("is valid"), as opposed to merely named ("valid names")
    demanded: bool  # said to be required, which in an error means that it was not so
    hedged: bool
    clause: Clause
    place: int

    @property
    def before(self) -> str:
        return self.clause.words[self.place - 1] if self.place else ""

    @property
    def after(self) -> str:
        return "".join(self.clause.words[self.place + 1 : self.place + 2])

    @property
    def is_plain(self) -> bool:
        return self.stated and not (self.hedged or self.demanded)


@lru_cache(maxsize=1000)
def clauses(text: str) -> tuple[Clause, ...]:
    text = _CONTRACTION.sub(lambda found: f"{found[1]} not" if found[1] else "cannot", text)
    pieces = ["", *_BREAK.split(_PLACEHOLDER.sub(f" {HOLE} ", text))]
    found, sentence = [], 0
    for opener, piece in zip(pieces[::2], pieces[1::2], strict=True):
        opener = opener.strip().lower()
        sentence += opener in (".", ";", "!", "?")
        found.append(Clause(opener, words(piece), sentence))
    return tuple(found)


def all_words(text: str) -> list[str]:
    return [word for clause in clauses(text) for word in (clause.opener, *clause.words) if word.isalnum()]


def mentions_of(concept: str, text: str) -> Iterator[Mention]:
    for clause in clauses(text):
        for place, word in enumerate(clause.words):
            if sense(word).concept == concept:
                yield _read(clause, place)


def _read(clause: Clause, place: int) -> Mention:
    """Reads leftwards from a word, over the operators that bear on it."""
    word, before = clause.words[place], clause.words[:place]
    affirms = sense(word).affirms
    stated = word in ("exists", "matches", "equals", "succeeded") or (
        not affirms and place in (0, len(clause.words) - 1)
    )
    start = place
    wanting = not DEMANDS.isdisjoint(before)
    while start and (before[start - 1] in OPERATORS or (wanting and before[start - 1] in _IN_DEMANDS)):
        start -= 1
    start += before[start:] == ("failed",)  # only "failed to" negates
    operators = before[start:]
    negations = [earlier for earlier in operators if earlier in _NEGATIONS]
    finding = sense(word).concept == "exists"
    demanded = not DEMANDS.isdisjoint(operators) or clause.words[place + 1 : place + 3] in _WANTED
    demanded = demanded or "has to" in " ".join(operators).replace("have", "has")
    hedged = (wanting and not demanded) or not (_HEDGES | _NEGATIONS).isdisjoint(before[:start])
    if ("cannot" in operators or before[:2] == ("do", "not") == before[-2:]) and not finding:
        demanded = "be" in operators or "have" in operators or word in _FORBIDDEN_VERBS
        hedged = hedged or not demanded
    elif finding and before[start - 1 : start + 1] == ("could", "not"):
        hedged = False
    if clause.words[0] == "no" and start and len(clause.words) == place + 1 and is_adjective(word):
        negations, hedged = [*negations, "no"], False  # "no file was found"
    stated = stated or demanded or bool(negations) or not _LINKS.isdisjoint(operators)
    return Mention(affirms == (len(negations) % 2 == 0), stated, demanded, hedged, clause, place)


def text_in(node: ast.AST) -> str:
    """The text of a string expression, with `{}` for what is interpolated."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.JoinedStr(parts):
            return "".join([text_in(part) or "{}" for part in parts])
        case ast.BinOp(left, ast.Mod()) | ast.Call(ast.Attribute(left, "format")):
            return text_in(left)
        case ast.BinOp(left, ast.Add(), right):
            one, other = text_in(left), text_in(right)
            return (one or "{}") + (other or "{}") if one or other else ""
        case ast.Call(function, [first, *_]) if last_name(function) in _WRAPPERS:
            return text_in(first)
    return ""
