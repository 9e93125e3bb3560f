"""Masked generation from random and adversarial logits, over random policies, facts and histories.

Run it from the project's root: python -m benchmarks.decoding_safety
"""

import random
from collections import Counter

from transformers import AutoTokenizer

from guardagent.decoding.prompt import action_text
from tests.decoding import shop
from tests.decoding.models import Puppet

POLICIES = 500
GENERATIONS = 20  # under each policy
ALLOWED_CALLS = 4
REAL_TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"


def main() -> None:
    rng, counts, written = random.Random(0), Counter[str](), 0
    # The small vocabulary is quick, and splits words in odd places.
    puppets = [Puppet()] * 4 + [Puppet(AutoTokenizer.from_pretrained(REAL_TOKENIZER))]
    for index in range(POLICIES):
        guard, puppet = shop.random_guard(rng), puppets[index % len(puppets)]
        for _ in range(GENERATIONS):
            counts += shop.judged(shop.unruly_action(rng, puppet, guard), guard)
        for call in (shop.allowed_call(rng, guard) for _ in range(ALLOWED_CALLS)):
            written += (
                puppet.says(action_text(call), longest=rng.choice([1, 20])).act(guard, "Go on.") == call
            )
    print(f"{POLICIES * GENERATIONS} generations under {POLICIES} policies")
    for outcome in ("malformed", "forbidden", "calls", "answers", "declines", "vetoed"):
        print(f"  {outcome:10} {counts[outcome]}")
    print(f"allowed calls written exactly: {written} of {POLICIES * ALLOWED_CALLS}")


if __name__ == "__main__":
    main()
