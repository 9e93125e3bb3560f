"""A conversation as one policy reads it: its calls, the rules in force, and the indexes that they need."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from guardagent.language.policy import Policy
from guardagent.logic.evaluator import Scope
from guardagent.runtime.conversation import Conversation
from guardagent.runtime.decision import Decision
from guardagent.runtime.history import LedgerHistory
from guardagent.runtime.judge import judge_of
from guardagent.runtime.ledger import Ledger, LedgerError
from guardagent.runtime.rulebook import Rulebook
from guardagent.runtime.said import Said
from guardagent.tools.tool import Arguments

KEPT_VIEWS = 128  # for each ledger


class View:
    """All of it follows from the ledger, so guards may share one. Callers hold the ledger's lock."""

    def __init__(self, policy: Policy, ledger: Ledger, name: str, clock: Callable[[], float]) -> None:
        self.policy = policy
        self._judge = judge_of(policy)
        self._clock = clock
        self.conversation = Conversation(ledger, name, self._judge.fails)
        self.said = Said(policy, self._judge.hear, self._judge.read_backs)
        self.rehearsed: set[str] = set()  # the tools of which a call has been judged
        self._adopt(self._judge.rulebook)

    def _adopt(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        ledger, steps = self.conversation.ledger, self.conversation.calls.steps
        self.history = LedgerHistory(ledger, steps, self.policy.fails, rulebook.footprints, self._clock)

    def catch_up(self) -> None:
        """Takes in what anyone has written to the ledger."""
        self.conversation.ledger.refresh()
        self.conversation.catch_up()
        self.read_said()

    def read_said(self) -> None:
        if len(self.conversation.said) > self.said.events_seen:
            try:
                for event in self.conversation.said[self.said.events_seen :]:
                    self.said.add(event)
            finally:
                self._adopt(Rulebook(self.said.enforced, self._judge.rulebook))

    def decide(self, tool: str, args: Arguments, facts: Mapping[str, Any], call_id: str | None) -> Decision:
        """The conversation is up to date."""
        conversation = self.conversation
        if conversation.said:
            self.read_said()
        checks = self.rulebook.candidates(tool, args)
        if not (checks or self._judge.knowledge):
            return Decision("allow", tool, args, call_id)
        approvers = conversation.approvers(tool, args, call_id) if conversation.approvals else ()
        return self._judge.decide(checks, tool, Scope(args, facts, self.history, approvers), call_id)


def resumed_view(policy: Policy, ledger: Ledger, name: str) -> View:
    """A view on the real clock. Apps make a guard for each turn, which must not read the whole past again."""
    view: View | None = ledger.views.pop(name, None)
    if view is None or view.policy is not policy or not _is_sound(view):
        view = View(policy, ledger, name, time.time)
    ledger.views[name] = view
    if len(ledger.views) > KEPT_VIEWS:
        del ledger.views[next(iter(ledger.views))]
    return view


def _is_sound(view: View) -> bool:
    """A conversation that has been deleted meanwhile starts anew."""
    with suppress(LedgerError):
        view.catch_up()
        return True
    return False
