"""guardagent log"""

import json
from typing import Any

import click

from guardagent.cli._calls import show_call, show_verdict
from guardagent.errors import GuardAgentError
from guardagent.terminal import printable


@click.command()
@click.argument("ledger")
@click.option("--conversation", metavar="ID", help="Show this conversation alone.")
@click.option("--blocked", is_flag=True, help="Show only the calls that were denied or needed approval.")
@click.option("--format", "output", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
def command(ledger: str, conversation: str | None, blocked: bool, output: str) -> None:
    """Show a ledger's decisions, with secrets masked.

    LEDGER is a SQLite file or a postgresql:// URL.
    """
    from guardagent.runtime.log import log_rows
    from guardagent.runtime.sql_ledger import SqlLedger

    with SqlLedger(ledger, create=False) as opened:
        if conversation is not None and not opened.has(conversation):
            raise GuardAgentError(f"{opened.name} has no conversation {conversation!r}")
        for row in log_rows(opened, conversation):
            if not blocked or row.get("verdict") in ("deny", "ask"):
                click.echo(json.dumps(row) if output == "jsonl" else _line(row))


def _line(row: dict[str, Any]) -> str:
    return f"{row['time']}  {printable(row['conversation'])}:{row['number']}  {_what_happened(row)}"


def _what_happened(row: dict[str, Any]) -> str:
    match row["event"]:
        case "attempt" | "refusal":
            verdict = row.get("verdict", "recorded")
            note = " (not enforced)" if row["event"] == "attempt" and "reason" in row else ""
            line = f"{show_verdict(verdict)}{note} {show_call(row['tool'], row['args'])}"
            return f"{line}\n    {printable(row['reason'])}" if "reason" in row else line
        case "result":
            outcome = {True: "returned", False: "failed", None: "was lost"}[row["ok"]]
            return f"{printable(row['tool'])} ({row['attempt']}) {outcome}"
        case "approval":
            names = "".join(f" by {printable(name)}" for name in row["by"] if name)
            return f"approved{names}: {show_call(row['tool'], row['args'])}"
        case "delete":
            return "deleted"
    verb = {"tell": "told", "hear": "heard", "retract": "retracted"}[row["event"]]
    return f"{verb}: {printable(row['text'])}"
