"""Scores a whole corpus so that a random sample can correct what the scores add up to."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ml_service.agreement.intervals import sums
from ml_service.crossfit import out_of_fold
from ml_service.data import NOT_ASKED, YES, Answers, Floats, Indices, LabelTree, Mask
from ml_service.evaluation import ReferenceSample
from ml_service.examples import FOLDS
from ml_service.features import Features
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train
from ml_service.prevalence import Survey


def survey_corpus(
    *,
    features: Features,
    tree: LabelTree,
    taught: Answers,
    final: Answers,
    reference: ReferenceSample,
    strata: Indices,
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
    said = np.where(np.isnan(answers[units]), shares, answers[units])
    answers[units] = _with_steps(said, scores[units], model.hierarchy)
    weights = sums(sampled, np.asarray(reference.weights, np.float64), len(features))
    return Survey(scores, answers, weights, np.isin(strata, strata[units])), labels


def _with_steps(said: Floats, scores: Floats, tree: Hierarchy) -> Floats:
    """A move given alone has one of its steps, and leaving it out would leave mostly noes. So the
    model shares it out among them. If most of a move's cases are such, its steps are unknown."""
    for move in np.flatnonzero(tree.has_steps):
        steps = np.flatnonzero((tree.move_of == move) & ~tree.has_steps)
        given, unknown = said[:, move] > 0, np.isnan(said[:, steps])
        alone = given & unknown.any(axis=1) & ~(said[:, steps] > 0).any(axis=1)
        odds = (scores[alone][:, steps] + 1e-9) * unknown[alone]
        said[np.ix_(alone, steps)] = said[alone, move, None] * odds / odds.sum(1, keepdims=True)
        if 2 * alone.sum() > given.sum():
            said[:, steps] = np.nan
    return said
