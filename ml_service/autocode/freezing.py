"""Turns a model's scores into the proposals that are checked and applied."""

import numpy as np
from numpy.typing import NDArray

from ml_service.autocode.proposals import Proposals, Scores, checking_order
from ml_service.data import YES, Answers, Indices, Mask
from ml_service.evaluation import ReferenceSample
from ml_service.features import Features
from ml_service.model import Model

_CHUNK = 32_768


def best_guesses(model: Model, probabilities: Scores) -> tuple[Indices, Indices, Scores]:
    """The row, the column and the score of each label that the model would give."""
    rows, labels = np.nonzero(model.chosen(probabilities))
    return rows, labels, probabilities[rows, labels].astype(np.float32)


def propose(
    *,
    model: Model,
    features: Features,
    pool: Indices,
    checkable: Mask,
    reference: ReferenceSample,
    keys: NDArray[np.floating],
    answered: Answers,
    strata: Indices,
    seed: int,
) -> Proposals:
    """The model has not seen `reference`, and `answered` is every other unit with an answer.
    `checkable`, `keys` and `strata` have an entry for each unit of the corpus."""
    sample, shares = reference.shares()
    by_key = np.argsort(keys[sample], kind="stable")
    units = np.concatenate([sample[by_key], pool])
    known = np.arange(len(units)) < len(sample)
    order = checking_order(strata[units], np.bincount(strata)[strata[units]], known, seed)
    parts = [(np.arange(0), np.arange(0), np.zeros(0, dtype=np.float32))]
    for first in range(0, len(units), _CHUNK):
        some = order[first : first + _CHUNK]
        rows, labels, scores = best_guesses(model, model.probabilities(features, units[some]))
        parts.append((some[rows], labels, scores))
    places, labels, scores = (np.concatenate(column) for column in zip(*parts, strict=True))

    said, sampled = np.zeros(len(places), dtype=np.float32), known[places]
    said[sampled] = shares[by_key[places[sampled]], labels[sampled]]
    return Proposals(
        units=units[places],
        labels=labels,
        scores=scores,
        known=known[places],
        confirmed=said,
        checkable=checkable[units[places]],
        pool=pool,
        reference=sample,
        taught=(answered.targets == YES).sum(axis=0),
    )
