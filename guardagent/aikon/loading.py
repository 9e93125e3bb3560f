"""One way to load every local model."""

from os import PathLike, fspath
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from guardagent.aikon.model import add_rejection, saved_settings
from guardagent.errors import GuardAgentError
from guardagent.resources import shipped

_UNLOADABLE = (OSError, ValueError, SafetensorError)


def load_model(
    name_or_path: str | PathLike[str], *, dtype: torch.dtype | str | None = None, base: str | None = None
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """A causal model in eval mode on the best device: a hub name, a folder, or "aikon" for the shipped one.

    `dtype` defaults to float32 on a CPU and to the saved type elsewhere. A LoRA folder is merged into the
    base model that it names, or into `base`.
    """
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    dtype = dtype or (torch.float32 if device.type == "cpu" else "auto")
    source = model_folder(name_or_path)
    if (source / "adapter_config.json").is_file():
        model, tokenizer = _load_adapted(source, dtype, base)
    else:
        name = fspath(source if name_or_path == "aikon" else name_or_path)
        tokenizer, model = load_tokenizer(name), load_weights(name, dtype)
    return model.to(device).eval(), tokenizer


def model_folder(name_or_path: str | PathLike[str]) -> Path:
    return shipped("model", "aikon") if name_or_path == "aikon" else Path(name_or_path)


def load_weights(name: str, dtype: torch.dtype | str) -> Any:
    try:
        # On a GPU, transformers would otherwise download kernels, which fails offline.
        return AutoModelForCausalLM.from_pretrained(name, dtype=dtype, use_kernels=False)
    except _UNLOADABLE as error:
        raise _unloadable(name, error) from error


def load_tokenizer(name: str) -> Any:
    try:
        return AutoTokenizer.from_pretrained(name)
    except _UNLOADABLE as error:
        raise _unloadable(name, error) from error


def _load_adapted(folder: Path, dtype: torch.dtype | str, base: str | None) -> tuple[Any, Any]:
    from peft import PeftConfig, PeftModel

    try:
        base = base or str(PeftConfig.from_pretrained(fspath(folder)).base_model_name_or_path)
        model = load_weights(base, dtype)
        if (folder / "config.json").is_file():
            config = AutoConfig.from_pretrained(folder)
            if hasattr(config, "rejection"):
                add_rejection(model, saved_settings(config))
        merged = PeftModel.from_pretrained(model, folder, torch_device="cpu").merge_and_unload()
    except (*_UNLOADABLE, RuntimeError) as error:  # RuntimeError: the weights are of another shape
        raise _unloadable(fspath(folder), error) from error
    return merged, load_tokenizer(fspath(folder) if (folder / "tokenizer_config.json").is_file() else base)


def _unloadable(name: str, error: Exception) -> GuardAgentError:
    cause = str(error).strip().partition("\n")[0]
    return GuardAgentError(
        f"cannot load the model {name!r} (give a Hugging Face name, a folder or aikon): {cause}"
    )
