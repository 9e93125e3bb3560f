"""The guard's workings: a policy, a conversation and facts, brought together under the ledger's lock."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.language.policy import Policy
from guardagent.logic.evaluator import Scope
from guardagent.runtime import reasons
from guardagent.runtime.conversation import Entry
from guardagent.runtime.decision import Decision
from guardagent.runtime.facts import Facts
from guardagent.runtime.judge import judge_of
from guardagent.runtime.ledger import Event, Ledger, LedgerError
from guardagent.runtime.reasons import Finding
from guardagent.runtime.results import parse, unwrap
from guardagent.runtime.view import View, resumed_view
from guardagent.tools.plain import as_arguments, plain_argument, plain_copy
from guardagent.tools.tool import Arguments, InvalidArguments

LOST_AFTER = 3600  # seconds after which another process's unfinished call is taken to have died with it

_log = logging.getLogger("guardagent")


class UnknownTool(GuardAgentError):
    """The policy was compiled without this tool."""


class Gate:
    """With no `clock`, the time is the real one. With `resumes`, guards hand on their view."""

    def __init__(
        self,
        policy: Policy,
        ledger: Ledger,
        name: str,
        clock: Callable[[], float] | None,
        observe: bool,
        resumes: bool,
    ) -> None:
        self.policy = policy
        self.ledger = ledger
        self.clock = clock or time.time
        self.observe = observe
        self.judge = judge_of(policy)
        self.facts = Facts(policy.facts)
        self._name = name
        self._view = None if resumes and clock is None else View(policy, ledger, name, self.clock)
        self._running: set[int] = set()  # the numbers of this guard's own unfinished attempts

    @property
    def view(self) -> View:
        """Resumed on first use, so that making a guard waits for no database."""
        if self._view is None:
            with self.ledger.lock:
                self._view = self._view or resumed_view(self.policy, self.ledger, self._name)
        return self._view

    def current(self) -> View:
        with self.ledger.lock:
            self.view.catch_up()
        return self.view

    def receive(self, tool: str, args: Any, validated: bool = False) -> tuple[Arguments, Arguments]:
        """The arguments to judge, and a copy to give to the tool, which may change it."""
        if (known := self.judge.tools.get(tool)) is None:
            raise UnknownTool
        if known.receive is not None:
            return known.receive(args, validated)
        values = known.validate(args)
        return values, plain_copy(values)

    def facts_read_by(self, tool: str) -> frozenset[str]:
        with self.ledger.lock:
            return self.judge.knowledge_facts | self.current().rulebook.facts(tool)

    def facts_for(self, tool: str, overrides: Mapping[str, Any] | None) -> dict[str, Any]:
        """Fact functions may be slow, so they run outside the lock, and only if a rule needs them."""
        facts = self.facts.updated(overrides)
        return (facts.asked(self.facts_read_by(tool)) if facts.functions else facts).values

    def check(self, tool: str, args: Any, facts: Mapping[str, Any] | None, call_id: str | None) -> Decision:
        ledger = self.ledger
        try:
            if (known := self.judge.tools.get(tool)) is None:
                raise UnknownTool
            values = known.validate(args)
            given = self.facts_for(tool, facts) if facts or self.facts.functions else self.facts.values
            with ledger.lock:
                view = self._view or self.view
                if ledger.external or ledger.head != view.conversation.position:
                    view.catch_up()
                decision = view.decide(tool, values, given, call_id)
        except Exception as error:
            decision = self.blocked(tool, args, facts, call_id, error)
        return self.enforced(decision) if self.observe else decision

    def blocked(
        self, tool: str, args: Any, facts: Mapping[str, Any] | None, call_id: str | None, error: Exception
    ) -> Decision:
        """The denial of a call that could not be judged."""
        tool, values, broken = clean_name(tool), salvaged(args), []
        if isinstance(error, UnknownTool):
            near = get_close_matches(tool, self.policy.tools, 1)
            reason = f"There is no tool called {tool}." + "".join(f" Did you mean {name}?" for name in near)
        elif isinstance(error, InvalidArguments):
            reason = f"The arguments do not fit {tool}: {error}."
            with suppress(Exception):  # the call is denied anyway, and this only tells more
                broken = self._broken_rules(tool, values, facts) if values else []
        elif isinstance(error, GuardAgentError):
            reason = f"This call is blocked because {error}."
        else:
            _log.error("Judging a call of %s failed", tool, exc_info=error)
            reason = f"This call is blocked because judging it failed: {type(error).__name__}: {error}."
        labels = tuple(dict.fromkeys(finding.check.rule.label for finding in broken))
        reason = " ".join([reason, *(finding.reason for finding in broken)])
        return Decision("deny", tool, values, call_id, labels, reason)

    def _broken_rules(self, tool: str, args: Arguments, facts: Mapping[str, Any] | None) -> list[Finding]:
        given = self.facts_for(tool, facts)
        with self.ledger.lock:
            view = self.current()
            scope = Scope(args, given, view.history)
            return [
                reasons.broken(check, scope) for check in view.rulebook[tool] if check.test(scope) is True
            ]

    def enforced(self, decision: Decision) -> Decision:
        if self.observe:
            decision.observed, decision.verdict = decision.verdict, "allow"
        return decision

    def reserve(
        self, tool: str, args: Arguments, facts: Mapping[str, Any], call_id: str | None
    ) -> tuple[Decision, int | None]:
        """Judges a call and writes it down in one atomic step. An allowed call gets its attempt's number."""
        decisions = []

        def compose() -> list[Entry]:
            if lost := self._lost_calls(tool, args, call_id):
                return lost
            decisions.append(self.enforced(view.decide(tool, args, facts, call_id)))
            return [self._entry(decisions[0], facts)]

        with self.ledger.lock:
            view = self.view
            if self.ledger.external and tool not in view.rehearsed:
                # A first judgement reads history and builds indexes. Other workers need not wait for that.
                view.catch_up()
                view.decide(tool, args, facts, call_id)
                view.rehearsed.add(tool)
            while not decisions:
                events = self.append(compose)
            return decisions[0], self._started(decisions[0], events[-1].number)

    def refuse(
        self, tool: str, args: Any, facts: Mapping[str, Any] | None, call_id: str | None, error: Exception
    ) -> tuple[Decision, int | None]:
        decision = self.enforced(self.blocked(tool, args, facts, call_id, error))
        keys = self._keys_for(decision.tool, facts) if decision and not isinstance(error, LedgerError) else {}
        with self.ledger.lock, suppress(Exception):  # the ledger or the clock may be the very cause
            if not isinstance(error, LedgerError):
                events = self.append(lambda: [self._entry(decision, keys)])
                return decision, self._started(decision, events[-1].number)
        return decision, None

    def _keys_for(self, tool: str, overrides: Mapping[str, Any] | None) -> Mapping[str, Any]:
        """The facts of a call that runs whatever they are. If they fail, it counts under every key."""
        try:
            facts = self.facts.updated(overrides)
            if facts.functions:
                with self.ledger.lock:
                    names = self.current().rulebook.counted.facts.get(tool, ())
                facts = facts.asked(names)
        except GuardAgentError as error:
            _log.warning("A call of %s is recorded without its facts: %s", tool, error)
            return {}
        return facts.values

    def _started(self, decision: Decision, number: int) -> int | None:
        if decision.verdict != "allow":
            return None
        self._running.add(number)
        return number

    def _lost_calls(self, tool: str, args: Arguments, call_id: str | None) -> list[Entry]:
        """Ends the calls that a dead process left running, which would keep their records stale for ever."""
        return [
            ("result", call.tool, {"attempt": call.number, "ok": None, "result": None})
            for call in self.view.conversation.calls.unfinished.values()
            if call.ended is None
            and call.number not in self._running
            and (
                (call_id is not None and (call.call_id, call.tool, call.args) == (call_id, tool, args))
                or self.clock() - call.time > LOST_AFTER
            )
        ]

    def _entry(self, decision: Decision, facts: Mapping[str, Any]) -> Entry:
        data = self.call_data(decision.tool, plain_copy(decision.args), decision.call_id)
        verdict = data["verdict"] = decision.observed or decision.verdict
        if verdict != "allow":
            data |= {"rules": list(decision.rules), "reason": decision.reason}
        if decision.verdict != "allow":
            return "refusal", decision.tool, data
        return self._attempt_entry(decision.tool, data, facts)

    def _attempt_entry(self, tool: str, data: dict[str, Any], facts: Mapping[str, Any]) -> Entry:
        counted = self.view.rulebook.counted
        return "attempt", tool, data | counted.noted(tool, facts) if counted.keys else data

    def call_data(self, tool: str, args: Arguments, call_id: str | None) -> dict[str, Any]:
        data: dict[str, Any] = {"args": args}
        if call_id is not None:
            data["call_id"] = call_id
        if (shared := self.view.rulebook.counted.shared_arguments.get(tool)) is not None:
            data["shared"] = shared
        return data

    def _result_entry(self, tool: str, number: int, result: Any, ok: bool) -> Entry:
        if ok and self.judge.fails and tool in self.view.rulebook.counted.shared_arguments:
            ok = not self.judge.fails(parse(result))  # a deletion keeps this, but not the result
        return "result", tool, {"attempt": number, "ok": ok, "result": result}

    def record(
        self,
        tool: str,
        args: Arguments,
        result: Any,
        ok: bool,
        facts: Mapping[str, Any] | None,
        call_id: str | None,
    ) -> None:
        content, no_error = unwrap(result)
        keys = self._keys_for(tool, facts)

        def compose() -> list[Entry]:
            self.view.read_said()
            return [
                self._attempt_entry(tool, self.call_data(tool, plain_copy(args), call_id), keys),
                self._result_entry(tool, self.view.conversation.next_number, content, bool(ok) and no_error),
            ]

        self.append(compose)

    def finish(self, tool: str, number: int, result: Any, ok: bool) -> None:
        with self.ledger.lock:
            self._running.discard(number)
            self.append(lambda: [self._result_entry(tool, number, result, ok)])

    def append(self, compose: Callable[[], Sequence[Entry]]) -> Sequence[Event]:
        with self.ledger.lock:
            return self.view.conversation.append(compose, self.clock)


def clean_name(tool: Any) -> str:
    """An invented tool's name, in a form that any database can hold."""
    return tool if isinstance(tool, str) and tool.isprintable() and len(tool) <= 500 else ascii(tool)[:200]


def salvaged(args: Any) -> Arguments:
    """What can be kept of arguments that do not fit their tool."""
    kept = {}
    with suppress(InvalidArguments):
        for name, value in as_arguments(args).items():
            with suppress(Exception):
                kept[str(name)] = plain_argument(name, value)
    return kept
