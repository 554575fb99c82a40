"""Finds the likeliest values of a few parameters that each have a usual value."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from ml_service.data import Floats


def most_probable(
    loss: Callable[[Floats], tuple[float, Floats]], usual: ArrayLike, spread: ArrayLike, steps: int
) -> Floats:
    """Minimises `loss`, which also returns its gradient, under independent normal priors.

    With no answers the result is `usual`, and with many the priors no longer matter.
    """
    centre, scale = np.asarray(usual, dtype=np.float32), np.asarray(spread, dtype=np.float32)

    def penalised(deviations: Floats) -> tuple[float, Floats]:
        value, gradient = loss((centre + scale * deviations).astype(np.float32))
        return value + float(deviations @ deviations) / 2, scale * gradient + deviations

    options = {"maxfun": steps, "ftol": 1e-5}
    found = minimize(penalised, np.zeros(len(centre)), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(centre + scale * found.x, dtype=np.float32)
