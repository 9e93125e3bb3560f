import json

import pytest

from guardagent.analysis.check import check
from guardagent.runtime.traces import RecordedCall, Trace
from tests.analysis.shop import CODING, KITCHEN, ORDER, SHOP, policy


def found(text, tools=SHOP, traces=()):
    """Each finding's kind and line, with the lines of its causes."""
    findings = check(policy(text, tools), traces, seconds=600)
    return [(one.kind, one.span.line, *(cause.span.line for cause in one.causes)) for one in findings]


@pytest.mark.parametrize(
    "text",
    [
        "Never refund more than $50 without approval.\nNever refund more than $500.",
        "Never cancel an order.",
        "Only call get_order or authenticate.",
        "Never refund before authenticating.\nNever cancel an order before refunding the same order.",
        "Never refund more than $100. However, you may refund up to $500 if is_vip.",
        "Refund at most once per order.\nNever refund more than twice.",
        "If is_manager, then is_vip.\nNever refund unless is_vip.",
        ORDER
        + 'Only cancel an order if its status is "pending".\nNever refund more than the order\'s total.',
    ],
)
def test_a_sound_policy_has_no_findings(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Never refund if amount > 10 and amount < 5.", [("never-fires", 1)]),
        ("If is_manager, then is_vip.\nNever refund if is_manager and not is_vip.", [("never-fires", 2, 1)]),
        ("Never refund more than $100.\nNever refund more than $200.", [("redundant-rule", 2, 1)]),
        ('Never say "a" or "b".\nNever say "b".', [("redundant-rule", 2, 1)]),
        ("Never refund more than $100.\nDo not refund over 100.", [("redundant-rule", 2, 1)]),
        ("Never refund more than twice.\nRefund at most twice per order.", [("redundant-rule", 2, 1)]),
        ("Never refund more than $100 in total.\nNever refund more than $100.", [("redundant-rule", 2, 1)]),
        (
            "Never refund more than $5 if is_vip.\nNever ship if is_flagged.\n"
            "Never refund more than $9 unless is_vip.\nNever refund more than $20.",
            [("redundant-rule", 4, 1, 3)],
        ),
        ("Never refund more than $100.\nHowever, you may refund up to $50.", [("idle-permission", 2)]),
        ("Never refund more than $100.\nYou may cancel an order.", [("idle-permission", 2)]),
        (
            "Never refund if is_flagged.\nNever refund over $100.\nHowever, you may refund if is_flagged.",
            [("idle-permission", 3, 1)],
        ),
        (
            "Never refund before cancelling any order.\nNever ship if is_flagged.\n"
            "Never cancel before refunding any order.",
            [("uncallable-tool", 3, 1, 3)],
        ),
        ("Never authenticate.\nNever refund before authenticating.", [("uncallable-tool", 2, 1, 2)]),
        ("Never refund more than $5.\nNever refund less than $10.", [("uncallable-tool", 2, 1, 2)]),
        (
            ORDER + 'Never call get_order.\nOnly cancel an order if its status is "pending".',
            [("uncallable-tool", 3, 2, 3)],
        ),
        (
            "If is_vip, then is_manager.\nIf not is_vip, then is_manager.\nNever refund if is_flagged.\n"
            "If is_manager, then is_vip.\nIf is_manager, then not is_vip.",
            [("contradictory-knowledge", 5, 1, 2, 4, 5)],
        ),
    ],
)
def test_a_fault_comes_with_the_fewest_causes(text, expected):
    assert found(text) == expected


def test_a_circle_is_called_one():
    (finding,) = check(
        policy("[a] Never refund before cancelling any order.\n[b] Never cancel before refunding any order.")
    )
    assert finding.message == (
        "refund_order and cancel_order can never be called: "
        "the prerequisites in [a] and [b] go round in a circle"
    )


def test_words_are_compared_one_by_one():
    text = "No peanuts or milk.\nPeanuts and cashews are nuts.\nNever give milk."
    assert found(text, KITCHEN) == [("redundant-rule", 3, 1)]


def test_an_enum_bounds_what_can_be_called():
    assert found("Never deploy to staging.\nNever deploy to production.", CODING) == [
        ("uncallable-tool", 2, 1, 2)
    ]


def test_a_gap_stands_until_an_example_shows_that_it_is_meant():
    assert found("Don't give peanuts.", KITCHEN) == [("likely-gap", 1, 1)]
    assert found("Don't give peanuts.\n```example\nallow serve_dessert(item: peanuts)\n```", KITCHEN) == []


def test_a_rule_on_writing_leaves_no_gap_in_reading():
    assert found("Never write files under `vendor/`.", CODING) == []


def recorded(result):
    return [
        Trace(1, [RecordedCall("get_order", {"order_id": "A"}, None, result=json.dumps(result), ok=True)])
    ]


@pytest.mark.parametrize(
    ("rule", "messages"),
    [
        ('the order\'s cabin is "basic"', []),
        ('the order\'s gift_wrap is "yes"', []),
        (
            'the order\'s cabbin is "basic"',
            ["the field cabbin, which no recorded order has: did you mean cabin?"],
        ),
        (
            "any of the order's items is shiped",
            ["the field shiped, which no recorded order has: did you mean shipped?"],
        ),
    ],
)
def test_traces_show_up_misspelt_fields(rule, messages):
    traces = recorded({"cabin": "economy", "giftWrap": "no", "items": [{"shipped": True}]})
    findings = check(policy(f"{ORDER}[a] Never cancel an order if {rule}."), traces)
    assert [finding.message.removeprefix("[a] reads ") for finding in findings] == messages


def test_running_out_of_time_is_a_finding():
    findings = check(policy("Never refund more than $100."), seconds=0)
    assert [finding.kind for finding in findings] == ["not-checked"]
