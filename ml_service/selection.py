"""Chooses the units to ask about next. Every prefix of a choice is a good batch of its own."""

import heapq
from collections.abc import Callable

import numpy as np

from ml_service.data import YES, Answers, Floats, Indices
from ml_service.duplicates import first_distinct
from ml_service.features import Features
from ml_service.model import Model

STRATEGIES = ("auto", "uncertainty", "random", "order")
DIVERSE_ANSWERS = 100
"""Until there are this many, a model's doubts say more about the model than about the units."""
MAX_SCORED = 100_000
"""A larger pool is sampled afresh in each iteration."""
SHORTLIST = 1500
_COUNT_SMOOTHING = 3


def select(
    *,
    score: Callable[[Indices], Floats],
    features: Features,
    model: Model,
    answers: Answers,
    pool: Indices,
    size: int,
    strategy: str,
    find_label: int | None,
    one_label: bool,
    seed: int,
) -> Indices:
    """Up to `size` of `pool`, best first. Near-duplicates come last, except in document order."""
    if find_label is None and strategy == "order":
        return np.sort(pool)[:size]
    shuffled = np.random.default_rng(seed).permutation(pool)
    sample = shuffled[:MAX_SCORED]
    informed = bool((answers.targets == YES).any())
    counts = (answers.targets[:, model.hierarchy.finest] == YES).sum(axis=0)
    if find_label is not None:
        likeliest = np.argsort(-score(sample)[:, find_label], kind="stable")
        best = without_near_duplicates(features, sample[likeliest], size)
    elif strategy == "random":
        best = without_near_duplicates(features, shuffled, size)
    elif one_label and informed:
        # A question teaches only about its label, and most when either answer is likely.
        finest = score(sample)[:, model.hierarchy.finest]
        asked = finest * (finest == finest.max(axis=1, keepdims=True, initial=0))
        best = _most_instructive(features, sample, asked, counts, size)
    elif not informed or (strategy == "auto" and len(answers.units) < DIVERSE_ANSWERS):
        best = covering(
            features, without_near_duplicates(features, shuffled, SHORTLIST), answers.units, size
        )
    else:
        finest = score(sample)[:, model.hierarchy.finest]
        if strategy == "uncertainty":
            doubt = _doubt(finest, multiple=model.tree.multiple)
            best = without_near_duplicates(
                features, sample[np.argsort(-doubt, kind="stable")], size
            )
        else:
            best = _most_instructive(features, sample, finest, counts, size)
    if len(best) < size:
        best = without_near_duplicates(features, followed_by(best, shuffled), size)
    return followed_by(best, shuffled)[:size]


def _doubt(finest: Floats, *, multiple: bool) -> Floats:
    """From 0 to 1: how close the closest call is, between two options or about one label."""
    if multiple:
        return np.asarray(1 - np.abs(2 * finest - 1).min(axis=1))
    options = np.column_stack([finest, 1 - finest.sum(axis=1)])
    second, best = np.partition(options, -2, axis=1)[:, -2:].T
    return np.asarray(1 - (best - second))


def _most_instructive(
    features: Features, units: Indices, finest: Floats, counts: Indices, size: int
) -> Indices:
    """Unsure units that probably have labels with few examples, and are unlike each other."""
    if not len(units):
        return units
    # Peaks at two in three: a likely new example that the model is not yet sure of.
    lessons = finest * np.sqrt(1 - finest)
    expected = (counts + _COUNT_SMOOTHING).astype(np.float32)
    per_label = min(len(units), 1 + SHORTLIST // (2 * len(counts)))
    leaders = np.unique(np.argpartition(-lessons, per_label - 1, axis=0)[:per_label])
    overall = np.argsort(-(lessons @ (1 / expected)), kind="stable")
    ranked = followed_by(overall[np.isin(overall, leaders)], overall)
    shortlist = without_near_duplicates(features, units[ranked], SHORTLIST)
    by_unit = np.argsort(units)
    places = by_unit[np.searchsorted(units, shortlist, sorter=by_unit)]
    lessons, finest = lessons[places], finest[places]

    similarity = similarities(features, shortlist)
    novelty = np.ones(len(shortlist), dtype=np.float32)
    picks: list[int] = []
    for _ in range(min(size, len(shortlist))):
        worth = lessons @ (1 / expected) * novelty
        worth[picks] = -1
        picks.append(int(worth.argmax()))
        # Counting each pick towards its probable labels spreads the batch over the labels.
        expected += finest[picks[-1]]
        novelty = np.minimum(novelty, 1 - similarity[picks[-1]])
    return shortlist[picks]


def covering(features: Features, units: Indices, answered: Indices, size: int) -> Indices:
    """Typical units from every part of the corpus that no answer comes from yet.

    Greedy facility location: each pick most raises the similarity of all `units` to their
    nearest pick. A unit's gain can only fall, so only the leader's is brought up to date.
    """
    everything = similarities(features, np.concatenate([units, answered[-SHORTLIST:]]))
    similarity = everything[: len(units), : len(units)]
    covered = everything[len(units) :, : len(units)].max(axis=0, initial=0)
    queue = [(-np.inf, place) for place in range(len(units))]
    picks: list[int] = []
    while queue and len(picks) < size:
        place = heapq.heappop(queue)[1]
        gain = float(np.maximum(similarity[place] - covered, 0).sum())
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, place))
        else:
            picks.append(place)
            covered = np.maximum(covered, similarity[place])
    return units[picks]


def without_near_duplicates(features: Features, ranked: Indices, count: int) -> Indices:
    return first_distinct(features.matrices["shingles"], ranked, count)


def similarities(features: Features, units: Indices) -> Floats:
    kinds = ("words", "meaning") if features.embedded else ("words", "characters")
    products = [features.block(kind, units).inner_products() for kind in kinds]
    return np.asarray(np.clip(np.mean(products, axis=0), 0, 1))


def followed_by(first: Indices, others: Indices) -> Indices:
    return np.concatenate([first, others[~np.isin(others, first)]])
