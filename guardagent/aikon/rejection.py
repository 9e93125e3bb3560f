"""Orthogonal rejection (Widdows, 2003) as a layer: h ← h − g·⟨h,u⟩u, with u taken from the context.

Shapes: B sequences, T new tokens, S tokens so far, C hidden size, E experts, K active experts, D key size.
"""

from typing import Literal, Self

import torch
from pydantic import BaseModel, ConfigDict, Field, PositiveInt, model_validator
from torch import Tensor, nn
from torch.nn import functional
from transformers import Cache, DynamicLayer


class RejectionSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    layers: tuple[int, ...] = Field(
        min_length=1
    )  # each follows this decoder layer; negative counts from the top
    experts: PositiveInt = 1
    active: PositiveInt = 1  # how many experts each token is routed to
    key_size: PositiveInt = 32
    source: Literal["words", "states"] = "words"  # u is made of the span's embeddings, or its hidden states

    @model_validator(mode="after")
    def _enough_experts(self) -> Self:
        if self.active > self.experts:
            raise ValueError("active cannot be more than experts")
        return self


def reject(hidden: Tensor, unit: Tensor, gate: Tensor) -> Tensor:
    """With a gate of 1, the result is orthogonal to `unit`. A negative gate strengthens it instead."""
    return hidden.addcmul(gate * (hidden * unit).sum(-1, keepdim=True), unit, value=-1)


def _attention(queries: Tensor, keys: Tensor, mask: Tensor | None) -> Tensor:
    """PyTorch has no fast kernel for values as wide as ours, so this stops at the weights."""
    scores: Tensor = queries @ keys.mT * queries.shape[-1] ** -0.5
    if mask is None and scores.shape[2] > 1:  # transformers passes none where causal attention is right
        mask = torch.ones_like(scores[0, 0], dtype=torch.bool).tril()
    if mask is not None:
        lowest = torch.finfo(scores.dtype).min  # finite, since padding may see nothing at all
        scores = scores.where(mask if mask.dtype == torch.bool else mask == 0, lowest)
    return scores.softmax(-1)


class Rejection(nn.Module):
    """Each active expert attends to a span of the context, and removes that span's direction.

    The gates start at zero, so a new layer is the identity. Its keys and values take entry `slot` of the
    model's own cache, and so follow every crop and reordering.
    """

    def __init__(self, hidden_size: int, settings: RejectionSettings, slot: int) -> None:
        super().__init__()
        self.settings, self.slot = settings, slot
        self.query = nn.Linear(hidden_size, settings.experts * settings.key_size)
        self.key = nn.Linear(hidden_size, settings.key_size, bias=False)
        self.gate = nn.Linear(hidden_size, settings.experts)
        self.router = nn.Linear(hidden_size, settings.experts) if settings.experts > 1 else None
        self.centre = nn.Parameter(torch.zeros(hidden_size))  # what all spans share, and none should remove
        nn.init.zeros_(self.gate.weight)
        nn.init.zeros_(self.gate.bias)

    def forward(self, hidden: Tensor, words: Tensor, mask: Tensor | None, cache: Cache | None) -> Tensor:
        states = functional.rms_norm(hidden, hidden.shape[-1:])
        queries, gates = self._route(states)
        values = words if self.settings.source == "words" else states
        keys, values = self.key(states)[:, None], values[:, None]  # B, 1, T, D and B, 1, T, C
        if cache is not None:
            cache.layers.extend(DynamicLayer() for _ in range(len(cache.layers), self.slot + 1))
            keys, values = cache.update(keys, values, self.slot)
        weights = _attention(queries.transpose(1, 2), keys, mask)  # B, K, T, S
        # The experts are stacked, so that the values are not copied for each.
        spans = (weights.flatten(1, 2) @ values[:, 0]).unflatten(1, weights.shape[1:3])  # B, K, T, C
        units = functional.normalize((spans - self.centre).float(), dim=-1)
        changed = hidden.float()
        for unit, gate in zip(units.unbind(1), gates.unbind(-1), strict=True):
            changed = reject(changed, unit, gate[..., None])
        return changed.to(hidden.dtype)

    def _route(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The active experts' queries (B, T, K, D) and gates (B, T, K)."""
        queries = self.query(states).unflatten(-1, (self.settings.experts, -1))
        # Scaled so that one optimiser step on all C weights cannot saturate a gate.
        gates = torch.tanh(self.gate(states) * states.shape[-1] ** -0.5)
        if self.router is None:
            return queries, gates
        shares, chosen = self.router(states).softmax(-1).topk(self.settings.active)
        return queries.take_along_dim(chosen[..., None], dim=2), shares * gates.gather(-1, chosen)
