"""Stories on which two policies part, confirmed on real guards and cut down to what matters."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.story import Stage, Story, Turn
from guardagent.language.policy import Policy
from guardagent.logic.realism import PLAIN_WORDS
from guardagent.runtime.decision import Decision


@dataclass(frozen=True)
class Witness:
    """Both policies allow every call but the last. One allows that too, and the other gives `refusal`."""

    story: tuple[Turn, ...]
    refusal: Decision
    shortest: bool = False


def confirmed(story: Story, allowing: Policy, refusing: Policy) -> Witness | None:
    """The story, up to the first call that only `refusing` stops; None if it does not go that way."""
    one, other, played = Stage(allowing), Stage(refusing), list[Turn]()
    for turn in story:
        for done in range(turn.times):
            if not one.judge(turn):
                return None
            if not (refusal := other.judge(turn)):
                last = replace(turn, times=1, result=None, ok=True, verdict="allow")
                return Witness(
                    (*played, *[replace(turn, times=done, verdict="allow")] * (done > 0), last), refusal
                )
            one.record(turn)
            other.record(turn)
        played.append(replace(turn, verdict="allow"))
    return None


def tidied(witness: Witness, allowing: Policy, refusing: Policy, deadline: Deadline) -> Witness:
    """Without whatever makes no difference to the refusal."""

    def gist(found: Witness) -> object:
        return found.refusal.verdict, found.refusal.rules, found.refusal.missing, bool(found.refusal.rules)

    while True:
        stories = takewhile(lambda _: not deadline.passed(), _smaller(witness.story))
        attempts = (confirmed(story, allowing, refusing) for story in stories)
        better = next((found for found in attempts if found and gist(found) == gist(witness)), None)
        if better is None:
            return witness
        witness = better


def _relabelled(story: Story) -> Story:
    """With the made-up texts in their own order: the first to appear is A1."""
    names: dict[str, str] = {}

    def renamed(value: Any) -> Any:
        if isinstance(value, Mapping):
            return {name: renamed(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return list(map(renamed, value))
        if value in PLAIN_WORDS and value not in names:
            names[value] = PLAIN_WORDS[len(names)]
        return names.get(value, value)

    return [
        replace(turn, args=renamed(turn.args), result=renamed(turn.result), facts=renamed(turn.facts))
        for turn in story
    ]


def _smaller(story: Story) -> Iterator[Story]:
    if (relabelled := _relabelled(story)) != list(story):
        yield relabelled
    for name in dict.fromkeys(name for turn in story for name in turn.facts):
        yield [replace(turn, facts=_without(turn.facts, name)) for turn in story]
    for place, turn in enumerate(story):
        before, after = story[:place], story[place + 1 :]
        if after:
            yield [*before, *after]
        if len(after) > 1 and replace(after[0], times=turn.times) == turn:
            yield [*before, replace(turn, times=turn.times + after[0].times), *after[1:]]
        yield from ([*before, plain, *after] for plain in simpler(turn))


def simpler(turn: Turn) -> Iterator[Turn]:
    for name in turn.approvals:
        yield replace(turn, approvals=tuple(other for other in turn.approvals if other != name))
    if turn.result is not None:
        yield from (replace(turn, result=result) for result in [None, *_pruned(turn.result)])
    yield from (replace(turn, args=_without(turn.args, name)) for name in turn.args)


def _pruned(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        yield from (_without(value, name) for name in value)
        yield from (value | {name: inner} for name in value for inner in _pruned(value[name]))
    elif isinstance(value, list):
        for place, item in enumerate(value):
            yield [*value[:place], *value[place + 1 :]]
            yield from ([*value[:place], inner, *value[place + 1 :]] for inner in _pruned(item))


def _without(record: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {other: value for other, value in record.items() if other != name}
