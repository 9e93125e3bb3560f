"""An answer as plain data: one replacement in a file, and a name to pick it by."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from guardagent.language.diagnostics import Answer, Question
from guardagent.language.outline import lines_of

_PIECE = re.compile(r"\r\n|\w+|.", re.DOTALL)  # so that no word or line ending is cut in two


@dataclass(frozen=True)
class Splice:
    line: int  # from 1
    column: int  # in characters, from 0
    old: str
    new: str

    @property
    def end(self) -> tuple[int, int]:
        """The line and column at which `old` ends."""
        lines = lines_of(self.old)
        return self.line + len(lines) - 1, len(lines[-1]) + self.column * (len(lines) == 1)


def splice(text: str, answer: Answer) -> Splice:
    """The smallest replacement that does to `text` what `answer.apply` does."""
    old, new = _PIECE.findall(text), _PIECE.findall(answer.apply(text))
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    before = lines_of("".join(old[:start]))
    return Splice(
        len(before), len(before[-1]), *("".join(each[start : len(each) - end]) for each in (old, new))
    )


def _shared(one: list[str], other: list[str]) -> int:
    unlike = (at for at, (left, right) in enumerate(zip(one, other, strict=False)) if left != right)
    return next(unlike, min(len(one), len(other)))


def answer_id(question: Question, answer: Answer) -> str:
    """It outlasts the answers to other questions. Unlike a number, it never comes to name another edit."""
    changes = [change.text for change in answer.changes]
    parts = Path(question.path).resolve(), question.line, question.text, answer.label, answer.adds, changes
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:8]
