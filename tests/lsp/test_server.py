import asyncio
import json

import pytest

from tests.analysis.shop import SHOP
from tests.lsp.client import editor_on

HEAD = "The tools are in `tools.json`.\nFacts: is_vip.\n\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my policies")
    (folder / "tools.json").write_text(json.dumps(SHOP))
    return folder


@pytest.fixture(scope="module")
def runner():
    with asyncio.Runner() as runner:
        yield runner


@pytest.fixture(scope="module")
def editor(folder, runner):
    opened = editor_on(folder / "shop.guard")
    yield runner.run(opened.__aenter__())
    runner.run(opened.__aexit__(None, None, None))


def applied(text, edit):
    """Positions count UTF-16 units, of two bytes each."""
    lines = [line.encode("utf-16-le") for line in text.split("\n")]
    start, end = edit.range.start, edit.range.end
    line = lines[start.line]
    lines[start.line] = (
        line[: 2 * start.character] + edit.new_text.encode("utf-16-le") + line[2 * end.character :]
    )
    return "\n".join(line.decode("utf-16-le") for line in lines)


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Never refund if ammount > 5.", "Never refund if amount > 5."),
        (
            'Never ship if the region is "😀" unless is_vipp.',
            'Never ship if the region is "😀" unless is_vip.',
        ),
        (
            "Never cancel.\r\n```example\r\ndeny cancel_ordr\r\n```",
            "Never cancel.\r\n```example\r\ndeny cancel_order\r\n```",
        ),
        (
            "Never cancel.\n\n- Never ship.\n  ```example\n  deny ship_ordr\n  ```",
            "Never cancel.\n\n- Never ship.\n  ```example\n  deny ship_order\n  ```",
        ),
    ],
)
def test_a_quick_fix_clears_the_error(editor, runner, wrong, right):
    (error,) = runner.run(editor.write(HEAD + wrong))
    fixed = applied(HEAD + wrong, runner.run(editor.fixes(error))[0])
    assert fixed == HEAD + right
    assert runner.run(editor.write(fixed)) == []


def test_findings_and_failed_examples_follow_a_pause(editor, runner):
    text = "Never refund over $5.\nNever refund over $9.\n```example\nallow refund_order(amount: 7)\n```"
    assert runner.run(editor.write(HEAD + text)) == []
    later = runner.run(editor.diagnostics())
    assert [(one.code, one.range.start.line) for one in later] == [
        ("redundant-rule", 4),
        ("failed-example", 6),
    ]


def test_hover_reads_back_the_sentence_while_another_is_broken(editor, runner):
    runner.run(editor.write(HEAD + "- Never refund over 5. Never cancel\n  unless is_vip.\n\nNever frob"))
    assert "binds to: refund_order(amount)" in runner.run(editor.hover(3, 0))
    assert "binds to: cancel_order\nfacts: is_vip" in runner.run(editor.hover(4, 5))
    assert [runner.run(editor.hover(line, 1)) for line in (5, 6, 99)] == [None, None, None]


def test_completion_in_a_half_typed_first_rule(editor, runner):
    runner.run(editor.write(HEAD + "Never call ref"))
    assert {"refund_order", "amount", "is_vip"} <= set(runner.run(editor.completions(3, 14)))


def test_completion_in_an_example(editor, runner):
    runner.run(
        editor.write(HEAD + "[cap] Never refund.\n```example\ndeny refund_order(\ngiven \ndeny x by [\n```")
    )
    assert runner.run(editor.completions(5, 18)) == ["order_id", "amount"]
    assert runner.run(editor.completions(6, 6)) == ["is_vip"]
    assert runner.run(editor.completions(7, 11)) == ["cap"]


def test_a_problem_in_an_included_file_names_that_file(editor, runner, folder):
    (folder / "base.guard").write_text("\n" * 20 + "Never juggle.")
    (error,) = runner.run(editor.write(HEAD + "Include `base.guard`.\nNever cancel."))
    assert (error.range.start.line, "base.guard:21: " in error.message) == (0, True)


@pytest.mark.parametrize("text", ["", "The tools are in `absent.json`.\nNever cancel."])
def test_a_policy_without_tools_gets_an_error_and_no_completions(editor, runner, text):
    assert runner.run(editor.write(text))
    assert runner.run(editor.completions(0, 0)) == []
