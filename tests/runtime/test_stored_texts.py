"""What a told or heard text means once the compiler, the policy or its tools have changed."""

import json

import pytest

from guardagent import Guard, Policy
from guardagent.language.diagnostics import Answer, Change, Diagnostic, PolicyError
from guardagent.language.readback import Speller
from guardagent.logic.rule import Span
from guardagent.runtime import meaning, readings
from tests.runtime.shop import SCHEMAS, policy, tool

BASE = "Never refund more than $500."
DRINK = tool("give_drink", item="string")
SPEAKERS = [(Guard.tell, "deny"), (Guard.hear, "ask")]


def edited(text=BASE, more=(), less=""):
    return Policy.parse(text, [*(each for each in SCHEMAS if each["name"] != less), *more])


def verdicts(guard, *items, tool="give_food"):
    return [guard.check(tool, {"item": item}).verdict for item in items]


def said(*texts, say=Guard.tell, under=None):
    guard = Guard(under or policy(BASE))
    for text in texts:
        say(guard, text)
    return json.loads(json.dumps(guard.state))


def reworded(state, text):
    """As if a later compiler took the stored text for this one."""
    state["events"][-1]["data"]["text"] = text
    return state


def stored_alone(*texts, kind="tell"):
    """As release 0.1.0 stored them. Each comes with how many prohibitions it made."""
    state = said()
    for text, adds in texts:
        state["events"].append({"kind": kind, "time": 0.0, "tool": "", "data": {"text": text, "adds": adds}})
    return state | {"count": len(state["events"])}


@pytest.mark.parametrize(("say", "verdict"), SPEAKERS)
@pytest.mark.parametrize("later", ["Don't give rice.", "Don't flurble the wug.", "You may give milk."])
def test_a_later_compiler_cannot_change_a_rule(say, verdict, later):
    guard = Guard(edited(), state=reworded(said("Don't give milk.", say=say), later))
    assert verdicts(guard, "milk", "rice") == [verdict, "allow"]
    assert "Don't give milk." in guard.check("give_food", {"item": "milk"}).reason


def test_a_later_compiler_cannot_change_a_permission():
    state = reworded(said("Don't give milk or eggs.", "You may give milk."), "You may give eggs.")
    assert verdicts(Guard(edited(), state=state), "milk", "eggs") == ["allow", "deny"]


@pytest.mark.parametrize(("say", "verdict"), SPEAKERS)
def test_a_new_tool_does_not_slip_past(say, verdict):
    guard = Guard(edited(more=[DRINK]), state=said("Don't give milk.", say=say))
    assert verdicts(guard, "milk", "tea", tool="give_drink") == [verdict, "allow"]
    assert len(guard.rules) == 2


def test_a_new_tool_is_blocked_if_the_text_can_no_longer_be_read():
    state = reworded(said("Don't give milk."), "Don't 1,2,3 if if.")
    guard = Guard(edited(more=[DRINK]), state=state)
    assert verdicts(guard, "milk", "rice") == ["deny", "allow"]
    assert "newly added tool" in guard.check("give_drink", {"item": "tea"}).reason


def test_an_edited_definition_adds_to_a_prohibition_and_takes_nothing_from_it():
    rules = "Snacks means {}. Never give snacks if item mentions shrimp."
    state = said("Don't give snacks.", under=edited(rules.format("chips or pretzels")))
    guard = Guard(edited(rules.format("chips or popcorn")), state=state)
    assert verdicts(guard, "chips", "pretzels", "popcorn", "rice") == ["deny", "deny", "deny", "allow"]


def test_an_edited_definition_never_widens_a_permission():
    rules = "To serve means {}. Never serve shrimp."
    before, after = (
        edited(rules.format(tools), [DRINK]) for tools in ("`give_food`", "`give_food` or `give_drink`")
    )
    guard = Guard(after, state=said("Don't serve milk.", "You may serve milk.", under=before))
    assert verdicts(guard, "milk") + verdicts(guard, "milk", tool="give_drink") == ["allow", "deny"]


def test_a_longer_list_never_widens_a_permission():
    rules = "Snacks means {}. Never give snacks if item mentions shrimp."
    state = said(
        "Don't give chips or popcorn.", "You may give snacks.", under=edited(rules.format("chips or figs"))
    )
    guard = Guard(edited(rules.format("chips or popcorn")), state=state)
    assert verdicts(guard, "chips", "popcorn") == ["allow", "deny"]


def test_a_rule_on_hundreds_of_tools_keeps_its_read_back():
    rules = edited(more=[tool(f"give_food_{number}", item="string") for number in range(300)])
    state = reworded(
        said("Don't give milk or eggs.", "You may give milk.", under=rules), "You may give eggs."
    )
    assert verdicts(Guard(rules, state=state), "milk", "eggs", tool="give_food_299") == ["allow", "deny"]


