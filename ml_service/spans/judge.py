"""Gives each candidate a probability, and chooses the spans to propose."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ml_service.data import Floats, Indices, Mask
from ml_service.fitting import most_probable
from ml_service.spans.candidates import USUAL_FACTORS, Candidates
from ml_service.spans.words import Stretches

_PER_LABEL = [list(USUAL_FACTORS).index(name) for name in ("constant", "length")]
_SPREAD = 0.7
_STEPS = 60
_HOPELESS_ODDS = -6.0
_HOPELESS_PER_KEPT = 17
_LOWEST_THRESHOLD = 0.12
_SHARE_OF_F1 = 0.4
"""One more span raises F1 if its probability is over half of F1. The peak is flat, and a wrong
span is quicker to remove than a missing one is to find, so the threshold is a little lower."""
_SPANS_TO_RULE_OUT_OVERLAP = 10


@dataclass(frozen=True)
class Judge:
    """A logistic regression on the evidence."""

    factors: Floats
    """Labels by columns of the evidence."""
    threshold: float
    exclusive: Mask
    """Labels by labels: whose spans never overlap."""

    def probabilities(self, candidates: Candidates) -> Floats:
        odds = (candidates.evidence * self.factors[candidates.places.label]).sum(axis=1)
        return np.asarray(expit(odds), dtype=np.float32)

    def choose(self, candidates: Candidates, probabilities: Floats) -> Indices:
        """Likeliest first, the candidates that no likelier choice is in the way of."""
        eligible = np.flatnonzero((probabilities >= self.threshold) | candidates.remembered)
        ranked = eligible[np.argsort(-probabilities[eligible], kind="stable")]
        places = candidates.places.keep(ranked)
        barred = np.zeros((len(self.exclusive), places.last.max(initial=0) + 1), dtype=np.bool_)
        chosen = []
        for candidate, (first, last, label) in zip(ranked, places, strict=True):
            if not barred[label, first : last + 1].any():
                barred[self.exclusive[label], first : last + 1] = True
                chosen.append(candidate)
        return np.array(chosen, dtype=np.int64)


def train_judge(candidates: Candidates, right: Mask, wanted: int, exclusive: Mask) -> Judge:
    """From candidates with held-out evidence, out of units that had `wanted` spans."""
    factors = _fit_factors(candidates, right, len(exclusive))
    lenient = Judge(factors, _LOWEST_THRESHOLD, exclusive)
    hits = np.cumsum(right[lenient.choose(candidates, lenient.probabilities(candidates))])
    best_f1 = (2 * hits / (np.arange(len(hits)) + 1 + wanted)).max(initial=0)
    return Judge(factors, max(_SHARE_OF_F1 * float(best_f1), _LOWEST_THRESHOLD), exclusive)


def exclusive_labels(marked: Stretches, asked: Mask) -> Mask:
    """Two labels may overlap until both were often marked in the same answers, and never did.

    `asked` is the marked spans by the labels that their unit was asked about.
    """
    labels = asked.shape[1]
    covered = np.zeros((marked.last.max(initial=0) + 1, labels), dtype=np.float32)
    for first, last, label in marked:
        covered[first : last + 1, label] = 1
    chances = np.eye(labels)[marked.label].T @ asked
    tested = np.minimum(chances, chances.T) >= _SPANS_TO_RULE_OUT_OVERLAP
    return np.asarray((tested & (covered.T @ covered == 0)) | np.eye(labels, dtype=np.bool_))


def _fit_factors(candidates: Candidates, right: Mask, labels: int) -> Floats:
    """The labels share all factors but those of `_PER_LABEL`."""
    usual = [*USUAL_FACTORS.values()]
    # Nearly all candidates are plainly wrong, and a few of those can stand for the rest.
    hopeless = ~right & (candidates.evidence @ np.array(usual, np.float32) < _HOPELESS_ODDS)
    kept = ~hopeless | (np.cumsum(hopeless) % _HOPELESS_PER_KEPT == 0)
    weights = np.where(hopeless[kept], _HOPELESS_PER_KEPT, 1).astype(np.float32)
    evidence, label, right = candidates.evidence[kept], candidates.places.label[kept], right[kept]
    shared, own = evidence.shape[1], evidence[:, _PER_LABEL]

    def loss(factors: Floats) -> tuple[float, Floats]:
        extra = factors[shared:].reshape(len(_PER_LABEL), labels)
        odds = evidence @ factors[:shared] + (own * extra.T[label]).sum(axis=1)
        error = weights * (expit(odds) - right)
        by_label = [np.bincount(label, error * column, labels) for column in own.T]
        value = (weights * (np.logaddexp(0, odds) - right * odds)).sum(dtype=np.float64)
        return float(value), np.concatenate([error @ evidence, *by_label])

    found = most_probable(loss, usual + [0] * (len(_PER_LABEL) * labels), _SPREAD, _STEPS)
    factors = np.tile(found[:shared], (labels, 1))
    factors[:, _PER_LABEL] += found[shared:].reshape(len(_PER_LABEL), labels).T
    return factors
