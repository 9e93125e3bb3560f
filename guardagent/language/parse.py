"""Finds every reading of a sentence with Lark's Earley parser. Lark's objects do not leave this file."""

import copy
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count
from typing import Any

from lark import UnexpectedInput
from lark.common import LexerConf, ParserConf
from lark.load_grammar import load_grammar
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import StableSymbolNode, TokenNode

from guardagent.language.agreement import is_well_formed
from guardagent.language.doubts import Refusal
from guardagent.language.phrase import Phrase
from guardagent.language.tagging import Tags, open_tags
from guardagent.language.tokens import MAX_NESTING, Token
from guardagent.resources import shipped

MAX_TOKENS = 2000
_MAX_READINGS = 400  # of any one phrase
_MAX_STEPS = 80_000  # Earley parsing is cubic at worst, so a sentence gets a fixed allowance
_MAX_COMBINATIONS = 300_000


class _TooIntricate(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class _Shape:
    """A phrase without its words, shared by all sentences with the same tags."""

    kind: str
    parts: tuple["_Shape", ...]
    start: int
    end: int


_Derivation = tuple[_Shape, ...]


class _Position(int):
    """Equal to nothing, or Lark would merge the readings that give one token different tags."""

    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        return False


class _Tagged:
    def __init__(self, tags: Sequence[Tags]) -> None:
        self.tags = tags
        self.position = 0

    def lex(self, *_: Any) -> Iterator[Any]:
        for position in range(len(self.tags)):
            self.position = position
            yield _Position(position)
        self.position = len(self.tags)


class _Grammar:
    def __init__(self) -> None:
        names = ("rules", "conditions", "words")
        text = "\n".join(shipped("grammars", f"{name}.lark").read_text(encoding="utf-8") for name in names)
        grammar, _ = load_grammar(text, "grammars", [], False)
        terminals, rules, _ = grammar.compile(["sentence", "definition"], set())
        symbols = [symbol for rule in rules for symbol in (rule.origin, *rule.expansion)]
        for symbol in symbols:
            symbol.name = sys.intern(str(symbol.name))  # Lark's own names are slow to compare
        # Given the rules, Lark would spend half its start-up on tables that `predictions` replaces.
        self.earley: Any = Parser(LexerConf([], re), ParserConf([], {}, []), bool, tree_class=None)
        self.earley.TERMINALS = {symbol for symbol in symbols if symbol.is_term}
        self.earley.NON_TERMINALS = {symbol for symbol in symbols if not symbol.is_term}
        self.keywords: dict[str, set[str]] = defaultdict(set)
        self.classes: list[tuple[str, re.Pattern[str]]] = []
        for terminal in terminals:
            if terminal.pattern.type == "str":
                self.keywords[terminal.pattern.value].add(terminal.name)
            else:
                self.classes.append((terminal.name, re.compile(terminal.pattern.to_regexp())))
        self.rules = [
            (
                rule,
                frozenset(symbol.name for symbol in rule.expansion if symbol.is_term),
                frozenset(symbol.name for symbol in rule.expansion if not symbol.is_term),
            )
            for rule in rules
        ]

    def predictions(self, present: Tags, opens_a_command: bool) -> dict[Any, list[Any]]:
        """The productions that a sentence with these tags could complete, so that Lark tries no others."""
        ruled_out = "statement" if opens_a_command else ""
        waiting = [
            (rule, needs)
            for rule, terminals, needs in self.rules
            if terminals <= present and rule.origin.name != ruled_out
        ]
        usable: dict[Any, list[Any]] = defaultdict(list)
        complete: set[str] = set()
        while ready := [rule for rule, needs in waiting if needs <= complete]:
            waiting = [(rule, needs) for rule, needs in waiting if not needs <= complete]
            for rule in ready:
                usable[rule.origin].append(rule)
                complete.add(rule.origin.name)
        return usable


_grammar = cache(_Grammar)


@lru_cache(maxsize=65536)
def _keyword_tags(word: str) -> Tags:
    grammar = _grammar()
    classes = (name for name, pattern in grammar.classes if pattern.fullmatch(word))
    return frozenset((*grammar.keywords.get(word, ()), *classes))


def _tags_of(tokens: Sequence[Token]) -> tuple[Tags, ...]:
    return tuple(
        tags | _keyword_tags(token.word) for token, tags in zip(tokens, open_tags(tokens), strict=True)
    )


def parse(tokens: Sequence[Token], start: str) -> list[Phrase]:
    """Every reading. Raises Refusal past a limit."""
    check_size(tokens)
    try:
        shapes = _shapes(_tags_of(tokens), start)
    except _TooIntricate:
        raise Refusal(
            "this sentence can be read in too many ways", tokens, "split it, or group it with parentheses"
        ) from None
    filled: dict[_Shape, Phrase] = {}
    return [_filled(shape, tuple(tokens), filled) for shape in shapes]


def stumbling_block(tokens: Sequence[Token], start: str) -> int:
    """The position of the first token that no sentence could have there."""
    everything = frozenset(name for _, terminals, _ in _grammar().rules for name in terminals)
    lexer = _Tagged(_tags_of(tokens))
    with suppress(UnexpectedInput, _TooIntricate):
        _forest(lexer, start, everything)
    return lexer.position


def check_size(tokens: Sequence[Token]) -> None:
    if len(tokens) > MAX_TOKENS:
        raise Refusal(f"this sentence is over the limit of {MAX_TOKENS:,} words", tokens[:1], "split it")
    depth = 0
    for token in tokens:
        depth += (token.word == "(") - (token.word == ")")
        if depth > MAX_NESTING:
            raise Refusal(f"this sentence is over the limit of {MAX_NESTING} levels of nesting", [token])


def _forest(lexer: _Tagged, start: str, present: Tags) -> Any:
    steps = count()

    class CountedNode(StableSymbolNode):
        def add_family(self, *family: Any) -> None:
            if next(steps) > _MAX_STEPS:
                raise _TooIntricate
            super().add_family(*family)  # type: ignore[no-untyped-call]

    earley = copy.copy(_grammar().earley)
    earley.predictions = _grammar().predictions(
        present, opens_a_command=start == "sentence" and "COMMAND" in lexer.tags[0]
    )
    earley.term_matcher = lambda terminal, position: terminal.name in lexer.tags[position]
    earley.SymbolNode = CountedNode
    return earley.parse(lexer, start)


@lru_cache(maxsize=16384)
def _shapes(tags: tuple[Tags, ...], start: str) -> list[_Shape]:
    try:
        root = _forest(_Tagged(tags), start, frozenset().union(*tags))
    except UnexpectedInput:
        return []
    return [shape for (shape,) in _derivations(root)]


def _derivations(root: Any) -> list[_Derivation]:
    """Walks the shared forest bottom-up without recursion, as a long list is a deep chain in it."""
    done: dict[int, list[_Derivation]] = {id(None): [()]}
    shape = cache(_Shape)  # equal shapes are one object, so comparing them costs nothing
    pending, combinations = [root], 0
    while pending:
        node = pending[-1]
        families = node.children
        below = [
            child
            for family in families
            for child in (family.left, family.right)
            if id(child) not in done and not isinstance(child, TokenNode)
        ]
        if below:
            pending.extend(below)
        elif id(pending.pop()) not in done:
            found = dict.fromkeys(
                each for family in families for each in _combined(node, family, done, shape)
            )
            combinations += len(found)
            if combinations > _MAX_COMBINATIONS or len(found) > _MAX_READINGS:
                raise _TooIntricate
            done[id(node)] = list(found)
    return done[id(root)]


def _combined(
    node: Any, family: Any, done: dict[int, list[_Derivation]], shape: Callable[..., _Shape]
) -> Iterator[_Derivation]:
    rule = family.rule
    if isinstance(family.right, TokenNode):
        symbol = rule.expansion[node.s[1] - 1 if node.is_intermediate else -1]
        rights: list[_Derivation] = [
            () if symbol.filter_out else (shape(symbol.name, (), node.end - 1, node.end),)
        ]
    else:
        rights = done[id(family.right)]
    kind = str(rule.alias or rule.origin.name)
    for left in done[id(family.left)]:
        for right in rights:
            parts = left + right
            if node.is_intermediate or kind[0] == "_" or (rule.options.expand1 and len(parts) == 1):
                yield parts
            elif is_well_formed(kind, parts):
                yield (shape(kind, parts, node.start, node.end),)


def _filled(shape: _Shape, tokens: tuple[Token, ...], known: dict[_Shape, Phrase]) -> Phrase:
    if shape not in known:
        parts = tuple(_filled(part, tokens, known) for part in shape.parts)
        known[shape] = Phrase(shape.kind, parts, tokens[shape.start : shape.end])
    return known[shape]
