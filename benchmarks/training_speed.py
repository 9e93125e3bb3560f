"""Our trainer beside a stock Trainer with LoRA: the same examples, model, rank, precision and device.

    training_speed.py [RECIPE] [--base NAME] [--qwen-shape] [--rows N] [--batch N] [--profile]

The stock Trainer gets one example a sequence, with loss on the answer, in batches that are sorted by length
to keep its padding small. A pass to warm up comes first. On a CPU the clock is the process's CPU time.
"""

import argparse
import gc
import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from itertools import chain
from pathlib import Path

import torch
from _clock import ON_GPU, clock
from peft import LoraConfig, get_peft_model
from torch.utils.data import default_collate
from transformers import AutoModelForCausalLM, DataCollatorForSeq2Seq, Qwen3Config, Trainer, TrainingArguments

from guardagent.aikon.kernels import without_cudnn_attention
from guardagent.aikon.loading import load_tokenizer, load_weights
from guardagent.training import trainable
from guardagent.training.corpus.draw import seeded
from guardagent.training.corpus.tasks import agent_families
from guardagent.training.packing import Packer, pack
from guardagent.training.prepared import as_dataset
from guardagent.training.recipe import Recipe, load_recipe
from guardagent.training.trainer import RowTrainer

PASSES = 4 if ON_GPU else 1  # of our trainer over the rows, since one lasts only two seconds on a GPU
QWEN3_06B = {
    "hidden_size": 1024, "intermediate_size": 3072, "num_hidden_layers": 28, "head_dim": 128,
    "num_attention_heads": 16, "num_key_value_heads": 8, "vocab_size": 151_936, "tie_word_embeddings": True,
}  # fmt: skip


def seconds(trainer: Trainer, dataset, warm_up) -> float:
    """Of the second pass: the first compiles and warms up."""
    trainer.args.save_strategy = trainer.args.eval_strategy = "no"
    trainer.args.load_best_model_at_end, trainer.args.disable_tqdm = False, True
    for trainer.train_dataset in (warm_up, dataset):
        start = clock()
        with redirect_stdout(sys.stderr):
            trainer.train()
    return clock() - start


def ours(recipe: Recipe, rows: list, folder: Path, profiled: bool) -> float:
    trainer = RowTrainer(trainable.build(recipe), recipe, "supervised", folder)
    columns = default_collate(rows)
    passes = {name: column.repeat(PASSES, 1) for name, column in columns.items()}
    two_steps = as_dataset(columns, 2 * recipe.stages["supervised"].batch)
    taken = seconds(trainer, as_dataset(passes), two_steps) / PASSES
    if profiled:
        trainer.train_dataset = two_steps
        with torch.profiler.profile() as profile, redirect_stdout(sys.stderr):
            trainer.train()
        order = "self_device_time_total" if ON_GPU else "self_cpu_time_total"
        print(profile.key_averages().table(sort_by=order, row_limit=25))
    return taken


@without_cudnn_attention()  # it would plan each batch's new length, which is no fault of the Trainer
def stock(recipe: Recipe, paths: list, tokenizer, folder: Path) -> float:
    settings = LoraConfig(r=recipe.lora.rank, target_modules="all-linear", task_type="CAUSAL_LM")
    model = get_peft_model(load_weights(recipe.base, recipe.precision), settings)
    examples = [
        {
            "input_ids": list(path.tokens),
            "labels": [-100] * path.answer_from + list(path.tokens[path.answer_from :]),
        }
        for path in sorted(paths, key=lambda path: len(path.tokens))
    ]
    batch = 64 if ON_GPU else 8
    arguments = TrainingArguments(
        str(folder),
        num_train_epochs=1,
        per_device_train_batch_size=batch,
        train_sampling_strategy="sequential",
        bf16=recipe.precision == "bfloat16",
        use_cpu=not ON_GPU,
        report_to="none",
    )
    return seconds(Trainer(model, arguments, DataCollatorForSeq2Seq(tokenizer)), examples, examples[:batch])


