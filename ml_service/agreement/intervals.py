"""One 95% interval for every figure, with documents as the independent cases."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Estimate, Indices

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

MIN_DOCUMENTS = 5
"""A figure that rests on fewer says that it has too little data."""

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Figure(Estimate):
    """With a value, `reason` says why it should not be relied on."""

    observed: float | None = None
    expected: float | None = None
    """Agreement for a kappa, and disagreement for an alpha, as their authors give them."""
    method: str | None = None
    """Where the data made another one necessary."""
    averaged: int | None = None
    """For a mean over labels, how many."""


@dataclass(frozen=True)
class Fit:
    """A figure with what its interval needs."""

    value: float
    n: int
    influence: Floats
    """Each document's share of the estimation error; the squares add up to the variance."""
    variance: Callable[[float], float]
    """What a simple model expects of it, were the argument the true value."""
    documents: float
    """The effective number of documents that it rests on."""
    evidence: int
    """How many of them tell about the variance."""
    lowest: float = -1.0
    bias: float = 0.0
    thin: str | None = None
    observed: float | None = None
    expected: float | None = None
    method: str | None = None


Result = Fit | Figure
"""A `Figure` here is one that is undefined."""


def figure(result: Result) -> Figure:
    if isinstance(result, Figure):
        return result
    low, high = _interval(result, result.value)
    return Figure(
        *(result.value, low, high, result.n, result.thin),
        *(result.observed, result.expected, result.method),
    )


def mean_of(results: Sequence[Result]) -> Figure:
    """The plain mean of those that have enough data, or else of all that are defined."""
    defined = [result for result in results if isinstance(result, Fit)]
    fits = [fit for fit in defined if not fit.thin] or defined
    if not fits:
        reasons = [result.reason for result in results if isinstance(result, Figure)]
        return Figure(None, reason=next(iter(reasons), "there is no such label"))
    if len(fits) == 1:
        return replace(figure(fits[0]), averaged=1)
    # A rare label's variance is measured on few documents, however many the others have.
    documents = max(fit.documents for fit in fits)
    influence = sum(fit.influence * _unbiased(fit.documents) ** 0.5 for fit in fits)
    mean = Fit(
        value=fmean(fit.value for fit in fits),
        n=max(fit.n for fit in fits),
        influence=np.asarray(influence / _unbiased(documents) ** 0.5 / len(fits)),
        variance=lambda value: sum(fit.variance(value) for fit in fits) / len(fits) ** 2,
        documents=documents,
        evidence=sum(fit.evidence for fit in fits),
    )
    # A rare label's kappa comes out slightly low. Averaging narrows the interval and not that bias.
    low, high = _interval(mean, min(mean.value - fmean(fit.bias for fit in fits), 1))
    thin = fits[0].thin and f"too little data: no label has {MIN_DOCUMENTS} documents yet"
    method = next((fit.method for fit in fits if fit.method), None)
    return Figure(
        *(mean.value, min(low, mean.value), max(high, mean.value), mean.n, thin),
        method=method,
        averaged=len(fits),
    )


def share(part: Floats, whole: Floats, documents: Indices, *, none: str = "no units") -> Figure:
    """The sum of `part` over that of `whole`, which have an entry for each case."""
    counts = whole > 0
    if not counts.any():
        return Figure(None, reason=none)
    parts, wholes = sums(documents, part), sums(documents, whole)
    return figure(share_of_documents(parts, wholes, int(counts.sum()), effective_count(whole)))


def share_of_documents(parts: Floats, wholes: Floats, n: int, trials: float) -> Fit:
    """`trials` is what the cases would be worth if they were independent."""
    total = wholes.sum()
    value, count = min(float(parts.sum() / total), 1.0), count_true(wholes > 0)
    rarer = parts if value < 0.5 else wholes - parts
    return Fit(
        value=value,
        n=n,
        influence=(parts - value * wholes) / total,
        variance=lambda p: p * (1 - p) / trials,
        documents=min(effective_count(wholes), 2 * effective_count(rarer + 1e-12)),
        evidence=min(count_true(parts > 0), count_true(wholes - parts > 1e-9)),
        lowest=0,
        thin=too_few(count, "it rests on") if count < MIN_DOCUMENTS else None,
    )


def rate(amounts: Floats, sizes: Floats, documents: Indices, *, none: str) -> Figure:
    """Like `share`, for amounts that have no upper limit. The interval is symmetric in logs."""
    if not (amounts.sum() > 0 and sizes.sum() > 0):
        return Figure(None, reason=none)
    parts, wholes = np.bincount(documents, amounts), np.bincount(documents, sizes)
    value, count = float(parts.sum() / wholes.sum()), count_true(wholes > 0)
    error = np.sqrt(np.square(parts - value * wholes).sum()) / parts.sum()
    factor = float(np.exp(_student_quantile(max(count, MIN_DOCUMENTS) - 1) * error))
    thin = too_few(count, "it rests on") if count < MIN_DOCUMENTS else None
    return Figure(value, value / factor, value * factor, len(amounts), thin)


def too_few(count: int, what: str) -> str:
    documents = "document" if count == 1 else "documents"
    return f"too little data: {what} {count} {documents}, of {MIN_DOCUMENTS} needed"


def sums(groups: Indices, values: Floats, count: int = 0) -> Floats:
    return np.asarray(np.bincount(groups, values, count), np.float64)


def count_true(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def effective_count(weights: Floats) -> float:
    """How many equal weights would be as informative (Kish, 1965)."""
    return float(weights.sum() ** 2 / np.square(weights).sum())


def _interval(fit: Fit, centre: float) -> tuple[float, float]:
    """A score interval: every value from which the estimate is within the usual margin.

    The margin uses the variance at the candidate, as Wilson's interval for a proportion does, so
    it stays open at perfect agreement and leans the right way for rare labels. The model gives
    only the shape of that variance. Its size is measured between documents, which for independent
    units is the variance of Fleiss, Cohen and Everitt (1969).
    """
    documents, scale = max(fit.documents, MIN_DOCUMENTS), 1.0
    if fit.evidence and (modelled := fit.variance(centre)) > 0:
        measured = float(np.square(fit.influence).sum()) * _unbiased(documents)
        # The model counts as one more document, which steadies a ratio that rests on few.
        scale = (fit.evidence * measured / modelled + 1) / (fit.evidence + 1)
    limit = _student_quantile(documents - 1) ** 2 * scale

    def end(outside: float) -> float:
        inside = centre
        for _ in range(24):
            middle = (inside + outside) / 2
            if (middle - centre) ** 2 <= limit * fit.variance(middle):
                inside = middle
            else:
                outside = middle
        return outside

    return end(min(fit.lowest, centre)), end(1.0)


def _unbiased(documents: float) -> float:
    """Bessel's correction of a variance."""
    return 1 + 1 / (max(documents, MIN_DOCUMENTS) - 1)


def _student_quantile(freedom: float) -> float:
    """The 97.5% point of Student's t by Fisher's expansion: within 1% from 4 degrees of freedom."""
    first, second = (Z_95**3 + Z_95) / 4, (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / 96
    return Z_95 + first / freedom + second / freedom**2
