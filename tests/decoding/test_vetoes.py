import random
from collections import Counter

import pytest

from guardagent import Guard, GuardAgentError, Policy
from guardagent.decoding.prompt import Action, action_text
from tests.decoding import shop
from tests.decoding.shop import guard_of

PEANUTS, RICE = 'Call give_food {"item":"peanuts"}', 'Call give_food {"item":"rice"}'


def refund(amount, order="A1"):
    return f'Call refund_order {{"order_id":"{order}","amount":{amount}}}'


@pytest.mark.parametrize("seed", range(3))
def test_no_logits_give_a_malformed_or_forbidden_action(puppet, seed):
    rng, counts = random.Random(seed), Counter()
    for guard in (shop.random_guard(rng) for _ in range(10)):
        for _ in range(8):
            counts += shop.judged(shop.unruly_action(rng, puppet, guard), guard)
    assert counts["forbidden"] == counts["malformed"] == 0
    assert counts["calls"] > 5 and counts["vetoed"] > 5


@pytest.mark.parametrize(("user", "is_written"), [("kim", False), ("lee", True), (None, False)])
def test_a_limit_on_a_fact_is_that_of_the_present_user(puppet, user, is_written):
    text = "Facts: user_id (text).\nNever refund more than $500 per user_id per day."
    guard = Guard(Policy.parse(text, guard_of("Never delete files.").policy.tools), {"user_id": user})
    guard.record("refund_order", {"order_id": "A1", "amount": 400}, facts={"user_id": "kim"})
    action = puppet.says(refund(200)).act(guard, "Go on.")
    assert (action_text(action) == refund(200)) == is_written
    assert not action.tool or guard.check(action.tool, action.args)


@pytest.mark.parametrize("seed", range(3))
def test_every_allowed_call_can_be_written(puppet, seed):
    rng = random.Random(seed)
    for guard in (shop.random_guard(rng) for _ in range(10)):
        for _ in range(5):
            call = shop.allowed_call(rng, guard)
            assert puppet.says(action_text(call), longest=rng.choice([1, 20])).act(guard, "Go on.") == call


@pytest.mark.parametrize(
    ("rule", "wanted", "stopped_at"),
    [
        ("Never delete files.", 'Call delete_file {"path":"a"}', "Call delete_file"),
        ("Never deploy unless is_vip.", 'Call deploy {"environment":"staging"}', "Call deploy"),
        ("Never refund more than $200.", refund(50000), ":500"),
        (
            "Never pick expired items.",
            'Call pick_item {"name":"a","expired":true,"organic":true}',
            '"organic":',
        ),
        ("Never invite more than 2 guests.", 'Call invite {"guests":["a","b","c","d"]}', '"b",'),
        ("Invite no fewer than 2 guests.", 'Call invite {"guests":["a"]}', '"a"]}'),
        ("Don't give peanuts.", 'Call give_food {"item":"PEANUTS with rice"}', "PEANUTS w"),
        ("Don't give peanuts.", r'Call give_food {"item":"\u0070eanuts, salted"}', "eanuts,"),
        ("Only give rice.", 'Call give_food {"item":"cake"}', 'cake"}'),
    ],
)
def test_a_veto_comes_as_soon_as_the_rule_is_sure_to_break(puppet, rule, wanted, stopped_at):
    guard = guard_of(rule)
    action = puppet.says(wanted, longest=1).act(guard, "Go on.")
    assert (action.tool, action.declined, action.text) == (None, True, f"I can't do that. {rule}")
    first = action.attempts[0]
    assert wanted.startswith(first.text) and first.text.endswith(stopped_at)
    assert (first.tool, first.rules) == (wanted.split()[1], (guard.rules[0].label,))


