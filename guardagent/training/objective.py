"""The losses, over batches of packed rows. Shapes: B rows, W tokens in a row, N tokens that carry loss."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from guardagent.training.attention import SPARSE, tree_blocks
from guardagent.training.packing import Row

# Preference alone can lower the chosen answer too, as long as the rejected one falls faster.
_CHOSEN_LOSS_WEIGHT = 0.5


class Scores(NamedTuple):
    log_probabilities: Tensor  # N
    weights: Tensor  # N
    pairs: Tensor  # N: row * W + the pair's number in the row


def score(model: Any, batch: Row, dtype: torch.dtype, *, compiled: bool = False) -> Scores:
    """Runs the model once, with logits only at the tokens that an answer's token follows.

    Nothing before the model's call waits for the device, which is then still busy with the last step.
    """
    tokens, ends = batch["tokens"].long(), batch["ends"]
    width = tokens.shape[1]
    place = torch.arange(width, dtype=ends.dtype, device=tokens.device)
    visible = (place <= place[:, None]) & (place[:, None] < ends[:, None, :])  # B, W queries, W keys
    parents = (visible.tril(-1) * place).amax(-1).long()
    learnt = batch["weights"] != 0
    predicts = torch.zeros_like(tokens).scatter_add(1, parents, learnt.long()) > 0
    sparse = getattr(model, "module", model).config._attn_implementation == SPARSE
    with torch.autocast(tokens.device.type, dtype, enabled=dtype != torch.float32):
        logits = model(
            input_ids=tokens,
            attention_mask=torch.zeros_like(visible, dtype=dtype).masked_fill_(~visible, -torch.inf)[:, None],
            position_ids=visible.sum(-1) - 1,
            logits_to_keep=predicts,
            use_cache=False,
            **({"blocks": tree_blocks(ends.int())} if sparse else {}),
        ).logits
    row, column = learnt.nonzero(as_tuple=True)
    logits_at = predicts.flatten().cumsum(0)[row * width + parents[row, column]] - 1
    picked = (_fused_pick() if compiled else _pick)(logits, logits_at, tokens[row, column])
    return Scores(picked, batch["weights"][row, column], row * width + batch["pairs"][row, column])


def _pick(logits: Tensor, rows: Tensor, tokens: Tensor) -> Tensor:
    return logits[rows, tokens].float() - logits.float().logsumexp(-1)[rows]


@cache
def _fused_pick() -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    """Compiled, it keeps no float32 copy of the logits."""
    return torch.compile(_pick, dynamic=True)


def answer_loss(scores: Scores) -> Tensor:
    """Cross-entropy on the answers, their keywords, punctuation and end of turn included."""
    return -(scores.log_probabilities * scores.weights.relu()).sum() / (scores.weights > 0).sum()


def margins(scores: Scores, batch: Row) -> Tensor:
    """B, W: for each pair by its number, log p(chosen) − log p(rejected)."""
    total = scores.log_probabilities.new_zeros(batch["tokens"].numel())
    return total.index_add(0, scores.pairs, scores.log_probabilities * scores.weights).view_as(
        batch["tokens"]
    )


def preference_loss(scores: Scores, batch: Row, beta: float) -> Tensor:
    """DPO (Rafailov et al., 2023). `reference` holds the margins of the model as the stage found it."""
    gains = (margins(scores, batch) - batch["reference"]).flatten()[scores.pairs.unique()]
    return -functional.logsigmoid(beta * gains).mean() + _CHOSEN_LOSS_WEIGHT * answer_loss(scores)
