"""One stream of examples from several sources, for a stretch of a stage."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from guardagent.errors import GuardAgentError
from guardagent.training.corpus import own
from guardagent.training.corpus.draw import seeded
from guardagent.training.corpus.questions import question_families
from guardagent.training.corpus.tasks import agent_families
from guardagent.training.example import Family
from guardagent.training.library import Library
from guardagent.training.packing import Packer, Tree
from guardagent.training.recipe import StageName

PART_ROWS = 512
_SIMPLE_UNTIL = 0.15  # of the supervised stage; the share of simple examples falls from all to none
_PATIENCE = 2000  # families in a row that give nothing, before a source is given up


@dataclass(frozen=True)
class Part:
    """A stretch of a stage's rows. It has its own seed, so the rows do not depend on how many cores work."""

    stage: StageName
    held_out: bool
    total: int
    start: int

    @property
    def rows(self) -> int:
        return min(PART_ROWS, self.total - self.start)


class Blend:
    """Draws from whichever source is furthest behind its share, so the shares hold in every stretch."""

    def __init__(self, library: Library, tokenizer: Any, part: Part) -> None:
        self.library, self.stage, self.part = library, part.stage, part
        self.packer = Packer(tokenizer, library.recipe.width, preference=part.stage == "preference")
        self.draw = seeded(f"{library.recipe.seed} {part.stage} {part.start}", part.held_out)
        self.tokens = Counter[str]()

    def trees(self) -> Iterator[Tree]:
        owed = dict.fromkeys(self.library.shares(self.stage, 0), 0.0)
        streams = {name: self._families(name) for name in owed}
        while True:
            name = max(owed, key=owed.__getitem__)
            trees = next(filter(None, map(self.packer.trees, islice(streams[name], _PATIENCE))), None)
            if trees is None:
                raise GuardAgentError(
                    f"the source {name!r} gives nothing for the {self.stage} stage: its examples are "
                    f"longer than a row's {self.packer.width} tokens, or have no rejected answer"
                )
            size = sum(tree.size for tree in trees)
            for source, share in self.library.shares(self.stage, self._progress()).items():
                owed[source] += size * (share - (source == name))
            self.tokens[name] += size
            yield from trees

    def _families(self, name: str) -> Iterator[Family]:
        library, part = self.library, self.part
        if name == "agent":
            return agent_families(self.draw, self._simple)
        if name == "questions":
            return question_families(self.draw, self._simple)
        if name == "policy" and library.sources.policy:
            return own.policy_families(self.draw, library.sources.policy)
        # The parts deal one stream among them, so every family comes up equally often.
        passes = library.passes(name, seeded(f"{library.recipe.seed} {part.stage}", part.held_out))
        return islice(passes, part.start // PART_ROWS, None, math.ceil(part.total / PART_ROWS))

    def _progress(self) -> float:
        return (self.part.start + self.tokens.total() / self.packer.width) / self.part.total

    def _simple(self) -> bool:
        lora = self.library.recipe.lora
        curriculum = self.stage == "supervised" and not self.draw.held_out and not (lora and lora.start_from)
        return curriculum and self.draw.random() * _SIMPLE_UNTIL > self._progress()