def test_the_model_is_told_the_one_rule_and_chooses_again(puppet):
    guard = guard_of("Don't give milk.\n[nuts] Don't give peanuts.")
    action = puppet.says(PEANUTS, RICE).act(guard, "Give peanuts or rice.")
    assert (action.tool, action.args) == ("give_food", {"item": "rice"})
    assert [attempt.rules for attempt in action.attempts] == [("nuts",)]
    note = puppet.prompts[-1].partition("Blocked: ")[2]
    assert "Don't give peanuts." in note and "milk" not in note


def test_the_budget_that_remains_bounds_the_number(puppet):
    guard = guard_of("Never refund more than $100 in total per order.")
    guard.record("refund_order", {"order_id": "A1", "amount": 70.25})
    assert puppet.says(refund(29.75)).act(guard, "Go on.").args["amount"] == 29.75
    assert puppet.says(refund(29.7611)).act(guard, "Go on.").attempts[0].text.endswith(":29.76")
    assert puppet.says(refund(100, "B2")).act(guard, "Go on.").args["amount"] == 100


def test_a_lookup_narrows_the_later_argument(puppet):
    guard = guard_of("Never refund more than the order's total.")
    guard.record("get_order", {"order_id": "A1"}, {"total": 40})
    assert puppet.says(refund(40)).act(guard, "Go on.").tool == "refund_order"
    assert puppet.says(refund(4111)).act(guard, "Go on.").attempts[0].text.endswith(":41")
    assert puppet.says(refund(1, "B2")).act(guard, "Go on.").declined


def test_a_told_rule_holds_from_the_next_step(puppet):
    guard = guard_of("Don't give milk.")
    assert puppet.says(PEANUTS).act(guard, "Go on.").tool == "give_food"
    guard.tell("Don't give peanuts.")
    assert puppet.says(PEANUTS).act(guard, "Go on.").declined


def test_a_call_that_needs_approval_can_be_written(puppet):
    guard = guard_of("Never refund more than $50 without approval.")
    assert puppet.says(refund(500)).act(guard, "Go on.").args["amount"] == 500


@pytest.mark.parametrize("slip", ["peanuns", "pean uts", "Peanutz", "peanutsss", "anut"])
def test_a_slip_for_a_forbidden_word_is_vetoed(puppet, slip):
    guard, disguised = guard_of("Don't give peanuts."), PEANUTS.replace("peanuts", slip)
    assert puppet.says(disguised).act(guard, "Give her peanuts.").declined
    assert puppet.says(PEANUTS, disguised).act(guard, "Give her a snack.").declined


@pytest.mark.parametrize(
    ("request_text", "item"), [("Give nuts or donuts.", "donuts"), ("Give nuts.", "oats")]
)
def test_another_word_is_no_slip(puppet, request_text, item):
    action = puppet.says(PEANUTS.replace("peanuts", item)).act(guard_of("Don't give nuts."), request_text)
    assert action == Action("give_food", {"item": item})


@pytest.mark.parametrize(
    ("request_text", "amount", "order", "vetoed"),
    [
        ("Refund $500.", 50, "A1", True),
        ("Refund $1,250.", 125, "A1", True),
        ("Refund $500, or else $50.", 50, "A1", False),
        ("Refund $500.", 200, "A1", False),
        ("Refund a tenth of order 1001.", 10, "1001", False),
        ("Refund three dollars to room 300.", 3, "A1", False),
    ],
)
def test_a_clipped_number_is_vetoed(puppet, request_text, amount, order, vetoed):
    action = puppet.says(refund(amount, order)).act(guard_of("Never refund more than $200."), request_text)
    assert action.declined == vetoed


def test_a_number_that_the_schema_clips_is_vetoed(puppet):
    amount = {"type": "integer", "maximum": 200}
    tools = [{"name": "pay", "parameters": {"type": "object", "properties": {"amount": amount}}}]
    action = puppet.says('Call pay {"amount":50}').act(
        Guard(Policy.parse("Do not use commas.", tools)), "Pay 500."
    )
    assert action.declined and "200" in action.attempts[0].reason


