"""Tells an argument's kind from its schema and its tool."""

import re
from typing import Literal

from guardagent.kinds.inflection import split_name
from guardagent.tools.tool import Parameter, Tool

Kind = Literal["words", "shell", "path", "sql", "email", "url"]


def _by_word(**words: str) -> dict[str, Kind]:
    return {word: kind for kind, listed in words.items() for word in listed.split()}  # type: ignore[misc]


_FORMATS = _by_word(
    email="email idn-email name-email",
    url="uri url iri uri-reference iri-reference hostname idn-hostname ipv4 ipv6",
    path="path file-path directory-path",
    sql="sql",
    shell="shell bash",
)
# The last word of a name that settles the kind.
_NAMES = _by_word(
    shell="cmdline commandline bash shell",
    path="path filepath pathname filename file dir dirname directory directories folder cwd workdir glob",
    sql="sql",
    email="email mail cc bcc mailto",
    url="url uri href link hostname host domain website webhook",
)
_QUERY = "query queries statement stmt"
_ENDS = "source src destination dest dst target from to old new"
# The last word of a name that has the kind if the tool is about that kind.
_NAMES_IN_CONTEXT: dict[Kind, list[str]] = {
    "sql": f"{_QUERY} q command cmd script".split(),
    "shell": ["command", "cmd", "script", "code", "input", "line", "argv"],
    "email": ["to", "from", "recipient", "sender", "address", "addresses", "receiver", "attendee", "invitee"],
    "path": f"{_ENDS} name location output root".split(),
    "url": ["address", "endpoint", "site", "target", "page", "source", "location"],
}
_TOPICS: dict[Kind, re.Pattern[str]] = {
    "sql": re.compile(
        r"\b(?:\w*sql\w*|postgres\w*|database|db|bigquery|snowflake|duckdb|redshift|clickhouse)\b"
    ),
    "shell": re.compile(r"\b(?:shell|bash|sh|zsh|terminal|command line|commands?|cmd|ssh)\b"),
    "email": re.compile(r"\b(?:e ?mails?|mail|gmail|smtp|outlook)\b"),
    "path": re.compile(r"\b(?:files?|director(?:y|ies)|dir|folders?|paths?|mv|cp)\b"),
    "url": re.compile(r"\b(?:urls?|https?|web ?page|website|browser?|fetch|navigate|download|curl)\b"),
}
# A parameter's description that opens by saying what the value is.
_OPENING = (
    r"(?:(?:the|an?|one or more|list of|comma separated|absolute|relative|full|local|raw|valid|or|read only"
    r"|recipients?|s|target|source|destination|output|input) )*"
)
_DESCRIPTIONS: dict[Kind, re.Pattern[str]] = {
    "sql": re.compile(_OPENING + r"(?:select )?\w*sql\w*\b"),
    "shell": re.compile(_OPENING + r"(?:(?:shell|bash|terminal) (?:command|script)|command line)"),
    "email": re.compile(_OPENING + r"e ?mail address"),
    "url": re.compile(_OPENING + r"(?:urls?|uri|web address)\b"),
    "path": re.compile(_OPENING + r"(?:(?:file|directory|folder) ?)?paths?\b"),
}
_OTHER_QUERIES = re.compile(
    r"\b(?:natural language|plain english|mongo\w*|nosql|graph ?ql|cypher|redis|keywords?|vector|semantic)\b"
)
_OTHER_CODE = re.compile(r"\b(?:python|javascript|js|node|ruby|redis)\b")
_OTHER_PATHS = re.compile(r"\b(?:json|key|url|api|x|field|category|http|request) path\b")


def _spaced(text: str) -> str:
    return " ".join(split_name(text))


def kind_of(tool: Tool, parameter: Parameter) -> Kind:
    """The kind of a string, or of the strings in an array. Whatever has no other kind is words."""
    value = parameter
    while value.items is not None:
        value = value.items
    if value.type not in ("string", "any", "array") or value.choices:
        return "words"
    name, description = _spaced(parameter.name), _spaced(parameter.description or value.description)
    if kind := _FORMATS.get(value.format or parameter.format) or _by_name(name, description):
        return kind
    for kind, opening in _DESCRIPTIONS.items():
        if opening.match(description):
            return kind
    return _by_context(tool, _head(name), description)


def _head(name: str) -> str:
    """The word that says what a value is: "path" of `file_paths_2`."""
    words = [word for word in name.split() if not word.isdigit() and word not in ("list", "str", "string")]
    head = words[-1] if words else ""
    return head if head.endswith(("ies", "ss", "sses")) else head.removesuffix("s")


def _by_name(name: str, description: str) -> Kind | None:
    if _OTHER_PATHS.search(f"{name}, {description}"):
        return None
    if re.search(r"\b(?:file|dir|directory|folder|path) names?$", name):
        return "path"
    if re.search(r"\b(?:e ?mail|b?cc) (?:address(?:es)?|to|from|recipients?)$|^reply to$", name):
        return "email"
    if re.search(r"\bsql (?:query|queries|statements?|text|command|script)$", name):
        return "sql"
    if re.search(r"\b(?:shell|bash) (?:commands?|cmd|script)$|\bcommand line$", name):
        return "shell"
    return _NAMES.get(_head(name))


def _by_context(tool: Tool, head: str, description: str) -> Kind:
    tool_name = _spaced(tool.name)
    # The parameter's own words weigh most, then the tool's name, then its description.
    for about in (description, tool_name, _spaced(tool.description.partition("\n\n")[0])):
        for kind, heads in _NAMES_IN_CONTEXT.items():
            if (
                head in heads
                and _TOPICS[kind].search(about)
                and not _is_ruled_out(kind, tool, head, description)
            ):
                return kind
    return (
        "shell"
        if head in ("command", "cmd") and not _is_ruled_out("shell", tool, head, description)
        else "words"
    )


def _is_ruled_out(kind: Kind, tool: Tool, head: str, description: str) -> bool:
    name = _spaced(tool.name)
    about = f"{name} {description} {_spaced(tool.description)}"
    if kind == "sql":
        is_search = re.search(r"\b(?:search|find|lookup|ask)\b", name) and not re.search(r"(?<!no)sql", about)
        return bool(is_search or _OTHER_QUERIES.search(about))
    if kind == "shell":
        return bool(_OTHER_CODE.search(name))
    if kind == "email":  # a tool that moves money may also send a receipt
        return not (
            _TOPICS[kind].search(f"{name} {description}")
            or re.match(
                r"(?i)\W*(?:send|forward|draft|compose|write)s? (?:an? )?(?:new )?e?-?mail", tool.description
            )
        )
    return (
        kind == "path"
        and head in ("name", "old", "new", "output", "location", "from", "to")
        and not re.search(r"\b(?:files?|directory|dir|folder|mv|cp)$", name)
    )
