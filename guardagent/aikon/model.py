"""Decoders with rejection layers, as model types of their own.

Importing this registers them with transformers' Auto classes. Without it they fail to load, where a plain
"llama" type would load and lose its layers.
"""

from typing import Any

import torch
from torch import Tensor
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    LlamaForCausalLM,
    MistralForCausalLM,
    Qwen2ForCausalLM,
    Qwen3ForCausalLM,
)

from guardagent.aikon.rejection import Rejection, RejectionSettings
from guardagent.errors import GuardAgentError

FORMAT_VERSION = 1


def add_rejection(model: Any, settings: RejectionSettings) -> Any:
    """Turns a Llama, Mistral, Qwen2 or Qwen3 model into an AIKON in place. Its outputs do not change yet."""
    family = model.config.model_type
    if family not in _AIKONS:
        raise GuardAgentError(f"rejection layers fit {', '.join(_AIKONS)} models, not {family!r}")
    _attach(model, settings)
    model.__class__ = _AIKONS[family]
    model.config.__class__ = _AIKONS[family].config_class
    model.config.update({"rejection": settings.model_dump(mode="json"), "aikon_version": FORMAT_VERSION})
    if settings.source == "words":
        with torch.no_grad():
            for layer in model.modules():
                if isinstance(layer, Rejection):
                    layer.centre.copy_(model.get_input_embeddings().weight.mean(0))
    return model


def saved_settings(config: Any) -> RejectionSettings:
    if config.aikon_version > FORMAT_VERSION:
        raise GuardAgentError(f"this model has format {config.aikon_version}: upgrade guardagent to load it")
    return RejectionSettings.model_validate(config.rejection)


def _attach(model: Any, settings: RejectionSettings) -> None:
    depth = model.config.num_hidden_layers
    places = {place % depth for place in settings.layers if -depth <= place < depth}
    if len(places) < len(settings.layers):
        raise GuardAgentError(f"{list(settings.layers)} are not distinct layers of a model that has {depth}")
    if getattr(model.config, "sliding_window", None):
        raise GuardAgentError("rejection layers need full attention, and this model has a sliding window")
    for slot, place in enumerate(sorted(places), start=depth):
        layer = model.model.layers[place]
        layer.rejection = Rejection(model.config.hidden_size, settings, slot).to(layer.input_layernorm.weight)
        layer.register_forward_hook(_apply_rejection, with_kwargs=True, prepend=True)
    model.model.register_forward_pre_hook(_pass_words, with_kwargs=True)


def _pass_words(decoder: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    """Hands the embeddings down as a keyword, so that the model holds no state between calls."""
    words = kwargs.get("inputs_embeds")
    if words is None:
        words = decoder.embed_tokens(args[0] if args else kwargs["input_ids"])
    return args, {**kwargs, "words": words}


def _apply_rejection(layer: Any, _: Any, kwargs: dict[str, Any], hidden: Tensor) -> Any:
    return layer.rejection(hidden, kwargs["words"], kwargs["attention_mask"], kwargs["cache"])


class _WithRejection:
    # These kernels take masks and caches in forms that the layers do not read.
    _supports_flash_attn = _supports_flex_attn = _can_compile_fullgraph = False

    def __init__(self, config: Any) -> None:
        super().__init__(config)  # type: ignore[call-arg]
        _attach(self, saved_settings(config))


def _register(base: Any) -> Any:
    family = base.config_class
    config: Any = type(f"Aikon{family.__name__}", (family,), {"model_type": f"aikon_{family.model_type}"})
    model: Any = type(
        f"Aikon{base.__name__}", (_WithRejection, base), {"config_class": config, "__module__": __name__}
    )
    AutoConfig.register(config.model_type, config)
    AutoModelForCausalLM.register(config, model)
    return model


_FAMILIES = {
    "llama": LlamaForCausalLM,
    "mistral": MistralForCausalLM,
    "qwen2": Qwen2ForCausalLM,
    "qwen3": Qwen3ForCausalLM,
}
_AIKONS = {family: _register(base) for family, base in _FAMILIES.items()}
