"""How many known negation bugs the review finds.

    python benchmarks/review_bugs.py [BUGS.tsv FOLDER]

The project's own cases are always run. BUGS.tsv lists fixed bugs, with the columns fix_commit, line and
evidence_class. FOLDER holds each file as FIX_COMMIT/before.py and FIX_COMMIT/after.py.
"""

import csv
import difflib
import json
import sys
from collections import Counter
from pathlib import Path

from guardagent.files import read_text
from guardagent.review import review_source

CASES = Path(__file__).parents[1] / "tests" / "review" / "cases.jsonl"


def flagged_near(text, lines):
    return any(abs(finding.line - line) <= 3 for finding in review_source(text) for line in lines)


def own_cases():
    cases = [json.loads(line) for line in read_text(CASES).splitlines()]
    bugs = [case for case in cases if "buggy" in case and case["kind"] != "no_local_evidence"]
    found = sum([finding.line for finding in review_source(case["buggy"])] == [case["line"]] for case in bugs)
    alarms = sum(bool(review_source(case.get("fixed") or case["clean"])) for case in cases)
    print(f"cases: {found} of {len(bugs)} bugs found, {alarms} of {len(cases)} twins and look-alikes flagged")


def lines_after_fix(before, after, line):
    matcher = difflib.SequenceMatcher(None, before.split("\n"), after.split("\n"), autojunk=False)
    tag, start, _, new_start, new_end = next(
        code for code in matcher.get_opcodes() if code[1] < line <= code[2]
    )
    return [new_start + line - start] if tag == "equal" else range(new_start + 1, new_end + 2)


def real_bugs(table, folder):
    total, found = Counter(), Counter()
    for bug in csv.DictReader(read_text(table).splitlines(), delimiter="\t"):
        before, after = (
            read_text(Path(folder, bug["fix_commit"], f"{name}.py")) for name in ("before", "after")
        )
        line = int(bug["line"])
        caught = flagged_near(before, [line]) and not flagged_near(
            after, lines_after_fix(before, after, line)
        )
        total[bug["evidence_class"]] += 1
        found[bug["evidence_class"]] += caught
    for evidence, count in total.most_common():
        print(f"{found[evidence]:3} of {count:3} {evidence}")
    print(f"{found.total():3} of {total.total():3} in all ({found.total() / total.total():.0%})")


if __name__ == "__main__":
    if len(sys.argv) not in (1, 3):
        sys.exit(__doc__)
    own_cases()
    if len(sys.argv) == 3:
        real_bugs(*sys.argv[1:])
