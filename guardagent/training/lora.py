"""LoRA that adds its change to the weight, and not to the output.

PEFT's layer passes over each input and output several more times, and on a GPU a step waits on memory.
Shapes: N tokens, I inputs, O outputs, R rank.
"""

from typing import Any

import torch
from peft.tuners.lora import Linear
from torch import Tensor
from torch.nn import functional

_ALIGNMENT = 8  # a GPU's fast products need sizes that are multiples of this


class MergedLinear(Linear):
    """For a single adapter with no dropout. It saves as PEFT's own layer does."""

    def forward(self, x: Tensor, *_: Any, **__: Any) -> Tensor:
        base: Any = self.base_layer
        factors: Any = self.lora_A, self.lora_B
        down, up = (factor["default"].weight for factor in factors)  # R, I and O, R
        spare, dtype = -down.shape[0] % _ALIGNMENT, base.weight.dtype
        down = functional.pad(down * self.scaling["default"], (0, 0, 0, spare)).to(dtype)
        up = functional.pad(up, (0, spare)).to(dtype)
        output: Tensor = _Product.apply(x.to(dtype).flatten(0, -2), base.weight, down, up)  # type: ignore[no-untyped-call]
        output = output.unflatten(0, x.shape[:-1])
        return output if base.bias is None else output + base.bias


class _Product(torch.autograd.Function):
    """Autograd would reach the factors through the whole weight's gradient, at half as much work again."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, down: Tensor, up: Tensor) -> Tensor:
        merged = weight.addmm(up, down)
        context.save_for_backward(x, merged, down, up)
        return x @ merged.T

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, Tensor, Tensor]:
        x, merged, down, up = context.saved_tensors
        return gradient @ merged, None, (gradient @ up).T @ x, gradient.T @ (x @ down.T)
