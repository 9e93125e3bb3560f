"""guardagent check"""

import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._endpoints import api_key_option, completer
from guardagent.cli._options import fact_option
from guardagent.cli._policies import counted, format_option, load, say, say_json, timeout_option, tools_option
from guardagent.errors import GuardAgentError

if TYPE_CHECKING:
    from guardagent.language.diagnostics import PolicyError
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
@click.option("--ask", "asking", is_flag=True, help="Put the questions one at a time, and save each answer.")
@click.option(
    "--model", metavar="NAME@URL", help="With --ask: a model that proposes rewrites. It is sent the policy."
)
@api_key_option
@click.option(
    "--answer",
    "ids",
    metavar="ID",
    multiple=True,
    help="First save the answer that has this id in --format json. Repeatable.",
)
@timeout_option(60)
@format_option
def command(
    path: str,
    tools: str | None,
    facts: dict[str, Any],
    traces: str | None,
    quiet: bool,
    asking: bool,
    model: str | None,
    api_key_env: str | None,
    ids: tuple[str, ...],
    seconds: float,
    output: str,
) -> None:
    """Read a policy back, and find what is wrong with it.

    It finds rules that can never fire or are redundant, permissions that lift nothing, contradictory
    knowledge, tools that can never be called, and likely gaps. The exit code is 1 if it finds any.

    A sentence that it is not sure of raises a question, and the exit code is 2 until that is answered.
    """
    from guardagent.analysis.check import check
    from guardagent.cli._answers import pick
    from guardagent.cli._asking import ask
    from guardagent.language.diagnostics import PolicyError
    from guardagent.runtime.traces import read_traces

    if (model and not asking) or (api_key_env and not model):
        raise click.UsageError("--model needs --ask, and --api-key-env needs --model")
    if asking and output == "json":
        raise click.UsageError("--ask is for a person: with --format json, use --answer ID")
    complete, compiled = completer(model, api_key_env) if model else None, partial(load, path, tools, facts)
    if ids:
        pick(compiled, ids)
    if asking:
        ask(compiled, complete)
    try:
        policy = compiled()
    except PolicyError as error:
        if output == "json":
            say_json(list(_refusals(error, seconds)))
        elif not asking and any(one.question.answers for one in error.diagnostics):
            raise GuardAgentError(f"{error}\nTo answer, run this again with --ask.") from error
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


def _refusals(error: "PolicyError", seconds: float) -> Iterator[dict[str, Any]]:
    """Once the time is up, the answers come without their calls."""
    from guardagent.analysis.contrasts import SECONDS
    from guardagent.analysis.deadline import Deadline
    from guardagent.cli._answers import answers_data

    deadline = Deadline(seconds)
    for one in error.diagnostics:
        left = 0 if deadline.passed() else min(SECONDS, deadline.milliseconds() / 1000)
        yield _row(one.span, "refused", one.message) | {
            "hint": one.hint,
            "answers": answers_data(one.question, left),
        }


def _read_back(policy: "Policy") -> None:
    from guardagent.analysis.readback import read_back

    for entry, sentence in zip(read_back(policy, policy.readings), policy.readings, strict=True):
        say(f"{entry.span.line:>4}  {entry.reading or sentence.text}")  # some definitions have no reading
        for note in entry.notes:
            say(note, 8, dim=True)
    say()
