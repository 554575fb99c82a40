import numpy as np
import pytest

from ml_service.data import Estimate
from ml_service.forecast import forecast


def curve(score, last, noise=0.0, seed=0):
    random = np.random.default_rng(seed)
    sizes = range(50, last + 1, 50)
    return [(size, Estimate(score(size) + random.normal(0, noise), n=200)) for size in sizes]


@pytest.mark.parametrize("exponent", [0.2, 0.35, 0.6])
def test_the_interval_holds_the_true_gain_of_a_power_law(exponent):
    def score(size):
        return 0.9 - 0.5 * (size / 50) ** -exponent

    gains = [forecast(curve(score, 600, 0.01, seed)).gain for seed in range(40)]
    truth = score(1100) - score(600)
    assert np.mean([gain.low <= truth <= gain.high for gain in gains]) >= 0.9
    assert np.mean([gain.value for gain in gains]) == pytest.approx(truth, rel=0.4)


def test_a_rising_curve_says_continue_and_a_flat_one_stop():
    rising = forecast(curve(lambda size: 0.9 - 3 / size**0.5, 400))
    flat = forecast(curve(lambda size: 0.8, 2000, 0.003))
    assert (rising.advice, flat.advice) == ("continue", "stop")
    assert "500 answers" in rising.statement


def test_noise_is_no_reason_to_stop():
    advice = {forecast(curve(lambda size: 0.5, 300, 0.1, seed)).advice for seed in range(10)}
    assert "stop" not in advice


@pytest.mark.parametrize(
    "points",
    [
        [],
        [(size, Estimate(None, reason="Too few.")) for size in (100, 200, 300, 400)],
        [(size, Estimate(0.5, n=99)) for size in (5000, 5050, 5100, 5150, 5200)],
    ],
)
def test_a_short_curve_gives_a_reason(points):
    found = forecast(points)
    assert (found.gain.value, found.advice) == (None, "unknown")
    assert found.gain.reason == found.statement


@pytest.mark.parametrize("score", [Estimate(0.0, 0.0, 0.1, 60), Estimate(0.5, 0.2, 0.8, 60)])
def test_a_curve_that_is_flat_for_lack_of_examples_is_no_reason_to_stop(score):
    assert forecast([(size, score) for size in range(50, 400, 50)]).advice == "unknown"


def test_no_more_answers_are_forecast_than_the_corpus_has_left():
    rising = curve(lambda size: 0.9 - 3 / size**0.5, 400)
    assert "Another 120 answers" in forecast(rising, 120).statement
    assert forecast(rising, 0).gain.value is None
