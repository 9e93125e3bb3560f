"""What the analysis adds to a question: a call that parts its answers, and rewrites."""

import pickle
import re

import pytest

from guardagent import PolicyError
from guardagent.analysis.check import check
from guardagent.analysis.contrasts import contrasts, differing_calls
from guardagent.analysis.examples import run_examples
from guardagent.analysis.rewriting import BadRewrite, rewritten
from guardagent.analysis.story import Stage
from guardagent.language import diagnostics
from guardagent.resources import shipped
from tests.analysis.shop import CODING, SHOP, TEXT, policy, tool

PATIENCE = 600
AMBIGUOUS = "Never ship if is_vip and is_flagged or is_manager."
CAP = "Never refund over $50."


def question_of(text):
    with pytest.raises(PolicyError) as caught:
        policy(text)
    return caught.value.questions[0]


@pytest.mark.parametrize(
    "text",
    [AMBIGUOUS, f"{AMBIGUOUS} Never ship before authenticating.", "Never juggle.", "Never juggle twice."],
)
def test_each_verdict_is_that_of_the_answered_policy(text):
    question = question_of(text)
    found = contrasts(question.trial, question.answers, PATIENCE)
    settled = {place: answer for place, answer in enumerate(question.answers) if answer.read_back}
    assert len(settled) > 1
    for place in settled:
        contrast = found[place]
        for other, answer in settled.items():
            stage = Stage(policy(answer.apply(text)), contrast.earlier)
            assert stage.judge(contrast.turn).verdict == contrast.verdicts[other]
        assert contrast.verdicts.count(contrast.verdicts[place]) == 1


def test_other_open_questions_do_not_stand_in_the_way():
    question = question_of(f"{AMBIGUOUS}\nNever juggle.")
    first, second, *guided = contrasts(question.trial, question.answers, PATIENCE)[0].verdicts
    assert (first, second, any(guided)) == ("deny", "allow", False)


def test_answers_that_another_rule_makes_alike_have_no_call():
    question = question_of(f"{AMBIGUOUS}\nNever ship.")
    assert sum(bool(answer.read_back) for answer in question.answers) == 2
    assert contrasts(question.trial, question.answers, PATIENCE) == [None] * len(question.answers)


def test_an_answer_finds_its_call_only_when_asked(monkeypatch):
    searches = []
    monkeypatch.setattr(
        diagnostics, "find_calls", lambda *given: searches.append(1) or differing_calls(*given)
    )
    question = question_of(AMBIGUOUS)
    assert (pickle.loads(pickle.dumps(question)), searches) == (question, [])
    first, second, *guided = (answer.call for answer in question.answers)
    assert (first[0], second[0], any(guided), searches) == ("ship_order", "ship_order", False, [1])


@pytest.mark.parametrize(
    ("before", "words", "after"),
    [
        ("[cap] Never juggle. Never cancel.", CAP, f"[cap] {CAP} Never cancel."),
        ("Never cancel. Never juggle\n", "Never refund\nover $50", f"Never cancel. {CAP}\n"),
        ("- **Never** juggle!\r\n- Never cancel.", CAP, f"- {CAP}\r\n- Never cancel."),
        ("Never:\n\n- juggle\n- cancel\n", "refund over $50", "Never:\n\n- refund over $50.\n- cancel\n"),
        ("Never\njuggle.\n\nNever cancel.", CAP, f"{CAP}\n\n\nNever cancel."),
    ],
)
def test_a_rewrite_replaces_its_sentence_and_nothing_else(before, words, after):
    answer = rewritten(question_of(before).trial, words)
    assert answer.apply(before) == after
    assert answer.read_back == "Never call `refund_order` if `amount` is more than 50."


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "plain text"),
        ("Never refund \u202e.", "plain text"),
        (f"{CAP} Never frobnicate.", "frobnicate"),
        ("You may refund.", "states no rule"),
        ("<!-- nothing -->", "states no rule"),
        ("Facts: is_new.", "states no rule"),
        (f"{CAP} The tools are in `other.json`.", "may not"),
        (f"{CAP} The working root is `elsewhere`.", "may not"),
    ],
)
def test_a_bad_rewrite_is_refused(words, reason):
    with pytest.raises(BadRewrite, match=reason):
        rewritten(question_of("Never juggle.\n\nNever cancel.").trial, words)


def test_a_rewrite_shows_what_it_does_to_other_sentences():
    answer = rewritten(
        question_of("Never juggle.\n\nNever frobnicate.").trial, f"{CAP} To frobnicate means `invite`."
    )
    assert answer.read_back.endswith("Never call `invite`.")


def test_the_page_for_models_shows_a_sound_policy():
    page = shipped("docs", "prose-to-policy.md").read_text(encoding="utf-8")
    blocks = [body for _, body in re.findall(r"^(`{3,4})markdown\n(.*?)^\1$", page, re.DOTALL | re.MULTILINE)]
    others = [tool("delete_customer"), tool("fetch_url", url=TEXT), tool("prescribe", drug=TEXT)]
    shown = policy("\n".join(blocks), [*SHOP, *CODING, *others])
    report = run_examples(shown)
    assert (report.passed, report.failures, check(shown, seconds=PATIENCE)) == (2, (), [])
