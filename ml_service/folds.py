"""Groups of units that are held out or resampled together."""

import numpy as np

from ml_service.data import Indices

MIN_DOCUMENTS = 5
_PASSAGES = 10


def has_enough_documents(documents: Indices) -> bool:
    return len(np.unique(documents)) >= MIN_DOCUMENTS


def groups_of(units: Indices, documents: Indices) -> Indices:
    """A number from 0 up for each of `units`, shared by those of one document.

    Units from a handful of documents are cut into consecutive passages instead, so that a project
    of one long text can still be cross-validated.
    """
    if has_enough_documents(documents[units]):
        return np.unique(documents[units], return_inverse=True)[1]
    distinct, places = np.unique(units, return_inverse=True)
    return places * min(_PASSAGES, len(distinct)) // max(len(distinct), 1)


def folds_by_document(units: Indices, documents: Indices, count: int, seed: int) -> Indices:
    """For every unit of the corpus, its fold if it is among `units`, and else -1."""
    fold_of = np.full(len(documents), -1, dtype=np.int64)
    fold_of[units] = deal_folds(groups_of(units, documents), count, seed)
    return fold_of


def deal_folds(groups: Indices, count: int, seed: int) -> Indices:
    """The fold of each unit. Groups stay whole, and are dealt so that folds come out even."""
    sizes = np.bincount(groups)
    shuffled = np.random.default_rng(seed).permutation(len(sizes))
    largest_first = shuffled[np.argsort(-sizes[shuffled], kind="stable")]
    folds = np.empty(len(sizes), dtype=np.int64)
    folds[largest_first] = np.arange(len(sizes)) % count
    return folds[groups]
