"""Showing calls in a terminal."""

import json
from typing import Any

import click

_COLOURS = {"allow": "green", "deny": "red", "ask": "yellow"}
_LONGEST = 300


def printable(text: Any) -> str:
    """Recorded text must not move the cursor or forge a line."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(text))


def show_call(tool: str, args: Any) -> str:
    call = f"{tool} {json.dumps(args, ensure_ascii=False)}"
    return printable(call if len(call) <= _LONGEST else f"{call[:_LONGEST]}…")


def show_verdict(verdict: str) -> str:
    return click.style(printable(verdict), fg=_COLOURS.get(verdict), bold=True)
