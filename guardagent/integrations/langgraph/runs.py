"""One invocation of a graph, and the Guard that serves it."""

import inspect
import logging
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from os import PathLike
from secrets import token_hex
from typing import Any, TypedDict, Unpack
from weakref import WeakKeyDictionary

from langchain_core.messages import BaseMessage
from langgraph.pregel import Pregel

from guardagent.integrations.binding import PolicyLike, PolicySource
from guardagent.integrations.langgraph.pregel import Place
from guardagent.integrations.langgraph.threads import Thread, Threads
from guardagent.integrations.langgraph.toolsets import AnyTool, Toolset, bound_policy
from guardagent.integrations.langgraph.workers import call_either, is_offloaded, on_loop
from guardagent.integrations.refusals import Unenforceable
from guardagent.language.policy import Heard, Policy
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import Ledger

_log = logging.getLogger("guardagent")

enclosing_run: ContextVar["Run | None"] = ContextVar("enclosing_run", default=None)  # in a guarded tool


class Options(TypedDict, total=False):
    """What `GuardMiddleware` and `guard_tools` have in common."""

    facts: Mapping[str, Any]  # values, or functions of nothing or of the run's context
    ledger: Ledger | str | PathLike[str] | None
    observe: bool  # record every verdict and enforce none
    max_denials: int  # model turns in a row with every call denied, after which the run ends
    on_decision: Callable[[Decision], object]
    on_heard: Callable[[Heard], object]


class Runs:
    """An entry point's settings, and its runs that are under way."""

    def __init__(self, policy: PolicyLike, tools: Iterable[AnyTool], **options: Unpack[Options]) -> None:
        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"unknown option {min(unknown)!r}")
        self.facts = dict(options.get("facts") or {})
        self.source = PolicySource(policy, self.facts)
        self.tools = Toolset().including(tools)
        self.threads = Threads(options.get("ledger"))
        self.observe = options.get("observe", False)
        self.max_denials = options.get("max_denials", 5)
        self.on_decision = options.get("on_decision") or (lambda decision: None)
        self.on_heard = options.get("on_heard") or _warn_of_the_unclear
        # LangGraph makes a stream writer for each invocation, so a run lasts as long as its writer.
        self._live: WeakKeyDictionary[object, dict[object, Run]] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._graphless = lru_cache(maxsize=128)(partial(Run, self))
        self._graphless_thread = token_hex(16)

    def at(self, place: Place) -> "Run":
        """Never waits, so it may be called on an event loop."""
        parent = enclosing_run.get()
        with self._lock:
            if place.runtime is None:
                return self._graphless(Thread(place.thread or self._graphless_thread, None), None, parent)
            runs = self._live.setdefault(place.runtime.stream_writer, {})
            if (key := (place.thread, place.graph_path, id(place.runtime.context), parent)) not in runs:
                runs[key] = Run(self, Thread(place.thread, place.checkpointer), place.runtime.context, parent)
            return runs[key]

    def guard_of(self, graph: Pregel[Any], thread_id: object, tools: Iterable[AnyTool], adopt: bool) -> Guard:
        saver = None if isinstance(graph.checkpointer, bool) else graph.checkpointer

        def messages() -> list[BaseMessage]:
            config = {"configurable": {"thread_id": thread_id}}
            values = call_either(graph.get_state, graph.aget_state, config).values if saver else {}
            return list(values.get("messages", ())) if isinstance(values, dict) else []

        run = Run(self, Thread(str(thread_id), saver), None, None)
        run.offer(tools)
        return run.guard(messages, adopt)


class Run:
    def __init__(self, settings: Runs, thread: Thread, context: Any, parent: "Run | None") -> None:
        self.settings = settings
        self.parent = parent
        self._ancestors: tuple[Run, ...] = (*parent._ancestors, parent) if parent else ()
        self._listeners = dict.fromkeys(run.settings for run in (*self._ancestors, self))
        self.has_listened = False
        self.may_be_resumed = True  # False once it is seen to start from the top, so that no task has a past
        self._thread = thread
        self._context = context
        self._tools = settings.tools
        self._unheard: dict[str, bool] = {}  # the user's texts, and whether each is still to be heard
        self._guard: Guard | None = None
        self._quick_lock = threading.Lock()  # never held while waiting
        self._opening_lock = threading.RLock()

    def offer(self, tools: Iterable[AnyTool] = (), texts: Sequence[str] = ()) -> None:
        """Notes tools that the agent has, and what the user said, for when the guard is next needed."""
        with self._quick_lock:
            self._tools = self._tools.including(tools)
            if texts:
                self._unheard = dict.fromkeys(texts, True) | self._unheard

    def guard(self, messages: Callable[[], Iterable[BaseMessage]] = tuple, adopt: bool = False) -> Guard:
        with self._opening_lock:
            policy = bound_policy(
                tuple([(run.settings.source, run._tools) for run in (*self._ancestors, self)])
            )
            if self._guard is None or self._guard.policy is not policy:
                self._guard = self._open(policy, messages, adopt)
            for text in [text for text, waiting in self._unheard.items() if waiting]:
                heard = self._guard.hear(text)
                with self._quick_lock:
                    self._unheard = self._unheard | {text: False}
                if heard.understood or heard.not_understood:
                    self.settings.on_heard(heard)
            return self._guard

    def report(self, decision: Decision) -> None:
        """A parent hears of its sub-agents' decisions too."""
        for settings in self._listeners:
            settings.on_decision(decision)

    def _open(self, policy: Policy, messages: Callable[[], Iterable[BaseMessage]], adopt: bool) -> Guard:
        lineage = [*self._ancestors, self]
        if len({run.settings.observe for run in lineage}) > 1:
            raise Unenforceable("only one of an agent and its sub-agent has observe=True: set both alike")
        facts = {name: partial(_from_context, lineage, name) for name in policy.facts}
        for run in reversed(lineage):
            facts |= {name: _given_fact(given, run._context) for name, given in run.settings.facts.items()}
        new_guard = partial(Guard, policy, facts, observe=self.settings.observe)
        if joined := self._guard or (self.parent and self.parent.guard()):
            self._refuse_other_ledger(joined.ledger)
            return new_guard(ledger=joined.ledger, conversation=joined.conversation)
        adopt = adopt or self.settings.observe
        return self.settings.threads.open(self._thread, policy, new_guard, messages, adopt)

    def _refuse_other_ledger(self, ledger: Ledger) -> None:
        own = self.settings.threads.lasting_ledger(bound_policy(((self.settings.source, self._tools),)))
        if own is not None and getattr(own, "name", own) != getattr(ledger, "name", ledger):
            raise Unenforceable(
                "a sub-agent has limits that span conversations, but its calls go in its parent's ledger: "
                "give both the same ledger="
            )


def _from_context(lineage: list[Run], name: str) -> Any:
    contexts = (run._context for run in lineage)
    values = (one.get(name) if isinstance(one, Mapping) else getattr(one, name, None) for one in contexts)
    return next((value for value in values if value is not None), None)


def _given_fact(given: Any, context: Any) -> Any:
    if not callable(given):
        return given

    @cache
    def takes_context() -> bool:
        return any(one.default is one.empty for one in inspect.signature(given).parameters.values())

    def ask() -> Any:
        answer = given(context) if takes_context() else given()
        return on_loop(answer) if inspect.isawaitable(answer) and is_offloaded() else answer

    return ask


def _warn_of_the_unclear(heard: Heard) -> None:
    if heard.not_understood:
        _log.warning("A user's prohibition was not understood and is not enforced. on_heard= is told which.")
