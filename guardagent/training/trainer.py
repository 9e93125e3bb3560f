"""A run: the recipe's stages in order, each on transformers' Trainer, and each resumable."""

import json
import math
from pathlib import Path
from typing import Any, cast

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from transformers import Trainer, TrainingArguments

from guardagent.aikon.loading import load_tokenizer
from guardagent.errors import GuardAgentError
from guardagent.files import read_text
from guardagent.training import objective, trainable
from guardagent.training.curves import write_curves
from guardagent.training.packing import Row
from guardagent.training.prepared import as_dataset, read_rows, rows_path
from guardagent.training.recipe import Recipe, StageName

_WARM_UP_STEPS = 40
_DECAY_SHARE = 0.5  # the rate is constant before that, so a run can be lengthened by raising `rows`


def train(recipe: Recipe, data: Path, out: Path) -> Path:
    """Trains on the rows in `data`, going on from any checkpoints in `out`. Returns the model's folder."""
    tokenizer = load_tokenizer(recipe.base)
    rows = {
        name: [read_rows(rows_path(data, name, held_out), tokenizer, stage) for held_out in (False, True)]
        for name, stage in recipe.stages.items()
    }
    for name, (training, _) in rows.items():
        count, width = training["tokens"].shape
        if count < recipe.stages[name].rows or width != recipe.width:
            raise GuardAgentError(
                f"{data} holds {count} {name} rows of {width} tokens: prepare this recipe again"
            )
    _refuse_another_run(recipe, out)
    model = trainable.build(recipe)
    histories: dict[str, list[dict[str, float]]] = {}
    for name, (training, held_out) in rows.items():
        trainer = RowTrainer(model, recipe, name, out / name)
        if trainer.is_world_process_zero():
            (out / "recipe.json").write_text(recipe.model_dump_json(indent=2), encoding="utf-8")
        trainer.run(training, held_out)
        histories[name] = trainer.state.log_history
        if trainer.is_world_process_zero():
            trainable.save(model, tokenizer, out / "model")
            write_curves(histories, out)
        trainer.accelerator.wait_for_everyone()
    return out / "model"


def _refuse_another_run(recipe: Recipe, out: Path) -> None:
    if not any(out.glob("*/checkpoint-*")):
        return
    earlier, now = json.loads(read_text(out / "recipe.json")), recipe.model_dump(mode="json")
    changed = [
        key for key in ("version", "base", "seed", "rejection", "lora") if earlier.get(key) != now[key]
    ]
    # A later stage's checkpoint holds all the trained weights, and would undo a change before it.
    started = [name for name in earlier["stages"] if any((out / name).glob("checkpoint-*"))]
    if any(earlier["stages"][name] != now["stages"].get(name) for name in started[:-1]) or (
        started[: len(recipe.stages)] != list(recipe.stages)[: len(started)]
    ):
        changed.append("stages")
    if changed:
        raise GuardAgentError(f"{out} holds a run with another {' and '.join(changed)}: choose another --out")


class RowTrainer(Trainer):
    """One stage. It ends on the checkpoint with the lowest held-out loss."""

    def __init__(self, model: Any, recipe: Recipe, name: StageName, folder: Path) -> None:
        self.recipe, self.name, self.folder = recipe, name, folder
        stage = recipe.stages[name]
        arguments = TrainingArguments(
            output_dir=str(folder),
            num_train_epochs=1,
            per_device_train_batch_size=stage.batch,
            per_device_eval_batch_size=stage.batch,
            train_sampling_strategy="sequential",  # the rows were prepared in the order of the curriculum
            learning_rate=stage.learning_rate,
            weight_decay=stage.weight_decay,
            adam_beta2=0.98,
            use_cpu=not torch.accelerator.is_available(),
            seed=recipe.seed,
            logging_steps=max(recipe.checkpoint_every // 8, 1),
            eval_strategy="steps",
            eval_steps=recipe.checkpoint_every,
            save_steps=recipe.checkpoint_every,
            save_total_limit=2,
            load_best_model_at_end=True,
            prediction_loss_only=True,
            remove_unused_columns=False,
            ddp_find_unused_parameters=False,
            report_to="none",
            # Each of these two would otherwise wait for the device at every step.
            logging_nan_inf_filter=False,
            accelerator_config={"non_blocking": torch.accelerator.is_available()},
        )
        super().__init__(model, arguments, data_collator=torch.utils.data.default_collate, eval_dataset=[])
        self.model_accepts_loss_kwargs = False

    def run(self, training: Row, held_out: Row) -> None:
        training = {name: column[: self.recipe.stages[self.name].rows] for name, column in training.items()}
        if self.name == "preference":
            training["reference"] = self._reference(training, self.folder / "reference.safetensors")
            held_out["reference"] = self._reference(held_out, self.folder / "reference.held-out.safetensors")
        self.train_dataset, self.eval_dataset = as_dataset(training), as_dataset(held_out)
        # The state is written last, so a checkpoint without it was interrupted.
        saved = [state.parent for state in self.folder.glob("checkpoint-*/trainer_state.json")]
        latest = max(saved, key=lambda path: int(path.name.rpartition("-")[2]), default=None)
        self.train(resume_from_checkpoint=str(latest) if latest else None)

    def _save(self, output_dir: str | None = None, state_dict: Any = None) -> None:
        # PEFT would otherwise ask the hub about the base model at every checkpoint.
        options = {"save_embedding_layers": False} if self.recipe.lora else {}
        cast(Any, self.model).save_pretrained(output_dir, state_dict=state_dict, **options)

    def create_scheduler(self, num_training_steps: int, optimizer: Any = None) -> Any:
        self.args.lr_scheduler_type = "warmup_stable_decay"
        self.args.warmup_steps = min(_WARM_UP_STEPS, num_training_steps // 10)
        decay = math.ceil(num_training_steps * _DECAY_SHARE)
        self.args.lr_scheduler_kwargs = {"num_decay_steps": decay, "decay_type": "linear"}
        return super().create_scheduler(num_training_steps, optimizer)

    def compute_loss(self, model: Any, inputs: Any, *_: Any, **__: Any) -> Tensor:
        scores = self._score(model, inputs)
        if self.name == "preference":
            return objective.preference_loss(scores, inputs, self.recipe.preference_beta)
        return objective.answer_loss(scores)

    def _score(self, model: Any, batch: Row) -> objective.Scores:
        dtype = getattr(torch, self.recipe.precision)
        return objective.score(model, batch, dtype, compiled=self.recipe.compile)

    @torch.no_grad()
    def prediction_step(self, model: Any, inputs: Any, *_: Any, **__: Any) -> tuple[Tensor, None, None]:
        return self.compute_loss(model, self._prepare_inputs(inputs)), None, None

    @torch.no_grad()
    def _reference(self, rows: Row, path: Path) -> Tensor:
        """Margins before the stage's first step, computed once so that no second model is held."""
        done = load_file(path)["margins"] if path.is_file() else torch.empty(0)
        self.accelerator.wait_for_everyone()
        if len(done) == len(rows["tokens"]) and any(self.folder.glob("checkpoint-*")):
            return done
        parts = []
        cast(Any, self.model).eval()
        for batch in torch.utils.data.DataLoader(as_dataset(rows), self.args.train_batch_size):
            batch = self._prepare_inputs(batch)
            parts.append(objective.margins(self._score(self.model, batch), batch).cpu())
        if self.is_world_process_zero():
            save_file({"margins": torch.cat(parts)}, path)
        return torch.cat(parts)
