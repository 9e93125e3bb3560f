"""guardagent explain"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

import click

from guardagent.cli._calls import show_verdict
from guardagent.cli._options import fact_option, now_option
from guardagent.cli._policies import format_option, load, say, say_json, timeout_option, tools_option
from guardagent.terminal import printable

if TYPE_CHECKING:
    from guardagent.analysis.explain import Link
    from guardagent.analysis.story import Turn
    from guardagent.language.policy import Policy


@click.command()
@click.argument("path", metavar="POLICY")
@click.argument("call")
@click.argument("arguments", metavar="[JSON]", required=False)
@click.option("--after", metavar="CALL", multiple=True, help="An earlier call, with '-> result'. Repeatable.")
@fact_option
@now_option
@tools_option
@timeout_option(10)
@format_option
def command(
    path: str,
    call: str,
    arguments: str | None,
    after: tuple[str, ...],
    facts: dict[str, Any],
    now: datetime | None,
    tools: str | None,
    seconds: float,
    output: str,
) -> None:
    """Show why a call gets its verdict, and the smallest change that would allow it.

    Write CALL as in an example, 'refund_order(order_id: A1, amount: 500)', or as a tool's name followed by
    its arguments in JSON. The exit code is 1 unless the call is allowed.
    """
    from guardagent.analysis.deadline import Deadline
    from guardagent.analysis.explain import chain, remedy_steps
    from guardagent.analysis.normal import NormalPolicy
    from guardagent.analysis.remedies import remedies
    from guardagent.analysis.story import Stage
    from guardagent.analysis.telling import show_call

    policy = load(path, tools, facts)
    if arguments is not None:
        call = f"{call}({arguments.strip().removeprefix('{').removesuffix('}')})"
    *earlier, turn = _turns(policy, [*after, call], facts, now or datetime.now(UTC).replace(microsecond=0))
    stage = Stage(policy, earlier)
    decision = stage.judge(turn)
    links = chain(stage, turn, decision)
    found = [] if decision else remedies(NormalPolicy(policy), earlier, turn, Deadline(seconds))
    changes = [list(remedy_steps(remedy)) for remedy in found]
    if output == "json":
        fields = {name: getattr(decision, name) for name in ("verdict", "rules", "missing", "reason")}
        say_json(fields | {"chain": list(map(_link_data, links)), "remedies": changes})
    else:
        click.echo(f"{show_verdict(decision.verdict)} {printable(show_call(turn.tool, turn.args))}")
        for line in [
            f"  {decision.reason}",
            "",
            *_chain_lines(links),
            *([] if decision else _change_lines(changes)),
        ]:
            say(line)
    sys.exit(not decision)


def _turns(policy: "Policy", calls: Sequence[str], facts: dict[str, Any], now: datetime) -> list["Turn"]:
    from zoneinfo import ZoneInfo

    from guardagent.analysis.notation import read_story
    from guardagent.logic.rule import Span

    start = now if now.tzinfo else now.replace(tzinfo=ZoneInfo(policy.zone))
    turns = read_story(policy, "\n".join(f"after {call}" for call in calls), Span("call", 1), start)
    *earlier, last = (replace(turn, facts={**facts, **turn.facts}) for turn in turns)
    return [*earlier, *[replace(last, times=last.times - 1)] * (last.times > 1), replace(last, times=1)]


def _link_data(link: "Link") -> dict[str, Any]:
    clause = link.clause
    data = {"rule": clause.label, "line": clause.span.line, "text": clause.text, "standing": link.standing}
    return data | {"blocks": link.blocks, "exceptions": list(map(_link_data, link.exceptions))}


def _chain_lines(links: Sequence["Link"]) -> Iterator[str]:
    for link in links:
        if link.standing != "does not apply":
            lifted = any(lift.standing == "applies" for lift in link.exceptions)
            outcome = (
                "blocks the call"
                if link.blocks
                else "is lifted"
                if lifted
                else "is ruled out by what is known"
            )
            yield f"[{link.clause.label}] {link.clause.text}"
            yield f"  {link.standing}, and {outcome}"
            for lift in link.exceptions:
                yield f"  exception [{lift.clause.label}] {lift.clause.text}"
                yield f"    {lift.standing}"
    if others := [f"[{link.clause.label}]" for link in links if link.standing == "does not apply"]:
        yield f"Not broken: {' '.join(others)}"
    if not links:
        yield "No rule binds to this tool."


def _change_lines(changes: Sequence[Sequence[str]]) -> Iterator[str]:
    yield ""
    yield (
        "The smallest change that would allow it:"
        if changes
        else "No small change was found that would allow it."
    )
    for place, steps in enumerate(changes):
        yield from (
            f"  {'and' if index else 'or' if place else '':>3} {step}" for index, step in enumerate(steps)
        )
