"""Grammars over a model's tokens, through Outlines' llguidance backend."""

from copy import deepcopy
from functools import lru_cache, partial
from typing import Any, TypeAlias, TypeVar

import numpy
import outlines
from llguidance import LLMatcher, LLParserLimits
from numpy.typing import NDArray
from outlines.backends.llguidance import LLGuidanceBackend

from guardagent.errors import GuardAgentError

T = TypeVar("T")
TokenMask: TypeAlias = NDArray[numpy.bool_]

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
        # Outlines sets the padding side and the padding token of the tokenizer that it is given.
        backend = LLGuidanceBackend(outlines.from_transformers(model, deepcopy(tokenizer)))
        self.tables = backend.llg_tokenizer
        self._compiled = lru_cache(maxsize=256)(partial(_compile, backend))
        further = model.generation_config.eos_token_id or []
        self.endings = {tokenizer.eos_token_id, *([further] if isinstance(further, int) else further)}

    def start(self, grammar: str) -> "Cursor":
        return Cursor(self, self._compiled(grammar).deep_copy())

    def forget(self) -> None:
        """Frees the compiled grammars."""
        self._compiled.cache_clear()

    def text(self, tokens: list[int]) -> str:
        """A character that is only partly written is left out."""
        return str(self.tables.decode_bytes(tokens).decode(errors="ignore"))


def _compile(backend: LLGuidanceBackend, grammar: str) -> LLMatcher:
    source = backend.get_cfg_logits_processor(grammar).grammar
    matcher = LLMatcher(backend.llg_tokenizer, source, log_level=0, limits=_LIMITS)
    if matcher.is_error():
        raise GrammarError(f"the grammar does not compile: {matcher.get_error()}")
    return matcher


class Cursor:
    """One sequence's place in a grammar."""

    def __init__(self, vocabulary: Vocabulary, matcher: LLMatcher) -> None:
        self._vocabulary, self._matcher = vocabulary, matcher

    @property
    def may_end(self) -> bool:
        return self._checked(self._matcher.is_accepting())

    def allows(self, token: int) -> bool:
        """One entry of `mask`, at a small part of its cost."""
        if token in self._vocabulary.endings:
            return self.may_end
        known = token < self._vocabulary.tables.vocab_size
        return known and self._checked(self._matcher.validate_tokens([token])) == 1

    def mask(self, size: int) -> TokenMask:
        """Which of `size` tokens may come next. A model may have more or fewer than its tokenizer."""
        bits = numpy.frombuffer(self._checked(self._matcher.compute_bitmask()), dtype=numpy.uint8)
        allowed = numpy.unpackbits(bits, count=size, bitorder="little").view(numpy.bool_)
        allowed[[token for token in self._vocabulary.endings if token < size]] = self.may_end
        return allowed

    def forced(self) -> list[int]:
        return self._checked(self._matcher.compute_ff_tokens())

    def take(self, tokens: list[int]) -> bool:
        """Whether the grammar had room for all of them."""
        return self._checked(self._matcher.try_consume_tokens(tokens)) == len(tokens)

    def take_text(self, text: str) -> bool:
        return self.take(self._vocabulary.tables.greedy_tokenize(text))

    def reset(self) -> None:
        self._checked(self._matcher.reset())

    def _checked(self, result: T) -> T:
        """A matcher that has failed raises nothing, and answers as if it refused."""
        if self._matcher.is_error():
            self._vocabulary.forget()  # copies share a lexer, which may be what has failed
            raise GrammarError(f"the mask failed: {self._matcher.get_error().partition('<state>')[0]}")
        return result
