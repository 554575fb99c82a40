"""Ranks answers by how much they surprise a model that was trained without their document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from ml_service.crossfit import out_of_fold
from ml_service.data import NO, YES, Answers, LabelTree
from ml_service.examples import FOLDS
from ml_service.features import Features
from ml_service.folds import folds_by_document
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train

FEWEST_ANSWERS = 50
MOST_DOUBTED = 0.1
"""Of the answers. A model that doubts more is itself the likelier to be wrong."""


@dataclass(frozen=True)
class Doubted:
    unit: int
    strength: float
    given: int | None
    given_score: float | None
    """The least likely of the finest labels that the unit has."""
    likely: int | None
    likely_score: float | None
    """The likeliest of those that it lacks."""


def doubted(
    features: Features,
    tree: LabelTree,
    answers: Answers,
    seed: int,
    progress: Callable[[float], None] = lambda _: None,
) -> list[Doubted]:
    """The strongest first, of those where the model would decide some label the other way.

    The two errors are added. A model that is merely unsure has no likely label to offer instead.
    """
    fold_of = folds_by_document(answers.units, features.documents, FOLDS, seed)
    learn = partial(train, features, tree, seed=seed)
    scores = out_of_fold(learn, features, answers, fold_of, answers.units, progress)

    finest = ~Hierarchy(tree).has_steps
    too_low = np.where((answers.targets == YES) & finest, 1 - scores, -1)
    too_high = np.where((answers.targets == NO) & finest, scores, -1)
    low, high = too_low.max(axis=1), too_high.max(axis=1)
    strength = np.maximum(low, 0) + np.maximum(high, 0)
    return [
        Doubted(
            int(answers.units[row]),
            float(strength[row]),
            *((int(too_low[row].argmax()), float(1 - low[row])) if low[row] >= 0 else (None, None)),
            *((int(too_high[row].argmax()), float(high[row])) if high[row] >= 0 else (None, None)),
        )
        for row in np.argsort(-strength, kind="stable")[: int(MOST_DOUBTED * len(strength))]
        if max(low[row], high[row]) > 0.5
    ]
