import pytest

from guardagent import Guard, GuardAgentError, Policy, PolicyError
from tests.runtime.shop import TOOLS, TOTAL, policy, refund, run

PEANUTS = "Don't give peanuts."


def give(guard, item):
    return guard.check("give_food", {"item": item})


def test_a_rule_is_told_lifted_and_told_again(ledger):
    teller, guard = (Guard(policy(PEANUTS), ledger=ledger, conversation="c") for _ in range(2))
    for text, verdict in [("Don't give milk.", "deny"), ("You may give milk.", "allow")] * 2:
        teller.tell(text)
        assert give(guard, "milk").verdict == verdict
        assert give(Guard(policy(PEANUTS), ledger=ledger), "milk")


def test_a_refused_text_changes_nothing(ledger):
    guard = Guard(policy(PEANUTS), ledger=ledger)
    state = guard.state
    with pytest.raises(PolicyError):
        guard.tell("You may give peanuts.")
    assert (guard.state, give(guard, "peanuts").verdict) == (state, "deny")


def test_a_rule_told_late_sees_the_earlier_calls():
    guard = Guard(policy(PEANUTS))
    refund(guard, 150)
    guard.tell(TOTAL)
    assert [refund(guard, 51), refund(guard, 50)] == ["deny", "allow"]


def test_a_heard_rule_asks_its_user_and_lifts_nothing():
    guard = Guard(policy(PEANUTS))
    assert len(guard.hear("Don't give milk. You may give peanuts.").understood) == 1
    guard.hear("You may give milk.")
    decision = give(guard, "milk")
    assert (decision.verdict, decision.approvers) == ("ask", ("the user",))
    assert give(guard, "milk and peanuts").verdict == "deny"
    guard.approve(decision)
    assert [run(guard, "give_food", item="milk") for _ in range(2)] == ["allow", "ask"]


def test_the_application_can_lift_a_heard_rule_or_make_it_firm():
    guard = Guard(policy(PEANUTS))
    steps = [
        (guard.hear, "Don't give milk.", "ask"),
        (guard.tell, "You may give milk.", "allow"),
        (guard.hear, "Don't give milk.", "ask"),
        (guard.tell, "Don't give milk.", "deny"),
    ]
    for say, text, verdict in steps:
        say(text)
        assert give(guard, "milk").verdict == verdict


def test_an_approval_does_not_cover_a_rule_heard_after_it():
    guard = Guard(policy(PEANUTS))
    guard.hear("Don't give milk.")
    guard.approve(give(guard, "milk and honey"))
    guard.hear("Don't give honey.")
    assert give(guard, "milk and honey").verdict == "ask"


@pytest.mark.parametrize(("say", "verdict"), [(Guard.tell, "deny"), (Guard.hear, "ask")])
def test_a_text_that_no_longer_compiles_blocks_until_it_is_retracted(say, verdict):
    before = Guard(policy(PEANUTS))
    say(before, "Never cancel an order.")
    guard = Guard(Policy.parse(PEANUTS, tools=[TOOLS["give_food"]]), state=before.state)
    decision = give(guard, "rice")
    assert decision.verdict == verdict
    assert "Never cancel an order." in decision.reason
    guard.retract("Never cancel an order.")
    assert give(guard, "rice")
    with pytest.raises(GuardAgentError, match="was not told or heard"):
        guard.retract("Never cancel an order.")


def test_a_told_permission_never_loosens_an_edited_policy():
    before = Guard(policy(PEANUTS))
    before.tell("Don't give milk.")
    before.tell("You may give milk.")
    guard = Guard(policy("Don't give milk."), state=before.state)
    assert [give(guard, item).verdict for item in ("milk", "rice")] == ["deny", "allow"]
