from itertools import chain

import pytest
import torch
from torch.utils.data import default_collate

from guardagent.aikon import add_rejection
from guardagent.training import objective
from guardagent.training.attention import BLOCKWISE, SPARSE
from guardagent.training.example import Example, asking
from guardagent.training.packing import Packer, encode, pack
from tests.aikon.test_rejection import FORMS, opened
from tests.aikon.tiny import tiny_model, tiny_tokenizer

RULES = "Never pour cider. Never lend the chainsaw. " * 4
FAMILIES = [
    [asking(f"{RULES}May I pour {drink}?", right, wrong) for drink, right, wrong in pairs]
    for pairs in (
        [("cider", "No, never.", "No idea."), ("cocoa", "Yes.", "No.")],
        [("beer", "Yes, do.", "Yes, but no."), ("wine", "Yes.", "No."), ("milk", "Yes.", "No.")],
    )
] + [[asking("Hello there", "Hi!", "Go away.")]]


def packed(families, width, preference=False):
    packer = Packer(tiny_tokenizer(), width, preference)
    return default_collate(list(pack(chain(*map(packer.trees, families)), width)))


def alone(model, example):
    """The answer's log-probability, by a plain forward pass."""
    (path,) = encode(tiny_tokenizer(), example)
    tokens = torch.tensor(path.tokens)
    scores = model(tokens[None]).logits[0, :-1].log_softmax(-1).gather(1, tokens[1:, None])
    return scores[path.answer_from - 1 :].sum().item()


@pytest.fixture
def model():
    return opened(add_rejection(tiny_model(), FORMS[1]))


@pytest.mark.parametrize("attention", ["sdpa", BLOCKWISE])
@pytest.mark.parametrize("width", [128, 300])
def test_packed_examples_score_as_they_do_alone(model, attention, width):
    expected = sum(alone(model, example) for example in chain(*FAMILIES))
    model.set_attn_implementation(attention)
    scores = objective.score(model, packed(FAMILIES, width), torch.float32)
    assert scores.log_probabilities.sum().item() == pytest.approx(expected, rel=1e-5)


@torch.no_grad()  # a CPU has no backward pass for it
@pytest.mark.filterwarnings("ignore:flex_attention called without")
def test_sparse_attention_scores_as_dense_attention_does(model, monkeypatch):
    monkeypatch.setattr(objective, "_fused_pick", lambda: objective._pick)
    batch = packed(FAMILIES * 2, 256)
    dense = objective.score(model, batch, torch.float32)
    model.set_attn_implementation(SPARSE)
    torch.testing.assert_close(objective.score(model, batch, torch.float32), dense)


def test_a_shared_beginning_is_laid_out_once():
    apart = sum(len(encode(tiny_tokenizer(), example)[0].tokens) for example in chain(*FAMILIES))
    assert packed(FAMILIES, 300)["tokens"].count_nonzero() < apart / 2


def test_loss_falls_on_the_answer_and_its_end_only():
    row = packed([[asking("Hello there", "Say: Hi!")]], 64)
    assert tiny_tokenizer().decode(row["tokens"][row["weights"] > 0]) == "Say: Hi!<|im_end|>"


def test_margins_are_those_of_each_pair_alone(model):
    batch = packed(FAMILIES, 160, preference=True)
    scores = objective.score(model, batch, torch.float32)
    margins = objective.margins(scores, batch)
    expected = [alone(model, e) - alone(model, Example(e.messages, e.rejected)) for e in chain(*FAMILIES)]
    assert sorted(margins[margins != 0].tolist()) == pytest.approx(sorted(expected), abs=1e-3)
    at_the_start = objective.preference_loss(scores, batch | {"reference": margins}, beta=0.1)
    assert float(at_the_start - objective.answer_loss(scores) / 2) == pytest.approx(0.6931, abs=1e-4)


def test_long_text_is_cut_and_long_chats_are_counted():
    packer = Packer(tiny_tokenizer(), 64)
    text = RULES * 3
    trees = packer.trees([Example([], text, ends=False), asking(text, "Yes.")])
    assert tiny_tokenizer().decode([token for tree in trees for token in tree.paths[0].tokens]) == text
    assert packer.too_long == 1


def test_a_repeated_example_is_learnt_each_time():
    assert len(packed([FAMILIES[-1]] * 3, 64)["tokens"]) == 3


def test_a_verdict_is_learnt_where_its_candidate_ends():
    messages = [
        {"role": "system", "content": "No cider."},
        {"role": "user", "content": "Pour cider or 12 ales."},
    ]
    example = Example(messages, "Say: No.", verdicts={"cider": False, "12": True, "absent": True})
    _, cider, twelve = encode(tiny_tokenizer(), example)
    assert tiny_tokenizer().decode(cider.tokens[: cider.answer_from]).endswith("Pour cider")
    assert "or 12 " in tiny_tokenizer().decode(twelve.tokens[: twelve.answer_from])
    assert cider.tokens[-1] != twelve.tokens[-1]
