"""What the commands for policy authors share."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import NumberRange, fact_types
from guardagent.terminal import printable

if TYPE_CHECKING:
    from guardagent.analysis.inclusion import Inclusion
    from guardagent.analysis.story import Story
    from guardagent.analysis.witnesses import Witness
    from guardagent.language.policy import Policy

tools_option = click.option(
    "--tools", metavar="FILE", help="The tools' JSON schemas, unless the policy points to them."
)
format_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", show_default=True
)
depth_option = click.option(
    "--depth",
    type=click.IntRange(1, 100),
    default=8,
    show_default=True,
    help="Search every sequence of up to this many calls.",
)


def timeout_option(default: int) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    kind = NumberRange(0, 86_400, min_open=True)
    return click.option(
        "--timeout", "seconds", type=kind, default=default, show_default=True, metavar="SECONDS"
    )


def load(path: str, tools: str | None, facts: Mapping[str, Any]) -> "Policy":
    from guardagent.language.policy import Policy

    return Policy.load(path, tools=tools, facts=fact_types(facts))


def say(text: str = "", indent: int = 0, **style: Any) -> None:
    click.secho(" " * indent + printable(text), **style)


def say_json(data: Any) -> None:
    click.echo(json.dumps(data, indent=2))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def say_story(story: "Story", indent: int = 4) -> None:
    from guardagent.analysis.telling import story_lines

    for line in story_lines(story):
        say(line, indent)


def witness_data(witness: "Witness") -> dict[str, Any]:
    from guardagent.analysis.telling import story_lines, turn_data

    return {
        "calls": [turn_data(turn) for turn in witness.story for _ in range(turn.times)],
        "rules": witness.refusal.rules,
        "reason": witness.refusal.reason,
        "shortest": witness.shortest,
        "example": "\n".join(story_lines(witness.story)),
    }


def open_question(inclusion: "Inclusion") -> Iterable[str]:
    """Why there is neither a proof nor a witness."""
    yield f"No proof was found for {', '.join(inclusion.open_tools)}."
    if inclusion.searched:
        yield f"A bounded search, of up to {counted(inclusion.searched, 'call')}, found no witness."
    if inclusion.timed_out:
        yield "The time ran out: try a longer --timeout."
    elif not inclusion.searched:
        yield "The guard confirmed no witness of the solver's: text, commands and paths are approximated."
