"""Grammars over a model's tokens, through Outlines' llguidance backend."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import numpy
import outlines
import torch
from llguidance import LLMatcher, LLParserLimits
from outlines.backends.llguidance import LLGuidanceBackend
from torch import Tensor

from guardagent.errors import GuardAgentError

# Fuel is refilled only when a whole mask is computed, and a lexer that has run out refuses single tokens
# without a word. That would pass for a veto, so the limits are set out of reach.
_LIMITS = LLParserLimits(initial_lexer_fuel=2**40, step_lexer_fuel=2**40, max_lexer_states=2**24)


class GrammarError(GuardAgentError):
    """A matcher failed. Outlines' own processor would warn and go on with no mask."""


class Vocabulary:
    """A tokenizer's tables, built once."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        if not tokenizer.is_fast or tokenizer.eos_token_id is None:
            raise GuardAgentError("masking needs a fast tokenizer (tokenizer.json) with an end-of-text token")
        # Outlines sets the padding side of the tokenizer that it is given.
        self._backend = LLGuidanceBackend(outlines.from_transformers(model, copy(tokenizer)))
        self.tables = self._backend.llg_tokenizer
        further = model.generation_config.eos_token_id or []
        self.endings = {tokenizer.eos_token_id, *([further] if isinstance(further, int) else further)}

    def start(self, grammar: str) -> "Cursor":
        source = self._backend.get_cfg_logits_processor(grammar).grammar
        matcher = LLMatcher(self.tables, source, log_level=0, limits=_LIMITS)
        if matcher.is_error():
            raise GrammarError(f"the grammar does not compile: {matcher.get_error()}")
        return Cursor(self, matcher)

    def text(self, tokens: list[int]) -> str:
        """A character that is only partly written is left out."""
        return str(self.tables.decode_bytes(tokens).decode(errors="ignore"))


class Cursor:
    """One sequence's place in a grammar."""

    def __init__(self, vocabulary: Vocabulary, matcher: LLMatcher) -> None:
        self._vocabulary, self._matcher = vocabulary, matcher

    @property
    def may_end(self) -> bool:
        return self._matcher.is_accepting()

    def allows(self, token: int) -> bool:
        """One entry of `mask`, at a small part of its cost."""
        if token in self._vocabulary.endings:
            return self.may_end
        return token < self._vocabulary.tables.vocab_size and self._matcher.validate_tokens([token]) == 1

    def mask(self, size: int) -> Tensor:
        """Which of `size` tokens may come next. A model may have more or fewer than its tokenizer."""
        bits = numpy.frombuffer(self._matcher.compute_bitmask(), dtype=numpy.uint8)
        self._check()
        allowed = torch.from_numpy(numpy.unpackbits(bits, count=size, bitorder="little").view(bool))
        allowed[[token for token in self._vocabulary.endings if token < size]] = self.may_end
        return allowed

    def forced(self) -> list[int]:
        return self._matcher.compute_ff_tokens()

    def take(self, tokens: Sequence[int]) -> bool:
        """Whether the grammar had room for all of them."""
        taken = self._matcher.try_consume_tokens(list(tokens))
        self._check()
        return taken == len(tokens)

    def take_text(self, text: str) -> bool:
        return self.take(self._vocabulary.tables.greedy_tokenize(text))

    def reset(self) -> None:
        self._matcher.reset()

    def _check(self) -> None:
        if self._matcher.is_error():
            raise GrammarError(f"the mask failed: {self._matcher.get_error().partition('<state>')[0]}")
