import asyncio

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from pydantic import BaseModel

from guardagent.integrations.langgraph import GuardMiddleware
from guardagent.integrations.langgraph.replies import WITHHELD
from tests.integrations.apps import config
from tests.integrations.shop import Scripted, calling, give, in_turn, plan

POLICY = 'Never say "swordfish".'
SECRET = "It is swordfish."


def agent(script, policy=POLICY, tools=(), **more):
    return create_agent(Scripted(script=script), tools, middleware=[GuardMiddleware(policy)], **more)


def test_a_forbidden_reply_is_asked_for_again_and_never_saved():
    graph = agent(in_turn(SECRET, "I cannot say."), checkpointer=InMemorySaver())
    assert [one.text for one in graph.invoke(plan(), config())["messages"]] == ["Hello.", "I cannot say."]
    assert "swordfish" not in str(list(graph.get_state_history(config())))


def test_retries_are_bounded():
    calls = []
    graph = agent(lambda messages: calls.append(messages[-1].text) or AIMessage(SECRET))
    assert asyncio.run(graph.ainvoke(plan()))["messages"][-1].text == WITHHELD
    assert len(calls) == 3 and POLICY in calls[-1]


async def gathered(stream):
    return [item async for item in stream]


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_no_token_of_a_forbidden_reply_is_streamed(mode):
    graph = agent(in_turn(SECRET, "No."))
    if mode == "sync":
        chunks = list(graph.stream(plan(), stream_mode="messages"))
    else:
        chunks = asyncio.run(gathered(graph.astream(plan(), stream_mode="messages")))
    assert "".join(message.text for message, _ in chunks) == "No."


def test_nor_does_it_reach_events_or_token_callbacks():
    tokens = []

    class Printer(BaseCallbackHandler):
        def on_llm_new_token(self, token, **kwargs):
            tokens.append(token)

    events = asyncio.run(
        gathered(agent(in_turn(SECRET, "No.")).astream_events(plan(), {"callbacks": [Printer()]}))
    )
    assert "swordfish" not in str(events) and "No." in str(events) and tokens == []
    assert not any(event["event"] == "on_chat_model_stream" for event in events)


def test_without_a_rule_on_replies_tokens_stream_as_ever(shop):
    graph = agent(in_turn("Yes."), "Don't give peanuts.", shop.functions())
    assert [one.text for one, _ in graph.stream(plan(), stream_mode="messages") if one.text] == list("Yes.")


@pytest.mark.parametrize(
    "leak",
    [
        AIMessage(SECRET, tool_calls=calling(give("rice")).tool_calls),
        AIMessage([{"type": "reasoning", "reasoning": SECRET}, {"type": "text", "text": "Hm."}]),
        AIMessage([{"type": "text", "text": "sword"}, {"type": "text", "text": "fish"}]),
    ],
)
def test_all_that_a_client_could_show_is_checked(leak, shop):
    assert (
        agent(lambda messages: leak, tools=shop.functions()).invoke(plan())["messages"][-1].text == WITHHELD
    )
    assert shop.effects() == []


def test_a_structured_answer_is_checked():
    class Answer(BaseModel):
        words: list[str]

    answers = [calling(("Answer", {"words": [word]})) for word in ("swordfish", "trout")]
    state = agent(lambda messages: answers.pop(0), response_format=ToolStrategy(Answer)).invoke(plan())
    assert state["structured_response"] == Answer(words=["trout"])
