"""What the compiler could not settle, as a value, with the edits that could settle it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from guardagent.language.tokens import Token, Tokens


@dataclass(frozen=True)
class Edit:
    """A candidate answer. It is offered only once the policy has been compiled with it."""

    label: str
    adds: str = ""  # a sentence
    replaces: Tokens = ()
    by: str = ""
    is_literal: bool = False  # it takes the words for exactly what they say
    is_sketch: bool = False  # it is no reading of the sentence, and only shares words with it


@dataclass(frozen=True)
class Doubt:
    message: str
    tokens: Tokens
    edits: tuple[Edit, ...] = ()
    hint: str = ""
    is_final: bool = False  # careful readers differ here, so no other reading may settle it
    is_fatal: bool = False  # the text is malformed or too large, so no rule is sketched from it


class Refusal(Exception):
    """Text that cannot be read at all, such as an unclosed block or one past a limit."""

    def __init__(self, message: str, tokens: Sequence[Token], hint: str = "") -> None:
        super().__init__(message)
        self.doubt = Doubt(message, tuple(tokens), hint=hint, is_fatal=True)


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def comment(text: str) -> str:
    return f"<!-- {text.replace('--', '–')} -->"


def quoted(text: str) -> str:
    return f"“{text}”" if '"' in text else f'"{text}"'
