"""Finds here-documents by the shell's own rule.

tree-sitter-bash ends one at any line that merely starts like its delimiter, and rejects much that may stand
beside one. So each is hidden from it, and its tree only confirms that the `<<` is an operator.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from guardagent.kinds.pattern import Unreadable

_OPENING = re.compile(
    r"""(?<!<)<<(?P<indented>-?)[ \t]*+(?:\\?([\w.-]++)|'([^'\\\n]++)'|"([^"\\\n]++)")(?=[\s|&;<>)])""",
    re.ASCII,
)
_END_OF_LINE = re.compile(r"(?<!\\)\n|\Z")


class Document(NamedTuple):
    operator: int  # where `<<` stands
    after_delimiter: int
    start: int  # of the body
    end: int
    after_closing: int
    is_expanded: bool


def _delimiter(opening: re.Match[str]) -> str:
    return opening[opening.lastindex or 0] + "\r" * opening.string.startswith("\r", opening.end())


def find_documents(text: str, ruled_out: Collection[int]) -> Iterator[Document]:
    """Each `<<` that has a closing line, but for those at the positions ruled out."""
    lines: dict[tuple[str, bool], list[tuple[int, int]]] = defaultdict(list)
    delimiters = {_delimiter(opening) for opening in _OPENING.finditer(text)}
    for line in re.finditer(r"^\t*(.{1,200})$", text, re.MULTILINE):
        if line[0] in delimiters or line[1] in delimiters:
            lines[line[0], False].append(line.span())
            lines[line[1], True].append(line.span())
    done = start = 0
    for opening in _OPENING.finditer(text):
        if opening.start() < done or opening.start() in ruled_out:
            continue
        if start < opening.end() + 1:
            start = _END_OF_LINE.search(text, opening.end()).end()  # type: ignore[union-attr]
        closings = lines.get((_delimiter(opening), bool(opening["indented"])), [])
        if (index := bisect_left(closings, (start, 0))) < len(closings):
            end, done = closings[index]
            is_expanded = not re.search(r"""['"\\]""", opening[0])
            yield Document(opening.start(), opening.end(), start, end, done, is_expanded)


def hide(document: Document, mask: bytearray) -> None:
    """Make it look like a redirection from a file."""
    operator, after_delimiter, start, _, after_closing, _ = document
    mask[operator + 1 : after_delimiter] = b"_" * (after_delimiter - operator - 1)
    mask[start:after_closing] = b" " * (after_closing - start)


def check_bodies(text: str, documents: Sequence[Document], enclosures: Iterator[tuple[int, int]]) -> None:
    """Refuse a document whose body may start or end elsewhere. Enclosures are quotes and substitutions."""
    operators = [document.operator for document in documents]
    for opens, closes in enclosures:
        for position in (opens, closes - 1):
            operator, _, start, *_ = documents[max(0, bisect_right(operators, position) - 1)]
            if operator < position < start and (opens < operator or closes >= start):
                raise Unreadable("it is unclear where its here-document starts")
    for document in documents:
        if "\\\n" in text[document.operator : document.start] or _is_altered_by_joining(text, document):
            raise Unreadable("it is unclear where its here-document ends")


def _is_altered_by_joining(text: str, document: Document) -> bool:
    """Continued lines could make an earlier closing line, undo the present one, or make a substitution."""
    body, closing = text[document.start : document.end], text[document.end : document.after_closing].strip()
    if not document.is_expanded or "\\\n" not in body:
        return False
    closings = [
        sum(line.strip() == closing for line in each.split("\n")) for each in (body, body.replace("\\\n", ""))
    ]
    return closings[0] != closings[1] or body.endswith("\\\n") or "$\\\n" in body
