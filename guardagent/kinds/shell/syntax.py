"""Parses with tree-sitter-bash, steering it round the places where it reads differently from bash.

It parses a mask of the text, of equal length, in which each character that is only ever part of a word is `_`.
The tree gives the structure. Words are then read from the text itself, which also checks their extent.
"""

import re
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from guardagent.kinds.pattern import Unreadable

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_WORD_CHARACTERS = re.compile(
    r"""\\[^'\n]                                     # it takes `\r` at the start of a line for an argument
    | \\(?=\Z) | (?P<kept>\\['\n] | \$\$ | \$\{ | \$\[)
    | [^\t\n\r -~] | \r(?!\n|\Z)                      # it takes form feeds and the like for spaces
    | \{(?=[^\s(<>]) | (?<=[^\s;&|()])\{             # it takes `{a,b}` for a block
    | \$(?![\w(@*\#?!$'-])
    | (?<![^\s;&|(!`])\[(?=[ \t])                     # `[` is a command like any other
    """,
    re.VERBOSE | re.ASCII,
)
_COMPARISON = re.compile(r"(?<=[ \t])=(?=[=~])")
_QUOTING = ("raw_string", "ansi_c_string", "comment", "heredoc_body")
_parsers = threading.local()


def _parser() -> "Parser":
    if not hasattr(_parsers, "bash"):
        import tree_sitter
        import tree_sitter_bash

        _parsers.bash = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    parser: Parser = _parsers.bash
    return parser


def _tree(text: str) -> "Node":
    mask = _WORD_CHARACTERS.sub(lambda found: found["kept"] or "_" * len(found[0]), text)
    if "[[" not in mask and "((" not in mask:
        mask = _COMPARISON.sub("_", mask)
    if "<<" in text:  # `<<\END` ends at `END`
        mask = _with_delimiters(text, mask)
    return _parser().parse(mask.encode("ascii") + b"\n").root_node


def _with_delimiters(text: str, mask: str) -> str:
    pieces, done = [], 0
    for found in re.finditer(r"<<-?[ \t]{0,9}\\[A-Za-z]", text):
        pieces += [mask[done : found.start()], found[0]]
        done = found.end()
    return "".join(pieces) + mask[done:]


def descendants(root: "Node") -> Iterator["Node"]:
    """The node and all below it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def _without_continuations(text: str, root: "Node") -> str:
    pieces, done = [], 0
    quoting = [(node.start_byte, node.end_byte + 1) for node in descendants(root) if node.type in _QUOTING]
    for start, end in [*quoting, (len(text), len(text))]:
        # A `#` that follows a continuation may be no comment once the lines are joined.
        if start >= done:
            pieces += [re.sub(r"(\\[^\n])|\\\n", r"\1", text[done:start]), text[start:end]]
            done = end
    return "".join(pieces)


def parse(text: str) -> tuple[str, "Node"]:
    """The text with continued lines joined, and its tree."""
    root = _tree(text)
    for _ in range(3):
        joined = _without_continuations(text, root) if "\\\n" in text else text
        if joined == text and not root.has_error:
            return text, root
        if joined == text:
            break
        text, root = joined, _tree(joined)
    raise Unreadable("it is not a well-formed shell command")


def is_well_formed(text: str) -> bool:
    return not _tree(text).has_error
