"""The guard as middleware of LangChain's `create_agent`."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Annotated, Any, NotRequired, Unpack

from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
from langchain.agents.middleware.types import ExtendedModelResponse, PrivateStateAttr
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.prebuilt.tool_node import ToolCallRequest
from langgraph.pregel import Pregel
from langgraph.runtime import Runtime
from langgraph.types import Command

from guardagent.integrations.binding import PolicyLike
from guardagent.integrations.langgraph.chat import GIVING_UP, denied_turns, since_last_reply, user_texts
from guardagent.integrations.langgraph.pregel import Place
from guardagent.integrations.langgraph.replies import WITHHELD, asking_again, said_in, unstreamed
from guardagent.integrations.langgraph.runs import Options, Run, Runs, enclosing_run
from guardagent.integrations.langgraph.tools import GuardedTool, denial, unguarded
from guardagent.integrations.langgraph.toolsets import AnyTool, bound_policy, name_of
from guardagent.integrations.langgraph.tripwire import only_guarded_tools, runs_the_tool
from guardagent.integrations.langgraph.workers import offload
from guardagent.logic.formula import REPLY
from guardagent.runtime.guard import Guard

_ToolOutput = ToolMessage | Command[Any]


class GuardState(AgentState[Any]):
    # What the user has said, until the first model call shows which tools to read it against.
    guardagent_unheard: NotRequired[Annotated[list[str], PrivateStateAttr]]


class GuardMiddleware(AgentMiddleware[GuardState, Any, Any]):
    """Judges every tool call and reply of an agent. `policy` is a Policy, a file's path, or the rules' text.

    The tools are found at the first model call. `tools` lists any that will not be there, such as a
    sub-agent's, and has the policy compiled at once. `hide_tools` keeps from the model the tools that could
    not be allowed now. A reply that breaks a rule is asked for again `reply_retries` times.
    """

    state_schema = GuardState

    def __init__(
        self,
        policy: PolicyLike,
        *,
        tools: Iterable[AnyTool] = (),
        hide_tools: bool = False,
        reply_retries: int = 2,
        **options: Unpack[Options],
    ) -> None:
        listed = list(map(unguarded, tools))
        self._runs = Runs(policy, listed, **options)
        self._hide_tools = hide_tools
        self._reply_retries = reply_retries
        self._guarded: dict[str, tuple[BaseTool, GuardedTool]] = {}
        if listed:
            bound_policy(((self._runs.source, self._runs.tools),))

    def guard(self, agent: Pregel[Any], thread_id: object, *, adopt: bool = False) -> Guard:
        """A thread's Guard, to tell it rules or delete it. `adopt` accepts that its past is unknown."""
        node = agent.nodes.get("tools")
        tools = getattr(node and node.bound, "tools_by_name", {}).values()
        return self._runs.guard_of(agent, thread_id, map(unguarded, tools), adopt)

    async def aguard(self, agent: Pregel[Any], thread_id: object, *, adopt: bool = False) -> Guard:
        return await offload(lambda: self.guard(agent, thread_id, adopt=adopt))

    def current_guard(self) -> Guard:
        """From within a run, such as in a model that masks its output: the Guard of that run."""
        run = enclosing_run.get()
        return (run if run and run.settings is self._runs else self._runs.at(Place())).guard()

    def before_agent(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        place, waiting = Place(), state.get("guardagent_unheard")
        run = self._runs.at(place)
        run.has_listened, run.may_be_resumed = True, False
        new = state["messages"] if waiting is None else since_last_reply(state["messages"])
        return {"guardagent_unheard": [*(waiting or ()), *user_texts(new, place)]}

    async def abefore_agent(self, state: GuardState, runtime: Runtime[Any]) -> dict[str, Any] | None:
        return self.before_agent(state, runtime)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ExtendedModelResponse[Any]:
        turn = _ModelTurn(self._run(request.state, request.tools), request, self._reply_retries)
        turn.begin(self._hide_tools)
        while turn.response is None:
            with unstreamed() if turn.holds_back else nullcontext():
                response = handler(turn.request)
            turn.review(response)
        return turn.result(turn.response)

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ExtendedModelResponse[Any]:
        turn = _ModelTurn(self._run(request.state, request.tools), request, self._reply_retries)
        await offload(turn.begin, self._hide_tools)
        while turn.response is None:
            with unstreamed() if turn.holds_back else nullcontext():
                response = await handler(turn.request)
            if not turn.checks_replies:
                return turn.result(response)
            await offload(turn.review, response)
        return turn.result(turn.response)

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _ToolOutput]
    ) -> _ToolOutput:
        run = self._run(request.state, _tools_of(request))
        with self._guarding_request(request, handler) as guarded:
            output = handler(guarded)
        return output if request.tool else _unknown_tool(run, request, output)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_ToolOutput]]
    ) -> _ToolOutput:
        run = self._run(request.state, _tools_of(request))
        with self._guarding_request(request, handler) as guarded:
            output = await handler(guarded)
        return output if request.tool else await offload(_unknown_tool, run, request, output)

    def _run(self, state: Any, tools: Iterable[AnyTool]) -> Run:
        place = Place()
        run, texts = self._runs.at(place), state.get("guardagent_unheard") or []
        if not run.has_listened:  # a resumed run: the app may have added the user's message to the state
            texts = [*texts, *user_texts(since_last_reply(state["messages"]), place)]
        run.offer(map(unguarded, tools), texts)
        run.has_listened = True
        return run

    @contextmanager
    def _guarding_request(self, request: ToolCallRequest, handler: object) -> Iterator[ToolCallRequest]:
        """Later middleware may edit or repeat the call, or pick another tool: it is judged when it is run."""
        tool = request.tool and self._guarding(request.tool)
        runtime = replace(request.runtime, tools=list(map(self._guarding, request.runtime.tools)))
        with nullcontext() if runs_the_tool(handler) else only_guarded_tools(request):
            yield ToolCallRequest(request.tool_call, tool, request.state, runtime)

    def _guarding(self, tool: BaseTool) -> GuardedTool:
        pair = self._guarded.get(tool.name)
        if pair is None or pair[0] is not tool:
            pair = self._guarded[tool.name] = tool, GuardedTool.around(tool, self._runs)
        return pair[1]


