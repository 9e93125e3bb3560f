"""Loss curves, as a table and as a picture."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

_SERIES = {"loss": "training", "eval_loss": "held out"}


def write_curves(histories: Mapping[str, Sequence[Mapping[str, float]]], folder: Path) -> None:
    figure = Figure(figsize=(4.5 * len(histories), 3.2), layout="constrained")
    with (folder / "loss.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["stage", "series", "step", "loss"])
        for at, (stage, history) in enumerate(histories.items(), 1):
            axes = figure.add_subplot(
                1, len(histories), at, title=stage, xlabel="step", ylabel="loss", yscale="log"
            )
            for key, series in _SERIES.items():
                points = {entry["step"]: entry[key] for entry in history if key in entry}
                table.writerows([stage, series, step, f"{loss:.4f}"] for step, loss in points.items())
                axes.plot(list(points), list(points.values()), marker=".", label=series)
            axes.legend()
    figure.savefig(folder / "loss.svg")
