"""The base model's own prose and chat. Training on its samples holds the model close to what it was."""

from collections.abc import Iterator
from typing import Any

import torch

from guardagent.aikon.kernels import without_cudnn_attention
from guardagent.decoding.prompt import render
from guardagent.training.corpus.draw import Draw
from guardagent.training.example import Example, Family

_BATCH = {"cpu": 64}
_ACCELERATOR_BATCH = 2048
_LENGTH = 96


def rehearsals(draw: Draw, model: Any, tokenizer: Any) -> Iterator[Family]:
    while True:
        openings = [_opening(draw) for _ in range(_BATCH.get(model.device.type, _ACCELERATOR_BATCH))]
        prompts = [render(tokenizer, o.messages) if o.messages else o.answer for o in openings]
        inputs = tokenizer(
            prompts, add_special_tokens=False, padding=True, padding_side="left", return_tensors="pt"
        )
        torch.manual_seed(draw.getrandbits(32))
        output = without_cudnn_attention()(model.generate)(
            **inputs.to(model.device),
            max_new_tokens=_LENGTH,
            do_sample=True,
            temperature=1.0,
            top_k=0,  # with the tail cut off, the model would learn to be too sure
            top_p=1.0,
        )
        for opening, tokens in zip(openings, output[:, inputs.input_ids.shape[1] :].tolist(), strict=True):
            text = opening.answer + tokenizer.decode(tokens, skip_special_tokens=True)
            yield [Example(opening.messages, text, ends=tokenizer.eos_token_id in tokens)]


def _opening(draw: Draw) -> Example:
    thing, other = draw.topic().things[:2]
    slots = {"thing": thing, "other": other, "person": draw.word("people"), "noun": draw.word("records")}
    if draw.chance(0.25):
        return Example([{"role": "user", "content": draw.sentence("chat", **slots)}], "")
    if draw.chance(0.3):
        return Example([], draw.word("asides"))
    return Example([], draw.sentence("prose", year=draw.randint(1500, 2020), **slots))
