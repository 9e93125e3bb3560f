"""From a recipe and its sources to the folder of rows that training reads."""

import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

import numpy
import torch
from accelerate import PartialState
from tqdm import tqdm

from guardagent.aikon.loading import load_tokenizer
from guardagent.training.blend import PART_ROWS, Blend, Part
from guardagent.training.library import Library, Sources
from guardagent.training.packing import pack
from guardagent.training.prepared import rows_path, write_rows
from guardagent.training.recipe import Recipe, StageName
from guardagent.training.workers import in_workers

_ROWS_FOR_A_WORKER = 1024  # fewer would not repay its start
_MOST_WORKERS = 16


@dataclass(frozen=True)
class Summary:
    stage: StageName
    tokens: Mapping[str, int]  # by source
    too_long: int


def prepare(recipe: Recipe, sources: Sources, folder: Path) -> list[Summary]:
    library = Library(recipe, sources, folder)
    tokenizer = load_tokenizer(recipe.base)
    parts = [
        Part(name, held_out, total, start)
        for name, stage in recipe.stages.items()
        for held_out, total in ((True, recipe.held_out_rows), (False, stage.rows))
        for start in range(0, total, PART_ROWS)
    ]
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, sum(part.rows for part in parts) // _ROWS_FOR_A_WORKER)
    workers = 1 if sources.policy else workers  # its compiled code cannot be sent to another process
    summaries = []
    made = in_workers(partial(_make, library, tokenizer), parts, workers)
    progress = tqdm(zip(parts, made, strict=True), "preparing", len(parts), leave=False, disable=None)
    for (name, held_out), group in groupby(progress, key=lambda done: (done[0].stage, done[0].held_out)):
        rows, tokens, too_long = zip(*(result for _, result in group), strict=True)
        columns = {key: torch.from_numpy(numpy.concatenate([part[key] for part in rows])) for key in rows[0]}
        write_rows(rows_path(folder, name, held_out), columns, tokenizer, recipe.stages[name])
        summaries += [] if held_out else [Summary(name, sum(tokens, Counter()), sum(too_long))]
    return summaries


def _make(library: Library, tokenizer: Any, part: Part) -> tuple[dict[str, Any], Counter[str], int]:
    blend = Blend(library, tokenizer, part)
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
