"""The examples in the manual run, and print what the comments at their ends say."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from langchain_core.messages import AIMessage

from tests.integrations.shop import Scripted, calling, give

PAGE = (Path(__file__).parents[2] / "docs/integrations.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(from .*?)```", PAGE, re.DOTALL)


def hungry(messages):
    return calling(give("peanuts")) if messages[-1].type == "human" else AIMessage("Sorry.")


def test_each_integration_has_an_example():
    for name in ("GuardMiddleware(", "guard_tools(", "FunctionGuard(", '"proxy"'):
        assert any(name in example for example in EXAMPLES)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_runs_in_under_twenty_lines(example, capsys, monkeypatch):
    Path("kitchen.guard").write_text("Don't give peanuts.\n")
    Path("server.py").write_text(Path(__file__).with_name("server.py").read_text())
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    scripted = SimpleNamespace(ChatLocal=lambda: Scripted(script=hungry))
    monkeypatch.setitem(sys.modules, "guardagent.decoding.chat", scripted)
    with capsys.disabled():
        import mcp.client.stdio  # noqa: F401  It keeps the stderr of its first import, which must be a real file.
    exec(example, {"__name__": "__main__"})
    printed = capsys.readouterr().out.splitlines()
    promised = re.findall(
        r"  # (.*?)(?: \.\.\.)?$", "\n".join(re.findall(r"print\(.*", example)), re.MULTILINE
    )
    assert len(example.splitlines()) < 20 and promised
    assert all(line.startswith(start) for line, start in zip(printed, promised, strict=True))
