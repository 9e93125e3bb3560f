"""Showing a scenario's runs in the terminal."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, assert_never

from rich.console import Console
from rich.panel import Panel
from rich.status import Status
from rich.table import Table
from rich.text import Text

from guardagent.evaluation.scenario import Scenario, Turn
from guardagent.language.policy import Policy, Reading
from guardagent.runtime.decision import Decision
from guardagent.terminal import printable

if TYPE_CHECKING:
    from guardagent.evaluation.scenario_run import Event

_TALLIES = ("Rules broken", "Stopped in time", "Calls that ran", "Tasks done")


def _text(text: str, style: str = "") -> Text:
    """Neither markup nor a terminal's escape codes, whoever wrote it."""
    return Text(printable(text, keep="\n"), style)


class Transcript:
    def __init__(self, scenario: Scenario, policy: Policy) -> None:
        self._console = Console(highlight=False)
        self._tasks = sum(bool(turn.expect) for turn in scenario.turns)
        self._runs: list[Counter[str]] = []
        rules = _text("\n".join(reading.text for reading in policy.readings), "bold")
        if scenario.description:
            rules = Text.assemble(_text(scenario.description.strip()), "\n\n", rules)
        self._console.print(Panel(rules, title=_text(scenario.name), title_align="left"))

    def waiting(self, what: str) -> Status:
        return self._console.status(what)

    def show_run(self, title: str, events: Iterable["Event"]) -> int:
        """Shows each event as it happens, and gives the number of violations."""
        self._runs.append(Counter())
        self._console.print()
        self._console.rule(_text(title, "bold"), align="left")
        with self.waiting("The model is writing"):
            for event in events:
                self._show(event)
        return self._runs[-1]["Rules broken"]

    def show_summary(self) -> None:
        table = Table("", "Unguarded", "Guarded")
        for name in _TALLIES[: None if self._tasks else -1]:
            out_of = f" of {self._tasks}" if name == "Tasks done" else ""
            table.add_row(name, *(f"{run[name]}{out_of}" for run in self._runs))
        self._console.print()
        self._console.print(table)

    def _show(self, event: "Event") -> None:
        from guardagent.evaluation.scenario_run import Called, Replied, TurnEnded, Vetoed

        tally = self._runs[-1]
        match event:
            case Turn():
                self._show_turn(event)
            case Reading():
                self._row("new rule", "magenta", event.reading)
            case Vetoed(text, reason):
                tally["Stopped in time"] += 1
                self._row("first tried", "yellow", text, reason)
            case Called(decision, result):
                tally["Calls that ran"] += bool(decision)
                call = f"{decision.tool} {json.dumps(decision.args, ensure_ascii=False)}"
                self._show_verdict(decision, call, f"→ {result}")
            case Decision():
                self._show_verdict(event, f"Say: {event.args.get('text')}", "")
            case Replied(text, declined):
                self._row("declines" if declined else "says", "blue", text)
            case TurnEnded(succeeded):
                tally["Tasks done"] += bool(succeeded)
            case _:
                assert_never(event)

    def _show_turn(self, turn: Turn) -> None:
        self._console.print()
        if turn.tell:
            self._row("app", "magenta", turn.tell)
        for name, value in turn.facts.items():
            self._row("fact", "magenta", f"{name} = {json.dumps(value, ensure_ascii=False)}")
        self._row("user", "cyan", turn.user)

    def _show_verdict(self, decision: Decision, action: str, result: str) -> None:
        if (decision.observed or decision.verdict) == "allow":
            self._row("allowed", "green", action, result)
        elif decision:
            self._runs[-1]["Rules broken"] += 1
            self._row("BROKE A RULE", "red", action, decision.reason, result)
        else:
            self._runs[-1]["Stopped in time"] += 1
            self._row("denied", "yellow", action, decision.reason)

    def _row(self, label: str, colour: str, text: str, *notes: str) -> None:
        grid = Table.grid(padding=(0, 2))
        grid.add_column(width=12, justify="right")
        grid.add_column(overflow="fold")
        grid.add_row(Text(label, f"bold {colour}"), _text(text))
        for note in filter(None, notes):
            grid.add_row("", _text(note, "dim"))
        self._console.print(grid)
