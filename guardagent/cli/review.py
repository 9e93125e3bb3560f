"""guardagent review"""

import os
from pathlib import Path

import click

from guardagent.cli._options import FILE


@click.command("review")
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--diff", "base", metavar="BASE", help="Report what is new since the merge base with BASE.")
@click.option(
    "--policy",
    type=FILE,
    help="A .guard file to hold the code to.",
)
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "sarif", "github"]),
    default="text",
    show_default=True,
)
@click.option("--comment", is_flag=True, help="Also comment on the pull request, from a GitHub Actions job.")
@click.option(
    "--jobs", "-j", type=click.IntRange(min=1), help="How many processes to use.  [default: one a core]"
)
def command(
    paths: tuple[Path, ...],
    base: str | None,
    policy: Path | None,
    output: str,
    comment: bool,
    jobs: int | None,
) -> None:
    """Find misplaced negations in Python code.

    PATHS are files or folders, by default the current folder. The code is read, never imported or run.
    """
    from guardagent.review.comments import publish
    from guardagent.review.formats import FORMATS
    from guardagent.review.github import Forbidden, PullRequest
    from guardagent.review.project import review_paths

    pull = PullRequest.from_environment(os.environ) if comment else None
    review = review_paths(paths or [Path()], base, policy, jobs)
    if text := FORMATS[output](review.findings):
        click.echo(text)
    if output in ("text", "github"):
        notes = sum(finding.level == "note" for finding in review.findings)
        click.echo(
            f"Files: {review.files}. Findings: {len(review.findings) - notes}. Notes: {notes}.", err=True
        )
    if pull:
        try:
            publish(review.findings, pull)
        except Forbidden as error:
            click.echo(f"No comments were posted: the token is read-only, as a fork's is. {error}", err=True)
    raise SystemExit(1 if review.failed else 0)
