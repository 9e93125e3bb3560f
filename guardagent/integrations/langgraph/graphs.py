"""The guard for a hand-built `StateGraph`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Unpack

from langchain_core.messages import BaseMessage
from langchain_core.runnables import Runnable, RunnableLambda
from langchain_core.tools import BaseTool, tool
from langgraph.pregel import Pregel

from guardagent.integrations.binding import PolicyLike, refuse_reply_rules
from guardagent.integrations.langgraph.chat import denied_turns, since_last_reply, user_texts
from guardagent.integrations.langgraph.pregel import Place
from guardagent.integrations.langgraph.runs import Options, Runs
from guardagent.integrations.langgraph.tools import GuardedTool, unguarded
from guardagent.integrations.langgraph.toolsets import bound_policy
from guardagent.integrations.langgraph.workers import offload
from guardagent.integrations.refusals import Unenforceable
from guardagent.runtime.guard import Guard


class GuardedTools(list[BaseTool]):
    """The guarded tools, for `ToolNode` and `bind_tools`, with the other parts that a graph may want."""

    def __init__(self, tools: Iterable[BaseTool], runs: Runs) -> None:
        super().__init__(GuardedTool.around(one, runs) for one in tools)
        self._runs = runs

    @property
    def listen(self) -> Runnable[Any, dict[str, Any]]:
        """A node to put first, which makes standing rules of the prohibitions in the user's new messages."""

        def listen(state: Any) -> dict[str, Any]:
            place, messages = Place(), _messages(state)
            run = self._runs.at(place)
            is_remembered = place.checkpointer is not None
            run.offer(texts=user_texts(since_last_reply(messages) if is_remembered else messages, place))
            run.guard(lambda: messages)
            return {}

        async def alisten(state: Any) -> dict[str, Any]:
            return await offload(listen, state)

        return RunnableLambda(listen, alisten)

    def stuck(self, state: Any) -> bool:
        """For the edge after the tools: whether the model has been denied `max_denials` turns in a row."""
        return denied_turns(_messages(state)) >= max(self._runs.max_denials, 1)

    def usable(self) -> list[BaseTool]:
        """From within a node: the tools of which some call could be allowed now."""
        place = Place()
        guard = self._runs.at(place).guard(place.messages)
        return [one for one in self if guard.could_allow(one.name)]

    async def ausable(self) -> list[BaseTool]:
        return await offload(self.usable)

    def guard(self, graph: Pregel[Any], thread_id: object, *, adopt: bool = False) -> Guard:
        """A thread's Guard, to tell it rules or delete it. `adopt` accepts that its past is unknown."""
        return self._runs.guard_of(graph, thread_id, (), adopt)

    async def aguard(self, graph: Pregel[Any], thread_id: object, *, adopt: bool = False) -> Guard:
        return await offload(lambda: self.guard(graph, thread_id, adopt=adopt))


def guard_tools(
    tools: Iterable[BaseTool | Callable[..., Any]], policy: PolicyLike, **options: Unpack[Options]
) -> GuardedTools:
    """Wraps tools so that each call is judged. `policy` is a Policy, a file's path, or the rules' text."""
    wrapped = []
    for one in tools:
        if isinstance(one, dict):
            raise Unenforceable(f"{one} is run by the model's provider, so it cannot be guarded")
        wrapped.append(one if isinstance(one, BaseTool) else tool(one))
    runs = Runs(policy, map(unguarded, wrapped), **options)
    refuse_reply_rules(bound_policy(((runs.source, runs.tools),)), "guard_tools")
    return GuardedTools(wrapped, runs)


def _messages(state: Any) -> Sequence[BaseMessage]:
    if isinstance(state, list):
        return state
    messages: Sequence[BaseMessage] = state["messages"] if isinstance(state, dict) else state.messages
    return messages
