"""Showing calls in a terminal."""

import json
from typing import Any

import click

from guardagent.terminal import printable

_COLOURS = {"allow": "green", "deny": "red", "ask": "yellow"}
_LONGEST = 300


def show_call(tool: str, args: Any) -> str:
    call = f"{tool} {json.dumps(args, ensure_ascii=False)}"
    return printable(call if len(call) <= _LONGEST else f"{call[:_LONGEST]}…")


def show_verdict(verdict: str) -> str:
    return click.style(printable(verdict), fg=_COLOURS.get(verdict), bold=True)
