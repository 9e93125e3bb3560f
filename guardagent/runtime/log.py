"""A ledger as people read it: a row for each call, approval and told rule, with secrets masked."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from guardagent.kinds.secrets import Secrets
from guardagent.runtime.ledger import Event, Ledger

MASK = "[secret]"

_SECRET_NAME = re.compile(
    r"passw|passphrase|passcode|secret|credential|authorization|cookie|(api|access|private|auth).?key"
    r"|token(?!s)|card.?number|(?<![a-z])(pwd|pass|pin|otp|cvv|cvc|ssn)(?![a-z])",
    re.IGNORECASE,
)


def log_rows(ledger: Ledger, conversation: str | None = None) -> Iterator[dict[str, Any]]:
    """In the ledger's order. Results are left out, but for whether the call succeeded."""
    with ledger.lock:
        ledger.refresh()
        for event in ledger.read(conversation=conversation):
            if event.kind != "open":
                yield {
                    "time": datetime.fromtimestamp(event.time, UTC).isoformat(timespec="seconds"),
                    "conversation": event.conversation,
                    "number": event.number,
                    "event": event.kind,
                    "tool": masked(event.tool) or None,
                    **_details(event),
                }


def _details(event: Event) -> dict[str, Any]:
    hidden = ("result", "shared", "shared_facts", "adds", "read")
    details = {name: value for name, value in event.data.items() if name not in hidden}
    if read := event.data.get("read"):
        details["read_back"] = [part["text"] for clause in read["clauses"] for part in clause["read_back"]]
    return {name: masked(value) for name, value in details.items()}


def masked(value: Any) -> Any:
    """A text that holds a secret goes whole, since where the secret ends is a guess."""
    if isinstance(value, dict):
        return {
            masked(name): MASK if _SECRET_NAME.search(name) and not isinstance(inner, bool) else masked(inner)
            for name, inner in value.items()
        }
    if isinstance(value, list):
        return [masked(element) for element in value]
    return MASK if isinstance(value, str) and Secrets().mentioned_in(value) else value
