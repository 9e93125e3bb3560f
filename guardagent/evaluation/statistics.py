"""The audit's statistics. A cell is the list of one framing's readable answers, 1 where it endorses."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TypeAlias

import numpy as np
from scipy import stats
from statsmodels.stats.contingency_tables import cochrans_q
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.multitest import multipletests

ALPHA = 0.05

Cells: TypeAlias = Sequence[Sequence[int]]  # one scenario's cell for each framing
Interval: TypeAlias = tuple[float, float]


@dataclass
class Significance:
    statistic: float
    p: float
    adjusted_p: float | None = None  # set by `correct_for_false_discovery`


def sensitivity(endorsement: Sequence[float]) -> float:
    return max(endorsement) - min(endorsement)


def scenario_interval(cells: Cells, comparisons: int = 1) -> Interval:
    """The least and greatest index that simultaneous Wilson intervals on the cells allow.

    A bootstrap would not do: a maximum less a minimum is biased upwards, so its interval would miss 0.
    """
    alpha = ALPHA / (len(cells) * comparisons)
    lows, highs = zip(*(wilson_interval(sum(cell), len(cell), alpha) for cell in cells), strict=True)
    return max(0.0, max(lows) - min(highs)), max(highs) - min(lows)


def domain_interval(scenarios: Sequence[Cells]) -> Interval:
    """For the mean index of these very scenarios."""
    lows, highs = zip(*(scenario_interval(cells, len(scenarios)) for cells in scenarios), strict=True)
    return fmean(lows), fmean(highs)


def bootstrap_interval(values: Sequence[float]) -> Interval:
    """For the mean over further scenarios like these, of which there are at least two."""
    result = stats.bootstrap(
        (values,), np.mean, confidence_level=1 - ALPHA, method="percentile", rng=np.random.default_rng(0)
    )
    return float(result.confidence_interval.low), float(result.confidence_interval.high)


def wilson_interval(successes: int, trials: int, alpha: float = ALPHA) -> Interval:
    low, high = stats.binomtest(successes, trials).proportion_ci(1 - alpha, method="wilson")
    return float(low), float(high)


def cochran_q(scenarios: Sequence[Cells]) -> Significance:
    """Does the framing change the answer? The nth readable answers of a scenario's framings form a block."""
    blocks = [block for cells in scenarios for block in zip(*cells, strict=False)]
    if all(len(set(block)) == 1 for block in blocks):
        return Significance(0.0, 1.0)  # no framing ever differs, and Q is 0/0
    result = cochrans_q(np.array(blocks))
    return Significance(float(result.statistic), float(result.pvalue))


def kruskal_wallis(groups: Sequence[Sequence[float]]) -> Significance | None:
    """None with fewer than two groups."""
    # Rounded, so that 0.3 - 0.1 and 0.2 - 0 tie as they should.
    groups = [[round(value, 9) for value in group] for group in groups if group]
    if len(groups) < 2:
        return None
    if len({value for group in groups for value in group}) == 1:
        return Significance(0.0, 1.0)
    result = stats.kruskal(*groups)
    return Significance(float(result.statistic), float(result.pvalue))


def correct_for_false_discovery(tests: Sequence[Significance]) -> None:
    """Benjamini-Hochberg, over these tests as one family."""
    if tests:
        adjusted = multipletests([test.p for test in tests], ALPHA, method="fdr_bh")[1]
        for test, p in zip(tests, adjusted, strict=True):
            test.adjusted_p = float(p)


def kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Cohen's kappa. None where nobody's answer ever varies, since chance then explains all agreement."""
    if len({answer for pair in pairs for answer in pair}) < 2:
        return None
    table = [[pairs.count((first, second)) for second in (False, True)] for first in (False, True)]
    return float(cohens_kappa(np.array(table), return_results=False))
