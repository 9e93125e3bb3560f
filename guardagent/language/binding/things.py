"""What a rule names to be looked for, and the kind of argument that it belongs to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from guardagent.kinds.listing import word_set
from guardagent.kinds.sql import is_sql_keyword
from guardagent.language import lexicon
from guardagent.language.arguments import Argument
from guardagent.language.binding.context import Context, Value
from guardagent.language.tokens import Refusal, Token, written

LITERALS = ("CODE", "QUOTE", "RAW")
PLAIN_KINDS = ("words", "text")
_HOST = re.compile(
    r"(\*\.)?([\w-]+\.)+(?P<ending>[a-z]{2,}|\d+)(:\d+)?(/\S*)?|localhost(:\d+)?", re.IGNORECASE
)
_REGEX = re.compile(r"\\[dwsb.]|\{\d+,?\d*\}|^\^|\$$|\.\+|^\.\*|\.\*\w|\[.+\]|\S\|\S|\)[*+?]", re.IGNORECASE)
_TOP_LEVEL_DOMAINS = word_set(
    "com org net edu gov io co dev ai example internal local test invalid uk de fr eu"
)
_RECEIVERS = word_set("to recipient receiver invitee attendee collaborator")
_INSIDE = word_set("under in inside within into below beneath outside")


@dataclass(frozen=True)
class Named:
    text: str
    style: str  # how it was written: "WORD", one of LITERALS, or "SECRET" for secrets in general
    tokens: tuple[Token, ...]
    kind: str = ""  # where the sentence says what it is: "the table `users`"
    is_verbatim: bool = False  # "the word nuts"

    @classmethod
    def of(cls, tokens: Sequence[Token]) -> "Named":
        if len(tokens) > 1 or tokens[0].kind not in LITERALS:
            return cls(written(tokens), "WORD", tuple(tokens))
        if not tokens[0].text.strip():
            raise Refusal("there is nothing between these marks", tokens)
        return cls(tokens[0].text, tokens[0].kind, tuple(tokens))


def is_program(text: str) -> bool:
    first = text.split()[0]
    return first in lexicon.PROGRAMS or first.startswith(("-", "./")) or " -" in text


def check_is_no_regex(tokens: Sequence[Token]) -> None:
    """After "matches", where it would be compared letter for letter."""
    for token in tokens:
        if token.kind in LITERALS and _REGEX.search(token.text):
            hint = "write 'is', 'contains', 'starts with' or 'ends with', and the plain text"
            raise Refusal("a regular expression cannot be matched", [token], hint).final()


def with_ending(thing: Named) -> list[Named]:
    """What "`.py` files" are. "`.env` files" have that very name."""
    is_an_ending = re.fullmatch(r"\.\w+", thing.text) and thing.text != ".env"
    return [thing, replace(thing, text=f"*{thing.text}")] if is_an_ending else [thing]


def kind_of(thing: Named, context: Context, preposition: str = "", focus: Sequence[Value] = ()) -> str:
    """An argument's kind, or "table", "domain" (a host or an address), "text" (literal) or "secret"."""
    if thing.kind or thing.style == "SECRET":
        return thing.kind or "secret"
    own = {each.kind for each in focus} or {each.kind for each in context.arguments}
    kinds = own if focus else {each.kind for each in context.peer_arguments}
    first, shape = thing.text.split()[0], shape_of(thing, context)
    is_a_name = thing.style != "WORD" or (thing.text.istitle() and kinds == {"path"})
    is_a_name |= thing.text in lexicon.DIRECTORIES and "path" in kinds
    if context.through_shell and is_a_name and not shape:
        return "path"
    is_addressed = preposition in ("to", "for", "outside")
    if shape == "path" and is_addressed and _is_a_host(thing) and receivers(context):
        return "text" if context.positive else "email"  # and no file, though the call has a path
    if "sql" in kinds and is_sql_keyword(first) and (first.isupper() or "shell" not in kinds):
        return "sql"
    is_run = context.verb in lexicon.CALL_VERBS and preposition in ("", "with", "using")
    looks_run = is_program(thing.text) and (own == {"shell"} or not context.verb)
    looks_run |= not context.verb and "shell" in own and thing.style == "CODE" and not shape
    if "shell" in kinds and (is_run or looks_run or (focus and preposition not in _INSIDE)):
        return "shell"
    if is_run and not preposition and "path" in own and first in lexicon.PROGRAMS:
        message = f"'{thing.text}' is a command, and no argument of these tools is one"
        raise Refusal(message, thing.tokens, "name the tool: 'Never call TOOL'").final()
    if shape and (shape in kinds or shape == "domain" or (shape == "path" and "shell" in own)):
        return shape
    if context.verb == "write" and own >= {"path", "words"} and is_a_name and not preposition:
        hint = f"write 'to `{thing.text}`' or 'files containing `{thing.text}`'"
        raise Refusal(f"'{thing.text}' could be a file's name or its content", thing.tokens, hint).final()
    if (
        thing.style == "WORD"
        and not focus
        and any(thing.text.lower() in each.choices for each in context.arguments)
    ):
        return "words"  # "in production" is the environment, and no table or folder
    has_a_place = any(each.is_called(lexicon.PLACE_ARGUMENTS) for each in context.of_kind("words"))
    if "path" in own and is_a_name and has_a_place and preposition in ("to", "on") and not focus:
        hint = f"write 'the path `{thing.text}`', or name the argument: 'if `ARGUMENT` is ...'"
        raise Refusal(f"'{thing.text}' could be a path or another place", thing.tokens, hint).final()
    if "path" in own and (is_a_name or preposition in _INSIDE or (focus and not context.positive)):
        return "path"
    if "sql" in own and (not context.positive or preposition in ("on", "from", "in", "against")):
        return "table"
    if own & {"url", "email"} and not context.positive and (focus or "words" not in own):
        raise Refusal(
            f"'{thing.text}' is not an address or a host", thing.tokens, "write one such as example.com"
        )
    return plain_kind(thing)


