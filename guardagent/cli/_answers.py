"""Answers for a program: listing them as data, picking them by id, and writing one into its file."""

import os
import shutil
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from guardagent.analysis.contrasts import Contrast, contrasts
from guardagent.analysis.edits import answer_id, splice
from guardagent.analysis.telling import story_lines, turn_data
from guardagent.errors import GuardAgentError
from guardagent.language.diagnostics import Answer, Diagnostic, PolicyError, Question
from guardagent.language.outline import lines_of
from guardagent.language.policy import Policy


class FileChanged(GuardAgentError):
    """The file is no longer the text that the answer was compiled with."""


def diagnostics_of(load: Callable[[], Policy]) -> tuple[Diagnostic, ...]:
    try:
        load()
    except PolicyError as error:
        return error.diagnostics
    return ()


def answers_data(question: Question, seconds: float) -> list[dict[str, Any]]:
    """`seconds` is for finding the calls."""
    if (trial := question.trial) is None:
        return []
    found = contrasts(trial, question.answers, seconds) if seconds else [None] * len(question.answers)
    return [
        {
            "id": answer_id(question, answer),
            "label": answer.label,
            "edit": {"path": question.path, **asdict(splice(trial.text, answer))},
            "read_back": answer.read_back,
            "call": contrast and _call_data(contrast, place),
        }
        for place, (answer, contrast) in enumerate(zip(question.answers, found, strict=True))
    ]


def _call_data(contrast: Contrast, place: int) -> dict[str, Any]:
    return {
        **turn_data(contrast.turn),
        "after": [turn_data(turn) for turn in contrast.earlier for _ in range(turn.times)],
        "verdict": contrast.verdicts[place],
        "verdicts": contrast.verdicts,
        "example": "\n".join(story_lines(contrast.story(place))),
    }


def pick(load: Callable[[], Policy], ids: Sequence[str]) -> None:
    """Writes the answers in turn, each compiled with those before it. After a bad id, none is written."""
    offered = _offered(load)
    if unknown := [each for each in ids if each not in offered]:
        raise GuardAgentError(f"no answer has the id {unknown[0]}: list them again with --format json")
    if len({offered[each][0] for each in ids}) < len(set(ids)):
        raise GuardAgentError("two of these ids answer the same question")
    for at, each in enumerate(dict.fromkeys(ids)):
        offered = _offered(load) if at else offered
        if each in offered:
            write_answer(*offered[each])
        else:
            click.echo(f"{each} was left out: an earlier answer settled or changed its question.", err=True)


def _offered(load: Callable[[], Policy]) -> dict[str, tuple[Question, Answer]]:
    questions = (each.question for each in diagnostics_of(load))
    return {
        answer_id(question, answer): (question, answer)
        for question in questions
        for answer in question.answers
    }


def write_answer(question: Question, answer: Answer) -> None:
    path = Path(question.path).resolve()  # a link stays a link
    if not (path.is_file() and os.access(path, os.W_OK)):
        raise GuardAgentError(f"cannot write to {question.path}")
    text = path.read_bytes().decode("utf-8", errors="replace")
    if question.trial is None or lines_of(text.removeprefix("\ufeff")) != lines_of(question.trial.text):
        raise FileChanged(f"{question.path} has changed since the question was put")
    _replace(path, answer.apply(text).encode("utf-8"))


def _replace(path: Path, content: bytes) -> None:
    """Whatever interrupts this, the file is whole: either as it was or as it should be."""
    handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=".guardagent-", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if hasattr(os, "chown"):
            with suppress(PermissionError):  # only root may give a file away
                os.chown(temporary, path.stat().st_uid, path.stat().st_gid)
        shutil.copymode(path, temporary)
        os.replace(temporary, path)
    finally:
        Path(temporary).unlink(missing_ok=True)
