"""How good a model is, measured on answers that it did not train on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service import resampling
from ml_service.data import NO, NOT_ASKED, YES, Answers, Estimate, Floats, Indices, LabelTree, Mask
from ml_service.folds import groups_of
from ml_service.hierarchy import Hierarchy
from ml_service.model import Basis, Model
from ml_service.resampling import Replicates, estimate, macro_average, ratio, totals

MIN_UNITS = 20
MIN_CASES = 5
"""A label's own figures need this many units with it and this many without."""

# One wording for too few yeses and too few noes, so that it gives away nobody's answer.
_TOO_FEW_CASES = (
    f"Needs {MIN_UNITS} scored units, at least {MIN_CASES} with this label and {MIN_CASES} without."
)
_TOO_ALIKE = f"Needs {MIN_UNITS} scored units whose answers are complete and varied enough."


@dataclass(frozen=True)
class ReferenceSample:
    """A unit has one row per annotator while its dispute is open; its weight is shared by them."""

    answers: Answers
    weights: NDArray[np.floating]

    @classmethod
    def evenly_weighted(cls, answers: Answers) -> "ReferenceSample":
        return cls(answers, np.ones(len(answers.units)))

    def shares(self) -> tuple[Indices, Floats]:
        """The distinct units, and for each label the share of a unit's rows that gave it, or NaN
        if none was asked."""
        units, row_of = np.unique(self.answers.units, return_inverse=True)
        targets = self.answers.targets
        votes, voters = np.zeros((2, len(units), targets.shape[1]), dtype=np.float32)
        np.add.at(votes, row_of, targets == YES)
        np.add.at(voters, row_of, targets != NOT_ASKED)
        return units, np.asarray(ratio(votes, voters), dtype=np.float32)


@dataclass(frozen=True)
class LabelScores:
    auc: Estimate
    precision: Estimate
    recall: Estimate
    f1: Estimate


@dataclass(frozen=True)
class Evaluation:
    basis: Basis
    auc: Estimate
    """The mean over the finest labels that the scored units have both with and without."""
    f1: Estimate
    """The mean over the same labels."""
    accuracy: Estimate
    """How often the likeliest finest label is right, of the units that have a label."""
    labels: list[LabelScores]
    """One per column of the tree."""


def _not_evaluated(tree: LabelTree, n: int, reason: str) -> Evaluation:
    missing = Estimate(None, n=n, reason=reason)
    labels = [LabelScores(missing, missing, missing, missing)] * len(tree.names)
    return Evaluation("none", missing, missing, missing, labels)


def evaluate(
    model: Model,
    sample: ReferenceSample,
    probabilities: Floats,
    documents: Indices,
    basis: Basis,
    seed: int,
) -> Evaluation:
    """`probabilities` has the sample's rows, and `documents` is the whole corpus's."""
    tree, hierarchy, chosen = model.tree, model.hierarchy, model.chosen(probabilities)
    units, targets = sample.answers.units, sample.answers.targets
    n = len(np.unique(units))
    if n < MIN_UNITS:
        return _not_evaluated(
            tree, n, f"Needs {MIN_UNITS} answered units to test on; there are {n}."
        )
    weights = resampling.resampled_weights(sample.weights, groups_of(units, documents), seed)
    yes, no = targets == YES, targets == NO
    with_label, without, asked, picked = (
        _count_units(units, cells) for cells in (yes, no, yes | no, chosen & (yes | no))
    )
    hits, false_alarms, wanted = (totals(c, weights) for c in (chosen & yes, chosen & no, yes))
    precision, recall = ratio(hits, hits + false_alarms), ratio(hits, wanted)
    f1 = ratio(2 * hits, hits + false_alarms + wanted)
    f1[wanted == 0] = np.nan
    auc, auc_trials = np.full_like(f1, np.nan), np.ones(len(f1))
    scorable = (with_label > 0) & (without > 0) & (asked >= MIN_UNITS)
    for j in np.flatnonzero(scorable):
        auc[j] = resampling.auc(probabilities[:, j], yes[:, j], no[:, j], weights)
        auc_trials[j] = resampling.auc_trials(auc[j, 0], with_label[j], without[j])

    def label_scores(j: int) -> LabelScores:
        size = int(asked[j])
        if size < MIN_UNITS or min(with_label[j], without[j]) < MIN_CASES:
            missing = Estimate(None, n=size, reason=_TOO_FEW_CASES)
            return LabelScores(missing, missing, missing, missing)
        return LabelScores(
            estimate(auc[j], size, auc_trials[j]),
            estimate(precision[j], size, picked[j])
            if picked[j]
            else Estimate(None, n=size, reason="The model gave this label to no scored unit."),
            estimate(recall[j], size, with_label[j]),
            estimate(f1[j], size, with_label[j] + picked[j]),
        )

    averaged = hierarchy.finest[scorable[hierarchy.finest]]
    return Evaluation(
        basis,
        _macro(auc[averaged], n, auc_trials[averaged]),
        _macro(f1[averaged], n, (with_label + picked)[averaged]),
        _accuracy(hierarchy, sample.answers, probabilities, weights),
        [label_scores(j) for j in range(len(tree.names))],
    )


def _macro(replicates: Replicates, n: int, trials: NDArray[np.number]) -> Estimate:
    if not len(replicates):
        return Estimate(None, n=n, reason=_TOO_ALIKE)
    return estimate(macro_average(replicates), n, float(trials.sum()))


def _accuracy(
    hierarchy: Hierarchy, answers: Answers, probabilities: Floats, weights: Floats
) -> Estimate:
    # Where an answer names only the move, the move is what the top label is judged by.
    top = hierarchy.top(probabilities)
    wrong = (top & (answers.targets == NO)).any(axis=1)
    judged = wrong | (top & (answers.targets == YES)).any(axis=1)
    # Where no label applies, some label is still the likeliest, and that is no mistake.
    judged &= (answers.targets == YES).any(axis=1)
    n = len(np.unique(answers.units[judged]))
    if n < MIN_UNITS:
        return Estimate(None, n=n, reason=_TOO_ALIKE)
    return estimate(ratio(totals(judged & ~wrong, weights), totals(judged, weights)), n, n)


def _count_units(units: Indices, cells: Mask) -> Indices:
    """For each column, the distinct units that have a true cell."""
    return np.array([len(np.unique(units[column])) for column in cells.T], dtype=np.int64)
