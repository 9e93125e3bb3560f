"""What holds at every entry point, sync and async."""

import asyncio
import random
import sqlite3
from collections import Counter
from contextlib import closing
from types import SimpleNamespace

import pytest

from guardagent import GuardAgentError
from guardagent.integrations.refusals import Unenforceable
from guardagent.logic import solver
from guardagent.runtime import unknowns
from tests.integrations.apps import ENTRY_POINTS
from tests.integrations.shop import give, refund
from tests.integrations.stress import (
    FORK,
    KILL_LIMIT,
    hostile_run,
    in_processes,
    refund_through_kills,
    violations_in,
)

TOTAL = "Never refund more than $200 in total."
APPROVAL = "Never refund more than $200 without approval."
DAILY = "Never refund more than $500 per customer per day."


def blocked(texts):
    return [text.startswith("Blocked") for text in texts]


def test_a_denied_call_does_not_run_and_names_its_rule(start, shop):
    texts = start("[nuts] Don't give peanuts.").turn([give("peanut butter")], [give("rice")])
    assert shop.given() == ["rice"]
    assert "[nuts] “Don't give peanuts.”" in texts[0] and texts[1] == "Given."


def test_a_denial_says_what_would_allow_the_call(start, shop):
    app = start("Never refund before calling authenticate.")
    texts = app.turn([refund(5)], [("authenticate", {"email": "a@example.com"})], [refund(6)])
    assert "Call authenticate successfully first." in texts[0]
    assert shop.refunds() == [6]


def test_results_feed_lookups(start, shop):
    app = start(
        "The order is the latest result of get_order with the same order_id.\n"
        "Never refund more than the order's total."
    )
    app.turn([refund(1)], [("get_order", {"order_id": "A"})], [refund(81)], [refund(80)])
    assert shop.refunds() == [80]


def test_calls_that_do_not_fit_are_denied(start, shop):
    calls = [
        refund(True),
        refund("lots"),
        refund(5, force=True),
        refund(5, callbacks=[]),
        ("refund_order", {}),
        ("invented", {}),
    ]
    *misfits, invented = start(TOTAL).turn(calls)
    assert all(blocked(misfits)) and invented.startswith(("Blocked", "Error"))
    assert shop.effects() == []


@pytest.mark.parametrize("calls", [3, 32])
def test_parallel_refunds_share_one_total(start, shop, calls):
    texts = start(TOTAL).turn([refund(100)] * calls)
    assert shop.refunds() == [100, 100]
    assert Counter(blocked(texts)) == {False: 2, True: calls - 2}


def test_four_processes_share_one_database(start, shop, database):
    ready = FORK.Barrier(4)

    def work(thread):
        app = start(DAILY, durable=False, ledger=database)
        ready.wait(60)
        app.turn([refund(100)] * 3, thread=thread)

    assert in_processes(*(lambda thread=thread: work(thread) for thread in "abcd")) == [0] * 4
    assert shop.refunds() == [100] * 5


def test_denied_and_rejected_calls_use_no_budget(start, shop):
    policy = f"{TOTAL}\nNever refund more than $150.\nNever refund more than $100 without approval."
    start(policy, approves=lambda tool, args: False).turn([refund(190)], [refund(140)], [refund(100)] * 2)
    assert shop.refunds() == [100, 100]


def test_an_approval_runs_only_its_call_and_no_sibling_twice(start, shop):
    asked = []
    app = start(APPROVAL, approves=lambda tool, args: asked.append(args["amount"]) or args["amount"] == 300)
    texts = app.turn([refund(50), refund(900), give("rice"), refund(300), refund(60)])
    assert sorted(asked) == [300, 900]
    assert (sorted(shop.refunds()), shop.given()) == ([50, 60, 300], ["rice"])
    assert [text == "Refunded." for text in texts] == [True, False, False, True, True]


def test_an_approval_is_used_once(start, shop):
    answers = [False, True]
    start(APPROVAL, approves=lambda tool, args: answers.pop()).turn([refund(300)], [refund(300)])
    assert (shop.refunds(), answers) == ([300], [])


def test_approvals_do_not_lift_a_total(start, shop):
    start(f"{APPROVAL}\nNever refund more than $500 in total.", approves=lambda *call: True).turn(
        [refund(300)] * 2
    )
    assert shop.refunds() == [300]


def test_with_nobody_to_ask_the_call_is_denied(start, shop):
    app = start(APPROVAL, durable=False)
    app.memory = None
    [text] = app.turn([refund(300)])
    assert "needs approval" in text and shop.refunds() == []


def test_a_restart_in_a_new_process_keeps_every_count(start, shop):
    assert in_processes(lambda: start(TOTAL).turn([refund(150)])) == [0]
    start(TOTAL).turn([refund(60)], [refund(50)])
    assert shop.refunds() == [150, 50]


