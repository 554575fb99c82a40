"""Cohen's kappa for each label, with intervals that treat documents as clusters.

Kappa is 1 - observed / expected disagreement (Cohen, 1960). With more than two annotators both
terms are summed over the pairs, which is the mean of the pairs' kappas, each weighted by the
disagreement that chance would give it (Conger, 1980). An annotator's rate of yes comes from all
their compared units, because a pair with two units in common has no usable rates of its own. As in
Krippendorff's alpha, the pairs of a unit with m answers count 1 / (m - 1) each, so that a check
unit answered by everyone does not outweigh the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from ml_service.data import NOT_ASKED, YES, Estimate, Indices, Targets

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

MIN_DOCUMENTS = 5
"""A yes, and a no, must each occur in this many documents."""
ENOUGH_DOCUMENTS = 20
"""With a yes in this many documents there is a figure, however rare a no is."""

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class LabelAgreement:
    kappa: Estimate
    observed: float | None
    """The share of pairs of answers that agree."""
    positives: int
    """Compared units where anyone said yes."""


@dataclass(frozen=True)
class Agreement:
    labels: list[LabelAgreement]
    means: dict[str, Estimate]
    """For each group, the plain mean over those of its labels whose kappa is defined."""


@dataclass(frozen=True)
class _Fit:
    """A kappa with what its interval needs."""

    kappa: float
    influence: Floats
    """Each document's share of the estimation error; the squares add up to the variance."""
    model: Floats
    """The two coefficients of `_model_variance`."""
    documents: float
    """The effective number of documents that hold the rarer answer."""
    evidence: int
    """How many hold a disagreement or an agreement on the rarer answer, whichever is fewer."""


def cohen_kappa(
    *,
    units: Indices,
    annotators: Indices,
    targets: Targets,
    documents: Indices,
    weights: Floats | None = None,
    groups: Mapping[str, Sequence[int]] | None = None,
) -> Agreement:
    """Every array has one row per answer; `documents` and `weights` describe the row's unit.

    `groups` names sets of columns to average. Where someone answered a unit twice, the first
    row counts.
    """
    weights = np.ones(len(units)) if weights is None else weights
    unit, annotator, document = (
        np.unique(ids, return_inverse=True)[1] for ids in (units, annotators, documents)
    )
    rows = np.unique(unit * len(units) + annotator, return_index=True)[1]
    rows = rows[weights[rows] > 0]
    answers = _Answers(unit[rows], annotator[rows], document[rows], weights[rows])

    labels: list[LabelAgreement] = []
    fits: dict[int, tuple[_Fit, Mask]] = {}
    overlap: _Overlap | None = None
    for column, said in enumerate(np.ascontiguousarray(targets[rows].T)):
        asked = said != NOT_ASKED
        # Neighbouring labels were nearly always put to the same people.
        if overlap is None or not np.array_equal(asked, overlap.asked):
            overlap = _Overlap(answers, asked)
        label, fit = overlap.compare(said == YES)
        labels.append(label)
        if fit is not None:
            fits[column] = fit, overlap.compared
    means = {
        name: _mean([fits[column] for column in columns if column in fits])
        for name, columns in (groups or {}).items()
    }
    return Agreement(labels, means)


@dataclass(frozen=True)
class _Answers:
    """Sorted by unit, with every id counted from 0."""

    unit: Indices
    annotator: Indices
    document: Indices
    weight: Floats


