"""The likelihood of answers, read as choices among the finest labels and "no label"."""

import numpy as np
from scipy.special import log_softmax, logsumexp

from ml_service.data import NO, YES, Floats, Targets
from ml_service.hierarchy import Hierarchy


class Choices:
    """An answer chooses each finest label that it has.

    A move given alone chooses one of its steps, and an answer without any label chooses among
    "no label" and whatever it was not asked about. So what was not asked is never held against
    a label.
    """

    def __init__(self, targets: Targets, tree: Hierarchy) -> None:
        yes = targets == YES
        possible = targets[:, tree.finest] != NO
        self._exact = np.pad(yes[:, tree.finest], ((0, 0), (0, 1))).astype(np.float32)

        alone_rows, moves = np.nonzero(tree.moves_given_alone(yes))
        steps = tree.paths.T[moves] & possible[alone_rows]
        empty_rows = np.flatnonzero(~yes.any(axis=1))
        options = np.block(
            [
                [steps, ~steps.any(axis=1, keepdims=True)],
                [possible[empty_rows], np.ones((len(empty_rows), 1), dtype=np.bool_)],
            ]
        )
        self._open_rows = np.concatenate([alone_rows, empty_rows])
        self._barred = np.where(options, 0, -np.inf).astype(np.float32)

    def loss(self, scores: Floats, no_label: float) -> tuple[float, Floats, float]:
        """The negative log likelihood under a softmax, and its gradients by both arguments.

        `scores` is answers by finest labels, and `no_label` is the score of choosing none.
        """
        logs = log_softmax(with_no_label(scores, no_label), axis=1)
        loss = -float((self._exact * logs).sum(dtype=np.float64))
        chosen = self._exact.copy()
        if len(self._open_rows):
            options = logs[self._open_rows] + self._barred
            either = logsumexp(options, axis=1, keepdims=True)
            loss -= float(either.sum(dtype=np.float64))
            np.add.at(chosen, self._open_rows, np.exp(options - either))
        gradient = np.exp(logs) * chosen.sum(axis=1, keepdims=True) - chosen
        return loss, gradient[:, :-1], float(gradient[:, -1].sum())


def with_no_label(scores: Floats, no_label: float) -> Floats:
    return np.pad(scores, ((0, 0), (0, 1)), constant_values=no_label)
