import asyncio
import json

import pytest
from lsprotocol import types as lsp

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
    lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
    start, end = (
        sum(map(len, lines[: at.line])) + 2 * at.character for at in (edit.range.start, edit.range.end)
    )
    whole = b"".join(lines)
    return whole[:start].decode("utf-16-le") + edit.new_text + whole[end:].decode("utf-16-le")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("Never refund if ammount > 5.", "Never refund if amount > 5."),
        (
            'Never ship if the region is "😀" unless is_vipp.',
            'Never ship if the region is "😀" unless is_vip.',
        ),
        (
            "Never ship if is_vip and is_vip\r\nor not is_vip.\r\n",
            "Never ship if\r\n(is_vip and is_vip) or not is_vip.\r\n",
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


def test_every_answer_is_a_fix_with_its_read_back(editor, runner):
    text = f"\ufeffNever juggle.\r\n{HEAD.strip()}\r\n"
    (error,) = runner.run(editor.write(text))

    async def titles():
        return [action.title for action in await editor.actions(error)]

    place = runner.run(titles()).index("It means `invite` → Never call `invite`.")
    fixed = applied(text, runner.run(editor.fixes(error))[place])
    assert fixed == f"{text}\r\nTo juggle means `invite`.\r\n"
    assert runner.run(editor.write(fixed)) == []


def test_an_editor_that_asks_at_every_keystroke_is_answered_once_typing_pauses(editor, runner):
    async def type_on():
        (error,) = await editor.write(HEAD + "Never refund if ammount > 5.")
        overtaken = asyncio.ensure_future(editor.actions(error, lsp.CodeActionTriggerKind.Automatic))
        await asyncio.sleep(0)  # so that it is sent before the next keystroke
        (error,) = await editor.write(HEAD + "Never refund if ammount > 50.")
        return await overtaken, await editor.actions(error, lsp.CodeActionTriggerKind.Automatic)

    overtaken, last = runner.run(type_on())
    assert (list(overtaken), last[0].title.endswith("more than 50.")) == ([], True)


def test_a_fix_goes_into_the_included_file_unless_that_has_unsaved_edits(editor, runner, folder):
    base, wrong = folder / "limits.guard", "\nNever refund if ammount > 5.\n"
    base.write_text(wrong, encoding="utf-8-sig")
    (error,) = runner.run(editor.write(HEAD + "Include `limits.guard`."))
    edit = runner.run(editor.fixes(error, base.as_uri()))[0]
    assert applied(wrong, edit) == wrong.replace("ammount", "amount")

    async def while_edited():
        item = lsp.TextDocumentItem(base.as_uri(), "guard", 0, f"Never cancel.\n{wrong}")
        editor.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return await editor.fixes(error)

    assert runner.run(while_edited()) == []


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
