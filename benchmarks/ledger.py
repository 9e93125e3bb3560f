"""One call judged, reserved and finished, on each kind of ledger.

PostgreSQL is timed if GUARDAGENT_TEST_POSTGRES names a server that may be written to, as under .ci/postgres.
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from _calls import schema

from guardagent import Guard, Policy
from guardagent.runtime.ledger import open_ledger

TOOLS = [schema("refund_order", customer="string", amount="number")]
RULES = (
    "Never refund more than $100000 in total.",
    "Never refund more than $100000 in total per customer per day.",
)


def microseconds(guard: Guard, calls: int = 20) -> float:
    """By the wall clock, since a database makes us wait."""
    started = time.perf_counter()
    for _ in range(calls):
        with guard.attempt("refund_order", {"customer": "kim", "amount": 1}) as call:
            call.finish("done")
    return (time.perf_counter() - started) / calls * 1e6


def main() -> None:
    print("µs a call   in the conversation  across conversations")
    with TemporaryDirectory() as folder:
        locations = {"memory": None, "SQLite": Path(folder, "ledger.db")}
        if server := os.environ.get("GUARDAGENT_TEST_POSTGRES"):
            locations["PostgreSQL"] = server
        for name, location in locations.items():
            with open_ledger(location) as ledger:
                guards = [Guard(Policy.parse(rule, tools=TOOLS), ledger=ledger) for rule in RULES]
                own, shared = (min(microseconds(guard) for _ in range(50)) for guard in guards)
            print(f"{name:10}  {own:19.0f}  {shared:20.0f}")


if __name__ == "__main__":
    main()
