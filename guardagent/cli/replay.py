"""guardagent replay"""

import json
import sys
from collections import Counter
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._calls import show_call, show_verdict
from guardagent.cli._options import fact_option, fact_types, now_option
from guardagent.errors import GuardAgentError
from guardagent.terminal import printable

if TYPE_CHECKING:
    from guardagent.runtime.replay import Replayed


@click.command()
@click.argument("policy_path", metavar="POLICY")
@click.argument("traces_path", metavar="TRACES")
@click.option("--tools", metavar="FILE", help="The tools' JSON schemas, unless the policy points to them.")
@now_option
@fact_option
@click.option("--replies", is_flag=True, help="Judge what the agent said, as well as its calls.")
@click.option("--separate", is_flag=True, help="Let no limit span conversations, as for independent runs.")
@click.option("--format", "output", type=click.Choice(["text", "jsonl"]), default="text", show_default=True)
def command(
    policy_path: str,
    traces_path: str,
    tools: str | None,
    now: datetime | None,
    facts: dict[str, Any],
    replies: bool,
    separate: bool,
    output: str,
) -> None:
    """Judge recorded conversations against a policy.

    TRACES has a conversation on each line: an "id", and "messages" in OpenAI's chat format.
    The exit code is 1 if a call is not allowed, and 2 if a line cannot be read.
    """
    from guardagent.language.policy import Policy
    from guardagent.logic.formula import REPLY
    from guardagent.runtime.replay import replay
    from guardagent.runtime.traces import read_traces

    policy = Policy.load(policy_path, tools=tools, facts=fact_types(facts))
    if not replies and any(REPLY in rule.when for rule in policy.rules):
        click.echo("The policy has rules on replies: add --replies to judge those too.", err=True)
    report = _Report(output)
    traces = read_traces(traces_path, on_error=report.bad_line)
    for row in replay(policy, traces, facts=facts, now=now, replies=replies, separate=separate):
        report.add(row)
    sys.exit(report.close())


@lru_cache(maxsize=1024)
def _verdict_fields(tool: str, verdict: str, rules: tuple[str, ...], missing: tuple[str, ...]) -> str:
    return json.dumps({"tool": tool, "verdict": verdict, "rules": rules, "missing": missing})[1:-1]


class _Report:
    def __init__(self, output: str) -> None:
        self.output = output
        self.verdicts: Counter[str] = Counter()
        self.rules: Counter[str] = Counter()
        self.bad_lines = 0
        self.lines: list[str] = []  # written in batches, since output may be unbuffered

    def bad_line(self, error: GuardAgentError) -> None:
        self.bad_lines += 1
        if self.bad_lines <= 20:
            click.echo(printable(error), err=True)

    def add(self, row: "Replayed") -> None:
        decision = row.decision
        self.verdicts[decision.verdict] += 1
        if self.output == "jsonl":
            verdict = _verdict_fields(decision.tool, decision.verdict, decision.rules, decision.missing)
            index = "null" if row.call_index is None else row.call_index
            self.lines.append(f'{{"id": {json.dumps(row.id)}, "call_index": {index}, {verdict}}}\n')
            if len(self.lines) == 500:
                self.flush()
        elif not decision:
            from guardagent.runtime.log import masked

            self.rules.update(decision.rules or ["(could not be judged)"])
            place = "reply" if row.call_index is None else f"call {row.call_index}"
            call = show_call(decision.tool, masked(decision.args))
            click.echo(f"{printable(row.id)}, {place}: {show_verdict(decision.verdict)} {call}")
            click.echo(f"    {printable(decision.reason)}")

    def flush(self) -> None:
        click.echo("".join(self.lines), nl=False)
        self.lines.clear()

    def close(self) -> int:
        """Prints the summary, and gives the exit code."""
        self.flush()
        verdicts = self.verdicts
        if self.output == "text":
            click.echo(
                f"{verdicts.total()} judged: {verdicts['allow']} allowed, {verdicts['deny']} denied, "
                f"{verdicts['ask']} needed approval"
            )
            for label, count in self.rules.most_common():
                click.echo(f"{count:8}  {printable(label)}")
        if self.bad_lines:
            raise GuardAgentError(f"{self.bad_lines} of the lines could not be read, and went unjudged")
        return int(verdicts["allow"] < verdicts.total())
