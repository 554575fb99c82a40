"""The stretches of words that could be spans, and the evidence for each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.blocks import Floats, Mask
from ml_service.data import Indices
from ml_service.spans.phrases import Sightings
from ml_service.spans.tagger import FIRST, INSIDE, LAST, OUTSIDE
from ml_service.spans.words import Stretches, Words

USUAL_FACTORS = {
    "first word": 1.0,
    "last word": 1.0,
    "inside": 1.0,
    "gaps": -0.5,
    "runs on before": -1.0,
    "runs on after": -1.0,
    "other starts": -0.5,
    "other ends": -0.5,
    "any: first word": 1.0,
    "any: last word": 1.0,
    "any: inside": 0.0,
    "any: gaps": -0.5,
    "any: runs on before": -1.0,
    "any: runs on after": -1.0,
    "any: other starts": -0.5,
    "any: other ends": -0.5,
    "rival edges": -0.5,
    "rival inside": -0.5,
    "length": 0.0,
    "one word": 0.0,
    "marked before": 1.0,
    "passed before": -1.0,
    "constant": 0.0,
}
"""The columns of the evidence, each with its factor until answers say otherwise."""

_LEAST_EDGE_SCORE = -0.9
_ENDS_PER_START = 8


@dataclass(frozen=True)
class Candidates:
    places: Stretches
    evidence: Floats
    remembered: Mask
    """Whether it is a phrase that people marked at least as often as not."""

    def keep(self, which: Mask) -> "Candidates":
        return Candidates(self.places.keep(which), self.evidence[which], self.remembered[which])


def find_candidates(words: Words, scores: Floats, sightings: Sightings, known: Mask) -> Candidates:
    """`known` says which labels have an example. The others get no candidate."""
    labels = np.flatnonzero(known).tolist()
    parts = [_of_label(words, scores, sightings, label, known) for label in labels]
    if not parts:
        evidence = np.zeros((0, len(USUAL_FACTORS)), dtype=np.float32)
        return Candidates(Stretches.of([]), evidence, np.zeros(0, dtype=np.bool_))
    places, evidence, remembered = map(np.concatenate, zip(*parts, strict=True))
    return Candidates(Stretches.of(places), evidence, remembered)


def _of_label(
    words: Words, scores: Floats, sightings: Sightings, label: int, known: Mask
) -> tuple[Indices, Floats, Mask]:
    own, general = scores[:, label], scores[:, -1]
    rivals = np.flatnonzero(known & (np.arange(len(known)) != label))
    rival = scores[:, rivals].max(axis=1, initial=OUTSIDE)

    seen = sightings.places.label == label
    sighted = sightings.places.first[seen] * len(words) + sightings.places.last[seen]
    keys = np.union1d(_pair_edges(words, (own + general) / 2), sighted)
    first, last = np.divmod(keys, max(len(words), 1))
    marked, passed = np.zeros((2, len(keys)))
    at = np.searchsorted(keys, sighted)
    marked[at], passed[at] = sightings.marked[seen], sightings.passed[seen]

    length = last - first + 1
    evidence = [
        *_fit(words, own, first, last),
        *_fit(words, general, first, last),
        rival[first, FIRST] + rival[last, LAST],
        _total(rival[:, INSIDE], first, last) / length,
        np.log(length),
        length == 1,
        np.log1p(marked),
        np.log1p(passed),
        np.ones(len(keys)),
    ]
    return (
        np.column_stack([first, last, np.full(len(keys), label)]),
        np.column_stack(evidence).astype(np.float32),
        (marked > 0) & (marked >= passed),
    )


def _pair_edges(words: Words, scores: Floats) -> Indices:
    """Each plausible first word with the next few plausible last words, as one number a pair."""
    starts, ends = (
        np.flatnonzero(scores[:, INSIDE] + scores[:, edge] > 2 * _LEAST_EDGE_SCORE)
        for edge in (FIRST, LAST)
    )
    following = np.searchsorted(ends, starts)[:, None] + np.arange(_ENDS_PER_START)
    rows, columns = np.nonzero(following < len(ends))
    first, last = starts[rows], ends[following[rows, columns]]
    pairs: Indices = (first * len(words) + last)[words.unit[first] == words.unit[last]]
    return pairs


def _fit(words: Words, scores: Floats, first: Indices, last: Indices) -> list[NDArray[np.floating]]:
    """How well one label's scores for single words fit each stretch as a whole."""
    inside, starts, ends = (_strength(scores[:, role]) for role in (INSIDE, FIRST, LAST))
    gaps = _strength(OUTSIDE - scores[:, INSIDE])
    nothing = float(_strength(np.array(OUTSIDE)))
    return [
        scores[first, FIRST],
        scores[last, LAST],
        _total(scores[:, INSIDE], first, last) / (last - first + 1),
        _total(gaps, first, last),
        words.beside(inside, -1, nothing)[first],
        words.beside(inside, 1, nothing)[last],
        _total(starts, first + 1, last),
        _total(ends, first, last - 1),
    ]


def _strength(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    """A smooth hinge: near 0 for a word outside any span, and rising with the score."""
    return np.asarray(np.logaddexp(0, 3 * (scores - OUTSIDE / 2)) / 3)


def _total(values: NDArray[np.floating], first: Indices, last: Indices) -> NDArray[np.floating]:
    # Sums of whole numbers are exact, so a stretch's total does not depend on the units before it.
    running = np.concatenate([[0], np.cumsum(np.rint(values * 4096).astype(np.int64))])
    return np.asarray((running[last + 1] - running[first]) / 4096)
