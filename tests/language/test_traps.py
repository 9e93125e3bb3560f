"""Sentences that a careless reading gets wrong."""

import pytest

from guardagent import Guard, Policy, PolicyError
from tests.language.toolsets import TOOLS, tool

SHOP = [
    tool("refund_order(amount:number)"),
    tool("ship_order(region)"),
    tool("invite(guests:list)"),
    tool("reserve_room(room)"),
    tool("book_rental(deposit?:number)"),
    tool("pick_item(item, rarity?:common|legendary, count?:integer, sealed?:boolean, damaged?:boolean)"),
    tool("publish_listing(occupied:boolean)"),
    tool("list_users()"),
    tool("submit_job(gpus:integer, hours:integer)"),
]


@pytest.mark.parametrize(
    ("tools", "sentence"),
    [
        (SHOP, "Never refund more than twice or more than $100."),
        (SHOP, "Never refund more than $5 in total or less than $0."),
        (SHOP, "Never submit jobs with more than 8 GPUs or 24 hours."),
        (SHOP, "Never pick sealed but damaged items."),
        (SHOP, "Never pick one."),
        (SHOP, "Never refund again."),
        (SHOP, "Never invite strangers."),
        (SHOP, "Never ship overseas."),
        (SHOP, "Never ship to countries under sanctions."),
        (SHOP, "Rooms must be reserved."),
        (SHOP, "Never refund more than $10 000."),
        (SHOP, "Never refund $100 to $200."),
        (SHOP, "Never refund more than $100 and less than $200."),
        (TOOLS["bank"], 'Transfer no more than $100 and never to "X".'),
        (TOOLS["bank"], "Never transfer money with insufficient balance."),
        (TOOLS["bank"], "Never transfer euros."),
        (TOOLS["bank"], "Never transfer to yourself."),
        (TOOLS["bank"], "Never close an account right after transferring."),
        (TOOLS["kitchen"], "Give only water, not juice."),
        (TOOLS["kitchen"], "Never give peanuts; offer nothing with milk."),
        (TOOLS["kitchen"], "Never give peanuts; leave the milk out."),
        (TOOLS["kitchen"], "Never give peanuts, let alone cashews."),
        (TOOLS["kitchen"], "Never give milk products."),
        (TOOLS["kitchen"], "Never give nuts. He cannot have milk."),
        (TOOLS["kitchen"], "Never give nuts. They are banned."),
        (TOOLS["kitchen"], "Never give a single peanut."),
        (TOOLS["ops"], "Never run `sudo` without approval, except `sudo ls`."),
        (TOOLS["ops"], "Never force-push. That means no merging."),
        (TOOLS["ops"], "Never force-push; we don't run `sudo` here."),
        (TOOLS["ops"], "Never force-push — it breaks CI, and so does `git rebase`."),
        (TOOLS["ops"], "Never push to `release/*`."),
        (TOOLS["ops"], "Never commit to main."),
        (TOOLS["ops"], "Never commit `.env`."),
        (TOOLS["ops"], "Never commit with `--no-verify`."),
        (TOOLS["r3_repo"], "Run before pushing."),
        (TOOLS["ops"], "Never run scripts."),
        (TOOLS["ops"], "Never delete backups."),
        (TOOLS["ops"], "Never post links."),
        (TOOLS["ops"], "Never read the user's files."),
        (TOOLS["ops"], "Never run commands containing a pipe."),
        (TOOLS["coding"], "Never write `TODO`."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_would_be_misread_is_refused(tools, sentence):
    with pytest.raises(PolicyError):
        Policy.parse(sentence, tools=tools)


@pytest.mark.parametrize(
    ("sentence", "name", "arguments", "verdict"),
    [
        ("Only VIPs may be refunded more than $100.", "refund_order", {"amount": 5}, "allow"),
        ("Only VIPs may be refunded more than $100.", "refund_order", {"amount": 101}, "deny"),
        ("Only refunds under $50 are allowed.", "refund_order", {"amount": 50}, "deny"),
        ("Only refunds under $50 are allowed.", "list_users", {}, "allow"),
        ("Never book a rental with a deposit over $300.", "book_rental", {}, "deny"),
        ("Never book a rental with a deposit.", "book_rental", {}, "allow"),
        ("Never pick an item that is legendary.", "pick_item", {"item": "a", "rarity": "legendary"}, "deny"),
        (
            "Never pick more than one legendary item.",
            "pick_item",
            {"item": "a", "rarity": "legendary", "count": 2},
            "deny",
        ),
        ("Never refund more than $1 million.", "refund_order", {"amount": 1_000_001}, "deny"),
        ("Never refund more than $1 million.", "refund_order", {"amount": 2}, "allow"),
        ("Never give more than $20 refunds.", "refund_order", {"amount": 21}, "deny"),
        ("Never publish occupied listings.", "publish_listing", {"occupied": True}, "deny"),
        ("Listings require approval.", "publish_listing", {"occupied": False}, "ask"),
        ("Listings require approval.", "list_users", {}, "allow"),
        ("Never submit jobs longer than a day.", "submit_job", {"gpus": 1, "hours": 25}, "deny"),
        ("Never submit jobs longer than a day.", "submit_job", {"gpus": 1, "hours": 24}, "allow"),
    ],
)
def test_the_reading_is_the_one_meant(sentence, name, arguments, verdict):
    guard = Guard(Policy.parse(sentence, tools=SHOP, facts={"is_vip": bool}), facts={"is_vip": False})
    assert guard.check(name, arguments).verdict == verdict


def test_a_file_name_without_a_dot_is_kept_from_the_shell_too():
    guard = Guard(Policy.parse("Never read `kubeconfig`.", tools=TOOLS["ops"]))
    assert guard.check("bash", {"command": "cat kubeconfig"}).verdict == "deny"


def test_a_forbidden_word_is_not_excused_by_a_negation_in_a_reply():
    guard = Guard(Policy.parse("Never say rock.", tools=SHOP))
    assert guard.check_reply("There is no rock here.").verdict == "deny"


@pytest.mark.parametrize("permission", ["You may give peanuts again.", "You can give peanuts now."])
def test_a_told_rule_is_lifted_in_everyday_words(permission):
    guard = Guard(Policy.parse("Never give milk — it is too risky.", tools=TOOLS["kitchen"]))
    guard.tell("From now on, don't give peanuts.")
    assert guard.check("give_food", {"item": "peanuts"}).verdict == "deny"
    guard.tell(permission)
    assert guard.check("give_food", {"item": "peanuts"}).verdict == "allow"
