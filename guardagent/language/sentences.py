"""Reads one sentence: takes off its labels and asides, and settles on the one meaning that its readings have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from guardagent.language import asides
from guardagent.language.binding import commands
from guardagent.language.binding.choice import settled
from guardagent.language.binding.commands import Meaning
from guardagent.language.binding.context import Context, Notes
from guardagent.language.phrase import Phrase
from guardagent.language.readback import Speller
from guardagent.language.tagging import tagger_of
from guardagent.language.tokens import Misparse, Refusal, Token, written
from guardagent.language.vocabulary import Vocabulary

_DIVIDERS = ("—", "-", ";", ":")
_CONTINUATIONS = frozenset(
    "unless except if when or nor even only without until before after including such e.g. regardless other".split()
)
_MAX_ATTEMPTS = 8  # at finding where a reason begins


@dataclass(frozen=True)
class Said:
    meaning: Meaning
    however: bool = False
    despite: tuple[Token, ...] = ()
    is_bare_claim: bool = False


@dataclass
class Understood:
    said: list[Said] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    label: Token | None = None
    titles: list[list[Token]] = field(default_factory=list)


def without_labels(tokens: Sequence[Token]) -> tuple[list[Token], Understood]:
    found, rest = Understood(), asides.without_decoration(tokens)
    while rest:
        if rest[0].kind == "LABEL" and found.label is None and len(rest) > 1:
            found.label, length = rest[0], 1 + (rest[1].word == ":")
        elif length := asides.label_length(rest):
            found.set_aside.append(written(rest[:length]))
            found.titles.append(rest[: length - 1])
        else:
            break
        rest = asides.without_decoration(rest[length:])
    return rest or list(tokens), found


class SentenceReader:
    def __init__(self, vocabulary: Vocabulary, told: bool = False) -> None:
        self._told = told
        self._vocabulary = vocabulary

    def read(self, tokens: Sequence[Token]) -> Understood:
        rest, found = without_labels(tokens)
        try:
            self._read_segments(rest, found)
        except RecursionError:
            raise Refusal("this sentence and its definitions are nested too deeply", rest[:1]) from None
        return found

    def _read_segments(self, tokens: list[Token], found: Understood) -> None:
        segments = _segments(tokens)
        if any(
            token.word == ":" for token in tokens
        ):  # a colon may be part of the rule: "Never give: peanuts"
            for whole in (tokens, [token for token in tokens if token.word != ":"]):
                try:
                    said, set_aside = self._with_asides(whole)
                except Refusal:
                    continue
                if not any(each.is_bare_claim for each in said) and (
                    whole is tokens or _is_open_ended(segments[0])
                ):
                    found.said, found.set_aside = said, found.set_aside + set_aside
                    return
        reasons: list[tuple[list[Token], Refusal | None]] = []
        for segment in segments:
            try:
                said, set_aside = self._with_asides(segment)
            except Refusal as refusal:
                if len(segments) == 1 or not asides.is_reason(segment):
                    raise
                reasons.append((segment, refusal))
                continue
            if len(segments) > 1 and all(each.is_bare_claim for each in said) and asides.is_reason(segment):
                reasons.append((segment, None))
                continue
            found.said += [_after(found.said, each) for each in said]
            found.set_aside += set_aside
        if not found.said:
            raise reasons[0][1] or Refusal("this sentence has no rule", tokens)
        found.set_aside += [written(segment) for segment, _ in reasons]

    def _with_asides(self, tokens: list[Token]) -> tuple[list[Said], list[str]]:
        """Reads the whole, or else what is left without a reason in parentheses or beside a comma."""
        try:
            return self._clause(tokens)
        except Refusal as refusal:
            for rule, reason in list(_without_reason(tokens))[:_MAX_ATTEMPTS]:
                try:
                    said, set_aside = self._clause(rule)
                except Refusal as inner:
                    refusal = inner if reason[0].word in ("because", "since") else refusal
                    continue
                if not any(each.is_bare_claim for each in said):
                    return said, [*set_aside, written(reason)]
            raise refusal from None

    def _clause(self, tokens: list[Token]) -> tuple[list[Said], list[str]]:
        def differ(one: tuple[list[Said], list[str]], other: tuple[list[Said], list[str]]) -> Refusal | None:
            if [each.meaning for each in one[0]] == [each.meaning for each in other[0]]:
                return None
            speller = Speller(self._vocabulary)
            readings = [
                " ".join(speller.sentence(each.meaning.role, each.meaning.when) for each in said)
                for said, _ in (one, other)
            ]
            if readings[0] == readings[1]:
                return None
            return Refusal(
                "this sentence can be read in two ways",
                tokens,
                f"write '{readings[0]}' or '{readings[1]}'",
                readings,
            )

        return settled(tokens, tagger_of(self._vocabulary), "sentence", self._bound, differ)

    def _bound(self, sentence: Phrase) -> tuple[list[Said], list[str]]:
        context = Context(self._vocabulary, Notes(), told=self._told)
        parts = sentence.parts
        first = next(at for at, part in enumerate(parts) if part.kind in commands.KINDS)
        openers = parts[:first]
        despite = tuple(label.tokens[0] for each in sentence.all("despite") for label in each.parts)
        however = sentence.find("however") is not None
        said = []
        for before, part in zip((None, *parts[first:]), parts[first:], strict=False):
            if part.kind == "joiner":
                continue
            is_claim = part.kind == "statement" and not any(
                each.kind in ("MODAL", "SYMBOL") for each in part.descendants()
            )
            if len(parts) > first + 1 and is_claim:
                raise Misparse(part.tokens)
            lifts = however or before is not None
            meaning = commands.meaning(part, openers, context, lifts or bool(despite))
            said.append(
                Said(
                    meaning,
                    lifts and not despite,
                    despite,
                    is_claim and meaning.role == "rule" and not openers,
                )
            )
        return said, context.notes.set_aside


def _after(earlier: Sequence[Said], said: Said) -> Said:
    """A permission in the same sentence as a rule is an exception to it, and one after another is of its kind."""
    if not earlier or said.meaning.role != "permission" or said.despite:
        return said
    if earlier[-1].meaning.role == "permission":
        return replace(said, however=earlier[-1].however, despite=earlier[-1].despite)
    return replace(said, however=True)


def _is_open_ended(tokens: Sequence[Token]) -> bool:
    """Whether what follows a colon completes these words, as opposed to explaining them."""
    return tokens[-1].kind == "WORD" and (
        len(tokens) <= 4 or tokens[-1].word in ("if", "unless", "except", "to", "in", "under")
    )


def _segments(tokens: Sequence[Token]) -> list[list[Token]]:
    """The parts between dashes and semicolons. One that continues the last ("— unless ...") is joined to it."""
    segments: list[list[Token]] = [[]]
    depth = 0
    for at, token in enumerate(tokens):
        depth += (token.word == "(") - (token.word == ")")
        following = [each.word for each in tokens[at + 1 : at + 3]]
        subtracts = (
            token.word == "-"
            and any(each.kind == "NUMBER" or "_" in each.word for each in tokens[at + 1 : at + 2])
            and any(each.word in ("<", ">", "<=", ">=", "==", "than", "exceeds") for each in tokens)
        )
        if depth or token.word not in _DIVIDERS or subtracts or not following:
            segments[-1].append(token)
        elif token.word != ":" and (
            following in (["not", "even"], ["no", "matter"], ["but", "only"])
            or (following[0] in _CONTINUATIONS and not _is_a_sentence(tokens[at + 1 :]))
        ):
            segments[-1].append(replace(token, word=","))
        else:
            segments.append([])
    return [segment for segment in segments if segment]


def _is_a_sentence(tokens: Sequence[Token]) -> bool:
    """Whether words that open with "if" or "only" go on to a command of their own."""
    words = [token.word for token in tokens]
    words = words[: next((at for at, word in enumerate(words) if word in _DIVIDERS), len(words))]
    if words[0] == "only":
        return len(words) > 1 and words[1] not in ("if", "when", "after", "with", "once")
    return words[0] in ("if", "when", "before", "after", "unless") and "," in words


def _without_reason(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    words = [token.word for token in tokens]
    if "(" in words and ")" in words[words.index("(") :]:
        start = len(words) - 1 - words[::-1].index("(")
        end = words.index(")", start) if ")" in words[start:] else start
        if asides.is_reason(tokens[start + 1 : end]) and start:
            yield tokens[:start] + tokens[end + 1 :], tokens[start + 1 : end]
    for at, word in enumerate(words[1:-1], 1):
        head, tail = tokens[:at], tokens[at + (word == ",") :]
        opens = word in ("because", "since", "due") or words[at : at + 2] in (
            ["so", "that"],
            ["to", "prevent"],
            ["to", "avoid"],
            ["to", "protect"],
            ["as", "it"],
            ["as", "they"],
            ["as", "this"],
        )
        after_comma = word == "," and (
            asides.is_advice(tail) or asides.is_remark(tail) or tail[0].word in ("as", "for", "to")
        )
        if (opens or after_comma) and asides.is_reason(tail):
            yield head[: len(head) - (words[at - 1] == ",")], tail
        elif (
            word in (",", "so")
            and asides.is_reason(head := head[: len(head) - (words[at - 1] == ",")])
            and not asides.is_advice(head)
        ):
            yield tokens[at + 1 + (words[at + 1] == "so") :], head
