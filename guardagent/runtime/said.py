"""The rules that a conversation's told and heard texts amount to under the present policy."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from guardagent.language.diagnostics import PolicyError
from guardagent.language.policy import Heard, Policy
from guardagent.logic.formula import REPLY, TRUE, Approved, Not, all_of
from guardagent.logic.rule import Rule, Span
from guardagent.runtime.decision import THE_USER
from guardagent.runtime.ledger import Event

_log = logging.getLogger("guardagent")


class Said:
    """The ledger keeps the texts, so an edited policy reads them anew."""

    def __init__(self, policy: Policy, hear: Callable[[str], Heard]) -> None:
        self._policy = policy
        self._hear = hear
        self._standing: list[Event] = []
        self.events_seen = 0
        self.told: tuple[Rule, ...] = ()
        self.heard: tuple[Rule, ...] = ()
        self.unread: tuple[Rule, ...] = ()

    @property
    def enforced(self) -> tuple[Rule, ...]:
        return (*self.told, *map(_waivable, self.heard), *self.unread)

    def stands(self, text: str) -> bool:
        return any(event.data["text"] == text for event in self._standing)

    def added_by(self, text: str) -> int:
        """How many prohibitions there are in a text that is about to be told. Raises PolicyError."""
        before = {rule.label for rule in self.told}
        added = sum(rule.label not in before for rule in self._after(text)[0])
        with suppress(PolicyError):  # one that repeats a standing rule adds none now, but may after an edit
            added = max(added, len(self._policy.tell(text)))
        return added

    def _after(self, text: str, leniently: bool = False) -> tuple[tuple[Rule, ...], tuple[Rule, ...]]:
        """The told and the heard rules once the text is told: the application may lift either."""
        heard = {rule.label: rule for rule in self.heard}
        standing = self._policy.tell(text, (*self.told, *map(_waivable, self.heard)), leniently=leniently)
        return (
            tuple(rule for rule in standing if rule.label not in heard),
            tuple(
                replace(heard[one.label], exceptions=one.exceptions) for one in standing if one.label in heard
            ),
        )

    def add(self, event: Event) -> None:
        if event.kind == "retract":
            self._standing = [other for other in self._standing if other.data["text"] != event.data["text"]]
            self.told = self.heard = self.unread = ()
            for standing in self._standing:
                self._read(standing)
        else:
            self._read(event)
            self._standing.append(event)
        self.events_seen += 1

    def _read(self, event: Event) -> None:
        text, adds = event.data["text"], event.data["adds"]
        if event.kind == "hear":
            rules = self._hear(text).rules
            self.heard = tuple({rule.label: rule for rule in (*self.heard, *rules)}.values())
            if len(rules) < adds:
                self.unread += (_waivable(self._stand_in(text, "a part of it is no longer understood")),)
            return
        try:
            self.told, self.heard = self._after(text)
        except PolicyError as error:
            problem = error.diagnostics[0].message
            with suppress(PolicyError):
                self.told, self.heard = self._after(text, leniently=True)
                _log.warning("The told text %r keeps a reading that is now refused: %s", text, problem)
                return
            if adds:
                self.unread += (self._stand_in(text, problem),)
            else:
                _log.warning("The told permission %r no longer lifts anything: %s", text, problem)

    def _stand_in(self, text: str, problem: str) -> Rule:
        """What a lost prohibition covered is unknown, so this covers everything."""
        explanation = (
            f"Do nothing until “{text}”, said earlier, is retracted: it does not compile under the present "
            f"policy ({problem})."
        )
        when = dict.fromkeys([*self._policy.tools, REPLY], TRUE)
        return Rule("unreadable", explanation, Span("<said>", 1), when)


def _waivable(rule: Rule) -> Rule:
    """A user's own rule asks that user, so that "don't cancel it yet" locks nobody out."""
    return replace(
        rule, when={tool: all_of([Not(Approved(THE_USER)), when]) for tool, when in rule.when.items()}
    )
