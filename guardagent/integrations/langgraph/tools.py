"""A tool that is judged each time it is run, by whoever runs it."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from functools import lru_cache
from typing import Any, Self, cast

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import FILTERED_ARGS, BaseTool
from langgraph.errors import GraphBubbleUp, GraphInterrupt, is_invalid_resume
from langgraph.types import Command
from pydantic import Field

from guardagent.integrations.langgraph.approvals import Answer, Question, Result, task_at
from guardagent.integrations.langgraph.chat import signed
from guardagent.integrations.langgraph.pregel import Place
from guardagent.integrations.langgraph.runs import Run, Runs, enclosing_run
from guardagent.integrations.langgraph.workers import offload
from guardagent.integrations.refusals import Denied, denial_text
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard


class _Wrapped:
    """A tool, with what every call needs to know about it."""

    def __init__(self, tool: BaseTool, runs: Runs) -> None:
        self.tool = tool
        self.runs = runs
        self.innermost: BaseTool = unguarded(tool)
        self.is_guarded = self.innermost is not tool
        self.is_injected = lru_cache(maxsize=256)(self._is_injected)

    def _is_injected(self, name: str) -> bool:
        could_be = name not in FILTERED_ARGS and name not in self.innermost.args
        return could_be and not self.innermost._filter_injected_args({name: None})


class GuardedTool(BaseTool):
    """Looks like the tool that it wraps, to a model and to `ToolNode`."""

    wrapped: _Wrapped = Field(exclude=True, repr=False)

    @classmethod
    def around(cls, tool: BaseTool, runs: Runs) -> Self:
        shown = {"name", "description", "args_schema", "return_direct", "tags", "metadata", "extras"}
        return cls(wrapped=_Wrapped(tool, runs), **{field: getattr(tool, field) for field in shown})

    @property
    def args(self) -> dict[str, Any]:
        return self.wrapped.tool.args

    @property
    def tool_call_schema(self) -> Any:
        return self.wrapped.tool.tool_call_schema

    def get_input_schema(self, config: RunnableConfig | None = None) -> Any:
        return self.wrapped.tool.get_input_schema(config)

    @property
    def func(self) -> Any:
        """ToolNode reads the annotations of this, to know what to inject. It cannot be called."""
        function = getattr(self.wrapped.tool, "func", None) or getattr(self.wrapped.tool, "coroutine", None)
        return function and _Annotations(function)

    def invoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        call = _Call(self.wrapped, input, Place(config))
        if call.admit():
            try:
                with _within(call.run):
                    call.output = self.wrapped.tool.invoke(call.input, config, **kwargs)
            except BaseException as error:
                call.fail(error)
                raise
            call.finish()
        return call.output

    async def ainvoke(self, input: Any, config: RunnableConfig | None = None, **kwargs: Any) -> Any:
        call = _Call(self.wrapped, input, Place(config))
        async with call.task.among_siblings(call.run.parent) if call.task else nullcontext():
            if await offload(call.admit):
                try:
                    with _within(call.run):
                        call.output = await self.wrapped.tool.ainvoke(call.input, config, **kwargs)
                except BaseException as error:
                    await offload(call.fail, error)
                    raise
                await offload(call.finish)
        return call.output

    def run(self, tool_input: Any, *args: Any, **options: Any) -> Any:
        return self.invoke(*self._as_invoked(tool_input, options))

    async def arun(self, tool_input: Any, *args: Any, **options: Any) -> Any:
        return await self.ainvoke(*self._as_invoked(tool_input, options))

    def _as_invoked(self, given: Any, options: dict[str, Any]) -> tuple[Any, RunnableConfig]:
        if (call_id := options.get("tool_call_id")) is not None:
            given = {"type": "tool_call", "id": call_id, "name": self.name, "args": given}
        names = ("callbacks", "tags", "metadata", "run_name", "run_id")
        settings = {name: options[name] for name in names if options.get(name) is not None}
        return given, cast(RunnableConfig, {**(options.get("config") or {}), **settings})

    def _run(self, **args: Any) -> Any:
        return self.invoke(args)


class _Annotations:
    def __init__(self, function: Any) -> None:
        self.__wrapped__ = function
        self.__annotations__ = getattr(function, "__annotations__", {})


@contextmanager
def _within(run: Run) -> Iterator[None]:
    token = enclosing_run.set(run)
    try:
        yield
    finally:
        enclosing_run.reset(token)


def denial(decision: Decision, call_id: str | None) -> ToolMessage:
    if call_id is None:
        raise Denied(decision)
    return signed(
        ToolMessage(denial_text(decision), tool_call_id=call_id, name=decision.tool, status="error")
    )


class _Call:
    """One passage of a call through the guard. Its methods may block."""

    def __init__(self, wrapped: _Wrapped, given: Any, place: Place) -> None:
        self.run = wrapped.runs.at(place)
        self.run.offer([wrapped.innermost])
        self.task = task_at(place)
        self.input = given
        self.output: Any = None
        self._tool = tool = wrapped.tool
        self._judged_within = wrapped.is_guarded  # by a guard that is bound by our rules too
        self._place = place
        self._is_tool_call = isinstance(given, dict) and given.get("type") == "tool_call"
        self._id = given["id"] if self._is_tool_call else None
        args = given["args"] if self._is_tool_call else given
        self._is_text = not isinstance(args, dict)
        # Models are told that a tool with no schema takes `__arg1`.
        if self._is_text or (tool.args_schema is None and args.keys() == {"__arg1"}):
            args = {next(iter(tool.args), "input"): args if self._is_text else args["__arg1"]}
        self._injected = {name: value for name, value in args.items() if wrapped.is_injected(name)}
        self._args = {name: value for name, value in args.items() if name not in self._injected}
        self._key = repr((self._id, tool.name, self._args))
        self._approval: Question | None = None
        self._edited = False
        self._reservation = ExitStack()

    def admit(self) -> bool:
        """Reserves the call and says to run it on `input`, or else sets `output`."""
        guard = self.run.guard(self._place.messages)
        if self._judged_within:
            return True
        if self.task:
            self.task.resume(self._place, self.run.may_be_resumed)
            if earlier := self.task.earlier_result(self._key):
                self.output = earlier.output
                return False
            if (answer := self.task.answer_about(self._key)) and not self._heed(answer, guard):
                return False
        with ExitStack() as stack:
            self._attempt = stack.enter_context(guard.attempt(self._tool.name, self._args, call_id=self._id))
            decision = self._attempt.decision
            self.run.report(decision)
            if decision:
                self._reservation = stack.pop_all()
                self._set_input()
                return True
        if decision.verdict == "ask" and self.task:
            raise self.task.ask(self._place, self._key, self._args, decision)
        self.output = denial(decision, self._id)
        return False

    def finish(self) -> None:
        if self._judged_within:
            return
        with self._reservation:
            self._attempt.finish(_result_in(self.output, self._id))
        if self._edited and isinstance(self.output, ToolMessage) and isinstance(self.output.content, str):
            edit = json.dumps(self._args, ensure_ascii=False, default=repr)
            self.output.content = f"A person changed the arguments to {edit}. Result: {self.output.content}"
        if self.task:
            self.task.finished(Result(self._key, self.output, raised=False))

    def fail(self, error: BaseException) -> None:
        self._reservation.__exit__(type(error), error, error.__traceback__)
        if self.task is None or self._judged_within:
            return
        if isinstance(error, GraphInterrupt):
            self.task.paused_by(error.args[0], self._approval)
        elif is_invalid_resume(error):  # the tool's question is still open
            self.task.paused_by((), self._approval)
        elif isinstance(error, Exception) and not isinstance(error, GraphBubbleUp) and self._id:
            self.task.finished(Result(self._key, self._message(f"Error: {error!r}", "error"), raised=True))

    def _heed(self, answer: Answer, guard: Guard) -> bool:
        """Acts on what the person said, and tells whether the call is still wanted."""
        if answer.type == "respond":
            self.output = self._message(answer.message, "success")
        elif answer.type == "reject":
            self.output = self._message(f"A person rejected this call. {answer.message}".strip(), "error")
        if self.output is not None:
            return False
        self._edited, self._args = answer.args != self._args, answer.args
        if self.task and answer.type in ("approve", "edit") and self.task.spend(answer.question):
            self._approval = answer.question
            decision = guard.check(self._tool.name, self._args, call_id=self._id)
            if decision.verdict == "ask" and set(decision.rules) <= set(answer.question.rules):
                guard.approve(decision)
        return True

    def _set_input(self) -> None:
        # A pydantic schema is applied again by the tool, to the same input. A JSON one is not applied at all.
        args = self._attempt.args if isinstance(self._tool.args_schema, dict) else self._args
        given = next(iter(args.values())) if self._is_text else {**args, **self._injected}
        self.input = {**self.input, "args": given} if self._is_tool_call else given

    def _message(self, text: str, status: str) -> Any:
        if self._id is None:
            return text
        return ToolMessage(text, tool_call_id=self._id, name=self._tool.name, status=status)


def unguarded(tool: Any) -> Any:
    return tool.wrapped.innermost if type(tool) is GuardedTool else tool


def _result_in(output: Any, call_id: str | None) -> Any:
    """A tool that returns commands has its result in a message among their updates."""
    for part in output if isinstance(output, list) else [output]:
        update = part.update if isinstance(part, Command) else [part]
        for message in update.get("messages", ()) if isinstance(update, dict) else update or ():
            if isinstance(message, ToolMessage) and message.tool_call_id == call_id:
                return message
    return None if isinstance(output, Command) else output
