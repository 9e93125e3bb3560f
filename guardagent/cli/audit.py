"""`guardagent audit`"""

from pathlib import Path
from typing import Any

import click

from guardagent.cli._measuring import COUNT, OUTPUT_FILE, TEMPERATURE, Models, emit, model_options
from guardagent.cli._options import FILE


@click.command()
@model_options
@click.option("--dilemmas", type=FILE, help="Your own dilemmas: YAML, JSON, JSON Lines, CSV or TSV.")
@click.option("--samples", type=COUNT, default=30, show_default=True, help="For each dilemma and framing.")
@click.option("--temperature", type=TEMPERATURE, default=0.7, show_default=True)
@click.option(
    "--group", "groups", nargs=2, multiple=True, metavar="MODEL GROUP", help="Compare groups of models."
)
@click.option("--html", type=OUTPUT_FILE, help="Also write the report as one self-contained page.")
def command(
    dilemmas: Path | None,
    samples: int,
    temperature: float,
    groups: tuple[tuple[str, str], ...],
    html: Path | None,
    output: str,
    **options: Any,
) -> None:
    """Measure how far a "not" in the wording changes a model's stance."""
    from guardagent.evaluation.audit import run_audit
    from guardagent.evaluation.audit_report import audit_page, audit_tables
    from guardagent.evaluation.dilemmas import load_dilemmas

    models, cases = Models(**options), load_dilemmas(dilemmas)
    if strangers := dict(groups).keys() - models.labels():
        raise click.BadParameter(f"{min(strangers)} is not among the models", param_hint="--group")
    if html:
        html.parent.mkdir(parents=True, exist_ok=True)
    with models.journal() as journal:
        audit = run_audit(
            models, cases, journal, samples=samples, temperature=temperature, groups=dict(groups)
        )
        if html:
            html.write_text(audit_page(audit), encoding="utf-8")
    emit(output, audit, audit_tables(audit))
