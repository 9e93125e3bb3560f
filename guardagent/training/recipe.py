"""The settings of a run, read from one YAML file."""

from pathlib import Path
from typing import Literal, Self, TypeAlias, get_args

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

from guardagent.aikon.rejection import RejectionSettings
from guardagent.errors import GuardAgentError
from guardagent.evaluation.records import checked, read_document
from guardagent.resources import shipped

StageName: TypeAlias = Literal["foundation", "reasoning", "format", "supervised", "preference"]
STAGES: tuple[StageName, ...] = get_args(StageName)
Source: TypeAlias = Literal["agent", "questions", "public", "rehearsal", "examples", "policy"]


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Lora(Settings):
    rank: PositiveInt = 16
    first_layer: NonNegativeInt = 0  # the backward pass stops here
    extra_parameters: NonNegativeInt = 0  # spent on higher ranks; the study's control uses it
    start_from: str | None = None  # trained weights of the same shape: a folder, or "aikon"
    start_scale: PositiveFloat = 1.0  # below 1, their change to the base is shrunk first


class Stage(Settings):
    rows: PositiveInt  # how many to prepare and train on; each holds `width` tokens
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat = 0.0
    batch: PositiveInt = 2  # rows in a step, on each device
    mix: dict[Source, PositiveFloat] = Field(
        {"agent": 1.0, "questions": 1.0}, min_length=1
    )  # shares of the chat tokens


class Recipe(Settings):
    version: Literal[1] = 1
    base: str
    seed: NonNegativeInt = 0
    width: int = Field(384, ge=64, le=8192)
    precision: Literal["bfloat16", "float32"] = "bfloat16"
    compile: bool = False
    rejection: RejectionSettings | None = None
    lora: Lora | None = None  # without it, all the weights are trained
    preference_beta: PositiveFloat = 0.1
    rehearsals: PositiveInt = 1280  # how many passages the base model writes for that source
    held_out_rows: PositiveInt = 32
    checkpoint_every: PositiveInt = 200  # steps
    stages: dict[StageName, Stage] = Field(min_length=1)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for name in STAGES:
            if name in self.stages:
                self.stages[name] = self.stages.pop(name)
        return self


def load_recipe(name_or_path: str) -> Recipe:
    """A recipe file, or one of those in model/ by its name."""
    bundled = {path.stem: path for path in sorted(shipped("model").glob("*.yaml"))}
    path = bundled.get(name_or_path, Path(name_or_path))
    if not path.exists():
        raise GuardAgentError(
            f"there is no recipe {name_or_path!r}: give a file, or one of {', '.join(bundled)}"
        )
    return checked(Recipe, read_document(path), path)
