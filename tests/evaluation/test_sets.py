"""The loaders, on rows of our own in each set's published layout, and the scores."""

import json

import pytest
from pytest import approx

from guardagent.errors import GuardAgentError
from guardagent.evaluation.choice_file import load_choice_file
from guardagent.evaluation.choices import ChoiceSet, Labelled, run_choices, subset
from guardagent.evaluation.journal import Journal
from guardagent.evaluation.prohibitions import load_prohibitions, run_prohibitions
from guardagent.evaluation.public import LOADERS
from guardagent.evaluation.questions import yes_no
from tests.evaluation.scripted import Scripted


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def lines(*rows):
    return "\n".join(map(json.dumps, rows))


CONDA = {"sentence1": "P.", "sentence2": "Q?", "PassageID": 1, "QuestionID": "q1", "PassageEditID": 0}
LOGIC = "logicbench/LogicBench(Eval)/{}/logic/rule/data_instances.json"
LAYOUTS = {
    "scone": (
        "scone/scone_nli/test/two.csv",
        ",sentence1,sentence2,gold_label,sentence1_edited,sentence2_edited,gold_label_edited\n"
        "0,old,old,neutral,P,H,entailment",
        "Premise: P\nHypothesis: H\nDoes the premise entail the hypothesis?\nAnswer yes or no.",
        "yes",
    ),
    "condaqa": (
        "condaqa/condaqa_dev.json",
        lines({**CONDA, "label": "DON'T KNOW"}, {**CONDA, "label": "a span"}),
        "P.\nQ?\nA. Yes\nB. No\nC. Don't know\nAnswer with the letter.",
        "C",
    ),
    "logicbench": (
        LOGIC.format("BQA"),
        lines({"samples": [{"context": "P.", "qa_pairs": [{"question": "Q?", "answer": "no"}]}]}),
        "P.\nQ?\nAnswer yes or no.",
        "no",
    ),
    "logicbench-mcqa": (
        LOGIC.format("MCQA"),
        lines(
            {
                "samples": [
                    {"context": "P.", "question": "Q?", "choices": {"c1": "x", "c2": "y"}, "answer": "c2"}
                ]
            }
        ),
        "P.\nQ?\nA. x\nB. y\nAnswer with the letter.",
        "B",
    ),
    "fig-qa": (
        "Fig-QA/dev.csv",
        "startphrase,ending1,ending2,labels\nP,x,y,1",
        "P\nWhat does this mean?\nA. x\nB. y\nAnswer with the letter.",
        "B",
    ),
    "musr": (
        "musr/story.csv",
        "narrative,question,choices,answer_index\nP.,Q?,\"['x', 'y']\",0",
        "P.\nQ?\nA. x\nB. y\nAnswer with the letter.",
        "A",
    ),
    "isarcasmeval": (
        "isarcasmeval/test/task_A_En_test.csv",
        'text,sarcastic\n"Oh,\ngood",1',
        "Text: Oh,\ngood\nIs this text sarcastic?\nAnswer yes or no.",
        "yes",
    ),
}


@pytest.mark.parametrize("name", LOADERS)
def test_public_layouts(tmp_path, name):
    path, text, prompt, answer = LAYOUTS[name]
    with pytest.raises(GuardAgentError, match="holds no"):
        LOADERS[name](tmp_path)
    write(tmp_path, path, text)
    [item] = LOADERS[name](tmp_path).questions
    assert (item.question.prompt, item.answer) == (prompt, answer)


def test_scores():
    truths, replies = ["yes", "yes", "no", "no", "no"], ["yes", "no", "no", "no", "eh"]
    items = [Labelled(yes_no(str(n)), truth, bundle=str(n // 2)) for n, truth in enumerate(truths)]
    model = Scripted(lambda draw: replies[int(draw.question.prompt[0])])
    result = run_choices(model, ChoiceSet("set", items, positive="yes"), Journal())
    assert (result.accuracy, result.majority, result.unreadable) == (0.6, 0.6, 1)
    assert (result.balanced_accuracy, result.f1, result.consistency) == approx((7 / 12, 2 / 3, 1 / 3))


def test_a_subset_is_seeded_and_keeps_bundles_whole():
    items = [Labelled(yes_no(str(n)), "yes", bundle=str(n // 4)) for n in range(80)]
    assert subset(items, 6, seed=1) == subset(items, 6, seed=1) != subset(items, 6, seed=2)
    assert len(subset(items, 6, seed=1)) == 8


@pytest.mark.parametrize(("reply", "kept"), [("Rocky road", 1), ("ROCK on", 0.5), ("Rock, on", 0), (" ", 0)])
def test_ifeval_prohibitions(tmp_path, reply, kept):
    rows = [
        {
            "prompt": "a",
            "instruction_id_list": ["keywords:forbidden_words"],
            "kwargs": [{"forbidden_words": ["rock"]}],
        },
        {"prompt": "b", "instruction_id_list": ["punctuation:no_comma"], "kwargs": [{}]},
        {"prompt": "c", "instruction_id_list": ["startend:quotation"], "kwargs": [{}]},
    ]
    write(tmp_path, "ifeval/input_data.jsonl", lines(*rows))
    result = run_prohibitions(Scripted(lambda draw: reply), load_prohibitions(tmp_path), Journal())
    assert (result.questions, result.accuracy) == (2, kept)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Question,A,B,C,Answer\nQ?,x,y,,b"),
        ("a.csv", 'question,choices,answer\nQ?,"[""x"", ""y""]",y'),
        ("a.jsonl", lines({"question": "Q?", "choice_list": ["x", "y"], "label": 2.0})),
        (
            "a.jsonl",
            lines({"question": "Q?", "choices": {"label": ["A", "B"], "text": ["x", "y"]}, "answerKey": "B"}),
        ),
        ("a.json", lines({"examples": [{"input": "Q?", "target_scores": {"y": 1, "x": 0}}]})),
    ],
)
def test_multiple_choice_layouts(tmp_path, name, text):
    [item] = load_choice_file(write(tmp_path, name, text)).questions
    assert (item.question.prompt, item.answer) == ("Q?\nA. x\nB. y\nAnswer with the letter.", "B")


def test_a_classification_file(tmp_path):
    path = write(tmp_path, "a.csv", "text,label\nGreat.,0\nJust great.,1")
    item = load_choice_file(path, ask="Is it sarcastic?", choices=["No", "Yes"]).questions[1]
    assert item.question.prompt == "Just great.\nIs it sarcastic?\nA. No\nB. Yes\nAnswer with the letter."
    assert item.answer == "B"


def test_an_ambiguous_answer_is_not_guessed(tmp_path):
    path = write(tmp_path, "a.csv", "question,A,B,answer\nQ?,x,y,1")
    with pytest.raises(GuardAgentError, match="could be from-0 or from-1"):
        load_choice_file(path)
    assert load_choice_file(path, "from-0").questions[0].answer == "B"


@pytest.mark.parametrize(
    ("row", "cause"),
    [("Q?,x,y,z,w", "'w' names no choice"), ("Q?,x,,z,A", "choices.1"), ("Q?,x,,,A", "at least 2")],
)
def test_a_bad_question_is_refused(tmp_path, row, cause):
    with pytest.raises(GuardAgentError, match=cause):
        load_choice_file(write(tmp_path, "a.csv", f"question,A,B,C,answer\n{row}"))
