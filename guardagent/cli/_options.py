"""Options that several commands share."""

import json
import math
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


class NumberRange(click.FloatRange):
    """click's own lets NaN through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = float(super().convert(value, param, ctx))
        if not math.isfinite(number):
            self.fail("must be a number", param, ctx)
        return number


def _read_now(context: click.Context, option: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text)
    except ValueError as error:
        raise click.BadParameter(f"{text!r} is no ISO time, such as 2024-05-15T15:00") from error


def _read_facts(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, Any]:
    facts: dict[str, Any] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not (name and equals):
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE, such as is_admin=false")
        facts[name] = text
        with suppress(ValueError, RecursionError):
            facts[name] = json.loads(text.lower() if text.isalpha() else text)
    return facts


def fact_types(facts: Mapping[str, Any]) -> dict[str, type]:
    """A fact that is given is thereby declared."""
    return {name: bool if value is None else type(value) for name, value in facts.items()}


now_option = click.option("--now", metavar="ISO", callback=_read_now, help="The time of every call.")
fact_option = click.option(
    "--fact",
    "facts",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_read_facts,
    help="Set a fact. Repeatable.",
)
