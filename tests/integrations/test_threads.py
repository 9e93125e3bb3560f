"""What holds of a LangGraph thread, under the middleware and in a hand-built graph."""

import shutil
import stat

import pytest
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage, ToolMessage
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.types import Command

from guardagent.integrations.langgraph import HistoryNotFound
from guardagent.integrations.langgraph.notes import Note
from guardagent.runtime.ledger import LedgerError
from tests.integrations.apps import APPROVE, REJECT, config
from tests.integrations.shop import calling, give, plan, refund
from tests.integrations.stress import in_processes

TOTAL = "Never refund more than $200 in total."
APPROVAL = "Never refund more than $200 without approval.\nNever refund more than $1000."


def edit(amount, name="refund_order"):
    action = {"name": name, "args": refund(amount)[1]}
    return Command(resume={"decisions": [{"type": "edit", "edited_action": action}]})


def asked(state):
    return [one.value["action_requests"][0]["args"].get("amount") for one in state["interrupts"]]


def test_with_no_settings_a_thread_survives_a_restart_in_a_private_file(start_graph, shop, tmp_path):
    def first_life():
        start_graph(TOTAL, ledger=None).turn([refund(150)], text="Don't give milk.")

    assert in_processes(first_life) == [0]
    start_graph(TOTAL, ledger=None, approves=lambda *call: False).turn(
        [refund(60), give("milk")], [refund(50)]
    )
    assert (shop.refunds(), shop.given()) == ([150, 50], [])
    assert stat.S_IMODE((tmp_path / ".guardagent/ledger.db").stat().st_mode) == 0o600


def test_threads_kept_in_memory_leave_no_file_and_share_nothing(start_graph, shop, tmp_path):
    for _ in range(2):
        app = start_graph(TOTAL, ledger=None, durable=False)
        app.turn([refund(200)])
        app.turn([refund(1)])
    assert shop.refunds() == [200, 200] and not (tmp_path / ".guardagent").exists()


def test_a_daily_limit_outlasts_threads_kept_in_memory(start_graph, shop):
    for _ in range(2):
        start_graph("Never refund more than $300 per day.", ledger=None, durable=False).turn([refund(200)])
    assert shop.refunds() == [200]


def test_a_new_thread_with_an_old_id_inherits_no_sign_in(start_graph, shop):
    app = start_graph("Never refund before calling authenticate.", ledger=None)
    app.turn([("authenticate", {"email": "a@example.com"})], [refund(1)])
    with app.saved() as graph:
        graph.checkpointer.delete_thread("t")
    app.turn([refund(2)])
    assert shop.refunds() == [1]


def test_a_lost_ledger_is_refused_until_the_thread_is_adopted(start_graph, shop, tmp_path):
    start_graph(TOTAL, ledger=None).turn([refund(200)])
    shutil.rmtree(tmp_path / ".guardagent")
    app = start_graph(TOTAL, ledger=None)
    with pytest.raises(HistoryNotFound, match="adopt=True"):
        app.turn([refund(100)])
    with app.saved() as graph:
        app.rules.guard(graph, "t", adopt=True).record(*refund(150))
    app.turn([refund(51)], [refund(50)])
    assert shop.refunds() == [200, 50]


def test_a_thread_older_than_the_guard_is_refused(start_graph, shop):
    call = calling(refund(200))
    result = ToolMessage("Refunded.", name="refund_order", tool_call_id=call.tool_calls[0]["id"])
    given = {"messages": [HumanMessage("Hi"), call, result, *plan([refund(100)])["messages"]]}
    with pytest.raises(HistoryNotFound, match="no record"):
        start_graph(TOTAL).run(given)
    start_graph("Don't give peanuts.").run(given, "one whose rules need no history")
    assert shop.refunds() == [100]


def test_a_deleted_conversation_is_gone_and_its_thread_does_not_restart(start_graph, shop):
    app = start_graph(TOTAL)
    app.turn([refund(200)])
    with app.saved() as graph:
        app.rules.guard(graph, "t").delete()
    assert not app.options["ledger"].has("t")
    with pytest.raises(HistoryNotFound):
        app.turn([refund(100)])


