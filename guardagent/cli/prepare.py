"""guardagent prepare"""

from pathlib import Path

import click

from guardagent.cli._options import FILE, FOLDER
from guardagent.cli._training import chosen_recipe, recipe_options, run_folder


@click.command("prepare")
@recipe_options
@click.option("--text", type=FOLDER, help="Text for the foundation, reasoning and format stages.")
@click.option("--reasoning-text", type=FOLDER, help="Text to rank by its negation.  [default: --text]")
@click.option(
    "--public", type=FOLDER, help="The public negation sets. Only their training splits are learnt."
)
@click.option("--examples", type=FILE, help="Your own chats, as JSON Lines.")
@click.option("--policy", type=FILE, help="Your own policy, to make labelled tasks from.")
@click.option("--tools", type=FILE, help="The policy's tools, unless it names their file itself.")
def command(
    recipe: str,
    base: str | None,
    stages: tuple[str, ...],
    data: Path | None,
    policy: Path | None,
    tools: Path | None,
    **paths: Path | None,
) -> None:
    """Generate, tokenise and pack a recipe's training data.

    RECIPE is a YAML file, or the name of a bundled one such as smollm2-135m-cpu.
    """
    from guardagent.language.policy import Policy
    from guardagent.training.library import Sources
    from guardagent.training.prepare import prepare

    if tools and not policy:
        raise click.UsageError("--tools needs --policy")
    data = data or run_folder(recipe, "data")
    sources = Sources(**paths, policy=Policy.load(policy, tools=tools) if policy else None)
    for summary in prepare(chosen_recipe(recipe, base, stages), sources, data):
        tokens = ", ".join(f"{source} {count:,}" for source, count in summary.tokens.items())
        left_out = f"; {summary.too_long:,} examples were too long for a row" if summary.too_long else ""
        click.echo(f"{summary.stage}: tokens of {tokens}{left_out}")
    click.echo(f"The rows are in {data}")
