"""Exact tests and intervals for a share (Clopper and Pearson, 1934).

Written out because the web process would otherwise load SciPy for this one sum.
"""

import math
from functools import lru_cache

import numpy as np

from ml_service.data import Estimate

RISK = 0.05
"""The chance of passing a threshold whose precision is below the target."""


def at_most(errors: int, size: int, rate: float) -> float:
    """The chance of so few errors among `size` cases."""
    return float(_cumulative(errors, size, rate)[-1])


def errors_allowed(size: int, target: float) -> int:
    """The most that still show the target, or -1 if not even none would."""
    chances = _cumulative(int(size * (1 - target)), size, 1 - target)
    return int(np.count_nonzero(chances <= RISK)) - 1


@lru_cache(maxsize=4096)
def sample_size(errors: int, target: float) -> int:
    """The smallest in which so many errors still show the target."""
    low, high = errors, math.ceil(3 * (errors + 2) / (1 - target))
    while high - low > 1:
        middle = (low + high) // 2
        if at_most(errors, middle, 1 - target) <= RISK:
            high = middle
        else:
            low = middle
    return high


def exact_share(hits: int, size: int, *, none: str) -> Estimate:
    """`none` is the reason given where there are no cases."""
    if not size:
        return Estimate(None, reason=none)
    return Estimate(hits / size, 1 - _highest(size - hits, size), _highest(hits, size), size)


def _highest(hits: int, size: int) -> float:
    if hits == size:
        return 1.0
    low, high = hits / size, 1.0
    for _ in range(30):
        middle = (low + high) / 2
        if at_most(hits, size, middle) > RISK / 2:
            low = middle
        else:
            high = middle
    return high


def _cumulative(most: int, size: int, rate: float) -> np.ndarray:
    rate, counts = min(max(rate, 1e-12), 1 - 1e-12), np.arange(min(most, size))
    ratios = np.log((size - counts) / (counts + 1) * rate / (1 - rate))
    return np.cumsum(np.exp(size * math.log1p(-rate) + np.append(0, np.cumsum(ratios))))
