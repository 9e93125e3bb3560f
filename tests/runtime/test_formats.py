"""What earlier releases stored, and what they can still read. Release 0.1.0 wrote released.json."""

import json
from pathlib import Path

import pytest
import sqlalchemy

from guardagent import Guard
from guardagent.runtime.database import database_url
from guardagent.runtime.ledger import LedgerError
from tests.runtime.shop import DAILY, Clock, policy, refund

RELEASED = json.loads((Path(__file__).parent / "released.json").read_text())
RULES = f"Facts: user_id (text).\n{DAILY}"
PER_USER = "Facts: user_id (text).\nNever refund more than $500 per user_id per day."


def version_of(database):
    engine = sqlalchemy.create_engine(database_url(database), poolclass=sqlalchemy.NullPool)
    with engine.connect() as connection:
        return connection.exec_driver_sql("SELECT version FROM guardagent_ledger").scalar_one()


def test_a_released_conversation_opens_whole(ledger):
    Guard(policy(RULES), ledger=ledger, state=RELEASED["state"])
    guard = Guard(policy(RULES), ledger=ledger, pointer=RELEASED["pointer"], clock=Clock())
    assert [guard.check(*call).verdict for call in RELEASED["calls"]] == RELEASED["verdicts"]
    assert guard.state == RELEASED["state"]


def test_a_released_call_counts_for_every_user():
    guard = Guard(policy(PER_USER), {"user_id": "lee"}, state=RELEASED["state"], clock=Clock())
    assert [refund(guard, 351), refund(guard, 350)] == ["deny", "allow"]


@pytest.mark.parametrize("newer", [lambda guard: guard.tell("Don't give milk."), lambda one: refund(one, 1)])
def test_the_version_rises_with_the_first_event_that_needs_it(database, newer):
    refund(Guard(policy(RULES), {"user_id": "kim"}, ledger=database, conversation="c"), 1)
    guard = Guard(policy(PER_USER), {"user_id": "kim"}, ledger=database, conversation="c")
    assert (version_of(database), guard.state["version"]) == (1, 1)
    newer(guard)
    assert (version_of(database), guard.state["version"], guard.pointer["version"]) == (2, 2, 1)


def test_a_damaged_read_back_is_refused():
    guard = Guard(policy(RULES))
    guard.tell("Don't give milk.")
    state = guard.state
    del state["events"][1]["data"]["read"]["clauses"][0]["read_back"]
    with pytest.raises(LedgerError, match="read_back"):
        Guard(policy(RULES), state=state)
