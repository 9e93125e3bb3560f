import pytest

from guardagent import PolicyError
from guardagent.analysis.prove import caveats, invariant_text, prove
from guardagent.analysis.story import count_calls
from tests.analysis.shop import KITCHEN, ORDER, policy

PATIENCE = 600
TOTAL = "Never refund more than $500 in total"


@pytest.mark.parametrize(
    ("text", "claim", "method"),
    [
        ("Never refund more than $400 in total.", TOTAL, "each call"),
        ("Never refund more than $500 in total.", "Never refund more than $500", "each call"),
        ("Never refund more than $100. Refund at most 5 times.", TOTAL, "induction"),
        ("Never refund more than $500 in total.", f"{TOTAL} per order", "induction"),
        ("Never refund more than $500 in total across conversations.", TOTAL, "induction"),
        ("Refund at most twice in any 24 hours.", "Refund at most twice in any 2 hours", "induction"),
        (
            "Never cancel before authenticating. Never refund before cancelling any order.",
            "Never refund before authenticating",
            "induction",
        ),
        (
            ORDER + 'Only cancel an order if its status is "pending".',
            "Never cancel an order before calling get_order with the same order_id",
            "induction",
        ),
    ],
)
def test_proofs(text, claim, method):
    found = prove(policy(text), claim, PATIENCE)
    assert (found.outcome, found.method) == ("holds", method)


def test_a_proof_by_induction_names_its_invariant():
    found = prove(policy("Never refund more than $100. Refund at most 5 times."), TOTAL, PATIENCE)
    assert list(map(invariant_text, found.invariants)) == [
        "the total amount of refund_order calls is at most 100 times the number of refund_order calls"
    ]


@pytest.mark.parametrize(
    ("text", "claim", "calls", "shortest"),
    [
        ("Never cancel an order.", TOTAL, 1, True),
        ("Never refund more than $100.", TOTAL, 6, True),
        ("Never refund more than $10.", TOTAL, 51, False),
        (f"{TOTAL} per order. Never refund before authenticating.", TOTAL, 3, True),
        (f"{TOTAL}.", f"{TOTAL} across conversations", 2, True),
        ("Never refund more than $500 per day.", TOTAL, 2, True),
        ("Never successfully refund more than once.", "Never refund more than once", 2, True),
    ],
)
def test_refutations(text, claim, calls, shortest):
    found = prove(policy(text), claim, PATIENCE)
    assert (found.outcome, count_calls(found.witness.story), found.witness.shortest) == (
        "fails",
        calls,
        shortest,
    )


def test_a_time_out_is_no_proof():
    found = prove(policy("Never refund more than $100. Refund at most 5 times."), TOTAL, seconds=0)
    assert (found.outcome, found.timed_out) == ("undecided", True)


def test_a_bounded_search_is_no_proof():
    """The claim is true, but no invariant that is tried spans several days."""
    found = prove(
        policy("Refund at most once in any 24 hours."), "Refund at most twice in any 48 hours", PATIENCE, 4
    )
    assert (found.outcome, found.method, found.searched) == ("undecided", "search", 4)


def test_a_proof_about_words_says_what_it_leaves_out():
    kitchen = policy("No peanuts.", KITCHEN)
    assert prove(kitchen, "Never give peanuts").outcome == "holds"
    assert "synonym" in next(caveats(kitchen, "Never give peanuts"))


def test_a_claim_must_compile():
    with pytest.raises(PolicyError, match="juggle"):
        prove(policy("Never cancel an order."), "Never juggle orders")
