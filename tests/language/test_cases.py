"""The language by example. A case is right at once, unless it `asks` or must be `reworded`."""

from functools import partial

import pytest

from guardagent import PolicyError
from tests.language.answering import answered
from tests.language.cases import ALL, compiled, expected, verdicts

MARKS = {"error", "asks", "reworded"}


def each(cases):
    return pytest.mark.parametrize("case", list(cases), ids=lambda case: case["id"])


@each(case for case in ALL if MARKS.isdisjoint(case))
def test_a_policy_and_its_read_back_give_the_expected_verdicts(case):
    try:
        policy = compiled(case)
    except PolicyError:
        assert case.get("may_refuse")
        return
    assert list(verdicts(policy, case)) == expected(case)
    assert list(verdicts(compiled(case, policy.read_back), case)) == expected(case)


@each(case for case in ALL if "asks" in case)
def test_a_question_has_an_answer_that_gives_the_expected_verdicts(case):
    policies = answered(partial(compiled, case), case["policy"])
    assert any(list(verdicts(policy, case)) == expected(case) for policy in policies)


@each(case for case in ALL if "reworded" in case)
def test_what_no_answer_mends_is_refused_and_not_misread(case):
    with pytest.raises(PolicyError):
        list(verdicts(compiled(case), case))


@each(case for case in ALL if "error" in case)
def test_a_bad_policy_is_refused(case):
    with pytest.raises(PolicyError) as refusal:
        compiled(case)
    assert case["error"] in str(refusal.value)
