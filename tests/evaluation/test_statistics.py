import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_rel

from wsd_tui.evaluation import statistics


def test_precision_is_over_answers_and_recall_over_targets():
    scores = statistics.score(np.array([1, 0.5, 0, 0]), np.array([True, True, True, False]))
    assert (scores.precision, scores.recall, scores.coverage) == (50, 37.5, 75)
    assert scores.f1 == round(2 * 50 * 37.5 / 87.5, 2)


def test_no_answers_score_nothing():
    assert statistics.score(np.zeros(3), np.zeros(3, bool)).f1 == 0


def test_the_bootstrap_interval_matches_the_normal_one_on_a_large_set():
    credit = (np.arange(10_000) < 6000).astype(float)
    low, high = statistics.interval(statistics.resampled_f1(credit, np.ones(10_000, bool), 0))
    margin = 1.96 * 100 * (0.6 * 0.4 / 10_000) ** 0.5
    assert (low, high) == pytest.approx((60 - margin, 60 + margin), abs=0.1)


@given(st.lists(st.tuples(st.integers(0, 100), st.integers(0, 100)), min_size=2, max_size=12))
def test_the_paired_test_is_scipys(pairs):
    ours, theirs = zip(*pairs, strict=True)
    test = statistics.paired_test(ours, "other", theirs)
    if len({a - b for a, b in pairs}) == 1:
        assert (test.t, test.p) == (None, float(ours == theirs))
    else:
        expected = ttest_rel(ours, theirs)
        assert test.t == pytest.approx(expected.statistic, abs=1e-3)
        assert test.p == pytest.approx(expected.pvalue, rel=0.01)


def test_calibration_error_weighs_each_bins_gap():
    confidence, credit = np.array([1.0, 0.9, 0.55, 0.55]), np.array([1.0, 0, 1, 0])
    assert statistics.calibration_error(confidence, credit) == pytest.approx(
        0.5 * 0.45 + 0.5 * 0.05
    )
