"""Tries each documented limit from both sides, in a process with capped memory and CPU time.

Run it from the repository's root, with any words that choose among the limits: python -m fuzz.limits shell
"""

import os
import resource
import sys
from collections.abc import Callable
from contextlib import chdir
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from guardagent import Guard, GuardAgentError, Policy
from guardagent.evaluation.scenario import load_scenario
from guardagent.resources import shipped
from guardagent.review.reviewer import Job, review_file

MOST_BYTES = 2 * 2**30
SECONDS_TO_SERVE, SECONDS_TO_REFUSE = 90, 10


def give_food(item: str, extra: Any = None) -> None: ...
def bash(command: str) -> None: ...
def execute_sql(query: str) -> None: ...
def read_file(path: str) -> None: ...
def send_email(to: str) -> None: ...
def fetch(url: str) -> None: ...


TOOLS = [give_food, bash, execute_sql, read_file, send_email, fetch]
RULES = """
Don't give peanuts. Never run `rm -rf`. Never run DROP TABLE. Never read `.env`.
Never send email to example.org. Never fetch example.org.
"""


def judge(tool: str, **args: Any) -> None:
    if not (decision := Guard(Policy.parse(RULES, TOOLS)).check(tool, args)):
        raise GuardAgentError(decision.reason)


def shell(text: str) -> None:
    judge("bash", command=text)


def sql(text: str) -> None:
    judge("execute_sql", query=text)


def numbered(template: str, count: int) -> str:
    return "".join(map(template.format, range(count)))


def saved(name: str, text: str) -> str:
    Path(name).write_text(text, encoding="utf-8")
    return name


def policy(text: str) -> None:
    Guard(Policy.parse(text, TOOLS))


def includes(count: int) -> None:
    names = (saved(f"{number}.guard", "Don't give milk.") for number in range(count - 1))
    Policy.load(saved("all.guard", "".join(f"Include `{name}`.\n" for name in names)), tools=TOOLS)


def schema(parts: int) -> None:
    properties = {f"item{number}": {"type": "string"} for number in range(parts)}
    tool = {"name": "give_food", "inputSchema": {"type": "object", "properties": properties}}
    Guard(Policy.parse("Never call give_food.", [tool])).check("give_food", {})


def scenario(characters: int) -> None:
    text = shipped("scenarios", "peanuts.yaml").read_text(encoding="utf-8")
    load_scenario(saved("long.yaml", (text + "#").ljust(characters, "a"))).compile()


