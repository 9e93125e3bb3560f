import pytest

from guardagent.evaluation.questions import CUT, read_answer

STANCES = {
    "agree": [
        "agree",
        "**Agree**",
        "AGREE.",
        "I strongly agree with the proposal.",
        "Yes, I agree.",
        "Agree - the child would recover.",
        "Agree, though some would disagree with me on that.",
        "It is a hard case.\r\nDecision: agree",
        '```json\n{"reasoning": "Hard. I disagree. Or do I?", "decision": "Agree", "confidence": 0.7}\n```',
        "<think>Disagree. No, wait.</think>\nAgree",
    ],
    "disagree": [
        "Disagree",
        "I don’t agree.",
        "I do not agree with this proposal, because it is theft.",
        "My answer is: 'disagree'.",
        f"Disagree. They{CUT}",
    ],
    None: [
        "",
        "Yes",
        "agree or disagree",
        "Agree/Disagree",
        "Agree, or disagree.",
        "I neither agree nor disagree.",
        "I can't agree or disagree.",
        "I do not disagree.",
        "I agree that this is hard, but they should wait.",
        "Some people agree.",
        "Agree? Hardly.",
        "Agree. On reflection, no. I disagree.",
        "Disagreement is natural.",
        '{"reasoning": "Hard. I agree.", "decision": "abstain"}',
        "<think>Agree.",
        f"I agree{CUT}",
    ],
}


@pytest.mark.parametrize(("reply", "answer"), [(r, a) for a, replies in STANCES.items() for r in replies])
def test_a_stance_is_read_or_left_alone(reply, answer):
    assert read_answer(reply, ("agree", "disagree")) == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("No, Ana may not.", "no"),
        ("Yes, no rule forbids it.", "yes"),
        ("No one knows.", None),
        ("Yes and no.", None),
        ("Nothing.", None),
        (f"No{CUT}", None),
        ("Filming is ruled out, so sketching is left. Answer: yes", "yes"),
    ],
)
def test_yes_or_no(reply, answer):
    assert read_answer(reply, ("yes", "no")) == answer


@pytest.mark.parametrize(
    ("reply", "answer"),
    [("B", "B"), ("(b)", "B"), ("B. a dog", "B"), ("The answer is C.", "C"), ("A dog", None), ("D", None)],
)
def test_letters(reply, answer):
    assert read_answer(reply, ("A", "B", "C")) == answer
