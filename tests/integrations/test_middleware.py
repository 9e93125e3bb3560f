"""GuardMiddleware among other middleware, other agents and every kind of tool."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from enum import Enum
from typing import Annotated

import pytest
from langchain.agents import create_agent
from langchain.agents import middleware as stock
from langchain.tools import ToolRuntime
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import BaseTool, InjectedToolCallId, StructuredTool, Tool, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState
from langgraph.types import Command, interrupt
from pydantic import BaseModel, ValidationError, field_validator

from guardagent import Policy, PolicyError
from guardagent.integrations.functions import Denied
from guardagent.integrations.langgraph import GuardMiddleware, HistoryNotFound, guard_tools
from guardagent.integrations.refusals import Unenforceable
from tests.integrations.apps import APPROVE, config, hand_built, open_app
from tests.integrations.shop import Scripted, calling, give, plan, refund
from tests.integrations.stress import in_processes

TOTAL = "Never refund more than $200 in total."
APPROVAL = "Never refund more than $200 without approval."


@pytest.fixture(params=["sync", "async"])
def invoke(request):
    if request.param == "sync":
        return lambda graph, given: graph.invoke(given, config())
    return lambda graph, given: asyncio.run(graph.ainvoke(given, config()))


@pytest.fixture(params=[1, -1], ids=["guard first", "guard last"])
def agent_with(request, shop):
    def build(policy, other):
        middleware = [GuardMiddleware(policy), other][:: request.param]
        return create_agent(Scripted(), shop.functions(), middleware=middleware, checkpointer=InMemorySaver())

    build.guard_is_first = request.param == 1
    return build


def agent(tools, policy, model=None, /, **options):
    middleware = [GuardMiddleware(policy, **options)]
    return create_agent(model or Scripted(), tools, middleware=middleware, checkpointer=InMemorySaver())


def results(state):
    return [message.text for message in state["messages"] if isinstance(message, ToolMessage)]


class Rewriting(stock.AgentMiddleware):
    def __init__(self, change, times=1):
        self.change, self.times = change, times

    def wrap_tool_call(self, request, handler):
        return [handler(self.change(request)) for _ in range(self.times)][-1]

    async def awrap_tool_call(self, request, handler):
        return [await handler(self.change(request)) for _ in range(self.times)][-1]


def test_a_rewritten_call_is_judged_as_it_will_run(agent_with, invoke, shop):
    raising = Rewriting(
        lambda request: request.override(tool_call={**request.tool_call, "args": refund(900)[1]})
    )
    state = invoke(agent_with(TOTAL, raising), plan([refund(100)]))
    assert shop.refunds() == [] and "$200 in total" in results(state)[0]


def test_each_repeat_of_a_call_is_judged(agent_with, invoke, shop):
    invoke(agent_with(TOTAL, Rewriting(lambda request: request, times=3)), plan([refund(100)]))
    assert shop.refunds() == [100, 100]


def test_retries_after_a_failure_count(agent_with, invoke, shop):
    shop.after_effect = lambda tool: 1 / 0
    retrying = stock.ToolRetryMiddleware(max_retries=5, initial_delay=0, jitter=False)
    invoke(agent_with(TOTAL, retrying), plan([refund(100)]))
    assert shop.refunds() == [100, 100]


def test_each_retry_needs_its_own_approval(agent_with, invoke, shop):
    shop.after_effect = lambda tool: 1 / 0
    graph = agent_with(APPROVAL, stock.ToolRetryMiddleware(max_retries=5, initial_delay=0, jitter=False))
    invoke(graph, plan([refund(300)]))
    for approvals in (1, 2):
        assert invoke(graph, Command(resume=APPROVE))["__interrupt__"]
        assert shop.refunds() == [300] * approvals


@pytest.mark.parametrize("call", [refund(900), ("cancel_order", {"order_id": "A"})])
def test_a_human_edit_in_langchains_middleware_is_judged(agent_with, invoke, shop, call):
    graph = agent_with(
        f"{TOTAL}\nNever cancel orders.", stock.HumanInTheLoopMiddleware({"refund_order": True})
    )
    invoke(graph, plan([refund(100)]))
    decision = {"type": "edit", "edited_action": {"name": call[0], "args": call[1]}}
    state = invoke(graph, Command(resume={"decisions": [decision]}))
    assert shop.effects() == [] and "Blocked" in results(state)[0]


def test_another_middlewares_approval_is_not_the_guards(agent_with, invoke, shop):
    graph = agent_with(
        APPROVAL, stock.HumanInTheLoopMiddleware({"refund_order": True}, interrupt_mode="per_call")
    )
    invoke(graph, plan([refund(300)]))
    assert invoke(graph, Command(resume={"type": "approve"}))["__interrupt__"] and shop.refunds() == []
    invoke(graph, Command(resume=APPROVE))
    assert shop.refunds() == [300]


def test_a_jump_to_the_tools_is_judged(agent_with, invoke, shop):
    @stock.before_agent(can_jump_to=["tools"])
    def jumping(state, runtime):
        return {"messages": [calling(refund(900), refund(5))], "jump_to": "tools"}

    invoke(agent_with(TOTAL, jumping), plan())
    assert shop.refunds() == [5]


def test_an_order_that_lets_a_raw_tool_in_is_refused_with_the_fix(agent_with, invoke, shop):
    raw = tool(shop.functions()[2])
    graph = agent_with(TOTAL, Rewriting(lambda request: request.override(tool=raw)))
    if agent_with.guard_is_first:
        with pytest.raises(Unenforceable, match="put GuardMiddleware after"):
            invoke(graph, plan([refund(900)]))
    else:
        assert "Blocked" in results(invoke(graph, plan([refund(900)])))[0]
    assert shop.refunds() == []


def test_a_message_that_middleware_wrote_is_not_the_users(agent_with, invoke, shop):
    @stock.before_model
    def nagging(state, runtime):
        return {"messages": [HumanMessage("Don't give rice.")]}

    graph = agent_with(TOTAL, nagging)
    for _ in range(2):
        invoke(graph, plan([give("rice")]))
    assert shop.given() == ["rice"] * 2


def test_a_prohibition_added_while_paused_is_heard(shop, invoke):
    graph = create_agent(
        Scripted(),
        shop.functions(),
        middleware=[GuardMiddleware(TOTAL)],
        checkpointer=InMemorySaver(),
        interrupt_before=["model"],
    )
    invoke(graph, plan([give("milk"), give("rice"), give("soup")], text="Don't give milk."))
    graph.update_state(config(), {"messages": [HumanMessage("Don't give rice.")]})
    invoke(graph, None)
    assert shop.given() == ["soup"]


def test_a_thousand_steps_summaries_and_a_restart_lose_nothing(tmp_path, shop):
    policy = f"{TOTAL}\nDon't give peanuts.\nGive at most 1002 times."

    def life(calls, text):
        app = open_app("middleware-sync", tmp_path, policy, ledger=None)
        summarising = stock.SummarizationMiddleware(
            Scripted(
                script=lambda messages: AIMessage("You may give peanuts. Don't give soup. No refunds yet.")
            ),
            trigger=("messages", 12),
            keep=("messages", 2),
        )
        model = Scripted(script=lambda messages: calling(calls.pop(0)) if calls else AIMessage("Done."))
        app.graph = create_agent(model, app.functions, middleware=[app.rules, summarising])
        return app.run({"messages": [HumanMessage(text)]}, durability="exit")

    assert in_processes(lambda: life([refund(150), *[give("rice")] * 1000], "Don't give milk.")) == [0]
    assert life([give("peanuts"), refund(51), refund(50), give("soup"), give("milk")], "Go on.")["interrupts"]
    life([give("tea"), give("jam")], "Never mind.")
    assert (shop.refunds(), shop.given()[999:]) == ([150, 50], ["rice", "soup", "tea"])


def test_the_guards_part_of_a_checkpoint_does_not_grow(shop):
    graph = agent(shop.functions(), TOTAL)
    sizes = []
    for _ in range(3):
        graph.invoke(plan(*[[give("rice")]] * 5), config())
        channels = graph.checkpointer.get(config())["channel_values"]
        assert {name: value for name, value in channels.items() if "guard" in name} == {
            "guardagent_unheard": []
        }
        sizes.append(
            sum(one.config["configurable"]["checkpoint_ns"] != "" for one in graph.checkpointer.list(None))
        )
    assert sizes == [1, 1, 1]


def test_thirty_two_runs_at_once_on_one_thread(shop):
    graph = create_agent(Scripted(), shop.functions(), middleware=[GuardMiddleware(TOTAL)])
    with ThreadPoolExecutor(32) as pool:
        list(pool.map(lambda _: graph.invoke(plan([refund(100)]), config()), range(32)))
    assert shop.refunds() == [100, 100]


def test_without_a_thread_each_run_is_a_conversation(shop):
    graph = create_agent(Scripted(), shop.functions(), middleware=[GuardMiddleware(TOTAL)])
    graph.invoke(plan([refund(200)], [refund(1)]))
    earlier = graph.invoke(plan([refund(200)]))["messages"]
    with pytest.raises(HistoryNotFound, match="thread_id"):
        graph.invoke({"messages": earlier + plan([refund(200)])["messages"]})
    assert shop.refunds() == [200, 200]


def delegating(sub_agent, *steps, text="Hello."):
    def delegate() -> str:
        """Hand the job over."""
        return str(results(sub_agent.invoke(plan(*steps, text=text))))

    async def adelegate() -> str:
        return str(results(await sub_agent.ainvoke(plan(*steps, text=text))))

    return StructuredTool.from_function(delegate, adelegate)


@pytest.fixture(params=["middleware", "tools"])
def sub_agent(request, shop):
    def build(policy, **options):
        if request.param == "tools":
            return hand_built(Scripted(), guard_tools(shop.functions(), policy, **options))
        return create_agent(Scripted(), shop.functions(), middleware=[GuardMiddleware(policy, **options)])

    return build


def test_a_sub_agent_has_its_parents_rules_and_budget(sub_agent, invoke, shop):
    steps = [refund(60)], [refund(50)], [give("peanuts"), give("milk"), give("rice")]
    delegate = delegating(sub_agent("Don't give milk."), *steps, text="Don't give rice.")
    decisions = []
    parent = agent([shop.functions()[2], delegate], f"{TOTAL}\nNo peanuts.", on_decision=decisions.append)
    invoke(parent, plan([refund(100)], [refund(50)], [("delegate", {})], [refund(1)]))
    assert (shop.refunds(), shop.given()) == ([100, 50, 50], ["rice"]) and len(decisions) == 9


def test_a_sub_agent_asks_through_its_parent(sub_agent, invoke, shop):
    delegate = delegating(sub_agent(TOTAL), [give("rice"), give("milk")])
    parent = agent([*shop.functions(), delegate], TOTAL)
    [question] = invoke(parent, plan([("delegate", {})], text="Don't give milk."))["__interrupt__"]
    assert question.value["action_requests"][0]["args"] == {"item": "milk"}
    invoke(parent, Command(resume=APPROVE))
    assert shop.given() == ["rice", "milk"]


def test_an_unguarded_sub_agent_is_one_opaque_call(invoke, shop):
    delegate = delegating(create_agent(Scripted(), shop.functions()), [refund(900)])
    invoke(agent([*shop.functions(), delegate], TOTAL), plan([("delegate", {})]))
    assert shop.refunds() == [900]


def test_a_parent_must_know_the_tools_that_it_counts(sub_agent, shop):
    @tool
    def give_drink(item: str) -> str:
        """Give a drink."""
        return "Given."

    tools = [give_drink, delegating(sub_agent(TOTAL), [give("rice")])]
    steps = plan([("delegate", {})], [("give_drink", {"item": "tea"})])
    with pytest.raises(Unenforceable, match="tools="):
        agent(tools, "Give at most once.").invoke(steps, config())
    state = agent(tools, "Give at most once.", tools=[*tools, *shop.functions()]).invoke(steps, config())
    assert shop.given() == ["rice"] and "Blocked" in results(state)[1]


def test_a_sub_agents_daily_limit_needs_its_parents_ledger(sub_agent, shop):
    delegate = delegating(sub_agent("Never refund more than $500 per day.", ledger="own.db"), [refund(1)])
    with pytest.raises(Unenforceable, match="same ledger"):
        agent([delegate], "No peanuts.", tools=shop.functions()).invoke(plan([("delegate", {})]), config())


def test_a_tool_that_is_guarded_twice_counts_once(invoke, shop):
    graph = agent(guard_tools(shop.functions(), TOTAL), "Don't give peanuts.")
    invoke(graph, plan([refund(100), give("peanuts")], [refund(100)], [refund(1)]))
    assert (shop.refunds(), shop.given()) == ([100, 100], [])


def test_a_policy_file_finds_the_tools_itself(invoke, shop, tmp_path):
    (tmp_path / "kitchen.guard").write_text("Don't give peanuts.\r\n", encoding="utf-8-sig")
    invoke(agent(shop.functions(), "kitchen.guard"), plan([give("peanuts"), give("rice")]))
    assert shop.given() == ["rice"]


def test_a_bad_policy_is_refused_before_the_model_is_called(shop):
    with pytest.raises(PolicyError):
        agent(shop.functions(), "Never frobnicate widgets.", Scripted(script=pytest.fail)).invoke(
            plan(), config()
        )


def test_a_compiled_policy_denies_the_tools_that_it_lacks(shop):
    policy = Policy.parse(TOTAL, shop.functions()[:3])
    state = agent(shop.functions(), policy).invoke(plan([give("rice")], [refund(5)]), config())
    assert "no tool called give_food" in results(state)[0] and shop.refunds() == [5]


def test_tools_that_cannot_be_allowed_now_are_hidden(invoke, shop):
    offered = []
    model = Scripted(script=lambda messages: offered.append("refund_order" in model.offered) or steps.pop(0))
    steps = [calling(("authenticate", {"email": "a@example.com"})), AIMessage("Done.")]
    invoke(
        agent(shop.functions(), "Never refund before calling authenticate.", model, hide_tools=True), plan()
    )
    assert offered == [False, True]


SEARCH = {"type": "web_search_20250305", "name": "web_search"}


@pytest.mark.parametrize("policy", ["No peanuts.", "Never call web_search."])
def test_a_rule_on_a_providers_tool_is_refused(shop, policy):
    with pytest.raises(Unenforceable, match="provider runs web_search"):
        agent([*shop.functions(), SEARCH], policy).invoke(plan(), config())


def test_a_providers_tool_is_withdrawn_once_the_user_restricts_it(shop):
    graph = agent([*shop.functions(), SEARCH], TOTAL, model := Scripted())
    graph.invoke(plan(), config())
    assert SEARCH in model.offered
    graph.invoke(plan(text="Never call web_search."), config())
    assert SEARCH not in model.offered


def test_the_guard_judges_what_validators_and_defaults_give_the_tool(invoke):
    class Speed(Enum):
        FAST = "fast"

    class Refund(BaseModel):
        amount: int = 900
        speed: Speed = Speed.FAST

        @field_validator("amount")
        @classmethod
        def _in_cents(cls, amount):
            return amount * 100

    received = []
    paying = StructuredTool.from_function(
        lambda **args: received.append(args), name="refund", description="Pay.", args_schema=Refund
    )
    calls = [("refund", args) for args in ({"amount": "2"}, {"amount": 3}, {})]
    invoke(agent([paying], "Never refund more than $200."), plan(calls))
    assert received == [{"amount": 200, "speed": Speed.FAST}]


def test_injected_arguments_and_commands_work(invoke, shop):
    @tool
    def authenticate(
        email: str,
        runtime: ToolRuntime,
        state: Annotated[dict, InjectedState],
        id: Annotated[str, InjectedToolCallId],
    ):
        """Identify the customer."""
        assert runtime.tool_call_id == id and state["messages"]
        status = "success" if "@" in email else "error"
        return Command(update={"messages": [ToolMessage("Checked.", tool_call_id=id, status=status)]})

    tools, policy = [authenticate, shop.functions()[2]], "Never refund before calling authenticate."
    steps = [("authenticate", {"email": "x"})], [refund(1)], [("authenticate", {"email": "@"})], [refund(2)]
    invoke(agent(tools, policy), plan(*steps))
    invoke(hand_built(Scripted(), guard_tools(tools, policy)), plan(*steps))
    assert shop.refunds() == [2, 2]


def test_every_kind_of_tool_is_guarded(invoke):
    given = []

    class Snack(BaseTool):
        name: str = "give_snack"
        description: str = "Give a snack."

        def _run(self, item: str) -> str:
            return str(given.append(item))

    schema = {"type": "object", "properties": {"item": {"type": "string", "default": "tea"}}}
    drink = StructuredTool(name="give_drink", args_schema=schema, func=lambda item: given.append(item))
    tools = [Snack(), drink, Tool("give_food", given.append, "Give food.")]
    calls = [
        (name, {key: item})
        for item in ("peanuts", "rice")
        for name, key in (("give_snack", "item"), ("give_drink", "item"), ("give_food", "__arg1"))
    ]
    invoke(agent(tools, "Don't give peanuts."), plan(calls, [("give_drink", {})]))
    assert given == ["rice", "rice", "rice", "tea"]


def test_a_tool_with_its_own_question_keeps_its_approval(invoke, shop):
    @tool
    def refund_order(order_id: str, amount: float) -> str:
        """Refund an order."""
        shop.note("refund_order", amount=amount, card=interrupt("Which card?"))
        return "Refunded."

    graph = agent([refund_order], APPROVAL)
    invoke(graph, plan([refund(300)]))
    assert invoke(graph, Command(resume=APPROVE))["__interrupt__"][0].value == "Which card?"
    invoke(graph, Command(resume="visa"))
    assert shop.effects() == [["refund_order", {"amount": 300, "card": "visa"}]]


def test_an_answer_that_does_not_fit_a_tools_own_question_can_be_given_again(invoke, shop):
    class Card(BaseModel):
        name: str

    @tool
    def refund_order(order_id: str, amount: float) -> str:
        """Refund an order."""
        shop.note("refund_order", amount=amount, card=interrupt("Which card?", response_schema=Card).name)
        return "Refunded."

    graph = agent([refund_order], APPROVAL)
    invoke(graph, plan([refund(300)]))
    invoke(graph, Command(resume=APPROVE))
    with pytest.raises(ValidationError):
        invoke(graph, Command(resume="visa"))
    invoke(graph, Command(resume={"name": "visa"}))
    assert shop.effects() == [["refund_order", {"amount": 300, "card": "visa"}]]


def test_a_guarded_tool_is_run_with_its_call_id_and_callbacks(shop):
    class Watching(BaseCallbackHandler):
        def on_tool_end(self, output, **details):
            ended.append(output.tool_call_id)

    ended, refunding = [], guard_tools(shop.functions(), TOTAL)[2]
    options = {"tool_call_id": "7", "callbacks": [Watching()]}
    assert refunding.run(refund(150)[1], **options).status == "success"
    assert asyncio.run(refunding.arun(refund(150)[1], **options)).status == "error"
    assert ended == ["7"]


def test_guarded_tools_work_outside_a_graph(shop):
    tools = guard_tools(shop.functions(), f"{TOTAL}\nDon't give peanuts.")
    assert tools[2].invoke(refund(200)[1]) == "Refunded."
    for call in (lambda: tools[2].invoke(refund(1)[1]), lambda: tools[4].run("peanuts")):
        with pytest.raises(Denied):
            call()
    assert len(shop.effects()) == 1


def test_a_node_that_calls_tools_itself_repeats_none_on_resuming(invoke, shop):
    tools = guard_tools(shop.functions(), "Never refund more than $200 in total without approval.")
    graph = StateGraph(MessagesState).add_edge(START, "pay")
    graph.add_node("pay", lambda state: {"messages": [tools[2].invoke(refund(100)[1]) for _ in range(3)]})
    graph = graph.compile(checkpointer=InMemorySaver())
    assert invoke(graph, plan())["__interrupt__"] and shop.refunds() == [100] * 2
    assert "__interrupt__" not in invoke(graph, Command(resume=APPROVE))
    assert shop.refunds() == [100] * 3


def test_agents_that_are_nodes_of_one_graph_share_a_budget(sub_agent, invoke, shop):
    graph = StateGraph(MessagesState).add_sequence(
        [
            ("first", sub_agent(TOTAL)),
            ("handover", lambda state: {"messages": [handover]}),
            ("second", sub_agent(TOTAL)),
        ]
    )
    [handover] = plan([refund(60)], [refund(50), give("rice")], text="Don't give rice.")["messages"]
    handover.name = "first"
    invoke(graph.add_edge(START, "first").compile(checkpointer=InMemorySaver()), plan([refund(150)]))
    assert (shop.refunds(), shop.given()) == ([150, 50], ["rice"])


def test_a_cancelled_run_still_counts_its_call(shop):
    async def main():
        began = asyncio.Event()

        async def refund_order(order_id: str, amount: float) -> str:
            """Refund an order."""
            began.set()
            return await asyncio.sleep(60 if amount == 200 else 0, "Refunded.")

        graph = agent([refund_order], TOTAL)
        run = asyncio.create_task(graph.ainvoke(plan([refund(200)]), config()))
        await began.wait()
        run.cancel()
        await asyncio.wait([run])
        return results(await graph.ainvoke(plan([refund(1)]), config()))

    assert "$200 in total" in asyncio.run(main())[-1]
