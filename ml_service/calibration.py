"""Turns scores into probabilities in which no step is likelier than its move."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, softmax

from ml_service.blocks import Floats, Mask
from ml_service.choices import with_no_label
from ml_service.data import NOT_ASKED, YES, Targets
from ml_service.fitting import most_probable
from ml_service.hierarchy import Hierarchy

_EDGE = 1e-6
_STEPS = 25


@dataclass(frozen=True)
class Calibration:
    no_label: float
    """The score that "no label" has in the softmax over the finest labels."""
    sigmoids: Floats | None = None
    """Where labels do not exclude each other: for the finest labels and then for the other moves,
    the factors of the softmax's log odds and of the label's own score, and an intercept."""

    def probabilities(self, scores: Floats, tree: Hierarchy) -> Floats:
        shares = _shares(scores, self.no_label, tree)
        if self.sigmoids is None:
            return shares
        of_odds, of_score, intercept = self.sigmoids[tree.has_steps.astype(np.int64)].T
        found: Floats = expit(of_odds * _log_odds(shares) + of_score * scores + intercept)
        for move in np.flatnonzero(tree.has_steps):
            found[:, move] = found[:, tree.move_of == move].max(axis=1)
        return found


def calibrate(scores: Floats, no_label: float, targets: Targets, tree: Hierarchy) -> Calibration:
    """From held-out scores that were blended for the softmax."""
    if not tree.multiple:
        return Calibration(no_label)
    shares = _shares(scores, no_label, tree)
    yes = targets == YES
    # A move given alone has one of its steps. Leaving those cells out would leave only the noes.
    open_steps = tree.moves_given_alone(yes)[:, tree.move_of] & (targets == NOT_ASKED)
    wanted = np.where(open_steps, shares / np.maximum(shares[:, tree.move_of], _EDGE), yes)
    usable = open_steps | (targets != NOT_ASKED)
    sigmoids = [
        _fit_sigmoid([_log_odds(shares), scores], [1, 0], wanted, usable & level)
        for level in (~tree.has_steps, tree.has_steps)
    ]
    return Calibration(no_label, np.array(sigmoids))


def calibrate_separately(scores: Floats, targets: Targets) -> Calibration:
    """Platt scaling, in which labels do not compete and so each keeps the order of its scores."""
    sigmoid = _fit_sigmoid([scores], [2], (targets == YES).astype(np.float32), targets != NOT_ASKED)
    return Calibration(0.0, np.array([[0, *sigmoid]] * 2, dtype=np.float32))


def _shares(scores: Floats, no_label: float, tree: Hierarchy) -> Floats:
    finest = softmax(with_no_label(scores[:, tree.finest], no_label), axis=1)[:, :-1]
    return np.asarray(np.minimum(finest @ tree.paths.astype(np.float32), 1))


def _log_odds(shares: Floats) -> Floats:
    return np.asarray(logit(np.clip(shares, _EDGE**3, 1 - _EDGE)))


def _fit_sigmoid(inputs: list[Floats], usual: list[float], wanted: Floats, cells: Mask) -> Floats:
    design = np.array([*(values[cells] for values in inputs), np.ones(cells.sum())], np.float32)
    truth = wanted[cells]

    def loss(factors: Floats) -> tuple[float, Floats]:
        odds = factors @ design
        softplus = np.maximum(odds, 0) + np.log1p(np.exp(-np.abs(odds)))
        value = (softplus - truth * odds).sum(dtype=np.float64)
        return float(value), design @ (np.exp(odds - softplus) - truth)

    return most_probable(loss, [*usual, 0], [0.5] * len(usual) + [1.0], _STEPS)
