"""Turns decision values into probabilities."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, softmax

from ml_service.blocks import Floats
from ml_service.data import NO, NOT_ASKED, YES, Targets
from ml_service.hierarchy import Hierarchy


def _logits(parameters: Floats, scores: Floats, tree: Hierarchy) -> Floats:
    logits: Floats = (
        parameters[0] * scores + parameters[1] * scores[:, tree.move_of] + parameters[2]
    )
    return logits


@dataclass(frozen=True)
class Calibration:
    parameters: Floats

    def probabilities(self, scores: Floats, tree: Hierarchy) -> Floats:
        if not scores.size:
            return scores
        logits = _logits(self.parameters, scores, tree)
        if tree.multiple:
            own = expit(logits)
            return np.asarray(np.minimum(own, own[:, tree.move_of]))
        return np.asarray(np.minimum(softmax(logits[:, tree.finest], axis=1) @ tree.paths, 1))


def fit_calibration(scores: Floats, targets: Targets, tree: Hierarchy) -> Calibration:
    usual = np.array([3.0, 0.0, 0.0])

    def loss(parameters: Floats) -> float:
        found = Calibration(parameters).probabilities(scores, tree).clip(1e-6, 1 - 1e-6)
        likelihood = np.where(targets == YES, found, 1 - found)[targets != NOT_ASKED]
        return float(((parameters - usual) ** 2).sum() - np.log(likelihood).sum())

    if not (targets == NO).any():
        return Calibration(usual.astype(np.float32))
    return Calibration(minimize(loss, usual, options={"maxiter": 8}).x.astype(np.float32))
