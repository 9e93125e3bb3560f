"""guardagent diff"""

import sys
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import fact_option
from guardagent.cli._policies import (
    depth_option,
    format_option,
    load,
    open_question,
    say,
    say_json,
    say_story,
    timeout_option,
    tools_option,
    witness_data,
)

if TYPE_CHECKING:
    from guardagent.analysis.inclusion import Inclusion

_MEANINGS = {
    "equivalent": "the two policies allow the same calls",
    "stricter": "the new policy allows less, and nothing new",
    "looser": "the new policy allows more, and blocks nothing new",
    "incomparable": "each policy allows something that the other does not",
    "undecided": "the relation could be neither proved nor refuted",
}


@click.command()
@click.argument("old_path", metavar="OLD")
@click.argument("new_path", metavar="NEW")
@tools_option
@fact_option
@click.option("--allow-stricter", is_flag=True, help="Exit with 0 if NEW is proved to allow nothing new.")
@depth_option
@timeout_option(60)
@format_option
def command(
    old_path: str,
    new_path: str,
    tools: str | None,
    facts: dict[str, Any],
    allow_stricter: bool,
    depth: int,
    seconds: float,
    output: str,
) -> None:
    """Compare two policies by what they allow.

    NEW is equivalent, stricter, looser, incomparable or undecided. Each difference comes with calls that show
    it. The exit code is 1 unless the two are proved equivalent.
    """
    from guardagent.analysis.diff import diff

    difference = diff(load(old_path, tools, facts), load(new_path, tools, facts), seconds, depth)
    directions = [("new", "old", difference.no_looser), ("old", "new", difference.no_stricter)]
    if output == "json":
        witnesses = [
            {allowing: "allow", refusing: found.witness.refusal.verdict, **witness_data(found.witness)}
            for allowing, refusing, found in directions
            if found.witness
        ]
        notes = [
            note
            for _, _, found in directions
            if found.outcome == "undecided"
            for note in open_question(found)
        ]
        say_json({"relation": difference.relation, "witnesses": witnesses, "notes": notes})
    else:
        say(f"{difference.relation}: {_MEANINGS[difference.relation]}.", bold=True)
        for direction in directions:
            _print(*direction)
    accepted = difference.no_looser.outcome == "holds" and (
        allow_stricter or difference.relation == "equivalent"
    )
    sys.exit(not accepted)


def _print(allowing: str, refusing: str, found: "Inclusion") -> None:
    if found.witness:
        say()
        say(f"The {allowing} policy allows:")
        say_story(found.witness.story)
        say(f"Under the {refusing} policy, the last call gets {found.witness.refusal.verdict}.")
        say(found.witness.refusal.reason, 4)
    elif found.outcome == "undecided":
        say()
        say(f"The {allowing} policy may allow something that the {refusing} one does not.")
        for note in open_question(found):
            say(note, 4)
