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
from operator import itemgetter
from typing import Any

from lark import UnexpectedInput
from lark.common import LexerConf, ParserConf
from lark.load_grammar import load_grammar
from lark.parsers.earley import Parser
from lark.parsers.earley_forest import StableSymbolNode, TokenNode

from guardagent.language.phrase import Phrase
from guardagent.language.tokens import Refusal, Token
from guardagent.resources import shipped

MAX_TOKENS = 2000
MAX_NESTING = 64
_KEPT_READINGS = 64  # the cheapest, of each phrase; so a sentence has its cheapest too
_MAX_STEPS = 80_000  # Earley parsing is cubic at worst, so a sentence gets a fixed allowance
_MAX_COMBINATIONS = 300_000

# Where a sentence reads in several ways, the cheapest that bind are meant, and those must agree. So words
# join the nearest list, a verb is a verb before it is a noun, a fixed phrase is not taken apart, and a
# declared fact comes before a guess at history.
_COSTS = {
    kind: cost
    for cost, kinds in {
        -9: "earlier_calls listing witness",
        -4: "approval ask_first needs ordering no_where",
        -3: "action window across",
        -2: "total each_call frequency timing time_tail same_as certain seen_last dated setting_of",
        -1: "recipient per negation only_tail despite quantified only link TRUTH PARTICLE SUCCEEDED NAMED",
        1: "joiner having place regardless among manner lacking",
        2: "object ban setting value_definition",
        3: "name category ingredient",
        4: "assent",
        5: "done",
        8: "statement",
        12: "happened",
        # These are tried only where no other reading binds.
        30: """demand wanted supplied confined cleft going quota flagged
            as_you switched excepting in_argument either_size
            SINGLE FURTHER LAST_ONLY LASTING STATE STATING EXEMPT BARRED SAYS THEY AGAIN""",
        34: "approving",
    }.items()
    for kind in kinds.split()
}

Tags = frozenset[str]


class Unparsed(Exception):
    """The grammar has no reading of the words."""


class _TooIntricate(Exception):
    pass


@dataclass(frozen=True, slots=True, eq=False)
class _Shape:
    """A phrase without its words, shared by all sentences with the same tags."""

    kind: str
    parts: tuple["_Shape", ...]
    start: int
    end: int


_Derivation = tuple[int, tuple[_Shape, ...]]  # with its cost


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
        terminals, rules, _ = grammar.compile(["sentence", "definition", "condition", "body_term"], set())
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

    def predictions(self, present: Tags) -> dict[Any, list[Any]]:
        """The productions that a sentence with these tags could complete, so that Lark tries no others."""
        waiting = [(rule, needs) for rule, terminals, needs in self.rules if terminals <= present]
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
def keyword_tags(word: str) -> Tags:
    grammar = _grammar()
    classes = (name for name, pattern in grammar.classes if pattern.fullmatch(word))
    return frozenset((*grammar.keywords.get(word, ()), *classes))


def parse(tokens: Sequence[Token], tags: Sequence[Tags], start: str) -> Iterator[list[Phrase]]:
    """The readings in groups of equal cost, cheapest first. Raises Unparsed if there is none."""
    check_size(tokens)
    try:
        groups = _shapes(tuple(tags), start)
    except _TooIntricate:
        raise Refusal(
            "this sentence can be read in too many ways", tokens, "split it, or group it with parentheses"
        ) from None
    if not groups:
        raise Unparsed
    return ([_filled(shape, tuple(tokens)) for shape in group] for group in groups)


def stumbling_block(tags: Sequence[Tags], start: str) -> int:
    """The position of the first token that no sentence could have there."""
    everything = frozenset(name for _, terminals, _ in _grammar().rules for name in terminals)
    lexer = _Tagged(tags)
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
    earley.predictions = _grammar().predictions(present)
    earley.term_matcher = lambda terminal, position: terminal.name in lexer.tags[position]
    earley.SymbolNode = CountedNode
    return earley.parse(lexer, start)


@lru_cache(maxsize=16384)
def _shapes(tags: tuple[Tags, ...], start: str) -> list[list[_Shape]]:
    try:
        root = _forest(_Tagged(tags), start, frozenset().union(*tags))
    except UnexpectedInput:
        return []
    by_cost = defaultdict(list)
    for cost, (shape,) in _derivations(root):
        by_cost[cost].append(shape)
    groups = list(by_cost.values())
    if sum(map(len, groups)) < _KEPT_READINGS:
        return groups
    if len(groups) == 1:
        raise _TooIntricate
    return groups[:-1]  # the last may have lost a reading that disagrees


def _derivations(root: Any) -> list[_Derivation]:
    """Walks the shared forest bottom-up without recursion, as a long list is a deep chain in it."""
    done: dict[int, list[_Derivation]] = {id(None): [(0, ())]}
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
            if combinations > _MAX_COMBINATIONS:
                raise _TooIntricate
            done[id(node)] = sorted(found, key=itemgetter(0))[:_KEPT_READINGS]
    return done[id(root)]


def _combined(
    node: Any, family: Any, done: dict[int, list[_Derivation]], shape: Callable[..., _Shape]
) -> Iterator[_Derivation]:
    rule = family.rule
    if isinstance(family.right, TokenNode):
        symbol = rule.expansion[node.s[1] - 1 if node.is_intermediate else -1]
        leaf = shape(symbol.name, (), node.end - 1, node.end)
        rights: list[_Derivation] = [(0, ()) if symbol.filter_out else (_COSTS.get(symbol.name, 0), (leaf,))]
    else:
        rights = done[id(family.right)]
    kind = str(rule.alias or rule.origin.name)
    for rank, (left_cost, left) in enumerate(done[id(family.left)], 1):
        for right_cost, right in rights[: _KEPT_READINGS // rank]:
            cost, parts = left_cost + right_cost, left + right
            if node.is_intermediate or kind[0] == "_" or (rule.options.expand1 and len(parts) == 1):
                yield cost, parts
            else:
                yield (
                    cost + _cost(kind, parts),
                    (shape(kind, parts, node.start, node.end),),
                )


def _cost(kind: str, parts: tuple[_Shape, ...]) -> int:
    if kind == "complements":
        return len(parts)
    if kind == "having" and parts[-1].parts and parts[-1].parts[0].kind == "quantity":
        return -1  # "a rate of at least 3 and at most 20" bounds one thing
    if kind == "exception":  # "except a or b" excepts both
        return -len(parts[-1].parts)
    return _COSTS.get(kind, 0)


def _filled(shape: _Shape, tokens: tuple[Token, ...]) -> Phrase:
    return Phrase(
        shape.kind, tuple(_filled(part, tokens) for part in shape.parts), tokens[shape.start : shape.end]
    )
