"""guardagent check"""

import sys
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import fact_option
from guardagent.cli._policies import counted, format_option, load, say, say_json, timeout_option, tools_option

if TYPE_CHECKING:
    from guardagent.language.policy import Policy
    from guardagent.logic.rule import Span


@click.command()
@click.argument("path", metavar="POLICY")
@tools_option
@fact_option
@click.option(
    "--traces", metavar="FILE", help="Recorded conversations, to check the fields that rules look up."
)
@click.option("--quiet", "-q", is_flag=True, help="Leave out the read-back.")
@timeout_option(60)
@format_option
def command(
    path: str,
    tools: str | None,
    facts: dict[str, Any],
    traces: str | None,
    quiet: bool,
    seconds: float,
    output: str,
) -> None:
    """Read a policy back, and find what is wrong with it.

    It finds rules that can never fire or are redundant, permissions that lift nothing, contradictory
    knowledge, tools that can never be called, and likely gaps. The exit code is 1 if it finds any.
    """
    from guardagent.analysis.check import check
    from guardagent.language.diagnostics import PolicyError
    from guardagent.runtime.traces import read_traces

    try:
        policy = load(path, tools, facts)
    except PolicyError as error:
        if output == "json":
            say_json([_row(one.span, "refused", one.message) for one in error.diagnostics])
        raise
    findings = check(policy, read_traces(traces) if traces else (), seconds)
    if output == "json":
        say_json(
            [
                _row(one.span, one.kind, one.message) | {"causes": [cause.span.line for cause in one.causes]}
                for one in findings
            ]
        )
        sys.exit(bool(findings))
    if not quiet:
        _read_back(policy)
    for finding in findings:
        say(f"{finding.span.path}:{finding.span.line}: {finding.kind}: {finding.message}", fg="yellow")
        for cause in finding.causes:
            say(f"line {cause.span.line}: {cause.text}", 4)
    found = counted(len(findings), "finding") if findings else "no findings"
    say(f"{counted(len(policy.rules), 'rule')}, {found}.", bold=True)
    sys.exit(bool(findings))


def _row(span: "Span", rule: str, message: str) -> dict[str, Any]:
    return {"path": span.path, "line": span.line, "rule": rule, "message": message}


def _read_back(policy: "Policy") -> None:
    from guardagent.analysis.readback import read_back

    for entry in read_back(policy, policy.readings):
        say(f"{entry.span.line:>4}  {entry.reading}")
        for note in entry.notes:
            say(note, 8, dim=True)
    say()
