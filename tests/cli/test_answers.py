"""`check --format json` and `--answer`, as a program uses them."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from tests.cli.authoring import (
    AMBIGUOUS,
    HEAD,
    MISSPELT,
    POLICY,
    SPELT,
    UNITLESS,
    UNREADABLE,
    check,
    listed,
    rules,
    verdict,
    write,
)

pytestmark = pytest.mark.usefixtures("shop")


def applied(edit):
    """As docs/analysis.md describes it."""
    lines = Path(edit["path"]).read_text(encoding="utf-8").split("\n")
    at = sum(len(line) + 1 for line in lines[: edit["line"] - 1]) + edit["column"]
    text = "\n".join(lines)
    assert text[at:].startswith(edit["old"])
    return text[:at] + edit["new"] + text[at + len(edit["old"]) :]


def picks(*answers):
    return [word for answer in answers for word in ("--answer", answer["id"])]


def test_a_question_as_data():
    write(f"{MISSPELT}{UNREADABLE}")
    misspelt, unreadable = listed()
    assert (misspelt["path"], misspelt["line"], misspelt["rule"]) == ("policy.guard", 4, "refused")
    assert "ammount" in misspelt["message"]
    answer = misspelt["answers"][0]
    assert answer["edit"] == {
        "path": "policy.guard",
        "line": 4,
        "column": 16,
        "old": "ammount",
        "new": "amount",
    }
    assert answer["read_back"] == "Never call `refund_order` if `amount` is more than 5."
    guided = unreadable["answers"][0]
    assert (unreadable["line"], guided["read_back"], guided["call"]) == (5, "", None)
    assert applied(guided["edit"]) == f"{HEAD}{MISSPELT}About `refund_order`: {UNREADABLE}"


def test_guided_answers_lead_to_a_rule_that_is_enforced():
    write("Refund over $50 not good.\n")
    for _ in range(2):
        (question,) = listed()
        answer = question["answers"][0]
        left = listed(*picks(answer))
    assert (left, answer["read_back"]) == ([], "Never call `refund_order` if `amount` is more than 50.")
    assert [verdict("refund_order", order_id="A", amount=each) for each in (50, 51)] == ["allow", "deny"]


@pytest.mark.parametrize("written", [UNITLESS, UNITLESS.strip(), AMBIGUOUS, AMBIGUOUS.replace(" or", "\nor")])
def test_the_edit_the_id_and_the_call_agree(written):
    write(written)
    (question,) = listed()
    settling = [answer for answer in question["answers"] if answer["read_back"]]
    assert sorted(answer["call"]["verdict"] for answer in settling) == ["allow", "deny"]
    for answer in settling:
        write(written)
        expected, call = applied(answer["edit"]), answer["call"]
        assert (listed(*picks(answer)), POLICY.read_text(encoding="utf-8")) == ([], expected)
        assert verdict(call["tool"], call["facts"], **call["args"]) == call["verdict"]
        POLICY.write_text(f"{expected}\n```example\n{call['example']}\n```\n", encoding="utf-8")
        assert CliRunner().invoke(main, ["test", str(POLICY)]).exit_code == 0


def test_ids_outlast_the_answers_to_other_questions():
    write(f"{MISSPELT.strip()} {UNITLESS}{AMBIGUOUS}")
    assert listed(*picks(*(question["answers"][0] for question in listed()))) == []
    assert rules().startswith(f"{SPELT.strip()} {UNITLESS}Never ship if (is_vip and is_flagged) or")


def test_an_answer_to_a_question_that_an_earlier_one_settled_is_left_out():
    write(f"{UNITLESS}Never send more than $100 unless is_vip.\n")
    first, second = listed()
    done = check(*picks(first["answers"][0], second["answers"][1]))
    assert (done.exit_code, "was left out" in done.stderr) == (0, True)
    assert rules().count("`amount_minor`") == 1


def test_after_a_bad_id_nothing_is_written():
    write(MISSPELT + UNITLESS)
    misspelt, unitless = (question["answers"] for question in listed())
    for options in ([*picks(misspelt[0]), "--answer", "1"], picks(misspelt[0], *unitless)):
        assert (check(*options).exit_code, rules()) == (2, MISSPELT + UNITLESS)


def test_an_id_is_not_taken_for_the_question_now_in_its_place():
    write(UNITLESS)
    answer = listed()[0]["answers"][0]
    write(AMBIGUOUS)
    assert (check(*picks(answer)).exit_code, rules()) == (2, AMBIGUOUS)


def test_an_edit_names_the_included_file():
    Path("base.guard").write_text(MISSPELT)
    write("Include `base.guard`.\n")
    assert applied(listed()[0]["answers"][0]["edit"]) == SPELT


def test_answers_are_listed_when_there_is_no_time_for_their_calls():
    write(UNITLESS)
    answers = listed()[0]["answers"]
    assert all(answer["call"] for answer in answers[:2])
    assert listed("--timeout", "1e-9")[0]["answers"] == [answer | {"call": None} for answer in answers]
