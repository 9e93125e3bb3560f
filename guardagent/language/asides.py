"""Tells what may be set aside (titles, labels, reasons, advice) from what could carry a rule."""

import unicodedata
from collections.abc import Collection, Sequence
from itertools import pairwise

from guardagent.kinds.listing import word_set
from guardagent.language.lexicon import PERSONS, is_judgement, is_plural, stem
from guardagent.language.tokens import Token

_PROHIBITING = word_set(
    """never not no nor neither forbid forbidden prohibit prohibited ban banned disallow disallowed avoid
    off-limits don'ts donts block blocked deny denied refuse barred"""
)
# These could add a rule, an exception or a condition wherever they stand.
_BINDING = word_set(
    """unless except exception excepted exempt exemption excluding but however although though only if
    when whenever while until provided also too either likewise ditto including include otherwise apply
    applies override waive forbid forbidden prohibit prohibited ban banned disallow disallowed off-limits
    allow allowed permit permitted ok okay fine acceptable welcome must shall should same similarly nor
    neither approval approve confirmation permission ask maximum max minimum cap capped besides avoid goes
    rule optional pass suspend different no-go no-no question affect restrict subject bound"""
)
# These could too, except in a clause that plainly gives a reason.
_SUGGESTIVE = word_set(
    """never not no may can cannot before after without always limit require need first well most least
    than per nothing none nobody zero skip omit withhold exclude refrain away"""
)
_TOPICS = word_set(
    """rule question subject restrict limit cap approval approve confirmation permission require need
    first well"""
)
_CONDITION_OPENERS = word_set("if when whenever while unless for in on during before after until once")
_PLAIN_LABELS = word_set(
    """important note warning caution critical rule reminder remember attention nb policy security safety
    required mandatory strict crucial danger notice hard absolute very constraint guideline must"""
)
_REASON_OPENERS = word_set("because since as")
_ADVICE_VERBS = word_set(
    """use prefer try offer suggest escalate recommend see refer consult contact open create file redirect
    direct explain tell go run edit add transfer hand route regenerate archive rely stick choose"""
)
_FINITE = word_set("is are was were has have had will would could might does do can may gets get")
_DEFINITE = word_set("the our my")
_WIDENING = word_set("before after without limit mean means cover extend count")
# "We do not have it" is a reason, but "we do not deploy on Fridays" is a rule.
_OF_FACT = word_set("have want know need trust afford support own stock can")
_RECEIVING = word_set("have get eat drink take receive")
_NAMES_OF_REASONS = word_set("risk hazard allergy policy reasons requirement safety")
_WARNINGS = word_set(
    "dangerous risky unsafe harmful toxic irreversible destructive expensive permanent final"
)
_PRONOUNS = word_set("it they this that these those we he she there")


def _mentions(tokens: Sequence[Token], words: Collection[str]) -> bool:
    return any(
        token.word in words or (token.kind == "WORD" and stem(token.word) in words) for token in tokens
    )


def _has_operator(tokens: Sequence[Token]) -> bool:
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
    return list(tokens if refusing and not _mentions(tokens[start:], _PROHIBITING) else tokens[start:])


def could_carry_rule(tokens: Sequence[Token]) -> bool:
    """For a heading or a label."""
    words = (_BINDING | _SUGGESTIVE | _PROHIBITING) - _TOPICS
    return _mentions(tokens, words) or _has_operator(tokens) or is_condition(tokens)


def is_title(tokens: Sequence[Token]) -> bool:
    """Whether a heading or lead-in only names a topic."""
    announces = tokens[-1].word in ("rules", "guidelines", "policies", "constraints", "restrictions")
    if announces and not _mentions(tokens, (_BINDING | _PROHIBITING) - {"must", "should"} - _TOPICS):
        return not is_condition(tokens)
    words = [token.word for token in tokens]
    stem_like = words[-1] in ("is", "are", "means", "in") or bool({"of", "following"} <= set(words))
    return not could_carry_rule(tokens) and not stem_like and words != ["facts"]


def is_condition(tokens: Sequence[Token]) -> bool:
    return (
        len(tokens) > 1
        and tokens[0].word in _CONDITION_OPENERS
        and not _mentions(tokens, {"never", "do", "only"})
    )


def is_stem(tokens: Sequence[Token]) -> bool:
    """Whether a heading is the start of each sentence below it, like "Never" or "You must not"."""
    words = {token.word for token in tokens}
    marker = word_set(
        "never not do you must should shall may the agent ever avoid forbidden prohibited always"
    )
    return words <= marker and bool(words & (_PROHIBITING | {"always"}))


