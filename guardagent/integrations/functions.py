"""A decorator that puts plain functions, sync or async, behind a policy."""

import inspect
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from os import PathLike
from secrets import token_hex
from types import MethodType
from typing import Any, TypeVar, cast

from guardagent.integrations.binding import (
    PolicyLike,
    PolicySource,
    default_ledger,
)
from guardagent.integrations.refusals import Denied, Unenforceable
from guardagent.language.policy import Policy
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import Ledger, open_ledger
from guardagent.tools import Tool, load_tools

__all__ = ["Denied", "FunctionGuard"]

Function = TypeVar("Function", bound=Callable[..., Any])


class FunctionGuard:
    """Decorate every tool with one instance, so that they share its history. A blocked call raises Denied.

    `ask` is given each decision that lacks only an approval, and returns True to approve it.
    """

    def __init__(
        self,
        policy: PolicyLike,
        *,
        facts: Mapping[str, Any] | None = None,
        ledger: Ledger | str | PathLike[str] | None = None,
        ask: Callable[[Decision], Any] | None = None,
        observe: bool = False,
    ) -> None:
        self._source = PolicySource(policy, facts)
        self._facts = dict(facts or {})
        self._ledger = None if ledger is None else open_ledger(ledger)
        self._observe = observe
        self._ask = ask or (lambda decision: False)
        self._tools: dict[str, Tool] = {}
        self._lock = threading.RLock()
        self._policy: Policy | None = None
        self._default_name = token_hex(16)
        self._default: Guard | None = None
        self._chosen: ContextVar[Guard | None] = ContextVar("guard", default=None)

    @property
    def policy(self) -> Policy:
        """Compiled on first use, against the functions decorated by then."""
        with self._lock:
            if self._policy is None:
                self._policy = self._source.bind_accepted(self._tools.values(), "a guarded function")
            return self._policy

    @property
    def guard(self) -> Guard:
        """That of the enclosing `conversation`, or else of one that lasts as long as this object."""
        if chosen := self._chosen.get():
            return chosen
        with self._lock:
            if self._default is None:
                self._default = self._new_guard(self._default_name, {})
            return self._default

    @contextmanager
    def conversation(self, name: str, facts: Mapping[str, Any] | None = None) -> Iterator[Guard]:
        """The calls made in this block, and in the tasks that it starts, belong to this conversation."""
        guard = self._new_guard(name, facts or {})
        token = self._chosen.set(guard)
        try:
            yield guard
        finally:
            self._chosen.reset(token)

    def __call__(self, function: Function) -> Function:
        callee = _Callee(function)
        with self._lock:
            self._tools = load_tools([*self._tools.values(), callee.tool])
            self._policy = self._default = None
        run = self._awaiting(callee) if inspect.iscoroutinefunction(function) else self._calling(callee)
        return cast(Function, wraps(function)(run))

    def _new_guard(self, name: str, facts: Mapping[str, Any]) -> Guard:
        with self._lock:
            policy, facts = self.policy, {**self._facts, **facts}
            self._ledger = self._ledger or default_ledger(policy)
        return Guard(policy, facts, ledger=self._ledger, conversation=name, observe=self._observe)

    def _calling(self, callee: "_Callee") -> Callable[..., Any]:
        def guarded(*args: Any, **kwargs: Any) -> Any:
            guard, (given, run), asked = self.guard, callee.bind(args, kwargs), False
            while True:
                with guard.attempt(callee.tool.name, given) as call:
                    if call.decision:
                        call.finish(result := run(call.args))
                        return result
                if asked or call.decision.verdict != "ask" or self._ask(call.decision) is not True:
                    raise Denied(call.decision)
                guard.approve(call.decision)
                asked = True

        return guarded

    def _awaiting(self, callee: "_Callee") -> Callable[..., Any]:
        async def approves(decision: Decision) -> bool:
            answer = self._ask(decision)
            return (await answer if inspect.isawaitable(answer) else answer) is True

        async def guarded(*args: Any, **kwargs: Any) -> Any:
            guard, (given, run), asked = self.guard, callee.bind(args, kwargs), False
            while True:
                async with guard.attempt(callee.tool.name, given) as call:
                    if call.decision:
                        call.finish(result := await run(call.args))
                        return result
                if asked or call.decision.verdict != "ask" or not await approves(call.decision):
                    raise Denied(call.decision)
                guard.approve(call.decision)
                asked = True

        return guarded


class _Callee:
    """A function or method as a tool: its arguments by name, `self` aside."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._signature = inspect.signature(function)
        parameters = self._signature.parameters
        if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
            raise Unenforceable(f"{function.__name__} is a generator, whose work outlasts the call")
        if any(one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD) for one in parameters.values()):
            raise Unenforceable(f"{function.__name__} takes *args or **kwargs: name its parameters")
        is_method = next(iter(parameters), None) in ("self", "cls")
        [self.tool] = load_tools([MethodType(function, self) if is_method else function]).values()
        self._receiver = {*list(parameters)[:is_method]}

    def bind(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[dict[str, Any], Callable[[Mapping[str, Any]], Any]]:
        """The arguments to judge, and a way to run the function on the judged ones."""
        strays = {name: value for name, value in kwargs.items() if name not in self._signature.parameters}
        bound = self._signature.bind_partial(*args, **{n: v for n, v in kwargs.items() if n not in strays})

        def run(judged: Mapping[str, Any]) -> Any:
            bound.arguments.update(judged)
            return self._function(*bound.args, **bound.kwargs)

        given = {name: value for name, value in bound.arguments.items() if name not in self._receiver}
        return given | strays, run