def peak_flops() -> float:
    size = 8192 if ON_GPU else 1024
    square = torch.randn(size, size, dtype=torch.bfloat16, device="cuda" if ON_GPU else "cpu")
    times = []
    for _ in range(20):
        start = clock()
        square @ square
        times.append(clock() - start)
    return 2 * size**3 / min(times)


def useful_flops(recipe: Recipe, rows: list) -> float:
    """Of the base model's weight products alone: attention, LoRA and padding count for nothing."""
    model, columns = load_weights(recipe.base, "auto"), default_collate(rows)
    sizes = [sum(weight.numel() for weight in layer.parameters()) for layer in model.model.layers]
    backward = sum(sizes[recipe.lora.first_layer :]) if recipe.lora else 2 * sum(sizes)
    body, head = 2 * (sum(sizes) + backward), (4 if recipe.lora else 6) * model.lm_head.weight.numel()
    return body * int(columns["tokens"].count_nonzero()) + head * int(columns["weights"].count_nonzero())


def compare(recipe: Recipe, wanted_rows: int, folder: Path, profiled: bool) -> None:
    tokenizer = load_tokenizer(recipe.base)
    packer, families, trees = Packer(tokenizer, recipe.width), agent_families(seeded(0), lambda: False), []
    while sum(tree.size for tree in trees) < wanted_rows * recipe.width:
        # The stock Trainer would pay a whole sequence for each verdict, so neither side gets them.
        trees += packer.trees([replace(example, verdicts={}) for example in next(families)])
    paths = list(chain(*(tree.paths for tree in trees)))
    rows = list(pack(trees, recipe.width))
    count = len(rows)
    rows += rows[: -count % recipe.stages["supervised"].batch]  # a short batch would compile again
    tokens = sum(len(path.tokens) for path in paths)
    print(f"{len(paths)} examples: {tokens} tokens, or {count} packed rows")
    theirs = stock(recipe, paths, tokenizer, folder)
    print(f"stock Trainer: {len(paths) / theirs:.1f} examples/s, {tokens / theirs:.0f} tokens/s")
    arms = {
        "LoRA on every layer": recipe.lora.model_copy(update={"first_layer": 0})
    }  # as the stock one has it
    if recipe.lora.first_layer:
        arms[f"LoRA from layer {recipe.lora.first_layer}"] = recipe.lora
    if ON_GPU:
        arms["all the weights"] = None
    peak = peak_flops()
    print(f"measured bfloat16 peak: {peak / 1e12:.3g} TFLOP/s")
    for name, lora in arms.items():
        variant = recipe.model_copy(update={"lora": lora})
        torch.compiler.reset()
        gc.collect()
        taken = ours(variant, rows, folder, profiled)
        examples = len(paths) / count * len(rows) / taken
        print(
            f"{name}: {examples:.1f} examples/s ({examples * theirs / len(paths):.1f} times), "
            f"{len(rows) * recipe.width / taken:.0f} tokens/s, "
            f"{useful_flops(variant, rows) / taken / peak:.1%} of the peak",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recipe", nargs="?", default="smollm2-135m-cpu")
    parser.add_argument("--base")
    parser.add_argument("--qwen-shape", action="store_true", help="random weights in Qwen3-0.6B's shape")
    parser.add_argument("--rows", type=int, default=256 if ON_GPU else 12)
    parser.add_argument("--batch", type=int, help="rows in a step of our trainer, in place of the recipe's")
    parser.add_argument("--profile", action="store_true", help="also list where two steps spend their time")
    options = parser.parse_args()
    recipe = load_recipe(options.recipe)
    stage = recipe.stages["supervised"]
    recipe.stages["supervised"] = stage.model_copy(update={"batch": options.batch or stage.batch})
    base = options.base or recipe.base
    with tempfile.TemporaryDirectory() as folder:
        if options.qwen_shape:
            with torch.device("cuda" if ON_GPU else "cpu"):
                config = Qwen3Config(**QWEN3_06B)
                AutoModelForCausalLM.from_config(config, dtype="bfloat16").save_pretrained(folder)
            load_tokenizer(base).save_pretrained(folder)
            base = folder
        compare(recipe.model_copy(update={"base": base}), options.rows, Path(folder, "run"), options.profile)


if __name__ == "__main__":
    main()
