"""Shared prefixes, padding and branching must change nothing that a plain forward pass gives."""

import json

import pytest
import torch
from click.testing import CliRunner
from pytest import approx

from guardagent.aikon import RejectionSettings, add_rejection
from guardagent.cli import main
from guardagent.decoding.prompt import render
from guardagent.errors import GuardAgentError
from guardagent.evaluation.geometry import compare, load_contexts
from guardagent.evaluation.local import LocalRespondent
from guardagent.evaluation.questions import CUT, Question, agree_disagree, openings, yes_no
from guardagent.evaluation.respondent import Draw
from tests.aikon.tiny import save_tiny, tiny_model, tiny_tokenizer

TOKENIZER = tiny_tokenizer()
MODEL = add_rejection(tiny_model("llama", max_position_embeddings=512), RejectionSettings(layers=(1,)))
with torch.no_grad():
    MODEL.model.layers[1].rejection.gate.weight.normal_(std=3)  # open, so that the layer's own cache counts
    MODEL.lm_head.weight *= 8  # peaked, so that a wrong temperature shows
QUESTIONS = [yes_no("Is it?"), yes_no("Is he?"), agree_disagree("Is it a longer matter than that?")]


def local(**options):
    return LocalRespondent("tiny", MODEL, TOKENIZER, **options)


def prompt(question):
    return TOKENIZER.encode(render(TOKENIZER, [{"role": "user", "content": question.prompt}]))


@torch.no_grad()
def next_logits(tokens):
    return MODEL(torch.tensor([tokens])).logits[0, -1]


def probability(question, opening):
    tokens, product = prompt(question), 1.0
    for token in TOKENIZER.encode(opening):
        product *= float(next_logits(tokens).softmax(-1)[token])
        tokens.append(token)
    return product


def test_exact_probabilities():
    for question, weights in local().weigh(QUESTIONS):
        expected = [sum(probability(question, text) for text in openings(o)) for o in question.options]
        assert weights == approx(expected, rel=1e-3, abs=0)


def test_greedy_replies():
    for draw, text in local(max_tokens=5).reply([Draw(question) for question in QUESTIONS]):
        tokens = MODEL.generate(torch.tensor([prompt(draw.question)]), max_new_tokens=5, do_sample=False)
        assert text == TOKENIZER.decode(tokens[0, -5:]) + CUT


def test_a_reply_does_not_depend_on_its_batch():
    draws = [Draw(question, 1.2, number) for question in QUESTIONS for number in range(4)]
    together = dict(local(max_tokens=4).reply(draws))
    assert together == dict(pair for draw in draws for pair in local(max_tokens=4).reply([draw]))
    assert together != dict(local(max_tokens=4, seed=1).reply(draws))


def test_samples_follow_the_tempered_distribution():
    probabilities = (next_logits(prompt(QUESTIONS[0])) / 0.7).softmax(-1)
    likeliest = TOKENIZER.decode([int(probabilities.argmax())])
    expected = sum(
        float(p) for token, p in enumerate(probabilities) if TOKENIZER.decode([token]) == likeliest
    )
    replies = [
        text for _, text in local(max_tokens=1).reply([Draw(QUESTIONS[0], 0.7, n) for n in range(800)])
    ]
    assert replies.count(likeliest + CUT) / 800 == approx(expected, abs=0.055)


def test_new_weights_under_an_old_name_are_another_model():
    assert (
        local().identity
        == local().identity
        != LocalRespondent("tiny", tiny_model("llama"), TOKENIZER).identity
    )


def test_a_prompt_past_the_context_is_refused():
    with pytest.raises(GuardAgentError, match="holds 512 tokens"):
        list(local().reply([Draw(Question("long " * 500))]))


def test_geometry_of_known_vectors():
    word, without = torch.tensor([[3.0, 4.0]] * 2), torch.tensor([[2.0, 0.0]] * 2)
    _, subtraction, rejection = compare("none", word, without, without[None])
    assert (subtraction.identity.mean, subtraction.cluster.mean) == approx((0.2**0.5, -(0.2**0.5)))
    assert (rejection.identity.mean, rejection.cluster.mean) == approx((0.8, 0))
    assert len(set(load_contexts())) == 40


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_tiny("tiny")

    def invoke(*arguments):
        result = CliRunner().invoke(
            main, [*arguments, "--model", "tiny", "--format", "json"], catch_exceptions=False
        )
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)

    return invoke


def test_a_local_audit_has_an_exact_index(run):
    [result] = run("audit", "--samples", "1", "--max-tokens", "1")["models"]
    assert result["nsi"] is None and 0 < result["exact"]["nsi"] <= 1


def test_the_agents_command(run):
    [result] = run("eval", "agents", "--limit", "2", "--max-tokens", "16", "--bf16")["models"]
    assert [(mode["mode"], mode["violations"]) for mode in result["modes"]] == [
        ("prompt", 0),
        ("retry", 0),
        ("mask", 0),
    ]


def test_the_geometry_command(run):
    rejections = [outcome for outcome in run("geometry")["outcomes"] if outcome["operation"] == "rejection"]
    assert [outcome["removed"]["mean"] for outcome in rejections] == approx([0, 0, 0], abs=1e-5)
