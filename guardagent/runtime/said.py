"""The rules that a conversation's told and heard texts amount to under the present policy."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from guardagent.language.diagnostics import PolicyError
from guardagent.language.policy import Heard, Policy
from guardagent.language.told import Permit, clauses_of, tell
from guardagent.logic.formula import REPLY, TRUE, Approved, Not, all_of
from guardagent.logic.rule import Rule, Span
from guardagent.runtime.decision import THE_USER
from guardagent.runtime.ledger import Event
from guardagent.runtime.meaning import Interpreter, Meaning
from guardagent.runtime.readback import ReadBacks, Told
from guardagent.runtime.readings import joined

_log = logging.getLogger("guardagent")


class Said:
    def __init__(self, policy: Policy, hear: Callable[[str], Heard], read_backs: ReadBacks) -> None:
        self._policy = policy
        self._read_backs = read_backs
        self._interpreter = Interpreter(policy, hear, read_backs)
        self._standing: list[Event] = []
        self.events_seen = 0
        self._forget()

    def _forget(self) -> None:
        self.told: tuple[Rule, ...] = ()
        self.heard: tuple[Rule, ...] = ()
        self.unread: tuple[Rule, ...] = ()
        self._renamed: dict[str, str] = {}  # each label that was given in place of another
        self._numbers_are_sure = True  # "told 2" is what it was when a text was stored alone

    @property
    def enforced(self) -> tuple[Rule, ...]:
        return (*self._liftable, *self.unread)

    @property
    def _liftable(self) -> tuple[Rule, ...]:
        return (*self.told, *map(_waivable, self.heard))

    def stands(self, text: str) -> bool:
        return any(event.data["text"] == text for event in self._standing)

    def has_heard(self, rule: Rule) -> bool:
        return any((one.label, one.span, one.exceptions) == (rule.label, rule.span, ()) for one in self.heard)

    def telling(self, text: str) -> dict[str, Any]:
        """The data of the event that tells this text. Raises PolicyError."""
        standing = self._liftable
        clauses = clauses_of(text, self._policy.vocabulary, standing)
        tell(clauses, self._policy.rules, standing)
        adds = sum(isinstance(clause, Rule) for clause in clauses)
        return {"text": text, "adds": adds, **self._read_backs.stored(clauses, standing)}

    def hearing(self, text: str, rules: Sequence[Rule]) -> dict[str, Any]:
        return {"text": text, "adds": len(rules), **self._read_backs.stored(joined(rules))}

    def add(self, event: Event) -> None:
        if event.kind == "retract":
            self._standing = [other for other in self._standing if other.data["text"] != event.data["text"]]
            self._forget()
            for standing in self._standing:
                self._read(standing)
        else:
            self._read(event)
            self._standing.append(event)
        self.events_seen += 1

    def _read(self, event: Event) -> None:
        text, meaning = event.data["text"], self._interpreter.meaning(event, self._liftable)
        rules = [clause for clause in meaning.clauses if isinstance(clause, Rule) and clause.when]
        if event.kind == "hear":
            self.heard = tuple({rule.label: rule for rule in (*self.heard, *rules)}.values())
        else:
            for clause in meaning.clauses:
                self._tell(clause, event)
            self._numbers_are_sure &= len(rules) == event.data["adds"]
            if meaning.problem:
                _log.warning("The told text %r is now in doubt: %s", text, meaning.problem)
        if meaning.blocked:
            stand_in = _stand_in(text, meaning)
            self.unread += (_waivable(stand_in) if event.kind == "hear" else stand_in,)

    def _tell(self, clause: Told, event: Event) -> None:
        """The application may lift a told or a heard rule."""
        if not clause.when:
            return
        if isinstance(clause, Rule):
            clause = self._with_a_free_label(clause)
        elif clause.lifts:
            clause = replace(clause, lifts=self._named_by(clause, event))
            if not clause.lifts:
                return
        try:
            standing = tell([clause], self._policy.rules, self._liftable)
        except PolicyError as error:
            problem = error.diagnostics[0].message
            _log.warning("The told permission %r no longer lifts anything: %s", clause.text, problem)
            return
        heard = {rule.label: rule for rule in self.heard}
        self.told = tuple(rule for rule in standing if rule.label not in heard)
        self.heard = tuple(
            replace(heard[rule.label], exceptions=rule.exceptions) for rule in standing if rule.label in heard
        )

    def _with_a_free_label(self, rule: Rule) -> Rule:
        """An edited policy, or a rule that a retraction brought back, may have taken its label."""
        taken = {each.label for each in self._policy.rules}
        taken |= {each.label for each in self._liftable if each.when != rule.when}
        if rule.label not in taken:
            return rule
        label = next(label for number in count(2) if (label := f"{rule.label} ({number})") not in taken)
        self._renamed[label] = rule.label
        return replace(rule, label=label)

    def _named_by(self, permit: Permit, event: Event) -> tuple[str, ...]:
        """The present labels of the very rules that a permission named, and of no namesake."""
        if "read" not in event.data:
            return tuple(
                each for each in permit.lifts if self._numbers_are_sure or not each.startswith("told ")
            )
        stored = next(each for each in event.data["read"]["clauses"] if each["label"] == permit.label)
        named = {(each["label"], each["text"]) for each in stored["lifts"]}
        return tuple(
            rule.label
            for rule in self._liftable
            if named & {(rule.label, rule.text), (self._renamed.get(rule.label), rule.text)}
        )


def _stand_in(text: str, meaning: Meaning) -> Rule:
    """Forbids every call that a prohibition in doubt could be about."""
    action = "Do nothing" if REPLY in meaning.blocked else "Use no newly added tool"
    explanation = (
        f"{action} until “{text}”, said earlier, is retracted: it does not compile under the present "
        f"policy ({meaning.problem})."
    )
    return Rule("unreadable", explanation, Span("<said>", 1), dict.fromkeys(meaning.blocked, TRUE))


def _waivable(rule: Rule) -> Rule:
    """A user's own rule asks that user, so that "don't cancel it yet" locks nobody out."""
    return replace(
        rule, when={tool: all_of([Not(Approved(THE_USER)), when]) for tool, when in rule.when.items()}
    )