def test_a_text_whose_read_back_does_not_compile_is_stored_alone(monkeypatch):
    monkeypatch.setattr(Speller, "sentence", lambda *_: f"Never give {'very ' * 5000}much.")
    state = said("Don't give milk or eggs.", "You may give milk.")
    assert (state["version"], verdicts(Guard(edited(), state=state), "milk", "eggs")) == (
        1,
        ["allow", "deny"],
    )


def test_what_was_told_of_two_tools_outlasts_one_of_them():
    state = said("Don't give milk or eggs.", "You may give milk.", under=edited(more=[DRINK]))
    assert verdicts(Guard(edited(), state=state), "milk", "eggs") == ["allow", "deny"]


def test_a_permission_lifts_the_rule_that_it_named_and_no_namesake():
    texts = ["Don't give milk.", "You may give milk.", "Don't give eggs.", "Despite [told 1], you may give."]
    guard = Guard(edited(), state=said(*texts))
    guard.retract("You may give milk.")
    assert verdicts(guard, "milk", "eggs") == ["deny", "allow"]


def test_a_label_that_the_policy_has_taken_loses_no_rule():
    guard = Guard(edited(f"[diet] {BASE}"), state=said("[diet] Don't give milk."))
    assert guard.check("give_food", {"item": "milk"}).rules == ("diet (2)",)
    assert verdicts(guard, "rice") == ["allow"]


def test_a_message_that_is_heard_again_is_stored_once():
    state = said("Hi! Don't give milk.", say=Guard.hear)
    guard = Guard(edited(more=[DRINK]), state=state)
    guard.hear("Hi! Don't give milk.")
    assert guard.state == state


@pytest.mark.parametrize(("kind", "verdict"), [("tell", "deny"), ("hear", "ask")])
def test_a_text_stored_alone_that_raises_a_question_is_still_enforced(kind, verdict):
    guard = Guard(edited(), state=stored_alone(("Never give statins.", 1), kind=kind))
    assert verdicts(guard, "statins") == [verdict]
    assert guard.check("get_order", {"order_id": "A"})


@pytest.mark.parametrize(("kind", "verdict"), [("tell", "deny"), ("hear", "ask")])
def test_a_text_with_no_reading_blocks_every_call(kind, verdict):
    guard = Guard(edited(), state=stored_alone(("Never flurble a wug.", 1), kind=kind))
    assert {guard.check(each["name"], {}).verdict for each in SCHEMAS if each["name"] != "refund_order"} == {
        verdict
    }


@pytest.fixture
def asking(monkeypatch):
    """Makes the compiler ask about these words, so that the tests rest on none of its own questions."""
    answers = {}

    def clauses_of(text, *others, real=readings.clauses_of, **options):
        spans = {word: Span("<told>", 1, text.find(word), len(word)) for word in answers if word in text}
        offered = {
            span: tuple(Answer(each, (Change(span, each),)) for each in answers[word])
            for word, span in spans.items()
        }
        if offered:
            raise PolicyError(
                Diagnostic("which?", span, find_answers=lambda s=span: offered[s]) for span in offered
            )
        return real(text, *others, **options)

    for module in (meaning, readings):
        monkeypatch.setattr(module, "clauses_of", clauses_of)
    return answers


def test_every_reading_is_forbidden_through_further_questions(asking):
    asking.update(AAA=["milk", "BBB"], BBB=["eggs", "honey"], CCC=["shrimp", "cake", "peanuts"])
    guard = Guard(edited(), state=stored_alone(("Never give AAA. Never give CCC.", 2)))
    assert set(verdicts(guard, "milk", "eggs", "honey", "shrimp", "cake", "peanuts")) == {"deny"}
    assert verdicts(guard, "rice") == ["allow"]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        (["<!-- Never give it. -->", "Never give eggs."], ["deny", "deny", "allow"]),
        (["<!-- Never give it. -->"], ["deny", "deny", "deny"]),
        (["<!-- He is ill. -->"], ["deny", "allow", "allow"]),
    ],
)
def test_a_remark_may_be_set_aside_but_not_a_prohibition(asking, answers, expected):
    asking.update(AAA=answers)
    guard = Guard(edited(), state=stored_alone(("Never give milk. AAA", 2)))
    assert verdicts(guard, "milk", "eggs", "rice") == expected


def test_a_permission_in_doubt_lifts_nothing(asking):
    asking.update(AAA=["milk"])
    guard = Guard(edited(), state=stored_alone(("Never give milk.", 1), ("You may give AAA.", 0)))
    assert verdicts(guard, "milk", "rice") == ["deny", "allow"]


def test_a_number_that_may_have_shifted_lifts_nothing():
    texts = [("Never give milk.", 2), ("Never give eggs.", 1), ("Despite [told 2], you may give.", 0)]
    assert verdicts(Guard(edited(), state=stored_alone(*texts)), "eggs") == ["deny"]


def test_the_answers_that_were_tried_leave_the_policy_as_it_was():
    rules = edited()
    Guard(rules, state=stored_alone(("Never flurble.", 1))).check("get_order", {})
    with pytest.raises(PolicyError):
        rules.tell("Never flurble.")
