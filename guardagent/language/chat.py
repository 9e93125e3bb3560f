"""Finds the prohibitions in what a user types. Nothing else in it is taken up."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial

from guardagent.language.compiler import Reading
from guardagent.language.lexicon import words
from guardagent.language.outline import split_sentences
from guardagent.language.readback import Speller
from guardagent.language.sentences import SentenceReader, Understood
from guardagent.language.tokens import Token, merged, span_of, tokenize, without_emphasis, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import Formula
from guardagent.logic.rule import Rule

# Past these, text is reported as not understood instead of being parsed.
_MAX_SENTENCES = 200
_MAX_LINE = 20_000
_MAX_TOKENS = 120
_MAX_BREAKS = 6


@cache
def _signs_of_a_rule() -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(sorted(words('chat.signs')))})\b|n['’]t\b", re.IGNORECASE)


@dataclass(frozen=True)
class Heard:
    """What a user's chat message added."""

    rules: tuple[Rule, ...]
    understood: tuple[Reading, ...]
    not_understood: tuple[str, ...]  # sentences that sound like a prohibition but are not wholly enforced


def hear(text: str, vocabulary: Vocabulary) -> Heard:
    spell = Speller(vocabulary).sentence
    rules: list[Rule] = []
    not_understood: list[str] = []
    for count, (sentence, tokens) in enumerate(_suspects(text)):
        tokens = tokens if count < _MAX_SENTENCES else []
        found, is_whole = _prohibitions(tokens, vocabulary)
        rules += [
            Rule(f"user: {written(part)}", f"{written(part)}.", span_of(part), when) for part, when in found
        ]
        not_understood += [] if is_whole else [sentence]
    understood = (
        Reading(rule.text, rule.span, partial(spell, "rule", rule.when), rule.label) for rule in rules
    )
    return Heard(tuple(rules), tuple(understood), tuple(not_understood))


def sounds_like_a_rule(text: str) -> bool:
    return _signs_of_a_rule().search(text) is not None


def stretches(sentence: str) -> Iterator[str]:
    """The parts of a sentence that could be its rule, longest first."""
    for _, tokens in _suspects(sentence):
        yield from (written(part) for part, _ in _clauses(_trimmed(tokens)))


def _suspects(text: str) -> Iterator[tuple[str, list[Token]]]:
    """The sentences that sound like a rule, with their tokens."""
    for number, line in enumerate(text.splitlines(), 1):
        if not sounds_like_a_rule(line):
            continue
        if len(line) > _MAX_LINE:
            yield line[:200], []
            continue
        for tokens in split_sentences(tokenize(without_emphasis(line), "<chat>", number, line)):
            if sounds_like_a_rule(sentence := written(tokens)):
                yield sentence, tokens


def _trimmed(tokens: list[Token]) -> list[Token]:
    """Without closing marks and courtesies. Nothing is left of a question."""
    if len(tokens) > _MAX_TOKENS or any(token.word == "?" for token in tokens):
        return []
    while tokens and (
        (tokens[-1].kind == "MARK" and tokens[-1].word != ")") or tokens[-1].word in words("chat.courtesies")
    ):
        tokens = tokens[:-1]
    return tokens


def _prohibitions(
    tokens: list[Token], vocabulary: Vocabulary
) -> tuple[list[tuple[list[Token], Mapping[str, Formula]]], bool]:
    """The prohibitions in a sentence, and whether they are all that it may hold."""
    reader, doubted = SentenceReader(vocabulary, told=True), []
    for part, rest in _clauses(_trimmed(tokens)):
        found = reader.read(part)
        if _forbids(found):
            has_more = re.search(r"\b(never|avoid|only|do not)\b", " ".join(token.word for token in rest))
            return [(part, each.when) for each in found.said], not has_more
        doubted += [(part, edit) for doubt in found.doubts for edit in doubt.edits if edit.is_literal]
    # Nobody can define "statins" in a chat. The word is still caught, and the sentence is reported.
    for part, edit in doubted:
        at, text = part.index(edit.replaces[0]), written(edit.replaces)
        found = reader.read(
            [*part[:at], replace(merged(edit.replaces, "CODE"), text=text), *part[at + len(edit.replaces) :]]
        )
        if _forbids(found):
            return [(part, each.when) for each in found.said], False
    return [], False


def _forbids(found: Understood) -> bool:
    return (
        bool(found.said)
        and not found.doubts
        and not found.is_claim
        and all(each.role == "rule" for each in found.said)
    )


def _clauses(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each stretch that could be the rule, longest first, with the words around it."""
    breaks = [at for at, token in enumerate(tokens[:-1]) if token.word in words("chat.breaks")][:_MAX_BREAKS]
    # What is left out must not be one more forbidden thing, a condition or somebody else's words.
    ends = [at for at in breaks if tokens[at].word != "and" and tokens[at + 1].word in words("chat.clauses")]
    for start in (0, *(at + 1 for at in breaks if tokens[at + 1].word in words("chat.commands"))):
        for end in (len(tokens), *reversed(ends)):
            part, rest = tokens[start:end], [*tokens[:start], *tokens[end:]]
            if len(part) > 1 and not any(token.word in words("chat.changing") for token in rest):
                yield part[part[0].word == "just" :], rest
