import asyncio
import json
from enum import Enum
from types import SimpleNamespace

import pytest

from guardagent import Guard, GuardAgentError, Policy
from guardagent.logic import solver
from guardagent.runtime.unknowns import _satisfiable
from tests.runtime.shop import TOTAL, policy, refund, run

ADMIN_ONLY = "[admin] Never cancel an order unless is_admin."
CANCEL = "cancel_order", {"order_id": "A1"}


def test_a_denial_names_and_quotes_its_rules():
    guard = Guard(policy(f"{TOTAL}\n[cap] Never refund more than $150."))
    refund(guard, 120)
    decision = guard.check("refund_order", {"amount": 160})
    assert (decision.verdict, decision.rules, bool(decision)) == ("deny", ("total", "cap"), False)
    assert "Never refund more than $150." in decision.reason
    assert "Earlier calls of refund_order count for 120." in decision.reason


def test_a_denial_says_which_call_would_allow_it():
    guard = Guard(policy("Never cancel an order before calling authenticate."))
    assert "Call authenticate successfully first." in guard.check(*CANCEL).reason


@pytest.mark.parametrize(
    ("tool", "args", "reason"),
    [
        ("refund", {}, "There is no tool called refund."),
        ("cancel_ordre", {}, "Did you mean cancel_order?"),
        ("a\0b", {}, "There is no tool called"),
        (["a"], {}, "blocked"),
        ("refund_order", {"amount": True}, "amount: Input should be a finite number"),
        ("refund_order", {"amount": float("nan")}, "amount"),
        ("refund_order", {"Amount": 1}, "Amount: not an argument of this tool"),
        ("refund_order", "{", "not JSON"),
        ("run_command", {"command": "echo 'unclosed"}, "cannot be checked against the rule"),
    ],
)
def test_what_cannot_be_judged_is_denied(ledger, tool, args, reason):
    guard = Guard(policy("Never run `rm`."), ledger=ledger)
    with guard.attempt(tool, args) as call:
        assert call.decision == guard.check(tool, args)
    assert call.decision.verdict == "deny"
    assert reason in call.decision.reason
    assert guard.state["events"][-1]["kind"] == "refusal"


def test_arguments_that_do_not_fit_still_show_the_rules_that_they_break():
    decision = Guard(policy(TOTAL)).check("refund_order", {"amount": 300, "note": 5})
    assert (decision.verdict, decision.rules) == ("deny", ("total",))
    assert "note: Input should be a valid string" in decision.reason


def test_denied_and_previewed_calls_use_no_budget(ledger):
    guard = Guard(policy(TOTAL), ledger=ledger)
    guard.check("refund_order", {"amount": 200})
    guard.attempt("refund_order", {"amount": 200})  # never entered
    assert [refund(guard, amount) for amount in (300, "many", 200, 1)] == ["deny", "deny", "allow", "deny"]


def test_a_call_that_raises_or_is_left_unfinished_fails_but_counts(ledger):
    guard = Guard(policy(f"{TOTAL} Never cancel an order before calling authenticate."), ledger=ledger)
    with pytest.raises(TimeoutError), guard.attempt("refund_order", {"amount": 200}):
        raise TimeoutError
    with guard.attempt("authenticate", {}):
        pass
    assert (refund(guard, 1), guard.check(*CANCEL).verdict) == ("deny", "deny")


def test_only_an_allowed_call_finishes_and_only_once():
    guard = Guard(policy(TOTAL))
    for amount, message in ((300, "was not allowed"), (1, "finished already")):
        attempt = guard.attempt("refund_order", {"amount": amount})
        with attempt as call, pytest.raises(GuardAgentError, match=message):
            call.finish()
            call.finish()


def test_a_tool_cannot_change_history_through_its_arguments_or_result():
    guard = Guard(policy(TOTAL))
    result = {"rows": [1]}
    with guard.attempt("merge_orders", {"order_ids": ["A1"]}) as call:
        call.args["order_ids"].clear()
        call.decision.args["order_ids"].clear()
        call.finish(result)
    result["rows"].clear()
    attempt, ending = (event["data"] for event in guard.state["events"][1:])
    assert (attempt["args"], ending["result"]) == ({"order_ids": ["A1"]}, {"rows": [1]})


def test_a_function_gets_its_own_types_and_its_defaults_are_judged():
    class Speed(Enum):
        FAST = "fast"

    def refund(speed: Speed, amount: int = 500): ...

    guard = Guard(Policy.parse("Never refund more than $200.", tools=[refund]))
    assert guard.check("refund", {"speed": "fast"}).verdict == "deny"
    with guard.attempt("refund", {"speed": "fast", "amount": "5"}) as call:
        assert (call.decision.verdict, call.args) == ("allow", {"speed": Speed.FAST, "amount": 5})


