"""The folder of prepared rows: all that training reads, besides the base model."""

import hashlib
import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch.utils.data import StackDataset

from guardagent.errors import GuardAgentError
from guardagent.training.packing import Row
from guardagent.training.recipe import Stage

_VERSION = 1


def rows_path(folder: Path, stage: str, held_out: bool = False) -> Path:
    return folder / f"{stage}{'.held-out' if held_out else ''}.safetensors"


def write_rows(path: Path, rows: Row, tokenizer: Any, stage: Stage) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    metadata = {"version": str(_VERSION), "vocabulary": _fingerprint(tokenizer), "mix": _mix(stage)}
    save_file(rows, unfinished, metadata)
    unfinished.replace(path)


def read_rows(path: Path, tokenizer: Any, stage: Stage) -> Row:
    """Each tensor is rows × width."""
    try:
        with safe_open(path, "pt") as file:
            metadata = file.metadata() or {}
            if metadata.get("version") != str(_VERSION):
                raise GuardAgentError(
                    f"{path} was not prepared by this version of guardagent: prepare it again"
                )
            if metadata["vocabulary"] != _fingerprint(tokenizer):
                raise GuardAgentError(f"{path} was prepared for a model with another tokenizer")
            if metadata["mix"] != _mix(stage):
                raise GuardAgentError(f"{path} was prepared with another mix: prepare this recipe again")
            return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (OSError, SafetensorError) as error:
        raise GuardAgentError(f"cannot read {path} ({error}): run guardagent prepare") from error


def as_dataset(rows: Row, limit: int | None = None) -> Any:
    columns: dict[str, Any] = {name: column[:limit] for name, column in rows.items()}
    return StackDataset(**columns)


def _mix(stage: Stage) -> str:
    return json.dumps(stage.mix, sort_keys=True)


def _fingerprint(tokenizer: Any) -> str:
    return hashlib.sha256(json.dumps(tokenizer.get_vocab(), sort_keys=True).encode()).hexdigest()
