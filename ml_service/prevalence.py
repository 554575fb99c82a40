"""How common each label is: a model's mean probability, corrected with a random sample.

This is prediction-powered inference with power tuning (Angelopoulos, Duchi and Zrnic, 2023). The
corpus is the population, so it is also the survey sampler's regression estimator.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ml_service.agreement.intervals import Z_95
from ml_service.data import Estimate, Indices, Mask
from ml_service.resampling import wilson

Floats = NDArray[np.floating]

MIN_SAMPLE = 20
TRUST = 2.0
"""In tuning the model's weight, it starts out as if it had got so many positive cases right."""


@dataclass(frozen=True)
class Survey:
    """Rows are the units of a corpus, and columns its labels."""

    scores: Floats
    """Each from a model that had not seen that unit's answer."""
    answers: Floats
    """1 for yes, 0 for no, a share for a dispute, and NaN where nobody was asked."""
    weights: Floats
    """For a unit of the random sample, how many it stands for. For any other, 0."""
    covered: Mask | None = None
    """The units that the sample was drawn from, if not all."""


@dataclass(frozen=True)
class Prevalence:
    corrected: Estimate
    sample_alone: Estimate


class _Label(NamedTuple):
    """What is known of one label over all the units in question."""

    mean: float
    doubt: float
    """The variance of an answer around its score, if the scores are right."""
    skew: float
    """The third moment, likewise."""
    least: float
    most: float
    """The shares that people's answers leave possible."""


def prevalences(survey: Survey, among: Mask) -> list[Prevalence]:
    """For each label, its share of these units.

    Nothing corrects the scores of units that the sample does not cover, so the interval allows for
    any answer there.
    """
    beyond = np.zeros_like(among) if survey.covered is None else among & ~survey.covered
    if not beyond.any() or beyond.sum() == among.sum():
        return _of_covered(survey, among)
    found = _of_covered(survey, among & ~beyond)
    share, answers = float(beyond.sum() / among.sum()), survey.answers[beyond]
    likeliest = np.where(np.isnan(answers), survey.scores[beyond], answers)
    rest = np.array([each.mean(axis=0) for each in (likeliest, answers == 1, answers != 0)]).T

    def widened(part: Estimate, others: Floats) -> Estimate:
        if part.value is None:
            return part
        ends = (1 - share) * np.array([part.value, part.low, part.high]) + share * others
        value, low, high = ends.tolist()
        return Estimate(value, low, high, part.n)

    return [
        Prevalence(widened(each.corrected, others), widened(each.sample_alone, others))
        for each, others in zip(found, rest, strict=True)
    ]


def _of_covered(survey: Survey, among: Mask) -> list[Prevalence]:
    size, sampled = int(among.sum()), np.flatnonzero(among & (survey.weights > 0))
    scores, answers = survey.scores[among], survey.answers[among]
    doubts = scores * (1 - scores)
    cells = (scores, doubts, doubts * (1 - 2 * scores), answers == 1, answers != 0)
    means = np.array([each.sum(axis=0, dtype=np.float64) / max(size, 1) for each in cells])
    return [
        _prevalence(survey, sampled, column, size, _Label(*whole))
        for column, whole in enumerate(means.T.tolist())
    ]


def difference(first: Estimate, second: Estimate) -> Estimate:
    """Of two independent estimates, from their intervals (Zou and Donner, 2008)."""
    ends = (first.value, first.low, first.high, second.value, second.low, second.high)
    if None in ends:
        return Estimate(None, n=first.n + second.n, reason=first.reason or second.reason)
    a, a_low, a_high, b, b_low, b_high = np.array(ends, dtype=np.float64).tolist()
    below, above = np.hypot(a - a_low, b_high - b), np.hypot(a_high - a, b - b_low)
    return Estimate(a - b, float(a - b - below), float(a - b + above), first.n + second.n)


def _prevalence(
    survey: Survey, sampled: Indices, column: int, size: int, whole: _Label
) -> Prevalence:
    sampled = sampled[~np.isnan(survey.answers[sampled, column])]
    n, census = len(sampled), size > 0 and whole.least == whole.most
    if n < MIN_SAMPLE:
        reason = f"Needs {MIN_SAMPLE} answered units of the reference sample; there are {n}."
        missing = Estimate(None, n=n, reason=reason)
        counted = Estimate(whole.least, whole.least, whole.most, size)
        return Prevalence(counted if census else missing, missing)

    weights = survey.weights[sampled] / survey.weights[sampled].sum()
    said, scores = (a[sampled, column].astype(np.float64) for a in (survey.answers, survey.scores))
    share, centred, trust = float(weights @ said), scores - weights @ scores, TRUST / n
    power = np.clip((weights @ (centred * said) + trust) / (weights @ centred**2 + trust), 0, 1)
    corrected = share + power * (whole.mean - weights @ scores)
    value = float(np.clip(corrected, whole.least, whole.most))

    # As many independent draws from an endless corpus would be as informative.
    cases = float(1 / np.square(weights).sum() / max(1 - n / size, 1e-9))
    errors = said - share - power * centred
    measured = float(np.square(weights * errors).sum() / np.square(weights).sum() * n / (n - 2))
    # A sample with hardly an error says little about their variance, so the model's own doubt
    # counts as one more error.
    variance = (n * measured**2 + whole.doubt) / (n * measured + 1)
    low, high = _score_interval(value, variance, cases, whole.skew / max(whole.doubt, 1e-30))
    return Prevalence(
        Estimate(value, max(low, whole.least), min(high, whole.most), size if census else n),
        Estimate(share, *wilson(share, cases), n),
    )


def _score_interval(
    value: float, variance: float, cases: float, growth: float
) -> tuple[float, float]:
    """As Wilson's interval does, this takes the variance at each candidate value, where it is
    higher by `growth` times the distance. The usual interval misses rare labels too often."""
    lean = growth * Z_95**2 / cases / 2
    half = float(np.sqrt(lean**2 + Z_95**2 * variance / cases))
    return value + lean - half, value + lean + half
