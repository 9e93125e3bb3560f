"""No random story gets past a proof. These policies are too rich to enumerate: records, clocks and doubt."""

import os
from datetime import timedelta
from random import Random

import pytest

from guardagent.analysis.deadline import Deadline
from guardagent.analysis.inclusion import includes
from guardagent.analysis.normal import NormalPolicy
from guardagent.analysis.story import START, Stage, Turn
from tests.analysis.shop import FACTS, ORDER, policy

PROOFS = int(os.environ.get("GUARDAGENT_POLICIES", 12)) // 2
DEFINITIONS = [ORDER, ORDER, ORDER.replace("_id.", "_id, as last seen."), ORDER.replace("latest", "first")]
SETTINGS = ["", "", "", 'A call fails if its result starts with "Error".', "If is_manager, then is_vip."]
FAMILIES = [
    [
        'Only cancel an order if its status is "pending".',
        'Never cancel an order if its status is "shipped".',
        'Never cancel an order if its status is known to be "shipped".',
        "Never cancel an order unless the order has been seen.",
        "Never cancel an order before calling get_order with the same order_id.",
        "Never cancel an order if any of the order's items is shipped.",
        "Never cancel an order if it is known that any of the order's items is shipped.",
        "Never refund more than the order's total.",
        "Never refund more than the order's total in total per order.",
    ],
    [
        "Refund at most once in any 2 hours.",
        "Refund at most once in any 30 hours.",
        "Refund at most once per calendar day.",
        "Successfully refund at most twice.",
        "Refund at most twice across conversations.",
        "Refund at most once per order.",
        "Never refund more than $2.",
        "Never refund more than $4 in total.",
        "Never refund more than $4 per day.",
    ],
    [
        "Never ship unless is_vip.",
        "Never ship unless is_manager.",
        "Never ship if it is known that not is_vip.",
        'Never ship unless the region is "EU".',
        'Never ship if the region is "US".',
        'Never ship if the region is known to be "US".',
        "Never ship before cancelling the same order.",
        "Never cancel before authenticating.",
        "Never ship before authenticating.",
        "Never ship unless you have authenticated since last cancelling any order.",
    ],
]


def random_turn(random, time):
    order = {"order_id": random.choice("AAB")}
    record = {
        "status": random.choice(["pending", "shipped", "lost"]),
        "total": random.randint(1, 4),
        "items": random.choices([{"shipped": True}, {"shipped": False}, {}], k=random.randint(0, 2)),
    }
    tool, args = random.choice(
        [
            ("authenticate", {"email": "x"}),
            ("get_order", order),
            ("cancel_order", order),
            ("refund_order", order | {"amount": random.randint(0, 3)}),
            ("ship_order", order | random.choice([{}, {"region": "EU"}, {"region": "US"}])),
        ]
    )
    return Turn(
        tool,
        args,
        facts={name: random.random() < 0.6 for name in FACTS if random.random() < 0.8},
        result="Error"
        if random.random() < 0.15
        else {key: record[key] for key in record if random.random() < 0.9},
        ok=random.random() < 0.9,
        time=time,
        conversation=int(random.random() < 0.15),
    )


def assert_no_story_parts(allowing, refusing, random):
    for _ in range(25):
        one, other, time = Stage(allowing), Stage(refusing), START
        for _ in range(16):
            turn = random_turn(random, time := time + timedelta(hours=random.choice([0, 0, 1, 9])))
            if one.judge(turn):
                assert other.judge(turn), turn
                one.record(turn)
                other.record(turn)


@pytest.mark.parametrize("family", FAMILIES, ids=["records", "limits", "doubt"])
def test_no_story_gets_past_a_proof(family):
    proved = 0
    for seed in range(30 * PROOFS):
        random = Random(seed)
        head = [random.choice(DEFINITIONS), random.choice(SETTINGS)]
        other_head = head if seed % 3 else [random.choice(DEFINITIONS), random.choice(SETTINGS)]
        allowing = policy("\n\n".join(["The time zone is UTC.", *head, *random.sample(family, 3)]))
        refusing = policy("\n\n".join(["The time zone is UTC.", *other_head, random.choice(family)]))
        if (
            includes(NormalPolicy(refusing), NormalPolicy(allowing), Deadline(600), depth=1).outcome
            == "holds"
        ):
            proved += 1
            assert_no_story_parts(allowing, refusing, random)
        if proved == PROOFS:
            break
    assert proved == PROOFS
