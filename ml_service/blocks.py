"""One kind of feature for some units, kept as a product of small factors."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from ml_service.data import Floats, Indices

Sparse: TypeAlias = Any
"""A float32 `scipy.sparse.csr_array`; SciPy ships no types."""

_DENSE_COLUMN_SHARE = 0.03


@dataclass(frozen=True)
class Block:
    """The matrix of units by features that multiplying `factors` from left to right would give."""

    factors: tuple[Sparse | Floats, ...]

    def times(self, weights: Floats) -> Floats:
        for factor in reversed(self.factors):
            weights = factor @ weights
        return weights

    def transposed_times(self, values: Floats) -> Floats:
        for factor in self.factors:
            values = factor.T @ values
        return values

    def keep_rows(self, rows: Indices) -> "Block":
        first, *rest = self.factors
        return Block((first[rows], *rest))

    def keep_columns(self, columns: Indices) -> "Block":
        *first, last = self.factors
        return self if len(columns) == last.shape[1] else Block((*first, last[:, columns]))

    def used_columns(self, limit: int) -> Indices:
        last = self.factors[-1]
        return used_columns(last, limit) if sparse.issparse(last) else np.arange(last.shape[1])

    def inner_products(self) -> Floats:
        """Units by units."""
        matrix = self.factors[0]
        for factor in self.factors[1:]:
            matrix = matrix @ factor
        if not isinstance(matrix, np.ndarray):
            # A sparse product costs the square of each column's count, so the common terms are
            # far cheaper as a dense one.
            counts = np.bincount(matrix.indices, minlength=matrix.shape[1])
            is_common = counts > _DENSE_COLUMN_SHARE * matrix.shape[0]
            rare, common = matrix[:, ~is_common], matrix[:, is_common].toarray()
            return np.asarray((rare @ rare.T).toarray() + common @ common.T)
        return matrix @ matrix.T


def chain(left: Sparse, right_rows: Callable[[Indices], Sparse | Floats]) -> Block:
    """`left @ right`, fetching only the rows of `right` that `left` touches."""
    used = used_columns(left)
    return Block((left[:, used], right_rows(used)))


def used_columns(matrix: Sparse, limit: int | None = None) -> Indices:
    """In order, the columns that have a cell, or the `limit` fullest of them."""
    cells = np.bincount(matrix.indices, minlength=matrix.shape[1])
    used = np.flatnonzero(cells)
    if limit is None or len(used) <= limit:
        return used
    return np.sort(used[np.argsort(-cells[used], kind="stable")[:limit]])


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """The same cells, holding `values`."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_lengths(matrix: Sparse) -> Floats:
    squares = with_values(matrix, matrix.data**2)
    lengths: Floats = np.sqrt(squares @ np.ones(matrix.shape[1], dtype=np.float32))
    return lengths


def scale_rows(matrix: Sparse, lengths: Floats) -> Sparse:
    """Divides each row by its length, in place."""
    matrix.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return matrix


def unit_rows(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return scaled
