import numpy as np
import pytest
from sklearn.svm import LinearSVC

from ml_service.svm import solve_svm


def problem(seed):
    random = np.random.default_rng(seed)
    x = (random.normal(size=(120, 30)) / 5).astype(np.float32)
    noisy = x @ random.normal(size=(30, 3)) + random.normal(0, 0.4, (120, 3))
    return x, np.where(noisy > [0, 0.5, 1], 1, -1).astype(np.float32)


def weights_of(x, signs, costs, **options):
    options = {"offset": 0, "steps": 200, "tolerance": 1e-4} | options
    coefficients, scores = solve_svm(lambda v: x @ (x.T @ v), signs, costs, **options)
    np.testing.assert_allclose(scores, x @ (x.T @ coefficients), atol=2e-3)
    return x.T @ coefficients


@pytest.mark.parametrize("seed, cost", [(0, 0.1), (1, 1.0), (2, 10.0)])
def test_every_column_matches_linear_svc_with_its_own_costs(seed, cost):
    x, signs = problem(seed)
    costs = cost * np.random.default_rng(seed).choice([0, 1, 3], signs.shape).astype(np.float32)
    found = weights_of(x, signs, costs)
    for label in range(3):
        used = costs[:, label] > 0
        oracle = LinearSVC(fit_intercept=False, dual=False, tol=1e-10)
        oracle.fit(x[used], signs[used, label], sample_weight=costs[used, label])
        np.testing.assert_allclose(found[:, label], oracle.coef_[0], atol=5e-3)


def test_with_an_offset_and_a_warm_start_the_gradient_vanishes():
    x, signs = problem(3)
    start = np.random.default_rng(0).normal(size=signs.shape).astype(np.float32)
    found = weights_of(x, signs, np.ones_like(signs), offset=-1, start=start)
    slack = np.maximum(1 - signs * (x @ found - 1), 0)
    np.testing.assert_allclose(found, 2 * x.T @ (signs * slack), atol=5e-3)


def test_a_column_without_costs_stays_zero():
    x, signs = problem(4)
    found = weights_of(x, signs, np.ones_like(signs) * np.float32([1, 0, 1]))
    assert found[:, 0].any() and not found[:, 1].any()
