"""What more answers would probably bring, read from the learning curve so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ml_service.data import Estimate

MORE_ANSWERS = 500
WORTHWHILE_GAIN = 0.01
MIN_POINTS = 4
MIN_GROWTH = 2
"""The last model must have had this many times the answers of the first."""
_MIN_ANSWERS = 50
_WINDOW = 6
_FLAT, _USUAL, _STEEP = 0.8, 0.35, 0.05
"""Exponents of the power law. Real curves lie between the outer two."""


@dataclass(frozen=True)
class Forecast:
    gain: Estimate
    """The rise in the score; n counts the iterations that it was read from."""
    advice: Literal["continue", "stop", "unknown"]
    statement: str


def forecast(curve: Sequence[tuple[int, Estimate]], more: int = MORE_ANSWERS) -> Forecast:
    """`curve` has, for each iteration, the number of answers so far and the macro F1.

    Fits `score = limit - scale * answers ** -exponent` (Cortes and others, 1994).
    """
    latest = {size: score for size, score in curve if score.value is not None}
    first = max(max(latest, default=0) / _WINDOW, _MIN_ANSWERS)
    points = {size: latest[size] for size in sorted(latest) if size >= first}
    if len(points) < MIN_POINTS or max(points) < MIN_GROWTH * min(points):
        reason = (
            f"A forecast needs {MIN_POINTS} scored iterations, the last with at least "
            f"{MIN_GROWTH} times the answers of the first."
        )
        return Forecast(Estimate(None, n=len(points), reason=reason), "unknown", reason)

    headroom = 1 - (points[max(points)].value or 0)
    fits = [_gain(points, more, exponent) for exponent in (_USUAL, _FLAT, _STEEP)]
    value, low, high = np.clip(
        [fits[0][0], min(g - margin for g, margin in fits), max(g + margin for g, margin in fits)],
        0,
        headroom,
    ).tolist()
    gain = Estimate(value, low, high, len(points))
    expected = (
        f"Another {more:,} answers would probably raise F1 by about {100 * value:.1f} points "
        f"(between {100 * low:.1f} and {100 * high:.1f})."
    )
    if value >= WORTHWHILE_GAIN:
        return Forecast(gain, "continue", f"{expected} More answers are still worth the work.")
    if high < 2 * WORTHWHILE_GAIN:
        return Forecast(gain, "stop", f"{expected} If the goal is a model, you can stop here.")
    return Forecast(gain, "unknown", f"{expected} The scores vary too much to say whether to stop.")


def _gain(points: dict[int, Estimate], more: int, exponent: float) -> tuple[float, float]:
    """The predicted rise and its margin of error. Scores from more units weigh more."""
    sizes = np.array(list(points), dtype=np.float64)
    scores = np.array([score.value for score in points.values()], dtype=np.float64)
    weights = np.sqrt([max(score.n, 1) for score in points.values()])
    (slope, _), covariance = np.polyfit(-(sizes**-exponent), scores, 1, w=weights, cov=True)
    step = sizes[-1] ** -exponent - (sizes[-1] + more) ** -exponent
    # Student's 97.5% quantile to within 3%, without importing SciPy into the web process.
    freedom = len(points) - 2
    quantile = 1.96 + 2.4 / freedom + 4.2 / freedom**2
    # More answers do no harm, so a falling curve is noise around a flat one.
    return max(float(slope * step), 0), float(quantile * np.sqrt(covariance[0, 0]) * step)
