"""Relays every message between a client and a server as it is, except for the calls of tools."""

from collections.abc import Mapping, Sequence
from os import PathLike
from secrets import token_hex
from typing import Any

import anyio
from anyio.abc import TaskGroup
from mcp import types

from guardagent.errors import GuardAgentError
from guardagent.integrations.binding import (
    DEFAULT_LEDGER,
    PolicyLike,
    PolicySource,
    default_ledger,
)
from guardagent.integrations.mcp.calls import Session, ToolCall, envelope
from guardagent.integrations.mcp.wire import Peer, connected
from guardagent.runtime.guard import Guard
from guardagent.runtime.ledger import Ledger, open_ledger
from guardagent.tools import load_tools


class Proxy:
    """Serves one client on the standard streams. Without a `conversation`, each start is a new one."""

    def __init__(
        self,
        policy: PolicyLike,
        *,
        facts: Mapping[str, Any] | None = None,
        ledger: Ledger | str | PathLike[str] | None = None,
        conversation: str | None = None,
        observe: bool = False,
    ) -> None:
        self._source = PolicySource(policy, facts)
        self._facts = facts
        self._ledger = open_ledger(ledger or DEFAULT_LEDGER) if ledger or conversation else None
        self._conversation = conversation or token_hex(16)
        self._observe = observe
        self._guard: Guard | None = None
        self._listing: list[Any] | None = None  # the tools that the guard's policy is bound to
        self._listing_is_old = True
        self._listing_lock = anyio.Lock()
        self._calls: set[ToolCall] = set()
        self._failure: GuardAgentError | None = None

    async def serve(self, command: Sequence[str]) -> None:
        """Returns when the client leaves. Raises if the server ends first, or the policy is refused."""
        async with connected(command) as (client, server):
            failure = await self.relay(client, server)
        if failure:
            raise failure

    async def relay(self, client: Peer, server: Peer) -> GuardAgentError | None:
        """Gives what ended the session, unless the client did."""
        session = Session(client, server)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._relay_server, session, tasks)
            async for message in client.messages():
                await self._from_client(session, message, tasks)
            tasks.cancel_scope.cancel()
        return self._failure

    async def _relay_server(self, session: Session, tasks: TaskGroup) -> None:
        async for message in session.server.messages():
            if getattr(message, "method", None) == "notifications/tools/list_changed":
                self._listing_is_old = True
            await session.client.send(message)
        self._failure = GuardAgentError("the MCP server ended")
        tasks.cancel_scope.cancel()

    async def _from_client(self, session: Session, message: types.JSONRPCMessage, tasks: TaskGroup) -> None:
        params = getattr(message, "params", None) or {}
        match message:
            case types.JSONRPCRequest(method="tools/call" | "tools/list"):
                if not session.follow_ups.deliver(params.get("requestState"), message):
                    self._calls.add(call := ToolCall(session, message))
                    tasks.start_soon(self._handle, session, call, tasks)
                return
            case types.JSONRPCNotification(method="tools/call"):
                return  # not valid, but a lenient server would run it
            case types.JSONRPCRequest(method="initialize"):
                session.capabilities = params.get("capabilities")
            case types.JSONRPCNotification(method="notifications/cancelled"):
                for call in self._calls:
                    if call.is_awaited and call.request.id == params.get("requestId"):
                        await call.cancel(params)
                        return
        await session.server.send(message)

    async def _handle(self, session: Session, call: ToolCall, tasks: TaskGroup) -> None:
        request = call.request
        try:
            if request.method == "tools/list":
                await self._current_guard(session, request, list_again=True)
                self._calls.discard(call)  # from here on, the server answers it and hears of its cancelling
                if call.is_awaited:
                    await session.server.send(request)
            else:
                await call.run(await self._current_guard(session, request))
        except GuardAgentError as error:
            refusal = types.ErrorData(code=types.INTERNAL_ERROR, message=f"guardagent: {error}")
            await call.answer(refusal)
            if self._guard is None:
                self._failure = error
                tasks.cancel_scope.cancel()
        finally:
            self._calls.discard(call)

    async def _current_guard(
        self, session: Session, request: types.JSONRPCRequest, list_again: bool = False
    ) -> Guard:
        async with self._listing_lock:
            if self._guard is None or self._listing_is_old or list_again:
                self._listing_is_old = False
                try:
                    listing = await _list_tools(session, envelope(request))
                    if self._guard is None or listing != self._listing:
                        self._guard, self._listing = self._guard_for(listing), listing
                except GuardAgentError:
                    self._listing_is_old = True
                    raise
            return self._guard

    def _guard_for(self, listing: list[Any]) -> Guard:
        policy = self._source.bind_accepted(load_tools(listing).values(), "the proxy")
        self._ledger = self._ledger or default_ledger(policy)
        return Guard(
            policy, self._facts, ledger=self._ledger, conversation=self._conversation, observe=self._observe
        )


async def _list_tools(session: Session, meta: dict[str, Any]) -> list[Any]:
    tools: list[Any] = []
    params: dict[str, Any] = {"_meta": meta} if meta else {}
    cursors: list[Any] = [None]
    while True:
        reply = await session.server.request("tools/list", params)
        if isinstance(reply, types.JSONRPCError):
            raise GuardAgentError(f"the MCP server did not list its tools: {reply.error.message}")
        tools += reply.result.get("tools") or []
        if (cursor := reply.result.get("nextCursor")) in cursors:
            return tools
        cursors.append(cursor)
        params = {**params, "cursor": cursor}