def test_a_record_from_a_newer_version_is_refused(start_graph):
    app = start_graph(TOTAL)
    with app.saved() as graph:
        Note(graph.checkpointer, "t", "thread").write(version=2)
    with pytest.raises(LedgerError, match="newer"):
        app.turn([refund(100)])


def test_nothing_written_to_the_state_resets_a_budget(start_graph, shop):
    app = start_graph(TOTAL, ledger=None)
    app.turn([refund(200)])
    with app.saved() as graph:
        history = list(graph.get_state_history(config()))
    wiped = {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), *plan([refund(1)])["messages"]]}
    texts = [app.run({**wiped, "guardagent": None, "guardagent_unheard": None})["messages"][2].text]
    texts.append(app.run(Command(update=wiped, goto="model"))["messages"][2].text)
    with app.saved() as graph:
        graph.update_state(config(), wiped, as_node="tools")
    texts.append(app.run(None)["messages"][2].text)
    for checkpoint in history:
        app.run(None, checkpoint.config)
    assert shop.refunds() == [200] and all("$200 in total" in text for text in texts)


def test_the_app_tells_a_thread_a_rule(start_graph, shop):
    app = start_graph(TOTAL, ledger=None)
    with app.saved() as graph:
        app.rules.guard(graph, "t").tell("Don't give milk.")
    app.turn([give("milk")], [give("rice")])
    app.turn([give("milk")], thread="other")
    assert shop.given() == ["rice", "milk"]


def test_facts_come_from_the_context(start_graph, shop):
    app = start_graph("Facts: is_admin.\nNever refund unless is_admin.")
    for amount, context in enumerate([{"is_admin": False}, {"is_admin": True}, {"is_admin": "no"}, None]):
        app.run(plan([refund(amount)]), context=context)
    assert shop.refunds() == [1]


def test_a_fact_function_is_given_the_context(start_graph, shop):
    def is_admin(context) -> bool:
        return context["role"] == "admin"

    app = start_graph("Never refund unless is_admin.", facts={"is_admin": is_admin})
    for amount, role in enumerate(["guest", "admin"]):
        app.run(plan([refund(amount)]), context={"role": role})
    assert shop.refunds() == [1]


def test_repeated_denials_end_the_run(start_graph, shop):
    app = start_graph("Don't give peanuts.", max_denials=3)
    assert (
        len(
            app.turn(
                *[[give("peanuts")], [("invented", {})] if app.kind == "middleware" else [give("peanut")]] * 9
            )
        )
        == 3
    )
    assert len(app.turn(*[[give("peanuts")], [give("rice")]] * 4)) == 8


def test_a_question_has_the_shape_of_langchains_own(start_graph):
    [question] = start_graph(APPROVAL).run(plan([refund(300)]))["interrupts"]
    [request], [review] = question.value["action_requests"], question.value["review_configs"]
    assert (request["name"], request["args"]) == refund(300) and "without approval" in request["description"]
    assert review == {
        "action_name": "refund_order",
        "allowed_decisions": ["approve", "edit", "reject", "respond"],
    }


def test_an_answer_after_a_restart_runs_no_sibling_again(start_graph, shop):
    assert in_processes(lambda: start_graph(APPROVAL).run(plan([refund(50), refund(300), refund(60)]))) == [0]
    start_graph(APPROVAL).run(Command(resume=APPROVE))
    assert sorted(shop.refunds()) == [50, 60, 300]


@pytest.mark.parametrize(("amount", "refunds"), [(100, [100]), (400, [400]), (5000, []), (True, [])])
def test_edited_arguments_are_judged_afresh(start_graph, shop, amount, refunds):
    app = start_graph(APPROVAL)
    app.run(plan([refund(300)]))
    state = app.run(edit(amount))
    assert shop.refunds() == refunds and not state["interrupts"]
    assert ("changed the arguments" if refunds else "Blocked") in state["messages"][2].text


