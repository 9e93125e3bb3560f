"""Walks the tree of one text, and reports each simple command in its setting."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Protocol

from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.listing import word_set
from guardagent.kinds.pattern import Unreadable
from guardagent.kinds.shell.documents import Document
from guardagent.kinds.shell.expansion import Expander
from guardagent.kinds.shell.script import Command, Redirect, Script, Stage, Word
from guardagent.kinds.shell.syntax import (
    EXPANSIONS,
    SIMPLE_COMMANDS,
    Span,
    check_gaps,
    descendants,
    is_well_formed,
    spans_of,
)
from guardagent.kinds.shell.variables import Variables

if TYPE_CHECKING:
    from tree_sitter import Node, Tree

DEEPEST = 64
KEYWORDS = word_set("if then elif else fi for select while until do done case esac function { }")
_MOST_TURNS, _LONGEST_UNROLLED = 16, 10_000
_WORDS = word_set("word concatenation string raw_string ansi_c_string translated_string number")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=", re.ASCII)
_ENDS_STATEMENT = re.compile(r"[ \t]*(?:[;\n]|&&)")


class Setting(NamedTuple):
    """What a node inherits from those around it."""

    values: MutableMapping[str, Word]  # of the variables that the command line itself has set
    stages: tuple[Stage, ...] = ()
    wrapper: Command | None = None
    is_sure: bool = True
    is_last: bool = True  # its status is the command line's
    is_fed: bool = False
    fed_by: Stage | None = None  # where all of its input comes from, if that is known
    depth: int = 0
    turns: int = 1  # how often the loops around it have it read
    redirects: tuple[Redirect, ...] = ()
    trailing: tuple[Span, ...] = ()  # arguments that stand after a redirection

    def inner(self) -> "Setting":
        """The setting of a block or a substitution in this one."""
        if self.depth >= DEEPEST:
            raise Unreadable(f"it nests commands more than {DEEPEST} deep")
        is_fed = self.is_fed or bool(self.redirects)
        return self._replace(depth=self.depth + 1, is_fed=is_fed, fed_by=None, redirects=(), trailing=())


class Listener(Protocol):
    script: Script
    variables: Variables

    def read(self, text: str, setting: Setting) -> None: ...
    def add(self, words: tuple[Word, ...], assignments: tuple[Word, ...], setting: Setting) -> None: ...
    def spend(self, characters: int, words: int = 0) -> None: ...
    def new_pipeline(self) -> int: ...


Steps = Iterator[tuple["Node", Setting]]


@dataclass
class Walk:
    listener: Listener
    text: str
    documents: Mapping[int, Document]
    _statements: set[int] = field(default_factory=set)  # where those of the outermost level start

    def walk(self, tree: "Tree", setting: Setting) -> None:
        """It keeps its own stack, since a long list is a deep tree."""
        if not setting.depth and "$" in self.text:
            self._statements = {
                node.start_byte for node in tree.root_node.children if not self._is_in_background(node)
            }
        pending = [(tree.root_node, setting)]
        while pending:
            pending += reversed(list(self._visit(*pending.pop())))

    def _is_in_background(self, statement: "Node") -> bool:
        return self.text[statement.end_byte : statement.end_byte + 99].lstrip(" \t").startswith("&")

    def _visit(self, node: "Node", setting: Setting) -> Steps:
        kind = node.type
        if kind in SIMPLE_COMMANDS or kind == "variable_assignment":
            yield from self._command(node, setting)
        elif kind in ("redirected_statement", "file_redirect"):
            yield from self._redirected(node, setting)
        elif kind == "pipeline":
            yield from self._pipeline(node, setting)
        elif kind in ("program", "list", "negated_command"):
            yield from self._sequence(node, setting)
        elif kind == "comment":
            if node.start_byte and self.text[node.start_byte - 1] not in " \t\n;&|(":
                raise Unreadable("it is unclear whether its `#` starts a comment")
        elif kind in _WORDS:
            self.listener.script.loose_words += self._words([node.byte_range], self._expander(node, setting))
        elif kind in EXPANSIONS or not node.child_count or node.children[0].type == "((":
            self.listener.script.is_plain = False
            self._expander(node, setting).scan(*node.byte_range)
        else:
            yield from self._block(node, setting)

    def _sequence(self, node: "Node", setting: Setting) -> Steps:
        """The tree hangs the last command's redirections on the whole sequence, so they are passed down."""
        parts = node.named_children
        if len(parts) < 2:
            yield from ((part, setting) for part in parts)
            return
        is_and = node.type == "list" and any(child.type == "&&" for child in node.children)
        earlier = setting._replace(redirects=(), trailing=(), is_last=setting.is_last and is_and)
        if node.type == "list" and not (is_and and setting.is_last):
            setting = setting._replace(is_sure=False)
        last = next((part for part in reversed(parts) if part.type != "comment"), None)
        yield from ((part, setting if part == last else earlier) for part in parts)

    def _pipeline(self, node: "Node", setting: Setting) -> Steps:
        """The tree may nest one pipeline in another, which keeps the order of their commands."""
        number, parts = self.listener.new_pipeline(), node.named_children
        inner, place = setting._replace(redirects=()).inner(), 0
        for part in parts:
            own = inner._replace(stages=(*setting.stages, (number, place)), fed_by=setting.fed_by)
            if place:
                own = own._replace(is_fed=True, fed_by=(number, place - 1))
            if part == parts[-1]:
                own = own._replace(redirects=setting.redirects, trailing=setting.trailing)
            place += part.type != "comment"
            yield part, own

    def _block(self, node: "Node", setting: Setting) -> Steps:
        self.listener.script.is_plain = False
        if setting.trailing:
            raise Unreadable("it has words after the end of a block")
        if setting.redirects:
            self.listener.add((), (), setting)
        if node.type != "binary_expression":  # a long sum is a deep tree too
            setting = setting.inner()._replace(is_last=False)
        if node.type not in ("subshell", "compound_statement"):
            setting = setting._replace(is_sure=False)
        if node.type == "function_definition":
            self.listener.script.functions.add(self._source(node.child_by_field_name("name")))
            setting = setting._replace(is_fed=True)
        body = node.child_by_field_name("body") if node.type.endswith("for_statement") else None
        if body and node.type == "c_style_for_statement":
            self._expander(node, setting).scan(node.start_byte, body.start_byte, is_arithmetic=True)
        else:
            yield from ((part, setting) for part in node.named_children if part != body)
        if body:
            yield from ((body, turn) for turn in self._turns(node, setting))

    def _turns(self, loop: "Node", setting: Setting) -> list[Setting]:
        """A loop over a few known words is read once for each."""
        name, nodes = self._source(loop.child_by_field_name("variable")), loop.children_by_field_name("value")
        is_static = nodes and not re.search("[$`(]", self.text[nodes[0].start_byte : nodes[-1].end_byte])
        if is_static and self.listener.variables.is_set_once(name):
            words = self._words(spans_of(nodes), self._expander(loop, setting))
            if (
                0 < (turns := len(words) * setting.turns) <= _MOST_TURNS
                and len(self.text) < _LONGEST_UNROLLED
            ):
                return [
                    setting._replace(values=ChainMap({name: word}, setting.values), turns=turns)
                    for word in words
                ]
        return [setting]

    def _command(self, node: "Node", setting: Setting) -> Steps:
        children = [node] if node.type == "variable_assignment" else node.children
        check_gaps(self.text, children)
        number = self.listener.new_pipeline()
        redirects, nodes, spans = list(setting.redirects), [], list(setting.trailing)
        for child in children:
            if child.type == "file_redirect":
                redirects.append(self._redirect(child, self._expander(child, setting, number), spans))
            elif child.type == "subshell":
                yield child, setting.inner()
            elif child.type == "variable_assignment" and child.children[-1].type == "array":
                yield child.children[-1], setting.inner()
            else:
                nodes.append(child)
        spans = sorted(spans + spans_of(nodes))
        program = next(
            (i for i, span in enumerate(spans) if not _ASSIGNMENT.match(self.text, *span)), len(spans)
        )
        if program < len(spans) and self.text[slice(*spans[program])] in KEYWORDS:
            raise Unreadable("it is not a well-formed shell command")
        expander = self._expander(node, setting, number)
        assignments, words = self._words(spans[:program], expander), self._words(spans[program:], expander)
        if node.type == "variable_assignment" and len(assignments) == 1:
            self._note(node, assignments[0], setting)
        if expander.has_run or len(redirects) > len(setting.redirects):
            setting = setting._replace(redirects=tuple(redirects), stages=(*setting.stages, (number, 1)))
        self.listener.add(words, assignments, setting)

    def _note(self, node: "Node", assignment: Word, setting: Setting) -> None:
        """Remember a value that is certain to hold for the rest of the command line."""
        name, _, value = assignment.text.partition("=")
        is_certain = node.start_byte in self._statements and _ENDS_STATEMENT.match(self.text, node.end_byte)
        if is_certain and not assignment.is_dynamic and self.listener.variables.is_set_once(name):
            setting.values[name] = Word(value)

    def _redirected(self, node: "Node", setting: Setting) -> Steps:
        body = node.child_by_field_name("body")
        parts = [node] if node.type == "file_redirect" else node.children
        check_gaps(self.text, parts)
        number, trailing = self.listener.new_pipeline(), list(setting.trailing)
        redirects, has_run = [], False
        for part in parts:
            if part != body:
                expander = self._expander(part, setting, number)
                redirects.append(self._redirect(part, expander, trailing))
                has_run |= expander.has_run
        own = setting._replace(redirects=(*redirects, *setting.redirects), trailing=tuple(trailing))
        if has_run:
            own = own._replace(stages=(*setting.stages, (number, 1)))
        if body:
            yield body, own
        else:
            self.listener.add(self._words(trailing, self._expander(node, setting)), (), own)

    def _redirect(self, node: "Node", expander: Expander, trailing: list[Span]) -> Redirect:
        """The arguments that the tree files under the redirection are added to `trailing`."""
        if node.type != "file_redirect":
            raise Unreadable("it is unclear where its here-document ends")
        token, *rest = (child for child in node.children if child.type != "file_descriptor")
        check_gaps(self.text, rest)
        spans = spans_of(rest)
        target = None if token.type.endswith("-") or not spans else spans.pop(0)
        trailing += spans
        if document := self.documents.get(token.start_byte):
            body = document.start, document.end
            return Redirect(
                "<<", expander.document(*body) if document.is_expanded else Word(self.text[slice(*body)])
            )
        operator = self.text[token.start_byte : target[0] if target else token.end_byte].rstrip(" \t")
        if operator.strip("<>&|-"):
            raise Unreadable("it is not a well-formed shell command")
        targets = expander.words(*target) if target else [Word("")]
        return Redirect(operator, targets[0] if len(targets) == 1 else Word(ANYTHING))

    def _source(self, node: "Node | None") -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def _words(self, spans: list[Span], expander: Expander) -> tuple[Word, ...]:
        return tuple(word for span in spans for word in expander.words(*span))

    def _expander(self, node: "Node", setting: Setting, feeds: int | None = None) -> Expander:
        """What a substitution prints is fed to its command, as through the pipeline numbered `feeds`."""
        ends: dict[int, int] = {}

        def end_of(start: int) -> int:
            if not ends:
                ends[-1] = -1  # so that a node with none is searched only once
                ends.update(part.byte_range for part in descendants(node) if part.type in EXPANSIONS)
            return ends.get(start) or self._search_end(start)

        def run(text: str) -> None:
            self.listener.script.is_plain = False
            stages = setting.stages if feeds is None else (*setting.stages, (feeds, 0))
            self.listener.read(text, setting.inner()._replace(stages=stages, is_last=False, is_fed=True))

        return Expander(self.text, setting.values, self.listener.variables, end_of, run, self.listener.spend)

    def _search_end(self, start: int) -> int:
        """The tree omits some expansions, as in an indented here-document. One ends where it first parses."""
        closer, end = {"(": ")", "{": "}", "[": "]"}[self.text[start + 1]], start
        while end := self.text.find(closer, end) + 1:
            self.listener.spend(end - start)
            if is_well_formed(": " + self.text[start:end]):
                return end
        raise Unreadable("it leaves an expansion open")
