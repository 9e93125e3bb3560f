import json

from click.testing import CliRunner

from guardagent import Guard
from guardagent.cli import main
from guardagent.runtime.log import masked
from tests.runtime.shop import TOTAL, Clock, policy, refund, run


def log(*arguments):
    return CliRunner().invoke(main, ["log", *map(str, arguments)])


def test_the_log_shows_what_happened(database):
    guard = Guard(policy(TOTAL), ledger=database, conversation="c", clock=Clock("2024-05-15T15:00"))
    run(guard, "refund_order", amount=300)
    guard.hear("Don't give milk.")
    guard.approve(guard.check("give_food", {"item": "milk"}))
    run(guard, "give_food", ok=False, item="milk")
    refund(Guard(policy(TOTAL), ledger=database), 1)
    assert log(database, "--conversation", "c").stdout.replace(
        "2024-05-15T15:00:00+00:00  ", ""
    ).splitlines() == [
        'c:2  deny refund_order {"amount": 300}',
        "    This breaks the rule [total] “Never refund more than $200 in total.”",
        "c:3  heard: Don't give milk.",
        'c:4  approved by the user: give_food {"item": "milk"}',
        'c:5  allow give_food {"item": "milk"}',
        "c:6  give_food (5) failed",
    ]
    assert json.loads(log(database, "--blocked", "--format", "jsonl").stdout)["rules"] == ["total"]


def test_secrets_and_results_stay_out_of_the_log(tmp_path):
    guard = Guard(policy(TOTAL), ledger=tmp_path / "ledger.db", observe=True)
    run(guard, "run_command", "example-1234", command="export PASSWORD=example-1234")
    run(guard, "sign_in", password="example-1234")
    for output in ("text", "jsonl"):
        shown = log(tmp_path / "ledger.db", "--format", output).stdout
        assert (shown.count("[secret]"), "example-1234" in shown) == (2, False)


def test_names_that_only_look_secret_are_shown():
    args = {"max_tokens": 5, "passengers": ["kim"], "shipping": "fast", "headers": [{"X-Api-Key": "a"}]}
    assert masked(args) == args | {"headers": [{"X-Api-Key": "[secret]"}]}


def test_a_missing_ledger_is_not_created(tmp_path):
    result = log(tmp_path / "missing.db")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "there is no ledger at" in result.stderr
