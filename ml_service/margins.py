"""Trains the SVM on all kinds of feature, once per fold and once on every answer."""

from collections.abc import Callable

import numpy as np

from ml_service.blocks import Block
from ml_service.data import Floats, Mask
from ml_service.examples import Examples, Opinion
from ml_service.linear import Linear, Term
from ml_service.svm import solve_svm
from ml_service.weighting import choose_weights

COST = 0.5
"""Fixed, because scaling all the features' weights does the same as changing it."""
INTERCEPT_WEIGHT = 0.3
_EXPLICIT_UP_TO = 3500
"""Up to this many answers, storing all inner products beats multiplying by the features."""
_STEPS, _FINAL_STEPS = 12, 3
"""Short of convergence, which takes three times as long and ranks no better."""


def svm_opinion(examples: Examples) -> tuple[Opinion, dict[str, float]]:
    """Also returns the weight that each kind of feature was given."""
    compact = {kind: examples.compact_block(kind) for kind in examples.features.kinds()}
    blocks = {kind: block for kind, (_, block) in compact.items()}
    weights = choose_weights(blocks, examples.targets, examples.hierarchy, examples.seed)
    similarity = _similarity(blocks, weights, len(examples.units))
    signs = np.where(examples.yes, 1, -1).astype(np.float32)

    def solve(asked: Mask, start: Floats | None, steps: int) -> tuple[Floats, Floats]:
        # With the offset, a label is absent until there is evidence for it, and one without any
        # example keeps weights of zero.
        costs = _costs(examples.yes, asked)
        return solve_svm(similarity, signs, costs, offset=-1, start=start, steps=steps)

    held_out, start = [signs[:0]], np.zeros_like(signs)
    for fold in examples.folds:
        coefficients, scores = solve(examples.asked & examples.outside(fold), None, _STEPS)
        held_out.append(scores[fold])
        start += coefficients / len(examples.folds)
    coefficients = solve(examples.asked, start, _FINAL_STEPS)[0]
    terms = {
        kind: Term(columns, block.transposed_times(weights[kind] * coefficients))
        for kind, (columns, block) in compact.items()
    }
    linear = Linear(terms, INTERCEPT_WEIGHT * coefficients.sum(axis=0))
    return examples.tempered(Opinion(linear, np.concatenate(held_out))), weights


def _costs(yes: Mask, asked: Mask) -> Floats:
    """A rare label's examples weigh more, by the square root of how outnumbered they are."""
    yeses = (yes & asked).sum(axis=0)
    boost = np.sqrt((asked.sum(axis=0) - yeses + 1) / (yeses + 1)).astype(np.float32)
    return np.asarray(np.where(yes, COST * boost, np.float32(COST)) * asked)


def _similarity(
    blocks: dict[str, Block], weights: dict[str, float], size: int
) -> Callable[[Floats], Floats]:
    if size <= _EXPLICIT_UP_TO:
        products = np.full((size, size), INTERCEPT_WEIGHT, dtype=np.float32)
        for kind, block in blocks.items():
            products += weights[kind] * block.inner_products()
        return lambda values: products @ values

    def through_features(values: Floats) -> Floats:
        total = np.tile(INTERCEPT_WEIGHT * values.sum(axis=0), (size, 1))
        for kind, block in blocks.items():
            total += block.times(block.transposed_times(weights[kind] * values))
        return total

    return through_features
