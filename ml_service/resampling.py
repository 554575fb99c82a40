"""Weighted statistics with 95% intervals from a bootstrap over groups of units."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ml_service.data import Estimate, Floats, Indices, Mask

Replicates = NDArray[np.floating]
"""Along the last axis: a statistic on the sample, then on each resample; NaN if undefined."""

RESAMPLES = 400
_Z = 1.959964


def resampled_weights(weights: NDArray[np.floating], groups: Indices, seed: int) -> Floats:
    """Rows by replicates: each row's weight times how often its group was drawn."""
    count = int(groups.max()) + 1
    draws = np.random.default_rng(seed).integers(count, size=(RESAMPLES, count))
    times = np.array([np.ones(count), *(np.bincount(draw, minlength=count) for draw in draws)])
    return np.ascontiguousarray(times.T[groups] * weights[:, None], dtype=np.float32)


def totals(cells: Mask, weights: Floats) -> Replicates:
    """The weight of the true cells in each column."""
    return cells.T.astype(np.float32) @ weights


def ratio(part: Replicates, whole: Replicates) -> Replicates:
    return np.asarray(np.divide(part, whole, out=np.full_like(part, np.nan), where=whole > 0))


def auc(scores: Floats, yes: Mask, no: Mask, weights: Floats) -> Replicates:
    """The chance that a yes outscores a no, with ties as half (Hanley and McNeil, 1982)."""
    levels, level_of = np.unique(scores[yes], return_inverse=True)
    # Slot 2k + 1 holds the noes that tie with level k, and slot 2k those just below it.
    slots = np.searchsorted(levels, scores[no]) + np.searchsorted(levels, scores[no], side="right")
    noes = _sum_by(slots, np.flatnonzero(no), 2 * len(levels) + 1, weights)
    yeses = _sum_by(level_of, np.flatnonzero(yes), len(levels), weights)
    beaten = np.cumsum(noes, axis=0)[1::2] - noes[1::2] / 2
    return ratio((yeses * beaten).sum(axis=0), yeses.sum(axis=0) * noes.sum(axis=0))


def auc_trials(value: float, yeses: int, noes: int) -> float:
    """The number of coin flips whose mean varies as much as this AUC does (Newcombe, 2006)."""
    spread = (1 - value) / (2 - value) + value / (1 + value)
    return yeses * noes / (1 + ((yeses + noes) / 2 - 1) * spread)


def macro_average(replicates: Replicates) -> Replicates:
    """The mean over labels, of those that are defined in each replicate."""
    defined = ~np.isnan(replicates)
    return ratio(np.nansum(replicates, axis=0), defined.sum(axis=0).astype(replicates.dtype))


def estimate(replicates: Replicates, n: int, trials: float) -> Estimate:
    """The percentile interval, widened to Wilson's (1927) for a share of `trials` cases.

    On its own the bootstrap claims certainty whenever the sample holds no mistake.
    """
    bounded = np.clip(replicates.astype(np.float64), 0, 1)
    value = float(bounded[0])
    low, high = np.nanpercentile(bounded, [2.5, 97.5])
    least, most = wilson(value, trials)
    return Estimate(value, float(min(low, least, value)), float(max(high, most, value)), n)


def wilson(share: float, trials: float) -> tuple[float, float]:
    pull = _Z**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    half = np.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(float(middle - half), 0.0), min(float(middle + half), 1.0)


def _sum_by(slots: Indices, rows: Indices, count: int, weights: Floats) -> Replicates:
    ones = np.ones(len(rows), dtype=np.float32)
    return np.asarray(sparse.csr_array((ones, (slots, rows)), (count, len(weights))) @ weights)
