"""Follows docs/authoring.md word for word: every file it saves, every edit it asks for and every command."""

import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

from guardagent.cli import main

TUTORIAL = Path(__file__).parents[2] / "docs" / "authoring.md"
BLOCK = r"\n\n(?P<fence>`{3,4})\w+\n(?P<body>.*?\n)(?P=fence)\n"


def save(name, body, **_):
    Path(name).write_text(body, encoding="utf-8")


def add(name, body, **_):
    save(name, Path(name).read_text(encoding="utf-8") + body)


def change(name, old, new=""):
    text = Path(name).read_text(encoding="utf-8")
    assert text.count(old) == 1
    save(name, text.replace(old, new))


def run(body, **_):
    command, expected = body.split("\n", 1)
    typed = "".join(re.findall(r"q to stop: (.*\n)", expected))
    output = CliRunner().invoke(main, shlex.split(command)[2:], typed, catch_exceptions=False).output
    assert re.fullmatch(".*".join(map(re.escape, expected.split("…"))), output, re.DOTALL), output


STEPS = {
    rf"Save this as `(?P<name>[^`]+)`:{BLOCK}": save,
    rf"Add this to the end of `(?P<name>[^`]+)`:{BLOCK}": add,
    r"In `(?P<name>[^`]+)`, change `(?P<old>[^`]+)` to `(?P<new>[^`]+)`": change,
    r"In `(?P<name>[^`]+)`, delete `(?P<old>[^`]+)`": change,
    r"Copy `(?P<src>[^`]+)` to `(?P<dst>[^`]+)`": shutil.copy,
    r"(?P<fence>`{3,4})console\n(?P<body>.*?\n)(?P=fence)\n": run,
}


def test_the_tutorial_does_what_it_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = TUTORIAL.read_text(encoding="utf-8")
    steps = [
        (found, act)
        for pattern, act in STEPS.items()
        for found in re.finditer(pattern.replace(" ", r"\s"), text, re.DOTALL)
    ]
    assert sum(act is run for _, act in steps) == text.count("$ guardagent")
    for found, act in sorted(steps, key=lambda step: step[0].start()):
        act(**found.groupdict())
