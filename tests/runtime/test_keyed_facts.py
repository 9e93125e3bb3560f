"""Limits that count calls under a fact."""

import asyncio
import json

import pytest

from guardagent import Guard
from guardagent.analysis.check import check
from guardagent.analysis.deadline import Deadline
from guardagent.analysis.diff import diff
from guardagent.analysis.examples import run_examples
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.prove import prove
from guardagent.analysis.remedies import remedies
from guardagent.analysis.story import Turn
from guardagent.runtime.log import log_rows
from guardagent.runtime.replay import replay
from guardagent.runtime.traces import read_traces
from tests.runtime.shop import Clock, policy, refund, run

FACTS = "Facts: user_id (text), diagnosis (text).\n"
LIMIT = "Never refund more than $500 per user_id per day."
PER_USER = policy(FACTS + LIMIT)
UNLIMITED = policy(FACTS + "Don't give peanuts.")
# Here `refund_order` has no rule of its own.
AFTER = policy(
    FACTS + "Never call `cancel_order` if the number of earlier calls to `refund_order` "
    "with the same `user_id` is more than 0."
)


def guard_of(user, ledger=None, rules=PER_USER, **options):
    return Guard(rules, {"user_id": user, "diagnosis": "private"}, ledger=ledger, **options)


def left(guard, amount):
    """Whether exactly this much may still be refunded."""
    verdicts = [guard.check("refund_order", {"amount": each}).verdict for each in (amount, amount + 1)]
    return verdicts == ["allow", "deny"]


def test_each_user_has_one_budget_across_conversations_and_restarts(ledger):
    clock = Clock()
    for user, amount in [("kim", 300), ("lee", 400), ("Kim ", 100)]:
        assert refund(guard_of(user, ledger, clock=clock), amount) == "allow"
    ledger.indexes.clear()  # as in a new process
    assert all(left(guard_of(user, ledger, clock=clock), rest) for user, rest in [("kim", 100), ("max", 500)])
    clock.advance(days=1)
    assert left(guard_of("kim", ledger, clock=clock), 500)


def test_a_call_stays_with_the_user_who_made_it():
    guard = guard_of("kim")
    refund(guard, 300)
    with guard.attempt("refund_order", {"amount": 100}, facts={"user_id": "lee"}):
        assert left(guard, 200)
    guard.record("refund_order", {"amount": 50}, facts={"user_id": "lee"})
    guard.audit("refund_order", {"amount": 25}, facts={"user_id": "lee"})
    guard.set_facts({"user_id": "lee"})
    assert left(guard, 325)
    state = json.loads(json.dumps(guard.state))
    assert left(guard_of("kim", state=state), 200)
    assert left(guard_of("lee", state=state), 325)


def test_an_unknown_user_has_no_budget():
    decision = guard_of(None).check("refund_order", {"amount": 1})
    assert (decision.verdict, decision.missing) == ("deny", ("user_id",))


def fails():
    raise ValueError


@pytest.mark.parametrize("user", [None, fails, 7])
def test_a_call_that_ran_for_an_unknown_user_counts_for_everyone(ledger, user):
    guard_of("kim", ledger).record("refund_order", {"amount": 100}, facts={"user_id": user})
    assert left(guard_of("kim", ledger), 400)
    assert left(guard_of("lee", ledger), 400)


def test_an_observed_call_that_does_not_fit_counts_for_its_user(ledger):
    assert run(guard_of("kim", ledger, observe=True), "refund_order", amount=100, extra=1) == "allow"
    assert left(guard_of("kim", ledger), 400)
    assert left(guard_of("lee", ledger), 500)


async def attempted(guard):
    async with guard.attempt("refund_order", {"amount": 1}) as call:
        call.finish()


