"""guardagent train"""

import sys
from pathlib import Path

import click

from guardagent.cli._training import NEW_FOLDER, chosen_recipe, prepared_data, recipe_options, run_folder


@click.command("train")
@recipe_options
@click.option(
    "--out", type=NEW_FOLDER, help="For checkpoints, curves and the model.  [default: runs/RECIPE/out]"
)
def command(
    recipe: str, base: str | None, stages: tuple[str, ...], data: Path | None, out: Path | None
) -> None:
    """Train a model by a recipe, or go on with an interrupted run.

    RECIPE is a YAML file, or the name of a bundled one such as smollm2-135m-cpu. Without --data, the
    generator's examples are prepared first. To add your own, run guardagent prepare.
    """
    from guardagent.training.trainer import train

    chosen = chosen_recipe(recipe, base, stages)
    data = data or prepared_data(recipe, chosen)
    click.echo(f"The model is in {train(chosen, data, out or run_folder(recipe, 'out'))}")


if __name__ == "__main__":  # for `accelerate launch -m guardagent.cli.train`
    from guardagent.cli import main

    main(["train", *sys.argv[1:]])
