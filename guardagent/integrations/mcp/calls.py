"""One `tools/call`, from the client's request to the server's last answer."""

import json
import logging
from dataclasses import dataclass, field
from typing import Any

import anyio
from mcp import types

from guardagent.integrations.mcp.wire import Awaited, Peer, Reply
from guardagent.integrations.refusals import denial_text
from guardagent.runtime.attempt import Attempt
from guardagent.runtime.decision import Decision
from guardagent.runtime.guard import Guard

_log = logging.getLogger("guardagent")

_APPROVAL_FORM = {
    "type": "object",
    "properties": {"approve": {"type": "boolean", "title": "Approve this call", "default": False}},
    "required": ["approve"],
}


@dataclass
class Session:
    client: Peer
    server: Peer
    capabilities: Any = None  # the client's, from the handshake of the protocol's earlier versions
    follow_ups: Awaited[types.JSONRPCRequest] = field(default_factory=Awaited)  # by their requestState


def envelope(request: types.JSONRPCRequest) -> dict[str, Any]:
    """What each request carries in place of a handshake, since the protocol's 2026-07-28 version."""
    meta = (request.params or {}).get("_meta")
    keys = (types.PROTOCOL_VERSION_META_KEY, types.CLIENT_INFO_META_KEY, types.CLIENT_CAPABILITIES_META_KEY)
    return {key: meta[key] for key in keys if key in meta} if isinstance(meta, dict) else {}


class ToolCall:
    def __init__(self, session: Session, request: types.JSONRPCRequest) -> None:
        self.request = request  # the one that the client is waiting on: a round of input brings a new one
        self.is_awaited = True  # False once that request is answered or cancelled
        self._session = session
        self._asking: tuple[Peer, str] | None = None  # the proxy's own open request, and to whom

    @property
    def _params(self) -> dict[str, Any]:
        return self.request.params or {}

    async def answer(self, result: dict[str, Any] | types.ErrorData) -> None:
        if self.is_awaited:
            self.is_awaited = False
            await self._session.client.answer(self.request, result)

    async def cancel(self, params: dict[str, Any]) -> None:
        """The server may run the call all the same, so it counts as running until the server answers."""
        self.is_awaited = False
        if self._asking:
            peer, request_id = self._asking
            await peer.cancel(request_id, params)

    async def _ask(self, peer: Peer, method: str, params: dict[str, Any]) -> Reply:
        self._asking = peer, peer.new_id()
        reply = await peer.request(method, params, self._asking[1])
        self._asking = None
        return reply

    async def run(self, guard: Guard) -> None:
        name, given, asked = str(self._params.get("name")), self._params.get("arguments"), False
        while self.is_awaited:
            async with guard.attempt(name, {} if given is None else given) as call:
                decision = call.decision
                if (decision.observed or decision.verdict) != "allow":
                    _log.warning(
                        "%s %s: %s", decision.observed or decision.verdict, decision.tool, decision.reason
                    )
                result = await self._forward(name, call) if decision else None
            if result is None and decision.verdict == "ask" and not asked and await self._approves(decision):
                await anyio.to_thread.run_sync(guard.approve, decision)
                asked = True
                continue
            await self.answer(self._denial(decision) if result is None else result)

    async def _forward(self, name: str, call: Attempt) -> dict[str, Any] | types.ErrorData:
        """The request is built anew, so that no stray key can name another tool to a lenient server."""
        round_of_input: dict[str, Any] = {}
        while self.is_awaited:
            kept: dict[str, Any] = {
                key: self._params[key] for key in ("_meta", "task") if key in self._params
            }
            params = {**kept, **round_of_input, "name": name, "arguments": call.args}
            reply = await self._ask(self._session.server, "tools/call", params)
            if isinstance(reply, types.JSONRPCError):
                call.finish(reply.error.message, ok=False)
                return reply.error
            result = reply.result
            if "task" in result or result.get("resultType") == "task":
                await self.answer(result)
                await anyio.sleep_forever()  # its end is not seen here, so it goes on counting as running
            if result.get("resultType") != "input_required":
                content = {key: result[key] for key in ("structuredContent", "isError") if key in result}
                call.finish({"content": result.get("content", []), **content}, ok=not result.get("isError"))
                return result
            if not self.is_awaited:
                break
            round_of_input = {"inputResponses": await self._input_for(result)}
            round_of_input |= {"requestState": result["requestState"]} if "requestState" in result else {}
        return types.ErrorData(code=types.INVALID_REQUEST, message="The call was cancelled.")

    async def _input_for(self, result: dict[str, Any]) -> Any:
        """Answers with a request for input, and waits for the client to send the call again with it."""
        token = self._session.follow_ups.expect()
        await self.answer({**result, "requestState": token})
        self.request, self.is_awaited = await self._session.follow_ups.wait(token), True
        return self._params.get("inputResponses") or {}

    async def _approves(self, decision: Decision) -> bool:
        meta = envelope(self.request)
        match meta.get(types.CLIENT_CAPABILITIES_META_KEY, self._session.capabilities):
            case {"elicitation": dict(modes)} if self.is_awaited and ("form" in modes or not modes):
                pass
            case _:
                return False
        shown = json.dumps(decision.args, ensure_ascii=False)
        form = {
            "message": f"Run {decision.tool} with {shown}? {decision.reason}",
            "requestedSchema": _APPROVAL_FORM,
        }
        if meta:
            asking = {"approval": {"method": "elicitation/create", "params": {"mode": "form", **form}}}
            answers = await self._input_for({"resultType": "input_required", "inputRequests": asking})
        else:
            reply = await self._ask(self._session.client, "elicitation/create", form)
            answers = {"approval": getattr(reply, "result", None)}
        match answers:
            case {"approval": {"action": "accept", "content": {"approve": True}}}:
                return self.is_awaited  # or the approval would be left over for another call
        return False

    def _denial(self, decision: Decision) -> dict[str, Any] | types.ErrorData:
        if "task" in self._params:  # the client can read only a task or an error
            return types.ErrorData(code=types.INVALID_REQUEST, message=denial_text(decision))
        result = {"content": [{"type": "text", "text": denial_text(decision)}], "isError": True}
        return {**result, "resultType": "complete"} if envelope(self.request) else result
