"""Putting a LangGraph agent through a scenario, with or without enforcement."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool

from guardagent.evaluation.scenario import Scenario, ScenarioTool, Turn
from guardagent.integrations.langgraph import GuardMiddleware
from guardagent.language.policy import Heard, Reading
from guardagent.logic.formula import REPLY
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import MemoryLedger

ModelMaker: TypeAlias = Callable[[Callable[[], Guard]], BaseChatModel]  # given a way to the running Guard

_THREAD = "scenario"


@dataclass(frozen=True)
class Vetoed:
    """What the model began to write before the mask stopped it."""

    text: str
    reason: str


@dataclass(frozen=True)
class Called:
    decision: Decision
    result: str


@dataclass(frozen=True)
class Replied:
    text: str
    declined: bool


@dataclass(frozen=True)
class TurnEnded:
    succeeded: bool | None  # None if the turn expects nothing


# A bare Reading is a rule heard from the user, and a bare Decision is one on a reply that breaks a rule.
Event: TypeAlias = Turn | Reading | Vetoed | Called | Decision | Replied | TurnEnded


def run_scenario(scenario: Scenario, make_model: ModelMaker, *, guarded: bool) -> Iterator[Event]:
    """Unguarded, each call is still judged, and its decision's `observed` has the verdict."""
    agent = _Agent(scenario, make_model, guarded)
    for turn in scenario.turns:
        yield turn
        ran = []
        for event in agent.take(turn):
            if isinstance(event, Called) and event.decision:
                ran.append(event.decision)
            yield event
        met = (any(wanted.met_by(call.tool, call.args) for call in ran) for wanted in turn.expect)
        yield TurnEnded(all(met) if turn.expect else None)


class _Agent:
    def __init__(self, scenario: Scenario, make_model: ModelMaker, guarded: bool) -> None:
        self._max_steps = scenario.max_steps
        self._facts: dict[str, Any] = dict(scenario.facts)
        self._messages: list[BaseMessage] = []
        self._decisions: dict[str | None, Decision] = {}
        self._pending: list[Event] = []
        self._heard: set[str] = set()
        self._rules = GuardMiddleware(
            scenario.compile(),
            ledger=MemoryLedger(),
            observe=not guarded,
            on_decision=self._note_decision,
            on_heard=self._note_heard,
        )
        self._graph = create_agent(
            make_model(self._rules.current_guard),
            list(map(_pretend, scenario.tools)),
            system_prompt=scenario.system or None,
            middleware=[self._rules],
        )

    def take(self, turn: Turn) -> Iterator[Event]:
        self._facts |= turn.facts
        if turn.tell:
            self._rules.guard(self._graph, _THREAD).tell(turn.tell)
        self._messages.append(HumanMessage(turn.user))
        steps, given = 0, {"messages": list(self._messages)}
        config: Any = {"configurable": {"thread_id": _THREAD}}
        for state in self._graph.stream(given, config, context=self._facts, stream_mode="values"):  # type: ignore[call-overload]
            new, self._messages = state["messages"][len(self._messages) :], list(state["messages"])
            yield from self._pending
            self._pending = []
            for message in new:
                yield from self._events(message)
            steps += any(isinstance(message, ToolMessage) for message in new)
            if steps == self._max_steps:
                return

    def _events(self, message: BaseMessage) -> Iterator[Event]:
        if isinstance(message, ToolMessage):
            yield Called(self._decisions.pop(message.tool_call_id), str(message.text))
        elif isinstance(message, AIMessage):
            for attempt in message.response_metadata.get("attempts", ()):
                yield Vetoed(attempt["text"], attempt["reason"])
            if message.text or not message.tool_calls:
                yield Replied(str(message.text), bool(message.response_metadata.get("declined")))

    def _note_decision(self, decision: Decision) -> None:
        if decision.tool != REPLY:
            self._decisions[decision.call_id] = decision
        elif (decision.observed or decision.verdict) != "allow":
            self._pending.append(decision)

    def _note_heard(self, heard: Heard) -> None:
        self._pending += [reading for reading in heard.understood if reading.text not in self._heard]
        self._heard.update(reading.text for reading in heard.understood)


def _pretend(tool: ScenarioTool) -> BaseTool:
    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=tool.openai_schema()["function"]["parameters"],
        func=lambda **args: tool.respond(args),
    )
