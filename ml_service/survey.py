"""Scores a whole corpus so that a random sample can correct what the scores add up to."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ml_service.agreement.intervals import sums
from ml_service.blocks import Mask
from ml_service.crossfit import out_of_fold
from ml_service.data import NOT_ASKED, YES, Answers, LabelTree
from ml_service.evaluation import ReferenceSample
from ml_service.examples import FOLDS
from ml_service.features import Features
from ml_service.learner import train
from ml_service.prevalence import Survey


def survey_corpus(
    *,
    features: Features,
    tree: LabelTree,
    taught: Answers,
    final: Answers,
    reference: ReferenceSample,
    recipe: str = "default",
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> tuple[Survey, Mask]:
    """Also returns every unit's labels: the final ones, and elsewhere the model's best guess."""
    learn = partial(train, features, tree, seed=seed, recipe=recipe)
    sampled = reference.answers.units
    taught = taught.only(~np.isin(taught.units, sampled))
    model = learn(taught)
    scores = model.probabilities(features, np.arange(len(features)))
    labels = model.chosen(scores)
    # The sample measures the errors made on unseen units, so every score has to be of that kind.
    fold_of = np.random.default_rng(seed).permutation(len(features)) % FOLDS
    scores[taught.units] = out_of_fold(learn, features, taught, fold_of, taught.units, progress)

    asked, yes = final.targets != NOT_ASKED, final.targets == YES
    labels[final.units] = np.where(asked, yes, labels[final.units])
    answers = np.full(scores.shape, np.nan, dtype=np.float32)
    answers[final.units] = np.where(asked, yes, np.nan)

    # A dispute counts by the share of its sides that gave the label.
    units, shares = reference.shares()
    answers[units] = np.where(np.isnan(answers[units]), shares, answers[units])
    weights = sums(sampled, np.asarray(reference.weights, np.float64), len(features))
    return Survey(scores, answers, weights), labels
