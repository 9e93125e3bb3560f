"""Examples as rows of tokens in which a shared beginning is computed once.

A row is a tree of tokens in depth-first order. Token j is an ancestor of token i if j <= i < ends[j], and a
token attends only to its ancestors, so each example sees exactly what it would see alone.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count, pairwise
from os.path import commonprefix
from typing import Any, NamedTuple, TypeAlias

import torch
from torch import Tensor

from guardagent.decoding.prompt import render
from guardagent.training.example import Example, Family

# Each is a vector of the row's width. `weights` is up to 1 on a token to learn, and -1 on a rejected one.
# `pairs` numbers the row's preference pairs from 1.
Row: TypeAlias = dict[str, Tensor]

_PAIR = 1 << 24  # above any token id: its multiples keep the answers of different pairs apart
_OPEN_ROWS = 8  # more would fill rows better, and blur the order of the examples


class Path(NamedTuple):
    """One example, from the root of the tree to its last token."""

    tokens: tuple[int, ...]
    answer_from: int
    weight: float = 1.0


def encode(tokenizer: Any, example: Example, pair: int = 0) -> list[Path]:
    """The paths of the answer and its verdicts or, with a `pair` number, of both answers."""
    text = render(tokenizer, example.messages) if example.messages else ""
    encoded = tokenizer(text, add_special_tokens=False, verbose=False)
    prompt = encoded.input_ids
    paths = []
    answers = {1.0: example.answer, -1.0: example.rejected} if pair else {example.weight: example.answer}
    for weight, words in answers.items():
        answer = tokenizer.encode(words, add_special_tokens=False) + [tokenizer.eos_token_id] * example.ends
        paths.append(
            Path((*prompt, *(token + pair * _PAIR for token in answer)), max(len(prompt), 1), weight)
        )
    for candidate, allowed in {} if pair else example.verdicts.items():
        start = text.rfind(example.messages[-1]["content"])
        if named := re.compile(rf"\b{re.escape(candidate)}\b").search(text, start):
            # Only the token after a number shows that it has ended.
            cut = encoded.char_to_token(named.end() - (not candidate[-1].isdigit())) + 1
            verdict = tokenizer.encode(" allowed" if allowed else " forbidden", add_special_tokens=False)[0]
            paths.append(Path((*prompt[:cut], verdict), cut))
    return paths


@dataclass
class Tree:
    paths: list[Path] = field(default_factory=list)
    size: int = 0

    def size_with(self, other: "Tree") -> int:
        """Exact if `other` is one path, and otherwise an upper bound."""
        shared = max((_shared(path, other.paths[0]) for path in self.paths), default=0)
        return self.size + other.size - shared

    def absorb(self, other: "Tree", width: int) -> bool:
        size = self.size_with(other)
        if size <= width:
            self.paths, self.size = self.paths + other.paths, size
        return size <= width


@dataclass
class Packer:
    """Turns families into trees that each fit a row."""

    tokenizer: Any
    width: int
    preference: bool = False
    too_long: int = 0  # how many examples were left out
    _pairs: Iterator[int] = field(default_factory=lambda: count(1))

    def trees(self, family: Family) -> list[Tree]:
        trees: list[Tree] = []
        for example in family:
            if self.preference and example.rejected is None:
                continue
            for tree in self._pieces(example, next(self._pairs) if self.preference else 0):
                if not (trees and trees[-1].absorb(tree, self.width)):
                    trees.append(tree)
        return trees

    def _pieces(self, example: Example, pair: int) -> Iterator[Tree]:
        paths = encode(self.tokenizer, example, pair)
        size = sum(len(path.tokens) for path in paths) - sum(
            _shared(*both) for both in pairwise(sorted(paths))
        )
        if not example.messages:  # plain text can be cut anywhere
            pieces = [paths[0].tokens[at : at + self.width] for at in range(0, size - 1, self.width)]
            yield from (Tree([Path(piece, 1, example.weight)], len(piece)) for piece in pieces)
        elif size <= self.width:
            yield Tree(paths, size)
        else:
            self.too_long += 1


def pack(trees: Iterable[Tree], width: int) -> Iterator[Row]:
    open_rows: list[Tree] = []
    for tree in trees:
        # A repeated example goes to another row, where it is learnt again.
        if not any(row.size_with(tree) > row.size and row.absorb(tree, width) for row in open_rows):
            open_rows.append(tree)
        if len(open_rows) > _OPEN_ROWS:
            fullest = max(range(len(open_rows)), key=lambda at: open_rows[at].size)
            yield lay_out(open_rows.pop(fullest).paths, width)
    yield from (lay_out(row.paths, width) for row in open_rows)


def _shared(first: Path, second: Path) -> int:
    return len(commonprefix([first.tokens, second.tokens]))  # noqa: RUF071


def lay_out(paths: list[Path], width: int) -> Row:
    tokens: list[int] = []
    ends, weights = list(range(1, width + 1)), [0.0] * width
    branch: list[int] = []  # where the previous path's tokens are
    previous = Path((), 0)
    for path in sorted(paths):
        shared = _shared(previous, path)
        branch[shared:] = range(len(tokens), len(tokens) + len(path.tokens) - shared)
        tokens += path.tokens[shared:]
        for at in branch:
            ends[at] = len(tokens)
        for at in branch[path.answer_from :]:
            # What both answers of a pair begin with cancels out. What several examples share is learnt once.
            weights[at] = min(weights[at] + path.weight, 1)
        previous = path
    marked = torch.tensor(tokens + [0] * (width - len(tokens)))
    return {
        "tokens": (marked % _PAIR).int(),
        "ends": torch.tensor(ends, dtype=torch.int16),
        "weights": torch.tensor(weights, dtype=torch.float16),
        "pairs": torch.cat([marked.new_zeros(1), marked // _PAIR]).unique(return_inverse=True)[1][1:].short(),
    }
