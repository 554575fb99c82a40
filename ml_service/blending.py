"""Decides on held-out answers how much the SVM and each prior count."""

from dataclasses import dataclass

import numpy as np

from ml_service.choices import Choices
from ml_service.data import Floats, Targets
from ml_service.fitting import most_probable
from ml_service.hierarchy import Hierarchy

USUAL_FACTORS = {
    "svm": (2.5, 1.5),
    "svm of the move": (1.0, 1.0),
    "frequency": (0.3, 0.4),
    "keywords": (0.3, 0.5),
    "name spelling": (4.0, 3.0),
    "name meaning": (4.0, 2.5),
    "prototypes": (3.0, 4.0),
}
"""For each opinion, its factor before any answer and how far projects differ from that."""

_USUAL_NO_LABEL = (-2.0, 5.0)
_BIAS_SPREAD = 0.3
_STEPS = 40


@dataclass(frozen=True)
class Blend:
    factors: Floats
    """Shared by all labels, so that a label with one example profits from the others."""
    biases: Floats
    no_label: float

    def scores(self, opinions: Floats) -> Floats:
        return np.asarray(np.tensordot(self.factors, opinions, 1) + self.biases)


def fit_blend(names: list[str], opinions: Floats, targets: Targets, tree: Hierarchy) -> Blend:
    """`opinions` is opinions by answers by labels."""
    choices, finest = Choices(targets, tree), np.ascontiguousarray(opinions[:, :, tree.finest])

    def unpack(parameters: Floats) -> Blend:
        return Blend(parameters[: len(names)], parameters[len(names) : -1], float(parameters[-1]))

    def loss(parameters: Floats) -> tuple[float, Floats]:
        blend = unpack(parameters)
        value, by_score, by_no_label = choices.loss(blend.scores(finest), blend.no_label)
        by_factor = np.tensordot(finest, by_score, 2)
        return value, np.concatenate([by_factor, by_score.sum(axis=0), [by_no_label]])

    priors = [USUAL_FACTORS[name] for name in names]
    priors += [(0.0, _BIAS_SPREAD)] * len(tree.finest) + [_USUAL_NO_LABEL]
    usual, spread = zip(*priors, strict=True)
    found = unpack(most_probable(loss, usual, spread, _STEPS))
    biases = np.zeros(opinions.shape[2], dtype=np.float32)
    biases[tree.finest] = found.biases
    return Blend(found.factors, biases, found.no_label)
