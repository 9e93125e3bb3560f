import pytest

from guardagent import Policy
from guardagent.analysis.diff import diff
from guardagent.analysis.notation import read_story
from guardagent.analysis.story import Stage, count_calls
from guardagent.analysis.telling import story_lines
from guardagent.logic.rule import Span
from guardagent.resources import shipped
from tests.analysis.shop import CODING, KITCHEN, NUMBER, ORDER, SHOP, TEXT, policy, tool

PATIENCE = 600
ZONE = "The time zone is Europe/Paris. "
PENDING = 'Only cancel an order if its status is "pending".'


def relation(old, new):
    """Every witness is also written out, read again and played."""
    difference = diff(old, new, PATIENCE)
    for inclusion, allowing, refusing in (
        (difference.no_looser, new, old),
        (difference.no_stricter, old, new),
    ):
        if inclusion.witness:
            story = read_story(allowing, "\n".join(story_lines(inclusion.witness.story)), Span("witness", 1))
            assert Stage(allowing).allows(story)
            assert Stage(refusing).allows(story[:-1])
            assert not Stage(refusing).allows(story)
    return difference.relation


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Never refund more than $200.", "The refund amount must not exceed $200.00."),
        ("Never invite more than 3 guests.", "Don't invite four or more guests."),
        ("Never refund if is_flagged or is_vip.", "Never refund if is_vip. Never refund if is_flagged."),
        ("Never refund before authenticating.", "Only refund after authenticating."),
        ("Never refund unless is_vip.", "Never refund unless it is known that is_vip."),
        ("Never refund more than twice.", "Never refund more than twice. Never refund more than 5 times."),
        ("Never cancel an order.", "Never cancel an order. Never ship after cancelling any order."),
        (ORDER + PENDING, ORDER + PENDING + " Never cancel an order unless the order has been seen."),
        (
            ORDER + "Never ship an order if not all of the order's items are packed.",
            ORDER + "Never ship an order if any of the order's items is not packed.",
        ),
    ],
)
def test_rewordings_are_equivalent(old, new):
    assert relation(policy(old), policy(new)) == "equivalent"


@pytest.mark.parametrize(
    ("looser", "stricter"),
    [
        ("Never refund more than $200.", "Never refund $200 or more."),
        ("Never refund if is_flagged and is_vip.", "Never refund if is_flagged or is_vip."),
        ("Never refund more than $100. However, you may refund if is_vip.", "Never refund more than $100."),
        ("Never refund more than $50 without approval.", "Never refund more than $50."),
        ("Never refund without approval.", "Never refund without a manager's approval."),
        ("Never refund more than $500 in total per order.", "Never refund more than $500 in total."),
        (
            "Never refund more than $500 in total.",
            "Never refund more than $500 in total across conversations.",
        ),
        ("Never successfully refund more than once.", "Never refund more than once."),
        ("Never refund more than 101 times.", "Never refund more than 100 times."),
        ("Refund at most once in any 2 hours.", "Refund at most once in any 3 hours."),
        ("Refund at most once per day.", "Refund at most once per week."),
        (ZONE + "Never cancel after 18:00.", ZONE + "Never cancel after 17:00."),
        (ZONE + "Cancel at most once per calendar day.", ZONE + "Cancel at most once per calendar month."),
        (ZONE + "Never cancel on Sundays.", ZONE + "Never cancel on weekends."),
        ('Never say "a b".', 'Never say "a b" or "c".'),
        ("Never invite more than 6 guests.", "Never invite more than 5 guests."),
        ("Never refund if it is known that is_flagged.", "Never refund if is_flagged."),
        ('Never ship if the region is known to be "US".', 'Never ship if the region is "US".'),
        (
            "Never refund before authenticating.",
            'A call fails if its result starts with "Error". Never refund before authenticating.',
        ),
        (ORDER.replace("_id.", "_id, as last seen.") + PENDING, ORDER + PENDING),
    ],
)
def test_a_change_is_placed_and_shown(looser, stricter):
    assert relation(policy(looser), policy(stricter)) == "stricter"
    assert relation(policy(stricter), policy(looser)) == "looser"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Never refund if not is_vip.", "Never refund if is_vip."),
        ("Never refund after cancelling any order.", "Never refund before cancelling any order."),
        # The knowledge settles an unknown fact, and also rules out facts that contradict it.
        ("Never refund unless is_vip.", "If is_manager, then is_vip. Never refund unless is_vip."),
    ],
)
def test_incomparable(old, new):
    assert relation(policy(old), policy(new)) == "incomparable"


@pytest.mark.parametrize(
    ("tools", "old", "new", "expected"),
    [
        (KITCHEN, "Don't give peanuts or milk.", "Never give milk. Never give a peanut.", "equivalent"),
        (KITCHEN, "Only give apples or water.", "Only give water or apples.", "equivalent"),
        (KITCHEN, "Don't give peanuts.", "Satay contains peanuts. Don't give peanuts.", "stricter"),
        (KITCHEN, "Only give apples.", "Only give apples or water.", "looser"),
        (CODING, "Never run `sudo` or `rm -rf`.", "Never run `sudo`.", "looser"),
        (CODING, "Never deploy to production.", "Only deploy to staging.", "equivalent"),
        (CODING, "Never write files under `vendor/`.", "Never write files under `build/`.", "incomparable"),
        (
            CODING,
            "Never deploy before running tests.",
            "Never deploy unless you have run tests since last writing a file.",
            "stricter",
        ),
    ],
)
def test_text_and_order(tools, old, new, expected):
    assert relation(policy(old, tools), policy(new, tools)) == expected


def test_an_approximation_is_no_proof():
    difference = diff(policy("Never run `rm -rf`.", CODING), policy("Never run `rm`.", CODING), PATIENCE)
    assert (difference.relation, difference.no_stricter.outcome) == ("undecided", "fails")


def test_a_new_tool_is_a_loosening():
    more = policy("Never refund more than $5.", [*SHOP, tool("wipe")])
    assert diff(policy("Never refund more than $5."), more, PATIENCE).relation == "looser"


def test_a_changed_schema_is_never_equivalent():
    old, new = (
        policy("Never refund more than $5.", [tool("refund", amount=NUMBER, note=note)])
        for note in (TEXT, NUMBER)
    )
    assert diff(old, new, PATIENCE).relation == "undecided"


def test_a_witness_fits_the_schema():
    tools = [
        tool(
            "refund",
            order_id={"type": "string", "pattern": "^#W[0-9]{7}$"},
            day={"type": "integer", "minimum": 5},
        )
    ]
    difference = diff(
        policy("Refund at most twice per order.", tools),
        policy("Refund at most once per order.", tools),
        PATIENCE,
    )
    assert count_calls(difference.no_stricter.witness.story) == 2


@pytest.mark.parametrize(
    ("name", "written", "edited", "expected"),
    [
        ("retail", 'known not to be "pending"', 'known to be "pending"', "incomparable"),
        ("retail", "at most once per order", "at most twice per order", "looser"),
        ("airline", "more than 3 of", "more than 4 of", "looser"),
        ("payments", "72 hours", "73 hours", "stricter"),
        ("payments", "Despite [refund_approval], you may refund up to $1,000 if is_manager.", "", "stricter"),
        ("clinic", "under 16", "under 15", "looser"),
        ("coding", " without reading it first", "", "stricter"),
    ],
)
def test_edits_to_the_shipped_policies(name, written, edited, expected):
    path = shipped("constraints", f"{name}.guard")
    text = path.read_text(encoding="utf-8")
    assert written in text
    assert relation(Policy.load(path), Policy.parse(text.replace(written, edited), path=path)) == expected