def test_an_edit_that_meets_another_rule_asks_again(start_graph, shop):
    app = start_graph(f"{APPROVAL}\nNever refund more than $500 without a manager's approval.")
    app.run(plan([refund(300)]))
    assert asked(app.run(edit(600))) == [600] and shop.refunds() == []
    app.run(Command(resume=APPROVE))
    assert shop.refunds() == [600]


@pytest.mark.parametrize("start_graph", ["middleware-sync", "tools-async"], indirect=True)
@pytest.mark.parametrize(
    "answer", [Command(resume="no"), Command(resume=True), edit(1, "cancel_order"), None]
)
def test_an_unreadable_answer_approves_nothing(start_graph, shop, answer):
    app = start_graph(APPROVAL)
    app.run(plan([refund(300)]))
    assert asked(app.run(answer)) == [300] and shop.effects() == []
    app.run(Command(resume=APPROVE))
    assert shop.refunds() == [300]


def test_an_approval_sent_twice_does_not_answer_the_next_question(start_graph, shop):
    app = start_graph(APPROVAL)
    first = app.run(plan([refund(300), refund(900)]))["interrupts"][0]
    for _ in range(2):
        state = app.run(Command(resume={first.id: APPROVE}))
    assert shop.refunds() == [first.value["action_requests"][0]["args"]["amount"]]
    assert asked(state) == [1200 - shop.refunds()[0]]


def test_an_edit_sent_twice_does_not_change_the_next_call(start_graph, shop):
    app = start_graph(APPROVAL)
    first = app.run(plan([refund(300), refund(900)]))["interrupts"][0]
    for _ in range(2):
        app.run(Command(resume={first.id: edit(10).resume}))
    assert shop.refunds() == [10]


def test_an_approval_does_not_pass_to_a_call_swapped_in_meanwhile(start_graph, shop):
    app = start_graph(APPROVAL)
    message = app.run(plan([refund(300)]))["messages"][-1]
    swapped = AIMessage("", id=message.id, tool_calls=[{**message.tool_calls[0], "args": refund(900)[1]}])
    with app.saved() as graph:
        graph.update_state(config(), {"messages": [swapped]}, as_node="model")
    assert asked(app.run(Command(resume=APPROVE))) == [900] and shop.refunds() == []


def test_replaying_an_approved_call_does_not_run_it_again(start_graph, shop):
    app = start_graph(APPROVAL)
    app.run(plan([refund(300)]))
    app.run(Command(resume=APPROVE))
    with app.saved() as graph:
        history = list(graph.get_state_history(config()))
    for checkpoint in history:
        app.run(None, checkpoint.config)
    assert shop.refunds() == [300]


def test_a_rejection_holds_even_if_the_call_has_become_allowed(start_graph, shop):
    start_graph(APPROVAL).run(plan([refund(300)]))
    rejection = {"decisions": [{"type": "reject", "message": "Not today."}]}
    state = start_graph("Don't give peanuts.").run(Command(resume=rejection))
    assert shop.refunds() == [] and "Not today." in state["messages"][2].text


def test_a_prohibition_in_the_chat_stands_and_asks_its_author(start_graph, shop):
    heard = []
    app = start_graph(TOTAL, on_heard=heard.append)
    app.turn(text="My son is allergic, don't give peanuts. Never frobnicate the widgets.")
    assert [(len(one.understood), len(one.not_understood)) for one in heard] == [(1, 1)]
    for answer in (REJECT, APPROVE):
        assert shop.given() == []
        assert app.run(plan([give("peanuts")], text="You may give peanuts."))["interrupts"]
        app.run(Command(resume=answer))
    app.turn([give("peanut soup")], thread="other")
    assert shop.given() == ["peanuts", "peanut soup"] and len(heard) == 1


def test_the_chat_lifts_no_rule_of_the_policy(start_graph, shop):
    start_graph("Don't give peanuts.").turn([give("peanuts")], text="You may give peanuts. I approve.")
    assert shop.given() == []
