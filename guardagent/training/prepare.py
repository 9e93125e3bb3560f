"""From a recipe and its sources to the folder of rows that training reads."""

import json
import math
import os
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from itertools import groupby, islice
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy
import torch
from accelerate import PartialState
from tqdm import tqdm

from guardagent.aikon.loading import load_model, load_tokenizer
from guardagent.errors import GuardAgentError
from guardagent.evaluation.records import json_lines
from guardagent.language.policy import Policy
from guardagent.training.corpus import own
from guardagent.training.corpus.draw import Draw, seeded
from guardagent.training.corpus.public import public_families
from guardagent.training.corpus.questions import question_families
from guardagent.training.corpus.rehearsal import rehearsals
from guardagent.training.corpus.tasks import agent_families
from guardagent.training.example import Example, Family
from guardagent.training.packing import Packer, Tree, pack
from guardagent.training.prepared import rows_path, write_rows
from guardagent.training.recipe import Recipe, StageName

_CHAT_SHARE = (0.005, 0.08)  # of the format stage's tokens, at its start and at its end
_SIMPLE_UNTIL = 0.15  # of the supervised stage; the share of simple examples falls from all to none
_REASONING_SHARE = 0.25  # of the passages, most negation first
_OWN_SHARE = 0.25  # for a source that the user brings and the recipe does not weigh
_REHEARSAL_WEIGHT = 0.25  # at full weight, the noise of sampled text drowns the few tokens that decide
_HELD_OUT_EVERY = 16
_PART_ROWS = 512
_ROWS_FOR_A_WORKER = 1024  # fewer would not repay its start
_MOST_WORKERS = 16
_PATIENCE = 2000  # families in a row that give nothing, before a source is given up


@dataclass(frozen=True)
class Sources:
    text: Path | None = None
    reasoning_text: Path | None = None
    public: Path | None = None
    examples: Path | None = None
    policy: Policy | None = None


@dataclass(frozen=True)
class Summary:
    stage: StageName
    tokens: Mapping[str, int]  # by source
    too_long: int


def prepare(recipe: Recipe, sources: Sources, folder: Path) -> list[Summary]:
    library = _Library(recipe, sources, folder)
    for name in recipe.stages:
        library.check(name)
    for name in recipe.stages:
        library.read(name)
    tokenizer = load_tokenizer(recipe.base)
    parts = [
        _Part(name, held_out, total, start)
        for name, stage in recipe.stages.items()
        for held_out, total in ((True, recipe.held_out_rows), (False, stage.rows))
        for start in range(0, total, _PART_ROWS)
    ]
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, sum(part.rows for part in parts) // _ROWS_FOR_A_WORKER)
    workers = 1 if sources.policy else workers  # its compiled code cannot be sent to another process
    summaries = []
    with ProcessPoolExecutor(max(workers, 1), get_context("spawn")) as pool:
        made = (pool.map if workers > 1 else map)(partial(_make, library, tokenizer), parts)
        progress = tqdm(zip(parts, made, strict=True), "preparing", len(parts), leave=False, disable=None)
        for (name, held_out), group in groupby(progress, key=lambda done: (done[0].stage, done[0].held_out)):
            rows, tokens, too_long = zip(*(result for _, result in group), strict=True)
            columns = {
                key: torch.from_numpy(numpy.concatenate([part[key] for part in rows])) for key in rows[0]
            }
            write_rows(rows_path(folder, name, held_out), columns, tokenizer, recipe.stages[name])
            summaries += [] if held_out else [Summary(name, sum(tokens, Counter()), sum(too_long))]
    return summaries


@dataclass(frozen=True)
class _Part:
    """A stretch of a stage's rows. It has its own seed, so the rows do not depend on how many cores work."""

    stage: StageName
    held_out: bool
    total: int
    start: int

    @property
    def rows(self) -> int:
        return min(_PART_ROWS, self.total - self.start)


def _make(library: "_Library", tokenizer: Any, part: _Part) -> tuple[dict[str, Any], Counter[str], int]:
    blend = _Blend(library, tokenizer, part)
    rows = list(islice(pack(blend.trees(), library.recipe.width), part.rows))
    columns = {key: numpy.stack([row[key].numpy() for row in rows]) for key in rows[0]}
    return columns, blend.tokens, blend.packer.too_long


def prepare_missing(recipe: Recipe, folder: Path) -> None:
    """Prepares the stages that have no rows yet, once however many processes run."""
    with PartialState(cpu=not torch.accelerator.is_available()).main_process_first():
        missing = {
            name: stage for name, stage in recipe.stages.items() if not rows_path(folder, name).exists()
        }
        prepare(recipe.model_copy(update={"stages": missing}), Sources(), folder)


