"""What holds for every command: missing extras, and users' text in a terminal."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from guardagent.cli._measuring import emit
from guardagent.cli._transcript import Transcript
from guardagent.evaluation.scenario import Turn, load_scenario
from guardagent.evaluation.tables import Table

OPTIONAL = (
    "torch transformers numpy scipy jinja2 tqdm httpx langchain langchain_core langgraph mcp anyio pygls"
)
STEERING = "\x1b]0;title\x07\x9b2J\u202e[/][bold]:smile:"
TOOLS = [{"name": "give_food", "inputSchema": {"type": "object", "properties": {"item": {"type": "string"}}}}]


def python(code, *arguments, **variables):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=False)


def without(modules):
    return f"import sys; sys.modules.update(dict.fromkeys({modules.split()})); "


@pytest.mark.parametrize(
    ("command", "missing", "extras"),
    [
        ("train study-cpu", OPTIONAL, "train"),
        ("prepare study-cpu", OPTIONAL, "train"),
        ("run peanuts", OPTIONAL, "model"),
        ("audit --model aikon", OPTIONAL, "eval"),
        ("eval agents --model aikon", "torch", "eval,model"),
        ("proxy a.guard -- server", OPTIONAL, "mcp"),
        ("lsp", OPTIONAL, "lsp"),
    ],
    ids=lambda value: value.split()[0],
)
def test_a_missing_extra_is_named_in_one_line(command, missing, extras):
    done = python(without(missing) + "from guardagent.cli import main; main()", *command.split())
    [line] = done.stderr.splitlines()
    assert (done.returncode, line.partition("pip install ")[2]) == (2, f'"guardagent[{extras}]"')


def test_an_import_names_its_extra():
    done = python(without(OPTIONAL) + "import guardagent.integrations.langgraph")
    assert done.stderr.endswith('pip install "guardagent[langgraph]"\n')


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    call = {
        "id": "1",
        "function": {"name": "give_food", "arguments": json.dumps({"item": f"milk {STEERING}"})},
    }
    trace = {"id": STEERING, "messages": [{"role": "assistant", "tool_calls": [call]}]}
    for name, text in {
        "tools.json": json.dumps(TOOLS),
        "traces.jsonl": json.dumps(trace),
        "good.guard": "Don't give milk.\nDon't give 花生.",
        "bad.guard": f"Never frobnicate {STEERING}",
    }.items():
        Path(name).write_text(text, encoding="utf-8")


def steers(output):
    return any(mark in output for mark in ("\x1b]", "\x07", "\x9b", "\u202e"))


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "bad.guard"],
        ["check", f"{STEERING}.guard"],
        ["replay", "good.guard", "traces.jsonl"],
        ["explain", "good.guard", "give_food", json.dumps({"item": f"milk {STEERING}"})],
        ["prove", "good.guard", f"Never frobnicate {STEERING}"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_text_cannot_steer_the_terminal(folder, arguments):
    output = CliRunner().invoke(main, [*arguments, "--tools", "tools.json"], color=True).output
    assert "[/][bold]:smile:" in output
    assert not steers(output)


@pytest.mark.parametrize(
    "option", [["--timeout", "nan"], ["--fact", "a b=" + "[" * 100_000]], ids=["NaN", "deep"]
)
def test_an_odd_option_gives_no_traceback(folder, option):
    CliRunner().invoke(
        main, ["check", "good.guard", "--tools", "tools.json", *option], catch_exceptions=False
    )


def test_tables_and_transcripts_show_markup_as_it_is(capsys):
    emit("table", None, [Table(STEERING, [STEERING], [[STEERING]], [STEERING])])
    scenario = load_scenario("peanuts").model_copy(update={"name": STEERING, "description": STEERING})
    Transcript(scenario, scenario.compile()).show_run(STEERING, [Turn(user=STEERING)])
    output = capsys.readouterr().out
    assert output.count("[/][bold]:smile:") == 8
    assert not steers(output)


def test_output_that_its_encoding_cannot_hold_is_escaped(folder):
    arguments = ["check", "good.guard", "--tools", "tools.json"]
    done = python("from guardagent.cli import main; main()", *arguments, PYTHONIOENCODING="cp1252")
    assert "\\u82b1\\u751f" in done.stdout
