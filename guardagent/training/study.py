"""The controlled study: one base, data, step count and parameter count, with and without rejection."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import torch
from scipy import stats

from guardagent.aikon.loading import load_model
from guardagent.aikon.rejection import Rejection, RejectionSettings
from guardagent.errors import GuardAgentError
from guardagent.evaluation.choices import ChoiceSet, run_choices
from guardagent.evaluation.journal import Journal, digest
from guardagent.evaluation.local import LocalRespondent
from guardagent.evaluation.public import LOADERS
from guardagent.evaluation.tables import Table
from guardagent.files import read_text
from guardagent.training import objective, trainable
from guardagent.training.prepared import as_dataset, read_rows, rows_path
from guardagent.training.recipe import Recipe
from guardagent.training.trainer import train
from guardagent.training.workers import in_workers

CONTROL = "control"
_SETS = ("scone", "logicbench", "isarcasmeval")


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: tuple[float, float]  # 95%, by Student's t over the seeds


@dataclass(frozen=True)
class Arm:
    name: str
    parameters: int
    runs: list[dict[str, float]]  # one for each seed
    measures: dict[str, Estimate]
    differences: dict[str, Estimate]  # from the control, paired by seed


@dataclass(frozen=True)
class Study:
    recipe: Recipe
    data: Path
    out: Path
    seeds: int = 3
    public: Path | None = None
    limit: int | None = None  # questions of each public set
    jobs: int = 1  # runs at a time

    def run(self, variants: Sequence[RejectionSettings] = ()) -> list[Arm]:
        """Trains every arm with every seed. Finished runs are kept, so an interrupted study goes on."""
        recipes = matched_arms(self.recipe, variants)
        sets = [LOADERS[name](self.public) for name in _SETS] if self.public else []
        seeded = [
            recipe.model_copy(update={"seed": recipe.seed + n})
            for n in range(self.seeds)
            for recipe in recipes.values()
        ]
        scores = list(in_workers(partial(self._one, sets), seeded, self.jobs))
        arms: list[Arm] = []
        for place, (name, recipe) in enumerate(recipes.items()):
            runs = scores[place :: len(recipes)]
            control = arms[0].runs if arms else runs
            arms.append(
                Arm(
                    name,
                    trainable.trained_parameters(trainable.build(recipe)),
                    runs,
                    {key: estimate([run[key] for run in runs]) for key in runs[0]},
                    {
                        key: estimate([a[key] - b[key] for a, b in zip(runs, control, strict=True)])
                        for key in runs[0]
                    },
                )
            )
        return arms

    def _one(self, sets: Sequence[ChoiceSet], recipe: Recipe) -> dict[str, float]:
        folder = self.out / digest(recipe, self.data.resolve())[:12]
        scored = folder / f"scores-v1-{digest([choices.name for choices in sets], self.limit)[:6]}.json"
        if not scored.is_file():
            torch.compiler.reset()  # the compiled code of earlier runs would use up the compiler's allowance
            with redirect_stdout(sys.stderr):  # the Trainer prints its losses
                trained = train(recipe, self.data, folder)
            scored.write_text(json.dumps(self._score(recipe, trained, sets)), encoding="utf-8")
        scores: dict[str, float] = json.loads(read_text(scored))
        return scores

    @torch.inference_mode()
    def _score(self, recipe: Recipe, folder: Path, sets: Sequence[ChoiceSet]) -> dict[str, float]:
        model, tokenizer = load_model(folder, dtype=recipe.precision)
        stage = "supervised" if "supervised" in recipe.stages else next(iter(recipe.stages))
        rows = read_rows(rows_path(self.data, stage, held_out=True), tokenizer, recipe.stages[stage])
        losses = []
        for batch in torch.utils.data.DataLoader(as_dataset(rows), recipe.stages[stage].batch):
            batch = {name: column.to(model.device) for name, column in batch.items()}
            losses.append(objective.answer_loss(objective.score(model, batch, model.dtype)).item())
        scores = {"held-out loss": fmean(losses)}
        for choices in sets:
            result = run_choices(
                LocalRespondent(str(folder), model, tokenizer), choices, Journal(), limit=self.limit
            )
            scores[f"{choices.name}, balanced"] = result.balanced_accuracy
            scores |= {} if result.f1 is None else {f"{choices.name}, F1": result.f1}
        return scores


def matched_arms(recipe: Recipe, variants: Sequence[RejectionSettings]) -> Mapping[str, Recipe]:
    """Each arm spends on LoRA rank whatever its layers have fewer of than the largest arm's."""
    if not (recipe.rejection and recipe.lora):
        raise GuardAgentError("the study needs a recipe with both rejection and lora")
    hidden = trainable.build(recipe).config.hidden_size
    sizes: dict[RejectionSettings | None, int] = {None: 0}
    for settings in (recipe.rejection, *variants):
        sizes[settings] = len(settings.layers) * trainable.trained_parameters(
            Rejection(hidden, settings, slot=0)
        )
    return {
        _name(settings): recipe.model_copy(
            update={
                "rejection": settings,
                "lora": recipe.lora.model_copy(update={"extra_parameters": max(sizes.values()) - size}),
            }
        )
        for settings, size in sizes.items()
    }


def _name(settings: RejectionSettings | None) -> str:
    if settings is None:
        return CONTROL
    experts = f"{settings.active} of {settings.experts} experts"
    return f"{settings.source} at {list(settings.layers)}, {experts}, key {settings.key_size}"


def estimate(values: Sequence[float]) -> Estimate:
    mean, margin = fmean(values), float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
    return Estimate(mean, (mean - margin, mean + margin))


def study_table(arms: Sequence[Arm]) -> Table:
    def cell(found: Estimate, sign: str = "") -> str:
        return f"{found.mean:{sign}.3f} ± {found.interval[1] - found.mean:.3f}"

    rows = []
    for arm in arms:
        rows.append([arm.name, f"{arm.parameters:,}", *map(cell, arm.measures.values())])
        if arm.name != CONTROL:
            rows.append(["  less the control", "", *(cell(found, "+") for found in arm.differences.values())])
    note = f"Means and 95% intervals over {len(arms[0].runs)} seeds. Differences are paired by seed."
    return Table("Rejection against its control", ["Arm", "Trained", *arms[0].measures], rows, [note])
