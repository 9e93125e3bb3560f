"""`check --ask`: puts the compiler's questions to a person, one at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import click

from guardagent.analysis.contrasts import Contrast, contrasts
from guardagent.analysis.rewriting import BadRewrite, can_rewrite, own_words, rewritten
from guardagent.analysis.suggesting import suggest
from guardagent.analysis.telling import story_lines
from guardagent.cli._answers import FileChanged, diagnostics_of, write_answer
from guardagent.cli._policies import counted, say
from guardagent.errors import GuardAgentError
from guardagent.language.diagnostics import Answer, Diagnostic, Question, Trial
from guardagent.language.policy import Policy

Complete: TypeAlias = Callable[[str], str]


def ask(load: Callable[[], Policy], complete: Complete | None) -> None:
    """Each answer is saved as it is given, so stopping at any point loses nothing."""
    skipped = set[tuple[str, int, str]]()
    try:
        while waiting := [each for each in diagnostics_of(load) if _key(each) not in skipped]:
            trial = waiting[0].trial  # what is about no one sentence has no answer, and is only reported
            answer = _Dialogue(waiting[0], trial, complete).choose() if trial and trial.at >= 0 else None
            if answer is None:
                skipped.add(_key(waiting[0]))
            else:
                _save(waiting[0].question, answer)
    except (click.Abort, KeyboardInterrupt):
        say()
        say("Stopped. The answers so far are saved.")


def _key(diagnostic: Diagnostic) -> tuple[str, int, str]:
    """No answer moves a line, though one may move a column."""
    return diagnostic.span.path, diagnostic.span.line, diagnostic.message


def _save(question: Question, answer: Answer) -> None:
    try:
        write_answer(question, answer)
    except FileChanged as error:
        say(f"Nothing was written: {error}.", fg="yellow")
    else:
        say(f"Wrote {question.path}.", fg="green")
    say()


@dataclass
class _Dialogue:
    diagnostic: Diagnostic
    trial: Trial
    complete: Complete | None

    def __post_init__(self) -> None:
        self.answers = list(self.diagnostic.question.answers)
        self.actions: dict[str, tuple[str, Callable[[], None]]] = {}
        if can_rewrite(self.diagnostic.question):
            self.actions["w"] = "write it another way", self._write
            if self.complete:
                self.actions["m"] = "ask the model", self._consult

    def choose(self) -> Answer | None:
        """None if the question is skipped. Raises Abort if the person stops."""
        for line in self.diagnostic.shown(with_answers=False).split("\n"):
            say(line, bold=not line.startswith(" "))
        self._show(0)
        # Nearly every question has answers that start the rule anew, and they are no reading of the sentence.
        if "m" in self.actions and all(each.is_sketch for each in self.answers):
            self._consult()
        while (typed := click.prompt(self._choices()).strip().lower()) != "s":
            if typed == "q":
                raise click.Abort
            if answer := {str(at): each for at, each in enumerate(self.answers, 1)}.get(typed):
                return answer
            if typed in self.actions:
                self.actions[typed][1]()
        say()
        return None

    def _choices(self) -> str:
        count = len(self.answers)
        numbers = ["1" + f"-{count}" * (count > 1) + " to answer"] * bool(count)
        letters = [f"{letter} to {what}" for letter, (what, _) in self.actions.items()]
        return f"Type {', '.join([*numbers, *letters, 's to skip'])} or q to stop"

    def _show(self, start: int) -> None:
        """The answers from `start` on."""
        found = contrasts(self.trial, self.answers) if self.answers[start:] else []
        for place, answer in enumerate(self.answers[start:], start):
            say(f"{place + 1}. {answer.label}", 2)
            for note in _notes(answer, found[place], place):
                say(note, 5, dim=True)

    def _offer(self, answers: Sequence[Answer]) -> None:
        start = len(self.answers)
        self.answers += [each for each in answers if each not in self.answers]
        self._show(start)

    def _write(self) -> None:
        say(f"In place of: {own_words(self.trial)}")
        try:
            self._offer([rewritten(self.trial, click.prompt("Write"))])
        except BadRewrite as error:
            say(f"That is refused: {error}", fg="yellow")

    def _consult(self) -> None:
        assert self.complete is not None
        say("Asking the model for rewrites. Check that the read-back says what you mean.")
        try:
            found = suggest(self.diagnostic.question, self.trial, self.complete)
        except GuardAgentError as error:
            say(str(error), fg="yellow")
            return
        if not any(each not in self.answers for each in found.answers):
            refused = f" The compiler refused {counted(len(found.refused), 'rewrite')}." * bool(found.refused)
            say(f"The model has nothing new to offer.{refused}", fg="yellow")
        self._offer(found.answers)


def _notes(answer: Answer, contrast: Contrast | None, place: int) -> list[str]:
    notes = [f"adds: {answer.adds}"] * (answer.adds not in answer.label)
    notes.append(f"reads: {answer.read_back}" if answer.read_back else "A further question follows.")
    if contrast:
        *earlier, last = story_lines(contrast.story(place))
        lines = [*earlier, f"{last}  # {'; '.join(_otherwise(contrast, place))}"]
        notes += [f"{'' if at else 'so:':<7}{line}" for at, line in enumerate(lines)]
    return notes


def _otherwise(contrast: Contrast, place: int) -> Iterator[str]:
    for verdict in dict.fromkeys(contrast.verdicts):
        if verdict not in (None, contrast.verdicts[place]):
            numbers = (str(at) for at, each in enumerate(contrast.verdicts, 1) if each == verdict)
            yield f"{verdict} under {', '.join(numbers)}"
