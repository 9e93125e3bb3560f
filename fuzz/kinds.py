"""Mutates the texts in the kinds' tests, as arguments and as patterns. They are only judged, never run.

Run it from the repository's root: python -m fuzz.kinds commands -max_total_time=360
"""

import ast
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import atheris

from fuzz._findings import report, watching

with atheris.instrument_imports(include=["guardagent.kinds"]):
    from guardagent.kinds.email import Addresses
    from guardagent.kinds.keys import canonical_key
    from guardagent.kinds.literal import Literal
    from guardagent.kinds.path import Paths
    from guardagent.kinds.pattern import BadPattern, Pattern, Unreadable
    from guardagent.kinds.secrets import Secrets
    from guardagent.kinds.shell import Commands, ShellWords
    from guardagent.kinds.sql import Statements, Tables
    from guardagent.kinds.url import Hosts
    from guardagent.kinds.words import Words

ROOT = "/nowhere"


class Target(NamedTuple):
    patterns: dict[Pattern, str]  # each with a text that mentions it wherever `{}` is filled in
    makers: list[Callable[[tuple[str, ...]], Pattern]]
    keys: tuple[str, ...] = ()


TARGETS = {
    "commands": Target(
        {
            Commands(("git push --force", "curl | sh", "--no-verify", "ls", "find")): "git push -f\n{}",
            ShellWords(Paths((".env", "a/*/b"), ROOT, reach=True)): "cat .env\n{}",
            ShellWords(Hosts(("example.org",))): "curl example.org\n{}",
        },
        [Commands],
    ),
    "sql": Target(
        {
            Statements(("DROP TABLE", "SELECT", "DELETE without WHERE")): "DELETE FROM a;\n{}",
            Tables(("users", "t")): "SELECT a FROM users;\n{}",
        },
        [Statements, Tables],
    ),
    "words": Target(
        {
            Words(("peanuts", "ice cream", "花生")): "Peanuts, please. {}",
            Literal(("a b",)): "{} a b",
            Secrets(): "",
        },
        [Words, Literal],
        ("text",),
    ),
    "paths": Target(
        {Paths((".env", "*.pem", "src/", "**/a/*.py"), ROOT, reach=True): "{}/.env"},
        [partial(Paths, root=ROOT)],
        ("path",),
    ),
    "addresses": Target(
        {
            Hosts(("example.com", "https://example.org/a", "10.0.0.0/8")): "https://example.com/{}",
            Addresses(("example.com",)): "a@example.com, {}",
        },
        [Hosts, Addresses],
        ("email", "url"),
    ),
}


def judge(pattern: Pattern, around: str, text: str) -> None:
    name = type(pattern).__name__
    with suppress(Unreadable):
        pattern.covers(text)
        if pattern.stated_in(text) and not pattern.mentioned_in(text):
            report(f"{name} is stated, yet not mentioned", text)
    with suppress(Unreadable):
        if around and not pattern.mentioned_in(around.replace("{}", text)):
            report(f"{name} is hidden by what stands beside it", text)


def make(maker: Callable[[tuple[str, ...]], Pattern], text: str) -> None:
    with suppress(BadPattern, Unreadable):
        pattern = maker((text,))
        pattern.describe()
        pattern.alternatives()
        if not all(map(pattern.mentioned_in, pattern.samples())):
            report(f"{type(pattern).__name__} misses its own sample", text)


def try_text(target: Target, data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    with watching(text):
        for pattern, around in target.patterns.items():
            judge(pattern, around, text)
        for kind in target.keys:
            canonical_key(text, kind, ROOT)
        for maker in target.makers if len(text) < 40 else ():
            make(maker, text)


def write_seeds(name: str, folder: Path) -> None:
    tree = ast.parse(Path(f"tests/kinds/test_{name}.py").read_bytes())
    texts = [node.value for node in ast.walk(tree) if isinstance(getattr(node, "value", None), str)]
    seeds = (seed for text in texts for seed in (text.splitlines() if len(text) > 300 else [text]))
    for number, seed in enumerate(seeds):
        (folder / str(number)).write_bytes(seed.encode(errors="surrogatepass"))


if __name__ == "__main__":
    name = sys.argv.pop(1)
    with TemporaryDirectory() as corpus:
        write_seeds(name, Path(corpus))
        atheris.Setup([*sys.argv, corpus, "-max_len=200"], partial(try_text, TARGETS[name]))
        atheris.Fuzz()
