"""How long a policy takes to load, and the peak memory, as its number of rules grows."""

import random
import resource
import time

from _calls import schema

from guardagent import Policy

VERBS = ["refund", "ship", "cancel", "approve", "charge"]
NOUNS = ["order", "invoice", "ticket", "parcel", "claim", "lease", "loan", "bill", "card", "plan"]
TOOLS = [schema(f"{verb}_{noun}", amount="number", note="string") for verb in VERBS for noun in NOUNS]
OPENINGS = ["Never", "Don't", "You must not", "The agent may not"]
ENDINGS = [
    "over ${n}",
    "if the amount is more than {n} unless is_vip",
    'whose note contains "w{n}"',
    "more than {n} times per day",
    "over ${n} without approval",
    "if amount > {n} and not is_vip",
]


def rules(count: int) -> str:
    rng = random.Random(count)
    sentences = (
        "{} {} {}s {}.".format(*map(rng.choice, (OPENINGS, VERBS, NOUNS, ENDINGS))) for _ in range(count)
    )
    return "\n".join(sentence.format(n=n) for n, sentence in enumerate(sentences, start=2))


def main() -> None:
    # The first policy of a process also pays for the grammar and the dictionary.
    for count in (1, 100, 1000, 10_000):
        text, started = rules(count), time.process_time()
        Policy.parse(text, tools=TOOLS, facts={"is_vip": bool})
        seconds = time.process_time() - started
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{count:>6} rules: {seconds:5.2f} s, peak {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