def receivers(context: Context) -> list[Argument]:
    """Whom a call goes to, where nothing in the schema says that these are addresses."""
    return [each for each in context.of_kind("words") if each.is_called(_RECEIVERS)]


def _is_a_host(thing: Named) -> bool:
    host = _HOST.fullmatch(thing.text)
    return host is not None and (host["ending"] or "").lower() in _TOP_LEVEL_DOMAINS


def plain_kind(thing: Named) -> str:
    if thing.style == "SECRET":
        return "secret"
    if thing.style == "RAW" and re.fullmatch(r"\w+(/\w+)+", thing.text):
        hint = f"write '{thing.text.replace('/', ' or ')}', or put it in backticks"
        raise Refusal(f"'{thing.text}' could be a list or a name", thing.tokens, hint)
    if thing.style in ("CODE", "RAW") and re.search(r"\w[/-]?\*$|^\*[/.-]?\w", thing.text):
        hint = "write 'starts with' or 'ends with', or put the exact text in quotation marks"
        raise Refusal(
            f"the * in '{thing.text}' is a wildcard only in paths, hosts and commands", thing.tokens, hint
        )
    is_wordy = thing.style != "QUOTE" and re.fullmatch(r"#?[^\W_][\w' -]*", thing.text)
    return "words" if thing.style == "WORD" or is_wordy else "text"


def shape_of(thing: Named, context: Context) -> str:
    """The kind that a thing's spelling gives away."""
    text, kinds = thing.text, {each.kind for each in context.peer_arguments}
    if thing.style not in LITERALS and text != "localhost":
        return ""
    if "://" in text:
        return "url"
    if "@" in text and " " not in text:
        return "email"
    host = _HOST.fullmatch(text)
    if (host or re.fullmatch(r"\*?\.[a-z]{2,}", text)) and kinds & {"url", "email"}:
        # Both example.com and notes.txt look like hosts.
        ending = (host["ending"] or "local") if host else text.rpartition(".")[2]
        if "path" not in kinds or ending.lower() in _TOP_LEVEL_DOMAINS or ending.isdigit():
            return "domain"
    return "path" if re.search(r"[/\\*.~]", text) else ""
