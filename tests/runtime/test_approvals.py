import pytest

from guardagent import Guard, GuardAgentError
from tests.runtime.shop import policy, refund

RULES = "[large] Never refund more than $100 without approval. [total] Never refund more than $1000 in total."


def ask(guard, amount, call_id=None):
    return guard.check(
        "refund_order", {"order_id": "A1", "customer": "kim", "amount": amount}, call_id=call_id
    )


def test_an_approval_is_for_these_arguments_once(ledger):
    guard = Guard(policy(RULES), ledger=ledger)
    decision = ask(guard, 300)
    assert (decision.verdict, decision.rules) == ("ask", ("large",))
    guard.approve(decision)
    guard.approve(decision)
    assert [refund(guard, amount) for amount in (900, 300, 300)] == ["ask", "allow", "ask"]


def test_an_approval_is_for_its_own_call_and_conversation(ledger):
    guard = Guard(policy(RULES), ledger=ledger)
    guard.approve(ask(guard, 300, "first"))
    assert refund(Guard(policy(RULES), ledger=ledger), 300, call_id="first") == "ask"
    resumed = Guard(policy(RULES), ledger=ledger, pointer=guard.pointer)
    assert [refund(resumed, 300, call_id=name) for name in ("second", "first", "first")] == [
        "ask",
        "allow",
        "ask",
    ]


def test_an_ask_holds_no_budget_and_is_judged_again():
    guard = Guard(policy(RULES))
    assert refund(guard, 1000) == "ask"
    guard.approve(ask(guard, 1000))
    assert [refund(guard, 50), refund(guard, 1000)] == ["allow", "deny"]


def test_recording_a_call_uses_its_approval():
    guard = Guard(policy(RULES))
    decision = ask(guard, 300)
    guard.approve(decision)
    guard.record(decision.tool, decision.args)
    assert ask(guard, 300).verdict == "ask"


def test_a_denial_cannot_be_approved():
    guard = Guard(policy(RULES))
    with pytest.raises(GuardAgentError, match="only an 'ask'"):
        guard.approve(ask(guard, 2000))


def test_each_named_approver_is_needed():
    rules = """Never refund without a manager's approval.
        Never refund more than $100 without an auditor's approval."""
    guard = Guard(policy(rules))
    decision = ask(guard, 300)
    auditor, manager = sorted(decision.approvers, key=lambda name: "manager" in name)
    assert f"{auditor} and {manager}" in decision.reason or f"{manager} and {auditor}" in decision.reason
    guard.approve(decision, by=manager)
    assert ask(guard, 300).approvers == (auditor,)
    guard.approve(decision, by=auditor)
    assert refund(guard, 300) == "allow"
