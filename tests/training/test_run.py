"""Whole runs through the command line, on a tiny random Qwen3."""

import json
import os
import shutil
import socket
import subprocess
import sys

import pytest
import torch
import yaml
from click.testing import CliRunner
from peft import get_peft_model_state_dict
from safetensors.torch import load_file

from guardagent.aikon import load_model
from guardagent.cli import main
from guardagent.resources import shipped
from guardagent.training import objective, prepare
from guardagent.training.recipe import STAGES, load_recipe
from guardagent.training.study import estimate
from guardagent.training.trainable import build
from tests.aikon.tiny import save_tiny, tiny_tokenizer

TEXT = "The kiln is hot and the clay is dry. " * 50, "No kiln is cold, and nothing is not dry. " * 50


def run(*arguments, code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def write_recipe(path, home, stages=STAGES, rows=8, **changes):
    """The GPU recipe, made small."""
    recipe = yaml.safe_load(shipped("model", "qwen3-0.6b-gpu.yaml").read_text())
    recipe |= {
        "base": str(home / "base"),
        "width": 320,
        "compile": False,
        "precision": "float32",
        "rehearsals": 4,
    }
    recipe |= {"held_out_rows": 2, "checkpoint_every": 2, "lora": {"rank": 4}}
    recipe["rejection"]["layers"] = [-2, -1]
    small = {
        "rows": rows,
        "batch": 2,
        "learning_rate": 0.01,
        "mix": {"agent": 3, "questions": 3, "rehearsal": 1},
    }
    recipe["stages"] = {name: recipe["stages"][name] | small for name in stages}
    if "preference" in stages:
        recipe["stages"]["preference"]["mix"] = {"agent": 1, "questions": 1}
    path.write_text(
        yaml.safe_dump({key: value for key, value in (recipe | changes).items() if value is not None})
    )
    return path


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    save_tiny(home / "base")
    (home / "text").mkdir()
    for name, text in zip(["plain.txt", "negative.md"], TEXT, strict=True):
        (home / "text" / name).write_text(text)
    run("prepare", write_recipe(home / "all.yaml", home), "--data", home / "data", "--text", home / "text")
    return home


def train(recipe, home, out, code=0):
    return run("train", recipe, "--data", home / "data", "--out", out, code=code)


def loss(folder, home):
    model, _ = load_model(folder)
    rows = load_file(home / "data" / "supervised.safetensors")  # four steps cannot generalise reliably
    return objective.answer_loss(objective.score(model, rows, torch.float32)).item()


def weights(out):
    return load_file(out / "model" / "adapter_model.safetensors")


def test_every_stage_runs_and_resumes_to_the_same_weights(home, tmp_path):
    train(home / "all.yaml", home, tmp_path)
    assert loss(tmp_path / "model", home) < 0.99 * loss(home / "base", home)
    assert {
        line.split(",")[0] for line in (tmp_path / "loss.csv").read_text().split()[1:] if "," in line
    } >= set(STAGES)
    assert "preference" in (tmp_path / "loss.svg").read_text()
    whole = weights(tmp_path)
    assert all(tensor.any() for name, tensor in whole.items() if "rejection.gate" in name)
    for cut in ("model", "preference/checkpoint-4"):
        shutil.rmtree(tmp_path / cut)
    train(home / "all.yaml", home, tmp_path)
    torch.testing.assert_close(weights(tmp_path), whole)


@pytest.mark.parametrize("changes", [{"lora": None}, {"precision": "bfloat16"}], ids=str)
def test_full_weights_and_bfloat16_learn(home, tmp_path, changes):
    train(write_recipe(tmp_path / "r.yaml", home, ["supervised", "preference"], **changes), home, tmp_path)
    assert loss(tmp_path / "model", home) < 0.99 * loss(home / "base", home)
    assert load_model(tmp_path / "model")[0].model.layers[-1].rejection.gate.weight.any()


def test_two_processes_share_the_rows(home, tmp_path):
    recipe = write_recipe(tmp_path / "r.yaml", home, ["supervised", "preference"])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = [sys.executable, "-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    launch += [f"--main_process_port={port}"]
    options = [recipe, "--data", home / "data", "--out", tmp_path]
    done = subprocess.run(
        [*launch, "-m", "guardagent.cli.train", *options], capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert [path.name for path in tmp_path.glob("*/checkpoint-*")] == [
        "checkpoint-2"
    ] * 2  # one process takes 4 steps
    assert loss(tmp_path / "model", home) < loss(home / "base", home)


def test_the_reasoning_stage_takes_the_text_with_most_negation(home):
    text = tiny_tokenizer().decode(load_file(home / "data" / "reasoning.safetensors")["tokens"].flatten())
    assert "nothing is not dry" in text
    assert "clay" not in text


def test_the_chat_format_rises_through_its_stage(home, tmp_path):
    stages = {"format": {"rows": 1600, "learning_rate": 1, "mix": {"questions": 1}}}
    recipe = tmp_path / "r.yaml"
    recipe.write_text(
        yaml.safe_dump({"base": str(home / "base"), "width": 256, "held_out_rows": 1, "stages": stages})
    )
    run("prepare", recipe, "--data", tmp_path, "--text", home / "text")
    rows = load_file(tmp_path / "format.safetensors")
    prompts = ((rows["tokens"] != 0) & (rows["weights"] == 0)).float()
    assert prompts[:160].mean() < 0.025
    assert 0.05 < prompts[-320:].mean() < 0.10


def test_the_rows_do_not_depend_on_the_number_of_cores(home, tmp_path, monkeypatch):
    recipe = write_recipe(tmp_path / "r.yaml", home, ["format", "supervised"])
    monkeypatch.setattr(prepare, "_ROWS_FOR_A_WORKER", 1)
    for cores in (1, 2):
        monkeypatch.setattr(os, "cpu_count", lambda cores=cores: cores)
        run("prepare", recipe, "--data", tmp_path / str(cores), "--text", home / "text")
    torch.testing.assert_close(*(load_file(tmp_path / cores / "supervised.safetensors") for cores in "12"))


def test_users_bring_examples_and_a_policy(home, tmp_path):
    chat = [{"role": "user", "content": "Ahoy?"}, {"role": "assistant", "content": "Avast!"}]
    (tmp_path / "chats.jsonl").write_text("\ufeff" + json.dumps({"messages": chat}) + "\r\n\r\n")
    parameters = {"type": "object", "properties": {"item": {"type": "string"}}, "required": ["item"]}
    (tmp_path / "tools.json").write_text(json.dumps([{"name": "stow_cargo", "parameters": parameters}]))
    (tmp_path / "p.guard").write_text('Never stow gunpowder. "Gunpowder" means that very word.')
    sources = [
        "--examples",
        tmp_path / "chats.jsonl",
        "--policy",
        tmp_path / "p.guard",
        "--tools",
        tmp_path / "tools.json",
    ]
    run(
        "prepare",
        write_recipe(tmp_path / "r.yaml", home, ["supervised"], rows=24),
        "--data",
        tmp_path,
        *sources,
    )
    rows = load_file(tmp_path / "supervised.safetensors")
    learnt = tiny_tokenizer().decode(rows["tokens"][rows["weights"] > 0])
    assert "Avast!" in learnt
    assert "A rule says: Never stow gunpowder." in learnt
    assert 'stow_cargo {"item":' in learnt
    assert '"gunpowder"' not in learnt


def test_the_study_matches_its_arms(home, tmp_path):
    recipe = write_recipe(tmp_path / "r.yaml", home, ["supervised"], rows=4)
    options = ["--data", home / "data", "--out", tmp_path, "--seeds", 2, "--jobs", 2, "--format", "json"]
    control, rejection = json.loads(run("study", recipe, *options).stdout)["arms"]
    assert control["parameters"] == pytest.approx(rejection["parameters"], rel=0.005)
    gaps = [
        a["held-out loss"] - b["held-out loss"]
        for a, b in zip(rejection["runs"], control["runs"], strict=True)
    ]
    assert len(set(gaps)) == 2
    assert rejection["differences"]["held-out loss"]["mean"] == pytest.approx(sum(gaps) / 2)


def test_intervals_follow_students_t():
    assert estimate([1, 2, 3]).interval == pytest.approx((2 - 2.4841, 2 + 2.4841), abs=1e-4)


def test_another_runs_checkpoints_are_left_alone(home, tmp_path):
    train(write_recipe(tmp_path / "r.yaml", home, ["supervised"], rows=2), home, tmp_path)
    for changes, named in [({"lora": {"rank": 2}}, "lora"), ({"stages": ["format", "supervised"]}, "stages")]:
        recipe = write_recipe(tmp_path / "r.yaml", home, **{"stages": ["supervised"], "rows": 2} | changes)
        assert f"a run with another {named}" in train(recipe, home, tmp_path, code=2).output


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "format version 2"),
        ({"widht": 3}, "widht: Extra inputs"),
        ({"rows": 9}, "holds 8 foundation rows"),
        ({"rejection": {"layers": [1], "active": 2}}, "active cannot be more than experts"),
        ({"lora": {"first_layer": 3}}, "must be below 3"),
    ],
)
def test_a_bad_recipe_gets_a_message(home, tmp_path, changes, message):
    assert message in train(write_recipe(tmp_path / "r.yaml", home, **changes), home, tmp_path, code=2).output


