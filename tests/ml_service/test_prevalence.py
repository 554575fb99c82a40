"""Corrected prevalence against statsmodels, and its intervals in simulation."""

from itertools import pairwise

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from ml_service.prevalence import Survey, difference, prevalences
from ml_service.structure import structure


def corpus(size, random, *, centre=-1.5, bias=1.0):
    """True labels, and the scores of a model that is too fond of the label."""
    odds = random.normal(centre, 3, size)
    return random.random(size) < expit(odds), expit(1.3 * odds + bias)


def estimate(truth, scores, weights, among=None):
    answers = np.where(weights > 0, truth, np.nan)
    among = np.ones(len(truth), dtype=np.bool_) if among is None else among
    return prevalences(Survey(scores[:, None], answers[:, None], weights), among)[0]


def test_a_large_sample_gives_the_regression_estimate_and_its_robust_interval():
    truth, scores = corpus(400_000, np.random.default_rng(0))
    found = estimate(truth, scores, 1.0 * (np.arange(len(truth)) < 4000)).corrected
    fit = sm.OLS(1.0 * truth[:4000], sm.add_constant(scores[:4000] - scores.mean())).fit(
        "pinv", "HC1"
    )
    assert found.value == pytest.approx(fit.params[0], abs=1e-4)
    assert (found.low, found.high) == pytest.approx(fit.conf_int()[0], abs=3e-4)


def test_the_sample_alone_and_differences_are_wilson_s_and_newcombe_s():
    truth, first = np.arange(2_000_000) % 5 == 0, np.arange(2_000_000) < 1_000_000
    truth[1_000_000:1_000_030] = True
    weights = 1.0 * (np.arange(len(truth)) % 1_000_000 < 100)
    a, b = (estimate(truth, np.zeros(len(truth)), weights, g).sample_alone for g in (first, ~first))
    assert (a.low, a.high) == pytest.approx(proportion_confint(20, 100, method="wilson"), abs=1e-4)
    expected, found = confint_proportions_2indep(20, 100, 44, 100, "newcomb"), difference(a, b)
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("centre", [0, -4, -8])
def test_intervals_cover_the_truth_where_counting_does_not(centre):
    random = np.random.default_rng(1)
    truth, scores = corpus(5000, random, centre=centre)
    samples = (1.0 * (random.permutation(5000) < 400) for _ in range(500))
    found = [estimate(truth, scores, weights) for weights in samples]
    assert (
        0.92
        <= np.mean([e.corrected.low <= truth.mean() <= e.corrected.high for e in found])
        <= 0.98
    )
    widths = np.mean(
        [[e.high - e.low for e in (f.corrected, f.sample_alone)] for f in found], axis=0
    )
    assert widths[0] < 0.9 * widths[1]
    assert abs(np.mean([e.corrected.value for e in found]) - truth.mean()) < 0.002


def test_strata_count_by_their_size_and_not_by_their_share_of_the_sample():
    truth = np.repeat([False, True], [9000, 1000])
    weights = np.zeros(10_000)
    weights[:100], weights[-100:] = 90, 10
    assert estimate(truth, np.full(10_000, 0.5), weights).corrected.value == pytest.approx(0.1)


@given(
    st.lists(st.lists(st.sets(st.integers(0, 2)), min_size=1, max_size=7), min_size=1, max_size=5)
)
def test_the_layout_equals_a_count_by_hand(documents):
    moves = np.array([[move in unit for move in range(3)] for units in documents for unit in units])
    found = structure(moves, np.repeat(range(len(documents)), [len(each) for each in documents]))
    for a in range(3):
        assert found.documents[a] == sum(any(a in unit for unit in units) for units in documents)
        # Cut into five, each unit's pieces fall wholly into fifths.
        pieces = [
            (k // len(d), a in d[k // 5]) for d in documents if d[1:] for k in range(5 * len(d))
        ]
        fifths = [sum(has for part, has in pieces if part == each) / 5 for each in range(5)]
        assert found.positions[a] == pytest.approx(fifths)
        pairs = [pair for units in documents for pair in pairwise(units)]
        assert found.follows[a].tolist() == [
            sum(a in x and b in y for x, y in pairs) for b in range(3)
        ]


def test_units_that_the_sample_has_not_reached_may_have_any_answer():
    truth = np.repeat([False, True], 1000)
    weights, covered = 10.0 * (np.arange(2000) < 100), np.arange(2000) < 1000
    answers = np.where(weights > 0, truth, np.nan)[:, None]
    survey = Survey(np.full((2000, 1), 0.01), answers, weights, covered)
    (found,) = prevalences(survey, np.ones(2000, dtype=np.bool_))
    assert found.corrected.low == 0 and 0.5 < found.corrected.high < 0.53
