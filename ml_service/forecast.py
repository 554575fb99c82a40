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
_NOTHING_LEARNED = 0.1
_WIDEST_TO_STOP = 0.2
"""The same few scored units give the same score again and again, which only looks flat."""
_FLAT, _USUAL, _STEEP = 0.8, 0.35, 0.05
"""Exponents of the power law. Real curves lie between the outer two."""


@dataclass(frozen=True)
class Forecast:
    gain: Estimate
    """The rise in the score; n counts the iterations that it was read from."""
    advice: Literal["continue", "stop", "unknown"]
    statement: str


def forecast(curve: Sequence[tuple[int, Estimate]], unanswered: int = MORE_ANSWERS) -> Forecast:
    """`curve` has, for each iteration, the number of answers so far and the macro F1.

    Fits `score = limit - scale * answers ** -exponent` (Cortes and others, 1994).
    """
    if unanswered <= 0:
        return _unknown(0, "Every unit is answered. Only more documents could improve the model.")
    more = min(unanswered, MORE_ANSWERS)
    latest = {size: score for size, score in curve if score.value is not None}
    first = max(max(latest, default=0) / _WINDOW, _MIN_ANSWERS)
    points = {size: latest[size] for size in sorted(latest) if size >= first}
    if len(points) < MIN_POINTS or max(points) < MIN_GROWTH * min(points):
        reason = (
            f"A forecast needs {MIN_POINTS} iterations that were scored in the same way as the "
            f"latest, over which the answers have doubled; there are {len(points)} so far."
        )
        return _unknown(len(points), reason)
    now = points[max(points)]
    if (now.value or 0) < _NOTHING_LEARNED:
        # A curve that is flat at the bottom has not levelled off: it has not begun.
        reason = "The model finds almost nothing yet. Its labels need more examples."
        return _unknown(len(points), reason)

    headroom = 1 - (now.value or 0)
    fits = [_gain(points, more, exponent) for exponent in (_USUAL, _FLAT, _STEEP)]
    value, low, high = np.clip(
        [fits[0][0], min(g - margin for g, margin in fits), max(g + margin for g, margin in fits)],
        0,
        headroom,
    ).tolist()
    gain = Estimate(value, low, high, len(points))
    expected = (
        f"Another {more:,} answers would probably raise F1 by about {value:.3f} "
        f"(between {low:.3f} and {high:.3f})."
    )
    if value >= WORTHWHILE_GAIN:
        return Forecast(gain, "continue", f"{expected} More answers are still worth the work.")
    if high < 2 * WORTHWHILE_GAIN and (now.high or 0) - (now.low or 0) <= _WIDEST_TO_STOP:
        return Forecast(gain, "stop", f"{expected} If the goal is a model, you can stop here.")
    return Forecast(gain, "unknown", f"{expected} The scores vary too much to say whether to stop.")


def _unknown(points: int, reason: str) -> Forecast:
    return Forecast(Estimate(None, n=points, reason=reason), "unknown", reason)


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
