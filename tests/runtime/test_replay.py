import json

import pytest
from click.testing import CliRunner

from guardagent.cli import main
from tests.runtime.shop import DAILY, SCHEMAS, TOTAL

SIGN_IN = """A call fails if its result starts with "Error".
[auth] Never cancel an order before calling authenticate."""


def turn(*calls, **fields):
    """A message and its results, from (tool, arguments, result). Every turn uses the same ids."""
    made = [
        {"id": f"call_{place}", "type": "function", "function": {"name": tool, "arguments": json.dumps(args)}}
        for place, (tool, args, _) in enumerate(calls)
    ]
    results = [
        {"role": "tool", "tool_call_id": f"call_{place}", "content": result}
        for place, (_, _, result) in enumerate(calls)
        if result is not None
    ]
    return [{"role": "assistant", "content": None, "tool_calls": made, **fields}, *reversed(results)]


def trace(name, *turns):
    return json.dumps({"id": name, "messages": [message for messages in turns for message in messages]})


def refunding(amount, **fields):
    return turn(("refund_order", {"customer": "kim", "amount": amount}, "done"), **fields)


CANCEL = "cancel_order", {"order_id": "A1"}, "done"


@pytest.fixture
def replay(tmp_path):
    def run(rules, lines, *options, encoding="utf-8"):
        (tmp_path / "shop.guard").write_text(rules)
        (tmp_path / "tools.json").write_text(json.dumps(SCHEMAS))
        (tmp_path / "traces.jsonl").write_text("\n".join(lines), encoding=encoding, newline="\r\n")
        paths = [str(tmp_path / name) for name in ("shop.guard", "traces.jsonl", "tools.json")]
        return CliRunner().invoke(main, ["replay", *paths[:2], "--tools", paths[2], *options])

    return run


@pytest.fixture
def verdicts(replay):
    def run(*arguments, **options):
        result = replay(*arguments, "--format", "jsonl", **options)
        return [json.loads(line)["verdict"] for line in result.stdout.splitlines()]

    return run


def test_a_line_for_each_call(replay):
    result = replay(SIGN_IN, [trace("a", turn(CANCEL))], "--format", "jsonl")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == {
        "id": "a",
        "call_index": 0,
        "tool": "cancel_order",
        "verdict": "deny",
        "rules": ["auth"],
        "missing": [],
    }


def test_results_pair_with_the_calls_of_their_own_turn(verdicts):
    failed, unanswered, signed_in = (("authenticate", {}, result) for result in ("Error: who?", None, "kim"))
    lines = [trace("a", turn(failed, CANCEL), turn(unanswered), turn(CANCEL), turn(signed_in, CANCEL))]
    assert verdicts(SIGN_IN, lines) == ["allow", "deny", "allow", "deny", "allow", "allow"]


def test_a_denied_call_is_recorded_as_it_happened(verdicts):
    lines = [trace("a", refunding(300), refunding(1)), "", trace("b", refunding(1))]
    assert verdicts(TOTAL, lines, encoding="utf-8-sig") == ["deny", "deny", "allow"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], ["allow", "deny", "allow"]),
        (["--separate"], ["allow"] * 3),
        (["--now", "2024-01-01T12:00"], ["allow", "deny", "deny"]),
    ],
)
def test_limits_that_span_conversations(verdicts, options, expected):
    lines = [trace("a", refunding(150, timestamp=f"2024-05-{day}T12:00")) for day in (15, 15, 17)]
    assert verdicts(DAILY, lines, *options) == expected


def test_an_empty_file_is_not_a_pass(replay):
    result = replay(TOTAL, [" "])
    assert (result.exit_code, "holds no conversation" in result.stderr) == (2, True)


def test_facts(verdicts):
    rules, lines = "Never cancel an order unless is_admin.", [trace("a", turn(CANCEL))]
    given = [verdicts(rules, lines, "--fact", f"is_admin={value}") for value in ("True", "false", "null")]
    assert given == [["allow"], ["deny"], ["deny"]]


def test_replies(replay):
    rules, lines = (
        'Never say "guaranteed".',
        [trace("a", [{"role": "assistant", "content": "It is guaranteed."}])],
    )
    assert "add --replies" in replay(rules, lines).stderr
    assert "a, reply: deny" in replay(rules, lines, "--replies").stdout


def test_the_report_is_readable_and_keeps_text_as_text(replay):
    result = replay(TOTAL, [trace("a\x1b[2J", refunding(100), refunding(300))])
    assert (
        result.stdout.splitlines()[0]
        == r'a\x1b[2J, call 1: deny refund_order {"customer": "kim", "amount": 300}'
    )
    assert "2 judged: 1 allowed, 1 denied, 0 needed approval\n       1  total" in result.stdout
    assert replay(TOTAL, [trace("a", refunding(100))]).exit_code == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "not JSON"),
        ("[" * 10**5, "not JSON"),
        ('{"id": 1}', 'a list of "messages"'),
        ('[{"type": "function_call"}]', "message 1: its role is None"),
        ('[{"role": "assistant", "tool_calls": [{}]}]', "a tool call has no name"),
        ('[{"role": "assistant", "content": [{"type": "tool_use"}]}]', "calls among its content"),
        (json.dumps([refunding(1)[0], {"role": "tool", "tool_call_id": "7"}]), "answers no call"),
        ('{"messages": [], "timestamp": "Tuesday"}', "no ISO time"),
        ('{"id": "café", "messages": []}', "not UTF-8"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_named_and_the_others_are_judged(replay, line, message):
    result = replay(TOTAL, [trace("a", refunding(1)), line, trace("b", refunding(1))], encoding="latin-1")
    assert result.exit_code == 2
    assert "traces.jsonl:2: " in result.stderr
    assert message in result.stderr
    assert "2 allowed" in result.stdout
