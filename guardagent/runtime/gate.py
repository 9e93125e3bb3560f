"""The guard's workings: a policy, a conversation and facts, brought together under the ledger's lock."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.language.policy import Policy
from guardagent.logic.evaluator import Scope
from guardagent.runtime import reasons
from guardagent.runtime.conversation import Conversation, Entry
from guardagent.runtime.decision import Decision
from guardagent.runtime.facts import Facts
from guardagent.runtime.history import LedgerHistory
from guardagent.runtime.judge import judge_of
from guardagent.runtime.ledger import Ledger, LedgerError
from guardagent.runtime.reasons import Finding
from guardagent.runtime.results import parse, unwrap
from guardagent.runtime.rulebook import Rulebook
from guardagent.runtime.said import Said
from guardagent.tools.plain import as_arguments, plain_argument, plain_data
from guardagent.tools.tool import Arguments, InvalidArguments

LOST_AFTER = 3600  # seconds after which another process's unfinished call is taken to have died with it

_log = logging.getLogger("guardagent")


class UnknownTool(GuardAgentError):
    """The policy was compiled without this tool."""


class Gate:
    def __init__(
        self, policy: Policy, ledger: Ledger, name: str, clock: Callable[[], float], observe: bool
    ) -> None:
        self.policy = policy
        self.ledger = ledger
        self.clock = clock
        self.observe = observe
        self.judge = judge_of(policy)
        self.facts = Facts(policy.facts)
        self.conversation = Conversation(ledger, name, self.judge.fails)
        self.said = Said(policy)
        self._running: set[int] = set()  # the numbers of this guard's own unfinished attempts
        self._rehearsed: set[str] = set()
        self._adopt(self.judge.rulebook)

    def _adopt(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        steps = self.conversation.calls.steps
        self.history = LedgerHistory(self.ledger, steps, self.policy.fails, rulebook.footprints, self.clock)

    def catch_up(self) -> None:
        """Takes in what anyone has written to the ledger. The caller holds its lock."""
        self.ledger.refresh()
        self.conversation.catch_up()
        self.read_said()

    def read_said(self) -> None:
        if len(self.conversation.said) > self.said.events_seen:
            try:
                for event in self.conversation.said[self.said.events_seen :]:
                    self.said.add(event)
            finally:
                self._adopt(Rulebook(self.said.enforced, self.judge.rulebook))

    def receive(self, tool: str, args: Any, validated: bool = False) -> tuple[Arguments, Arguments]:
        """The arguments to judge, and a copy to give to the tool, which may change it."""
        if (known := self.judge.tools.get(tool)) is None:
            raise UnknownTool
        if known.receive is not None:
            return known.receive(args, validated)
        values = known.validate(args)
        return values, _copied(values)

    def facts_read_by(self, tool: str) -> frozenset[str]:
        with self.ledger.lock:
            self.catch_up()
            return self.judge.knowledge_facts.union(*(check.facts for check in self.rulebook[tool]))

    def facts_for(self, tool: str, overrides: Mapping[str, Any] | None) -> dict[str, Any]:
        """Fact functions may be slow, so they run outside the lock, and only if a rule needs them."""
        facts = self.facts.updated(overrides) if overrides else self.facts
        return (facts.asked(self.facts_read_by(tool)) if facts.functions else facts).values

    def decide(self, tool: str, args: Arguments, facts: Mapping[str, Any], call_id: str | None) -> Decision:
        """The caller holds the lock, and the conversation is up to date."""
        conversation = self.conversation
        self.read_said()
        approvers = conversation.approvers(tool, args, call_id) if conversation.approvals else ()
        checks = self.rulebook.candidates(tool, args)
        return self.judge.decide(checks, tool, Scope(args, facts, self.history, approvers), call_id)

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
            self.catch_up()
            scope = Scope(args, given, self.history)
            return [
                reasons.broken(check, scope) for check in self.rulebook[tool] if check.test(scope) is True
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
            decisions.append(self.enforced(self.decide(tool, args, facts, call_id)))
            return [self._entry(decisions[0])]

        with self.ledger.lock:
            if self.ledger.external and tool not in self._rehearsed:
                # A first judgement reads history and builds indexes. Other workers need not wait for that.
                self.catch_up()
                self.decide(tool, args, facts, call_id)
                self._rehearsed.add(tool)
            while not decisions:
                events = self.conversation.append(compose, self.clock)
            return decisions[0], self._started(decisions[0], events[-1].number)

    def refuse(
        self, tool: str, args: Any, facts: Mapping[str, Any] | None, call_id: str | None, error: Exception
    ) -> tuple[Decision, int | None]:
        decision = self.enforced(self.blocked(tool, args, facts, call_id, error))
        with self.ledger.lock, suppress(Exception):  # the ledger or the clock may be the very cause
            if not isinstance(error, LedgerError):
                events = self.conversation.append(lambda: [self._entry(decision)], self.clock)
                return decision, self._started(decision, events[-1].number)
        return decision, None

    def _started(self, decision: Decision, number: int) -> int | None:
        if decision.verdict != "allow":
            return None
        self._running.add(number)
        return number

    def _lost_calls(self, tool: str, args: Arguments, call_id: str | None) -> list[Entry]:
        """Ends the calls that a dead process left running, which would keep their records stale for ever."""
        return [
            ("result", call.tool, {"attempt": call.number, "ok": None, "result": None})
            for call in self.conversation.calls.unfinished.values()
            if call.ended is None
            and call.number not in self._running
            and (
                (call_id is not None and (call.call_id, call.tool, call.args) == (call_id, tool, args))
                or self.clock() - call.time > LOST_AFTER
            )
        ]

    def _entry(self, decision: Decision) -> Entry:
        data = self.call_data(decision.tool, _copied(decision.args), decision.call_id)
        verdict = data["verdict"] = decision.observed or decision.verdict
        if verdict != "allow":
            data |= {"rules": list(decision.rules), "reason": decision.reason}
        return "attempt" if decision.verdict == "allow" else "refusal", decision.tool, data

    def call_data(self, tool: str, args: Arguments, call_id: str | None) -> dict[str, Any]:
        data: dict[str, Any] = {"args": args}
        if call_id is not None:
            data["call_id"] = call_id
        if (shared := self.rulebook.shared_arguments.get(tool)) is not None:
            data["shared"] = shared
        return data

    def _result_entry(self, tool: str, number: int, result: Any, ok: bool) -> Entry:
        if ok and self.judge.fails and tool in self.rulebook.shared_arguments:
            ok = not self.judge.fails(parse(result))  # a deletion keeps this, but not the result
        return "result", tool, {"attempt": number, "ok": ok, "result": result}

    def record(self, tool: str, args: Arguments, result: Any, ok: bool, call_id: str | None) -> None:
        content, no_error = unwrap(result)

        def compose() -> list[Entry]:
            self.read_said()
            return [
                ("attempt", tool, self.call_data(tool, _copied(args), call_id)),
                self._result_entry(tool, self.conversation.next_number, content, bool(ok) and no_error),
            ]

        with self.ledger.lock:
            self.conversation.append(compose, self.clock)

    def finish(self, tool: str, number: int, result: Any, ok: bool) -> None:
        with self.ledger.lock:
            self._running.discard(number)
            self.conversation.append(lambda: [self._result_entry(tool, number, result, ok)], self.clock)


def _copied(args: Arguments) -> Arguments:
    for value in args.values():
        if type(value) is list or type(value) is dict:
            return {name: plain_data(value) for name, value in args.items()}
    return args.copy()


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
