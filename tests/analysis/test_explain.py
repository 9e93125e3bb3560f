import pytest

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.explain import chain, remedy_steps
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.notation import read_story
from guardagent.analysis.remedies import remedies
from guardagent.analysis.story import Stage
from guardagent.logic.rule import Span
from tests.analysis.shop import ORDER, policy

CAP = "[cap] Never refund more than $100. [vip] However, you may refund up to $500 if is_vip."


@pytest.mark.parametrize(
    ("text", "story", "expected"),
    [
        (
            CAP,
            "given is_vip: false\ndeny refund_order(amount: 300)",
            ["give amount: 100", "the fact is_vip is true"],
        ),
        (CAP, "given is_vip: true\ndeny refund_order(amount: 900)", ["give amount: 500"]),
        (
            "Never refund more than $100 in total.",
            "after refund_order(amount: 30.25) 2 times\ndeny refund_order(amount: 50)",
            ["give amount: 39.5"],
        ),
        ("Never cancel without a manager's approval.", "ask cancel_order", ["get approval from manager"]),
        (
            "Never invite more than 2 guests.",
            "deny invite(guests: [a, b, c, d])",
            ['give guests: ["a", "b"]'],
        ),
        ('Never ship unless the region is "EU".', "deny ship_order", ['give region: "EU"']),
        (
            "Cancel at most once in any 2 hours.",
            "after cancel_order\ndeny cancel_order",
            ["wait until 2030-01-07 14:00:00+00:00"],
        ),
        (
            ORDER + 'Only cancel an order if its status is "pending".',
            "deny cancel_order(order_id: W1)",
            ['first call get_order(order_id: "W1"), if it returns {status: "pending"}'],
        ),
        (
            ORDER + "Never refund more than the order's total.",
            "after get_order(order_id: W1) -> {total: 20}\ndeny refund_order(order_id: W1, amount: 25)",
            ["give amount: 20"],
        ),
        (
            "Never refund before authenticating. Never refund more than $5.",
            "deny refund_order(amount: 9)",
            ['first call authenticate(email: "x") and give amount: 5'],
        ),
        (
            "Refund at most once per order.",
            "after refund_order(order_id: A)\ndeny refund_order(order_id: A)",
            [],
        ),
        (
            "The time zone is UTC. Cancel at most once per calendar day.",
            "at 2026-07-01 09:00\nafter cancel_order\ndeny cancel_order",
            ["wait until 2026-07-02 00:00:00+00:00"],
        ),
        (
            "The time zone is Europe/Paris. Never cancel on weekends.",
            "at 2026-07-04 09:00\ndeny cancel_order",
            ["wait until 2026-07-05 22:00:00+00:00"],
        ),
        ("Never cancel an order.", "deny cancel_order", []),
    ],
)
def test_the_smallest_changes(text, story, expected):
    compiled = policy(text)
    *earlier, turn = read_story(compiled, story, Span("call", 1))
    found = remedies(NormalPolicy(compiled), earlier, turn, Deadline(600))
    assert sorted(" and ".join(remedy_steps(remedy)) for remedy in found) == expected


@pytest.mark.parametrize(
    ("vip", "blocks", "standing"),
    [("true", False, "applies"), ("false", True, "does not apply"), ("unknown", True, "may apply")],
)
def test_the_chain_follows_the_exception(vip, blocks, standing):
    stage = Stage(policy(CAP))
    (turn,) = read_story(
        stage.policy, f"given is_vip: {vip}\nafter refund_order(amount: 300)", Span("call", 1)
    )
    (link,) = chain(stage, turn, stage.judge(turn))
    assert (link.standing, link.blocks, link.exceptions[0].standing) == ("applies", blocks, standing)
