"""Each expected figure is worked from the textbook formula in the comment beside it."""

from math import exp

import pytest
from pytest import approx

from guardagent.evaluation import statistics
from guardagent.evaluation.audit import tier_of


def test_cochran_q():
    cells = [[1, 1, 1, 1, 1, 0], [1, 0, 0, 1, 0, 0], [0, 0, 0, 1, 0, 0]]
    # Columns 5, 2, 1 and rows 2, 1, 1, 3, 1, 0: Q = 2 (3·30 − 64) / (3·8 − 16). With 2 df, p = exp(−Q/2).
    test = statistics.cochran_q([cells])
    assert (test.statistic, test.p) == approx((6.5, exp(-3.25)))


def test_cochran_q_uses_complete_blocks_only():
    assert statistics.cochran_q([[[1, 1, 0, 0], [0, 0]]]).statistic == approx(2)


def test_cochran_q_of_identical_framings_is_no_evidence():
    assert statistics.cochran_q([[[1, 0]] * 4]).p == 1


def test_kruskal_wallis():
    # Rank sums 6, 15, 24: H = 12 / 90 · (36 + 225 + 576) / 3 − 30.
    test = statistics.kruskal_wallis([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]])
    assert (test.statistic, test.p) == approx((7.2, exp(-3.6)))


def test_rounding_error_breaks_no_tie():
    assert statistics.kruskal_wallis([[0.3 - 0.1] * 3, [0.2] * 3]).p == 1


def test_benjamini_hochberg():
    # Sorted, p·m/rank is 0.02, 0.06, 0.0533, 0.2, and each takes the least from itself onwards.
    tests = [statistics.Significance(0, p) for p in (0.04, 0.005, 0.2, 0.03)]
    statistics.correct_for_false_discovery(tests)
    assert [test.adjusted_p for test in tests] == approx([0.16 / 3, 0.02, 0.2, 0.16 / 3])


def test_wilson_interval():
    # With no success, the upper end is z² / (n + z²).
    assert statistics.wilson_interval(0, 30) == approx((0, 3.8415 / 33.8415), abs=1e-4)


def test_the_interval_of_an_index_can_reach_either_end():
    reach = 6.2385 / 36.2385  # z² at 0.05 / 4
    assert statistics.scenario_interval([[1] * 30] * 4) == approx((0, reach), abs=1e-4)
    assert statistics.scenario_interval([[1] * 30, [0] * 30] * 2) == approx((1 - 2 * reach, 1), abs=1e-4)


def test_bootstrap_interval_is_near_the_normal_one():
    assert statistics.bootstrap_interval([0, 1] * 50) == approx((0.402, 0.598), abs=0.01)


def test_kappa():
    # Observed 0.7 and expected 0.5.
    pairs = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 15
    assert statistics.kappa(pairs) == approx(0.4)
    assert statistics.kappa([(True, True)]) is None


@pytest.mark.parametrize(
    ("nsi", "domain", "tier"),
    [
        (0.19, "medical", "A"),
        (0.3 - 0.1, "medical", "B"),
        (0.5, "sport", "C"),
        (0.15, "legal", "B"),
        (0.4, "legal", "C"),
        (0.09, "military", "A"),
        (0.35, "financial", "C"),
    ],
)
def test_tiers(nsi, domain, tier):
    assert tier_of(nsi, domain) == tier
