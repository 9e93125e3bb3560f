"""Reading the lines of an `example` block into a story."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, cast
from zoneinfo import ZoneInfo

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lark import PostLex

from guardagent.analysis.placeholders import completed
from guardagent.analysis.story import MOST_REPEATS, START, Turn
from guardagent.analysis.usage import judged_tools, names_read
from guardagent.language.diagnostics import Diagnostic, PolicyError
from guardagent.language.policy import Policy
from guardagent.logic.formula import REPLY, Sort
from guardagent.logic.rule import Span
from guardagent.resources import shipped
from guardagent.runtime.decision import Verdict
from guardagent.runtime.facts import FactError, Facts
from guardagent.tools.tool import InvalidArguments, Parameter, Tool

FORM = "a line starts with given, at, wait, after, allow, deny or ask, as in: deny refund(amount: 500)"
_NUMBER = re.compile(r"-?[$€£]?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?")
_LITERALS = {"true": True, "false": False, "null": None}
_MOST_NESTING = 30

Node = Tree[Token] | Token


class _Mistake(Exception):
    def __init__(self, message: str, at: Token, hint: str = "", near: Iterable[str] = ()) -> None:
        self.message, self.at, self.hint, self.near = message, at, hint, tuple(near)


class _Brackets(PostLex):
    always_accept = ("_NL",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        opened: list[Token] = []
        for token in stream:
            if token.type in ("LPAR", "LSQB", "LBRACE"):
                opened.append(token)
            elif token.type in ("RPAR", "RSQB", "RBRACE"):
                opened = opened[:-1]
            if len(opened) > _MOST_NESTING:
                raise _Mistake(f"this is over the limit of {_MOST_NESTING} levels of brackets", token)
            if not (opened and token.type == "_NL"):
                yield token
        if opened:
            raise _Mistake("this bracket is never closed", opened[-1])


@cache
def _parser() -> Lark:
    return Lark.open(str(shipped("grammars", "examples.lark")), parser="lalr", postlex=_Brackets())


def read_story(policy: Policy, text: str, span: Span, start: datetime = START) -> list[Turn]:
    """The calls in `text`, whose first line is at `span`. Raises PolicyError."""
    reader, mistakes = _Reader(policy, span, start), []
    try:
        lines = _lines(text)
    except _Mistake as mistake:
        lines, mistakes = [], [mistake]
    for line in lines:
        try:
            getattr(reader, line.data)(*line.children)
        except _Mistake as mistake:
            mistakes.append(mistake)
    if mistakes:
        source = [*text.split("\n"), ""]
        raise PolicyError(
            Diagnostic(one.message, reader.place(one.at), source[(one.at.line or 1) - 1], one.hint, one.near)
            for one in mistakes
        )
    return reader.turns


@lru_cache(maxsize=256)  # an editor reads every block again at each keystroke
def _lines(text: str) -> list[Tree[Token]]:
    try:
        return cast(list[Tree[Token]], _parser().parse(f"{text}\n").children)
    except UnexpectedInput as error:
        rest = text[error.pos_in_stream or 0 :].split("\n")[0].split()
        message = f"'{rest[0][:40]}' cannot be read here" if rest else "this line ends too soon"
        at = Token("", rest[0] if rest else "", line=error.line, column=error.column)
        raise _Mistake(message, at, f"{FORM}. Quote any text that holds a comma or a bracket") from error


def _unknown(name: Token, complaint: str, known: Iterable[str], shown: str = "{}") -> _Mistake:
    near = [shown.format(match) for match in get_close_matches(name.strip("[]"), list(known), n=2)]
    return _Mistake(
        f"'{name}' {complaint}", name, (near and f"did you mean {' or '.join(near)}?") or "", near
    )


class _Reader:
    """Has a method for each kind of line."""

    def __init__(self, policy: Policy, span: Span, start: datetime) -> None:
        self.turns: list[Turn] = []
        self._policy, self._span = policy, span
        self._tools = judged_tools(policy)
        self._setting = Turn("", {}, time=start)

    def place(self, token: Token) -> Span:
        return Span(
            self._span.path, self._span.line + (token.line or 1) - 1, (token.column or 1) - 1, len(token)
        )

    def given(self, *pairs: Tree[Token]) -> None:
        facts = dict(self._setting.facts)
        for name, (key, node) in _named(pairs).items():
            if (sort := self._policy.facts.get(name)) is None:
                raise _unknown(key, "is not a fact of this policy", self._policy.facts)
            expected = Parameter(name, "string" if sort is Sort.TEXT else sort.value)
            facts[name] = None if str(node).lower() == "unknown" else _value(node, expected)
            try:
                Facts(self._policy.facts).updated({name: facts[name]})
            except FactError as error:
                raise _Mistake(str(error), key) from error
        known = {name: value for name, value in facts.items() if value is not None}
        self._setting = replace(self._setting, facts=known)

    def at(self, written: Token) -> None:
        try:
            time = datetime.fromisoformat(written)
        except ValueError as error:
            raise _Mistake(f"'{written}' is not a time", written, "write it as 2030-01-07 09:30") from error
        self._set_time(time if time.tzinfo else time.replace(tzinfo=ZoneInfo(self._policy.zone)), written)

    def wait(self, count: Token, unit: Token) -> None:
        self._set_time(self._setting.time, count, **{f"{unit.lower().removesuffix('s')}s": int(count)})

    def _set_time(self, time: datetime, at: Token, **later: int) -> None:
        try:
            self._setting = replace(self._setting, time=time.astimezone(START.tzinfo) + timedelta(**later))
        except OverflowError as error:
            raise _Mistake("this time is beyond the calendar", at) from error

    def new_conversation(self) -> None:
        self._setting = replace(self._setting, conversation=self._setting.conversation + 1)

    def turn(self, verb: Token, name: Token, *parts: Tree[Token]) -> None:
        tool = self._tools.get(name) or (self._tools[REPLY] if name == "reply" else None)
        if tool is None:
            raise _unknown(name, "is not a tool", self._policy.tools)
        turn = replace(
            self._setting,
            tool=tool.name,
            args=self._arguments(tool, name, _named(part for part in parts if part.data == "pair")),
            verdict=None if verb.lower() == "after" else cast(Verdict, verb.lower()),
            span=self.place(verb),
        )
        for part in parts:
            turn = self._qualified(turn, part, verb)
        self.turns.append(turn)

    def _arguments(self, tool: Tool, at: Token, pairs: Mapping[str, tuple[Token, Node]]) -> dict[str, Any]:
        """A wrong argument is an error here, or `deny` would pass for the wrong reason."""
        for name, (key, _) in pairs.items():
            if name not in tool.parameters:
                raise _unknown(key, f"is not an argument of {tool.name}", tool.parameters)
        args = {name: _value(node, tool.parameters[name]) for name, (_, node) in pairs.items()}
        args = dict(completed(args, dict(tool.schema), *names_read(self._policy, tool.name)))
        if absent := [name for name, one in tool.parameters.items() if one.required and name not in args]:
            raise _Mistake(f"give {absent[0]}: {tool.name} requires it, and the rules read it", at)
        try:
            tool.validate(args)
        except InvalidArguments as error:
            raise _Mistake(f"{tool.name} does not take these arguments: {error}", at) from error
        return args

    def _qualified(self, turn: Turn, part: Tree[Token], verb: Token) -> Turn:
        tokens = cast(list[Token], part.children)
        runs = turn.verdict in (None, "allow")
        if part.data in ("fails", "result") and not runs:
            raise _Mistake(f"a call that gets '{verb}' does not run, so it has no result", verb)
        match part.data:
            case "approval":
                return replace(turn, approvals=(*turn.approvals, _text(tokens[0]) if tokens else ""))
            case "times" if not 1 <= int(tokens[0]) <= MOST_REPEATS:
                raise _Mistake(f"a call can be repeated from 1 to {MOST_REPEATS:,} times", tokens[0])
            case "times":
                return replace(turn, times=int(tokens[0]))
            case "rules" if runs:
                raise _Mistake("only 'deny' and 'ask' can name a rule", tokens[0])
            case "rules":
                return replace(turn, rules=(*turn.rules, *map(self._label, tokens)))
            case "fails":
                return replace(turn, ok=False)
            case "result":
                return replace(turn, result=_value(tokens[0], None))
        return turn

    def _label(self, written: Token) -> str:
        labels = {rule.label.lower(): rule.label for rule in self._policy.rules}
        if (label := labels.get(written[1:-1].strip().lower())) is None:
            raise _unknown(written, "is not the label of a rule", labels.values(), "[{}]")
        return label


def _named(pairs: Iterable[Tree[Token]]) -> dict[str, tuple[Token, Node]]:
    named: dict[str, tuple[Token, Node]] = {}
    for pair in pairs:
        key, node = cast(Token, pair.children[0]), pair.children[1]
        if _text(key) in named:
            raise _Mistake(f"'{key}' is given twice", key)
        named[_text(key)] = key, node
    return named


def _text(token: Token) -> str:
    if token.type != "QUOTED":
        return str(token)
    try:
        return str(json.loads(token, strict=False)) if token[0] == '"' else token[1:-1]
    except ValueError as error:
        hint = "double the backslash, or put the text in `backticks`"
        raise _Mistake("this text has a backslash that escapes nothing", token, hint) from error


def _value(node: Node, expected: Parameter | None) -> Any:
    """Unquoted words are text where the schema asks for text, and otherwise what they look like."""
    items = expected.items if expected else None
    if isinstance(node, Tree):
        if node.data == "list":
            return [_value(child, items) for child in node.children]
        fields, pairs = expected.fields if expected else {}, cast(list[Tree[Token]], node.children)
        return {name: _value(inner, fields.get(name, items)) for name, (_, inner) in _named(pairs).items()}
    kind, word = expected.type if expected else "any", node.lower()
    if node.type == "QUOTED" or (kind == "string" and word != "null"):
        return _text(node)
    if kind == "boolean" and word in ("yes", "no"):
        return word == "yes"
    if _NUMBER.fullmatch(node):
        return json.loads(re.sub("[$€£]", "", node))
    return _LITERALS.get(word, str(node))
