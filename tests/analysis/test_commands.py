import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from guardagent import Policy
from guardagent.cli import main
from tests.analysis.shop import CODING, SHOP
from tests.language.toolsets import tool

HEAD = "The tools are in `tools.json`.\nFacts: is_vip.\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tools.json").write_text(json.dumps(SHOP))
    Path("coding.json").write_text(json.dumps(CODING))
    Path("old.guard").write_text(
        f"{HEAD}[cap] Never refund more than $100 — it is a lot.\n", encoding="utf-8"
    )
    Path("new.guard").write_text(f"{HEAD}[cap] Never refund more than $100.\n[low] Never refund over $50.\n")


def run(*args):
    result = CliRunner().invoke(main, args, catch_exceptions=False)
    return result.exit_code, result.output


def run_json(*args):
    result = CliRunner().invoke(main, [*args, "--format", "json"], catch_exceptions=False)
    return result.exit_code, json.loads(result.stdout)


def test_check_reads_back_what_each_rule_binds_to():
    code, output = run("check", "old.guard")
    assert code == 0
    assert "binds to: refund_order(amount)" in output
    assert "it is a lot" in output
    assert output.endswith("1 rule, no findings.\n")


def test_check_names_the_words_that_have_no_kinds_listed():
    Path("food.json").write_text(json.dumps([tool("serve(dish)")]))
    Path("food.guard").write_text("Cashews are nuts. Never serve nuts or snacks or dairy.")
    code, printed = run("check", "food.guard", "--tools", "food.json")
    assert (code, "list them: 'Snacks means ...'" in printed) == (2, True)
    Path("food.guard").write_text("Cashews are nuts. Never serve nuts or `snacks` or dairy.")
    printed = run("check", "food.guard", "--tools", "food.json")[1]
    assert "are listed for: snacks\n" in printed
    assert "'dairy' also covers: alfredo, " in printed


def test_check_as_json():
    code, (finding,) = run_json("check", "new.guard")
    assert (code, finding["path"], finding["line"], finding["rule"]) == (1, "new.guard", 3, "redundant-rule")
    assert "[low]" in finding["message"]


def test_a_refused_policy_is_unusable_input():
    Path("bad.guard").write_text(f"{HEAD}Never refund if ammount > 5.")
    code, (refusal,) = run_json("check", "bad.guard")
    assert (code, refusal["line"], refusal["rule"]) == (2, 3, "refused")


@pytest.mark.parametrize(
    "args",
    [
        ("check", "absent.guard"),
        ("check", "old.guard", "--traces", "absent.jsonl"),
        ("check", "old.guard", "--traces", "old.guard"),
        ("test", "tools.json"),
        ("diff", "old.guard", "."),
        ("prove", "old.guard", ""),
        ("prove", "old.guard", "You may refund"),
        ("explain", "old.guard", ""),
        ("explain", "old.guard", "refund_order", "[1]"),
        ("explain", "old.guard", "get_order", "--fact", "is_vip=3"),
        ("init", "absent.py", "-o", "new/policy.guard"),
        ("init", "old.guard"),
        ("init", "tools.json", "-o", "old.guard"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(args):
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    code, output = run(*args)
    assert (code, output[:7]) == (2, "Error: ")
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_diff_gates_a_change():
    code, answer = run_json("diff", "old.guard", "new.guard")
    (witness,) = answer["witnesses"]
    assert (code, answer["relation"], witness["old"], witness["new"]) == (1, "stricter", "allow", "deny")
    assert 50 < witness["calls"][0]["args"]["amount"] <= 100
    assert run("diff", "old.guard", "old.guard")[0] == 0
    assert run("diff", "old.guard", "new.guard", "--allow-stricter")[0] == 0
    assert run("diff", "new.guard", "old.guard", "--allow-stricter")[0] == 1


def test_prove_says_what_its_answer_rests_on():
    code, answer = run_json("prove", "old.guard", "Never refund more than $200")
    assert (code, answer["result"], answer["method"]) == (0, "proved", "each call")
    code, output = run("prove", "old.guard", "Never refund more than $150 in total")
    assert code == 1
    assert "The shortest allowed sequence that breaks it has 2 calls" in output


def test_explain_takes_json():
    code, answer = run_json("explain", "old.guard", "refund_order", '{"order_id": "A", "amount": 250.5}')
    assert (code, answer["verdict"], answer["remedies"]) == (1, "deny", [["give amount: 100"]])
    assert run("explain", "old.guard", "refund_order(amount: 100)")[0] == 0


def test_a_policy_with_no_examples_does_not_pass():
    assert run("test", "old.guard")[0] == 1


def test_strict_asks_for_every_rule_to_be_covered():
    Path("some.guard").write_text(f"{HEAD}Never cancel an order.\n```example\nallow get_order\n```\n")
    assert run("test", "some.guard")[0] == 0
    assert run_json("test", "some.guard", "--strict")[0] == 1


def test_propose_prints_nothing_that_would_break_the_policy():
    Path("some.guard").write_text(f"{HEAD}Never cancel an order.\n```example\nallow cancel_order\n```\n")
    result = CliRunner().invoke(main, ["test", "some.guard", "--propose"])
    assert (result.exit_code, result.stdout) == (2, "")


def test_examples_as_windows_saves_them():
    text = f"{HEAD}Never refund more than $5.\n\n```example\n\n\tdeny refund_order(amount: 6) \n\n```\n"
    Path("saved.guard").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert run_json("test", "saved.guard", "--strict") == (0, {"passed": 1, "failures": [], "uncovered": []})


def test_text_cannot_steer_the_terminal():
    assert "\x1b" not in run("explain", "old.guard", 'get_order(order_id: "\\u001b[2J")')[1]


def test_the_starter_policy_is_sound():
    assert run("init", "coding.json", "-o", "policies/coding.guard")[0] == 0
    assert run("check", "policies/coding.guard")[0] == 0
    assert run("explain", "policies/coding.guard", "deploy(environment: staging)")[1].startswith("ask")


def test_init_reads_a_python_module():
    Path("agent.py").write_text(
        "from os import remove\n"
        "def wipe_disk(name: str, passes: int = 1):\n    'Wipes it.'\n"
        "def get_time():\n    pass\n"
        "def _helper():\n    pass\n"
    )
    assert run("init", "agent.py", "-o", "made/policy.guard")[0] == 0
    made = Policy.load("made/policy.guard")
    assert (list(made.tools), [rule.label for rule in made.rules]) == (
        ["wipe_disk", "get_time"],
        ["wipe_disk"],
    )


def test_init_drafts_what_compiles_and_lists_the_rest():
    Path("AGENTS.md").write_text(
        "# Notes\n\nWe use uv.\n\n```sh\nmake test\n```\n\n## Never\n\n- run `sudo`\n"
        "- commit generated files\n\n## Files\n\nDo not write files under `vendor/`. "
        "However, you may write `vendor/README.md`.\n"
    )
    code, output = run("init", "coding.json", "--from", "AGENTS.md")
    assert code == 0
    assert (
        "AGENTS.md:12: not drafted: Never commit generated files.\n    'commit generated files' is not"
        in output
    )
    sudo, vendor = Policy.load("policy.guard").rules
    assert (sudo.text, len(vendor.exceptions)) == ("Never run `sudo`.", 1)
