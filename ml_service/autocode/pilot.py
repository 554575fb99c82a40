"""Corrects a model's confidence with answers that are no part of the test being planned.

A model that was calibrated on units picked for being hard is often too modest about the rest, and
would call tests hopeless that are likely to pass.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ml_service.autocode.proposals import Scores

Floats = NDArray[np.float64]

_USUAL = np.array([1.0, 0.0])
_FIRMNESS = np.diag(1 / np.square([0.3, 0.5]))
"""Of the slope and the intercept: without answers, the scores stand as they are."""
_STEPS = 8
_SURE, _BENEFIT = 0.95, 20
"""Errors beyond those expected at so high a score are taken for people's slips, which no threshold
avoids. A few more cases count as right, so that one error among few does not decide."""


def corrected(scores: Scores, right: Scores) -> Callable[[Scores], Floats]:
    """Platt scaling, by Newton's method."""
    inputs, factors = _inputs(scores), _USUAL
    for _ in range(_STEPS):
        chances = _sigmoid(inputs @ factors)
        slope = inputs.T @ (right - chances) - _FIRMNESS @ (factors - _USUAL)
        curvature = (inputs.T * chances * (1 - chances)) @ inputs + _FIRMNESS
        factors = factors + np.linalg.solve(curvature, slope).clip(-0.5, 0.5)
    sure = scores >= _SURE
    slips = max(float((scores - right)[sure].sum()), 0) / (sure.sum() + _BENEFIT)
    return lambda new: np.minimum(_sigmoid(_inputs(new) @ factors), 1 - slips)


def _inputs(scores: Scores) -> Floats:
    shares = scores.astype(np.float64).clip(1e-5, 1 - 1e-5)
    return np.column_stack([np.log(shares / (1 - shares)), np.ones(len(shares))])


def _sigmoid(odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(odds / 2)) / 2)
