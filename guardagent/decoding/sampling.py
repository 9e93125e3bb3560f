"""Picks the next token of every sequence in a batch, each under its own grammar.

Shapes: B sequences, R of them whose first pick was refused, V tokens in the vocabulary.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy
import torch
from torch import Tensor

from guardagent.decoding.matcher import Cursor, TokenMask

_WINDOWS = 2**22  # 16 MB, for which a token's chance has a standard error of 0.00025 at most


@dataclass(slots=True)
class Choice:
    """A sequence that waits for its next token."""

    sequence: list[int]
    cursor: Cursor
    random: Random  # the request's own, so that the rest of the batch has no bearing on its draws
    banned: Collection[int] = ()
    among: Collection[int] = ()  # if given, it stands in for the grammar

    def allows(self, token: int) -> bool:
        return token in self.among if self.among else token not in self.banned and self.cursor.allows(token)

    def mask(self, size: int) -> TokenMask:
        allowed = numpy.zeros(size, dtype=bool) if self.among else self.cursor.mask(size)
        allowed[list(self.among)] = True
        allowed[list(self.banned)] = False
        return allowed


def pick(logits: Tensor, choices: Mapping[int, Choice], temperature: float) -> dict[int, int | None]:
    """A token for each of these rows of the logits (B, V), or None where no token is left.

    The best token after Gumbel noise is a sample, and the best allowed one is a sample under the mask. So
    whole masks are computed only where the model's own pick is refused, and a step waits for the device
    once, or twice if there is such a row.
    """
    scores, best = unmasked(logits, choices, temperature)
    picked: dict[int, int | None] = {row: best[row] for row in choices}
    if refused := [row for row, choice in choices.items() if not choice.allows(best[row])]:
        masks = numpy.stack([choices[row].mask(scores.shape[1]) for row in refused])  # R, V
        # Even a token that the model rates as impossible beats one that the mask rules out.
        finite = torch.stack([scores[row] for row in refused]).nan_to_num_()
        second = finite.masked_fill_(torch.from_numpy(~masks).to(scores.device), -torch.inf).argmax(1)
        for row, mask, token in zip(refused, masks, second.tolist(), strict=True):
            picked[row] = token if mask[token] else None
    return picked


def unmasked(logits: Tensor, choices: Mapping[int, Choice], temperature: float) -> tuple[Tensor, list[int]]:
    """The scores (B, V), and the best token of each row."""
    if temperature:
        count, size = logits.shape
        noise = _gumbel_noise(size, logits.device)
        starts = [choices[row].random.randrange(_WINDOWS) if row in choices else 0 for row in range(count)]
        logits = torch.stack([noise[start : start + size] for start in starts]).mul_(temperature).add_(logits)
    return logits, logits.argmax(1).tolist()


@cache
def _gumbel_noise(size: int, device: torch.device) -> Tensor:
    """A row's noise is a random window on this table. A generator for each row would cost a launch each."""
    uniform = numpy.random.default_rng(0).random(_WINDOWS + size)
    return torch.from_numpy(-numpy.log(-numpy.log(uniform))).float().to(device)
