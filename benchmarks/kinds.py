"""Times each argument kind on usual arguments, and on growing ones.

    python benchmarks/kinds.py [--megabytes 10]

Every text is new to the caches, so each figure includes reading it. Times are process CPU time, best of five
for usual arguments. No command is run and no address is contacted.
"""

import argparse
import tempfile
import time
from itertools import count

from guardagent.kinds.email import Addresses
from guardagent.kinds.path import Paths
from guardagent.kinds.pattern import Pattern
from guardagent.kinds.secrets import Secrets
from guardagent.kinds.shell import Commands, ShellWords
from guardagent.kinds.sql import Statements, Tables
from guardagent.kinds.url import Hosts
from guardagent.kinds.words import Words

WORDS = Words(("peanuts", "shellfish", "ice cream"))
COMMANDS = Commands(("git push --force", "rm -rf", "curl | sh"))
PATHS = Paths((".env", "*.pem", "vendor/"), tempfile.gettempdir())
STATEMENTS = Statements(("DROP", "TRUNCATE", "DELETE without WHERE"))
PROSE = "Thanks for your order of {} boxes. They leave our Leeds warehouse on Monday, with the invoice. "
JOIN = "SELECT o.id, sum(price) FROM orders o JOIN items i ON i.oid = o.id WHERE shop = {} GROUP BY o.id"

USUAL = (
    ("Words, a few", WORDS, "grilled chicken with {} potatoes"),
    ("Words, one found", WORDS, "{} cookies with salted peanuts"),
    ("Words, a paragraph", WORDS, PROSE * 5),
    ("Secrets, a paragraph", Secrets(), PROSE * 5),
    ("Shell, one command", COMMANDS, "pytest -q tests/test_{}.py"),
    ("Shell, with quotes", COMMANDS, "git commit -m 'Fix issue {}'"),
    ("Shell, three commands", COMMANDS, "cd app && grep -rn 'TODO {}' src | head -20"),
    ("Paths in a command", ShellWords(PATHS), "cat src/module_{}.py"),
    ("Path", PATHS, "src/app/module_{}.py"),
    ("SQL, one table", STATEMENTS, "SELECT name, email FROM customers WHERE id = {}"),
    ("SQL, a join", STATEMENTS, JOIN),
    ("SQL tables, a join", Tables(("salaries",)), JOIN),
    ("Email address", Addresses(("example.org",)), "user{}@example.com"),
    ("URL", Hosts(("example.org",)), "https://docs.example.com/page/{}"),
)
GROWING = (
    ("Words", WORDS, "{}", PROSE),
    ("Secrets", Secrets(), "{}", PROSE),
    ("Shell, a here-document", COMMANDS, "cat > notes.txt <<'END'\n{}END", PROSE + "\n"),
    ("Shell, a script", COMMANDS, "{}", "cp 'reports/{}.txt' archive/2026/ && echo copied >> copy.log\n"),
    ("SQL, a script", STATEMENTS, "{}", "INSERT INTO notes (id, body) VALUES (1, '" + PROSE + "');\n"),
)
SERIAL = count()


def seconds(pattern: Pattern, texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        pattern.mentioned_in(text)
    return (time.process_time() - start) / len(texts)


def numbered(template: str, times: int) -> list[str]:
    return [template.replace("{}", str(next(SERIAL))) for _ in range(times)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each argument kind.")
    parser.add_argument("--megabytes", type=float, default=1, help="the size of the largest argument")
    largest = int(parser.parse_args().megabytes * 1_000_000)
    for name, pattern, template in USUAL:
        best = min(seconds(pattern, numbered(template, 200)) for _ in range(5))
        print(f"{name:<26}{best * 1e6:8.0f} µs")
    sizes = (largest // 100, largest // 10, largest)
    print(f"\n{'Seconds at bytes':<26}" + "".join(f"{size:>12,}" for size in sizes))
    for name, pattern, frame, line in GROWING:
        texts = (frame.format("".join(numbered(line, size // len(line)))) for size in sizes)
        print(f"{name:<26}" + "".join(f"{seconds(pattern, [text]):12.3f}" for text in texts))


if __name__ == "__main__":
    main()
