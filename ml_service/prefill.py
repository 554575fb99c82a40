"""Decides which suggestions are good enough to be shown already ticked.

In the DALPHI study, pre-annotations that were right about four times in five saved time and
errors when they covered half of the answers, and did not help when they covered a tenth.
"""

import numpy as np

from ml_service.blocks import Floats, Mask
from ml_service.data import NOT_ASKED, YES, Targets
from ml_service.evaluation import MIN_UNITS
from ml_service.model import Model

MIN_PRECISION = 0.75
MIN_RECALL = 0.2
_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
_TICKS_TO_JUDGE_A_LABEL = 10


def prefill(model: Model, probabilities: Floats, scored: Floats, targets: Targets) -> Mask:
    """The labels to tick, going by how the probabilities `scored` fared against `targets`.

    The threshold is the lowest at which ticks were precise enough. A label whose own ticks were
    mostly wrong is never ticked.
    """
    yes = (targets == YES) & model.habits.offered
    for threshold in _THRESHOLDS:
        tried = _ticks(model, scored, threshold) & (targets != NOT_ASKED)
        ticks, hits = tried.sum(axis=0), (tried & yes).sum(axis=0)
        # One standard error of caution, since the best of several thresholds is taken.
        needed = MIN_PRECISION * ticks.sum() + np.sqrt(
            ticks.sum() * MIN_PRECISION * (1 - MIN_PRECISION)
        )
        if tried.any(axis=1).sum() >= MIN_UNITS and hits.sum() >= max(
            needed, MIN_RECALL * yes.sum()
        ):
            trusted = (ticks < _TICKS_TO_JUDGE_A_LABEL) | (2 * hits > ticks)
            return model.hierarchy.with_moves(_ticks(model, probabilities, threshold) & trusted)
    return np.zeros(probabilities.shape, dtype=np.bool_)


def _ticks(model: Model, probabilities: Floats, threshold: float) -> Mask:
    # A likely move with an unsure step is left unticked: accepting it would leave the step open.
    return model.chosen(probabilities) & model.habits.offered & (probabilities >= threshold)
