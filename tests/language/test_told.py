"""Rules that arrive during a conversation."""

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import TOOLS

KITCHEN = Policy.parse("Never give shrimp.", TOOLS["kitchen"])
SHOP = Policy.parse("[cap] Never refund more than $500.", TOOLS["shop"])


def refund(guard, amount):
    return guard.check("refund_order", {"order_id": "A", "amount": amount}).verdict


def test_lifting_a_told_rule_leaves_the_policy_alone():
    guard = Guard(SHOP)
    guard.tell("Don't refund.")
    assert refund(guard, 5) == "deny"
    guard.tell("You may refund.")
    assert (refund(guard, 5), refund(guard, 501)) == ("allow", "deny")


def test_a_permission_lifts_only_what_it_names():
    guard = Guard(KITCHEN)
    guard.tell("Don't give milk or eggs.")
    guard.tell("You may give milk.")
    verdicts = [
        guard.check("give_food", {"item": item}).verdict for item in ("milk", "eggs", "milk and eggs")
    ]
    assert verdicts == ["allow", "deny", "deny"]


def test_a_told_rule_that_is_taken_back_is_gone():
    guard = Guard(KITCHEN)
    guard.tell("Don't give milk.")
    guard.tell("You may give milk.")
    assert guard.check("give_drink", {"item": "chocolate milk"}).verdict == "allow"


@pytest.mark.parametrize(
    "text",
    [
        "You may refund up to $900.",
        "Despite [cap], you may refund.",
        "[cap] Never refund more than $900.",
        "To refund means cancel_order.",
        "Facts: is_vip.",
        "Include `other.guard`.",
        'A call fails if its result starts with "O".',
        "Never cancel. Be nice.",
        "",
    ],
)
def test_what_would_loosen_or_redefine_the_policy_changes_nothing(text):
    guard = Guard(SHOP)
    with pytest.raises(PolicyError):
        guard.tell(text)
    assert (refund(guard, 900), guard.check("cancel_order", {"order_id": "A"}).verdict) == ("deny", "allow")


@pytest.mark.parametrize(
    ("policy", "chat", "plain"),
    [
        (KITCHEN, "my son is allergic, don't give peanuts", "Never give peanuts."),
        (KITCHEN, "Hi! He's allergic so please do not give him peanuts, thanks 🙂", "Never give peanuts."),
        (KITCHEN, "no peanuts please", "No peanuts."),
        (
            KITCHEN,
            "Lunch time. Don't give my son any milk or eggs, he gets sick.",
            "Never give milk or eggs.",
        ),
        (SHOP, "don't cancel it yet", "Never cancel."),
        (SHOP, "Look at my order but don't cancel my order, I just want the status", "Never cancel."),
        (SHOP, "Don't refund more than $20 in total.", "Never refund more than $20 in total."),
    ],
)
def test_a_prohibition_is_heard(policy, chat, plain):
    heard = policy.hear(chat)
    assert [rule.when for rule in heard.rules] == [rule.when for rule in policy.compile_rules(plain)]
    assert not heard.not_understood


@pytest.mark.parametrize(
    "chat", ["You may give shrimp.", "To give means serve_dessert.", "What is for lunch?", "```\n[("]
)
def test_chat_adds_nothing_but_prohibitions(chat):
    assert not KITCHEN.hear(chat).rules


@pytest.mark.parametrize(
    "chat",
    [
        "If he looks pale, don't give milk",
        "Don't give milk, unless he begs",
        "Why do you never give cake?",
        "don't give milk, and eggs make him sick too",
    ],
)
def test_what_was_not_understood_is_reported(chat):
    heard = KITCHEN.hear(chat)
    assert (heard.rules, heard.not_understood) == ((), (chat,))


def test_a_word_in_doubt_is_searched_for_and_reported():
    heard = KITCHEN.hear("don't give anything spicy")
    assert (len(heard.rules), heard.not_understood) == (1, ("don't give anything spicy",))
