"""What the prepare, train and study commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from guardagent.training.recipe import Recipe

NEW_FOLDER = click.Path(file_okay=False, path_type=Path)

_OPTIONS = [
    click.argument("recipe"),
    click.option("--base", help="A base model's name or folder, in place of the recipe's."),
    click.option("--stage", "stages", multiple=True, help="Only this stage of the recipe. Repeatable."),
    click.option("--data", type=NEW_FOLDER, help="The folder of prepared rows.  [default: runs/RECIPE/data]"),
]


def recipe_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def run_folder(recipe: str, part: str) -> Path:
    return Path("runs", Path(recipe).stem, part)


def chosen_recipe(name: str, base: str | None, stages: tuple[str, ...]) -> "Recipe":
    from guardagent.training.recipe import load_recipe

    recipe = load_recipe(name)
    if unknown := set(stages) - set(recipe.stages):
        raise click.BadParameter(
            f"the recipe has {', '.join(recipe.stages)}, and no {unknown.pop()}", param_hint="--stage"
        )
    base = base or recipe.base
    return recipe.model_copy(
        update={
            # Saved weights name their base, and must find it from any working folder.
            "base": str(Path(base).resolve()) if Path(base).is_dir() else base,
            "stages": {
                stage: settings for stage, settings in recipe.stages.items() if stage in stages or not stages
            },
        }
    )


def prepared_data(name: str, recipe: "Recipe") -> Path:
    from guardagent.training.prepare import prepare_missing

    prepare_missing(recipe, run_folder(name, "data"))
    return run_folder(name, "data")
