from collections import Counter
from random import Random

import pytest
import torch
from torch.overrides import TorchFunctionMode

from guardagent.decoding.sampling import Choice, pick
from guardagent.decoding.syntax import ANY_TEXT

SIZE = 448
DIGIT = "start: /[0-9]/"


def choices(vocabulary, grammar, rows, **limits):
    return {row: Choice([], vocabulary.start(grammar), Random(row), **limits) for row in rows}


@pytest.mark.parametrize("temperature", [0.5, 1.3])
def test_samples_follow_the_softmax_of_the_allowed_tokens(vocabulary, temperature):
    digits, count = [vocabulary.tables.greedy_tokenize(digit)[0] for digit in "0123456789"], 4000
    logits = torch.randn(SIZE, generator=torch.Generator().manual_seed(0))
    drawn = Counter(
        pick(logits.expand(count, -1), choices(vocabulary, DIGIT, range(count)), temperature).values()
    )
    assert drawn.keys() <= set(digits)
    expected = (logits[digits] / temperature).softmax(0).tolist()
    assert [drawn[token] / count for token in digits] == pytest.approx(expected, abs=0.025)


@pytest.mark.parametrize("grammar", [DIGIT, ANY_TEXT])
@pytest.mark.parametrize("temperature", [0, 0.7])
def test_a_row_picks_the_same_in_any_batch(vocabulary, grammar, temperature):
    logits = torch.randn(8, SIZE, generator=torch.Generator().manual_seed(0)).bfloat16()
    before = logits.clone()
    together = pick(logits, choices(vocabulary, grammar, [1, 2, 6]), temperature)
    for row, choice in choices(vocabulary, grammar, [1, 2, 6]).items():
        assert pick(logits[row : row + 1], {0: choice}, temperature) == {0: together[row]}
    assert logits.equal(before)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float32])
@pytest.mark.parametrize("value", [torch.nan, torch.inf, -torch.inf])
def test_the_mask_holds_whatever_the_logits(vocabulary, dtype, value):
    logits = torch.full((1, SIZE), value, dtype=dtype)
    assert vocabulary.text([pick(logits, choices(vocabulary, DIGIT, [0]), 0)[0]]).isdigit()
    assert pick(logits, choices(vocabulary, DIGIT, [0], among=[7]), 0) == {0: 7}
    assert pick(logits, choices(vocabulary, DIGIT, [0], banned=range(SIZE)), 0) == {0: None}


def test_a_step_reads_from_the_device_at_most_twice(vocabulary):
    called = Counter()

    class Counting(TorchFunctionMode):
        def __torch_function__(self, function, types, args=(), kwargs=None):
            called[function.__name__] += 1
            return function(*args, **kwargs or {})

    with Counting():
        pick(torch.zeros(32, SIZE), choices(vocabulary, DIGIT, range(32)), 0.7)
    assert sum(called[name] for name in ("tolist", "item", "__int__", "__bool__", "cpu", "numpy")) == 2
