"""A sentence in new words, from a person or a model, held to what the compiler's own answers are held to."""

import re
from dataclasses import replace
from itertools import groupby

from guardagent.errors import GuardAgentError
from guardagent.language.compiler import Compiler
from guardagent.language.diagnostics import Answer, Change, Question, Trial
from guardagent.language.outline import lines_of
from guardagent.language.sources import Sources
from guardagent.language.tokens import span_of
from guardagent.language.vocabulary import Vocabulary
from guardagent.logic.rule import Span

_LONGEST = 2000
_NAMING_A_FILE = ("include", "tools_file", "root")
_CLOSING = re.compile(r"[.!*_]*")


class BadRewrite(GuardAgentError):
    """Why a rewrite is not offered."""


def can_rewrite(question: Question) -> bool:
    return question.trial is not None and question.trial.at >= 0 and bool(_spans(question.trial))


def own_words(trial: Trial) -> str:
    """The text that a rewrite replaces."""
    lines = lines_of(trial.text.removeprefix("\ufeff"))
    return " ".join(lines[span.line - 1][span.column : span.column + span.length] for span in _spans(trial))


def rewritten(trial: Trial, words: str) -> Answer:
    """An answer that puts `words` in place of the question's sentence. Raises BadRewrite."""
    words = " ".join(filter(None, map(str.strip, words.splitlines())))
    if not (0 < len(words) <= _LONGEST and words.isprintable()):
        raise BadRewrite(f"a rewrite is plain text of 1 to {_LONGEST:,} characters")
    words += "." * (words[-1] not in ".!")  # or it would run into the sentence after it
    if _names_a_file(words):
        raise BadRewrite("a rewrite may not include a file, or change the tools or the working root")
    spans = _spans(trial)
    answer = Answer(words, tuple(Change(span, "" if at else words) for at, span in enumerate(spans)))
    return replace(answer, read_back=_read_back(trial, trial.compiled_with(answer), words))


def _spans(trial: Trial) -> list[Span]:
    """One for each line, with the full stop. The label stays, and so does a lead-in that others share."""
    entry, lines = trial.compiler.sources.entries[trial.at], lines_of(trial.text.removeprefix("\ufeff"))
    start = entry.sentence.span.line, entry.sentence.span.column
    own = [token for token in entry.tokens if token.span.length and token.place >= start]
    spans = []
    for number, tokens in groupby(sorted(own, key=lambda each: each.place), key=lambda each: each.span.line):
        span, line = span_of(list(tokens)), lines[number - 1]
        closing = _CLOSING.match(line, span.column + span.length)
        first = len(line[: span.column].rstrip("*_"))
        spans.append(Span(span.path, number, first, (closing.end() if closing else len(line)) - first))
    return spans


def _names_a_file(words: str) -> bool:
    """Told before compiling, which would read the file, and might quote it to a model in a refusal."""
    entries = Sources({"": words}, "", Vocabulary({}, {}, ""), declares=False).entries
    return any(phrase.kind in _NAMING_A_FILE for entry in entries for phrase in entry.as_definition)


def _require_sound(trial: Trial, after: Compiler) -> set[Span]:
    """Gives the places of the sentences that the rewrite became."""
    before = trial.compiler
    if after.sources.texts.keys() != before.sources.texts.keys():
        raise BadRewrite("a rewrite may not change which files are included")
    grown = len(after.sources.entries) - len(before.sources.entries)
    own, known = range(trial.at, trial.at + grown + 1), {doubt.message for _, doubt in before.doubts}
    for at, doubt in after.doubts:
        if at in own or (at < 0 and doubt.message not in known):
            raise BadRewrite(doubt.message + f" ({doubt.hint})" * bool(doubt.hint))
    spans = {after.sources.entries[at].sentence.span for at in own}
    # A permission that lifts nothing would turn the author's rule into no rule, and still compile.
    if spans.isdisjoint(each.span for rule in after.finished_rules() for each in (rule, *rule.exceptions)):
        raise BadRewrite("it states no rule")
    replaced = before.sources.entries[trial.at].sentence.span
    others = {each.text for each in before.readings if each.span != replaced}
    if lost := others - {each.text for each in after.readings}:
        raise BadRewrite(f"it would undo another sentence: {min(lost)}")
    return spans


def _read_back(trial: Trial, after: Compiler, words: str) -> str:
    """Every reading that is new, so that what the rewrite does to other sentences shows too."""
    spans = _require_sound(trial, after)
    unchanged = {(each.text, _unlabelled(each.reading)) for each in trial.compiler.readings}
    shown = []
    for each in after.readings:
        if each.span in spans or (each.text, _unlabelled(each.reading)) not in unchanged:
            shown.append(_unlabelled(each.reading) or each.text)
            shown += [f"(set aside: {text})" for text in each.set_aside if text in words]
    return " ".join(shown)


def _unlabelled(reading: str) -> str:
    return re.sub(r"^\[[^\]]*\] ", "", reading)
