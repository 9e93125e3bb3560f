"""Walks a command line's tree and lists each command that it may run."""

import re
from collections import ChainMap, Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from guardagent.kinds.cache import remembered
from guardagent.kinds.globs import ANYTHING
from guardagent.kinds.pattern import Unreadable
from guardagent.kinds.shell.expansion import Expander
from guardagent.kinds.shell.script import Command, Redirect, Script, Stage, Word
from guardagent.kinds.shell.syntax import descendants, is_well_formed, parse
from guardagent.kinds.shell.wrappers import Code, wrapped

if TYPE_CHECKING:
    from tree_sitter import Node

DEEPEST = 64
_is_simple = re.compile(r"[ \t]*[\w./-]+(?:[ \t]+[\w./=:@,+%^~-]+)*+[ \t]*", re.ASCII).fullmatch
_KEYWORDS = frozenset(
    {
        "if",
        "then",
        "elif",
        "else",
        "fi",
        "for",
        "select",
        "while",
        "until",
        "do",
        "done",
        "case",
        "esac",
        "function",
    }
)
_SIMPLE_COMMANDS = (
    "command",
    "declaration_command",
    "unset_command",
    "variable_assignment",
    "variable_assignments",
)
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_WORDS = ("word", "concatenation", "string", "raw_string", "ansi_c_string", "translated_string", "number")
_EXPANSIONS = ("command_substitution", "process_substitution", "expansion", "arithmetic_expansion")
_STRAIGHT = ("program", "list", "pipeline", "redirected_statement", "subshell", "compound_statement")
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*(?:\[[^\]]*\])?\+?=", re.ASCII)
# With one of these, a variable can change without being named.
_SETS_VARIABLES = re.compile(
    r"\b(?:eval|source|read\w*|mapfile|declare|typeset|local|export|printf|let|getopts|unset|trap|IFS)\b|(?<!\S)\.\s|\(\(|\$\{!"
)
_FROM_ENVIRONMENT = {"HOME": Word("~"), "PWD": Word(".")}

Span = tuple[int, int]


class _Setting(NamedTuple):
    """What a node inherits from those around it."""

    variables: Mapping[str, Word]
    stages: tuple[Stage, ...] = ()
    wrapper: Command | None = None
    is_sure: bool = True
    is_last: bool = True  # its status is the command line's
    is_fed: bool = False
    depth: int = 0
    repeats: int = 1  # how often the loops around it are unrolled
    redirects: tuple[Redirect, ...] = ()
    trailing: tuple[Span, ...] = ()  # arguments that stand after a redirection

    def command(self, words: tuple[Word, ...], assignments: tuple[Word, ...] = ()) -> Command:
        return Command(
            words, assignments, self.redirects, self.stages, self.wrapper, self.is_sure, self.is_fed
        )

    def deeper(self) -> "_Setting":
        if self.depth >= DEEPEST:
            raise Unreadable(f"it nests commands more than {DEEPEST} deep")
        return self._replace(depth=self.depth + 1)


class _Reader:
    """Reads one command line and all that it hands to other shells."""

    def __init__(self, size: int) -> None:
        self.script = Script()
        self.numbers = count()
        self._allowance = 8 * size + 100_000
        self._feeders: dict[Stage, Command] = {}

    def spend(self, characters: int) -> None:
        """Nested text is read again at each level, so the total is capped to keep the time linear."""
        self._allowance -= characters
        if self._allowance < 0:
            raise Unreadable("it nests too much to be read")

    def read(self, text: str, setting: _Setting) -> None:
        self.spend(len(text) + 20)
        if ANYTHING in text:
            self.script.is_opaque = True
        elif _is_simple(text) and (words := text.split())[0] not in _KEYWORDS:
            self.add(setting.command(tuple(map(Word, words))), setting)
        else:
            _Walk(self, *parse(text)).walk(setting)

    def add(self, command: Command, setting: _Setting) -> None:
        self.script.commands.append(command)
        self.script.is_opaque |= command.has_vague_name
        feeder = None
        if command.stages:
            self._feeders[command.stages[-1]] = command
            feeder = self._feeders.get((command.stages[-1][0], command.stages[-1][1] - 1))
        for inner in wrapped(command, feeder):
            below = setting.deeper()._replace(
                variables={},
                wrapper=command,
                is_sure=command.is_sure and inner.is_sure,
                stages=command.stages,
                redirects=command.redirects,
                trailing=(),
            )
            if isinstance(inner, Code):
                self._read_code(
                    inner, below._replace(redirects=(), is_fed=command.is_fed or bool(command.redirects))
                )
            else:
                self.spend(len(inner.words) + 20)
                self.add(below.command(inner.words, inner.assignments), below)

    def _read_code(self, code: Code, setting: _Setting) -> None:
        try:
            self.read(code.text, setting._replace(variables=_environment(code.text)))
        except Unreadable:
            if not code.is_guess or self._allowance < 0:
                raise