def test_an_unknown_fact_denies_and_says_what_would_settle_it():
    guard = Guard(policy(ADMIN_ONLY, is_admin=bool))
    decision = guard.check(*CANCEL)
    assert (decision.verdict, decision.rules, decision.missing) == ("deny", ("admin",), ("is_admin",))
    assert "must set the fact is_admin" in decision.reason
    assert guard.check(*CANCEL, facts={"is_admin": True})
    assert not guard.check(*CANCEL)
    for value, verdict in ((True, "allow"), (None, "deny")):
        guard.set_facts({"is_admin": value})
        assert guard.check(*CANCEL).verdict == verdict


@pytest.mark.parametrize(
    ("facts", "message"),
    [({"is_admn": True}, "did you mean is_admin"), ({"is_admin": "no"}, "boolean, not str")],
)
def test_a_wrong_fact_is_refused(facts, message):
    with pytest.raises(GuardAgentError, match=message):
        Guard(policy(ADMIN_ONLY, is_admin=bool), facts)


def test_a_fact_function_is_asked_each_time_and_blocks_if_it_raises():
    answers = [False, True]
    guard = Guard(policy(ADMIN_ONLY, is_admin=bool), {"is_admin": answers.pop})
    assert [run(guard, "cancel_order") for _ in range(3)] == ["allow", "deny", "deny"]
    assert "the function of the fact is_admin raised IndexError" in guard.check(*CANCEL).reason
    assert run(guard, "get_order") == "allow"


def test_an_async_fact_function(ledger):
    async def is_admin():
        return True

    async def cancel():
        async with guard.attempt(*CANCEL) as call:
            call.finish("done")
        return call.decision.verdict

    guard = Guard(policy(ADMIN_ONLY, is_admin=bool), {"is_admin": is_admin}, ledger=ledger)
    assert asyncio.run(cancel()) == "allow"
    assert guard.state["events"][-1]["data"] == {"attempt": 2, "ok": True, "result": "done"}
    assert "is async" in guard.check(*CANCEL).reason


def owners_are_admins():
    return policy(f"If is_owner, then is_admin. {ADMIN_ONLY}", is_admin=bool, is_owner=bool)


def test_knowledge_settles_unknowns_and_contradicting_it_denies():
    guard = Guard(owners_are_admins(), {"is_owner": True})
    assert guard.check(*CANCEL)
    decision = guard.check("get_order", {}, facts={"is_admin": False})
    assert decision.verdict == "deny"
    assert "contradict “If is_owner, then is_admin.”" in decision.reason


def test_a_solver_time_out_blocks_and_is_not_remembered(monkeypatch):
    guard = Guard(owners_are_admins(), {"is_owner": True})
    guard.check("get_order", {})
    _satisfiable.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(solver, "solve", lambda *formulas, **options: SimpleNamespace(status="unknown"))
        decision = guard.check(*CANCEL)
    assert decision.verdict == "deny"
    assert "the solver timed out" in decision.reason
    assert guard.check(*CANCEL)


def test_a_clock_that_raises_blocks():
    guard = Guard(policy(TOTAL), clock=lambda: 1 / 0)
    with guard.attempt("refund_order", {"amount": 1}) as call:
        assert (call.decision.verdict, "ZeroDivisionError" in call.decision.reason) == ("deny", True)


def test_observing_allows_everything_and_records_what_it_would_have_done():
    guard = Guard(policy(TOTAL), observe=True)
    assert [refund(guard, 150), refund(guard, 150), run(guard, "wire")] == ["allow"] * 3
    decision = guard.check("refund_order", {"amount": 1})
    assert (decision.verdict, decision.observed, decision.rules) == ("allow", "deny", ("total",))
    verdicts = [event["data"]["verdict"] for event in guard.state["events"] if event["kind"] == "attempt"]
    assert verdicts == ["allow", "deny", "deny"]


def test_replies():
    guard = Guard(policy('Never say "guaranteed".'))
    assert [guard.check_reply(text).verdict for text in ("It is guaranteed.", "It may work.")] == [
        "deny",
        "allow",
    ]


def test_which_tools_could_be_allowed():
    text = f"""{ADMIN_ONLY} Don't give peanuts.
        Never refund before calling authenticate. Never merge orders without approval."""
    guard = Guard(policy(text, is_admin=bool))
    tools = "cancel_order", "give_food", "refund_order", "merge_orders", "wire"
    assert [guard.could_allow(tool) for tool in tools] == [False, True, False, True, False]
    run(guard, "authenticate")
    assert [guard.could_allow(tool, facts={"is_admin": True}) for tool in tools] == [True] * 4 + [False]


def test_the_state_is_plain_json_and_shares_nothing():
    guard = Guard(policy(TOTAL))
    refund(guard, 150, result={"when": object(), "score": float("nan")})
    state = guard.state
    restored = Guard(policy(TOTAL), state=json.loads(json.dumps(state, allow_nan=False)))
    assert restored.state == state
    state["events"][1]["data"]["args"]["amount"] = 0
    assert (refund(guard, 100), refund(restored, 100), refund(restored, 50)) == ("deny", "deny", "allow")
