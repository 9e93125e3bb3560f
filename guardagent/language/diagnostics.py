"""Why a policy was refused, and the questions whose answers would mend it."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from guardagent.errors import GuardAgentError

if TYPE_CHECKING:  # the package's root imports this module, and stays light
    from guardagent.language.compiler import Compiler
    from guardagent.logic.rule import Span

Call: TypeAlias = tuple[str, Mapping[str, Any]]
# Compiles these texts, by path, and of their rules only those in the range.
Recompile: TypeAlias = Callable[[Mapping[str, str], range | None], "Compiler"]


@dataclass(frozen=True)
class Change:
    span: Span
    text: str  # in its place


@dataclass(frozen=True)
class Answer:
    """An edit to the policy's text, with which it has been compiled."""

    label: str
    changes: tuple[Change, ...] = ()
    adds: str = ""  # a sentence, at the end
    read_back: str = ""  # of the sentence once it is answered; empty if a further question comes first
    is_literal: bool = field(default=False, repr=False)
    is_sketch: bool = field(default=False, repr=False)  # it starts the rule anew
    find_call: Callable[[], Call | None] | None = field(default=None, compare=False, repr=False)

    @property
    def call(self) -> Call | None:
        """One on which this answer and another differ. It takes the solver, so it is found when read."""
        return self.find_call() if self.find_call else None

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, (self.label, self.changes, self.adds, self.read_back, self.is_literal, self.is_sketch)

    def apply(self, text: str) -> str:
        """The text of the question's file with this edit, in the line endings that it has."""
        mark = "\ufeff" * text.startswith("\ufeff")
        lines = _lines(text.removeprefix(mark))
        for change in sorted(self.changes, key=lambda each: (each.span.line, each.span.column), reverse=True):
            line, start = lines[change.span.line - 1], change.span.column
            before, after = line[:start], line[start + change.span.length :]
            if before.strip() and before.endswith(" ") and not change.text:
                before = before[:-1]
            spacer = " " * (
                change.text.startswith("<!--") and bool(before.strip()) and not before.endswith(" ")
            )
            lines[change.span.line - 1] = before + spacer + change.text + after
        edited, ending = "".join(lines), "\r\n" if "\r\n" in text else "\n"
        return mark + (f"{edited.rstrip()}{ending * 2}{self.adds}{ending}" if self.adds else edited)


def _lines(text: str) -> list[str]:
    """As editors count them, with their endings. `splitlines` would also break at a form feed."""
    return io.StringIO(text, newline="").readlines() or [""]


@dataclass(frozen=True)
class Trial:
    """The compile that raised a question. Later layers try edits on it without touching a file."""

    compiler: Compiler
    recompile: Recompile
    path: str  # of the question's file
    at: int  # the sentence's place among the entries; -1 for no one sentence

    @property
    def text(self) -> str:
        return self.compiler.sources.texts[self.path]

    def compiled_with(self, answer: Answer) -> Compiler:
        return self.recompile({**self.compiler.sources.texts, self.path: answer.apply(self.text)}, None)


def _no_calls(trial: Trial, answers: Sequence[Answer]) -> list[None]:
    return [None] * len(answers)


# Gives each answer its call. That takes the solver, which is in a later layer, so the package's root sets it.
find_calls: Callable[[Trial, Sequence[Answer]], Sequence[Call | None]] = _no_calls


@dataclass(frozen=True)
class Question:
    text: str
    span: Span
    answers: tuple[Answer, ...]  # the likeliest first; none where only a rewrite will do
    trial: Trial | None = field(default=None, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Question, (self.text, self.span, self.answers)

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line


@dataclass(frozen=True)
class Diagnostic:
    message: str
    span: Span
    source_line: str = ""
    hint: str = ""
    replacements: tuple[str, ...] = ()  # each could stand in place of the span
    # Each answer costs a compile, so they are worked out only when somebody looks.
    find_answers: Callable[[], tuple[Answer, ...]] = field(default=tuple, compare=False, repr=False)
    trial: Trial | None = field(default=None, compare=False, repr=False)

    @cached_property
    def question(self) -> Question:
        return Question(self.message, self.span, self.find_answers(), self.trial)

    def __reduce__(self) -> tuple[Any, ...]:
        return Diagnostic, (
            self.message,
            self.span,
            self.source_line,
            self.hint,
            self.replacements,
            _Fixed(self.question.answers),
        )

    def __str__(self) -> str:
        return self.shown(with_answers=True)

    def shown(self, with_answers: bool) -> str:
        lines = [f"{self.span.path}:{self.span.line}:{self.span.column + 1}: {self.message}"]
        if self.source_line:
            start = max(0, self.span.column - 100)
            shown = self.source_line[start : self.span.column + 100].replace("\t", " ")
            underline = " " * (self.span.column - start) + "^" * min(max(1, self.span.length), 100)
            lines += [f"    {shown}", f"    {underline}"]
        for number, answer in enumerate(self.question.answers if with_answers else (), 1):
            lines.append(
                f"    {number}. {answer.label}"
                + f"\n       adds: {answer.adds}" * (answer.adds not in answer.label)
            )
        if self.hint:
            lines.append(f"    hint: {self.hint}")
        return "\n".join(lines)


@dataclass(frozen=True)
class _Fixed:
    answers: tuple[Answer, ...]

    def __call__(self) -> tuple[Answer, ...]:
        return self.answers


_SHOWN_WITH_ANSWERS = 10


class PolicyError(GuardAgentError):
    """The policy was refused as a whole. There is a diagnostic, and a question, for every bad sentence."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(each.question for each in self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(each.shown(at < _SHOWN_WITH_ANSWERS) for at, each in enumerate(self.diagnostics))
