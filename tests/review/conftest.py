import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from guardagent.cli import main


class Repository:
    def __init__(self, root: Path):
        self.root = root

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", "-C", self.root, *identity, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(dedent(text), encoding="utf-8")

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "change")
        return self.git("rev-parse", "HEAD")


@pytest.fixture
def repository(tmp_path, monkeypatch):
    """An empty git repository, which is the working directory."""
    made = Repository(tmp_path / "project")
    made.root.mkdir()
    made.git("init", "-q", "-b", "main")
    monkeypatch.chdir(made.root)
    return made


@pytest.fixture
def review():
    return lambda *arguments, **options: CliRunner().invoke(
        main, ["review", *arguments], catch_exceptions=False, **options
    )
