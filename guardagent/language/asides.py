"""Cuts a sentence at the marks of an aside, and tells whether an aside is inert."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from guardagent.acts.conventions import listed
from guardagent.acts.lemmas import is_plural, verbs_behind
from guardagent.language import foods, titles
from guardagent.language.lexicon import is_content, words
from guardagent.language.tokens import LITERALS, Token, Tokens, lemmas_in
from guardagent.language.vocabulary import Vocabulary

# A "clause" is a rule unless the author says not. What is "beside" a dash or in parentheses may be either.
Mark = Literal["clause", "beside", "reason", "ground", "advice", "concession"]
_DIVIDERS = ("—", "-", ";")
_COMPARISONS = ("<", ">", "<=", ">=", "==", "than", "exceeds")


@dataclass(frozen=True)
class Segment:
    tokens: Tokens
    mark: Mark = "clause"
    marks: Tokens = ()  # the punctuation that sets it apart


def _opens(name: str, said: Sequence[str], at: int) -> bool:
    return said[at] in words(name) or "_".join(said[at : at + 2]) in words(name)


def _depths(tokens: Sequence[Token]) -> list[int]:
    depth, found = 0, []
    for token in tokens:
        depth += token.word == "("
        found.append(depth)
        depth -= token.word == ")"
    return found


def segments_of(tokens: Sequence[Token]) -> list[Segment]:
    parts = list(_divided(tokens))
    is_dashed = [any(each.word != ";" for each in marks) for _, marks in parts]
    found = []
    for at, (part, marks) in enumerate(parts):
        is_beside = is_dashed[at] or any(is_dashed[at + 1 : at + 2])
        found += _with_asides_apart(
            Segment(part, "beside" if is_beside else "clause", marks or (parts[1][1] if parts[1:] else ()))
        )
    return found


def _divided(tokens: Sequence[Token]) -> Iterator[tuple[Tokens, Tokens]]:
    """The parts between dashes and semicolons, with the mark before each. "— unless" joins the last."""
    compares, said = any(token.word in _COMPARISONS for token in tokens), [token.word for token in tokens]
    part: list[Token] = []
    marks: Tokens = ()
    for at, (token, depth) in enumerate(zip(tokens, _depths(tokens), strict=True)):
        if depth or token.word not in _DIVIDERS or at == len(tokens) - 1:
            part.append(token)
        elif token.word == "-" and compares and (tokens[at + 1].kind == "NUMBER" or "_" in said[at + 1]):
            part.append(token)  # a minus
        elif _continues(said[at + 1 :]):
            part.append(replace(token, word=","))
        else:
            if part:
                yield tuple(part), marks
            part, marks = [], (token,)
    yield tuple(part), marks


def _continues(said: Sequence[str]) -> bool:
    said = said[: next((at for at, word in enumerate(said) if at and word in _DIVIDERS), len(said))]
    if said[0] in ("only", "but"):
        return said[1:2] in (["if"], ["when"], ["after"], ["with"], ["once"], ["only"])
    has_its_own_command = said[0] in ("if", "when", "before", "after", "unless") and "," in said
    return _opens("asides.concessions", said, 0) or (
        said[0] in words("asides.continuing") and not has_its_own_command
    )


def _with_asides_apart(segment: Segment) -> list[Segment]:
    tokens, said, depths = segment.tokens, [token.word for token in segment.tokens], _depths(segment.tokens)
    commas = [at for at, word in enumerate(said) if word == "," and not depths[at]]
    for at in (at for at in range(len(said) - 1) if not depths[at]):
        follows_a_comma = at == 0 or said[at - 1] == ","
        is_concession = (
            _opens("asides.concessions", said, at)
            and said[at + 1] != "then"
            and (said[at] != "no" or words("markers").isdisjoint(said[at + 2 : at + 3]))
        )
        is_reason = (
            _opens("asides.reasons", said, at)
            and said[at - 1] != "long"
            and (
                said[at] in ("because", "due", "so")
                or follows_a_comma
                or said[at + 1] in ("prevent", "protect", "avoid", "it", "they")
            )
        )
        is_reason |= (
            said[at] == "for"
            and said[-1] == "reasons"
            and at >= len(said) - 4
            and said[at + 1] not in ("any", "these", "other")
        )
        if (
            said[at] == "so"
            and at
            and not is_reason
            and said[at + 1] != "long"
            and (follows_a_comma or titles.opens_prohibition(tokens[at + 1 :]))
        ):
            if (
                said[at + 1] in ("we", "i", "nobody", "it", "they") and titles.opens_prohibition(tokens[:at])
            ) or said[at + 1 : at + 4] == ["we", "do", "not"]:
                is_reason = True
            else:
                head = Segment(
                    tokens[: at - follows_a_comma], "reason", tokens[at - follows_a_comma : at + 1]
                )
                return [head, *_with_asides_apart(replace(segment, tokens=tokens[at + 1 :]))]
        if is_concession or is_reason:
            later = [each for each in commas if each > at]
            resumes = (
                each
                for each in later
                if at == 0
                or is_concession
                or (
                    said[each + 1 : each + 2] in (["and"], ["but"])
                    and titles.opens_prohibition(tokens[each + 1 :])
                )
            )
            end, start = next(resumes, len(said)), at - (at > 0 and follows_a_comma)
            is_a_ground = (
                said[at + 1] in ("of", "to") and said[at] in ("because", "due") and not follows_a_comma
            ) or (
                said[at : at + 3] == ["because", "they", "are"] and not follows_a_comma
            )  # "reject because of age"
            aside = Segment(
                tokens[at:end],
                "concession" if is_concession else "ground" if is_a_ground else "reason",
                tokens[start:at],
            )
            rest = (*tokens[:start], *tokens[end + (at == 0) :])
            return [*(_with_asides_apart(replace(segment, tokens=rest)) if rest else ()), aside]
    if "instead" in (said[0], said[-1]) and len(said) > 1:
        cut = next(
            (at for at in commas if titles.opens_prohibition(tokens[:at]) and said[0] != "instead"), None
        )
        if cut is not None:
            return [
                replace(segment, tokens=tokens[:cut]),
                Segment(tokens[cut + 1 :], "advice", tokens[cut : cut + 1]),
            ]
        return [segment if titles.opens_prohibition(tokens) else replace(segment, mark="advice")]
    return [segment]


def parenthesis(tokens: Tokens) -> tuple[Tokens, Segment] | None:
    """The words without their last parenthesis, and that."""
    said = [token.word for token in tokens]
    start = max((at for at, word in enumerate(said) if word == "("), default=0)
    if not start or ")" not in said[start + 2 :]:
        return None
    end = said.index(")", start)
    mark: Mark = (
        "advice"
        if said[end - 1] == "instead"
        else "concession"
        if _opens("asides.concessions", said, start + 1)
        else "beside"
    )
    return (*tokens[:start], *tokens[end + 1 :]), Segment(
        tokens[start + 1 : end], mark, (tokens[start], tokens[end])
    )


def warns(tokens: Tokens, vocabulary: Vocabulary) -> bool:
    """ "It cannot be undone" has the form of a prohibition, and gives the reason for one."""
    said = [token.word for token in tokens if token.kind != "MARK"]
    return (
        said[:-1] in ([each, "can", "not", "be"] for each in ("it", "this", "that"))
        and said[-1] in words("asides.undoing")
        and vocabulary.acts.keys().isdisjoint(lemmas_in(tokens))
    )


def stray(aside: Segment, rule: Sequence[Token], vocabulary: Vocabulary) -> Token | None:
    """A word by which the aside could carry a rule of its own."""
    tokens, said = aside.tokens, [token.word for token in aside.tokens]
    own = set(lemmas_in(rule))
    members = {
        member for token in rule if (found := vocabulary.category(token.text)) for member in found.members
    }
    binding = words("outline.binding", "outline.prohibiting")
    if "too" in said[:-1] and said[said.index("too") - 1] in ("is", "are"):
        binding -= {"too"}
    if aside.mark == "beside":
        binding |= words("outline.suggestive")
    elif aside.mark == "advice":
        binding -= {"ask"}
    if said == ["no", "exceptions"] or aside.mark == "ground":
        return tokens[-1] if aside.mark == "ground" else None
    opening = 2 if aside.mark == "concession" else 0
    for at, token in enumerate(tokens):
        word = lemmas_in([token])
        is_new = bool(word) and not own.issuperset(word) and not members.intersection((token.word, *word))
        is_new |= token.kind in LITERALS and not any(token.text in each.text for each in rule)
        is_of_fact = (
            token.word == "not"
            and (
                said[at - 1] in ("is", "are", "was", "were", "can", "will", "does")
                or (said[at - 2 : at - 1] in (["we"], ["they"]) and aside.mark == "reason")
            )
            and "to" not in said[at:]
        )
        if (
            at >= opening
            and titles.mentions([token], binding)
            and not is_of_fact
            and (
                aside.mark != "concession"
                or token.word in words("outline.prohibiting") | {"unless", "except", "but", "only"}
            )
        ):
            return token
        if not is_new or (token.kind == "WORD" and not is_content(token.word)):
            continue
        is_an_action = any(
            verb in vocabulary.acts and any(act.source in ("name", "noun") for act in vocabulary.acts[verb])
            for last in word[-1:]
            for verb in verbs_behind(last)
        )
        if aside.mark == "concession":
            if is_an_action and said[at - 1] in ("or", "and", "nor"):
                return token
        elif aside.mark != "advice" and (
            (token.kind != "WORD" and token.kind != "MARK") or is_an_action or _is_bindable(token, vocabulary)
        ):
            return token
    return _subject_of_its_own(aside, own)


def _is_bindable(token: Token, vocabulary: Vocabulary) -> bool:
    word = lemmas_in([token])[-1]
    if word in listed("nouns.people") and word not in vocabulary.value_words:
        return False
    is_food = foods.is_listed(token.word) and not listed("arguments.naming").isdisjoint(vocabulary.slot_words)
    return (
        is_food
        or word in vocabulary.tool_words
        or word in vocabulary.value_words
        or word in vocabulary.slot_heads
        or (word,) in vocabulary.known_phrases
    )


def _subject_of_its_own(aside: Segment, own: set[str]) -> Token | None:
    """Beside a dash, a bare noun may be one more forbidden thing. A reason is about something known."""
    first, said = aside.tokens[0], [token.word for token in aside.tokens]
    if (
        aside.mark != "beside"
        or first.word in words("asides.subjects")
        or not own.isdisjoint(lemmas_in([first]))
    ):
        return None
    is_a_clause = (
        len(said) > 2
        and not {",", "and", "or"} & set(said)
        and first.word not in ("use", "prefer", "stick")
        and not is_plural(first.word)
        and any(word in ("is", "are", "has") for word in said[2:])
    )
    return None if is_a_clause else first
