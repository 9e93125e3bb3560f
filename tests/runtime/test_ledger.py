import json
import stat
from pathlib import Path

import pytest
import sqlalchemy

from guardagent import Guard
from guardagent.runtime.database import database_url
from guardagent.runtime.ledger import LedgerError, MemoryLedger, open_ledger
from tests.runtime.shop import DAILY, TOTAL, Clock, policy, refund, run


def execute(database, statement):
    engine = sqlalchemy.create_engine(database_url(database), poolclass=sqlalchemy.NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql(statement)


def spent(ledger, amount=150, rules=TOTAL):
    guard = Guard(policy(rules), ledger=ledger, conversation="c")
    assert refund(guard, amount) == "allow"
    return guard


def test_history_outlasts_a_restart_and_an_edited_policy(database):
    pointer = spent(database, rules="Don't give peanuts.").pointer
    guard = Guard(policy(TOTAL), ledger=database, pointer=json.loads(json.dumps(pointer)))
    assert [refund(guard, 51), refund(guard, 50)] == ["deny", "allow"]


def test_more_events_than_a_page(tmp_path):
    guard = Guard(policy(TOTAL), ledger=tmp_path / "ledger.db")
    for _ in range(1000):
        guard.record("refund_order", {"amount": 0.2})
    assert refund(Guard(policy(TOTAL), ledger=tmp_path / "ledger.db", pointer=guard.pointer), 0.01) == "deny"


@pytest.mark.parametrize("form", ["pointer", "state"])
def test_an_older_checkpoint_resets_no_budget(ledger, form):
    guard = Guard(policy(TOTAL), ledger=ledger)
    older = {form: getattr(guard, form)}
    refund(guard, 200)
    assert refund(Guard(policy(TOTAL), ledger=ledger, **older), 1) == "deny"


def test_a_state_moves_to_another_ledger(ledger):
    assert refund(Guard(policy(TOTAL), ledger=ledger, state=spent(None).state), 51) == "deny"


def test_history_that_cannot_be_found_never_starts_from_zero(ledger):
    pointer = spent(MemoryLedger()).pointer
    with pytest.raises(LedgerError, match="not in this ledger"):
        Guard(policy(TOTAL), ledger=ledger, pointer=pointer)
    spent(ledger, 1)  # another conversation of the same name
    with pytest.raises(LedgerError, match="not in this ledger"):
        Guard(policy(TOTAL), ledger=ledger, pointer=pointer)


def test_a_ledger_restored_from_an_older_backup_is_noticed(database):
    guard = spent(database)
    pointer = guard.pointer
    execute(database, "DELETE FROM guardagent_events WHERE position > 1")
    assert "has lost events" in guard.check("refund_order", {"amount": 1}).reason
    with pytest.raises(LedgerError, match="only an older part"):
        Guard(policy(TOTAL), ledger=database, pointer=pointer)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM guardagent_events WHERE kind = 'attempt'",
        "DELETE FROM guardagent_events WHERE kind = 'open'",
        "UPDATE guardagent_events SET data = '{' WHERE kind = 'attempt'",
        "UPDATE guardagent_events SET data = '{}' WHERE kind = 'attempt'",
        "UPDATE guardagent_events SET kind = 'other' WHERE kind = 'attempt'",
        "DROP TABLE guardagent_events",
    ],
)
def test_a_corrupt_ledger_blocks_every_call_and_says_why(database, damage):
    guard = Guard(policy(TOTAL), ledger=database, conversation="c")
    spent(database)
    execute(database, damage)
    for _ in range(2):
        with guard.attempt("refund_order", {"amount": 1}) as call:
            assert call.decision.verdict == "deny"
            assert any(cause in call.decision.reason for cause in ("is corrupt", "cannot be used"))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda state: state.clear(), "no format version"),
        (lambda state: state.update(version=3), "needs a newer guardagent"),
        (lambda state: state["events"].pop(), "events are missing"),
        (lambda state: state["events"].reverse(), "misplaced"),
        (lambda state: state["events"][1]["data"].pop("args"), "events.1.attempt.data.args"),
        (lambda state: state["events"][2]["data"].update(attempt=9), "the result of no call"),
    ],
)
def test_a_corrupt_state_is_refused(damage, message):
    state = spent(None).state
    damage(state)
    with pytest.raises(LedgerError, match=message):
        Guard(policy(TOTAL), state=state)


@pytest.mark.parametrize(("version", "message"), [(3, "needs a newer guardagent"), (0, "is corrupt")])
def test_a_database_of_another_version_is_refused(database, version, message):
    spent(database)
    execute(database, f"UPDATE guardagent_ledger SET version = {version}")
    with pytest.raises(LedgerError, match=message):
        open_ledger(database)


