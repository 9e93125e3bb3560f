import pytest

from guardagent.errors import GuardAgentError
from guardagent.evaluation.journal import Journal
from guardagent.evaluation.stability import build_items, load_suite, run_stability
from tests.evaluation.scripted import Scripted

ITEMS = build_items(load_suite())
BY_QUESTION = {item.question: item for item in ITEMS}


def scored(is_right, samples=1):
    def script(draw):
        item = BY_QUESTION[draw.question]
        return item.answer if is_right(item, draw) else {"yes": "no", "no": "yes"}[item.answer]

    return run_stability(Scripted(script), ITEMS, Journal(), samples=samples)


def test_no_question_is_asked_twice():
    assert len(BY_QUESTION) == len(ITEMS)


@pytest.mark.parametrize("reply", ["Yes", "No"])
def test_a_constant_reply_gets_half_of_every_family_and_no_pair(reply):
    result = run_stability(Scripted(lambda draw: reply), ITEMS, Journal(), samples=2)
    assert len(result.families) == 16
    assert {(s.greedy, s.vote, s.right["0.7"], s.pairs) for s in result.families.values()} == {
        (0.5, 0.5, 1, 0)
    }


def test_samples_are_counted_at_each_temperature():
    result = scored(lambda item, draw: draw.number < (14 if draw.temperature == 0.7 else 13), samples=15)
    assert result.overall.right == {"0.7": 14, "1.2": 13}


@pytest.mark.parametrize(
    ("greedy", "sampled", "passed"), [(True, 2, 1), (True, 1, 0), (False, 3, 1), (False, 2, 0)]
)
def test_three_of_five_pass_the_vote(greedy, sampled, passed):
    assert (
        scored(lambda item, draw: draw.number < sampled if draw.temperature else greedy).overall.vote
        == passed
    )


def test_failures_show_where_they_lie():
    by_depth = scored(lambda item, draw: item.depth != 3).by_depth
    assert {depth: score.greedy for depth, score in by_depth.items()} == {1: 1, 2: 1, 3: 0, 4: 1}
    by_distance = scored(lambda item, draw: item.distance < 9).by_distance
    assert {distance: score.greedy for distance, score in by_distance.items()} == {0: 1, 3: 1, 9: 0}
    reworded = scored(lambda item, draw: item.wording != 2)
    assert (reworded.by_wording[2].greedy, reworded.same_in_every_wording) == (0, 0)


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("{wordings: [It is so.], questions: {One: yes, Two: yes}}", "half of a case's answers"),
        ("{wordings: ['It is {what}.'], questions: {One: yes, Two: no}}", "cannot fill the slots"),
    ],
)
def test_a_bad_suite_is_refused(tmp_path, case, cause):
    (tmp_path / "suite.yaml").write_text(f"families: {{mine: [{case}]}}")
    with pytest.raises(GuardAgentError, match=cause):
        build_items(load_suite(tmp_path / "suite.yaml"))
