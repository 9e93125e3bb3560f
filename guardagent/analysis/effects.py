"""What one step adds to history's indexes. This mirrors the runtime's tallies and records."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

from guardagent.analysis.normal import JudgedCalls, JudgedRecords, Writer
from guardagent.analysis.steps import Step
from guardagent.logic import formula as f
from guardagent.logic.encoding import Encoding, Frame
from guardagent.logic.smt import FALSE, TRUE, Expr, as_number, choice, every, implies, larger, negation, some

Key = Sequence[Expr]


class Share(NamedTuple):
    counts: Expr
    amount: Expr  # nothing unless it counts
    given: Expr  # whether the amount is known


class Entry(NamedTuple):
    """A record that a result may yield."""

    yielded: Expr
    key: Key
    value: Expr


def same_key(encoding: Encoding, one: Key, other: Key) -> Expr:
    return every(encoding.equal(*pair) for pair in zip(one, other, strict=True))


def share(step: Step, calls: JudgedCalls, key: Key) -> Share:
    encoding, frame = step.encoding, step.frame
    parts = []
    for selector in calls.selectors:
        if selector.tool not in step.tools:
            continue
        own_key, is_keyed = _key(encoding, selector.key, frame)
        sure = every([step.test(selector.where, doubt=False), is_keyed])
        counts = every([sure, same_key(encoding, own_key, key)])
        if calls.outcome != "succeeded":
            counts = some([counts, every([step.test(selector.where, doubt=True), negation(sure)])])
        ended = TRUE if calls.outcome == "any" else step.succeeds(calls.fails)
        counts = every([step.calls(selector.tool), ended, counts])
        amount = larger(as_number(encoding.value(selector.amount, frame)), "0.0")
        parts.append(
            Share(
                counts, choice(counts, amount, "0.0"), implies(counts, encoding.given(selector.amount, frame))
            )
        )
    if not parts:
        return Share(FALSE, "0.0", TRUE)
    all_counts, amounts, givens = zip(*parts, strict=True)
    return Share(some(all_counts), reduce(larger, amounts), every(givens))


def entries(step: Step, records: JudgedRecords) -> Iterator[Entry]:
    """Of a result that lists its records, only the leading ones."""
    for source in records.sources:
        if source.tool in step.tools:
            ran = every([step.calls(source.tool), step.succeeds(records.fails)])
            binders = () if source.entries is None else ((f.ENTRY, source.entries),)
            for there, frame in _bindings(step.encoding, binders, step.frame):
                key, is_keyed = _key(step.encoding, source.key, frame)
                has_value = step.encoding.test(f.Present(source.value), frame)
                yield Entry(
                    every([ran, there, is_keyed, has_value]), key, step.encoding.value(source.value, frame)
                )


def outdates(step: Step, writer: Writer, key: Key) -> Expr:
    if writer.tool not in step.tools:
        return FALSE
    hits = []
    for there, frame in _bindings(step.encoding, writer.binders, step.frame):
        own_key, is_keyed = _key(step.encoding, writer.key, frame)
        hits.append(every([there, is_keyed, same_key(step.encoding, own_key, key)]))
    return every([step.calls(writer.tool), some(hits)])


def _key(encoding: Encoding, terms: Sequence[f.Term], frame: Frame) -> tuple[Key, Expr]:
    is_keyed = encoding.test(f.all_of(map(f.Present, terms)), frame)
    return [encoding.value(term, frame) for term in terms], is_keyed


def _bindings(
    encoding: Encoding, binders: Sequence[tuple[str, f.Term]], frame: Frame
) -> Iterator[tuple[Expr, Frame]]:
    if not binders:
        yield TRUE, frame
        return
    (variable, term), *rest = binders
    for kept, element in encoding.quantifiers.leading(encoding.elements(term, frame)):
        there = every([encoding.listed(term, frame), kept])
        for inner_there, inner in _bindings(encoding, rest, frame.binding(variable, element)):
            yield every([there, inner_there]), inner
