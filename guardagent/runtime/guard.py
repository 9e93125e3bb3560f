"""The guard of one conversation."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache
from os import PathLike
from secrets import token_hex
from typing import Any
from zoneinfo import ZoneInfo

from guardagent.errors import GuardAgentError
from guardagent.language.policy import Heard, Policy
from guardagent.logic.evaluator import Scope
from guardagent.logic.formula import REPLY, Arg
from guardagent.logic.rule import Rule
from guardagent.runtime import stored
from guardagent.runtime.attempt import Attempt
from guardagent.runtime.conversation import Entry
from guardagent.runtime.decision import Decision
from guardagent.runtime.gate import Gate, clean_name, salvaged
from guardagent.runtime.ledger import Ledger, LedgerError, open_ledger


class Guard:
    """Judges a conversation's calls against a policy. Threads and tasks may share one.

    `facts` maps names to values, to None for unknown, or to functions of no arguments. `ledger` is a Ledger,
    a SQLite path or a PostgreSQL URL; by default history stays in memory. `state` or `pointer` resumes a
    conversation, and raises LedgerError if its history is corrupt or cannot be found. `clock` gives the
    time, in the policy's zone if it names none. With `observe`, verdicts are recorded but not enforced.
    """

    def __init__(
        self,
        policy: Policy,
        facts: Mapping[str, Any] | None = None,
        *,
        ledger: Ledger | str | PathLike[str] | None = None,
        conversation: str | None = None,
        clock: Callable[[], datetime] | None = None,
        state: Mapping[str, Any] | None = None,
        pointer: Mapping[str, Any] | None = None,
        observe: bool = False,
    ) -> None:
        saved = None if state is None else stored.checked_state(state)
        pointed = None if pointer is None else stored.checked_pointer(pointer)
        resumed = saved or pointed
        resumes = isinstance(ledger, Ledger) and bool(resumed or conversation is not None)
        if conversation is None:
            conversation = resumed["conversation"] if resumed else token_hex(16)
        self.policy = policy
        self.conversation = str(conversation)
        self.ledger = open_ledger(ledger)
        seconds = None if clock is None else _in_seconds(clock, ZoneInfo(policy.zone))
        self._gate = Gate(policy, self.ledger, self.conversation, seconds, observe, resumes)
        if facts:
            self.set_facts(facts)
        if saved:
            with self.ledger.lock:
                self._gate.view.conversation.restore(saved)
        if pointed:
            self.verify(pointed)

    def attempt(
        self,
        tool: str,
        args: Any,
        *,
        facts: Mapping[str, Any] | None = None,
        call_id: str | None = None,
        validated: bool = False,
    ) -> Attempt:
        """A context, sync or async, in which to run the call if it is allowed.

        `validated` says that the arguments have been through the tool's own pydantic validators.
        """
        return Attempt(self._gate, tool, args, facts, None if call_id is None else str(call_id), validated)

    def check(
        self, tool: str, args: Any, *, facts: Mapping[str, Any] | None = None, call_id: str | None = None
    ) -> Decision:
        """A preview: it reserves nothing, so calls that may run at the same time need `attempt`."""
        return self._gate.check(tool, args, facts, None if call_id is None else str(call_id))

    def check_reply(self, text: str, *, facts: Mapping[str, Any] | None = None) -> Decision:
        """Judges what the agent is about to say."""
        return self.check(REPLY, {"text": text}, facts=facts)

    def record(
        self,
        tool: str,
        args: Any,
        result: Any = None,
        ok: bool = True,
        *,
        facts: Mapping[str, Any] | None = None,
        call_id: str | None = None,
    ) -> None:
        """Adds a call that ran elsewhere, whether or not it would have been allowed."""
        try:
            values = self._gate.receive(tool, args)[0]
        except Exception:  # it ran, so it counts, with whatever can be read of it
            tool, values = clean_name(tool), salvaged(args)
        self._gate.record(tool, values, result, ok, facts, None if call_id is None else str(call_id))

    def audit(
        self,
        tool: str,
        args: Any,
        result: Any = None,
        ok: bool = True,
        *,
        facts: Mapping[str, Any] | None = None,
    ) -> Decision:
        """Judges a call that has already run elsewhere, and then records it."""
        decision = self._gate.check(tool, args, facts, None)
        self._gate.record(decision.tool, decision.args, result, ok, facts, None)
        return decision

    def approve(self, decision: Decision, by: str | None = None) -> None:
        """Answers an "ask": this call, these arguments, once. `by` is for one of several approvers."""
        if (decision.observed or decision.verdict) != "ask":
            raise GuardAgentError(f"only an 'ask' can be approved, and this verdict is {decision.verdict!r}")
        names = list(decision.approvers) if by is None else [by, *({""} & set(decision.approvers))]
        data = self._gate.call_data(decision.tool, salvaged(decision.args), decision.call_id)
        self._gate.append(lambda: [("approval", decision.tool, data | {"by": names})])

    def set_facts(self, facts: Mapping[str, Any]) -> None:
        """Changes these facts, and leaves the others as they are."""
        with self.ledger.lock:
            self._gate.facts = self._gate.facts.updated(facts)

    def tell(self, text: str) -> None:
        """Adds or lifts a rule of this conversation on the application's word, or raises PolicyError."""

        def compose() -> list[Entry]:
            self._gate.view.read_said()
            return [("tell", "", self._gate.view.said.telling(text))]

        self._gate.append(compose)

    def hear(self, text: str) -> Heard:
        """Adds the prohibitions in a user's chat message. Nothing in it can lift a rule."""
        heard = self._gate.judge.hear(text)
        if heard.rules and not all(map((said := self._gate.current().said).has_heard, heard.rules)):
            data = said.hearing(text, heard.rules)
            self._gate.append(lambda: [("hear", "", data)])
        return heard

    def retract(self, text: str) -> None:
        """Takes back a text that was told or heard, as if it had never been said."""
        if not self._gate.current().said.stands(text):
            raise GuardAgentError(f"{text!r} was not told or heard in this conversation")
        self._gate.append(lambda: [("retract", "", {"text": text})])

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The rules in force: the policy's, then the told ones, then the heard ones."""
        said = self._gate.current().said
        return (*self.policy.rules, *said.told, *said.heard, *said.unread)

    def has_rules_on(self, tool: str) -> bool:
        """Whether any rule in force speaks of this tool's calls."""
        with self.ledger.lock:
            return bool(self._gate.current().rulebook[tool])

    @property
    def heard_rules(self) -> tuple[Rule, ...]:
        return self._gate.current().said.heard

    def scope(self, args: Mapping[str, Any], *, facts: Mapping[str, Any] | None = None) -> Scope:
        """The present facts and history, for evaluating a formula. Approvals are left open."""
        gate, history = self._gate, self._gate.current().history
        return Scope(args, gate.facts.updated(facts).asked(self.policy.facts).values, history)

    def could_allow(self, tool: str, *, facts: Mapping[str, Any] | None = None) -> bool:
        """False if every call of the tool would be denied now, whatever its arguments."""
        gate = self._gate
        if gate.observe or tool not in gate.judge.tools:
            return gate.observe
        args = {name: Arg(name) for name in gate.judge.tools[tool].parameters}
        try:
            given = gate.facts_for(tool, facts)
            with self.ledger.lock:
                view = gate.current()
                return gate.judge.could_allow(view.rulebook[tool], Scope(args, given, view.history))
        except GuardAgentError:
            return True  # a call will be denied with the reason, which hiding the tool would conceal

    @property
    def state(self) -> dict[str, Any]:
        """The conversation's history as versioned, plain JSON. Of facts it holds only the keys of limits."""
        with self.ledger.lock:
            return self._gate.current().conversation.state(self._gate.clock)

    @property
    def pointer(self) -> dict[str, Any]:
        """Names this conversation's history in the ledger, in plain JSON of a constant size."""
        with self.ledger.lock:
            return self._gate.current().conversation.pointer(self._gate.clock)

    def verify(self, pointer: Mapping[str, Any]) -> None:
        """Raises LedgerError unless the ledger holds all the history that the pointer was taken from."""
        self._gate.current().conversation.verify(stored.checked_pointer(pointer))

    def delete(self) -> None:
        """Erases the conversation. What it spent of limits that span conversations stays spent."""
        try:
            rulebook = self._gate.current().rulebook
        except LedgerError:
            rulebook = self._gate.view.rulebook
        counted = rulebook.counted
        self.ledger.delete(self.conversation, counted.shared_arguments, counted.shared_facts)


def _in_seconds(clock: Callable[[], datetime], zone: ZoneInfo) -> Callable[[], float]:
    return lambda: _timestamp(now := clock(), now.fold, zone)


@lru_cache(maxsize=8)  # replay and tests give the same time over and over
def _timestamp(now: datetime, fold: int, zone: ZoneInfo) -> float:
    """`fold` is part of the cache's key: the two times of a repeated hour compare equal."""
    return (now if now.tzinfo else now.replace(tzinfo=zone)).timestamp()