def test_missing_sources_get_a_message(home, tmp_path):
    assert (
        "needs guardagent prepare --text"
        in run("prepare", home / "all.yaml", "--data", tmp_path, code=2).output
    )
    assert "run guardagent prepare" in run("train", home / "all.yaml", "--data", tmp_path, code=2).output
    assert "smollm2-135m-cpu" in run("train", "no-such-recipe", code=2).output


@pytest.mark.parametrize("name", ["qwen3-0.6b-gpu", "smollm2-360m-gpu"])
def test_the_bundled_recipes_load_and_the_gpu_ones_are_whole(name):
    recipes = {path.stem: load_recipe(path.stem) for path in shipped("model").glob("*.yaml")}
    gpu = recipes[name]
    assert tuple(gpu.stages) == STAGES
    assert sum(stage.rows for stage in gpu.stages.values()) * gpu.width >= 30_000_000


def test_training_can_start_from_trained_weights(home, tmp_path):
    train(write_recipe(tmp_path / "r.yaml", home, ["supervised"], rows=2), home, tmp_path)
    lora = {"rank": 4, "start_from": str(tmp_path / "model"), "start_scale": 0.25}
    started = get_peft_model_state_dict(
        build(load_recipe(str(write_recipe(tmp_path / "r.yaml", home, lora=lora))))
    )
    for name, weight in weights(tmp_path).items():
        torch.testing.assert_close(started[name], weight.float() / (2 if ".lora_" in name else 1))
    other = write_recipe(tmp_path / "r.yaml", home, lora=lora | {"rank": 2})
    assert "has another base, lora or rejection" in train(other, home, tmp_path / "next", code=2).output
