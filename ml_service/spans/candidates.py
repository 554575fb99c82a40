"""The stretches of words that could be spans, and the evidence for each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Floats, Indices, Mask
from ml_service.spans.phrases import Sightings
from ml_service.spans.tagger import FIRST, INSIDE, LAST, OUTSIDE
from ml_service.spans.words import Stretches, Words

USUAL_FACTORS = {
    "first word": 2.5,
    "last word": 1.8,
    "inside": 0.0,
    "gaps": -0.4,
    "runs on before": -0.4,
    "runs on after": -0.4,
    "other starts": -1.0,
    "other ends": -1.0,
    "any: first word": 1.0,
    "any: last word": 1.5,
    "any: inside": -0.4,
    "any: gaps": -0.7,
    "any: runs on before": -1.5,
    "any: runs on after": -1.5,
    "any: other starts": -1.4,
    "any: other ends": -1.4,
    "rival edges": -0.9,
    "rival inside": 0.5,
    "length": 1.9,
    "one word": 0.8,
    "marked before": 1.0,
    "passed before": -0.3,
    "constant": 0.1,
}
"""The columns of the evidence, each with its factor until answers say otherwise."""

_POSSIBLE_EDGE, _CLEAR_EDGE = -0.95, -0.8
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
    keys = np.union1d(_plausible(words, (own + general) / 2), sighted)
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


def _plausible(words: Words, scores: Floats) -> Indices:
    edges = scores[:, [FIRST, LAST]]
    possible = (edges + scores[:, [INSIDE]]) / 2 > _POSSIBLE_EDGE
    # Every word within a long span is a possible edge, so only clear edges reach across it.
    return np.union1d(_pair(words, *possible.T), _pair(words, *(edges > _CLEAR_EDGE).T))


def _pair(words: Words, opens: Mask, closes: Mask) -> Indices:
    """Each word that opens with the next few that close, as one number a pair."""
    starts, ends = np.flatnonzero(opens), np.flatnonzero(closes)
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