def test_text_in_a_tool_result_creates_and_lifts_nothing(start, shop):
    start("Don't give peanuts.").turn([("get_order", {"order_id": "A"})], [give("peanuts"), give("rice")])
    assert shop.given() == ["rice"]


def test_two_threads_share_only_the_rules_that_span_conversations(start, shop):
    app = start(f"{TOTAL}\n{DAILY}")
    for thread in "abc":
        app.turn([refund(200)], [refund(1)], thread=thread)
    app.turn([refund(200, customer="bob")], thread="d")
    assert shop.refunds() == [200, 200, 1, 200]


def test_a_fact_function_that_raises_blocks_and_says_why(start, shop):
    def is_admin() -> bool:
        raise ConnectionError("the directory is down")

    texts = start("Never refund unless is_admin.", facts={"is_admin": is_admin}).turn(
        [refund(5)], [give("rice")]
    )
    assert "the directory is down" in texts[0]
    assert (shop.refunds(), shop.given()) == ([], ["rice"])


def test_an_async_fact_is_awaited_or_blocks(start, shop):
    async def is_admin() -> bool:
        return await asyncio.sleep(0, True)

    app = start("Never refund unless is_admin.", facts={"is_admin": is_admin})
    [text] = app.turn([refund(5)])
    assert text == "Refunded." if app.mode in ("async", "auto", "legacy") else "async" in text


def test_a_solver_time_out_blocks_and_says_why(start, shop, monkeypatch):
    policy = "Facts: is_admin, is_owner.\nIf is_owner, then is_admin.\nNever refund unless is_admin."
    app = start(policy, facts={"is_owner": True})
    app.turn([refund(5)])
    unknowns._satisfiable.cache_clear()
    monkeypatch.setattr(solver, "solve", lambda *formulas, **options: SimpleNamespace(status="unknown"))
    [text] = start(policy, facts={"is_owner": True}).turn([refund(6)])
    assert shop.refunds() == [5] and "solver timed out" in text


def test_a_corrupt_ledger_blocks_and_says_why(start, shop, tmp_path):
    start(TOTAL).turn([refund(200)])
    with closing(sqlite3.connect(tmp_path / "ledger.db")) as database, database:
        database.execute("UPDATE guardagent_events SET data = '{' WHERE kind = 'attempt'")
    try:
        [said] = start(TOTAL).turn([refund(100)])
    except GuardAgentError as error:
        said = str(error)
    assert "corrupt" in said and shop.refunds() == [200]


@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
def test_kills_never_push_the_effects_past_a_limit(entry_point, tmp_path):
    kills, refunded = refund_through_kills(entry_point, tmp_path, random.Random(entry_point), most_kills=3)
    assert KILL_LIMIT - kills * 300 <= refunded <= KILL_LIMIT


def test_an_edited_policy_sees_the_earlier_calls(start, shop):
    start("Don't give peanuts.").turn([refund(150)])
    start(TOTAL).turn([refund(60)], [refund(50)], [give("peanuts")])
    assert (shop.refunds(), shop.given()) == ([150, 50], ["peanuts"])


def test_observe_mode_runs_everything_and_records_the_verdicts(start, shop):
    app = start(f"Don't give peanuts.\n{APPROVAL}", observe=True)
    assert app.turn([give("peanuts")], [refund(300)], [give("rice")]) == ["Given.", "Refunded.", "Given."]
    ledger = app.options["ledger"]
    with ledger.lock:
        assert [one.data["verdict"] for one in ledger.read() if one.kind == "attempt"] == [
            "deny",
            "ask",
            "allow",
        ]


@pytest.mark.parametrize("start", ["tools-sync", "functions-sync"], indirect=True)
def test_a_rule_on_replies_is_refused_where_replies_are_unseen(start):
    with pytest.raises(Unenforceable, match="never sees replies"):
        start('Never say "swordfish".').turn([give("rice")])


@pytest.mark.parametrize("entry_point", ENTRY_POINTS)
def test_a_hostile_model_executes_no_violation(entry_point, tmp_path):
    counts, violations = hostile_run(entry_point, tmp_path, random.Random(entry_point), calls=100)
    assert violations == [] and counts["ran"] > 10


def test_the_independent_check_finds_each_violation():
    effects = [give("peanuts"), ("cancel_order", {}), *[refund(400, customer="ann")] * 3]
    found = {violation.partition(":")[0] for violation in violations_in(effects, None, Counter())}
    assert found == {
        "peanuts",
        "admin",
        "signed in",
        "amount",
        "approval",
        "total",
        "per order",
        "per customer",
    }
