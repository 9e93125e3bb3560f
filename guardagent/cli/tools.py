"""guardagent tools"""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import fact_option
from guardagent.cli._policies import format_option, load, say, say_json, tools_option

if TYPE_CHECKING:
    from guardagent.language.vocabulary import Vocabulary


@click.command()
@click.argument("path", metavar="FILE")
@tools_option
@fact_option
@format_option
def command(path: str, tools: str | None, facts: dict[str, Any], output: str) -> None:
    """Show the words that rules can use.

    It prints what each tool does, and each argument's type, kind, unit and values. FILE is a .json file of
    tool schemas, or a policy, whose own definitions are then included. The policy need not compile yet.
    """
    from guardagent.analysis.glossary import glossary, glossary_lines

    listed = glossary(_vocabulary(path, tools, facts))
    if output == "json":
        say_json([asdict(each) for each in listed])
        return
    for line in glossary_lines(listed):
        say(line, bold=not line.startswith(" "))


def _vocabulary(path: str, tools: str | None, facts: dict[str, Any]) -> "Vocabulary":
    from guardagent.language.diagnostics import PolicyError
    from guardagent.language.policy import Policy
    from guardagent.tools import load_tools

    if path.lower().endswith(".json"):
        if tools:
            raise click.UsageError("--tools goes with a policy, and FILE is already a file of tools")
        return Policy((), load_tools(path)).vocabulary
    try:
        return load(path, tools, facts).vocabulary
    except PolicyError as error:
        # An author needs the words most while the policy is refused.
        trial = error.diagnostics[0].trial
        if trial is None or not trial.compiler.sources.vocabulary.tools:
            raise
        return trial.compiler.sources.vocabulary
