"""The same shop behind each entry point. Making another app on the same folder is a restart."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing, contextmanager
from functools import wraps
from json import JSONDecoder

import anyio
from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from mcp import Client, types
from mcp.client._memory import InMemoryTransport
from mcp.server.mcpserver import MCPServer
from mcp.shared.memory import create_client_server_memory_streams

from guardagent.integrations.functions import Denied, FunctionGuard
from guardagent.integrations.langgraph import GuardMiddleware, guard_tools
from guardagent.integrations.mcp import Proxy
from guardagent.integrations.mcp.wire import Peer
from guardagent.runtime.ledger import open_ledger
from tests.integrations.shop import Scripted, Shop, plan

GRAPHS = [f"{kind}-{mode}" for kind in ("middleware", "tools") for mode in ("sync", "async", "stream")]
ENTRY_POINTS = [*GRAPHS, "functions-sync", "functions-async", "proxy-auto", "proxy-legacy"]

APPROVE = {"decisions": [{"type": "approve"}]}
REJECT = {"decisions": [{"type": "reject"}]}


def open_app(entry_point, folder, policy, **options):
    kind, mode = entry_point.split("-")
    return {"functions": FunctionsApp, "proxy": ProxyApp}.get(kind, GraphApp)(
        kind, mode, folder, policy, **options
    )


def config(thread="t"):
    return {"configurable": {"thread_id": thread}, "recursion_limit": 100_000}


def asynchronous(function):
    @wraps(function)
    async def awaited(*args, **kwargs):
        await asyncio.sleep(0)
        return function(*args, **kwargs)

    return awaited


def hand_built(model, tools, checkpointer=None):
    graph = StateGraph(MessagesState)
    graph.add_node("listen", tools.listen)
    graph.add_node("model", lambda state: {"messages": model.bind_tools(tools).invoke(state["messages"])})
    graph.add_node("tools", ToolNode(tools))
    graph.add_edge(START, "listen")
    graph.add_edge("listen", "model")
    graph.add_conditional_edges("model", tools_condition)
    graph.add_conditional_edges("tools", tools.stuck, {True: END, False: "model"})
    return graph.compile(checkpointer=checkpointer)


class App:
    """`turn` makes batches of parallel calls and gives each call's text. `approves` answers every "ask"."""

    def __init__(self, kind, mode, folder, policy, approves=None, durable=True, **options):
        self.kind, self.mode, self.folder, self.policy = kind, mode, folder, policy
        self.approves, self.durable = approves, durable
        self.options = options
        if "ledger" not in options:
            options["ledger"] = open_ledger(folder / "ledger.db")
        self.shop = Shop(folder)
        self.functions = self.shop.functions()
        if mode == "async":
            self.functions = list(map(asynchronous, self.functions))
        self.build()


