"""Tells the titles and labels that may be set aside from those that could carry a rule."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from guardagent.acts.lemmas import lemma
from guardagent.language.lexicon import words
from guardagent.language.tokens import Token

_CLAUSE_NUMBER = re.compile(r"\d+(\.\d+)+")


def mentions(tokens: Sequence[Token], listed: Collection[str]) -> bool:
    return any(
        token.word in listed or (token.kind == "WORD" and lemma(token.word) in listed) for token in tokens
    )


def has_operator(tokens: Sequence[Token]) -> bool:
    return any(token.word in ("<", ">", "<=", ">=", "=", "==", "!=") or token.unit for token in tokens)


def without_decoration(tokens: Sequence[Token]) -> list[Token]:
    """Drops leading emoji and check boxes. One that says "no" goes only before words that say so too."""
    start = 0
    while start < len(tokens) and (
        (tokens[start].kind == "MARK" and unicodedata.category(tokens[start].text[0]) in ("So", "Me"))
        or tokens[start].word in ("•", "‼")
        or (tokens[start].kind == "LABEL" and tokens[start].text.strip().lower() in ("", "x"))
    ):
        start += 1
    refusing = any(token.text in "❌🚫⛔✗✘❎🛑" for token in tokens[:start] if token.kind == "MARK")
    return list(
        tokens if refusing and not mentions(tokens[start:], words("outline.prohibiting")) else tokens[start:]
    )


def could_carry_rule(tokens: Sequence[Token]) -> bool:
    """For a heading or a label."""
    signs = words("outline.binding", "outline.suggestive", "outline.prohibiting") - words("outline.topics")
    is_a_clause = len(tokens) > 2 and mentions(tokens[1:], {*words("outline.needing"), "first"})
    is_a_command = len(tokens) > 1 and (
        tokens[0].word in words("outline.halting")
        or (tokens[0].word in words("outline.topics") and any(each.kind == "NUMBER" for each in tokens))
    )
    return (
        mentions(tokens, signs) or has_operator(tokens) or is_condition(tokens) or is_a_clause or is_a_command
    )


def is_a_definition(tokens: Sequence[Token]) -> bool:
    """Of the kinds that an answer adds, which no heading governs."""
    said = [token.word for token in tokens]
    is_of_a_unit = said[:1] == ["the"] and said[-3:-1] == ["is", "in"] and tokens[1].kind == "CODE"
    return (
        "means" in said
        or said[:2] == ["facts", ":"]
        or said[-2:] == ["only", "reads"]
        or said[:3] == ["the", "time", "zone"]
        or is_of_a_unit
    )


def announces_approval(tokens: Sequence[Token]) -> bool:
    """Like "Needs approval" or "The following actions require a manager's approval"."""
    has_a_slot = mentions(tokens[:1], words("outline.needing")) or mentions(tokens, words("outline.pointers"))
    return (
        has_a_slot
        and mentions(tokens, words("outline.needing"))
        and mentions(tokens, words("outline.approving"))
    )


def is_title(tokens: Sequence[Token]) -> bool:
    """Whether a heading or lead-in only names a topic."""
    said = [token.word for token in tokens]
    signs = words("outline.binding", "outline.prohibiting") - {"must", "should"} - words("outline.topics")
    if said[-1] in words("outline.announcing") and not mentions(tokens, signs):
        return not is_condition(tokens)
    is_open = said[-1] in ("is", "are", "means", "in") or {"of", "following"} <= set(said)
    return not could_carry_rule(tokens) and not is_open and said != ["facts"]


def is_condition(tokens: Sequence[Token]) -> bool:
    return (
        len(tokens) > 1
        and tokens[0].word in words("outline.conditions")
        and not mentions(tokens, {"never", "do", "only"})
    )


def is_stem(tokens: Sequence[Token]) -> bool:
    """Whether a heading is the start of each sentence below it, like "Never" or "You must not"."""
    said = {token.word for token in tokens}
    is_of_approval = announces_approval(tokens) and mentions(tokens[:1], words("outline.needing"))
    return is_of_approval or (
        said <= words("outline.stem") and bool(said & (words("outline.prohibiting") | {"always"}))
    )


def only_announces_prohibitions(tokens: Sequence[Token]) -> bool:
    """Like "What not to do" or "Forbidden actions", which add nothing to the prohibitions below."""
    allowed = words("outline.prohibiting", "outline.filler") | {"'s"}
    return mentions(tokens, words("outline.prohibiting")) and all(
        mentions([token], allowed) for token in tokens
    )


def opens_prohibition(tokens: Sequence[Token]) -> bool:
    said = [token.word for token in without_decoration(tokens) if token.kind != "LABEL"][:4]
    return bool({"never", "not"} & set(said)) or said[:1] in (["no"], ["avoid"])


def label_length(tokens: Sequence[Token]) -> int:
    """The length, colon included, of a leading label such as "IMPORTANT:" or "**Git**:"; else 0."""
    is_numbered = tokens[0].kind in ("NUMBER", "RAW") and _CLAUSE_NUMBER.fullmatch(tokens[0].text)
    if (
        is_numbered
        and len(tokens) > 2
        and tokens[1].text.istitle()
        and tokens[1].word in words("outline.clause_openers")
    ):
        return 1
    colon = next((at for at, token in enumerate(tokens[:7]) if token.word in (":", "—", "-")), 0)
    label = tokens[:colon]
    if not label or colon == len(tokens) - 1:
        return 0
    if all(token.word in words("outline.labels") or token.kind == "NUMBER" for token in label):
        return colon + 1
    return 0 if could_carry_rule(label) or not is_emphasised(label) else colon + 1


def is_emphasised(tokens: Sequence[Token]) -> bool:
    first = tokens[0]
    return first.line[: first.span.column].endswith(("*", "_"))


def is_run_in_title(tokens: Sequence[Token]) -> bool:
    """Like the first word of "**Refunds.** Never ..."."""
    return len(tokens) == 2 and is_emphasised(tokens) and tokens[0].word.isalpha() and is_title(tokens[:1])


def is_emphasised_title(tokens: Sequence[Token]) -> bool:
    """A line such as "**Transfer rules**", which stands for a heading."""
    is_whole_line = is_emphasised(tokens) and tokens[-1].line.rstrip().endswith(("*", "_"))
    is_short = len(tokens) <= 3 and all(token.kind == "WORD" and "_" not in token.word for token in tokens)
    return (
        (is_whole_line or tokens[-1].word in words("outline.announcing") | {"policy"})
        and is_short
        and is_title(tokens)
    )
