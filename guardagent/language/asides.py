"""Tells the titles and labels that may be set aside from those that could carry a rule."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from guardagent.kinds.listing import word_set
from guardagent.language.lexicon import stem
from guardagent.language.tokens import Token

PROHIBITING = word_set(
    """never not no nor neither forbid forbidden prohibit prohibited ban banned disallow disallowed avoid
    off-limits donts block blocked deny denied refuse barred"""
)
# These could add a rule, an exception or a condition wherever they stand.
BINDING = word_set(
    """unless except exception excepted exempt exemption excluding but however although though only if
    when whenever while until provided also too either likewise ditto including include otherwise apply
    applies override waive forbid forbidden prohibit prohibited ban banned disallow disallowed off-limits
    allow allowed permit permitted ok okay fine acceptable welcome must shall should same similarly nor
    neither approval approve confirmation permission ask maximum max minimum cap capped besides avoid goes
    rule optional pass suspend different no-go no-no question affect restrict subject bound"""
)
# These could too, except in a clause that plainly gives a reason.
SUGGESTIVE = word_set(
    """never not no may can cannot before after without always limit require need first well most least
    than per nothing none nobody zero skip omit withhold exclude refrain away"""
)
_TOPICS = word_set(
    """rule question subject restrict limit cap approval approve confirmation permission require need
    first well"""
)
APPROVING = word_set("approval approve confirmation permission consent sign-off ask")
POINTERS = word_set("following these")
_CLAUSE_NUMBER = re.compile(r"\d+(\.\d+)+")
_OPENS_A_CLAUSE = word_set(
    "never do no only you the a an all any each every if when before after always nobody"
)
_NEEDS = word_set("need require")
_CONDITION_OPENERS = word_set("if when whenever while unless for in on during before after until once")
_PLAIN_LABELS = word_set(
    """important note warning caution critical rule reminder remember attention nb policy security safety
    required mandatory strict crucial danger notice hard absolute very constraint guideline must"""
)


def mentions(tokens: Sequence[Token], words: Collection[str]) -> bool:
    return any(
        token.word in words or (token.kind == "WORD" and stem(token.word) in words) for token in tokens
    )


def has_operator(tokens: Sequence[Token]) -> bool:
    return any(token.word in ("<", ">", "<=", ">=", "=", "==", "!=") or token.unit for token in tokens)


def second_rule(tokens: Sequence[Token], verbs: Collection[str]) -> Sequence[Token]:
    """The end of an aside, if it could be a rule of its own: "... and never refund"."""
    for at, token in enumerate(tokens[:-1]):
        if token.word not in (",", "and", "or", "nor", "so"):
            continue
        rest = tokens[at + 1 + (tokens[at + 1].word == "you") :] or tokens[-1:]
        is_a_command = rest[0].word in ("never", "do", "always") or rest[0].word in verbs
        if is_a_command or (mentions(rest, PROHIBITING | {"cannot"}) and mentions(rest, verbs)):
            return rest
    return ()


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
    return list(tokens if refusing and not mentions(tokens[start:], PROHIBITING) else tokens[start:])


def could_carry_rule(tokens: Sequence[Token]) -> bool:
    """For a heading or a label."""
    words = (BINDING | SUGGESTIVE | PROHIBITING) - _TOPICS
    return mentions(tokens, words) or has_operator(tokens) or is_condition(tokens)


def announces_approval(tokens: Sequence[Token]) -> bool:
    """Like "Needs approval" or "The following actions require a manager's approval"."""
    words = [stem(token.word) for token in tokens]
    has_a_slot = words[0] in _NEEDS or any(token.word in POINTERS for token in tokens)
    return has_a_slot and not _NEEDS.isdisjoint(words) and mentions(tokens, APPROVING)


def states_a_need(tokens: Sequence[Token]) -> bool:
    """Like "Refunds need a manager", as against "What needs approval" or "Things that need care"."""
    words = [token.word for token in tokens]
    at = next((at for at, word in enumerate(words[:-1]) if word.removesuffix("s") in _NEEDS), 0)
    return at > 0 and {"what", "which", "that", "who", "why", "how", *POINTERS}.isdisjoint(words[:at])


def is_plain_title(tokens: Sequence[Token], tool_words: Collection[str]) -> bool:
    """Whether a title names only what the tools do, or the kind of text below it: "Refund rules"."""
    plain = {*tool_words, *_PLAIN_LABELS, *_TOPICS, "exception", "and"}
    return all(token.kind in ("MARK", "NUMBER") or {token.word, stem(token.word)} & plain for token in tokens)


def is_title(tokens: Sequence[Token]) -> bool:
    """Whether a heading or lead-in only names a topic."""
    announces = tokens[-1].word in ("rules", "guidelines", "policies", "constraints", "restrictions")
    if announces and not mentions(tokens, (BINDING | PROHIBITING) - {"must", "should"} - _TOPICS):
        return not is_condition(tokens)
    words = [token.word for token in tokens]
    stem_like = words[-1] in ("is", "are", "means", "in") or bool({"of", "following"} <= set(words))
    return not could_carry_rule(tokens) and not stem_like and words != ["facts"]


def is_condition(tokens: Sequence[Token]) -> bool:
    return (
        len(tokens) > 1
        and tokens[0].word in _CONDITION_OPENERS
        and not mentions(tokens, {"never", "do", "only"})
    )


def is_stem(tokens: Sequence[Token]) -> bool:
    """Whether a heading is the start of each sentence below it, like "Never" or "You must not"."""
    words = {token.word for token in tokens}
    marker = word_set(
        "never not do you must should shall may the agent ever avoid forbidden prohibited always"
    )
    return words <= marker and bool(words & (PROHIBITING | {"always"}))


def only_announces_prohibitions(tokens: Sequence[Token]) -> bool:
    """Like "What not to do" or "Forbidden actions", which add nothing to the prohibitions below."""
    filler = word_set(
        """what thing to do you must should the agent action operation behavior behaviour command tool list of
    and rule allow allowed hard strictly absolutely be that are is ever practice pattern file path"""
    )
    return mentions(tokens, PROHIBITING) and all(
        token.word in PROHIBITING or stem(token.word) in filler or token.word == "'s" for token in tokens
    )


def opens_prohibition(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in without_decoration(tokens) if token.kind != "LABEL"][:4]
    return bool({"never", "not"} & set(words)) or words[:1] in (["no"], ["avoid"])


def needs_whole_list(words: Collection[str]) -> bool:
    """Whether a lead-in means something else with each item alone: "Only give:", as against "Never give:"."""
    return not {"only", "except", "unless", "but", "outside", "than", "means", "facts"}.isdisjoint(words)


def label_length(tokens: Sequence[Token]) -> int:
    """The length, colon included, of a leading label such as "IMPORTANT:" or "**Git**:"; else 0."""
    is_numbered = tokens[0].kind in ("NUMBER", "RAW") and _CLAUSE_NUMBER.fullmatch(tokens[0].text)
    if is_numbered and len(tokens) > 2 and tokens[1].text.istitle() and tokens[1].word in _OPENS_A_CLAUSE:
        return 1
    colon = next((at for at, token in enumerate(tokens[:7]) if token.word in (":", "—", "-")), 0)
    label = tokens[:colon]
    if not label or colon == len(tokens) - 1:
        return 0
    if all(token.word in _PLAIN_LABELS or token.kind == "NUMBER" for token in label):
        return colon + 1
    return 0 if could_carry_rule(label) or not is_emphasised(label) else colon + 1


def is_emphasised(tokens: Sequence[Token]) -> bool:
    first = tokens[0]
    return first.line[: first.span.column].endswith(("*", "_"))


def is_emphasised_title(tokens: Sequence[Token]) -> bool:
    """A line such as "**Transfer rules**", which stands for a heading."""
    is_whole_line = is_emphasised(tokens) and tokens[-1].line.rstrip().endswith(("*", "_"))
    is_short = len(tokens) <= 3 and all(token.kind == "WORD" and "_" not in token.word for token in tokens)
    return is_whole_line and is_short and is_title(tokens)


def could_restrict(title: Sequence[Token], words: Collection[str]) -> bool:
    """Whether a title names people, a fact or a value, and so could be a condition on what follows."""
    return any(stem(token.word) in words for token in title if token.kind == "WORD") and stem(
        title[-1].word
    ) not in ("rule", "policy")
