"""guardagent prove"""

import sys
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import fact_option
from guardagent.cli._policies import (
    counted,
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
    from guardagent.analysis.witnesses import Witness

_OUTCOMES = {"holds": "proved", "fails": "refuted", "undecided": "undecided"}
_METHODS = {
    "each call": "The rules imply it at each call, whatever calls came before.",
    "induction": "It follows by induction, for any number of calls. Every allowed call keeps this true:",
}


@click.command()
@click.argument("path", metavar="POLICY")
@click.argument("claim")
@tools_option
@fact_option
@depth_option
@timeout_option(30)
@format_option
def command(
    path: str, claim: str, tools: str | None, facts: dict[str, Any], depth: int, seconds: float, output: str
) -> None:
    """Prove that a policy guarantees a claim, or find allowed calls that break it.

    CLAIM is a rule, such as 'Never refund more than $500 in total'. Use single quotes, or the shell will
    take $500 for a variable. The exit code is 1 unless the claim is proved.
    """
    from guardagent.analysis.prove import caveats, invariant_text, prove

    policy = load(path, tools, facts)
    found = prove(policy, claim, seconds, depth)
    invariants = [invariant_text(invariant) for invariant in found.invariants]
    notes = list(
        open_question(found)
        if found.outcome == "undecided"
        else ()
        if found.witness
        else caveats(policy, claim)
    )
    if output == "json":
        answer = {
            "claim": claim,
            "result": _OUTCOMES[found.outcome],
            "method": found.method,
            "invariants": invariants,
        }
        say_json(
            answer
            | {
                "searched": found.searched,
                "witness": found.witness and witness_data(found.witness),
                "notes": notes,
            }
        )
        sys.exit(found.outcome != "holds")
    say(f"{_OUTCOMES[found.outcome]}: {claim}", bold=True)
    if found.witness:
        _print(found.witness, found.searched)
    elif found.outcome == "holds":
        say(_METHODS[found.method])
    for invariant in invariants:
        say(invariant, 4)
    for note in notes:
        say(note)
    sys.exit(found.outcome != "holds")


def _print(witness: "Witness", searched: int) -> None:
    from guardagent.analysis.story import count_calls

    length = counted(count_calls(witness.story), "call")
    if witness.shortest:
        say(f"The shortest allowed sequence that breaks it has {length}, and the guard confirms it:")
    else:
        say(f"An allowed sequence of {length} breaks it, and the guard confirms it:")
    say_story(witness.story)
    if witness.refusal.missing:
        say(f"The policy allows the last call without knowing {', '.join(witness.refusal.missing)}.")
    if searched and not witness.shortest:
        say(f"A shorter one may exist, but the search found none of up to {counted(searched, 'call')}.")