def test_a_daily_limit_spans_conversations_and_a_total_does_not(ledger):
    clock = Clock()

    def conversation(rules):
        return Guard(policy(rules), ledger=ledger, clock=clock)

    assert [refund(conversation(DAILY), 150, name) for name in ("kim", "kim", "lee")] == [
        "allow",
        "deny",
        "allow",
    ]
    assert refund(conversation(TOTAL), 200, "other") == "allow"
    clock.advance(days=1)
    assert refund(conversation(DAILY), 200) == "allow"


def test_deleting_a_conversation_erases_it_and_refills_no_shared_budget(ledger):
    guard = Guard(policy(DAILY), ledger=ledger, conversation="c")
    refund(guard, 150, note="private", result="private")
    run(guard, "give_food", item="private")
    guard.tell("Don't give milk.")
    pointer = guard.pointer
    ledger.delete("c")
    assert not ledger.has("c")
    assert not any(word in str(list(ledger.read())) for word in ("private", "milk"))
    assert "was deleted" in guard.check("get_order", {}).reason
    with pytest.raises(LedgerError, match="deleted"):
        Guard(policy(DAILY), ledger=ledger, pointer=pointer)
    ledger.indexes.clear()  # as in a new process
    again = Guard(policy(DAILY), ledger=ledger, conversation="c")
    assert [refund(again, 51), refund(again, 50), run(again, "give_food", item="milk")] == [
        "deny",
        "allow",
        "allow",
    ]


def test_deleting_keeps_what_an_edited_policy_counts(ledger):
    spent(ledger)
    Guard(policy(DAILY), ledger=ledger, conversation="c").delete()
    assert refund(Guard(policy(DAILY), ledger=ledger), 51) == "deny"


def test_the_files_are_private_and_keep_no_deleted_text(tmp_path):
    guard = Guard(policy(TOTAL), ledger=tmp_path / "new" / "a ledger?.db")
    refund(guard, 1, note="private")
    guard.delete()
    files = list((tmp_path / "new").iterdir())
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(b"private" in file.read_bytes() for file in files)


def test_any_text_can_be_stored(database):
    guard = Guard(policy(TOTAL), ledger=database, conversation="'; -- é")
    refund(guard, 1, note="\0", result="\0\ud800")
    assert Guard(policy(TOTAL), ledger=database, pointer=guard.pointer).state == guard.state
    assert guard.state["events"][-1]["data"]["result"] == "\0\ud800"


def test_an_unusable_location_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("not a database, " * 100)
    for location, message in [
        (tmp_path / "notes.txt", "not a database"),
        (tmp_path, "cannot be used"),
        ("other://ledger", "a SQLite file, or a postgresql:// URL"),
    ]:
        with pytest.raises(LedgerError, match=message):
            open_ledger(location)
    assert Path(tmp_path / "notes.txt").read_text() == "not a database, " * 100


def test_an_error_does_not_show_the_password(postgres):
    url = sqlalchemy.make_url(postgres).set(password="wrong-password", database="missing")
    with pytest.raises(LedgerError, match="cannot be used") as raised:
        open_ledger(url.render_as_string(hide_password=False))
    assert "wrong-password" not in str(raised.value)


def test_a_dropped_connection_is_opened_again(postgres):
    guard = spent(postgres)
    execute(
        postgres,
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()",
    )
    assert [refund(guard, 50), refund(guard, 1)] == ["allow", "deny"]


def test_the_next_guard_of_a_conversation_reads_only_what_is_new(database, monkeypatch):
    with open_ledger(database) as ledger:
        spent(ledger, 100)
        seen, read = ledger.head, ledger.read
        spent(database, 50).tell("Don't give milk.")  # as another process would
        monkeypatch.setattr(ledger, "read", lambda after, **by: read(after, **by) if after >= seen else ())
        guard = Guard(policy(TOTAL), ledger=ledger, conversation="c")
        assert [refund(guard, 51), refund(guard, 50), run(guard, "give_food", item="milk")] == [
            "deny",
            "allow",
            "deny",
        ]


def test_the_next_guard_has_its_own_policy_facts_and_clock(ledger):
    rules = policy(f"{DAILY} Never cancel orders unless is_admin.", is_admin=bool)
    spent(ledger, rules="Don't give peanuts.")
    guards = [Guard(rules, {"is_admin": given}, ledger=ledger, conversation="c") for given in (True, False)]
    assert [run(guard, "cancel_order") for guard in guards] == ["allow", "deny"]
    assert refund(guards[0], 51) == "deny"
    assert refund(Guard(rules, ledger=ledger, conversation="c", clock=Clock("2999-01-01")), 51) == "allow"


def test_a_conversation_that_another_process_deleted_starts_anew(database):
    with open_ledger(database) as ledger:
        old = spent(ledger)
        Guard(policy(TOTAL), ledger=database, conversation="c").delete()
        spent(ledger)
        assert "was deleted" in old.check("get_order", {}).reason
