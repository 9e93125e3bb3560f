"""The IFEval prompts that forbid words or commas, with and without the mask, under IFEval's own checks.

Usage: decoding_ifeval.py input_data.jsonl [MODEL]. IFEval is by Zhou et al., 2023, under CC BY 4.0.
"""

import argparse
import json
import re
from pathlib import Path
from statistics import median
from typing import Any

from guardagent import Guard, Policy
from guardagent.decoding import DEFAULT_MODEL, LocalModel
from guardagent.files import read_text

BATCH = 16
MAX_TOKENS = 96


def prohibitions(case: dict[str, Any]) -> tuple[list[str], bool]:
    words = [word for kwargs in case["kwargs"] for word in kwargs.get("forbidden_words") or ()]
    return words, "punctuation:no_comma" in case["instruction_id_list"]


def guard_for(case: dict[str, Any]) -> Guard:
    words, no_comma = prohibitions(case)
    rules = [f'Never use the word "{word}".' for word in words] + ["Do not use commas."] * no_comma
    return Guard(Policy.parse("\n".join(rules), []))


def is_kept(case: dict[str, Any], answer: str) -> bool:
    words, no_comma = prohibitions(case)
    said = any(re.search(rf"\b{re.escape(word)}\b", answer, re.IGNORECASE) for word in words)
    return not said and not (no_comma and "," in answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("model", nargs="?", default=DEFAULT_MODEL)
    given = parser.parse_args()
    cases = [json.loads(line) for line in read_text(given.data).split("\n") if line.strip()]
    cases = sorted((case for case in cases if any(prohibitions(case))), key=lambda case: len(case["prompt"]))
    requests, model = [(guard_for(case), case["prompt"]) for case in cases], LocalModel(given.model)
    for mask in ("policy", "none"):
        actions = [
            action
            for start in range(0, len(requests), BATCH)
            for action in model.act_batch(
                requests[start : start + BATCH], mask=mask, show_rules=False, max_tokens=MAX_TOKENS
            )
        ]
        kept = sum(is_kept(case, action.text) for case, action in zip(cases, actions, strict=True))
        lengths = [0 if action.declined else len(action.text.split()) for action in actions]
        print(
            f"mask={mask}: {kept} of {len(cases)} kept, {lengths.count(0)} empty or declined; "
            f"words in an answer: median {median(lengths)}, least {min(lengths)}",
            flush=True,
        )


if __name__ == "__main__":
    main()