class _Overlap:
    """The units on which two or more people were asked about a label."""

    def __init__(self, answers: _Answers, asked: Mask) -> None:
        self.asked = asked
        sizes = np.bincount(answers.unit, asked)
        self.compared = sizes >= 2
        self.rows = np.flatnonzero(asked & self.compared[answers.unit])
        self.size = sizes[self.compared]
        self.unit = np.repeat(np.arange(len(self.size)), self.size.astype(np.int64))
        self.annotator = answers.annotator[self.rows]
        self.row_weight = answers.weight[self.rows]
        self.row_document = answers.document[self.rows]
        first_rows = (np.cumsum(self.size) - self.size).astype(np.int64)
        self.weight, self.document = self.row_weight[first_rows], self.row_document[first_rows]
        self.pair_weight = self.weight / (self.size - 1)
        self.document_count = int(answers.document.max(initial=-1)) + 1
        self.effective_units = _effective_count(self.weight) if len(self.size) else 0.0
        self.workload = np.bincount(self.annotator, self.row_weight)
        self.workload[self.workload == 0] = 1
        self.mass = self._by_document(self.weight * self.size)

    def compare(self, said_yes: Mask) -> tuple[LabelAgreement, _Fit | None]:
        n = len(self.size)
        if n == 0:
            reason = "no overlap: no unit has answers about this label from two annotators"
            return LabelAgreement(Estimate(None, reason=reason), None, 0), None
        yes_rows = np.flatnonzero(said_yes[self.rows])
        yes = np.bincount(self.unit[yes_rows], minlength=n)
        # Only the few units with a yes can hold a disagreement.
        hit = np.flatnonzero(yes > 0)
        yes, size = yes[hit], self.size[hit]
        disagreement = self._by_document(self.pair_weight[hit] * yes * (size - yes), hit)
        observed = float(1 - 2 * disagreement.sum() / self.mass.sum())

        units, any_yes, all_yes = (
            self._by_document(None, chosen) for chosen in (slice(None), hit, hit[yes == size])
        )
        with_yes, with_no = int(np.count_nonzero(any_yes)), int(np.count_nonzero(units - all_yes))
        if why := _why_undefined(with_yes, with_no):
            return LabelAgreement(Estimate(None, n=n, reason=why), observed, len(hit)), None

        expected, expected_shares = self._expected(yes_rows)
        ratio = disagreement.sum() / expected
        agreed = min(np.count_nonzero(all_yes), np.count_nonzero(units - any_yes))
        yes_mass = self._by_document(self.weight[hit] * yes, hit)
        rarer = min(yes_mass, self.mass - yes_mass, key=np.sum)
        fit = _Fit(
            kappa=float(1 - ratio),
            influence=(disagreement - ratio * expected_shares) / expected,
            model=self._model(yes_mass),
            documents=max(_effective_count(rarer), MIN_DOCUMENTS),
            evidence=int(min(np.count_nonzero(disagreement), agreed)),
        )
        return LabelAgreement(_estimate(fit, n), observed, len(hit)), fit

    def _by_document(self, values: Floats | None, units: Indices | slice = slice(None)) -> Floats:
        return np.bincount(self.document[units], values, self.document_count).astype(np.float64)

    def _expected(self, yes_rows: Indices) -> tuple[float, Floats]:
        """The disagreement by chance, and its derivative by each document's weight."""
        who, yes_weight = self.annotator[yes_rows], self.row_weight[yes_rows]
        rates = np.bincount(who, yes_weight, len(self.workload)) / self.workload
        rate = rates[self.annotator]
        # How many of the unit's other annotators would say yes by chance, times the pair's weight.
        others = (np.bincount(self.unit, rate)[self.unit] - rate) * self.pair_weight[self.unit]
        expected = rate * (self.row_weight - others)
        # A document also moves the total through the rates of those who answered it.
        slopes = 1 - 2 * np.bincount(self.annotator, others) / self.workload
        direct = expected - self.row_weight * (slopes * rates)[self.annotator]
        direct[yes_rows] += yes_weight * slopes[who]
        shares = np.bincount(self.row_document, direct, self.document_count)
        return float(expected.sum()), shares.astype(np.float64)

    def _model(self, yes_mass: Floats) -> Floats:
        total = self.mass.sum()
        prevalence = yes_mass.sum() / total
        spread = prevalence * (1 - prevalence)
        # The sample is worth as many independent units as it is for estimating the prevalence,
        # and never more than its weights allow.
        per_unit = max(
            np.square(yes_mass - prevalence * self.mass).sum() / total**2 / spread,
            1 / self.effective_units,
        )
        return np.array([per_unit, per_unit / (2 * spread)])


def _effective_count(weights: Floats) -> float:
    """How many equal weights would be as informative (Kish, 1965)."""
    return float(weights.sum() ** 2 / np.square(weights).sum())


def _why_undefined(with_yes: int, with_no: int) -> str | None:
    if not with_yes or not with_no:
        return f"no variation: every answer was {'yes' if with_yes else 'no'}"
    if with_yes >= ENOUGH_DOCUMENTS or min(with_yes, with_no) >= MIN_DOCUMENTS:
        return None
    count, verb = (with_yes, "given") if with_yes <= with_no else (with_no, "withheld")
    return (
        f"too little data: the label was {verb} in {count} of the compared documents, "
        f"and an interval needs {MIN_DOCUMENTS}"
    )


def _mean(members: Sequence[tuple[_Fit, Mask]]) -> Estimate:
    if not members:
        return Estimate(None, reason="none of these labels has a kappa yet")
    fits, compared = zip(*members, strict=True)
    mean = _Fit(
        kappa=sum(fit.kappa for fit in fits) / len(fits),
        influence=np.mean([fit.influence for fit in fits], axis=0),
        model=np.mean([fit.model for fit in fits], axis=0) / len(fits),
        documents=max(fit.documents for fit in fits),
        evidence=sum(fit.evidence for fit in fits),
    )
    return _estimate(mean, int(np.any(compared, axis=0).sum()))


def _model_variance(kappa: Floats, model: Floats) -> Floats:
    """Kappa's variance for two interchangeable annotators (Bloch and Kraemer, 1989)."""
    k = np.clip(kappa, 0, 1)
    variance: Floats = (1 - k) * ((1 - k) * (1 - 2 * k) * model[0] + k * (2 - k) * model[1])
    return variance


def _estimate(fit: _Fit, n: int) -> Estimate:
    """A score interval: every kappa from which the estimate is within the usual margin.

    The margin uses the variance at the candidate, as Wilson's interval for a proportion does, so
    it stays open at perfect agreement and leans the right way for rare labels. The model gives
    only the shape of that variance. Its size is measured between documents, which for independent
    units is the variance of Fleiss, Cohen and Everitt (1969).
    """
    scale = 1.0
    if fit.evidence:
        measured = np.square(fit.influence).sum() * fit.documents / (fit.documents - 1)
        modelled = _model_variance(np.array(fit.kappa), fit.model)
        # The model counts as one more document, which steadies a ratio that rests on few.
        scale = (fit.evidence * measured / modelled + 1) / (fit.evidence + 1)
    limit = _student_quantile(fit.documents - 1) ** 2 * scale
    inside, outside = np.full(2, fit.kappa), np.array([min(-1.0, fit.kappa), 1.0])
    for _ in range(30):
        middle = (inside + outside) / 2
        fits = np.square(middle - fit.kappa) <= limit * _model_variance(middle, fit.model)
        inside, outside = np.where(fits, middle, inside), np.where(fits, outside, middle)
    return Estimate(fit.kappa, float(outside[0]), float(outside[1]), n)


def _student_quantile(freedom: float) -> float:
    """The 97.5% point of Student's t by Fisher's expansion: within 1% from 4 degrees of freedom."""
    first, second = (_Z**3 + _Z) / 4, (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    return _Z + first / freedom + second / freedom**2
