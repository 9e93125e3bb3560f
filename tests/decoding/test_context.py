"""Whatever the cache has been through, the logits are those of a fresh pass."""

import random
from types import SimpleNamespace

import pytest
import torch
from transformers import GPT2Config, LlamaConfig, MambaConfig, MistralConfig, Qwen3Config

from guardagent.decoding import LocalModel
from guardagent.decoding.context import Context
from tests.decoding.models import tiny_model, tiny_tokenizer
from tests.decoding.shop import guard_of

MODELS = {
    "llama": (LlamaConfig, {}),
    "qwen3": (Qwen3Config, {}),
    "absolute positions": (GPT2Config, {}),
    "sliding window": (MistralConfig, {"sliding_window": 6}),
    "recurrent": (MambaConfig, {}),
}


@pytest.mark.parametrize("kind", MODELS)
@torch.inference_mode()
def test_growing_and_rewinding(kind):
    rng, model = random.Random(0), tiny_model(MODELS[kind][0], **MODELS[kind][1])
    context = Context(model)
    assert context.can_batch == (kind not in ("sliding window", "recurrent"))
    sequences = [[5, 6, 7]]
    context.advance({0: sequences[0]})
    if context.can_batch:
        context, sequences = context.fork(sequences * 3), sequences * 3
    compared = 0
    for step in range(30):
        idle = rng.randrange(8) if context.can_batch else None
        logits, ready = context.advance({row: tokens for row, tokens in enumerate(sequences) if row != idle})
        for row in ready:
            fresh = model(torch.tensor([sequences[row]])).logits[0, -1]
            torch.testing.assert_close(logits[row], fresh, atol=2e-3, rtol=0)
        compared += len(ready)
        sequences = [
            tokens[: rng.choice([None, None, None, -1, -3, 0])]
            + rng.choices(range(400), k=rng.choice([1, 1, 5]))
            for tokens in sequences
        ]
        if step == 20 and context.can_batch:
            context.keep([2, 0])
            sequences = [sequences[2], sequences[0]]
    assert compared >= 20


@pytest.mark.parametrize("least_occupancy", [0, 0.6, 1])
def test_a_batch_acts_as_its_members_do_alone(least_occupancy):
    local = LocalModel((tiny_model().double(), tiny_tokenizer()))
    local._context.least_occupancy = least_occupancy
    rules = ["Never deploy to production.", "Never deploy.", "Do not use commas.", "Never deploy."]
    requests = [(guard_of(rule), "Deploy it. " * count) for count, rule in enumerate(rules, 1)]
    options = {"tools": ["deploy"], "max_tokens": 24, "must_call": True}
    alone = [local.act(*request, 1.0, 7 + index, **options) for index, request in enumerate(requests)]
    assert local.act_batch(requests, 1.0, 7, **options) == alone
    assert any(action.attempts for action in alone)


@torch.inference_mode()
def test_a_batch_leaves_the_cache_that_it_came_from_intact():
    model = tiny_model()
    context = Context(model)
    sequences = [[5, 6, 7, 8], [5, 6, 9]]
    context.fork(sequences).advance(dict(enumerate(sequences)))
    logits, _ = context.advance({0: [5, 6, 10]})
    torch.testing.assert_close(logits, model(torch.tensor([[5, 6, 10]])).logits[:, -1], atol=2e-3, rtol=0)


def test_forgetting_follows_the_model_to_its_device():
    local = LocalModel((tiny_model(), tiny_tokenizer()))
    local.model.to("meta")
    local.forget()
    local.model.forward = lambda input_ids, **_: SimpleNamespace(logits=input_ids[..., None])
    assert local._context.advance({0: [5, 6]})[0].is_meta


def test_cudnn_attention_is_off_only_during_a_pass():
    model, enabled = tiny_model(), torch.backends.cuda.cudnn_sdp_enabled
    seen = [enabled()]
    model.register_forward_pre_hook(lambda *_: seen.append(enabled()))
    Context(model).advance({0: [5, 6]})
    assert [*seen, enabled()] == [True, False, True]


def test_the_next_step_feeds_only_what_is_new():
    model, fed = tiny_model(), []
    model.register_forward_pre_hook(
        lambda _, __, inputs: fed.append(inputs["input_ids"].shape[1]), with_kwargs=True
    )
    local, guard = LocalModel((model, tiny_tokenizer())), guard_of("Don't give milk.")
    messages = [{"role": "user", "content": "Hello"}]
    local.act(guard, messages, max_tokens=1)
    first, steps = fed[0], len(fed)
    local.act(guard, [*messages, {"role": "assistant", "content": "Hi"}, *messages], max_tokens=1)
    assert fed[steps] < 30 < 200 < first
