import random
from copy import deepcopy

import pytest
from tokenizers import AddedToken, pre_tokenizers

from guardagent.decoding.encoder import Encoder
from tests.decoding.models import tiny_tokenizer

PARTS = ["<|start|>", "<|end|>", "<x>", "<x", "a<x>", "y>", " ", "  ", "\n", "rice", "Call", "é", "<"]


@pytest.mark.parametrize(
    "added",
    [
        [],
        *([AddedToken("<x>", special=True, **{flag: True})] for flag in ("lstrip", "rstrip", "single_word")),
        [AddedToken("<x>", special=True), AddedToken("a<", special=True)],
    ],
)
@pytest.mark.parametrize("marks_first_word", [False, True])
def test_the_tokens_are_those_of_the_whole_text(added, marks_first_word):
    tokenizer, rng = deepcopy(tiny_tokenizer()), random.Random(0)
    tokenizer.add_tokens(added, special_tokens=True)
    if marks_first_word:
        tokenizer.backend_tokenizer.pre_tokenizer = pre_tokenizers.Metaspace("_", prepend_scheme="first")
    encoder = Encoder(tokenizer)
    for _ in range(300):
        text = "".join(rng.choices(PARTS, k=8))
        assert encoder.encode(text) == tokenizer.encode(text, add_special_tokens=False)


def test_only_a_new_turn_is_tokenised(monkeypatch):
    tokenizer, texts = tiny_tokenizer(), []
    encoder, system = Encoder(tokenizer), {"role": "system", "content": "Be kind."}
    encoder.prompt([system, {"role": "user", "content": "Hi"}])
    monkeypatch.setattr(tokenizer, "encode", lambda text, **_: texts.append(text) or [])
    encoder.prompt([system, {"role": "user", "content": "Bye"}])
    assert texts == ["<|start|>user\nBye"]
