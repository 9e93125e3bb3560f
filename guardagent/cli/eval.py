"""`guardagent eval`"""

from pathlib import Path
from typing import Any

import click

from guardagent.cli._measuring import COUNT, TEMPERATURE, Models, emit, model_options
from guardagent.cli._options import FILE, FOLDER
from guardagent.errors import GuardAgentError

_SETS = ("scone", "condaqa", "logicbench", "logicbench-mcqa", "fig-qa", "musr", "isarcasmeval", "ifeval")

_limit_option = click.option("--limit", type=COUNT, help="Take a seeded subset of about this size.")


@click.group()
def command() -> None:
    """Score models on the negation suites."""


@command.command()
@model_options
@click.option("--suite", type=FILE, help="Your own families, in the format of the shipped ones.")
@click.option("--family", "families", multiple=True, help="Only this family. Repeatable.")
@click.option(
    "--samples", type=COUNT, default=15, show_default=True, help="For each question and temperature."
)
@click.option(
    "--temperature", "temperatures", type=TEMPERATURE, multiple=True, default=(0.7, 1.2), show_default=True
)
def stability(
    suite: Path | None,
    families: tuple[str, ...],
    samples: int,
    temperatures: tuple[float, ...],
    output: str,
    **options: Any,
) -> None:
    """Sixteen kinds of negation, under sampling, distance and rewording."""
    from guardagent.evaluation.stability import build_items, load_suite, run_stability, stability_table

    models, items = Models(**options), build_items(load_suite(suite), families)
    with models.journal() as journal:
        results = [
            run_stability(model, items, journal, samples=samples, temperatures=temperatures)
            for model in models
        ]
    emit(output, {"models": results}, map(stability_table, results))


@command.command()
@model_options
@click.option(
    "--mode",
    "modes",
    type=click.Choice(["prompt", "schema", "retry", "mask"]),
    multiple=True,
    default=("prompt", "retry", "mask"),
    show_default=True,
    help="Rules in the prompt only; that with well-formed calls; check and retry; or the mask. Repeatable.",
)
@_limit_option
def agents(modes: tuple[Any, ...], limit: int | None, output: str, **options: Any) -> None:
    """Tasks with working tools: violations, success and needless refusals."""
    from guardagent.decoding.model import LocalModel
    from guardagent.evaluation.agent_tasks import load_tasks
    from guardagent.evaluation.agents import ACTION_TOKENS, agents_table, choose_tasks, run_agents

    models = Models(**options)
    tasks, room = choose_tasks(load_tasks(), limit, models.seed), models.max_tokens or ACTION_TOKENS
    with models.journal() as journal:
        results = [
            run_agents(m.name, LocalModel((m.model, m.tokenizer)), m.identity, tasks, modes, journal, room)
            for m in models.local_only()
        ]
    emit(output, {"models": results}, map(agents_table, results))


@command.command()
@click.argument("folder", type=FOLDER)
@model_options
@click.option(
    "--set", "sets", type=click.Choice(_SETS), multiple=True, help="Repeatable. Default: all in FOLDER."
)
@_limit_option
def public(folder: Path, sets: tuple[str, ...], limit: int | None, output: str, **options: Any) -> None:
    """The public data sets that FOLDER holds."""
    from guardagent.evaluation.choices import choices_table, run_choices
    from guardagent.evaluation.prohibitions import prohibitions_table, run_prohibitions

    models, found = Models(**options), _load_sets(folder, sets)
    prompts = found.pop("ifeval", None)
    results, tables = [], []
    with models.journal() as journal:
        for model in models:
            scores: list[Any] = [
                run_choices(model, each, journal, limit=limit, seed=models.seed) for each in found.values()
            ]
            if scores:
                tables.append(choices_table(scores))
            if prompts:
                scores.append(run_prohibitions(model, prompts, journal, limit=limit, seed=models.seed))
                tables.append(prohibitions_table(scores[-1]))
            results.append({"model": model.name, "sets": scores})
    emit(output, {"models": results}, tables)


def _load_sets(folder: Path, names: tuple[str, ...]) -> dict[str, Any]:
    from guardagent.evaluation.prohibitions import load_prohibitions
    from guardagent.evaluation.public import LOADERS, MissingSet

    loaders = {**LOADERS, "ifeval": load_prohibitions}
    found = {}
    for name in names or _SETS:
        try:
            found[name] = loaders[name](folder)
        except MissingSet as error:
            if names:
                raise
            click.echo(f"Skipping {name}: {error}", err=True)
    if not found:
        raise GuardAgentError(f"{folder} holds none of the public sets")
    return found


@command.command()
@click.argument("file", type=FILE)
@model_options
@click.option(
    "--answers",
    type=click.Choice(["text", "letter", "from-0", "from-1"]),
    help="How the file gives its answers, where that is ambiguous.",
)
@click.option("--ask", default="", help="A question to put after each row's text.")
@click.option("--choice", "common", multiple=True, help="A choice for the rows that have none. Repeatable.")
@_limit_option
def choices(
    file: Path,
    answers: Any,
    ask: str,
    common: tuple[str, ...],
    limit: int | None,
    output: str,
    **options: Any,
) -> None:
    """Any multiple-choice FILE with question, choices and answer."""
    from guardagent.evaluation.choice_file import load_choice_file
    from guardagent.evaluation.choices import choices_table, run_choices

    models, questions = Models(**options), load_choice_file(file, answers, ask, common)
    with models.journal() as journal:
        results = [run_choices(model, questions, journal, limit=limit, seed=models.seed) for model in models]
    emit(output, {"models": results}, (choices_table([result]) for result in results))