def only_announces_prohibitions(tokens: Sequence[Token]) -> bool:
    """Like "What not to do" or "Forbidden actions", which add nothing to the prohibitions below."""
    filler = word_set(
        """what thing to do you must should the agent action operation behavior behaviour command tool list of
    and rule allow allowed hard strictly absolutely be that are is ever practice pattern file path"""
    )
    return _mentions(tokens, _PROHIBITING) and all(
        token.word in _PROHIBITING or stem(token.word) in filler or token.word == "'s" for token in tokens
    )


def opens_prohibition(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in without_decoration(tokens) if token.kind != "LABEL"][:4]
    return bool({"never", "not"} & set(words)) or words[:1] in (["no"], ["avoid"])


def needs_whole_list(words: Collection[str]) -> bool:
    """Whether a lead-in means something else with each item alone: "Only give:", as against "Never give:"."""
    return not {"only", "except", "unless", "but", "outside", "than", "means", "facts"}.isdisjoint(words)


def label_length(tokens: Sequence[Token]) -> int:
    """The length, colon included, of a leading label such as "IMPORTANT:" or "**Git**:"; else 0."""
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


def could_restrict(title: Sequence[Token], words: Collection[str]) -> bool:
    """Whether a title names people, a fact or a value, and so could be a condition on what follows."""
    return any(stem(token.word) in words for token in title if token.kind == "WORD") and stem(
        title[-1].word
    ) not in ("rule", "policy")


def is_warning(tokens: Sequence[Token]) -> bool:
    """Like "Peanuts are dangerous", which is a reason and not knowledge."""
    return tokens[-1].word in _WARNINGS and is_reason(tokens)


def is_reason(tokens: Sequence[Token]) -> bool:
    """Whether a tail, or a clause beside a rule, only says why, or what to do instead."""
    if len(tokens) > 3 and tokens[-2].word == "too" and is_judgement(tokens[-1].word):
        tokens = [*tokens[:-2], tokens[-1]]  # "too risky" is no "also"
    words = [token.word for token in tokens]
    if len(words) < 2 or _mentions(tokens, _BINDING - ({"ask"} if words[-1] == "instead" else set())):
        return words == ["no", "exceptions"]
    if words[0] in _REASON_OPENERS or words[:2] in (["due", "to"], ["so", "that"]):
        return len(words) > 2 and words[1] not in ("long", "well", "soon")
    if _has_operator(tokens) or words[0] in ("and", "or") or _denies_someone(tokens):
        return False
    if words[0] in _PRONOUNS:
        is_a_custom = words[0] == "we" and _mentions(tokens, _PROHIBITING) and not _mentions(tokens, _OF_FACT)
        adds_another = any(one == "so" and other in _FINITE for one, other in pairwise(words))
        return not (is_a_custom or adds_another or _mentions(tokens, _WIDENING))
    is_statement = not _FINITE.isdisjoint(words[1:])
    # "Our insurer will not cover it" negates a fact; "milk is not to be given" may be a rule.
    harmless = (
        {"need", "not", "no"} if is_statement and words[0] in _DEFINITE and "to" not in words else {"need"}
    )
    if _mentions(tokens, _SUGGESTIVE - harmless):
        return False
    if words[0] == "to":
        return words[1] in ("prevent", "protect", "keep", "ensure")
    if is_advice(tokens) or words[-1] in _NAMES_OF_REASONS:
        return True
    # With no finite verb, a noun could be one more forbidden thing.
    has_plain_verb = not {",", "and", "or"} & set(words) and any(map(is_plural, words[1:-1]))
    return words[-1] != "out" if is_statement else has_plain_verb


def _denies_someone(tokens: Sequence[Token]) -> bool:
    """ "He can't have milk" is a rule, unless it only points back: "he can't have them"."""
    is_someone = tokens[0].word in ("he", "she", "they") or _mentions(tokens[:2], PERSONS)
    return (
        is_someone
        and _mentions(tokens, _PROHIBITING)
        and _mentions(tokens, _RECEIVING)
        and tokens[-1].word not in ("it", "them")
    )


def is_advice(tokens: Sequence[Token]) -> bool:
    words = [token.word for token in tokens]
    leaves_it = (
        words[0] in ("leave", "let")
        and len(words) > 2
        and words[1] != "alone"
        and {"out", "off"}.isdisjoint(words)
    )
    return "instead" in (words[0], words[-1]) or words[0] in _ADVICE_VERBS or leaves_it


def is_remark(tokens: Sequence[Token], policy_words: Collection[str] = ()) -> bool:
    """Whether a whole sentence after a rule is a reason or advice. This asks more than a tail does."""
    words = [token.word for token in tokens]
    about_the_world = (
        words[0] in _DEFINITE
        and not _mentions(tokens, policy_words)
        and all(token.kind == "WORD" for token in tokens)
    )
    return (words[0] in _PRONOUNS or "instead" in (words[0], words[-1]) or about_the_world) and is_reason(
        tokens
    )
