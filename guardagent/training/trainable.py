"""From a recipe to a model that is ready to train, and from there to a folder that `load_model` reads."""

from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors import SafetensorError
from safetensors.torch import load_file
from transformers import set_seed

from guardagent.aikon.loading import load_weights, model_folder
from guardagent.aikon.model import add_rejection
from guardagent.aikon.rejection import Rejection
from guardagent.errors import GuardAgentError
from guardagent.training.attention import BLOCKWISE, SPARSE
from guardagent.training.lora import MergedLinear
from guardagent.training.recipe import Lora, Recipe

_PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]


def build(recipe: Recipe) -> Any:
    """Frozen weights are held in the recipe's precision, and trained ones in float32."""
    set_seed(recipe.seed)
    model = load_weights(recipe.base, recipe.precision if recipe.lora else "float32")
    if not hasattr(getattr(model, "model", None), "layers"):
        raise GuardAgentError(
            f"the trainer takes Llama-family and Qwen models, not {model.config.model_type!r}"
        )
    if not torch.accelerator.is_available():
        model.set_attn_implementation(BLOCKWISE)
    elif recipe.compile and torch.cuda.is_available():
        model.set_attn_implementation(SPARSE)
    if recipe.rejection:
        add_rejection(model, recipe.rejection)
    layers = model.model.layers
    if recipe.lora:
        model = _with_lora(model, recipe.lora)
    if recipe.compile:
        rejections: list[Any] = [module for module in model.modules() if isinstance(module, Rejection)]
        for layer in (*layers, *rejections):  # one at a time, so that they share the compiled code
            layer.forward = torch.compile(layer.forward, dynamic=False)
    return model


def _with_lora(model: Any, lora: Lora) -> Any:
    config = model.config
    adapted = list(range(lora.first_layer, config.num_hidden_layers))
    if not adapted:
        raise GuardAgentError(
            f"lora.first_layer must be below {config.num_hidden_layers}, the number of layers"
        )
    extra = round(lora.extra_parameters / (config.hidden_size + config.intermediate_size))
    ranks = {
        f"layers.{layer}.mlp.down_proj": lora.rank + len(range(at, extra, len(adapted)))
        for at, layer in enumerate(adapted[:extra])
    }
    settings = LoraConfig(
        r=lora.rank,
        lora_alpha=lora.rank,
        rank_pattern=ranks,
        alpha_pattern=ranks,
        target_modules=_PROJECTIONS,
        layers_to_transform=adapted,
        modules_to_save=["rejection"] if hasattr(config, "rejection") else None,
    )
    settings._register_custom_module({torch.nn.Linear: MergedLinear})
    model = get_peft_model(model, settings)
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data = parameter.data.float()
    if lora.first_layer == 0:
        model.enable_input_require_grads()  # or the first layer would need compiled code of its own
    if lora.start_from:
        _start_from(model, model_folder(lora.start_from), lora.start_scale)
    return model


def _start_from(model: Any, folder: Path, scale: float) -> None:
    try:
        weights = load_file(folder / "adapter_model.safetensors")
    except (OSError, SafetensorError) as error:
        raise GuardAgentError(f"lora.start_from: {folder} holds no LoRA weights ({error})") from error
    wanted = get_peft_model_state_dict(model, save_embedding_layers=False)
    if {name: w.shape for name, w in weights.items()} != {name: w.shape for name, w in wanted.items()}:
        raise GuardAgentError(
            f"lora.start_from: {folder} has another base, lora or rejection than the recipe"
        )
    shrunk = {name: w * scale**0.5 if ".lora_" in name else w for name, w in weights.items()}  # both factors
    set_peft_model_state_dict(model, shrunk)


def trained_parameters(model: Any) -> int:
    return sum(parameter.numel() for parameter in model.parameters() if parameter.requires_grad)


def save(model: Any, tokenizer: Any, folder: Path) -> None:
    if isinstance(model, PeftModel):
        weights = {name: p.detach().bfloat16() for name, p in model.named_parameters() if p.requires_grad}
        model.save_pretrained(str(folder), state_dict=weights, save_embedding_layers=False)
        model.config.save_pretrained(folder)
        (folder / "README.md").unlink()  # PEFT's empty model card
    else:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
