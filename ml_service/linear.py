"""A linear function from a unit's features to a score per label."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ml_service.blocks import Block
from ml_service.data import Floats, Indices


@dataclass(frozen=True)
class Term:
    """Weights for those columns of a block that have any: columns by labels."""

    columns: Indices
    weights: Floats


@dataclass(frozen=True)
class Linear:
    terms: dict[str, Term]
    """By kind of feature."""
    intercepts: Floats

    def scores(self, block: Callable[[str], Block], units: int) -> Floats:
        scores = np.tile(self.intercepts, (units, 1))
        for kind, term in self.terms.items():
            scores += block(kind).keep_columns(term.columns).times(term.weights)
        return scores

    def of_labels(self, labels: Indices) -> "Linear":
        terms = {kind: Term(t.columns, t.weights[:, labels]) for kind, t in self.terms.items()}
        return Linear(terms, self.intercepts[labels])


def weighted_sum(parts: Sequence[Linear], factors: Floats, intercepts: Floats) -> Linear:
    scaled = list(zip(parts, factors, strict=True))
    terms = {}
    for kind in dict.fromkeys(kind for part in parts for kind in part.terms):
        present = [(part.terms[kind], factor) for part, factor in scaled if kind in part.terms]
        columns = np.unique(np.concatenate([term.columns for term, _ in present]))
        weights = np.zeros((len(columns), len(intercepts)), dtype=np.float32)
        for term, factor in present:
            weights[np.searchsorted(columns, term.columns)] += factor * term.weights
        terms[kind] = Term(columns, weights)
    return Linear(terms, intercepts + sum(factor * part.intercepts for part, factor in scaled))
