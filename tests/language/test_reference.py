"""Every policy in the language reference compiles, and its examples hold."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from guardagent.resources import shipped

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```guard (\w+)\n(.*?)```\s+(```example\n.*?```)", PAGE, re.DOTALL)


def test_every_policy_on_the_page_has_examples():
    assert len(BLOCKS) == PAGE.count("```guard") > 0


@pytest.mark.parametrize(("tools", "policy", "example"), BLOCKS, ids=lambda text: text[:30])
def test_example(tools, policy, example, tmp_path):
    path = tmp_path / "reference.guard"
    path.write_text(f"{policy}\n{example}\n", encoding="utf-8")
    result = CliRunner().invoke(
        main, ["test", str(path), "--tools", str(shipped("constraints", "tools", f"{tools}.json"))]
    )
    assert result.exit_code == 0, result.output
