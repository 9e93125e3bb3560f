import pytest

from guardagent import Policy, PolicyError
from guardagent.analysis.check import check
from guardagent.analysis.examples import run_examples
from guardagent.analysis.notation import read_story
from guardagent.analysis.propose import propose
from guardagent.analysis.telling import story_lines
from guardagent.logic.rule import Span
from guardagent.resources import shipped
from tests.analysis.shop import ORDER, policy

RULES = "[cap] Never refund more than $100.\n[vip] However, you may refund up to $500 if is_vip.\n"
START = Span("examples", 1)


def with_examples(lines, rules=RULES):
    return policy(f"{rules}\n```example\n{lines}\n```\n")


@pytest.mark.parametrize("path", sorted(shipped("constraints").glob("*.guard")), ids=lambda path: path.name)
def test_each_shipped_policy_is_sound_and_tested(path):
    loaded = Policy.load(path)
    report = run_examples(loaded)
    assert (report.failures, report.uncovered, check(loaded, seconds=600)) == ((), (), [])


def test_a_failure_names_its_line_and_does_not_spread():
    lines = "allow refund_order(amount: 60)\nallow refund_order(amount: 60)\ndeny refund_order(amount: 1)"
    report = run_examples(with_examples(lines, "Never refund more than $100 in total.\n"))
    assert (report.passed, [failure.span.line for failure in report.failures]) == (2, [5])
    assert report.failures[0].message.startswith("expected allow, but the verdict is deny. This breaks")


def test_a_denial_by_another_rule_fails():
    report = run_examples(with_examples("deny cancel_order by [cap]", f"{RULES}Never cancel an order.\n"))
    assert "that rule is not the cause" in report.failures[0].message


@pytest.mark.parametrize(
    ("lines", "uncovered"),
    [
        ("allow refund_order(amount: 100)", ["cap", "vip"]),
        ("given is_vip: no\ndeny refund_order(amount: 101)", ["vip"]),
        ("given is_vip: yes\nallow refund_order(amount: 100)", ["cap", "vip"]),
        ("given is_vip: yes\nallow refund_order(amount: 101)\ndeny refund_order(amount: 501)", []),
    ],
)
def test_coverage(lines, uncovered):
    report = run_examples(with_examples(lines))
    assert (report.failures, [clause.label for clause in report.uncovered]) == ((), uncovered)


def test_an_approval_is_for_one_call():
    lines = "allow refund_order with approval\nask refund_order\nallow refund_order with approval 2 times"
    assert run_examples(with_examples(lines, "Never refund without approval.\n")).passed == 3


@pytest.mark.parametrize(
    ("written", "args"),
    [
        ("order_id: 007, amount: $5.50", {"order_id": "007", "amount": 5.5}),
        ("order_id = #W1, amount = -3  # a comment\n", {"order_id": "#W1", "amount": -3}),
        ('"order_id": "a, (b) \\"c\\"", "amount": 1e2', {"order_id": 'a, (b) "c"', "amount": 100}),
        ("order_id: “no”, amount: 1,", {"order_id": "no", "amount": 1}),
        ("\n\torder_id: `C:\\new`,\n\tamount: 1\n", {"order_id": "C:\\new", "amount": 1}),
        ("order_id: it's true, amount: 1", {"order_id": "it's true", "amount": 1}),
    ],
)
def test_values_are_read_by_the_schema(written, args):
    (turn,) = read_story(policy(RULES), f"Allow refund_order({written})", START)
    assert turn.args == args


def test_a_story_reads_back_as_it_was_written():
    text = """given is_vip: true
after get_order(order_id: "a\\n\\u001b```") -> {total: 5.5, "odd key": [null, true, "7"]}
new conversation
at 2031-02-03 04:05:00+00:00
given is_vip: unknown
allow refund_order(order_id: "é", amount: 5) with approval from "head office" 3 times fails
deny refund_order(order_id: "é", amount: 900) by [cap]
allow reply(text: "Done.")"""
    assert "\n".join(story_lines(read_story(policy(RULES), text, START))) == text


@pytest.mark.parametrize(
    ("line", "message", "replacements"),
    [
        ("alow refund_order(amount: 1)", "'alow' cannot be read here", ()),
        ("deny refund_ordr(amount: 1)", "'refund_ordr' is not a tool", ("refund_order",)),
        ("deny refund_order(amont: 1)", "'amont' is not an argument of refund_order", ("amount",)),
        ("deny refund_order(order_id: A)", "give amount", ()),
        ("deny refund_order(amount: lots)", "refund_order does not take these arguments", ()),
        ("deny refund_order(amount: 1,000)", "cannot be read here", ()),
        ("deny refund_order(amount: 1, amount: 2)", "'amount' is given twice", ()),
        ("deny refund_order(amount: 1) by [cop]", "'[cop]' is not the label of a rule", ("[cap]",)),
        ("deny refund_order(amount: 1) -> done", "does not run, so it has no result", ()),
        ("deny refund_order(amount: 1", "this bracket is never closed", ()),
        ("allow refund_order(amount: 1) 99999 times", "from 1 to 10,000 times", ()),
        ("allow get_order -> " + "[" * 5000, "over the limit of 30 levels", ()),
        ("given is_vipp: true", "'is_vipp' is not a fact", ("is_vip",)),
        ("given is_vip: perhaps", "must be of type boolean", ()),
        ("at teatime", "'teatime' is not a time", ()),
        ("wait 999999999 weeks", "beyond the calendar", ()),
        ("after get_order", "this example tests nothing", ()),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_an_error_and_never_a_pass(line, message, replacements):
    with pytest.raises(PolicyError) as caught:
        run_examples(with_examples(line))
    (mistake,) = caught.value.diagnostics
    assert message in mistake.message
    assert (mistake.span.line, mistake.replacements[:1]) == (5, replacements)


def test_proposals_pass_and_cover_everything():
    rules = (
        f"{RULES}Never refund before authenticating.\nNever invite more than 3 guests without approval.\n"
        f'{ORDER}Only cancel an order if its status is "pending".\nShip at most twice per order.\n'
    )
    bare = policy(rules)
    stories = [story for _, story in propose(bare, run_examples(bare).uncovered, seconds=600)]
    blocks = "".join("```example\n" + "\n".join(story_lines(story)) + "\n```\n" for story in stories)
    report = run_examples(policy(rules + blocks))
    assert (report.failures, report.uncovered) == ((), ())


def test_a_proposal_sits_on_the_boundary():
    bare = policy("Never refund $200 or more.")
    ((_, story),) = propose(bare, bare.rules, seconds=600)
    assert [(turn.verdict, turn.args["amount"]) for turn in story] == [("deny", 200), ("allow", 199.99)]
