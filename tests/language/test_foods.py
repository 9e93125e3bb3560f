"""The categories of food and drink that ship with the language."""

import pytest

from guardagent import Guard, Policy
from guardagent.language import foods
from tests.language.toolsets import tool

TOOLS = [tool("give(item)")]


def verdict(guard, item):
    return guard.check("give", {"item": item}).verdict


@pytest.mark.parametrize(
    ("text", "denied", "allowed"),
    [
        (
            "Don't give peanuts or shellfish.",
            ["peanuts", "shellfish", "Prawns", "seafood"],
            ["cod", "almonds"],
        ),
        (
            "Don't give nuts.",
            ["mixed nuts", "almond milk", "tree nut-free peanut butter"],
            ["donuts", "nutmeg"],
        ),
        ("Don't give tree nuts.", ["cashews", "mixed nuts", "pesto"], ["peanuts"]),
        (
            "No dairy.",
            ["cheddar", "lactose-free milk"],
            ["rice", "toast without butter", "dairy-free ice cream"],
        ),
        ("Never give alcohol.", ["red wine", "a gin and tonic"], ["ginger", "alcohol-free beer"]),
        ("MEAT IS FORBIDDEN.", ["bacon", "roast chicken"], ["salmon", "graham crackers"]),
        (
            "Never give anything containing gluten.",
            ["bread", "not gluten-free bread", "gluten-free pasta and bread", "gluten-free or bread"],
            ["gluten-free bread", "gluten free white bread"],
        ),
        ("Never give nuts except cashews.", ["walnuts", "cashews and walnuts"], ["cashews"]),
        ("Never give dairy — he is allergic to milk.", ["cheese"], ["rice"]),
        ("Laksa contains prawns. Never give shellfish.", ["laksa"], ["rice"]),
        ("Laksa contains shellfish. Never give shellfish.", ["laksa", "crab"], ["rice"]),
        # The policy's own list, the very word, and a rule that names no category.
        ("Cashews are nuts. Never give nuts.", ["cashews"], ["almonds"]),
        ("Never give `nuts`.", ["nuts"], ["almonds"]),
        ("Never give anything containing the word nuts.", ["nuts"], ["almonds"]),
        ("Never give almonds.", ["almonds"], ["mixed nuts"]),
        # Nothing that allows is widened.
        ("Only give dairy.", ["coconut milk", "milk"], ["dairy"]),
        ("Never give milk. However, you may give dairy.", ["milk"], ["dairy"]),
        ("The item must contain vegetables.", ["pepper steak"], ["rice and vegetables"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_prohibition_and_its_read_back_cover_the_members(text, denied, allowed):
    policy = Policy.parse(text, TOOLS)
    for guard in map(Guard, (policy, Policy.parse(policy.read_back, TOOLS))):
        assert [item for item in (*denied, *allowed) if verdict(guard, item) == "deny"] == denied


@pytest.mark.parametrize("name", foods._entries())
def test_each_category_denies_every_member_that_its_read_back_shows(name):
    policy = Policy.parse(f"Never give {name}.", TOOLS)
    shown = policy.read_back.partition("also covers: ")[2].removesuffix(" -->").split(", ")
    assert sorted(foods.category(name).members) == shown
    assert {verdict(Guard(policy), item) for item in (name, *shown)} == {"deny"}
    assert Policy.parse(policy.read_back, TOOLS).rules[0].when == policy.rules[0].when


def test_an_enum_is_searched_for_members():
    guard = Guard(Policy.parse("Never give alcohol.", [tool("give(item:beer|water)")]))
    assert [verdict(guard, item) for item in ("beer", "water")] == ["deny", "allow"]


def test_a_told_category_is_lifted_by_member_or_whole():
    guard = Guard(Policy.parse("Never give milk.", TOOLS))
    guard.tell("Don't give nuts.")
    guard.tell("You may give almonds.")
    assert [verdict(guard, item) for item in ("almonds", "walnuts")] == ["allow", "deny"]
    guard.tell("You may give nuts.")
    assert verdict(guard, "walnuts") == "allow"


@pytest.mark.parametrize("text", ["wheat", "bread", "gluten-free bread", "gluten-free wheat", "rice"])
def test_the_analysis_sees_the_same_mentions_as_the_guard(text):
    pattern = Policy.parse("Never give gluten.", TOOLS).rules[0].when["give"].pattern
    assert any(each.mentioned_in(text) for each in pattern.alternatives()) == pattern.mentioned_in(text)
