"""guardagent study"""

from pathlib import Path

import click

from guardagent.cli._measuring import COUNT, emit, format_option
from guardagent.cli._options import FILE, FOLDER
from guardagent.cli._training import (
    NEW_FOLDER,
    chosen_recipe,
    prepared_data,
    recipe_options,
    run_folder,
)


@click.command("study")
@recipe_options
@click.option("--out", type=NEW_FOLDER, help="For the runs.  [default: runs/RECIPE/study]")
@click.option("--seeds", type=click.IntRange(min=2), default=3, show_default=True)
@click.option("--variants", type=FILE, help="A YAML list of further rejection settings to compare.")
@click.option("--public", type=FOLDER, help="Also score ScoNe, LogicBench and iSarcasmEval from this folder.")
@click.option("--limit", type=COUNT, help="Questions of each public set.")
@click.option("--jobs", type=COUNT, default=1, show_default=True, help="Runs at a time, on the one device.")
@format_option
def command(
    recipe: str,
    base: str | None,
    stages: tuple[str, ...],
    data: Path | None,
    out: Path | None,
    seeds: int,
    variants: Path | None,
    public: Path | None,
    limit: int | None,
    jobs: int,
    output: str,
) -> None:
    """Train a recipe with and without its rejection layers, and compare."""
    from guardagent.aikon.rejection import RejectionSettings
    from guardagent.evaluation.records import read_records
    from guardagent.training.study import Study, study_table

    chosen = chosen_recipe(recipe, base, stages)
    others = read_records(variants, RejectionSettings, "variants") if variants else []
    study = Study(
        chosen,
        data or prepared_data(recipe, chosen),
        out or run_folder(recipe, "study"),
        seeds,
        public,
        limit,
        jobs,
    )
    arms = study.run(others)
    emit(output, {"arms": arms}, [study_table(arms)])
