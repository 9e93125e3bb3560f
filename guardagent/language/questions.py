"""Turns doubts into questions. An answer is offered only once the policy has been compiled with it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import chain, groupby, islice

from guardagent.language import diagnostics, lexicon, pointers, rewrites, titles
from guardagent.language.compiler import Compiler
from guardagent.language.diagnostics import Answer, Call, Change, Diagnostic, PolicyError, Recompile, Trial
from guardagent.language.doubts import Doubt, Edit
from guardagent.language.sketch import rules as sketches
from guardagent.language.sources import Entry
from guardagent.language.tokens import span_of
from guardagent.logic.rule import Span

MAX_ANSWERS = 5
_FURTHER_QUESTIONS = 2  # that an answer may lead to
_BESIDE_SKETCHES = 3  # answers about the very word, before those that start the rule anew
_COMPILED_WHOLE = 30  # sentences, past which an answer is tried on its neighbours alone
_TRIED_FURTHER = 4  # answers to each of those


def raise_doubts(compiler: Compiler, recompile: Recompile) -> None:
    found, sources = [], compiler.sources
    for at, doubt in compiler.doubts:
        span, line = (
            (span_of(doubt.tokens), doubt.tokens[0].line) if doubt.tokens else (Span(sources.path, 1), "")
        )
        trial = Trial(compiler, recompile, span.path, at)
        answers = partial(_answers, trial, doubt) if at >= 0 else tuple
        found.append(Diagnostic(doubt.message, span, line, doubt.hint, find_answers=answers, trial=trial))
    if found:
        raise PolicyError(
            sorted(
                dict.fromkeys(found),
                key=lambda each: (each.span.path != sources.path, each.span.path, each.span.line),
            )
        )


def _as_answer(edit: Edit) -> Answer:
    written = [each for each in edit.replaces if each.span.length]
    spans = [span_of(list(tokens)) for _, tokens in groupby(written, key=lambda each: each.span.line)]
    changes = tuple(Change(span, edit.by if at == len(spans) - 1 else "") for at, span in enumerate(spans))
    return Answer(edit.label, changes, edit.adds, is_literal=edit.is_literal, is_sketch=edit.is_sketch)


def _answers(trial: Trial, doubt: Doubt) -> tuple[Answer, ...]:
    found: dict[str, Answer] = {}
    for edits, room in zip(_edits(trial, doubt), (_BESIDE_SKETCHES, MAX_ANSWERS, MAX_ANSWERS), strict=True):
        tried = _tried(trial, doubt, edits, _FURTHER_QUESTIONS)
        while len(found) < room and (each := next(tried, None)):
            found.setdefault(each[1], each[0])
    answers = tuple(found.values())
    calls = cache(lambda: diagnostics.find_calls(trial, answers))

    def call_of(place: int) -> Call | None:
        return calls()[place]

    return tuple(replace(each, find_call=partial(call_of, place)) for place, each in enumerate(answers))


def _edits(trial: Trial, doubt: Doubt) -> tuple[Iterator[Edit], ...]:
    """Those about the very word, then those that start the rule anew, then the rest of the first."""
    sources = trial.compiler.sources
    entry = sources.entries[trial.at]
    tokens, first = tuple(entry.tokens), entry.sentence.span
    # A lead-in may govern other sentences too, so it is not rewritten with this one.
    stands_alone = (
        tokens[0].place >= (first.line, first.column)
        and all(each.span.length for each in tokens)
        and not sketches.opening(tokens)
        and entry.defined is None
        and not doubt.is_fatal
    )
    own = chain(
        _without_its_lead_in(entry, doubt), _pointing_back(trial, doubt) if stands_alone else (), doubt.edits
    )
    return own, sketches.edits(tokens, sources.vocabulary, entry.context) if stands_alone else iter(()), own


def _pointing_back(trial: Trial, doubt: Doubt) -> Iterator[Edit]:
    sources = trial.compiler.sources
    entry, tokens = sources.entries[trial.at], tuple(sources.entries[trial.at].tokens)
    yield from pointers.with_its_subject(tokens, entry.context)
    is_a_part = doubt.tokens[-1] is tokens[-1] and ";" in (each.word for each in tokens)
    before = entry.said if is_a_part else sources.entries[trial.at - 1].said if entry.beside else ()
    yield from pointers.for_the_rest(doubt.tokens if is_a_part else tokens, before, sources.vocabulary)


def _without_its_lead_in(entry: Entry, doubt: Doubt) -> Iterator[Edit]:
    line = doubt.tokens[0].span.line
    lead_in = [each for each in entry.tokens if each.span.line == line and each.span.length]
    if line < entry.sentence.span.line and lead_in and not titles.mentions(lead_in, lexicon.words("markers")):
        yield rewrites.set_aside(lead_in)


def _tried(trial: Trial, doubt: Doubt, edits: Iterable[Edit], depth: int) -> Iterator[tuple[Answer, str]]:
    """The answers that lead to a sentence that compiles, each with the read-back of the likeliest such."""
    sources, at = trial.compiler.sources, trial.at
    text, count = sources.texts[trial.path], len(sources.entries)
    others = {each.message for _, each in trial.compiler.doubts}
    for answer in map(_as_answer, edits):
        if not (answer.adds or answer.changes) or (answer.adds and answer.adds in text):
            continue
        only = None if count < _COMPILED_WHOLE else range(max(0, at - 3), at + 3)
        edited = trial.recompile({**sources.texts, trial.path: answer.apply(text)}, only)
        entries = edited.sources.entries
        grown = len(entries) - count - bool(answer.adds)  # it may be set aside, or become several sentences
        own = range(at, at + 1 + max(grown, -1))
        doubts = [
            (place, each)
            for place, each in edited.doubts
            if place in own or (each.message not in others and (place < 0 or entries[place].defined))
        ]
        if not doubts:
            spans = {entries[place].sentence.span for place in own}
            read_back = " ".join(
                each.reading.split("] ", 1)[-1] for each in edited.readings if each.span in spans
            )
            yield replace(answer, read_back=read_back or "It is set aside."), read_back
            continue
        place, further = doubts[0]
        if (
            depth
            and place in own
            and (further.message, further.tokens[0].place) != (doubt.message, doubt.tokens[0].place)
        ):
            for _, outcome in islice(
                _tried(
                    replace(trial, compiler=edited, at=place),
                    further,
                    further.edits[:_TRIED_FURTHER],
                    depth - 1,
                ),
                1,
            ):
                yield answer, f"{outcome} {answer.label * answer.is_sketch}"
