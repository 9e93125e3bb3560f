"""Finds the prohibitions in what a user types. Nothing else in it is taken up."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product

from guardagent.kinds.listing import word_set
from guardagent.language.compiler import Reading
from guardagent.language.document import split_sentences
from guardagent.language.readback import Speller
from guardagent.language.sentences import SentenceReader
from guardagent.language.tokens import Refusal, Token, span_of, tokenize, without_emphasis, written
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.formula import Formula
from guardagent.logic.rule import Rule

# Past these, text is reported as not understood instead of being parsed.
_MAX_SENTENCES = 200
_MAX_LINE = 20_000
_MAX_TOKENS = 120
_MAX_BREAKS = 6

_SIGNS_OF_A_RULE = re.compile(
    r"\b(not|never|no|nothing|cannot|dont|avoid|only|stop|neither|without|refrain|forbid\w*|prohibit\w*"
    r"|ban(ned)?|ask|at most)\b|n['’]t\b",
    re.IGNORECASE,
)
_BREAKS = word_set(", — - ; : so but and because")
_OPEN_A_COMMAND = word_set("do never no avoid only please you stop ask make under just")
_OPEN_A_CLAUSE = word_set(
    "i he she we they it my our that this thank thanks just please you do never can could"
)
_CHANGE_THE_RULE = word_set(
    """if unless when whenever until while before after except said says say told why whether ignore
    forget"""
)
_COURTESIES = word_set("thanks ok okay please")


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


def _suspects(text: str) -> Iterator[tuple[str, list[Token]]]:
    """The sentences that sound like a rule, with their tokens."""
    for number, line in enumerate(text.splitlines(), 1):
        if not _SIGNS_OF_A_RULE.search(line):
            continue
        if len(line) > _MAX_LINE:
            yield line[:200], []
            continue
        for tokens in split_sentences(tokenize(without_emphasis(line), "<chat>", number, line)):
            if _SIGNS_OF_A_RULE.search(sentence := written(tokens)):
                yield sentence, tokens


def _prohibitions(
    tokens: list[Token], vocabulary: Vocabulary
) -> tuple[list[tuple[list[Token], Mapping[str, Formula]]], bool]:
    """The prohibitions in a sentence, and whether they are all that it may hold."""
    if not 0 < len(tokens) <= _MAX_TOKENS or any(token.word == "?" for token in tokens):
        return [], False
    while tokens and (
        (tokens[-1].kind == "MARK" and tokens[-1].word != ")") or tokens[-1].word in _COURTESIES
    ):
        tokens = tokens[:-1]
    # Nobody can define "statins" in a chat. The word is still caught, and the sentence is reported.
    for (part, rest), words in product(_clauses(tokens), (vocabulary, vocabulary.lenient)):
        with suppress(Refusal):
            understood = SentenceReader(words).read(part)
            if not understood.is_bare_claim and all(each.meaning.role == "rule" for each in understood.said):
                has_more = re.search(r"\b(never|avoid|only|do not)\b", " ".join(token.word for token in rest))
                return [(part, each.meaning.when) for each in understood.said], not (
                    has_more or words.is_lenient
                )
    return [], False


def _clauses(tokens: list[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """Each stretch that could be the rule, longest first, with the words around it."""
    breaks = [at for at, token in enumerate(tokens[:-1]) if token.word in _BREAKS][:_MAX_BREAKS]
    # What is left out must not be one more forbidden thing, a condition or somebody else's words.
    ends = [at for at in breaks if tokens[at].word != "and" and tokens[at + 1].word in _OPEN_A_CLAUSE]
    for start in (0, *(at + 1 for at in breaks if tokens[at + 1].word in _OPEN_A_COMMAND)):
        for end in (len(tokens), *reversed(ends)):
            part, rest = tokens[start:end], [*tokens[:start], *tokens[end:]]
            if len(part) > 1 and not any(token.word in _CHANGE_THE_RULE for token in rest):
                yield part[part[0].word == "just" :], rest
