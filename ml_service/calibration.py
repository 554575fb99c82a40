"""Turns scores into probabilities in which no step is likelier than its move."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit, softmax

from ml_service.choices import with_no_label
from ml_service.data import NOT_ASKED, YES, Floats, Indices, Mask, Targets
from ml_service.fitting import most_probable
from ml_service.hierarchy import Hierarchy

_FOLLOWER, _MOVE, _LEADER = _ROLES = range(3)
_EDGE = 1e-6
_STEPS = 25


@dataclass(frozen=True)
class Calibration:
    no_label: float
    """The score that "no label" has in the softmax over the finest labels."""
    sigmoids: Floats | None = None
    """Where labels do not exclude each other, a sigmoid follows the softmax. One row for each of
    `_roles`: the factors of the label's score and of the softmax's log odds, and an intercept."""

    def probabilities(self, scores: Floats, tree: Hierarchy) -> Floats:
        shares = _shares(scores, self.no_label, tree)
        if self.sigmoids is None:
            return shares
        roles = _roles(scores, tree)
        of_score, of_odds, intercept = (factors[roles] for factors in self.sigmoids.T)
        found: Floats = expit(of_score * scores + of_odds * _log_odds(shares) + intercept)
        leading = (found * (roles == _LEADER)).max(axis=1, keepdims=True, initial=0)
        found = np.where(roles == _FOLLOWER, np.minimum(found, leading * (1 - _EDGE)), found)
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
    inputs, roles = [scores, _log_odds(shares)], _roles(scores, tree)
    sigmoids = [_fit_sigmoid(inputs, [0, 1], wanted, usable & (roles == role)) for role in _ROLES]
    return Calibration(no_label, np.array(sigmoids))


def calibrate_separately(scores: Floats, targets: Targets) -> Calibration:
    """Platt scaling, in which labels do not compete and so each keeps the order of its scores."""
    sigmoid = _fit_sigmoid([scores], [2], (targets == YES).astype(np.float32), targets != NOT_ASKED)
    return Calibration(0.0, np.array([[sigmoid[0], 0, sigmoid[1]]] * len(_ROLES), dtype=np.float32))


def _shares(scores: Floats, no_label: float, tree: Hierarchy) -> Floats:
    finest = softmax(with_no_label(scores[:, tree.finest], no_label), axis=1)[:, :-1]
    return np.asarray(np.minimum(finest @ tree.paths.astype(np.float32), 1))


def _roles(scores: Floats, tree: Hierarchy) -> Indices:
    """A unit's leading finest label is the one that people act on, so it has its own sigmoid."""
    roles = np.tile(np.where(tree.has_steps, _MOVE, _FOLLOWER), (len(scores), 1))
    roles[tree.top(scores) & ~tree.has_steps] = _LEADER
    return roles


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
