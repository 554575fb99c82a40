"""Chooses the units to mark next. Every prefix of a choice is a good batch of its own."""

import numpy as np

from ml_service.data import Corpus, Floats, Indices
from ml_service.features import Features
from ml_service.selection import (
    DIVERSE_ANSWERS,
    SHORTLIST,
    covering,
    followed_by,
    similarities,
    without_near_duplicates,
)
from ml_service.spans.learner import within_budget
from ml_service.spans.model import SpanModel

RANKED_CHARACTERS = 60_000
"""Of the pool, drawn afresh in each iteration. The encoder reads them in a few seconds."""
_RANKED_PER_PICK = 3


def select_for_spans(
    *,
    corpus: Corpus,
    features: Features,
    model: SpanModel,
    answered: Indices,
    pool: Indices,
    size: int,
    strategy: str,
    seed: int,
) -> Indices:
    """Up to `size` of `pool`, best first. Near-duplicates come last, except in document order."""
    if strategy == "order" or not size or not len(pool):
        return np.sort(pool)[:size]
    shuffled = np.random.default_rng(seed).permutation(pool)
    best = shuffled[:0]
    if strategy != "random":
        shortlist = without_near_duplicates(features, shuffled, max(SHORTLIST, size))
        if not model.known.any() or (strategy == "auto" and len(answered) < DIVERSE_ANSWERS):
            best = covering(features, shortlist, answered, size)
        else:
            count = within_budget(corpus, shortlist, RANKED_CHARACTERS)
            shortlist = shortlist[: max(count, _RANKED_PER_PICK * size)]
            doubts = model.doubts([corpus.texts[unit] for unit in shortlist])
            if strategy == "uncertainty":
                best = shortlist[np.argsort(-doubts, kind="stable")[:size]]
            else:
                best = shortlist[
                    _unsure_and_unlike(doubts, similarities(features, shortlist), size)
                ]
    if len(best) < size:
        best = without_near_duplicates(features, followed_by(best, shuffled), size)
    return followed_by(best, shuffled)[:size]


def _unsure_and_unlike(doubts: Floats, similarity: Floats, size: int) -> list[int]:
    """A unit's doubt counts for less the more it resembles an earlier pick."""
    worth = doubts.copy()
    picks: list[int] = []
    for _ in range(min(size, len(doubts))):
        picks.append(int(worth.argmax()))
        worth = np.minimum(worth, doubts * (1 - similarity[picks[-1]]))
        worth[picks[-1]] = -1
    return picks
