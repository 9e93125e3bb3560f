"""Parses with tree-sitter-bash, steering it round the places where it reads differently from bash.

It is given a mask of the text, of equal length, with `_` for what it would take for more than part of a word.
The tree gives the structure. Words are then read from the text itself, which also checks their extent.
"""

import re
import threading
from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from typing import TYPE_CHECKING, NamedTuple

from guardagent.kinds.allowance import Allowance
from guardagent.kinds.pattern import Unreadable
from guardagent.kinds.shell.documents import Document, check_bodies, find_documents, hide

if TYPE_CHECKING:
    from tree_sitter import Node, Parser, Tree

Span = tuple[int, int]

SIMPLE_COMMANDS = ("command", "declaration_command", "unset_command", "variable_assignments")

_MISREAD = re.compile(
    r"""(?=[^\w ])(?:
      (?P<kept> \\['\n] | \$[${\[] )
    | \\(?:.|\Z)                                # it takes `\rm` on a new line for one more argument
    | [^\t\n\r -~] | \r(?!\n|\Z)                # it takes form feeds and the like for spaces
    | \{(?=[^\s(<>]) | (?<=[^\s;&|()])\{        # it takes `{a,b}` for a block
    | \$(?![\w(@*\#?!'-])                       # a lone `$` swallows the next word
    | (?<![^\s;&|(!`])\[(?!\[)                  # `[` is a command like any other
    | (?<=[ \t])-(?=[ \t]{1,9}[0-9]?[<>])       # it drops the `-` of `python - <<END`
    | (?<![^\s;&|(`])!(?![\s(=])                # `!a` is no negation
    | (?<=<)(?:<<|>)                            # it rejects `<>`, and `<<<` after another redirection
    | `[\w ./+%-]{1,200}`                       # it joins two substitutions that a space parts
    )""",
    re.VERBOSE | re.ASCII,
)
# Outside a test or arithmetic, `==` and `=~` are words.
_COMPARISON = re.compile(r"((?:\[\[|\(\()(?:[^\n]|(?<=[&|\\])\n)*+)|(?<=[ \t])=(?=[=~])")
_TIMED_BLOCK = re.compile(r"(?<![^\s;&|(])time(?= +(?:[{(]|(?:if|for|while|until) ))")
_QUOTING = ("raw_string", "ansi_c_string", "comment")
EXPANSIONS = ("command_substitution", "process_substitution", "expansion", "arithmetic_expansion")
_ENCLOSURES = ("string", "raw_string", "ansi_c_string", *EXPANSIONS)
_MOST_PASSES = 8
# Its recovery from an error after a pipeline takes time and memory quadratic in the pipeline's length.
_LONGEST_PIPELINE = 1000
_PIPE_OR_END = re.compile(rb"""'[^']*'|"[^"]*"|\|\||(\|)&?\s*|[<>]&|[;&\n]""")
_MOST_NODES = 2_500_000  # some 10 MB of an ordinary script
_TOO_LONG = "it has too many words and operators to be read"
# It reports its progress every hundred steps, and keeps up to 24 KB for each report.
_MOST_REPORTS = 70_000
_CHUNK, _MOST_SCANS = 4096, 32
_parsers = threading.local()


def _parser() -> "Parser":
    if not hasattr(_parsers, "bash"):
        import tree_sitter
        import tree_sitter_bash

        _parsers.bash = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    parser: Parser = _parsers.bash
    return parser


def _masked(found: re.Match[str]) -> str:
    return found["kept"] or (" " if found[0] in ("<<", ">") else "_") * len(found[0])


def _mask(text: str) -> bytearray:
    mask = _MISREAD.sub(_masked, text)
    if "==" in mask or "=~" in mask:
        mask = _COMPARISON.sub(lambda found: found[1] or "_", mask)
    if "time " in mask:
        mask = _TIMED_BLOCK.sub("    ", mask)
    return bytearray(mask + "\n", "ascii")


