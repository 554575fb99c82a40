"""Simulated annotators whose true agreement is known.

A person gives the true answer with some probability, and otherwise guesses at the labels' overall
rates. Both that probability and the rates vary between documents, which correlates their units.
Every kappa and alpha, and Pearson's r, then has the same true value.
"""

from typing import NamedTuple

import numpy as np

from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Ratings
from ml_service.agreement.report import Report
from ml_service.data import LabelTree

SPREAD = 4
"""Of the documents' beta distributions. Their units then correlate at 1 / (SPREAD + 1)."""


class Design(NamedTuple):
    kappa: float
    rate: float | tuple[float, ...]
    """Of each label, or the shares of a scale's points."""
    documents: int
    size: int
    """Units in a document."""
    answers: int = 2
    """For each unit."""
    crowd: int = 0
    """If set, each document's annotators are drawn from so many."""

    def labels(self, rng, count=12):
        shape = (self.answers, self.documents * self.size, count)
        truth = rng.random(shape[1:]) < self._by_document(rng, self.rate, count)
        careful = rng.random(shape) < self._by_document(rng, self._care(), count)
        return self._report(rng, np.where(careful, truth, rng.random(shape) < self.rate), "nominal")

    def scale(self, rng):
        shares, shape = np.array(self.rate), (self.answers, self.documents * self.size)
        own = rng.dirichlet(SPREAD * shares, self.documents).repeat(self.size, axis=0)
        truth = (rng.random((shape[1], 1)) > own.cumsum(axis=1)[:, :-1]).sum(axis=1)
        careful = rng.random(shape) < self._by_document(rng, self._care(), 1)[:, 0]
        points = np.where(careful, truth, rng.choice(len(shares), shape, p=shares))
        return self._report(rng, np.eye(len(shares))[points], "ordinal")

    def _care(self):
        """Kappa is the mean of its square."""
        return max(np.roots([SPREAD / (SPREAD + 1), 1 / (SPREAD + 1), -self.kappa]))

    def _by_document(self, rng, mean, count):
        drawn = rng.beta(SPREAD * mean, SPREAD * (1 - mean), (self.documents, count))
        return drawn.repeat(self.size, axis=0)

    def _report(self, rng, answers, level):
        people, count, labels = answers.shape
        units = np.tile(np.arange(count), people)
        who = np.repeat(np.arange(people), count)
        if self.crowd:
            drawn = rng.random((self.documents, self.crowd)).argsort()
            who = drawn[units // self.size, who]
        table = np.concatenate(answers).astype(np.int8)
        codes = Codes(table, np.arange(len(table)), flat(labels))
        return Report(Ratings(units, who, units // self.size), codes, level)


def flat(count):
    return LabelTree(tuple(map(str, range(count))), (None,) * count, True)


def coverage(figures, truth):
    """Of the figures that claim to have enough data."""
    return np.mean([one.low <= truth <= one.high for one in figures if not one.reason])
