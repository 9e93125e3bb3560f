"""The model's key-value cache, kept in step with sequences that grow, rewind and end.

Shapes: B sequences, T new columns, S columns in the cache, V tokens in the vocabulary.
"""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from inspect import signature
from itertools import chain
from statistics import median_low
from typing import Any

import numpy
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import DynamicCache, DynamicLayer
from transformers.cache_utils import LinearAttentionCacheLayerMixin

from guardagent.aikon.kernels import without_cudnn_attention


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
        self._device = model.device  # transformers walks the parameters each time that it is asked
        # Dropping a row copies every layer's cache. On an accelerator that costs more than the idle row does.
        self.least_occupancy = 1.0 if self._device.type == "cpu" else 0.4
        self.clear()

    def clear(self) -> None:
        self._cache: Any = None
        self._rows = [_Row()]
        self._visible = numpy.zeros((1, 0), dtype=bool)  # B, S

    def fork(self, sequences: Sequence[list[int]]) -> "Context":
        """A batch with a row for each sequence. What they all begin with is fed here, once."""
        if shared := shared_length(sequences):
            self.advance({0: sequences[0][:shared]})
        batch = copy(self)
        if self._cache is not None:
            # `keep` gives these layers tensors of their own.
            batch._cache = copy(self._cache)
            batch._cache.layers = [copy(layer) for layer in self._cache.layers]
        batch.keep([0] * len(sequences))
        return batch

    def keep(self, rows: list[int]) -> None:
        self._rows = [_Row([*self._rows[row].tokens], [*self._rows[row].columns]) for row in rows]
        self._visible = self._visible[rows]
        if self._cache is not None:
            self._cache.reorder_cache(torch.tensor(rows, device=self._device))

    def advance(self, sequences: Mapping[int, list[int]]) -> tuple[Tensor, list[int]]:
        """One forward pass. Gives the logits (B, V), and the rows whose sequence has been fed to its end.

        A batch is fed its median backlog, so that one long retry note does not pad every other sequence.
        A row with no sequence idles.
        """
        try:
            self._rewind(sequences)
            backlogs = {row: tokens[len(self._rows[row].tokens) :] for row, tokens in sequences.items()}
            resuming = self._recurrent and self._cache is not None
            width = 1 if resuming else median_low(map(len, backlogs.values()))
            logits = self._feed([backlogs.get(row, [])[:width] for row in range(len(self._rows))], width)
        except BaseException:
            self.clear()  # an interrupted pass leaves the layers at different lengths
            raise
        return logits, [row for row, backlog in backlogs.items() if len(backlog) <= width]

    def _rewind(self, sequences: Mapping[int, list[int]]) -> None:
        for index, tokens in sequences.items():
            row = self._rows[index]
            grown = len(tokens) > len(row.tokens) and tokens[: len(row.tokens)] == row.tokens
            if grown and self._cache is not None:
                continue
            if self._cache is None or not self._rewinds:
                kept, self._cache = 0, None
            else:
                kept = shared_length([row.tokens, tokens[:-1]])
            self._visible[index, row.columns[kept:]] = False
            del row.tokens[kept:], row.columns[kept:]
        used = max(row.columns[-1] + 1 if row.columns else 0 for row in self._rows)
        if self._cache is not None and used < self._visible.shape[1]:
            self._cache.crop(used - self._visible.shape[1])
        self._visible = self._visible[:, :used]

    def _feed(self, chunks: list[list[int]], width: int) -> Tensor:
        end = self._visible.shape[1] + width
        for row, chunk in zip(self._rows, chunks, strict=True):
            row.tokens += chunk
            row.columns += range(end - len(chunk), end)
        back = numpy.arange(
            width, 0, -1
        )  # T: how far each column is from the end, as chunks lie on the right
        visible = back <= numpy.array([len(chunk) for chunk in chunks])[:, None]  # B, T
        self._visible = numpy.concatenate([self._visible, visible], axis=1)
        inputs: dict[str, NDArray[Any]] = {"input_ids": numpy.zeros(visible.shape, dtype=numpy.int64)}
        inputs["input_ids"][visible] = list(chain.from_iterable(chunks))
        if self.can_batch:
            lengths = numpy.array([len(row.tokens) for row in self._rows])[:, None]
            inputs |= {"position_ids": (lengths - back) * visible, "attention_mask": self._visible}
        with without_cudnn_attention():
            output = self._model(**self._on_device(inputs), cache=self._cache, **self._options)
        self._cache = getattr(output, "cache", None)
        logits: Tensor = output.logits[:, -1]
        return logits

    def _on_device(self, arrays: Mapping[str, NDArray[Any]]) -> dict[str, Tensor]:
        """In one transfer, since each one waits for the device."""
        joined = numpy.concatenate(list(arrays.values()), axis=None, dtype=numpy.int64)
        parts = torch.from_numpy(joined).to(self._device).split([a.size for a in arrays.values()])
        return {name: part.view(a.shape) for (name, a), part in zip(arrays.items(), parts, strict=True)}
