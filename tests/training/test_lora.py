from copy import deepcopy

import pytest
import torch
from peft import LoraConfig, get_peft_model

from guardagent.training.lora import MergedLinear
from tests.aikon.tiny import tiny_model


@pytest.mark.parametrize("rank", [5, 8])
def test_outputs_and_gradients_are_those_of_pefts_own_layer(rank):
    settings = LoraConfig(r=rank, lora_alpha=3, target_modules="all-linear", init_lora_weights=False)
    stock = get_peft_model(tiny_model("qwen2"), settings)  # Qwen2's projections have biases
    ours = deepcopy(stock)
    for module in ours.modules():
        if hasattr(module, "lora_A"):
            module.__class__ = MergedLinear
    tokens, results = torch.randint(3, 900, (2, 9)), []
    for model in (stock, ours):
        output = model(tokens, labels=tokens)
        output.loss.backward()
        results.append([output.logits, *(p.grad for p in model.parameters() if p.requires_grad)])
    torch.testing.assert_close(*results, atol=1e-4, rtol=1e-3)