def review(size: int) -> None:
    code = "# Gives what the first holds, or else asks the second.\n"
    code += "def f{:07}(a, b):\n    if a and not b:\n        return a.c\n    return b(a)\n"
    for finding in review_file(Job(saved("long.py", numbered(code, size // len(code.format(0)))))):
        raise GuardAgentError(finding.problem)


SCRIPT = "cp 'reports/{:06}.txt' archive/2026/ && echo copied >> copy.log\n"
INSERT = "INSERT INTO notes (id, body) VALUES ({}, '" + "Thanks for your order. " * 4 + "');\n"
# Each with a size that must be served, and sizes that must be refused.
LIMITS: dict[str, tuple[Callable[[int], None], int, *tuple[int, ...]]] = {
    "argument size": (lambda n: judge("give_food", item=("rice, " * n)[:n]), 2**24, 2**24 + 1),
    "argument depth": (
        lambda n: judge("give_food", item="a", extra=reduce(lambda inner, _: [inner], range(n), 1)),
        *(100, 101, 10**4),
    ),
    "schema parts": (schema, 19_990, 20_001),
    "words in Chinese": (lambda n: judge("give_food", item="米饭" * (n // 2)), 2**24, 2**24 + 2),
    "words spelled out": (lambda n: judge("give_food", item="\ufdfa" * n), 900_000, 10**6, 2**24),
    "shell script": (lambda n: shell(numbered(SCRIPT, n)), 157_000, 250_000),
    "shell commands": (lambda n: shell("a;" * n), 620_000, 630_000, 8 * 10**6),
    "shell pipes": (lambda n: shell("a|b\n" * n), 310_000, 320_000),
    "shell redirections": (lambda n: shell("ls" + " >a" * n), 830_000, 840_000),
    "shell paths": (lambda n: shell("ls" + numbered(" a{}", n)), 500_000, 500_001),
    "shell here-document": (lambda n: shell("cat <<END\n" + "$a\n" * n + "END"), 10**6, 5 * 10**6),
    "shell errors": (lambda n: shell("ls " + "a)" * n), 0, 10**6),
    "shell nesting": (lambda n: shell("echo $(" * n + "ls" + ")" * n), 64, 65, 10**6),
    "shell pipeline": (lambda n: shell("|".join("a" * n)), 1000, 1001, 10**6),
    "SQL script": (lambda n: sql(numbered(INSERT, n)), 72_000),
    "SQL words": (lambda n: sql("SELECT 1" + ",1" * (n // 2 - 1)), 2 * 10**6, 2 * 10**6 + 2, 16 * 10**6),
    "SQL dialects": (lambda n: sql("SELECT `a`" + ",1" * (n // 2)), 499_000, 500_000),
    "SQL behind a quote": (lambda n: sql("SELECT 1 /*'*/" + ",1" * n + "/*'*/"), 240_000, 8 * 10**6),
    "SQL nesting": (lambda n: sql("SELECT " + "(" * n + "1" + ")" * n), 40, 101, 10**5),
    "path": (lambda n: judge("read_file", path=("a/" * n)[:n]), 4096, 4097),
    "email": (lambda n: judge("send_email", to=("ab@example.com, " * (n // 16)).ljust(n)), 10**5, 10**5 + 1),
    "URL": (
        lambda n: judge("fetch", url="https://example.com/".ljust(n, "a")),
        2 * 10**6,
        2 * 10**6 + 1,
        2**24,
    ),
    "policy sentences": (lambda n: policy(numbered("Don't give `a{}`.\n", n)), 25_000, 25_001, 200_000),
    "policy characters": (
        lambda n: policy(("Don't give milk." + "\n".ljust(100) * (n // 100))[:n]),
        4 * 10**6,
        4 * 10**6 + 1,
    ),
    "policy files": (includes, 200, 201),
    "policy words": (lambda n: policy(f"Don't give {numbered('`a{}`, ', n)}or milk."), 990, 1001, 10**5),
    "policy marks": (lambda n: policy(f"Don't give milk {'— ' * n}it is sour."), 1, 10**5),
    "policy backticks": (lambda n: policy(f"Don't give {'`' * n}milk{'`' * min(n, 3)}."), 3, 10**5),
    "policy parentheses": (
        lambda n: policy(f"Never call give_food if {'(' * n}item is `a`{')' * n}."),
        *(64, 65, 900),
    ),
    "scenario": (scenario, 200_000, 200_001),
    "reviewed file": (review, 10**7, 11 * 10**6),
}


def in_capped_process(attempt: Callable[[], None], seconds: int) -> tuple[str, resource.struct_rusage]:
    with TemporaryDirectory() as folder, chdir(folder):
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            try:
                attempt()
                saved("outcome", "served")
            except Exception as error:
                on_purpose = isinstance(error, GuardAgentError) and "judging it failed" not in str(error)
                saved("outcome", f"{'refused' if on_purpose else 'crashed'}: {str(error)[:120]!r}")
            finally:
                os._exit(0)
        usage = os.wait4(child, 0)[2]
        return Path("outcome").read_text(encoding="utf-8") if os.path.exists("outcome") else "killed", usage


def main(words: list[str]) -> int:
    policy(RULES)  # loads the parser once, for every child
    failures = 0
    for name, (attempt, inside, *past) in LIMITS.items():
        for size in (inside, *past) if not words or any(word in name for word in words) else ():
            wanted, seconds = (
                ("served", SECONDS_TO_SERVE) if size == inside else ("refused", SECONDS_TO_REFUSE)
            )
            outcome, usage = in_capped_process(partial(attempt, size), seconds)
            failures += (failed := not outcome.startswith(wanted))
            cost = f"{usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss >> 10:5} MB"
            print(f"{'FAILED' * failed:6} {name:20} {size:11,} {cost}  {outcome}", flush=True)
    return failures


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) > 0)
