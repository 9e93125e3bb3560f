"""The two ends of the proxy, as streams of JSON-RPC messages over the SDK's stdio transports."""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from secrets import token_hex
from typing import Any, Generic, TypeVar, cast

import anyio
from mcp import types
from mcp.client.stdio import StdioServerParameters, stdio_client
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from guardagent.errors import GuardAgentError

T = TypeVar("T")
Reply = types.JSONRPCResponse | types.JSONRPCError


class Awaited(Generic[T]):
    """Values that tasks are waiting for, by tokens that nobody can guess."""

    def __init__(self) -> None:
        self._arrivals: dict[object, anyio.Event] = {}
        self._values: dict[object, T] = {}

    def expect(self) -> str:
        token = f"guardagent-{token_hex(16)}"
        self._arrivals[token] = anyio.Event()
        return token

    def deliver(self, token: object, value: T) -> bool:
        """False if nobody waits for this."""
        if not isinstance(token, str) or token not in self._arrivals or token in self._values:
            return False
        self._values[token] = value
        self._arrivals[token].set()
        return True

    async def wait(self, token: str) -> T:
        await self._arrivals[token].wait()
        del self._arrivals[token]
        return self._values.pop(token)


class Peer:
    def __init__(self, incoming: Any, outgoing: Any) -> None:
        self._incoming = incoming
        self._outgoing = outgoing
        self._replies = Awaited[Reply]()

    async def messages(self) -> AsyncIterator[types.JSONRPCMessage]:
        """All that parses, less the replies to the proxy's own requests."""
        async for item in self._incoming:
            if isinstance(item, SessionMessage):
                message = item.message
                if not (isinstance(message, Reply) and self._replies.deliver(message.id, message)):
                    yield message

    async def send(self, message: types.JSONRPCMessage) -> None:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError):  # `messages` is about to end
            await self._outgoing.send(SessionMessage(message))

    def new_id(self) -> str:
        return self._replies.expect()

    async def request(self, method: str, params: dict[str, Any], request_id: str | None = None) -> Reply:
        request_id = request_id or self.new_id()
        await self.send(types.JSONRPCRequest(jsonrpc="2.0", id=request_id, method=method, params=params))
        return await self._replies.wait(request_id)

    async def cancel(self, request_id: str, params: Mapping[str, Any] = {}) -> None:
        method, params = "notifications/cancelled", {**params, "requestId": request_id}
        await self.send(types.JSONRPCNotification(jsonrpc="2.0", method=method, params=params))

    async def answer(self, request: types.JSONRPCRequest, result: dict[str, Any] | types.ErrorData) -> None:
        if isinstance(result, types.ErrorData):
            await self.send(types.JSONRPCError(jsonrpc="2.0", id=request.id, error=result))
        else:
            await self.send(types.JSONRPCResponse(jsonrpc="2.0", id=request.id, result=result))


@asynccontextmanager
async def connected(command: Sequence[str]) -> AsyncIterator[tuple[Peer, Peer]]:
    """The client on our standard streams, and the server that `command` starts."""
    parameters = StdioServerParameters(command=command[0], args=list(command[1:]), env=dict(os.environ))
    async with AsyncExitStack() as stack:
        try:
            server = Peer(*await stack.enter_async_context(stdio_client(parameters)))
        except OSError as error:
            raise GuardAgentError(f"cannot start {command[0]}: {error.strerror}") from error
        stdin = _Stdin()
        incoming, outgoing = await stack.enter_async_context(stdio_server(cast(Any, stdin)))
        async with incoming, outgoing:
            yield Peer(incoming, outgoing), server
            stdin.reading.cancel()


class _Stdin:
    """The SDK's own reader cannot be stopped, so a client would go on waiting for a dead server."""

    def __init__(self) -> None:
        self.reading = anyio.CancelScope()

    async def __aiter__(self) -> AsyncIterator[str]:
        file = open(0, encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        while not self.reading.cancel_called:
            line = ""
            with anyio.CancelScope() as self.reading:
                line = await anyio.to_thread.run_sync(file.readline, abandon_on_cancel=True)
            if not line:
                return
            yield line
