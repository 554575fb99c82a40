"""How moves are laid out in documents. These are plain counts, which no sample corrects."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Indices

PARTS = 5


@dataclass(frozen=True)
class Structure:
    documents: Indices
    """For each move, the documents that have it."""
    positions: NDArray[np.float64]
    """Moves by fifths of a document: their units there. One across two fifths is shared out."""
    follows: Indices
    """Moves by moves: how often a unit with the first comes just before one with the second."""


def structure(moves: NDArray[np.bool_], documents: Indices) -> Structure:
    """`moves` is units by moves, in reading order. Positions leave out documents of one unit."""
    _, firsts, sizes = np.unique(documents, return_index=True, return_counts=True)
    having = np.logical_or.reduceat(moves, firsts).sum(axis=0)

    size = np.repeat(sizes, sizes)[:, None]
    place = np.arange(len(documents))[:, None] - np.repeat(firsts, sizes)[:, None]
    before = np.clip(np.linspace(0, 1, PARTS + 1) * size - place, 0, 1)
    ones = moves.astype(np.float32)
    positions = ones.T @ (np.diff(before) * (size > 1))

    adjacent = np.flatnonzero(documents[1:] == documents[:-1])
    follows = ones[adjacent].T @ ones[adjacent + 1]
    return Structure(having, positions, np.rint(follows).astype(np.int64))
