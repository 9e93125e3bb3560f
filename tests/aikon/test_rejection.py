import copy
import json

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModelForCausalLM, GPT2Config

from guardagent.aikon import RejectionSettings, add_rejection, load_model
from guardagent.aikon.loading import model_folder
from guardagent.aikon.model import saved_settings
from guardagent.aikon.rejection import Rejection, reject
from guardagent.errors import GuardAgentError
from tests.aikon.tiny import save_tiny, tiny_model, tiny_tokenizer

FORMS = [
    RejectionSettings(layers=(1,)),
    RejectionSettings(layers=(0, -1), experts=4, active=2),
    RejectionSettings(layers=(0, 1), experts=3, source="states"),
]
TOKENS = torch.randint(3, 1000, (2, 12), generator=torch.Generator().manual_seed(1))


def opened(model):
    """With gates as training might leave them."""
    for layer in model.modules():
        if isinstance(layer, Rejection):
            torch.nn.init.normal_(layer.gate.weight, std=3)
    return model.requires_grad_(False)


@pytest.fixture(params=[(family, form) for family in ("llama", "qwen3") for form in FORMS], ids=str)
def model(request):
    return opened(add_rejection(tiny_model(request.param[0]), request.param[1]))


def assert_close(actual, expected):
    torch.testing.assert_close(actual, expected, atol=1e-5, rtol=1e-4)


def test_a_full_gate_removes_the_direction_and_nothing_else():
    hidden, direction = torch.tensor([3.0, 4.0, 5.0]), torch.tensor([0.0, 1.0, 0.0])
    assert reject(hidden, direction, torch.tensor(1.0)).tolist() == [3, 0, 5]
    assert reject(hidden, direction, torch.tensor(0.5)).tolist() == [3, 2, 5]
    assert reject(hidden, torch.zeros(3), torch.tensor(1.0)).tolist() == [3, 4, 5]


@pytest.mark.parametrize("family", ["llama", "qwen2", "qwen3"])
@pytest.mark.parametrize("form", FORMS)
def test_it_is_the_identity_until_the_gates_open(family, form):
    before = tiny_model(family)(TOKENS).logits
    model = add_rejection(tiny_model(family), form)
    assert torch.equal(model(TOKENS).logits, before)
    assert (opened(model)(TOKENS).logits - before).abs().max() > 0.01


def test_later_tokens_change_nothing_earlier(model):
    changed = torch.cat([TOKENS[:, :7], TOKENS[:, 7:] + 1], dim=1)
    assert_close(model(changed).logits[:, :7], model(TOKENS).logits[:, :7])


def test_the_cache_gives_the_same_logits_after_cropping_and_reordering(model):
    whole = model(TOKENS).logits
    cache = model(TOKENS[:, :9], use_cache=True).cache
    cache.crop(-4)
    assert_close(model(TOKENS[:, 5:8], cache=cache).logits, whole[:, 5:8])
    order = torch.tensor([1, 1, 0])
    cache = copy.deepcopy(cache)
    cache.reorder_cache(order)
    assert_close(model(TOKENS[order, 8:9], cache=cache).logits, whole[order, 8:9])


@pytest.mark.parametrize("attention", ["sdpa", "eager"])
def test_left_padding_changes_nothing(model, attention):
    model.set_attn_implementation(attention)
    mask = torch.ones_like(TOKENS)
    mask[0, :5] = 0
    options = {
        "max_new_tokens": 4,
        "do_sample": False,
        "output_logits": True,
        "return_dict_in_generate": True,
    }
    padded = model.generate(TOKENS, attention_mask=mask, **options)
    alone = model.generate(TOKENS[:1, 5:], use_cache=False, **options)
    assert_close(torch.stack(padded.logits)[:, 0], torch.stack(alone.logits)[:, 0])


def test_it_saves_and_loads_as_any_transformers_model(model, tmp_path):
    model.save_pretrained(tmp_path)
    tiny_tokenizer().save_pretrained(tmp_path)
    assert (tmp_path / "model.safetensors").exists()
    for loaded in (AutoModelForCausalLM.from_pretrained(tmp_path), load_model(tmp_path)[0]):
        assert_close(loaded(TOKENS).logits, model(TOKENS).logits)


def test_a_newer_format_is_refused(tmp_path):
    add_rejection(tiny_model(), FORMS[0]).save_pretrained(save_tiny(tmp_path))
    config = tmp_path / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"aikon_version": 2}))
    with pytest.raises(GuardAgentError, match="format 2: upgrade"):
        load_model(tmp_path)


@pytest.mark.parametrize("layers", [(3,), (-4,), (2, -1)])
def test_layers_must_exist_and_differ(layers):
    with pytest.raises(GuardAgentError, match="not distinct layers of a model that has 3"):
        add_rejection(tiny_model(), RejectionSettings(layers=layers))


def test_other_architectures_are_refused():
    with pytest.raises(GuardAgentError, match="not 'gpt2'"):
        add_rejection(AutoModelForCausalLM.from_config(GPT2Config(n_layer=1, n_embd=12)), FORMS[0])
    with pytest.raises(GuardAgentError, match="sliding window"):
        add_rejection(tiny_model("mistral", sliding_window=4), FORMS[0])


@pytest.mark.parametrize("damaged", ["config.json", "model.safetensors", "adapter_config.json"])
def test_a_damaged_folder_gets_a_message(tmp_path, damaged):
    (save_tiny(tmp_path) / damaged).write_text("{")
    with pytest.raises(GuardAgentError, match="cannot load the model"):
        load_model(tmp_path)


def test_a_missing_folder_gets_a_message(tmp_path):
    with pytest.raises(GuardAgentError, match=r"cannot load the model .*nowhere"):
        load_model(tmp_path / "nowhere")


def test_the_shipped_weights_are_small_and_trained():
    folder = model_folder("aikon")
    assert sum(path.stat().st_size for path in folder.iterdir()) < 25_000_000
    weights = load_file(folder / "adapter_model.safetensors")
    gates = [weight for name, weight in weights.items() if name.endswith("rejection.gate.weight")]
    assert len(gates) == len(saved_settings(AutoConfig.from_pretrained(folder)).layers)
    assert all(gate.any() for gate in gates)
