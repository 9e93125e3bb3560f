"""How each rule and exception stands towards one call, and its remedies in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from guardagent.analysis.remedies import Remedy
from guardagent.analysis.story import Stage, Turn
from guardagent.analysis.telling import show_call, show_value
from guardagent.kinds.pattern import Unreadable
from guardagent.logic import formula as f
from guardagent.logic.evaluator import Scope, compile_test
from guardagent.logic.realism import PLAIN_WORDS
from guardagent.logic.rule import Clause
from guardagent.runtime.decision import Decision

Standing: TypeAlias = Literal["applies", "may apply", "does not apply"]


@dataclass(frozen=True)
class Link:
    clause: Clause
    standing: Standing  # of the sentence itself, whatever its exceptions
    blocks: bool = False
    exceptions: tuple["Link", ...] = ()


def chain(stage: Stage, turn: Turn, decision: Decision) -> list[Link]:
    """A link for each rule that binds to the call's tool."""
    scope = stage.scope(turn, decision)
    return [
        Link(
            rule,
            _standing(rule, turn.tool, scope),
            rule.label in decision.rules,
            tuple(Link(lift, _standing(lift, turn.tool, scope)) for lift in rule.exceptions),
        )
        for rule in stage.policy.rules
        if turn.tool in rule.when
    ]


def _standing(clause: Clause, tool: str, scope: Scope) -> Standing:
    try:
        outcome = compile_test(clause.when.get(tool, f.FALSE))(scope)
    except Unreadable:
        return "may apply"
    return "applies" if outcome is True else "does not apply" if outcome is False else "may apply"


def remedy_steps(remedy: Remedy) -> Iterator[str]:
    turn = remedy.turn
    for first in remedy.first:
        result = "" if first.result in (None, {}) else f", if it returns {show_value(first.result)}"
        yield f"first call {show_call(first.tool, first.args)}{result}"
    for kind, name in remedy.changes:
        match kind, (turn.args if kind == "argument" else turn.facts).get(name):
            case "approval", _:
                yield f"get approval{name and f' from {name}'}"
            case "time", _:
                yield f"wait until {turn.time.isoformat(' ')}"
            case "fact", value:
                yield f"the fact {name} is {'unknown' if value is None else show_value(value)}"
            case _, None:
                yield f"leave out {name}"
            case _, value:
                yield f"give another {name}" if value in PLAIN_WORDS else f"give {name}: {show_value(value)}"
