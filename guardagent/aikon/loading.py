"""One way to load every local model."""

from os import PathLike, fspath

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel, PreTrainedTokenizerBase

from guardagent.errors import GuardAgentError
from guardagent.resources import shipped


def load_model(name_or_path: str | PathLike[str]) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    """A causal model in eval mode on the best device: a hub name, a folder, or "aikon"."""
    source = fspath(shipped("model", "aikon") if name_or_path == "aikon" else name_or_path)
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        model = AutoModelForCausalLM.from_pretrained(
            source, dtype=torch.float32 if device.type == "cpu" else "auto"
        )
        tokenizer = AutoTokenizer.from_pretrained(source)
    except (OSError, ValueError) as error:
        raise GuardAgentError(f"cannot load the model {fspath(name_or_path)!r}: {error}") from error
    return model.to(device).eval(), tokenizer
