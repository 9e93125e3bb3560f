"""What is known at one point of a function.

A name gets a new version at each assignment. Paths that exclude each other may reuse a version, so the
numbering does not change when branches swap places.
"""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from guardagent.logic.formula import Formula, all_of, any_of


class Step(NamedTuple):
    """One thing that held on the way here."""

    formula: Formula
    test: ast.expr | None = None  # None where paths joined
    truth: bool = True
    origin: ast.AST | None = None  # the statement or expression that made the test


class Value(NamedTuple):
    version: int
    node: ast.expr | None = None  # what was assigned, where that is known
    state: "State | None" = None  # in which `node` was evaluated
    arms: "tuple[tuple[Formula, State], ...]" = ()  # after a join: each way in, under its own condition


UNASSIGNED = Value(0)


class State(NamedTuple):
    path: tuple[Step, ...]
    names: dict[str, Value]  # shared between states, so never changed in place
    touches: dict[str, int]  # how often each local was handed to code that may change its contents
    epoch: int = 0  # how often anything else may have changed

    def assuming(self, step: Step) -> "State":
        return State((*self.path, step), self.names, self.touches, self.epoch)

    def on(self, path: tuple[Step, ...]) -> "State":
        return State(path, self.names, self.touches, self.epoch)

    def binding(self, name: str, node: ast.expr | None = None, state: "State | None" = None) -> "State":
        value = Value(self.names.get(name, UNASSIGNED).version + 1, node, state)
        return State(self.path, {**self.names, name: value}, self.touches, self.epoch)

    def disturbed(self, touched: Sequence[str] = ()) -> "State":
        touches = self.touches
        if touched:
            touches = {**touches, **dict.fromkeys(touched, self.epoch + 1)}
        return State(self.path, self.names, touches, self.epoch + 1)

    @property
    def formulas(self) -> list[Formula]:
        return [step.formula for step in self.path]


def join(before: State, ends: Sequence[State | None], complete: bool = False) -> State | None:
    """The state where paths that forked at `before` meet. `complete` says that no path left on the way."""
    live = [end for end in ends if end is not None]
    if len(live) < 2:
        return live[0] if live else None
    fork = len(before.path)
    arms = tuple([(all_of([step.formula for step in end.path[fork:]]), end) for end in live])
    names, touches = live[0].names, live[0].touches
    for end in live[1:]:
        if end.names is not names:
            names = dict(names)
            for name in names.keys() | end.names.keys():
                mine, theirs = names.get(name, UNASSIGNED), end.names.get(name, UNASSIGNED)
                if mine is not theirs:
                    names[name] = Value(max(mine.version, theirs.version), arms=arms)
        if end.touches is not touches:
            touches = touches | {name: n for name, n in end.touches.items() if n > touches.get(name, 0)}
    path = before.path if complete else (*before.path, Step(any_of([guard for guard, _ in arms])))
    return State(path, names, touches, max([end.epoch for end in live]))
