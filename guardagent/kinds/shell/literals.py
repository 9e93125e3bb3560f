"""The strings in a program that an interpreter is given on the command line."""

import re
from collections.abc import Iterator

from guardagent.kinds.shell.expansion import unescaped
from guardagent.kinds.shell.script import Command

# An escaped quote opens no string, or a run of them would take quadratic time.
_QUOTED, _OF_SEVERAL_LINES = (
    re.compile(rf"""(?<!\\)(?:'((?:[^'\\{end}]|\\.)*+)'|"((?:[^"\\{end}]|\\.)*+)")|`([^`]*+)`""", re.DOTALL)
    for end in ("\n", "")
)
_TRIPLE_QUOTED = re.compile(r"""'''(.*?)'''|"{3}(.*?)"{3}""", re.DOTALL)
_LONG_BRACKETS = re.compile(r"\[=*+\[([^\[\]]*+)\]")
# Ruby's `%q(...)` and Perl's `qq{...}`, with any delimiter. One in brackets may hold a pair of its own.
_BRACKETED = "|".join(
    rf"\{opens}((?:[^\{opens}\{closes}]|\{opens}[^\{opens}\{closes}]*+\{closes})*+)\{closes}"
    for opens, closes in ("()", "[]", "{}", "<>")
)
_DELIMITED = re.compile(
    rf"(%[qQwWxis]?|\bq[qwx]?\s{{0,9}})(?=([!-'*-/:;=?@^`|~])(.*?)\2|{_BRACKETED})", re.DOTALL
)
_MAY_BE_CODE = re.compile(r"""['"`%]|\bq[qwx]?\s*[^\w\s]|\[=*\[|<<""")


def inline_code(command: Command) -> list[str]:
    """The texts in which an interpreter may have been given a program, through a pipe too."""
    sources = [command]
    if command.feeder and command.feeder.family in ("echo", "printf", "cat"):
        sources.append(command.feeder)
    words = [word.text for source in sources for word in source.words[1:] if _MAY_BE_CODE.search(word.text)]
    return words + [document for source in sources for document in source.documents]


def quoted_strings(code: str, quotes: re.Pattern[str] = _QUOTED) -> list[str]:
    return ["".join(found.groups("")) for found in quotes.finditer(code)]


def string_literals(code: str, language: str) -> list[str]:
    """Each line of each string, as it is written and with its escapes read."""
    strings = (
        spelling
        for string in dict.fromkeys(_written(code, language))
        for spelling in (string, unescaped(string.replace("\\\n", "")))
    )
    return list(dict.fromkeys(line.strip() for string in strings for line in string.split("\n")))


def _written(code: str, language: str) -> Iterator[str]:
    yield from quoted_strings(code)
    yield from quoted_strings(code, _LONG_BRACKETS if language == "lua" else _TRIPLE_QUOTED)
    if language in ("ruby", "perl", "php", "rscript"):
        yield from quoted_strings(code, _OF_SEVERAL_LINES)
        if "<<" in code:  # any line may belong to a here-document
            yield code
        for found in _DELIMITED.finditer(code):
            string = "".join(found.groups("")[2:])
            yield from [string, *string.split()] if "w" in found[1].lower() else [string]
