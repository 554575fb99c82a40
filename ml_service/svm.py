"""A linear SVM with squared hinge loss, solved for many labels at once.

Each column minimises `|w|^2 / 2 + sum(cost * max(0, 1 - sign * (x.w + offset))^2)`, which without
an offset is the objective of LinearSVC. The method is nonlinear conjugate gradients
(Polak-Ribiere) in the primal. Because `w = X' coefficients` throughout, the features enter only
as one product with `X X'` per step, and that product serves all columns together.
"""

from collections.abc import Callable

import numpy as np

from ml_service.data import Floats

_TINY = np.float32(1e-20)
_LINE_SEARCH_STEPS = 2


def solve_svm(
    similarity: Callable[[Floats], Floats],
    signs: Floats,
    costs: Floats,
    *,
    offset: float,
    start: Floats | None = None,
    steps: int,
    tolerance: float = 0.005,
) -> tuple[Floats, Floats]:
    """The coefficients and the scores `x.w`, both shaped like `signs`: units by columns.

    `similarity(v)` is `X @ X.T @ v`. A cell with cost 0 does not train, but gets a score.
    `start` holds coefficients to continue from. Stops after `steps`, or once no gradient is
    longer than `tolerance` times its weight vector.
    """
    coefficients = np.zeros_like(signs) if start is None else start.copy()
    scores = np.zeros_like(signs) if start is None else similarity(start)
    shortfall = 1 - signs * (scores + offset)
    doubled = 2 * costs
    direction, moved, last_gradient = (np.zeros_like(signs) for _ in range(3))
    last_size = np.full(signs.shape[1], np.inf, dtype=np.float32)
    weight_size = _dot(coefficients, scores)
    for _ in range(steps):
        gradient = coefficients - doubled * signs * np.maximum(shortfall, 0)
        pushed = similarity(gradient)
        size = _dot(gradient, pushed)
        if (size <= tolerance**2 * weight_size).all():
            break
        momentum = np.maximum(size - _dot(last_gradient, pushed), 0) / (last_size + _TINY)
        direction = momentum * direction - gradient
        moved = momentum * moved - pushed
        last_gradient, last_size = gradient, np.maximum(size, 0)

        slope, curvature = _dot(coefficients, moved), np.maximum(_dot(direction, moved), 0)
        gain = signs * moved
        length = _line_search(shortfall, gain, doubled * gain, slope, curvature)
        coefficients += length * direction
        shortfall -= length * gain
        weight_size += length * (2 * slope + length * curvature)
    return coefficients, signs * (1 - shortfall) - offset


def _line_search(
    shortfall: Floats, gain: Floats, priced_gain: Floats, slope: Floats, curvature: Floats
) -> Floats:
    """Newton's method on the objective along one direction, which is piecewise quadratic."""
    length = np.zeros_like(slope)
    for step in range(_LINE_SEARCH_STEPS):
        active = priced_gain * (shortfall > length * gain if step else shortfall > 0)
        length = (_dot(active, shortfall) - slope) / (_dot(active, gain) + curvature + _TINY)
    return length


def _dot(left: Floats, right: Floats) -> Floats:
    products: Floats = np.einsum("ij,ij->j", left, right)
    return products