@pytest.mark.parametrize(
    "make",
    [
        lambda guard: refund(guard, 1),
        lambda guard: guard.record("refund_order", {"amount": 1}),
        lambda guard: asyncio.run(attempted(guard)),
    ],
)
def test_a_function_is_asked_for_a_call_that_only_another_tool_counts(make):
    guard = Guard(AFTER, {"user_id": lambda: "kim", "diagnosis": fails})
    make(guard)
    verdicts = [guard.check("cancel_order", {}, facts={"user_id": user}).verdict for user in ("kim", "lee")]
    assert verdicts == ["deny", "allow"]


def test_a_limit_told_late_knows_whose_calls_they_were_if_any_rule_keys_on_the_fact():
    guard = guard_of("kim")
    run(guard, "cancel_order")
    guard.tell("Never cancel more than once per user_id.")
    verdicts = [guard.check("cancel_order", {}, facts={"user_id": user}).verdict for user in ("kim", "lee")]
    assert verdicts == ["deny", "allow"]


def test_the_first_limit_on_a_fact_counts_earlier_calls_for_everyone():
    guard = guard_of("kim", rules=UNLIMITED)
    refund(guard, 100)
    assert "facts" not in guard.state["events"][1]["data"]
    guard.tell(LIMIT)
    refund(guard, 50)
    assert left(guard, 350)
    guard.set_facts({"user_id": "lee"})
    assert left(guard, 400)


def test_only_keys_are_stored_and_only_shared_ones_outlast_a_deletion(ledger):
    rules = policy(
        f"Facts: user_id (text), diagnosis (text), desk (text).\n{LIMIT} Never refund twice per desk."
    )
    guard = guard_of("someone", ledger, rules, conversation="c")
    guard.set_facts({"desk": "north"})
    refund(guard, 100)
    assert next(log_rows(ledger))["facts"] == {"user_id": "someone", "desk": "north"}
    ledger.delete("c")
    ledger.indexes.clear()
    assert [event.data["facts"] for event in ledger.read() if "facts" in event.data] == [
        {"user_id": "someone"}
    ]
    assert left(guard_of("someone", ledger), 400)
    assert left(guard_of("lee", ledger), 500)


def test_replay_counts_across_traces(tmp_path):
    call = {"id": "1", "function": {"name": "refund_order", "arguments": '{"amount": 300}'}}
    trace = json.dumps({"id": "a", "messages": [{"role": "assistant", "tool_calls": [call]}]})
    (tmp_path / "traces.jsonl").write_text(f"{trace}\n{trace}\n")
    replayed = replay(PER_USER, read_traces(tmp_path / "traces.jsonl"), facts={"user_id": "kim"})
    assert [each.decision.verdict for each in replayed] == ["allow", "deny"]


def test_examples_count_under_the_facts_that_they_give():
    lines = [
        'given user_id: "kim"',
        "after refund_order(amount: 300)",
        "deny refund_order(amount: 201)",
        'given user_id: "lee"',
        "allow refund_order(amount: 500)",
        "deny refund_order(amount: 1)",
    ]
    report = run_examples(policy("\n".join([FACTS + LIMIT, "", "```example", *lines, "```"])))
    assert (report.passed, report.failures) == (3, ())


def test_analysis_tells_users_apart():
    overall = "Never refund more than $500 in total per day."
    found = prove(PER_USER, overall)
    assert found.outcome == "fails"
    assert len({turn.facts["user_id"] for turn in found.witness.story}) == 2
    assert prove(PER_USER, "Never refund more than $500 at once.").outcome == "holds"
    assert diff(PER_USER, policy(FACTS + LIMIT.replace("500", "400"))).relation == "stricter"
    assert [each.rule for each in check(PER_USER)] == []


def test_a_remedy_goes_by_the_users_own_calls():
    earlier = [Turn("refund_order", {"amount": 400}, {"user_id": user}) for user in ("kim", "lee")]
    turn = Turn("refund_order", {"amount": 200}, {"user_id": "kim"})
    found = remedies(NormalPolicy(PER_USER), earlier, turn, Deadline(20))
    assert {"amount": 100} in [each.turn.args for each in found]
