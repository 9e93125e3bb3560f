"""Attention for training on a CPU, where PyTorch's fused kernel takes 40% of a step."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface

BLOCKWISE = "guardagent_blockwise"
_BLOCK = 128  # a block's scores stay in the processor's cache


def blockwise_attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor,
    scaling: float,
    **_: Any,
) -> tuple[Tensor, None]:
    """A block of queries meets only the keys up to its own end. The mask is additive, and at most causal."""
    rows, heads, _width, size = query.shape
    groups = key.shape[1]
    blocks, end = [], 0
    for queries in (query * scaling).split(_BLOCK, dim=2):
        start, end = end, end + queries.shape[2]
        # Heads that share a key are stacked, so that the key is not copied.
        scores = queries.reshape(rows, groups, -1, size) @ key[:, :, :end].mT
        scores = scores.view(rows, heads, -1, end) + attention_mask[:, :, start:end, :end]
        weights = scores.softmax(-1).view(rows, groups, -1, end)
        blocks.append((weights @ value[:, :, :end]).view(rows, heads, -1, size).transpose(1, 2))
    return torch.cat(blocks, dim=1), None


AttentionInterface.register(BLOCKWISE, blockwise_attention)