def node_allowance() -> Allowance:
    """For the trees of one command line and of all the code in it."""
    return Allowance(_MOST_NODES, _TOO_LONG)


def is_well_formed(text: str) -> bool:
    try:
        parse(text, node_allowance())
    except Unreadable:
        return False
    return True


def _tree(mask: bytes) -> "Tree":
    pipes = 0
    for mark in _PIPE_OR_END.finditer(mask) if mask.count(b"|") >= _LONGEST_PIPELINE else ():
        pipes = 0 if mark[0] in (b";", b"&", b"\n", b"||") else pipes + bool(mark[1])
        if pipes >= _LONGEST_PIPELINE:
            raise Unreadable(f"it has a pipeline of more than {_LONGEST_PIPELINE:,} commands")
    # After some errors it scans to the end again for each word, so it is fed only so often.
    reports, reads, most_reads = count(), count(), _MOST_SCANS * (len(mask) // _CHUNK + 4)
    try:
        tree = _parser().parse(
            lambda offset, _: mask[offset : offset + _CHUNK] if next(reads) < most_reads else b"",
            progress_callback=lambda *_: next(reports) > _MOST_REPORTS,
        )
    except ValueError:
        _parser().reset()  # or it would resume this text when given the next
        raise Unreadable(_TOO_LONG) from None
    if next(reads) > most_reads:
        raise Unreadable("it is too tangled to be read")
    return tree


class Parsed(NamedTuple):
    text: str  # with continued lines joined
    tree: "Tree"  # not its root, which would keep each node that is visited
    documents: dict[int, Document]  # by the position of their `<<`


def parse(text: str, allowance: Allowance) -> Parsed:
    """Each pass mends what the last tree shows to be wrong."""
    ruled_out: set[int] = set()
    ends: set[int] = set()
    for _ in range(_MOST_PASSES):
        mask = _mask(text)
        documents = list(find_documents(text, ruled_out)) if "<<" in text else []
        for document in documents:
            hide(document, mask)
        for end in ends:
            mask[end] = ord(";")
        allowance.foresee(mask.decode())
        tree = _tree(bytes(mask))
        root = tree.root_node
        allowance.spend(root.descendant_count)
        nodes = (
            list(descendants(root)) if "\n" in text and (documents or "|" in text or "\\\n" in text) else []
        )
        operators = {
            part.start_byte for node in nodes if node.type == "file_redirect" for part in node.children
        }
        if quoted := {document.operator for document in documents} - operators:
            ruled_out |= quoted
        elif "\\\n" in text and (joined := _without_continuations(text, nodes, documents)) != text:
            text, ruled_out, ends = joined, set(), set()
        elif missed := set(_missed_ends(mask, nodes)):
            ends |= missed
        elif root.has_error:
            break
        else:
            if documents:
                check_bodies(text, documents, (node.byte_range for node in nodes if node.type in _ENCLOSURES))
            return Parsed(text, tree, {document.operator: document for document in documents})
    raise Unreadable("it is not a well-formed shell command")


def descendants(root: "Node") -> Iterator["Node"]:
    """The node and all below it, in the order of the text."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)


def _without_continuations(text: str, nodes: list["Node"], documents: list[Document]) -> str:
    kept = [
        (node.start_byte, node.end_byte + (node.type == "comment")) for node in nodes if node.type in _QUOTING
    ]
    kept += [(document.start, document.after_closing) for document in documents]
    pieces, done = [], 0
    for start, end in [*sorted(kept), (len(text), len(text))]:
        pieces += [re.sub(r"(\\[^\n])|\\\n", r"\1", text[done:start]), text[max(done, start) : end]]
        done = max(done, end)
    return "".join(pieces)


def _missed_ends(mask: bytearray, nodes: list["Node"]) -> Iterator[int]:
    """After a pipeline of three commands, it may read on past the end of the line."""
    for node in nodes:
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