def _environment(text: str) -> Mapping[str, Word]:
    return {} if "$" not in text or re.search(r"(?<![${])\b(?:HOME|PWD)\b", text) else _FROM_ENVIRONMENT


class _Walk:
    """One text's tree. It keeps its own stack, since a long list is a deep tree."""

    def __init__(self, reader: _Reader, text: str, root: "Node") -> None:
        self.reader, self.script, self.text, self.root = reader, reader.script, text, root
        self.pending: list[tuple[Node, _Setting]] = []
        self.assigned: dict[str, Word] = {}

    def walk(self, setting: _Setting) -> None:
        self.pending.append((self.root, setting))
        while self.pending:
            node, setting = self.pending.pop()
            self.pending += reversed(list(self._visit(node, setting)))

    def _visit(self, node: "Node", setting: _Setting) -> Iterator[tuple["Node", _Setting]]:
        kind = node.type
        if kind in _SIMPLE_COMMANDS:
            yield from self._command(node, setting)
        elif kind == "redirected_statement" or kind in _REDIRECTS:
            yield from self._redirected(node, setting)
        elif kind in ("program", "list", "pipeline", "negated_command"):
            yield from self._sequence(node, setting)
        elif kind == "comment":
            if node.start_byte and self.text[node.start_byte - 1] not in " \t\n;&|(":
                raise Unreadable("it is unclear whether its `#` starts a comment")
        elif kind in _WORDS:
            self.script.loose_words += self._expander(node, setting).words(*node.byte_range)
        elif kind in _EXPANSIONS or not node.child_count:
            self._expander(node, setting).scan(*node.byte_range)
        else:
            yield from self._compound(node, setting)

    def _sequence(self, node: "Node", setting: _Setting) -> Iterator[tuple["Node", _Setting]]:
        parts = node.named_children
        last = next((part for part in reversed(parts) if part.type != "comment"), None)
        earlier = setting._replace(redirects=(), trailing=()) if setting.redirects else setting
        if node.type == "pipeline":
            number, earlier, setting = next(self.reader.numbers), earlier.deeper(), setting.deeper()
            for position, part in enumerate(parts):
                base = setting if part == last else earlier
                yield (
                    part,
                    base._replace(
                        stages=(*setting.stages, (number, position)), is_fed=base.is_fed or position > 0
                    ),
                )
            return
        if node.type == "list":
            is_and = any(child.type == "&&" for child in node.children)
            earlier = earlier._replace(is_last=setting.is_last and is_and)
            setting = setting._replace(is_sure=setting.is_sure and is_and and setting.is_last)
        elif len(parts) > 1:
            earlier = earlier._replace(is_last=False)
        for part in parts:
            yield part, setting if part == last else earlier

    def _compound(self, node: "Node", setting: _Setting) -> Iterator[tuple["Node", _Setting]]:
        self.script.is_plain = False
        if setting.trailing:
            raise Unreadable("it has words after the end of a block")
        if setting.redirects:
            self.reader.add(Command((), redirects=setting.redirects), setting)
        if node.type != "binary_expression":
            setting = setting.deeper()
        setting = setting._replace(
            is_sure=setting.is_sure and node.type in _STRAIGHT,
            is_last=False,
            redirects=(),
            is_fed=setting.is_fed or bool(setting.redirects) or node.type == "function_definition",
        )
        body = node.child_by_field_name("body") if node.type == "for_statement" else None
        yield from ((part, setting) for part in node.named_children if part != body)
        if body:
            yield from ((body, turn) for turn in self._turns(node, setting))

    def _turns(self, loop: "Node", setting: _Setting) -> list[_Setting]:
        """A loop over a few known words is read once for each."""
        name, nodes = self._source(loop.child_by_field_name("variable")), loop.children_by_field_name("value")
        if (
            nodes
            and self._is_set_once(name)
            and not re.search("[$`(]", self.text[nodes[0].start_byte : nodes[-1].end_byte])
        ):
            values = [
                word for span in self._spans(nodes) for word in self._expander(loop, setting).words(*span)
            ]
            if 0 < len(values) * setting.repeats <= 16:
                repeats = len(values) * setting.repeats
                return [
                    setting._replace(variables={**setting.variables, name: value}, repeats=repeats)
                    for value in values
                ]
        return [setting]

    @cached_property
    def _namings(self) -> Mapping[str, int]:
        """How often each name stands in the text other than to be read."""
        if _SETS_VARIABLES.search(re.sub(r"""[\\'"]""", "", self.text)):
            return {}
        return Counter(re.findall(r"\$\w+|\$\{\w+\}|-\w+|(\w+)", self.text))

    def _is_set_once(self, name: str) -> bool:
        return self._namings.get(name) == 1 and name not in ("_", "REPLY", "PWD", "OLDPWD", "BASH_REMATCH")

    def _source(self, node: "Node | None") -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def _spans(self, nodes: list["Node"]) -> list[Span]:
        """The extent of each word. The tree may hold one word as several nodes that touch."""
        spans: list[Span] = []
        for start, end in (node.byte_range for node in nodes):
            if spans and spans[-1][1] == start:
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _check_one_line(self, nodes: list["Node"]) -> None:
        for left, right in zip(nodes, nodes[1:], strict=False):  # noqa: RUF007
            if self.text[left.end_byte : right.start_byte].strip(" \t"):
                raise Unreadable("it is unclear where one of its commands ends")

    def _command(self, node: "Node", setting: _Setting) -> Iterator[tuple["Node", _Setting]]:
        children = [node] if node.type == "variable_assignment" else node.children
        self._check_one_line(children)
        # What a substitution prints is fed to its command, as through a pipe.
        number = next(self.reader.numbers)
        expander = self._expander(node, setting, number)
        redirects, nodes, spans = list(setting.redirects), [], list(setting.trailing)
        for child in children:
            if child.type in _REDIRECTS:
                redirect, trailing = self._redirect(child, self._expander(child, setting, number))
                redirects.append(redirect)
                spans += trailing
            elif child.type == "subshell" or (
                child.type == "variable_assignment" and child.children[-1].type == "array"
            ):
                yield (
                    child.children[-1] if child.type != "subshell" else child,
                    setting._replace(redirects=(), trailing=()),
                )
            else:
                nodes.append(child)
        spans = sorted(spans + self._spans(nodes))
        program = next(
            (i for i, span in enumerate(spans) if not _ASSIGNMENT.match(self.text, *span)), len(spans)
        )
        assignments = tuple(word for span in spans[:program] for word in expander.words(*span))
        words = tuple(word for span in spans[program:] for word in expander.words(*span))
        if words and self.text[slice(*spans[program])] in _KEYWORDS:
            raise Unreadable("it is not a well-formed shell command")
        if node.type == "variable_assignment" and setting.wrapper is None and len(assignments) == 1:
            self._note(node, assignments[0])
        stages = ((number, 1), *setting.stages)
        self.reader.add(
            Command(
                words, assignments, tuple(redirects), stages, setting.wrapper, setting.is_sure, setting.is_fed
            ),
            setting,
        )

    def _note(self, node: "Node", assignment: Word) -> None:
        """Remember a value that is certain to hold for the rest of the command line."""
        name, _, value = assignment.text.partition("=")
        is_statement = not self.text[node.end_byte : node.end_byte + 9].lstrip(" \t").startswith(
            ("|", "&")
        ) or self.text[node.end_byte : node.end_byte + 9].lstrip(" \t").startswith("&&")
        if (
            node.start_byte in self._statement_starts
            and is_statement
            and not assignment.is_dynamic
            and self._is_set_once(name)
        ):
            self.assigned[name] = Word(value)

    @cached_property
    def _statement_starts(self) -> frozenset[int]:
        statements = self.root.children
        following = [*statements[1:], None]
        return frozenset(
            node.start_byte
            for node, after in zip(statements, following, strict=True)
            if not (after and after.type == "&")
        )

    def _redirected(self, node: "Node", setting: _Setting) -> Iterator[tuple["Node", _Setting]]:
        body = node.child_by_field_name("body")
        parts = [node] if node.type in _REDIRECTS else node.children
        self._check_one_line(parts)
        redirects, trailing, continuations = list(setting.redirects), list(setting.trailing), []
        number = next(self.reader.numbers)
        parts = [part for part in parts if part != body]
        for part in parts:
            if part.type == "heredoc_redirect":
                # The rest of the line hangs below a here-document.
                rest = [
                    child
                    for child in part.named_children
                    if not child.type.startswith("heredoc_") and child.type != "file_descriptor"
                ]
                arguments = part.children_by_field_name("argument")
                parts += [child for child in rest if child.type in _REDIRECTS]
                trailing += self._spans(arguments)
                continuations += [
                    child for child in rest if child.type not in _REDIRECTS and child not in arguments
                ]
            redirect, words = self._redirect(part, self._expander(part, setting, number))
            redirects.append(redirect)
            trailing += words
        fed = (
            setting._replace(stages=(*setting.stages, (number, 1))).deeper()
            if continuations or "(" in self.text[parts[0].start_byte : node.end_byte]
            else setting
        )
        inner = fed._replace(redirects=tuple(redirects), trailing=tuple(trailing))
        if body:
            yield body, inner
        else:
            words = tuple(word for span in trailing for word in self._expander(node, setting).words(*span))
            self.reader.add(inner.command(words), setting)
        for continuation in continuations:
            stages = (*setting.stages, (number, 2)) if continuation.type == "pipeline" else setting.stages
            yield (
                continuation,
                setting._replace(stages=stages, is_sure=False, is_fed=True, redirects=(), trailing=()),
            )

    def _redirect(self, node: "Node", expander: Expander) -> tuple[Redirect, list[Span]]:
        """A redirection, and the arguments that the tree files under it."""
        if node.type == "heredoc_redirect":
            return Redirect("<<", self._document(node, expander)), []
        self._check_one_line(node.children)
        operator, *rest = [child for child in node.children if child.type != "file_descriptor"]
        spans = self._spans(rest)
        if operator.type.endswith("-") or not spans:
            return Redirect(operator.type, Word("")), spans
        targets = expander.words(*spans[0])
        return Redirect(operator.type, targets[0] if len(targets) == 1 else Word(ANYTHING)), spans[1:]

    def _document(self, node: "Node", expander: Expander) -> Word:
        """The body of a here-document. Its end is found again here, by the shell's own rule."""
        parts = {child.type: child for child in node.children}
        delimiter = self._source(parts["heredoc_start"])
        bare = re.fullmatch(r"""\\?([\w.-]+)|'([^'\\\n]+)'|"([^"\\\n]+)\"""", delimiter)
        line = [child for child in node.children if child.type not in ("heredoc_body", "heredoc_end")]
        self._check_one_line(line)
        start = self.text.find("\n", line[-1].end_byte) + 1
        after = self.text[parts["heredoc_start"].end_byte :][:1]
        if bare and start and not self.text[line[-1].end_byte : start].strip() and after in " \t\r\n|&><":
            closing = (
                "^"
                + r"\t*" * ("<<-" in parts)
                + re.escape(bare[bare.lastindex or 0] + "\r" * (after == "\r"))
            )
            found = re.compile(closing + "$", re.MULTILINE).search(self.text, start)
            if found and found.end() - (after == "\r") == node.end_byte:
                if delimiter[0] in "\\'\"":
                    return Word(self.text[start : found.start()])
                if not re.search(r"\\\n", self.text[start : found.start()]) or not re.search(
                    closing + r"$|\$\\\n|\\\n\Z",
                    self.text[start : found.start()].replace("\\\n", "")
                    + self.text[found.start() - 2 : found.start()]
                    * self.text.endswith("\\\n", 0, found.start()),
                    re.MULTILINE,
                ):
                    return expander.document(start, found.start())
        raise Unreadable("it is unclear where its here-document ends")

    def _expander(self, node: "Node", setting: _Setting, feeds: int | None = None) -> Expander:
        ends: dict[int, int] = {}

        def end_of(start: int) -> int:
            if not ends:
                ends[-1] = -1
                ends.update(part.byte_range for part in descendants(node) if part.type in _EXPANSIONS)
            return ends.get(start) or self._search_end(start)

        def run(text: str) -> None:
            self.script.is_plain = False
            stages = setting.stages if feeds is None else ((feeds, 0), *setting.stages)
            variables = variables_here if not text or not _SETS_VARIABLES.search(text) else {}
            self.reader.read(
                text,
                setting.deeper()._replace(
                    variables=variables, stages=stages, is_last=False, is_fed=True, redirects=(), trailing=()
                ),
            )

        variables_here = ChainMap(self.assigned, setting.variables) if self.assigned else setting.variables
        return Expander(self.text, variables_here, end_of, run)

    def _search_end(self, start: int) -> int:
        """The tree omits some expansions, as in an indented here-document. One ends where it first parses."""
        closer, end = {"(": ")", "{": "}", "[": "]"}[self.text[start + 1]], start
        while end := self.text.find(closer, end) + 1:
            self.reader.spend(end - start + 20)
            if is_well_formed(": " + self.text[start:end]):
                return end
        raise Unreadable("it leaves an expansion open")


@remembered
def read_script(text: str) -> Script:
    if ANYTHING in text:
        raise Unreadable("a shell command cannot hold a NUL character")
    reader = _Reader(len(text))
    reader.read(text, _Setting(_environment(text)))
    return reader.script
