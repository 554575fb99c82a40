"""Chooses from the answers how much each kind of feature counts, and so the regularisation.

The criterion is the likelihood of each answer under a least-squares SVM that was trained on all the
others. That has a closed form, and so has its gradient (Rasmussen and Williams, 2006, 5.4.2).
"""

import numpy as np
from scipy.linalg import lapack

from ml_service.blocks import Block
from ml_service.choices import Choices
from ml_service.data import NOT_ASKED, YES, Floats, Targets
from ml_service.features import USUAL_WEIGHTS
from ml_service.fitting import most_probable
from ml_service.hierarchy import Hierarchy

MIN_ANSWERS, MAX_ANSWERS = 20, 800
_STEPS = 10


def choose_weights(
    blocks: dict[str, Block], targets: Targets, tree: Hierarchy, seed: int
) -> dict[str, float]:
    usual = {kind: USUAL_WEIGHTS[kind] for kind in blocks}
    if len(targets) < MIN_ANSWERS:
        return usual
    rows = np.random.default_rng(seed).permutation(len(targets))[:MAX_ANSWERS]
    products = np.array([block.keep_rows(rows).inner_products() for block in blocks.values()])
    criterion = LeaveOneOut(products, targets[rows], tree)
    found = most_probable(
        criterion.loss,
        usual=[*np.log(list(usual.values())), 1.7, 0.8, 0.0],
        spread=[*np.ones(len(usual)), 0.5, 0.5, 3.0],
        steps=_STEPS,
    )
    return dict(zip(usual, np.exp(found[: len(usual)]).tolist(), strict=True))


class LeaveOneOut:
    def __init__(self, products: Floats, targets: Targets, tree: Hierarchy) -> None:
        """`products` holds the inner products of the answered units, one matrix per kind."""
        self._products = products.reshape(len(products), -1)
        self._choices = Choices(targets, tree)
        yes, asked = targets[:, tree.finest] == YES, targets[:, tree.finest] != NOT_ASKED
        shares = (yes.sum(axis=0) + 0.5) / (asked.sum(axis=0) + 1)
        self._log_shares = np.log(shares).astype(np.float32)
        self._wanted = ((yes - shares) * asked).astype(np.float32)
        empty = ((targets != YES).all(axis=1).sum() + 0.5) / (len(targets) + 1)
        self._log_empty = float(np.log(empty))

    def loss(self, parameters: Floats) -> tuple[float, Floats]:
        """The parameters are the log weights, then three that map scores onto the softmax."""
        # A line search may try absurd values, which must not make the matrix singular.
        weights, sharpness = np.split(np.exp(np.minimum(parameters[:-2], 5)), [-1])
        commonness, no_label = parameters[-2:]
        size = len(self._wanted)
        inverse = _invert((weights @ self._products).reshape(size, size))
        diagonal = np.diag(inverse)[:, None]
        coefficients = inverse @ self._wanted
        left_out = self._wanted - coefficients / diagonal

        loss, by_score, by_no_label = self._choices.loss(
            sharpness * left_out + commonness * self._log_shares, self._log_empty + no_label
        )
        pull = sharpness * by_score / diagonal
        by_diagonal = (pull * coefficients / diagonal).sum(axis=1)
        by_product = (inverse @ pull) @ coefficients.T - (inverse * by_diagonal) @ inverse
        return loss, np.array(
            [
                *(weights * (self._products @ by_product.ravel())),
                (sharpness * by_score * left_out).sum(),
                (by_score * self._log_shares).sum(),
                by_no_label,
            ]
        )


def _invert(products: Floats) -> Floats:
    """The inverse of `products` plus the identity."""
    products[np.diag_indices(len(products))] += 1
    lower = lapack.spotri(lapack.spotrf(products, lower=True)[0], lower=True)[0]
    return np.asarray(lower + np.tril(lower, -1).T)
