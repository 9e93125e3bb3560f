"""Reads one sentence: takes off its labels and asides, and binds what is left."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice

from guardagent.language import asides, reasons
from guardagent.language.binding import commands, options, pronouns
from guardagent.language.binding.choice import settled
from guardagent.language.binding.command import Meaning
from guardagent.language.binding.context import Context, Notes
from guardagent.language.parser import check_size
from guardagent.language.phrase import Phrase
from guardagent.language.readback import Speller
from guardagent.language.segments import cuts_around_reason, is_open_ended, segments_of
from guardagent.language.tagging import tagger_of
from guardagent.language.tokens import Misparse, Refusal, Token, written
from guardagent.language.vocabulary import Vocabulary, stems_of

_MAX_CUTS = 4  # tries at finding where a reason begins


@dataclass(frozen=True)
class Said:
    meaning: Meaning
    however: bool = False
    despite: tuple[Token, ...] = ()
    exempts: bool = False
    is_bare_claim: bool = False  # like "the child is allergic", which beside a rule is a reason


@dataclass
class Understood:
    said: list[Said] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    label: Token | None = None
    titles: list[list[Token]] = field(default_factory=list)

    @property
    def is_bare_claim(self) -> bool:
        return any(each.is_bare_claim for each in self.said)

    def add(self, other: "Understood") -> None:
        for said in other.said:
            self.said.append(_in_the_light_of(self.said, said))
        self.set_aside += other.set_aside


def without_labels(tokens: Sequence[Token]) -> tuple[list[Token], Understood]:
    found, rest = Understood(), asides.without_decoration(tokens)
    while rest:
        if rest[0].kind == "LABEL" and found.label is None and len(rest) > 1:
            found.label, length = rest[0], 1 + (rest[1].word == ":")
        elif length := asides.label_length(rest):
            found.set_aside.append(written(rest[:length]))
            found.titles += [rest[: length - 1]] * (length > 1)
        else:
            break
        rest = asides.without_decoration(rest[length:])
    return rest or list(tokens), found


class SentenceReader:
    def __init__(self, vocabulary: Vocabulary, told: bool = False) -> None:
        self._vocabulary = vocabulary
        self._told = told

    def read(self, tokens: Sequence[Token]) -> Understood:
        check_size(tokens)
        rest, found = without_labels(tokens)
        try:
            found.add(self._across_colon(rest) or self._by_segments(rest))
        except RecursionError:
            raise Refusal("this sentence and its definitions are nested too deeply", rest[:1]) from None
        return found

    def _across_colon(self, tokens: list[Token]) -> Understood | None:
        """A colon may be part of the rule: "If is_guest: never ...", "Never give: peanuts"."""
        without = [token for token in tokens if token.word != ":"]
        if len(without) in (0, len(tokens)):
            return None
        for whole in (tokens, without) if is_open_ended(segments_of(tokens)[0]) else (tokens,):
            with suppress(Refusal):
                if not (found := self._beside_reason(whole)).is_bare_claim:
                    return found
        return None

    def _by_segments(self, tokens: list[Token]) -> Understood:
        found, segments, refusals, remarks = Understood(), segments_of(tokens), [], []
        for segment in segments:
            may_be_reason = len(segments) > 1 and reasons.is_reason(segment)
            try:
                part = self._beside_reason(segment)
            except Refusal as refusal:
                if not may_be_reason:
                    raise
                refusals.append(refusal)
                part = Understood()
            is_reason = may_be_reason and (not part.said or part.is_bare_claim)
            if found.said and not is_reason:
                _check_points_at_nothing(segment)
            remarks += [segment] * is_reason
            found.add(Understood(set_aside=[written(segment)]) if is_reason else part)
        if not found.said:
            raise next(iter(refusals), Refusal("this sentence has no rule", tokens))
        rule = [token for segment in segments if segment not in remarks for token in segment]
        for remark in remarks:
            reasons.check_is_about(rule, remark, self._vocabulary)
        return found

    def _beside_reason(self, tokens: list[Token]) -> Understood:
        """Reads the whole, or else what is left without a reason in parentheses or beside a comma."""
        try:
            return self._whole(tokens)
        except Refusal as first:
            refusal = first
        for rule, reason in islice(cuts_around_reason(tokens), _MAX_CUTS):
            try:
                found = self._whole(rule)
            except Refusal as inner:
                refusal = inner if reason[0].word in ("because", "since", "as") else refusal
            else:
                if not found.is_bare_claim:
                    reasons.check_is_about(rule, reason, self._vocabulary)
                    if tokens == [*rule, *reason]:
                        tools = [tool for each in found.said for tool in each.meaning.when]
                        reasons.check_is_no_ground(reason, tools, self._vocabulary)
                    return Understood(found.said, [*found.set_aside, written(reason)])
        raise refusal

    def _whole(self, tokens: list[Token]) -> Understood:
        def differ(one: Understood, other: Understood) -> Refusal | None:
            meanings = [[each.meaning for each in reading.said] for reading in (one, other)]
            if meanings[0] == meanings[1]:
                return None
            spell = Speller(self._vocabulary).sentence
            texts = [" ".join(spell(each.role, each.when) for each in reading) for reading in meanings]
            hint = f"write '{texts[0]}' or '{texts[1]}'"
            return (
                Refusal("this sentence can be read in two ways", tokens, hint, texts)
                if texts[0] != texts[1]
                else None
            )

        if not tokens:
            raise Refusal("this sentence has no rule", tokens)
        return settled(
            _with_however_first(tokens), tagger_of(self._vocabulary), "sentence", self._bound, differ
        )

    def _bound(self, sentence: Phrase) -> Understood:
        context = Context(self._vocabulary, Notes(words=stems_of(sentence.tokens)), told=self._told)
        parts, openers = sentence.all(*commands.KINDS), sentence.but(*commands.KINDS, "joiner")
        despite = tuple(label.tokens[0] for each in sentence.all("despite") for label in each.parts)
        said = []
        for at, (part, wider) in enumerate(pronouns.resolved(parts)):
            is_claim = part.kind == "statement" and not any(
                each.kind in ("MODAL", "SYMBOL") for each in part.descendants()
            )
            if is_claim and len(parts) > 1:
                raise Misparse(part.tokens)
            is_exempt = any(each.find("EXEMPT") for each in part.all("marker"))
            lifts = sentence.find("however") is not None or at > 0 or is_exempt
            try:
                meaning = commands.meaning(part, openers, context, lifts or bool(despite))
            except Refusal:
                if wider is part:
                    raise
                meaning = commands.meaning(wider, openers, context, lifts or bool(despite))
            meaning = replace(meaning, when={tool: options.tied(each) for tool, each in meaning.when.items()})
            said.append(
                Said(
                    meaning,
                    lifts and not despite,
                    despite,
                    is_exempt,
                    is_claim and meaning.role == "rule" and not openers,
                )
            )
        return Understood(said, context.notes.set_aside)


def _check_points_at_nothing(segment: list[Token]) -> None:
    """A part that is read alone would take the "it" of "...: no reading it" for anything at all."""
    for at, token in enumerate(segment):
        if (
            at
            and token.word in ("it", "them")
            and all(each.word in ("and", "but", "never", "do", "not", "no") for each in segment[: at - 1])
        ):
            raise Refusal(f"it is not clear what '{token.text}' stands for", [token], "name it")


def _with_however_first(tokens: list[Token]) -> list[Token]:
    """ "Managers, however, may ..."."""
    words = [token.word for token in tokens[:8]]
    at = next((at for at in range(1, len(words)) if words[at : at + 3] == [",", "however", ","]), 0)
    return [*tokens[at + 1 : at + 3], *tokens[:at], *tokens[at + 3 :]] if at else tokens


def _in_the_light_of(earlier: Sequence[Said], said: Said) -> Said:
    """Within a sentence, a permission lifts the rule before it, or what the permission before it lifts."""
    if not earlier or said.meaning.role != "permission" or said.despite:
        return said
    if earlier[-1].meaning.role == "permission":
        return replace(said, however=earlier[-1].however, despite=earlier[-1].despite)
    return replace(said, however=True)
