"""Cuts a sentence where a reason, some advice or another rule may begin."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from guardagent.kinds.listing import word_set
from guardagent.language import reasons
from guardagent.language.tokens import Token

_DIVIDERS = ("—", "-", ";", ":")
_CONTINUATIONS = word_set(
    """unless except if when or nor even only without until before after including such e.g. regardless
    other"""
)
_COMPARISONS = word_set("< > <= >= == than exceeds")
_REASONS = (
    "because",
    "since",
    "due to",
    "so that",
    "to prevent",
    "to protect",
    "as it",
    "as they",
    "as this",
)


def segments_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """The parts between dashes and semicolons. One such as "— unless ..." is joined to the last."""
    segments: list[list[Token]] = [[]]
    compares, depth = any(token.word in _COMPARISONS for token in tokens), 0
    for at, token in enumerate(tokens):
        depth += (token.word == "(") - (token.word == ")")
        if depth or token.word not in _DIVIDERS or at == len(tokens) - 1:
            segments[-1].append(token)
        elif (
            token.word == "-" and compares and (tokens[at + 1].kind == "NUMBER" or "_" in tokens[at + 1].word)
        ):
            segments[-1].append(token)  # a minus
        elif token.word != ":" and _continues(tokens[at + 1 :]):
            segments[-1].append(replace(token, word=","))
        else:
            segments.append([])
    return [segment for segment in segments if segment]


def _continues(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    words = words[: next((at for at, word in enumerate(words) if at and word in _DIVIDERS), len(words))]
    if words[0] == "only":
        return words[1:2] in (["if"], ["when"], ["after"], ["with"], ["once"])
    has_its_own_command = words[0] in ("if", "when", "before", "after", "unless") and "," in words
    is_emphasis = words[:2] in (["not", "even"], ["no", "matter"], ["but", "only"])
    return is_emphasis or (words[0] in _CONTINUATIONS and not has_its_own_command)


def is_open_ended(tokens: Sequence[Token]) -> bool:
    """Whether what follows a colon completes these words, as opposed to explaining them."""
    last = tokens[-1]
    return last.kind == "WORD" and (
        len(tokens) <= 4 or last.word in ("if", "unless", "except", "to", "in", "under")
    )


def cuts_around_reason(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each way to part the words into a rule and a reason: in parentheses, after it, or before it."""
    words = [token.word for token in tokens]
    start = max((at for at, word in enumerate(words) if word == "("), default=0)
    if (
        start
        and ")" in words[start:]
        and reasons.is_reason(inner := tokens[start + 1 : words.index(")", start)])
    ):
        yield tokens[:start] + tokens[start + len(inner) + 2 :], inner
    for at, word in enumerate(words[1:-1], 1):
        head, tail = tokens[: at - (words[at - 1] == ",")], tokens[at + (word == ",") :]
        is_announced = word in _REASONS or " ".join(words[at : at + 2]) in _REASONS
        follows_comma = word == "," and (
            reasons.is_advice(tail) or reasons.is_remark(tail) or tail[0].word in ("as", "for", "to")
        )
        if (is_announced or follows_comma) and reasons.is_reason(tail):
            yield head, tail
        elif word in (",", "so") and reasons.is_reason(head) and not reasons.is_advice(head):
            yield tokens[at + 1 + (words[at + 1] == "so") :], head
