"""guardagent test"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._options import fact_option
from guardagent.cli._policies import counted, format_option, load, say, say_json, say_story, tools_option
from guardagent.errors import GuardAgentError

if TYPE_CHECKING:
    from guardagent.analysis.examples import Report
    from guardagent.language.policy import Policy
    from guardagent.logic.rule import Clause


@click.command()
@click.argument("path", metavar="POLICY")
@tools_option
@fact_option
@click.option("--strict", is_flag=True, help="Fail if some rule or exception has no example.")
@click.option("--propose", is_flag=True, help="Print examples for what has none, ready to paste.")
@format_option
def command(
    path: str, tools: str | None, facts: dict[str, Any], strict: bool, propose: bool, output: str
) -> None:
    """Run the examples in a policy, and list the rules that none covers.

    The exit code is 1 if an example fails, or if there are none.
    """
    from guardagent.analysis.examples import run_examples

    if propose and output == "json":
        raise click.UsageError("--propose prints example blocks, so it cannot be used with --format json")
    policy = load(path, tools, facts)
    report = run_examples(policy)
    if propose and report.failures:  # standard output may be on its way into the policy
        raise GuardAgentError(
            "some examples fail: run `guardagent test` without --propose, and fix them first"
        )
    if propose:
        _propose(policy, report.uncovered)
        return
    if output == "json":
        say_json(_data(report))
    else:
        _print(report)
    sys.exit(bool(report.failures or not report.passed or (strict and report.uncovered)))


def _data(report: "Report") -> dict[str, Any]:
    return {
        "passed": report.passed,
        "failures": [
            {"path": one.span.path, "line": one.span.line, "message": one.message} for one in report.failures
        ],
        "uncovered": [
            {"path": one.span.path, "line": one.span.line, "rule": one.label} for one in report.uncovered
        ],
    }


def _print(report: "Report") -> None:
    for failure in report.failures:
        say(f"{failure.span.path}:{failure.span.line}: {failure.message}", fg="red")
    for clause in report.uncovered:
        say(f"{clause.span.path}:{clause.span.line}: no example covers [{clause.label}] {clause.text}")
    if not (report.passed or report.failures):
        say("There are no examples. Add some in an ```example block, or run again with --propose.", bold=True)
        return
    coverage = f"{len(report.uncovered)} not covered" if report.uncovered else "every rule covered"
    say(f"{counted(report.passed, 'example')} passed, {len(report.failures)} failed, {coverage}.", bold=True)


def _propose(policy: "Policy", uncovered: Sequence["Clause"]) -> None:
    """Only the blocks go to standard output, so that it can be added to the policy."""
    from guardagent.analysis.propose import propose

    for clause, story in propose(policy, uncovered):
        if not story:
            say(f"No call was found that [{clause.label}] alone decides.", err=True)
            continue
        say()
        say("```example")
        say(f"# {clause.text}")
        say_story(story, indent=0)
        say("```")
    advice = "These show what the policy does now. Check that each verdict is the one you want."
    say(advice if uncovered else "Every rule already has an example.", err=True)
