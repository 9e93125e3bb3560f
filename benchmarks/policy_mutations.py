"""Does `diff` catch small edits to the shipped policies?

    python benchmarks/policy_mutations.py [POLICY ...]

Each mutant has one edit. Those that the compiler refuses, or reads as it did before, are counted apart. Any
other that is called equivalent or undecided is printed: some edits do leave the meaning as it was.
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from guardagent import Policy, PolicyError
from guardagent.analysis.diff import diff
from guardagent.files import read_text
from guardagent.resources import shipped

EDITS = {
    "not dropped": (r"\bnot ", lambda found: ""),
    "and for or": (r"\bor\b|\bany(?= of the following)", lambda found: "and" if found[0] == "or" else "all"),
    "or for and": (r"\band\b|\ball(?= of the following)", lambda found: "or" if found[0] == "and" else "any"),
    "bound moved": (r"(?<=[ $])\d[\d,]*\b", lambda found: str(int(found[0].replace(",", "")) + 1)),
    "once moved": (r"\bonce(?= per)", lambda found: "twice"),
    "exception removed": (r"(?m)^(Despite|However).*\n| (unless|without) [^.\n]*", lambda found: ""),
}


def mutants(text: str) -> Iterator[tuple[str, int, str]]:
    rules = re.sub(r"(?s)```example.*?```|<!--.*?-->", lambda block: "\n" * block[0].count("\n"), text)
    for name, (pattern, edit) in EDITS.items():
        for found in re.finditer(pattern, rules):
            line = rules.count("\n", 0, found.start()) + 1
            yield name, line, rules[: found.start()] + edit(found) + rules[found.end() :]


def measure(path: Path) -> None:
    text, outcomes, started = read_text(path), Counter[str](), time.process_time()
    policy = Policy.parse(text, path=path)
    for name, line, mutant in mutants(text):
        try:
            changed = Policy.parse(mutant, path=path)
        except PolicyError:
            outcomes["refused"] += 1
            continue
        if [rule.forbids for rule in changed.rules] == [rule.forbids for rule in policy.rules]:
            outcomes["compiled to the same rules"] += 1
            continue
        difference = diff(policy, changed)
        shown = difference.no_looser.witness or difference.no_stricter.witness
        outcome = difference.relation
        if outcome == "undecided":
            outcome += " with a witness" if shown else " with no witness"
        outcomes[outcome] += 1
        if outcome == "equivalent" or outcome.startswith("undecided"):
            print(
                f"  {path.name}:{line}: {name}: {outcome}: {mutant.splitlines()[line - 1][:110]}", flush=True
            )
    reworded = diff(policy, Policy.parse(policy.read_back, path=path)).relation
    counts = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
    print(f"{path.name}: {counts}; its read-back is {reworded}; {time.process_time() - started:.0f} s of CPU")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or sorted(shipped("constraints").glob("*.guard"))):
        measure(path)
