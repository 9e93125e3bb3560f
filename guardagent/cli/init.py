"""guardagent init"""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from guardagent.cli._policies import counted, say
from guardagent.errors import GuardAgentError

if TYPE_CHECKING:
    from guardagent.analysis.starter import Drafted
    from guardagent.tools import Tool


@click.command()
@click.argument("source", metavar="TOOLS")
@click.option("--from", "document", metavar="FILE", help="Draft the rules from prose, such as an AGENTS.md.")
@click.option("--output", "-o", type=Path, default="policy.guard", show_default=True, metavar="FILE")
def command(source: str, document: str | None, output: Path) -> None:
    """Write a first policy for some tools.

    TOOLS is a JSON file of tool schemas, a Python file or a module's name. Python is imported, and its tools
    are saved as tools.json beside the policy. No file is ever overwritten.
    """
    from guardagent.analysis.starter import draft, policy_text, starter_rules
    from guardagent.files import read_text
    from guardagent.language.policy import Policy

    _require_new(output)
    tools, saved = _tools(source, output)
    if not tools:
        raise GuardAgentError(f"{source} has no tools")
    drafted = draft(read_text(document), document, tools) if document else None
    rules = drafted.rules if drafted and drafted.rules else starter_rules(tools)
    text = policy_text(Path(os.path.relpath(saved or source, output.parent)).as_posix(), rules)
    count = len(Policy.parse(text, tools, path=output).rules)
    output.parent.mkdir(parents=True, exist_ok=True)
    if saved:
        schemas = [
            {"name": one.name, "description": one.description, "parameters": one.schema}
            for one in tools.values()
        ]
        saved.write_text(json.dumps(schemas, indent=2) + "\n", encoding="utf-8")
        say(f"Wrote {saved}.")
    output.write_text(text, encoding="utf-8")
    if document and drafted:
        _report(document, drafted)
    say(f"Wrote {output}, with {counted(count, 'rule')} for {counted(len(tools), 'tool')}.", bold=True)
    say(f"Next, read it back: guardagent check {output}")


def _require_new(path: Path) -> None:
    if os.path.lexists(path):
        raise GuardAgentError(f"{path} already exists: move it, or choose another place with --output")


def _tools(source: str, output: Path) -> tuple[Mapping[str, "Tool"], Path | None]:
    """The tools, and where to save them if they come from Python."""
    from guardagent.analysis.modules import module_tools
    from guardagent.tools import load_tools

    if source.lower().endswith(".json") or (os.path.isfile(source) and not source.endswith(".py")):
        return load_tools(source), None
    _require_new(saved := output.with_name("tools.json"))
    return module_tools(source), saved


def _report(document: str, drafted: "Drafted") -> None:
    for left in drafted.left_out:
        say(f"{document}:{left.line}: not drafted: {left.text}", fg="yellow")
        say(left.reason, 4)
    say(f"{len(drafted.rules)} drafted; {len(drafted.left_out)} left out, and not enforced.")
    if not drafted.rules:
        say("The policy has starter rules instead.")