class _ModelTurn:
    """One call of the model, with the retries of a withheld reply. `begin` and `review` may block."""

    def __init__(self, run: Run, request: ModelRequest[Any], retries: int) -> None:
        self.request = request
        self.response: ModelResponse[Any] | None = None
        self.checks_replies = self.holds_back = False
        self._run = run
        self._retries = retries

    def begin(self, hide_tools: bool) -> None:
        messages, settings = self.request.state["messages"], self._run.settings
        guard = self._run.guard(lambda: messages)
        if denied_turns(messages) >= max(settings.max_denials, 1):
            self.response = ModelResponse([AIMessage(GIVING_UP)])
        self.checks_replies = guard.has_rules_on(REPLY)
        self.holds_back = self.checks_replies and not settings.observe

        def is_offered(tool: BaseTool | dict[str, Any]) -> bool:
            if isinstance(tool, dict):  # the only way to hold a provider's tool to a told rule
                return settings.observe or not guard.has_rules_on(name_of(tool))
            return not hide_tools or guard.could_allow(tool.name)

        if len(offered := list(filter(is_offered, self.request.tools))) < len(self.request.tools):
            self.request = self.request.override(tools=offered)

    def review(self, response: ModelResponse[Any]) -> None:
        if not (self.checks_replies and (text := said_in(response))):
            self.response = response
            return
        with self._run.guard().attempt(REPLY, {"text": text}) as reply:
            self._run.report(reply.decision)
            if reply.decision:
                reply.finish()
                self.response = response
            elif self._retries > 0:
                self.request, self._retries = asking_again(self.request, reply.decision), self._retries - 1
            else:
                self.response = ModelResponse([AIMessage(WITHHELD)])

    def result(self, response: ModelResponse[Any]) -> ExtendedModelResponse[Any]:
        had_unheard = self.request.state.get("guardagent_unheard")
        return ExtendedModelResponse(
            response, Command(update={"guardagent_unheard": []}) if had_unheard else None
        )


def _tools_of(request: ToolCallRequest) -> list[BaseTool]:
    return [*request.runtime.tools, *([request.tool] if request.tool else [])]


def _unknown_tool(run: Run, request: ToolCallRequest, output: _ToolOutput) -> _ToolOutput:
    """Turns ToolNode's complaint about an invented tool into a denial, so that it is logged and counted."""
    call, guard = request.tool_call, run.guard()
    if call["name"] in guard.policy.tools or getattr(output, "status", None) != "error":
        return output
    with guard.attempt(call["name"], call["args"], call_id=call["id"]) as attempt:
        run.report(attempt.decision)
        return output if attempt.decision else denial(attempt.decision, call["id"])
