"""Picks the next token under a grammar."""

from collections.abc import Collection

import torch
from torch import Tensor

from guardagent.decoding.matcher import Cursor


class Sampler:
    """The best token after Gumbel noise is a sample, and the best allowed one is a sample under the mask.

    So the whole mask is computed only when the model's own pick is not allowed.
    """

    def __init__(self, temperature: float, seed: int | None, device: torch.device) -> None:
        self._temperature, self._generator = temperature, torch.Generator(device)
        if seed is None:
            self._generator.seed()
        else:
            self._generator.manual_seed(seed % 2**64)

    def pick(self, logits: Tensor, cursor: Cursor, banned: Collection[int] = ()) -> int | None:
        """None where no token is left."""
        scores = self._scores(logits)
        token = int(scores.argmax())
        if token not in banned and cursor.allows(token):
            return token
        allowed = cursor.mask(len(scores))
        allowed[list(banned)] = False
        if not allowed.any():
            return None
        # Even a token that the model rates as impossible beats one that the mask rules out.
        return int(scores.nan_to_num().masked_fill(~allowed.to(scores.device), -torch.inf).argmax())

    def pick_among(self, logits: Tensor, tokens: list[int]) -> int:
        return tokens[int(self._scores(logits[tokens]).argmax())]

    def _scores(self, logits: Tensor) -> Tensor:
        if not self._temperature:
            return logits
        uniform = torch.rand(logits.shape, generator=self._generator, device=logits.device)
        return logits.float() - self._temperature * uniform.log_().neg_().log_()
