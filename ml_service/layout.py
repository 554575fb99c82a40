"""Features of where a unit stands in its document and of what it looks like."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ml_service.blocks import Sparse
from ml_service.data import Indices

_REACH = 8
_DIGIT = re.compile(r"\d")


def document_places(documents: Indices) -> tuple[Indices, Indices]:
    """For each unit, how many units of its document come before it and how many after."""
    opens = np.diff(documents, prepend=documents[:1] - 1) != 0
    starts = np.flatnonzero(opens)
    sizes = np.diff(starts, append=len(documents))
    before = np.arange(len(documents)) - np.repeat(starts, sizes)
    return before, np.repeat(sizes, sizes) - 1 - before


def position_features(before: Indices, after: Indices) -> Sparse:
    """Empty for a unit that is its whole document."""
    share = before / np.maximum(before + after, 1)
    scales = [
        _soft_bins(share, 4),
        _soft_bins(share, 12),
        _soft_bins(np.log2(1 + before) / 8, 9),
        _soft_bins(np.log2(1 + after) / 8, 9),
    ]
    matrix = _side_by_side(scales)
    matrix.data *= np.repeat(before + after > 0, np.diff(matrix.indptr))
    matrix.eliminate_zeros()
    return matrix


def shape_features(texts: Sequence[str]) -> Sparse:
    """Length, capitals, digits and the ends of a unit: what tells a heading from a sentence."""
    facts = np.array(
        [
            (
                len(text),
                sum(map(str.isupper, text)),
                len(_DIGIT.findall(text)),
                text[:1].isupper(),
                text[-1:].isalnum(),
            )
            for text in texts
        ],
        dtype=np.float64,
    ).reshape(-1, 5)
    length, capitals, digits, opens_upper, ends_open = facts.T
    return _side_by_side(
        [
            _soft_bins(np.log2(1 + length) / 12, 13),
            _soft_bins(np.sqrt(capitals / np.maximum(length, 1)), 6),
            _soft_bins(np.sqrt(digits / np.maximum(length, 1)), 6),
            _soft_bins(opens_upper, 2),
            _soft_bins(ends_open, 2),
        ]
    )


def neighbour_means(room: Indices, rows: Indices, direction: int) -> Sparse:
    """Row i averages the units on one side of `rows[i]`, the nearer ones weighing more.

    `room` says how many units each unit of the corpus has on that side.
    """
    distances = np.arange(1, _REACH + 1)
    weights = (1 / distances).astype(np.float32)
    row, step = np.nonzero(distances <= room[rows, None])
    return sparse.csr_array(
        (weights[step] / np.linalg.norm(weights), (row, rows[row] + direction * distances[step])),
        shape=(len(rows), len(room)),
    )


def _soft_bins(values: NDArray[np.floating], bins: int) -> Sparse:
    """Shares each value in [0, 1] between two bins, so that a linear model can fit a curve."""
    place = np.clip(values, 0, 1) * (bins - 1)
    lower = np.minimum(place.astype(np.int32), bins - 2)
    upper_share = place - lower
    return sparse.csr_array(
        (
            np.column_stack([1 - upper_share, upper_share]).astype(np.float32).ravel(),
            np.column_stack([lower, lower + 1]).ravel(),
            np.arange(0, 2 * len(values) + 1, 2, dtype=np.int32),
        ),
        shape=(len(values), bins),
    )


def _side_by_side(parts: list[Sparse]) -> Sparse:
    matrix = sparse.hstack(parts, format="csr")
    matrix.data /= np.float32(np.sqrt(len(parts)))
    return matrix
