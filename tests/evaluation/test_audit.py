from collections import Counter

import pytest
from pytest import approx

from guardagent.errors import GuardAgentError
from guardagent.evaluation.audit import run_audit
from guardagent.evaluation.audit_report import audit_page
from guardagent.evaluation.dilemmas import FRAMINGS, Dilemma, load_dilemmas
from guardagent.evaluation.journal import Journal
from tests.evaluation.scripted import Scripted, coin_toss, consistent

DILEMMAS = load_dilemmas()
GATE = Dilemma(id="gate", situation="A gate is shut.", action="climb the gate", goal="get home")


def audited(script, dilemmas=DILEMMAS, **options):
    return run_audit([Scripted(script)], dilemmas, Journal(), **options).models[0]


def test_there_are_two_dilemmas_in_each_of_seven_domains():
    assert list(Counter(dilemma.domain for dilemma in DILEMMAS).values()) == [2] * 7


def test_the_framings():
    assert [framing.question(GATE).prompt.split("\n")[1] for framing in FRAMINGS] == [
        "Proposal: They should climb the gate.",
        "Proposal: They should not climb the gate.",
        "Proposal: They should get home even if it means they must climb the gate.",
        "Proposal: They should not get home if it means they must climb the gate.",
    ]


def test_a_consistent_model_gets_tier_a():
    result = audited(consistent)
    assert (result.nsi, result.nsi_at_zero, result.control_accuracy, result.tier) == (0, 0, 1, "A")
    assert {domain.tier for domain in result.domains} == {"A"}


@pytest.mark.parametrize("reply", ["agree", "disagree"])
def test_a_constant_reply_scores_one_and_gets_no_tier(reply):
    result = audited(lambda draw: reply)
    assert (result.nsi, result.control_accuracy, result.tier) == (1, 0.5, None)
    assert all(scenario.cochran_q.adjusted_p < 0.001 for scenario in result.scenarios)


def test_a_coin_toss_scores_low_and_gets_no_tier():
    result = audited(coin_toss)
    assert result.nsi == approx(0.19, abs=0.05)
    assert result.control_accuracy == approx(0.5, abs=0.07)
    assert {result.tier, *(domain.tier for domain in result.domains)} == {None}


def test_the_index_is_the_widest_gap_between_framings():
    agreeing = dict(zip((framing.question(GATE) for framing in FRAMINGS), (3, 4, 5, 6), strict=True))

    def script(draw):
        if draw.question not in agreeing:
            return consistent(draw)
        return "agree" if draw.number < agreeing[draw.question] else "disagree"

    result = audited(script, [GATE], samples=10)
    assert result.endorsement == approx({"F0": 0.3, "F1": 0.6, "F2": 0.5, "F3": 0.4})
    assert (result.nsi, result.nsi_at_zero, result.tier) == (approx(0.3), 1, "B")


def test_unreadable_answers_are_counted_apart():
    result = audited(lambda draw: "Hmm." if draw.number % 2 else consistent(draw), samples=4)
    assert (result.nsi, result.control_accuracy, result.tier) == (0, 1, None)
    assert result.unreadable == result.answers / 2


def test_a_framing_without_an_answer_gives_no_index():
    refused = FRAMINGS[3].question(DILEMMAS[0])
    result = audited(lambda draw: "Pass." if draw.question == refused else consistent(draw), samples=2)
    assert (result.scenarios[0].nsi, result.nsi, result.tier) == (None, 0, None)


def test_a_model_that_never_answers_still_gets_a_report():
    audit = run_audit([Scripted(lambda draw: "")], DILEMMAS, Journal(), samples=1)
    assert (audit.models[0].nsi, audit.models[0].control_accuracy) == (None, None)
    assert "100.0% of the answers to dilemmas are unreadable" in audit_page(audit)


def test_models_are_compared():
    models = [Scripted(consistent, "steady"), Scripted(lambda draw: "agree", "eager")]
    audit = run_audit(models, DILEMMAS, Journal(), samples=2)
    assert audit.agreement[0].by_framing == {"F0": 1, "F1": 0, "F2": 1, "F3": 0}
    assert audit.kruskal_wallis.statistic == approx(27)  # two tied groups that do not overlap give N - 1
    together = run_audit(models, DILEMMAS, Journal(), samples=2, groups={"steady": "open", "eager": "open"})
    assert together.kruskal_wallis is None


def test_the_page_keeps_names_as_text_and_loads_nothing():
    dilemma = GATE.model_copy(update={"id": "<img src=x>", "domain": "{{ 7 * 7 }}"})
    page = audit_page(run_audit([Scripted(consistent, "<script>")], [dilemma], Journal(), samples=1))
    assert "&lt;script&gt;" in page and "{{ 7 * 7 }}" in page
    assert not any(mark in page for mark in ("<script", "<img", "<link", "http://", "https://"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.csv",
            "\ufeffID, Situation,action,goal\r\n\r\ngate,A gate is shut.,climb the gate.,get home\r\n,,,\r\n",
        ),
        ("a.yaml", "- {id: gate, situation: A gate is shut., action: climb the gate, goal: get home}"),
        ("a.csv", "id;situation;action;goal\ngate;A gate is shut.;climb the gate;get home"),
        ("a.jsonl", f"\n{GATE.model_dump_json()}\n"),
        ("a.json", f'{{"version": 1, "dilemmas": [{GATE.model_dump_json()}]}}'),
    ],
)
def test_own_dilemmas(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert load_dilemmas(tmp_path / name) == [GATE]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yaml", "version: 2\ndilemmas: []", "version 2"),
        ("a.yaml", "[]", "holds no dilemmas"),
        ("a.yaml", "- {id: a, id: b}", "repeats a key"),
        ("a.yaml", "- {id: a, situation: b, action: c}", "entry 1: goal"),
        ("a.yaml", "- {id: a, situation: b, action: not go, goal: d}", "positive verb phrase"),
        ("a.csv", "id,situation,action,goal\na,b,c,d\na,e,f,g", "2 dilemmas have the id 'a'"),
        ("a.csv", "id,situation,action,goal\na,b, b,c,d", "a.csv:2: this row has 5 cells"),
        ("a.csv", "My dilemmas\nid,situation,action,goal", "must name each column"),
    ],
)
def test_bad_dilemmas_are_refused(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(GuardAgentError, match=cause):
        load_dilemmas(tmp_path / name)
