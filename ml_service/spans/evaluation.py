"""How often proposed spans match people's exactly, in answers that the model did not train on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Estimate, Indices
from ml_service.evaluation import MIN_CASES, MIN_UNITS
from ml_service.folds import groups_of
from ml_service.resampling import estimate, ratio, resampled_weights
from ml_service.spans.data import FoundSpan, SpanReference

SpanBasis = Literal["reference", "cross-validation", "none"]

_TOO_FEW_SPANS = f"Needs {MIN_UNITS} scored units, at least {MIN_CASES} of them with such a span."


@dataclass(frozen=True)
class SpanScores:
    precision: Estimate
    recall: Estimate
    f1: Estimate


@dataclass(frozen=True)
class SpanEvaluation:
    """The figures for all spans together, and for each label. Every `n` counts units."""

    basis: SpanBasis
    precision: Estimate
    recall: Estimate
    f1: Estimate
    labels: list[SpanScores]


def evaluate_spans(
    sample: SpanReference,
    found: Sequence[Sequence[FoundSpan]],
    labels: int,
    documents: Indices,
    basis: SpanBasis,
    seed: int,
) -> SpanEvaluation:
    """`found` has the sample's rows, and `documents` is the whole corpus's."""
    units, asked = sample.answers.units, sample.answers.asked(labels)
    # Rows by labels by hits, proposed spans and marked spans.
    counts = np.zeros((len(units), labels, 3), dtype=np.float32)
    for row, (marked, proposed) in enumerate(zip(sample.answers.counted(), found, strict=True)):
        for span in proposed:
            hit = (span.start, span.end, span.label) in marked
            counts[row, span.label] += [hit, asked[row, span.label], 0]
        for _, _, label in marked:
            counts[row, label, 2] += 1
    enough = len(np.unique(units)) >= MIN_UNITS
    groups = groups_of(units, documents)
    weights = resampled_weights(sample.weights, groups, seed) if enough else np.zeros((0, 0))

    def scores(cells: NDArray[np.float32], rows: NDArray[np.bool_]) -> SpanScores:
        n = len(np.unique(units[rows]))
        if n < MIN_UNITS or len(np.unique(units[cells[:, 2] > 0])) < MIN_CASES:
            missing = Estimate(None, n=n, reason=_TOO_FEW_SPANS)
            return SpanScores(missing, missing, missing)
        hits, proposed, wanted = cells.T @ weights
        # A unit's spans are one piece of evidence, however many annotators it had.
        _, unit_of, repeats = np.unique(units, return_inverse=True, return_counts=True)
        _, proposals, cases = (cells.T @ (1 / repeats[unit_of])).tolist()
        return SpanScores(
            estimate(ratio(hits, proposed), n, proposals)
            if proposals
            else Estimate(None, n=n, reason="The model proposed no such span in the scored units."),
            estimate(ratio(hits, wanted), n, cases),
            estimate(ratio(2 * hits, proposed + wanted), n, proposals + cases),
        )

    overall = scores(counts.sum(axis=1), np.asarray(asked.any(axis=1)))
    return SpanEvaluation(
        basis if enough else "none",
        overall.precision,
        overall.recall,
        overall.f1,
        [scores(counts[:, label], asked[:, label]) for label in range(labels)],
    )
