"""Scores for answered units, each from a model that was trained without that unit's fold."""

from collections.abc import Callable

import numpy as np

from ml_service.data import Answers, Floats, Indices
from ml_service.features import Features
from ml_service.model import Model


def out_of_fold(
    learn: Callable[[Answers], Model],
    features: Features,
    answers: Answers,
    fold_of: Indices,
    rows: Indices,
    progress: Callable[[float], None],
) -> Floats:
    """For the units `rows`. `fold_of` has an entry for each unit of the corpus."""
    scores = np.zeros((len(rows), answers.targets.shape[1]), dtype=np.float32)
    folds = np.unique(fold_of[rows])
    for done, fold in enumerate(folds):
        progress(done / len(folds))
        model = learn(answers.only(fold_of[answers.units] != fold))
        held_out = fold_of[rows] == fold
        scores[held_out] = model.probabilities(features, rows[held_out])
    return scores
