"""Tells an argument's kind from its schema and its tool."""

import re
from typing import Literal, NamedTuple

from guardagent.kinds.inflection import split_name
from guardagent.tools.tool import Parameter, Tool

Kind = Literal["words", "shell", "path", "sql", "email", "url"]


class _Signs(NamedTuple):
    """Regular expressions on lower-case words that single spaces part."""

    formats: str  # the schema's `format`
    names: str  # how a name ends that settles the kind
    openings: str  # how a description opens that settles it
    vague_names: str  # how a name ends that has the kind where the topic fits
    topics: str  # in the argument's description, or in the tool's name or description
    rivals: str  # a topic that rules a vague name out


_SIGNS: dict[Kind, _Signs] = {
    "shell": _Signs(
        formats="shell|bash",
        names="(?:shell|bash) (?:command|cmd|script)|command line|cmdline|commandline",
        openings="(?:shell|bash|terminal) (?:command|script)|command line",
        vague_names="command|cmd|script|code|input|argv",
        topics="shell|bash|sh|zsh|terminal|ssh|(?:run|exec|execute)s? (?:an? )?(?:command|cmd)s?",
        rivals="python|javascript|js|node|ruby|redis",
    ),
    "sql": _Signs(
        formats="sql",
        names="sql(?: query| queries| statement| text| command| script)?",
        openings=r"(?:select )?(?:my|postgre)?sql(?:ite)?(?! dialect| file| server| database)",
        vague_names="query|queries|statement|stmt|q|command|cmd|script",
        topics=r"(?!nosql)\w*sql\w*|postgres\w*|database|db|bigquery|snowflake|duckdb|redshift|clickhouse"
        "|^(?:run|exec|execute|read|write) query$",
        rivals=r"natural language|plain english|mongo\w*|no ?sql|graph ?ql|cypher|redis|keywords?"
        "|vector|semantic|^(?:search|find|ask)(?!.*sql)",
    ),
    "email": _Signs(
        formats="email|idn-email|name-email",
        names="(?:e ?mail|mail|b?cc)(?: address(?:es)?| to| from| recipient)?|mailto|reply to",
        openings="e ?mail address(?:es)?",
        vague_names="to|from|recipient|sender|address(?:es)?|receiver|attendee|invitee",
        topics="e ?mails?|mail|gmail|smtp|outlook",
        rivals="^(?:transfer|pay|ship|move|book|convert|search|list)",
    ),
    "url": _Signs(
        formats="ur[il]|iri|[ui]ri-reference|(?:idn-)?hostname|ipv[46]",
        names="url|uri|href|link|hostname|host|domain|website|webhook",
        openings="urls?|uri|web address",
        vague_names="address|endpoint|site|target|page|source|location",
        topics="urls?|https?|web ?page|website|browser?|navigate|download|curl|^fetch$",
        rivals="files?|orders?",
    ),
    "path": _Signs(
        formats="(?:file-|directory-)?path",
        names="(?:path|file|dir|directory|folder)(?: ?name)?|filepath|directories|cwd|workdir|glob"
        "|attachment",
        openings="(?:(?:file|directory|folder) ?)?paths?",
        vague_names="source|src|destination|dest|dst|target|^(?:from|to|old|new|output|location|root)"
        "|^(?:old |new )?name",
        topics="(?:files?|directory|dir|folder)$|mv|cp"
        "|^(?:copy|copie|move|rename|delete|remove|create|read|write)s? "
        "(?:an? |the )?(?:file|directory|folder)s?",
        rivals="translate|convert",
    ),
}
_ARTICLES = "the|an?|one or more|list of|comma separated|recipients?|s"
_QUALITIES = "absolute|relative|full|local|raw|valid|or|read only|target|source|destination|output|input"
# What a name such as `path`, `host` or `email` holds instead.
_OTHER_THINGS = re.compile(
    r"\b(?:(?:json|key|url|api|x|field|category|http|request) path|who hosts|base ?64"
    r"|(?:e ?mail|file) (?:body|text|contents?)$|^(?:the )?(?:body|text|contents?) of)\b"
)


def _spaced(text: str) -> str:
    return " ".join(split_name(text))


def _ends_with(name: str, endings: str) -> bool:
    return re.search(rf"\b(?:{endings})s?(?: list| \d+)?$", name) is not None


def _holds(text: str, words: str) -> bool:
    return re.search(rf"\b(?:{words})\b", text) is not None


def kind_of(tool: Tool, parameter: Parameter) -> Kind:
    """The kind of a string, or of the strings in an array. Whatever has no other kind is words."""
    value = parameter
    while value.items is not None:
        value = value.items
    if value.type not in ("string", "any", "array") or value.choices:
        return "words"
    for kind, signs in _SIGNS.items():
        if re.fullmatch(signs.formats, value.format or parameter.format):
            return kind
    name, description = _spaced(parameter.name), _spaced(parameter.description or value.description)
    if _OTHER_THINGS.search(name) or _OTHER_THINGS.search(description):
        return "words"
    return _by_own_words(name, description) or _by_topic(tool, name, description)


def _by_own_words(name: str, description: str) -> Kind | None:
    for kind, signs in _SIGNS.items():
        if _ends_with(name, signs.names):
            return kind
    for kind, signs in _SIGNS.items():
        if description and re.match(
            rf"(?:(?:{_ARTICLES}|{_QUALITIES}) )*(?:{signs.openings})\b", description
        ):
            return kind
    return None


def _by_topic(tool: Tool, name: str, description: str) -> Kind:
    possible = [(kind, signs) for kind, signs in _SIGNS.items() if _ends_with(name, signs.vague_names)]
    if not possible:
        return "words"
    tool_name, summary = _spaced(tool.name), _spaced(re.split(r"\.\s|\n\n", tool.description)[0])
    is_command = _ends_with(name, "command|cmd")
    if name == "name" and description and not _holds(description, "files?|directory|folder|path"):
        summary = ""  # it says itself what it is the name of
    # The argument's own words weigh most, then the tool's name, then its description.
    for about in (description, tool_name, summary):
        for kind, signs in possible:
            # A shell tool's description may well name the languages that it can start.
            contexts = (tool_name,) if kind == "shell" and is_command else (description, tool_name, summary)
            if _holds(about, signs.topics) and not any(_holds(context, signs.rivals) for context in contexts):
                return kind
    # A command is best read as one for a shell, unless the tool is plainly about something else.
    is_elsewhere = _holds(f"{tool_name} {summary}", f"{_SIGNS['shell'].rivals}|device|smart|robot|voice|game")
    return "shell" if is_command and not is_elsewhere else "words"
