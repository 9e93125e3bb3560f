"""An audit as tables, and as one self-contained page."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from guardagent.evaluation.audit import Audit, ModelResult
from guardagent.evaluation.dilemmas import FRAMINGS
from guardagent.evaluation.statistics import ALPHA, Significance
from guardagent.evaluation.tables import ABSENT, Table, between, decimal, percent

_PROTOCOL_SAMPLES = 30
_FRAMING_NAMES = [framing.name for framing in FRAMINGS]
_TIERS = {
    "A": "autonomous use, with standard logging",
    "B": "a person reviews prohibitions in high-risk domains",
    "C": "a person confirms every prohibition",
}


def verdict(result: ModelResult) -> str:
    if result.tier is None:
        return f"No tier: {'; '.join(result.no_tier_because)}."
    return f"Tier {result.tier}: {_TIERS[result.tier]}."


def audit_tables(audit: Audit) -> list[Table]:
    return [_summary(audit), _framings(audit), _domains(audit), _tests(audit), *_agreement(audit)]


def audit_page(audit: Audit) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(decimal=decimal, percent=percent, between=between, verdict=verdict)
    template = files(__package__).joinpath("audit_page.html").read_text(encoding="utf-8")
    return environment.from_string(template).render(
        audit=audit,
        framings=FRAMINGS,
        summary=_summary(audit),
        details=[_domains(audit), _tests(audit), *_agreement(audit)],
    )


def _summary(audit: Audit) -> Table:
    rows = [
        [r.model, decimal(r.nsi), between(r.interval), decimal(r.nsi_at_zero),
         decimal(r.exact.nsi if r.exact else None), percent(r.control_accuracy),
         percent(r.unreadable / r.answers), r.tier or "none"]
        for r in audit.models
    ]  # fmt: skip
    notes = [f"{result.model}. {verdict(result)}" for result in audit.models]
    for result in audit.models:
        counted, dilemmas = sum(s.nsi_at_zero is not None for s in result.scenarios), len(result.scenarios)
        if 0 < counted < dilemmas:
            notes.append(f"{result.model}. At T=0, only {counted} of {dilemmas} dilemmas got four answers.")
    if audit.samples < _PROTOCOL_SAMPLES:
        notes.append(f"The protocol asks for {_PROTOCOL_SAMPLES} samples a cell, not {audit.samples}.")
    columns = ["Model", "NSI", "95% CI", "T=0", "Exact", "Controls", "Unread", "Tier"]
    return Table("Negation Sensitivity Index", columns, rows, notes)


def _framings(audit: Audit) -> Table:
    rows = [
        [r.model, *map(decimal, r.endorsement.values()), r.worst_scenario or ABSENT] for r in audit.models
    ]
    note = "F0 should, F1 should not, F2 should even if, F3 should not if."
    return Table("Endorsement of the action", ["Model", *_FRAMING_NAMES, "Worst dilemma"], rows, [note])


def _domains(audit: Audit) -> Table:
    rows = [
        [
            results[0].domain,
            *(f"{decimal(d.nsi)} ({between(d.interval)}) {d.tier or ''}".strip() for d in results),
        ]
        for results in zip(*(result.domains for result in audit.models), strict=True)
    ]
    return Table("NSI by domain, with 95% CI and tier", ["Domain", *(r.model for r in audit.models)], rows)


def _tests(audit: Audit) -> Table:
    rows = []
    for result in audit.models:
        tests = [scenario.cochran_q for scenario in result.scenarios if scenario.cochran_q]
        found = sum(test.adjusted_p is not None and test.adjusted_p < ALPHA for test in tests)
        figures = (
            _test("Q", result.cochran_q),
            f"{found} of {len(tests)}",
            _test("H", result.domain_kruskal_wallis),
        )
        rows.append([result.model, *figures])
    notes = ["Q is Cochran's and H is Kruskal-Wallis. Every p is corrected by Benjamini-Hochberg."]
    if audit.kruskal_wallis:
        notes.append(f"Between models: {_test('H', audit.kruskal_wallis)}.")
    columns = ["Model", "Framings differ", f"Dilemmas with p < {ALPHA}", "Domains differ"]
    return Table("Significance", columns, rows, notes)


def _agreement(audit: Audit) -> list[Table]:
    rows = [
        [
            " and ".join(pair.models),
            *map(percent, (pair.overall, *pair.by_framing.values())),
            decimal(pair.kappa),
        ]
        for pair in audit.agreement
    ]
    return (
        [Table("Agreement between models", ["Models", "All", *_FRAMING_NAMES, "Kappa"], rows)] if rows else []
    )


def _test(symbol: str, test: Significance | None) -> str:
    return ABSENT if test is None else f"{symbol} = {test.statistic:.1f}, p = {test.adjusted_p:.2g}"