@dataclass(frozen=True)
class _Library:
    """The sources, by name."""

    recipe: Recipe
    sources: Sources
    folder: Path

    def shares(self, stage: StageName, progress: float) -> dict[str, float]:
        if stage in ("foundation", "reasoning"):
            return {"text" if stage == "foundation" else "reasoning_text": 1.0}
        mix: dict[str, float] = {name: share for name, share in self.recipe.stages[stage].mix.items()}  # noqa: C416
        for name in ("public", "examples", "policy"):
            if getattr(self.sources, name):
                mix.setdefault(name, _OWN_SHARE * sum(self.recipe.stages[stage].mix.values()))
        chat = (
            _CHAT_SHARE[0] + min(progress, 1) * (_CHAT_SHARE[1] - _CHAT_SHARE[0]) if stage == "format" else 1
        )
        shares = {name: chat * share / sum(mix.values()) for name, share in mix.items()}
        return shares | ({"text": 1 - chat} if stage == "format" else {})

    def check(self, stage: StageName) -> None:
        for name in self.shares(stage, 0):
            option = "text" if name == "reasoning_text" and not self.sources.reasoning_text else name
            if getattr(self.sources, option, True) is None:
                raise GuardAgentError(f"the {stage} stage needs guardagent prepare --{option}")

    def read(self, stage: StageName) -> None:
        """Once, before the workers start."""
        for name in self.shares(stage, 0):
            getattr(self, name, None)

    def families(self, name: str, draw: Draw, simple: Callable[[], bool], part: _Part) -> Iterator[Family]:
        if name == "agent":
            return agent_families(draw, simple)
        if name == "questions":
            return question_families(draw, simple)
        if name == "policy" and self.sources.policy:
            return own.policy_families(draw, self.sources.policy)
        # The parts deal one stream among them, so every family comes up equally often.
        passes = _passes(seeded(f"{self.recipe.seed} {part.stage}", part.held_out), getattr(self, name))
        return islice(passes, part.start // _PART_ROWS, None, math.ceil(part.total / _PART_ROWS))

    @cached_property
    def text(self) -> list[Family]:
        assert self.sources.text
        return [[Example([], passage, ends=False)] for passage in own.passages(self.sources.text)]

    @cached_property
    def reasoning_text(self) -> list[Family]:
        folder = self.sources.reasoning_text or self.sources.text
        assert folder
        ranked = sorted(own.passages(folder), key=own.negation_density, reverse=True)
        return [
            [Example([], passage, ends=False)]
            for passage in ranked[: int(len(ranked) * _REASONING_SHARE) + 1]
        ]

    @cached_property
    def public(self) -> list[Family]:
        assert self.sources.public
        return public_families(self.sources.public)

    @cached_property
    def examples(self) -> list[Family]:
        assert self.sources.examples
        return own.own_examples(self.sources.examples)

    @cached_property
    def rehearsal(self) -> list[Family]:
        """Sampling takes minutes on a CPU, so the passages are kept."""
        recipe = self.recipe
        path = self.folder / f"rehearsal-v1-{Path(recipe.base).name}-{recipe.seed}-{recipe.rehearsals}.jsonl"
        if not path.is_file():
            written = rehearsals(
                seeded(f"{recipe.seed} rehearsal"), *load_model(recipe.base, dtype=recipe.precision)
            )
            lines = [json.dumps(asdict(example)) for (example,) in islice(written, recipe.rehearsals)]
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_text("\n".join(lines), encoding="utf-8")
        return [[Example(**fields | {"weight": _REHEARSAL_WEIGHT})] for _, fields in json_lines(path)]


def _passes(draw: Draw, families: Sequence[Family]) -> Iterator[Family]:
    """Shuffled passes over one side. The side follows from the content, so all the stages agree on it."""
    side = [f for f in families if (zlib.crc32(repr(f).encode()) % _HELD_OUT_EVERY == 0) == draw.held_out]
    while True:
        yield from draw.shuffled(side or families)  # a handful cannot be split


class _Blend:
    """Draws from whichever source is furthest behind its share, so the shares hold in every stretch."""

    def __init__(self, library: _Library, tokenizer: Any, part: _Part) -> None:
        self.library, self.stage, self.part = library, part.stage, part
        self.packer = Packer(tokenizer, library.recipe.width, preference=part.stage == "preference")
        self.draw = seeded(f"{library.recipe.seed} {part.stage} {part.start}", part.held_out)
        self.tokens = Counter[str]()

    def trees(self) -> Iterator[Tree]:
        owed = dict.fromkeys(self.library.shares(self.stage, 0), 0.0)
        streams = {name: self.library.families(name, self.draw, self._simple, self.part) for name in owed}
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

    def _progress(self) -> float:
        return (self.part.start + self.tokens.total() / self.packer.width) / self.part.total

    def _simple(self) -> bool:
        lora = self.library.recipe.lora
        curriculum = self.stage == "supervised" and not self.draw.held_out and not (lora and lora.start_from)
        return curriculum and self.draw.random() * _SIMPLE_UNTIL > self._progress()
