"""Attention over packed rows, where PyTorch's fused kernel would take 40% of a step."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention.flex_attention import BlockMask, create_block_mask, flex_attention
from transformers import AttentionInterface

BLOCKWISE = "guardagent_blockwise"  # for a CPU
SPARSE = "guardagent_sparse"  # for a GPU, in compiled layers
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


def tree_blocks(ends: Tensor) -> BlockMask:
    """The blocks in which some key is an ancestor of some query. `ends` is rows × width."""

    def is_ancestor(row: Tensor, _head: Tensor, query: Tensor, key: Tensor) -> Tensor:
        return (key <= query) & (query < ends[row, key])

    rows, width = ends.shape
    return create_block_mask(is_ancestor, rows, None, width, width, ends.device)


def sparse_attention(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: Tensor,
    scaling: float,
    blocks: BlockMask,
    **_: Any,
) -> tuple[Tensor, None]:
    """Computes only the `blocks`, so the examples of a row cost little more than they would alone."""
    query, key = query.to(value.dtype), key.to(value.dtype)  # float32 weights make the rotation float32
    mixed: Any = flex_attention(query, key, value, block_mask=blocks, scale=scaling, enable_gqa=True)
    return mixed.transpose(1, 2), None


AttentionInterface.register(BLOCKWISE, blockwise_attention)
AttentionInterface.register(SPARSE, sparse_attention)