class GraphApp(App):
    def build(self):
        self.model = Scripted()
        if self.kind == "middleware":
            self.rules = GuardMiddleware(self.policy, **self.options)
            self.graph = create_agent(self.model, self.functions, middleware=[self.rules])
        else:
            self.rules = guard_tools(self.functions, self.policy, **self.options)
            self.graph = hand_built(self.model, self.rules)
        self.memory = InMemorySaver()

    def turn(self, *batches, thread="t", text="Hello."):
        state = self.run(plan(*batches, text=text), thread)
        while self.approves and (questions := state["interrupts"]):
            asked = {one.id: one.value["action_requests"][0] for one in questions}
            answers = {
                id: APPROVE if self.approves(one["name"], one["args"]) else REJECT
                for id, one in asked.items()
            }
            state = self.run(Command(resume=answers), thread)
        messages = state["messages"]
        start = max(index for index, message in enumerate(messages) if "plan" in message.additional_kwargs)
        texts = {one.tool_call_id: one.text for one in messages if isinstance(one, ToolMessage)}
        return [texts.get(call["id"]) for one in messages[start:] for call in getattr(one, "tool_calls", ())]

    def run(self, given, thread="t", **more):
        """Gives the messages and the open interrupts. `thread` may be a checkpoint's config."""
        settings = thread if isinstance(thread, dict) else config(thread)
        if self.mode == "async":
            output = asyncio.run(self._arun(given, settings, **more))
        else:
            with self.saved() as graph:
                if self.mode == "sync":
                    output = graph.invoke(given, settings, **more)
                else:
                    chunks = graph.stream(
                        given, settings, stream_mode=["messages", "custom", "values"], **more
                    )
                    output = {"__interrupt__": []}
                    for values in (chunk for mode, chunk in chunks if mode == "values"):
                        output["messages"] = values["messages"]
                        output["__interrupt__"] += values.get("__interrupt__", ())
        return {"messages": output["messages"], "interrupts": output.get("__interrupt__", [])}

    async def _arun(self, given, settings, **more):
        if not self.durable:
            return await self.graph.copy({"checkpointer": self.memory}).ainvoke(given, settings, **more)
        async with AsyncSqliteSaver.from_conn_string(self.folder / "checkpoints.db") as saver:
            return await self.graph.copy({"checkpointer": saver}).ainvoke(given, settings, **more)

    @contextmanager
    def saved(self):
        """The graph, with its checkpointer."""
        if not self.durable:
            yield self.graph.copy({"checkpointer": self.memory})
            return
        with closing(sqlite3.connect(self.folder / "checkpoints.db", check_same_thread=False)) as connection:
            yield self.graph.copy({"checkpointer": SqliteSaver(connection)})


class FunctionsApp(App):
    def build(self):
        ask = self.approves and (lambda decision: self.approves(decision.tool, decision.args))
        self.rules = FunctionGuard(self.policy, ask=ask, **self.options)
        self.tools = {function.__name__: self.rules(function) for function in self.functions}

    def turn(self, *batches, thread="t"):
        if self.mode == "async":
            return asyncio.run(self._aturn(batches, thread))
        with ThreadPoolExecutor(32) as pool:
            return [
                text for batch in batches for text in pool.map(lambda call: self._call(call, thread), batch)
            ]

    def _call(self, call, thread):
        name, args = call
        try:
            with self.rules.conversation(thread):
                return str(self.tools[name](**args)) if name in self.tools else "Blocked: no such function"
        except Denied as denied:
            return str(denied)

    async def _aturn(self, batches, thread):
        async def call(name, args):
            try:
                return (
                    str(await self.tools[name](**args)) if name in self.tools else "Blocked: no such function"
                )
            except Denied as denied:
                return str(denied)

        with self.rules.conversation(thread):
            return [
                text for batch in batches for text in await asyncio.gather(*(call(*one) for one in batch))
            ]


@asynccontextmanager
async def through(proxy, server):
    """A transport to the server by way of the proxy, all in this process."""
    async with (
        InMemoryTransport(server) as upstream,
        create_client_server_memory_streams() as (client_end, proxy_end),
        anyio.create_task_group() as tasks,
    ):
        tasks.start_soon(proxy.relay, Peer(*proxy_end), Peer(*upstream))
        yield client_end
        tasks.cancel_scope.cancel()


class ProxyApp(App):
    def build(self):
        self.server = MCPServer("shop", log_level="CRITICAL")
        for function in self.functions:
            self.server.add_tool(function)

    def turn(self, *batches, thread="t"):
        return asyncio.run(self._aturn(batches, thread))

    async def _aturn(self, batches, thread):
        proxy = Proxy(self.policy, conversation=thread, **self.options)
        answer = self.approves and self._answer
        async with Client(through(proxy, self.server), mode=self.mode, elicitation_callback=answer) as client:
            return [
                result.content[0].text
                for batch in batches
                for result in await asyncio.gather(*(client.call_tool(*call) for call in batch))
            ]

    async def _answer(self, context, params):
        tool, _, rest = params.message.removeprefix("Run ").partition(" with ")
        args, _ = JSONDecoder().raw_decode(rest)
        return types.ElicitResult(action="accept", content={"approve": self.approves(tool, args)})
