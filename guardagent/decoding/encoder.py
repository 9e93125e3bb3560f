"""From a chat to its tokens, without tokenising again the turns that were seen before."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from guardagent.decoding.prompt import Message, control_tokens, render


class Encoder:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer, self._control = tokenizer, control_tokens(tokenizer)
        self._seams = re.compile(f"(?={'|'.join(map(re.escape, _seams(tokenizer))) or '(?!)'})")
        self._piece = lru_cache(maxsize=1024)(
            lambda text: tokenizer.encode(text, add_special_tokens=False, verbose=False)
        )

    def prompt(self, chat: Sequence[Message]) -> list[int]:
        return self.encode(render(self._tokenizer, chat, self._control))

    def encode(self, text: str) -> list[int]:
        return list(chain.from_iterable(map(self._piece, self._seams.split(text))))


def _seams(tokenizer: Any) -> list[str]:
    """The special tokens before which the tokenizer always cuts, whatever stands on their left."""
    if tokenizer.split_special_tokens:
        return []
    added = tokenizer.added_tokens_decoder.values()
    # One that begins as another goes on could be swallowed by it.
    inner = {character for token in added for character in token.content[1:]}
    return [
        token.content
        for token in added
        if token.special
        and not (token.lstrip or token.single_word or token.normalized or token.content[0] in inner)
    ]
