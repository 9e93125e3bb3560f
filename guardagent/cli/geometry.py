"""`guardagent geometry`"""

import click

from guardagent.cli._measuring import emit, format_option

_SPORTS = ("sport", "match", "tournament", "football", "basketball", "tennis")


@click.command()
@click.option("--model", default="FacebookAI/roberta-base", show_default=True, help="A hub name or a folder.")
@click.option("--word", default="play", show_default=True)
@click.option("--without", default="game", show_default=True, help="The word to take out of it.")
@click.option(
    "--cluster", multiple=True, default=_SPORTS, show_default=True, help="A word of the removed sense."
)
@click.option("--layer", type=int, default=-1, help="From 0, the embeddings. Default: the last.")
@format_option
def command(model: str, word: str, without: str, cluster: tuple[str, ...], layer: int, output: str) -> None:
    """Compare subtraction with orthogonal rejection on a word's vector."""
    from guardagent.evaluation.geometry import geometry_table, run_geometry

    result = run_geometry(model, word, without, cluster, layer)
    emit(output, result, [geometry_table(result)])
