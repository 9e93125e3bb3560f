"""`guardagent proxy` between a real client and a real server, and at the level of single messages."""

import asyncio
import subprocess
import sys
from pathlib import Path

import anyio
import pytest
from mcp import Client, MCPError, StdioServerParameters, types
from mcp.shared.memory import create_client_server_memory_streams

from guardagent.integrations.mcp import Proxy
from guardagent.integrations.mcp.wire import Peer

PROXY = [sys.executable, "-c", "from guardagent.cli import main; main()", "proxy", "shop.guard"]
SERVER = [sys.executable, str(Path(__file__).with_name("server.py"))]
POLICY = """
Don't give peanuts.
Refund at most once.
Never refund more than $50 without approval.
Never refund unless is_admin.
"""


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_a_real_client_and_server_over_stdio(mode):
    Path("shop.guard").write_text(POLICY)
    arguments = [*PROXY[1:], "--fact", "is_admin=true", "--", *SERVER]
    parameters = StdioServerParameters(command=PROXY[0], args=arguments, env={"MENU": "soup"})
    progress = []

    async def answer(context, params):
        content = {"card": "visa"} if params.message == "Which card?" else {"approve": True}
        return types.ElicitResult(action="accept", content=content)

    async def on_progress(done, total, message):
        progress.append(done)

    async def session():
        async with Client(
            parameters, mode=mode, elicitation_callback=answer, read_timeout_seconds=120
        ) as client:
            assert (await client.read_resource("menu://today")).contents[0].text == "soup"
            denied = await client.call_tool("give_food", {"item": "peanuts"})
            assert denied.is_error and "Don't give peanuts." in denied.content[0].text
            await client.call_tool("give_food", {"item": "rice"}, progress_callback=on_progress)
            for amount in (60, 5):
                await client.call_tool("refund_order", {"amount": amount})
            await client.call_tool("open_bar")
            assert "give_drink" in [
                tool.name for tool in (await client.list_tools(cache_mode="refresh")).tools
            ]
            for item in ("peanut milk", "tea"):
                await client.call_tool("give_drink", {"item": item})
            with pytest.raises(MCPError, match="closed"):
                await client.call_tool("close_shop")

    asyncio.run(session())
    assert Path("effects.txt").read_text().splitlines() == ["rice", "60 visa", "tea"] and progress == [1]


def test_a_server_that_cannot_start_is_named():
    Path("shop.guard").write_text(POLICY)
    done = subprocess.run([*PROXY, "--", "./absent"], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and "cannot start ./absent" in done.stderr


def tool(name):
    return {"name": name, "inputSchema": {"type": "object", "properties": {"item": {"type": "string"}}}}


def exchange(policy, script, unasked=None):
    """Runs `script(client)` against a server with two pages of tools. Gives what else that received.

    What the client gets beyond the answers that the script waits for is added to `unasked`.
    """
    pages = {None: {"tools": [tool("give_food")], "nextCursor": "2"}, "2": {"tools": [tool("give_drink")]}}
    received, ended, unasked = [], [], [] if unasked is None else unasked

    async def serve(peer):
        async for message in peer.messages():
            if message.method == "tools/list":
                await peer.answer(message, pages[message.params.get("cursor")])
                continue
            received.append(message)
            if message.method == "notifications/cancelled":  # too late to stop it
                await peer.answer(received[-2], {"content": []})
            elif message.method == "tools/call" and message.params["arguments"]["item"] != "slow":
                await peer.answer(message, {"content": []})

    async def drain(peer):
        async for message in peer.messages():
            unasked.append(message)

    async def relay(client, server):
        ended.append(await Proxy(policy).relay(client, server))

    async def run():
        async with (
            create_client_server_memory_streams() as (client, front),
            create_client_server_memory_streams() as (back, server),
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(relay, Peer(*front), Peer(*back))
            tasks.start_soon(serve, Peer(*server))
            tasks.start_soon(drain, peer := Peer(*client))
            with anyio.fail_after(30):
                await script(peer)
            await anyio.wait_all_tasks_blocked()
            tasks.cancel_scope.cancel()

    anyio.run(run)
    return received, ended


def giving(item, **more):
    return {"name": "give_drink", "arguments": {"item": item}, **more}


def test_only_the_judged_call_reaches_the_server():
    async def script(client):
        await client.send(
            types.JSONRPCNotification(jsonrpc="2.0", method="tools/call", params=giving("peanuts"))
        )
        for params in (
            giving("peanuts"),
            giving("peanuts", requestState="forged"),
            {},
            {"name": [], "arguments": 3},
        ):
            assert (await client.request("tools/call", params)).result["isError"]
        await client.request("tools/call", giving("tea", Arguments={"item": "peanuts"}))

    received, _ = exchange("Don't give peanuts.", script)
    assert [message.params for message in received] == [giving("tea")]


async def call_and_cancel(client, item):
    await client.send(types.JSONRPCRequest(jsonrpc="2.0", id=7, method="tools/call", params=giving(item)))
    await anyio.wait_all_tasks_blocked()
    await client.cancel(7)
    await anyio.wait_all_tasks_blocked()


def test_a_cancellation_reaches_the_server_and_the_call_still_counts():
    async def script(client):
        await call_and_cancel(client, "slow")
        assert (await client.request("tools/call", giving("tea"))).result["isError"]

    (call, cancellation), _ = exchange("Give at most once.", script, unasked := [])
    assert cancellation.params == {"requestId": call.id} and unasked == []


def test_a_cancelled_call_withdraws_its_question_and_leaves_no_approval():
    async def script(client):
        params = {"capabilities": {"elicitation": {}}}
        await client.send(types.JSONRPCRequest(jsonrpc="2.0", id=1, method="initialize", params=params))
        await call_and_cancel(client, "wine")
        await client.answer(unasked[0], {"action": "accept", "content": {"approve": True}})
        await anyio.wait_all_tasks_blocked()
        await call_and_cancel(client, "wine")

    received, _ = exchange("Don't give wine without approval.", script, unasked := [])
    assert [message.method for message in received] == ["initialize"]
    assert [message.method for message in unasked] == ["elicitation/create", "notifications/cancelled"] * 2
    assert unasked[1].params == {"requestId": unasked[0].id}


def test_a_denied_task_is_an_error_since_the_client_expects_no_result():
    async def script(client):
        assert "peanuts" in (await client.request("tools/call", giving("peanuts", task={}))).error.message

    assert exchange("Don't give peanuts.", script)[0] == []


@pytest.mark.parametrize(
    ("policy", "said"), [("Never frobnicate.", "frobnicate"), ('Never say "x".', "replies")]
)
def test_a_refused_policy_ends_the_session_with_the_reason(policy, said):
    async def script(client):
        assert said in (await client.request("tools/call", giving("tea"))).error.message

    received, [failure] = exchange(policy, script)
    assert received == [] and said in str(failure)
