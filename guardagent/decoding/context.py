"""The model's key-value cache, kept in step with sequences that grow, rewind and end.

Shapes: B sequences, T new columns, S columns in the cache, V tokens in the vocabulary.
"""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import signature
from statistics import median_low
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, DynamicLayer
from transformers.cache_utils import LinearAttentionCacheLayerMixin


@dataclass
class _Row:
    tokens: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)  # where each token lies; other columns are masked out


def shared_length(sequences: Sequence[list[int]]) -> int:
    first, last = min(sequences), max(sequences)
    return next((place for place, token in enumerate(first) if token != last[place]), len(first))


class Context:
    def __init__(self, model: Any) -> None:
        self._model = model
        inputs = signature(model.forward).parameters
        self._options = {"use_cache": True, **({"logits_to_keep": 1} if "logits_to_keep" in inputs else {})}
        # A sliding window or a recurrent state cannot give tokens back, nor skip a column.
        layers = DynamicCache(config=model.config).layers
        self._rewinds = all(type(layer) is DynamicLayer for layer in layers)
        # transformers resumes some recurrent states only when it is given a single token.
        self._recurrent = any(isinstance(layer, LinearAttentionCacheLayerMixin) for layer in layers)
        self.can_batch = self._rewinds and "position_ids" in inputs
        self.clear()

    def clear(self) -> None:
        self._cache: Any = None
        self._rows = [_Row()]
        self._visible = torch.zeros(1, 0, dtype=torch.long)  # B, S

    def fork(self, count: int) -> "Context":
        """A batch in which each sequence starts as this context's only one."""
        batch = Context(self._model)
        batch._cache, batch._rows, batch._visible = deepcopy(self._cache), self._rows, self._visible
        batch.keep([0] * count)
        return batch

    def keep(self, rows: list[int]) -> None:
        self._rows = [_Row([*self._rows[row].tokens], [*self._rows[row].columns]) for row in rows]
        self._visible = self._visible[rows]
        if self._cache is not None:
            self._cache.reorder_cache(torch.tensor(rows))

    def advance(self, sequences: Sequence[list[int]]) -> list[Tensor | None]:
        """One forward pass. Gives the logits (V) after each sequence, or None where more is left to feed.

        A batch is fed its median backlog, so that one long retry note does not pad every other sequence.
        """
        try:
            self._rewind(sequences)
            backlogs = [tokens[len(row.tokens) :] for row, tokens in zip(self._rows, sequences, strict=True)]
            width = 1 if self._recurrent and self._cache is not None else median_low(map(len, backlogs))
            logits = self._feed([backlog[:width] for backlog in backlogs], width)
        except BaseException:
            self.clear()  # an interrupted pass leaves the layers at different lengths
            raise
        return [logits[row] if len(backlog) <= width else None for row, backlog in enumerate(backlogs)]

    def _rewind(self, sequences: Sequence[list[int]]) -> None:
        for row, visible, tokens in zip(self._rows, self._visible, sequences, strict=True):
            grown = len(tokens) > len(row.tokens) and tokens[: len(row.tokens)] == row.tokens
            if grown and self._cache is not None:
                continue
            if self._cache is None or not self._rewinds:
                kept, self._cache = 0, None
            else:
                kept = shared_length([row.tokens, tokens[:-1]])
            visible[row.columns[kept:]] = 0
            del row.tokens[kept:], row.columns[kept:]
        used = max(row.columns[-1] + 1 if row.columns else 0 for row in self._rows)
        if self._cache is not None and used < self._visible.shape[1]:
            self._cache.crop(used - self._visible.shape[1])
        self._visible = self._visible[:, :used]

    def _feed(self, chunks: list[list[int]], width: int) -> Tensor:
        end = self._visible.shape[1] + width
        tokens, positions, visible = torch.zeros(3, len(chunks), width, dtype=torch.long)  # each B, T
        for index, (row, chunk) in enumerate(zip(self._rows, chunks, strict=True)):
            place = index, slice(width - len(chunk), None)
            tokens[place], visible[place] = torch.tensor(chunk), 1
            positions[place] = torch.arange(len(row.tokens), len(row.tokens) + len(chunk))
            row.tokens += chunk
            row.columns += range(end - len(chunk), end)
        self._visible = torch.cat([self._visible, visible], dim=1)
        inputs = {"input_ids": tokens}
        if self.can_batch:
            inputs |= {"attention_mask": self._visible, "position_ids": positions}
        output = self._model(
            **{name: tensor.to(self._model.device) for name, tensor in inputs.items()},
            cache=self._cache,
            **self._options,
        )
        self._cache = getattr(output, "cache", None)
        logits: Tensor = output.logits[:, -1]
        return logits
