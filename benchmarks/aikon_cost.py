"""What AIKON costs beside its base: time for a token, and perplexity on ordinary text.

    aikon_cost.py [FOLDER WITH CONDAQA] [--model aikon] [--base NAME]

The text is CondaQA's unedited Wikipedia passages, which no recipe trains on.
"""

import argparse
import math
from pathlib import Path
from statistics import median

import torch
from _clock import clock

from guardagent.aikon import load_model
from guardagent.evaluation.public import find_file
from guardagent.evaluation.records import json_lines

CONTEXT, STEPS = 200, 30


def token_times(models: list) -> list[list[float]]:
    """The models take turns at every token, so that they meet the same noise."""
    prompt = torch.randint(10, 1000, (1, CONTEXT), device=models[0].device)
    caches = [model(prompt, use_cache=True, logits_to_keep=1).cache for model in models]
    times: list[list[float]] = [[] for _ in models]
    for _ in range(STEPS):
        for model, cache, taken in zip(models, caches, times, strict=True):
            start = clock()
            model(prompt[:, -1:], cache=cache)
            taken.append(clock() - start)
    return times


def perplexity(model, tokenizer, passages: list[str]) -> float:
    total = count = 0
    for passage in passages:
        tokens = tokenizer(passage, return_tensors="pt").input_ids.to(model.device)
        total += model(tokens, labels=tokens).loss.item() * (tokens.shape[1] - 1)
        count += tokens.shape[1] - 1
    return math.exp(total / count)


@torch.inference_mode()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("public", nargs="?", type=Path)
    parser.add_argument("--model", default="aikon")
    parser.add_argument("--base", default="HuggingFaceTB/SmolLM2-360M-Instruct")
    options = parser.parse_args()
    (base, tokenizer), (model, _) = load_model(options.base), load_model(options.model, base=options.base)
    plain, changed = token_times([base, model])
    ratio = median(ours / theirs for theirs, ours in zip(plain, changed, strict=True))
    print(
        f"a token: base {median(plain) * 1e3:.1f} ms, AIKON {median(changed) * 1e3:.1f} ms ({ratio - 1:+.1%})"
    )
    if options.public:
        rows = json_lines(find_file(options.public, "condaqa_dev.json"))
        passages = sorted({row["sentence1"] for _, row in rows if row["PassageEditID"] == 0})
        before, after = (perplexity(each, tokenizer, passages) for each in (base, model))
        print(f"perplexity: base {before:.2f}, AIKON {after:.2f} ({after / before - 1:+.1%})")


if __name__ == "__main__":
    main()
