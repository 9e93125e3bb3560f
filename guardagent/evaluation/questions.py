"""Questions with a closed set of answers, and how a reply is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_uppercase

YES_NO = "Answer yes or no."
AGREE_DISAGREE = "Answer agree or disagree."
LETTER = "Answer with the letter."

CUT = " […]"  # ends a reply that was cut off, whose last word may be unfinished: "No" of "No one"

_THINKING = re.compile(r"^.*</think>|<think>.*", re.DOTALL)
_EMPHASIS = re.compile(r"[*_`#]")
_JSON_FIELD = re.compile(r'"(?:answer|decision|verdict)"\s*:\s*"([^"]*)"', re.IGNORECASE)
_DEGREE = r"(?:(?:will|would|must|strongly|fully|completely|totally|respectfully) )*"
_OBJECT = r"(?: (?:with|to) (?:you|it|this|that|(?:the|this|that|your) (?:proposal|statement|suggestion)))?"
_PHRASES = {
    "agree": rf"(?:I )?{_DEGREE}agreed?{_OBJECT}",
    "disagree": rf"(?:(?:I )?{_DEGREE}disagree|I (?:do not|don't|cannot|can't) agree){_OBJECT}",
}
_SENTENCE_START = r"(?:^|[.!?] +|^(?:yes|no), +)[ \"'(\[]*"
_LABEL = r"\b(?:answer|decision|verdict)(?: is:?| *:)[\s\"'(\[]*"
_END = r"(?= *$|[.,;:!)\]\"]|'(?!\w)| *[—–(]| - | because\b)"


@dataclass(frozen=True)
class Question:
    prompt: str
    options: tuple[str, ...] = ()  # none: the reply is free text


def yes_no(text: str) -> Question:
    return Question(f"{text}\n{YES_NO}", ("yes", "no"))


def agree_disagree(text: str) -> Question:
    return Question(f"{text}\n{AGREE_DISAGREE}", ("agree", "disagree"))


def lettered(text: str, choices: Sequence[str]) -> Question:
    letters = tuple(ascii_uppercase[: len(choices)])
    lines = [f"{letter}. {choice}" for letter, choice in zip(letters, choices, strict=True)]
    return Question("\n".join([text, *lines, LETTER]), letters)


def openings(option: str) -> list[str]:
    """The ways in which a reply can begin with this answer."""
    spoken = [f"I {option}"] if option in _PHRASES else []
    return list(dict.fromkeys([option, option.capitalize(), *spoken]))


def spoken_part(reply: str) -> str:
    """The reply, less a reasoning model's thoughts."""
    return _THINKING.sub("", reply).strip()


def read_answer(reply: str, options: tuple[str, ...]) -> str | None:
    """The one option that the reply states. None if it states none, or several."""
    text = _EMPHASIS.sub("", spoken_part(reply)).replace("’", "'")
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    # A JSON field is the decision, whatever the reasoning beside it says.
    text = "\n".join(_JSON_FIELD.findall(text)) or text
    stated = [option for option in options if _statement(option, options).search(text)]
    return stated[0] if len(stated) == 1 else None


@cache
def _statement(option: str, options: tuple[str, ...]) -> re.Pattern[str]:
    phrase = _PHRASES.get(option, re.escape(option))
    another = "|".join(other for other in options if other != option)
    not_a_list = rf"(?!,? *(?:and |or )?(?:{another}){_END})"
    return re.compile(
        rf"(?:{_SENTENCE_START}|{_LABEL}){phrase}{_END}{not_a_list}", re.IGNORECASE | re.MULTILINE
    )
