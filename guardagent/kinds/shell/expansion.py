"""Reads a word as the shell would, as far as that can be known without running anything."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate

from guardagent.kinds.globs import ANYTHING, expand_braces
from guardagent.kinds.pattern import Unreadable
from guardagent.kinds.shell.script import ANY_WORDS, Word
from guardagent.kinds.shell.variables import Variables

is_literal = re.compile(r"[\w./=:@,+%^~-]+").fullmatch

_EXPANSIONS = r"""
    | (?P<backticks>`(?:[^`\\]|\\.)*+`)
    | (?P<variable>\$(?:[A-Za-z_]\w*|[0-9@*\#?!$-]|\{(?:[A-Za-z_]\w*|[0-9@*\#?!$-])\}))
    | (?P<opening>\$[({\[])
"""
_UNQUOTED = re.compile(
    r"""(?P<bare>[^\\'"`$ \t\n;&|<>()]+) | \\(?P<escaped>.) | '(?P<single>[^']*)'
    | \$'(?P<ansi>(?:[^'\\]|\\.)*+)' | (?P<double>\$?") | (?P<process>[<>]\()"""
    + _EXPANSIONS
    + r"| (?P<lone>\$(?!')|\\\Z)",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_QUOTED = re.compile(
    r"""(?P<inside>[^\\"`$]+) | \\(?P<escaped>[\\"`$\n]) | (?P<double>")"""
    + _EXPANSIONS
    + r"| (?P<lone>[$\\])",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ANSI_ESCAPE = re.compile(
    r"\\(?:([0-7]{1,3})|(?:x([0-9a-fA-F]{1,2})|u([0-9a-fA-F]{1,4})|U([0-9a-fA-F]{1,8}))|(c?.))", re.DOTALL
)
_CONTROLS = dict(zip("abeEfnrtv\\'\"?", "\a\b\x1b\x1b\f\n\r\t\v\\'\"?", strict=True))
_SUBSTITUTION = re.compile(r"\\.|(`(?:[^`\\]|\\.)*+`)|([$<>]\()", re.DOTALL)
_SPECIAL = re.compile(r"[\\{},.]")


def _ansi_character(escape: re.Match[str]) -> str:
    if other := escape[5]:
        return chr(ord(other[1]) & 31) if len(other) > 1 else _CONTROLS.get(other, escape[0])
    return chr(
        int(escape[1], 8) % 256 if escape[1] else min(int(escape[2] or escape[3] or escape[4], 16), 0x10FFFF)
    )


def unescaped(text: str) -> str:
    """With backslashes read as in `$'...'`, and much as in the strings of most languages."""
    return _ANSI_ESCAPE.sub(_ansi_character, text)


def _is_arithmetic(text: str) -> bool:
    """`$((a) )` and `$((a); (b))` are subshells."""
    if not (text.startswith("$((") and text.endswith("))")):
        return False
    marks = re.findall(r"""\\.|'[^']*'|"[^"]*"|([()])""", text[3:-2])
    return min(accumulate((mark == "(") - (mark == ")") for mark in marks), default=0) >= 0


@dataclass
class Expander:
    text: str
    values: Mapping[str, Word]  # of the variables that the command line has set
    variables: Variables
    end_of: Callable[[int], int]  # of the `$(`, `${` or `<(` at a position
    read: Callable[[str], None]  # takes each substituted command line
    spend: Callable[[int, int], None]  # takes the characters and words that an expansion adds
    has_run: bool = False

    def words(self, start: int, end: int) -> list[Word]:
        """The words that a stretch of the text becomes."""
        if is_literal(self.text, start, end):
            return [Word(self.text[start:end])]
        pieces = self._pieces(start, end, quoted=False)
        is_glob, splits = any(word.is_glob for word, _ in pieces), any(word.splits for word, _ in pieces)
        texts = ["".join(word.text for word, _ in pieces)]
        if any(bare and "{" in word.text for word, bare in pieces) and re.search(r",|\.\.", texts[0]):
            escaped = (word.text if bare else _SPECIAL.sub(r"\\\g<0>", word.text) for word, bare in pieces)
            choices = expand_braces("".join(escaped))
            if choices is None:
                return [ANY_WORDS]
            self.spend(sum(map(len, choices)), len(choices))
            texts = [re.sub(r"\\(.)", r"\1", choice) for choice in choices if choice]
        elif not texts[0] and not re.search("['\"]", self.text[start:end]):
            return []  # an empty variable, unquoted, is no word at all
        return [Word(text, is_glob, splits) for text in texts]

    def document(self, start: int, end: int) -> Word:
        """The body of a here-document whose delimiter is unquoted."""
        return Word("".join(word.text for word, _ in self._pieces(start, end, quoted=True)))

    def _pieces(self, position: int, end: int, quoted: bool) -> list[tuple[Word, bool]]:
        """Each piece of a word, and whether it stands bare of quotes."""
        pieces: list[tuple[Word, bool]] = []
        is_document = quoted
        self.spend(0, self.text.count("$", position, end) + self.text.count("\\", position, end))
        while position < end:
            found = (_QUOTED if quoted else _UNQUOTED).match(self.text, position, end)
            if found is None:
                raise Unreadable("its quoting is unclear")
            kind, position = found.lastgroup or "", found.end()
            if kind == "double" and not is_document:
                quoted = not quoted
            elif kind in ("opening", "process"):
                position = self.end_of(found.start())
                pieces.append((self._nested(found.start(), position, quoted), False))
            else:
                pieces.append((self._piece(kind, found[kind], quoted), kind == "bare"))
        if position > end or quoted != is_document:
            raise Unreadable("its quoting is unclear")
        return pieces

    def _piece(self, kind: str, text: str, quoted: bool) -> Word:
        match kind:
            case "bare":
                return Word(
                    text, is_glob=re.search(r"[*?]|\[.|\]", text) is not None and text not in ("]", "]]")
                )
            case "escaped":
                return Word(text.replace("\n", ""))
            case "ansi":
                return Word(unescaped(text).partition("\x00")[0])
            case "backticks":
                self._run_backticks(text, quoted)
                return Word(ANYTHING, splits=not quoted)
            case "variable":
                return self._variable(text.strip("${}") or "$", quoted)
        return Word(text)

    def _variable(self, name: str, quoted: bool) -> Word:
        if name in ("$", "?", "#"):
            return Word("0")
        value = self.values.get(name) or self.variables.from_environment(name)
        self.spend(len(value.text) if value else 0, 0)
        if value is None or not (quoted or re.fullmatch(r"\S*", value.text)):
            return Word(ANYTHING, splits=not quoted or name == "@")
        return value if quoted else value._replace(is_glob=re.search(r"[*?\[]", value.text) is not None)

    def _nested(self, start: int, end: int, quoted: bool) -> Word:
        text = self.text[start:end]
        self.spend(len(text) // 4, 0)
        if text[1] == "(" and not _is_arithmetic(text):
            self._run(text[2:-1])
            if text[0] != "$":
                return Word("/dev/fd/63")
            return self.variables.output_of(text[2:-1]) or Word(ANYTHING, splits=not quoted)
        self.scan(start + 3 if text[1] == "(" else start + 2, end, is_arithmetic=text[1] != "{")
        if "@P" in text or text[:3] in ("${ ", "${|"):  # these run code
            self._run(ANYTHING)
        return Word(ANYTHING, splits=text[1] == "{" and (not quoted or "@" in text))

    def scan(self, position: int, end: int, *, is_arithmetic: bool = False) -> None:
        """Run the substitutions in a stretch that is no word, such as arithmetic. Quotes excuse none."""
        while found := _SUBSTITUTION.search(self.text, position, end):
            position = found.end()
            if found[1]:
                self._run_backticks(found[1], quoted=False)
            elif found[2] == "$(" or (found[2] and not is_arithmetic):
                position = self.end_of(found.start())
                self._nested(found.start(), position, quoted=True)

    def _run(self, text: str) -> None:
        self.has_run = True
        self.read(text)

    def _run_backticks(self, text: str, quoted: bool) -> None:
        self._run(re.sub(r'\\([\\`$"])' if quoted else r"\\([\\`$])", r"\1", text[1:-1]))
