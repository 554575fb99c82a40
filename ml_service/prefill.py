"""Decides which suggestions are good enough to be shown already ticked.

In the DALPHI study, pre-annotations that were right about four times in five saved time and
errors when they covered half of the answers, and did not help when they covered a tenth.
"""

from collections.abc import Callable

import numpy as np

from ml_service.data import NOT_ASKED, YES, Floats, Mask, Targets
from ml_service.evaluation import MIN_UNITS
from ml_service.model import Model

MIN_PRECISION = 0.75
MIN_RECALL = 0.2
_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
_TICKS_TO_JUDGE_A_LABEL = 10


def prefill_rule(model: Model, scored: Floats, targets: Targets) -> Callable[[Floats], Mask]:
    """From probabilities to ticks, going by how those `scored` fared against `targets`.

    The threshold is the lowest at which ticks were precise enough. A label whose own ticks were
    mostly wrong is never ticked.
    """
    yes = (targets == YES) & model.habits.offered
    for threshold in _THRESHOLDS:
        tried = _ticks(model, scored, threshold) & (targets != NOT_ASKED)
        ticks, hits = tried.sum(axis=0), (tried & yes).sum(axis=0)
        covers = tried.any(axis=1).sum() >= MIN_UNITS and hits.sum() >= MIN_RECALL * yes.sum()
        if covers and _is_precise(int(hits.sum()), int(ticks.sum())):
            trusted = (ticks < _TICKS_TO_JUDGE_A_LABEL) | (2 * hits > ticks)
            break
    else:
        trusted = np.zeros(scored.shape[1], dtype=np.bool_)
    return lambda found: model.hierarchy.with_moves(_ticks(model, found, threshold) & trusted)


def _is_precise(hits: int, ticks: int) -> bool:
    # One standard error of caution, since several thresholds get a try.
    error = np.sqrt(MIN_PRECISION * (1 - MIN_PRECISION) / ticks)
    return bool(hits / ticks >= MIN_PRECISION + error)


def _ticks(model: Model, probabilities: Floats, threshold: float) -> Mask:
    # A likely move with an unsure step is left unticked: accepting it would leave the step open.
    return model.chosen(probabilities) & model.habits.offered & (probabilities >= threshold)
