"""Parses with tree-sitter-bash, steering it round the places where it reads differently from bash.

It is given a mask of the text, of equal length, with `_` for what it would take for more than part of a word.
The tree gives the structure. Words are then read from the text itself, which also checks their extent.
"""

import re
import threading
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from guardagent.kinds.pattern import Unreadable

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

Span = tuple[int, int]

SIMPLE_COMMANDS = ("command", "declaration_command", "unset_command", "variable_assignments")
REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")

_MISREAD = re.compile(
    r"""(?=[^\w ])(?:
      (?P<kept> \\['\n] | \$[${\[] | <<-?[ \t]{0,9}\\[A-Za-z] )
    | \\(?:.|\Z)                                # it takes `\rm` on a new line for one more argument
    | [^\t\n\r -~] | \r(?!\n|\Z)                # it takes form feeds and the like for spaces
    | \{(?=[^\s(<>]) | (?<=[^\s;&|()])\{        # it takes `{a,b}` for a block
    | \$(?![\w(@*\#?!'-])                       # a lone `$` swallows the next word
    | (?<![^\s;&|(!`])\[(?=[ \t])               # `[` is a command like any other
    | (?<=[ \t])-(?=[ \t]{1,9}[0-9]?<)          # it drops the `-` of `python - <<END`
    | `[\w ./+%-]{1,200}`                       # it joins two substitutions that a space parts
    )""",
    re.VERBOSE | re.ASCII,
)
_COMPARISON = re.compile(r"(?<=[ \t])=(?=[=~])")
_TIMED_BLOCK = re.compile(r"(?<![^\s;&|(])time(?= +(?:[{(]|(?:if|for|while|until) ))")
_QUOTING = ("raw_string", "ansi_c_string", "comment", "heredoc_body")
_DELIMITER = re.compile(r"""(?:\\?([\w.-]+)|'([^'\\\n]+)'|"([^"\\\n]+)")(?=[ \t\r\n|&><])""")
_MOST_PASSES = 8
_parsers = threading.local()


def _parser() -> "Parser":
    if not hasattr(_parsers, "bash"):
        import tree_sitter
        import tree_sitter_bash

        _parsers.bash = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    parser: Parser = _parsers.bash
    return parser


def _mask(text: str) -> bytearray:
    mask = _MISREAD.sub(lambda found: found["kept"] or "_" * len(found[0]), text)
    if "[[" not in mask and "((" not in mask:
        mask = _COMPARISON.sub("_", mask)
    if "time " in mask:
        mask = _TIMED_BLOCK.sub("    ", mask)
    return bytearray(mask + "\n", "ascii")


def _tree(mask: bytearray) -> "Node":
    return _parser().parse(bytes(mask)).root_node


def is_well_formed(text: str) -> bool:
    return not _tree(_mask(text)).has_error


def parse(text: str) -> tuple[str, "Node"]:
    """The text with continued lines joined, and its tree."""
    mask = _mask(text)
    for _ in range(_MOST_PASSES):
        root = _tree(mask)
        if "\\\n" in text and (joined := _without_continuations(text, root)) != text:
            text, mask = joined, _mask(joined)
        elif "\n" in text and "|" in text and (ends := list(_missed_ends(mask, root))):
            for end in ends:
                mask[end] = ord(";")
        elif root.has_error:
            break
        else:
            return text, root
    raise Unreadable("it is not a well-formed shell command")


def descendants(root: "Node") -> Iterator["Node"]:
    """The node and all below it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def _without_continuations(text: str, root: "Node") -> str:
    pieces, done = [], 0
    quoting = [
        (node.start_byte, node.end_byte + (node.type == "comment"))
        for node in descendants(root)
        if node.type in _QUOTING
    ]
    for start, end in [*quoting, (len(text), len(text))]:
        if start >= done:
            pieces += [re.sub(r"(\\[^\n])|\\\n", r"\1", text[done:start]), text[start:end]]
            done = end
    return "".join(pieces)


def _missed_ends(mask: bytearray, root: "Node") -> Iterator[int]:
    """After a pipeline of three commands, it may read on past the end of the line."""
    for node in descendants(root):
        if node.type in (*SIMPLE_COMMANDS, "redirected_statement", "file_redirect"):
            for left, right in pairwise(node.children):
                if right.type == "comment" and left.type != "comment" and right.start_byte > left.end_byte:
                    yield left.end_byte
                elif (
                    left.type != "comment" and (end := mask.find(b"\n", left.end_byte, right.start_byte)) >= 0
                ):
                    yield end


def spans_of(nodes: Sequence["Node"]) -> list[Span]:
    """The extent of each word. The tree may hold one word as several nodes that touch."""
    spans: list[Span] = []
    for start, end in (node.byte_range for node in nodes):
        if spans and spans[-1][1] == start:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def check_gaps(text: str, nodes: Sequence["Node"]) -> None:
    """Only blanks may part the pieces of one command. Anything else is something that the tree has lost."""
    for left, right in pairwise(nodes):
        if text[left.end_byte : right.start_byte].strip(" \t"):
            raise Unreadable("it is unclear where one of its commands ends")


def document_body(text: str, node: "Node") -> tuple[Span, bool]:
    """The extent of a here-document, found again by the shell's own rule, and whether it is expanded."""
    line = [child for child in node.children if child.type not in ("heredoc_body", "heredoc_end")]
    check_gaps(text, line)
    opening = next(child for child in line if child.type == "heredoc_start")
    delimiter = _DELIMITER.match(text, opening.start_byte)
    start = text.find("\n", line[-1].end_byte) + 1
    if delimiter and start and not text[line[-1].end_byte : start].strip():
        is_expanded, carriage = delimiter[0][0] not in "\\'\"", "\r" * text.startswith("\r", delimiter.end())
        indent = r"\t*" * any(child.type == "<<-" for child in line)
        closing = re.compile(
            f"^{indent}{re.escape(delimiter[delimiter.lastindex or 0])}(?={carriage}$)", re.MULTILINE
        )
        if (found := closing.search(text, start)) and found.end() == node.end_byte:
            # Joining continued lines must not make an earlier end, undo this one, or make a substitution.
            body = text[start : found.start()]
            joined = body.replace("\\\n", "")
            is_altered = joined != body and (
                closing.search(joined) or body.endswith("\\\n") or "$\\\n" in body
            )
            if not (is_expanded and is_altered):
                return (start, found.start()), is_expanded
    raise Unreadable("it is unclear where its here-document ends")
