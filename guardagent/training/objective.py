"""The losses, over batches of packed rows. Shapes: B rows, W tokens in a row, N tokens that carry loss."""

from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from guardagent.training.packing import Row

# Preference alone can lower the chosen answer too, as long as the rejected one falls faster.
_CHOSEN_LOSS_WEIGHT = 0.5


class Scores(NamedTuple):
    log_probabilities: Tensor  # N
    weights: Tensor  # N
    pairs: Tensor  # N: row * W + the pair's number in the row


def score(model: Any, batch: Row, dtype: torch.dtype) -> Scores:
    """Runs the model once, with logits only at the tokens that an answer's token follows."""
    tokens, ends = batch["tokens"].long(), batch["ends"]
    width = tokens.shape[1]
    place = torch.arange(width, device=tokens.device)
    visible = (place <= place[:, None]) & (place[:, None] < ends[:, None, :])  # B, W queries, W keys
    row, column = batch["weights"].nonzero(as_tuple=True)
    parent = (visible[row, column] * (place < column[:, None]) * place).amax(-1)
    predicts = torch.zeros_like(tokens, dtype=torch.bool).index_put((row, parent), visible.new_ones(()))
    with torch.autocast(tokens.device.type, dtype, enabled=dtype != torch.float32):
        logits = model(
            input_ids=tokens,
            attention_mask=torch.where(visible, 0.0, -torch.inf).to(dtype)[:, None],
            position_ids=visible.sum(-1) - 1,
            logits_to_keep=predicts,
            use_cache=False,
        ).logits
    logits_at = predicts.flatten().cumsum(0)[row * width + parent] - 1
    picked = logits.float().log_softmax(-1)[logits_at, tokens[row, column]]
    return Scores(picked, batch["weights"][row, column], row * width + batch["pairs"][row, column])


def answer_loss(scores: Scores) -> Tensor:
    """Cross-entropy on the answers, their keywords, punctuation and end of turn included."""
    return -(scores.log_probabilities * scores.weights)[scores.weights > 0].mean()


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
