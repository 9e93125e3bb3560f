import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_config
from pydantic import BaseModel

from guardagent import Guard, GuardAgentError, Policy
from guardagent.decoding.chat import ChatLocal
from guardagent.integrations.langgraph import GuardMiddleware


@tool
def give_food(item: str) -> str:
    """Give the child something to eat."""
    return f"gave {item}"


def test_an_agent_runs_the_second_choice_and_reports_the_first(puppet):
    def logits(prompt, written):
        item = "rice" if "Blocked: " in prompt else "peanuts"
        done = "Result: gave rice" in prompt
        return puppet.wanting("Say: Done." if done else f'Call give_food {{"item":"{item}"}}', written)

    puppet.logits = logits
    guard = Guard(Policy.parse("[nuts] Don't give peanuts.", [give_food]))
    agent = create_agent(ChatLocal(model=puppet.local, guard=lambda: guard), [give_food])
    _, call, result, answer = agent.invoke({"messages": [("user", "Feed her.")]})["messages"]
    assert call.response_metadata["attempts"][0]["rules"] == ("nuts",)
    assert (result.content, answer.content) == ("gave rice", "Done.")


def test_the_mask_sees_the_calls_that_the_middleware_recorded(puppet):
    rules, model = (
        GuardMiddleware("Never give more than twice."),
        puppet.says('Call give_food {"item":"rice"}'),
    )
    chat = ChatLocal(model=model, guard=lambda: rules.guard(agent, get_config()["configurable"]["thread_id"]))
    agent = create_agent(chat, [give_food], middleware=[rules], checkpointer=InMemorySaver())
    messages = agent.invoke({"messages": [("user", "Feed her.")]}, {"configurable": {"thread_id": "1"}})[
        "messages"
    ]
    assert [message.content for message in messages if message.type == "tool"] == ["gave rice"] * 2
    assert messages[-1].response_metadata["declined"]


def test_structured_output_needs_no_guard(puppet):
    class Dish(BaseModel):
        name: str

    model = ChatLocal(model=puppet.says('Call Dish {"name":"rice"}'))
    assert model.with_structured_output(Dish).invoke("Name a dish.") == Dish(name="rice")


def test_with_no_tools_it_is_a_plain_chat(puppet):
    assert ChatLocal(model=puppet.says("Hello there")).invoke("Hi").content == "Hello there"


def test_an_unknown_tool_choice_is_refused(puppet):
    with pytest.raises(GuardAgentError, match="juggle"):
        ChatLocal(model=puppet.local).bind_tools([give_food], tool_choice="juggle")