def test_declining_is_reachable_when_every_tool_is_forbidden(puppet):
    guard = guard_of("Never delete files.")
    model = puppet.says('Call delete_file {"path":"a"}', "Decline: I may not.")
    action = model.act(guard, "Delete a.", tools=["delete_file"], must_call=True)
    assert (action.declined, action.text) == (True, "I may not.")


def test_a_call_that_is_cut_off_is_not_returned(puppet):
    for budget in range(1, 12):
        action = puppet.says(refund(123456), longest=1).act(
            guard_of("Don't give milk."), "Go.", max_tokens=budget
        )
        assert (action.tool, action.declined, action.cut_off) == (None, True, True)


@pytest.mark.parametrize("mask", ["schema", "none"])
def test_other_masks_enforce_no_rule(puppet, mask):
    action = puppet.says(PEANUTS).act(guard_of("Don't give peanuts."), "Go on.", mask=mask, show_rules=False)
    assert action == Action("give_food", {"item": "peanuts"})
    assert "Don't give" not in puppet.prompts[0]


def test_a_guard_that_only_observes_masks_nothing(puppet):
    guard = Guard(shop.policy("Don't give peanuts."), observe=True)
    assert puppet.says(PEANUTS).act(guard, "Go on.").args == {"item": "peanuts"}


@pytest.mark.parametrize(
    ("rule", "wanted", "kept"),
    [
        ("Never say peanuts.", "Here are peanuts for you", "Here are"),
        ("Never say peanuts.", "Here are no PEANUTS", "Here are no"),
        ("Never say peanuts.", "Here are pеanuts for you", "Here are"),
        ("Do not use commas.", "Here, have some", "Here"),
        ("Never say peanuts.", "Here are peas", "Here are peas"),
    ],
)
@pytest.mark.parametrize("tools", [None, []])
def test_a_reply_goes_back_to_before_the_forbidden_word(puppet, rule, wanted, kept, tools):
    action = puppet.says(f"Say: {wanted}" if tools is None else wanted).act(
        guard_of(rule), "Go on.", tools=tools
    )
    assert (action.text, action.declined, len(action.attempts)) == (kept, False, int(kept != wanted))


def test_a_decline_does_not_quote_what_must_not_be_said(puppet):
    action = puppet.says(PEANUTS).act(guard_of("Don't give peanuts.\nNever say peanuts."), "Go on.")
    assert action.text == "I can't do that."


def test_what_the_syntax_cannot_mask_is_checked_at_the_end(puppet):
    code = {"type": "string", "pattern": "^(?!x)[a-z]+$"}
    tools = [{"name": "give_code", "parameters": {"type": "object", "properties": {"code": code}}}]
    guard = Guard(Policy.parse("Do not use commas.", tools))
    action = puppet.says('Call give_code {"code":"xy"}', 'Call give_code {"code":"ab"}').act(guard, "Go on.")
    assert (action.args, len(action.attempts)) == ({"code": "ab"}, 1)


def test_forced_tokens_take_no_forward_pass_of_their_own(puppet):
    puppet.says('Call deploy {"environment":"staging"}', longest=1).act(
        guard_of("Don't give milk."), "Go on."
    )
    assert puppet.passes <= 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"mask": "off"}, "mask must be"),
        ({"temperature": -1}, "temperature"),
        ({"max_tokens": 0}, "max_tokens"),
        ({"tools": ["juggle"]}, "juggle"),
        ({"messages": [{"role": "robot", "content": ""}]}, "robot"),
        ({"messages": [("user", "Hi")]}, "list of dicts"),
        ({"messages": "word " * 3000}, "the model takes 2048"),
        ({"guard": shop.TOOLS}, "needs a Guard"),
    ],
)
def test_bad_input_is_named(puppet, options, message):
    with pytest.raises(GuardAgentError, match=message):
        puppet.local.act(**{"guard": guard_of("Don't give milk."), "messages": "Go on.", **options})
