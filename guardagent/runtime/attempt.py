"""One call, from its judgement to its result."""

import logging
from collections.abc import Mapping
from contextvars import copy_context
from typing import TYPE_CHECKING, Any, Self

from guardagent.errors import GuardAgentError
from guardagent.runtime.decision import Decision
from guardagent.runtime.results import unwrap

if TYPE_CHECKING:
    from guardagent.runtime.gate import Gate

_log = logging.getLogger("guardagent")


class Attempt:
    """Entering judges the call and, if it is allowed, reserves it in the ledger in the same step."""

    decision: Decision
    args: dict[str, Any]  # what to give the tool
    _outcome: tuple[Any, bool] | None  # the result, and whether the call succeeded
    _writes_on_exit: bool  # `finish` is not async, so in a task it leaves a database write to `__aexit__`

    def __init__(
        self,
        gate: "Gate",
        tool: str,
        args: Any,
        facts: Mapping[str, Any] | None,
        call_id: str | None,
        validated: bool,
    ) -> None:
        self._gate = gate
        self._tool = tool
        self._given = args
        self._facts = facts
        self._call_id = call_id
        self._validated = validated
        self._number: int | None = None  # of the reservation, until its result is written

    def __enter__(self) -> Self:
        self._outcome, self._writes_on_exit = None, False
        try:
            values, self.args = self._gate.receive(self._tool, self._given, self._validated)
            self._reserve(values, self._gate.facts_for(self._tool, self._facts))
        except Exception as error:
            self._fail(error)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._number is not None:
            self._outcome = self._outcome or (unwrap(error)[0], False)
            self._write()

    async def __aenter__(self) -> Self:
        self._outcome, self._writes_on_exit = None, self._gate.ledger.external
        try:
            values, self.args = self._gate.receive(self._tool, self._given, self._validated)
            facts = self._gate.facts.updated(self._facts)
            if facts.functions:
                facts = await facts.awaited(await self._off_loop(self._gate.facts_read_by, self._tool))
            await self._off_loop(self._reserve, values, facts.values)
        except Exception as error:
            await self._off_loop(self._fail, error)
        except BaseException as error:  # cancelled: the block will not run, and neither will __aexit__
            await self.__aexit__(None, error, None)
            raise
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._number is not None:
            await self._off_loop(self.__exit__, kind, error, traceback)

    def finish(self, result: Any = None, ok: bool = True) -> None:
        """Records what the tool returned. A call that leaves its block unfinished counts as failed."""
        if self.decision.verdict != "allow":
            raise GuardAgentError(f"{self._tool} was not allowed to run. {self.decision.reason}")
        if self._outcome is not None:
            raise GuardAgentError(f"this call of {self._tool} is finished already")
        content, no_error = unwrap(result)
        self._outcome = content, bool(ok) and no_error
        if not self._writes_on_exit:
            self._write()

    def _reserve(self, values: dict[str, Any], facts: Mapping[str, Any]) -> None:
        self.decision, self._number = self._gate.reserve(self._tool, values, facts, self._call_id)

    def _fail(self, error: Exception) -> None:
        self.decision, self._number = self._gate.refuse(
            self._tool, self._given, self._facts, self._call_id, error
        )
        self.args = self._given if isinstance(self._given, dict) else self.decision.args

    def _write(self) -> None:
        number, self._number = self._number, None
        if number is not None and self._outcome is not None:
            try:
                self._gate.finish(self._tool, number, *self._outcome)
            except GuardAgentError as error:
                # The tool has run, so its result must reach the caller. The call still counts, as running.
                _log.error("The result of %s was not recorded: %s", self._tool, error)

    async def _off_loop(self, function: Any, *args: Any) -> Any:
        """A database may keep us waiting. Work that has begun is seen to its end, even on cancellation."""
        if not self._gate.ledger.external:
            return function(*args)
        import asyncio

        work = asyncio.get_running_loop().run_in_executor(None, copy_context().run, function, *args)
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            await asyncio.wait([work])
            raise
