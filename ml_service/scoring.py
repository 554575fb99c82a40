"""A model's probabilities for one corpus, without scoring the pool twice."""

import numpy as np

from ml_service.data import Floats, Indices
from ml_service.features import Features
from ml_service.model import Model


class Scorer:
    def __init__(self, model: Model, features: Features) -> None:
        self._model, self._features = model, features
        self._places = np.full(len(features), -1)
        self._kept: Floats = np.zeros((0, len(model.tree.names)), dtype=np.float32)

    def remembering(self, rows: Indices) -> Floats:
        """Keeps these rows' probabilities in place of any earlier ones."""
        self._kept = self._model.probabilities(self._features, rows)
        self._places[:] = -1
        self._places[rows] = np.arange(len(rows))
        return self._kept

    def probabilities(self, rows: Indices) -> Floats:
        places = self._places[rows]
        known = places >= 0
        found = np.empty((len(rows), self._kept.shape[1]), dtype=np.float32)
        found[known] = self._kept[places[known]]
        found[~known] = self._model.probabilities(self._features, rows[~known])
        return found
