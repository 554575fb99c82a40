"""Keeps near-duplicates out of a batch."""

import zlib

import numpy as np

from ml_service.blocks import Sparse
from ml_service.data import Indices, Mask
from ml_service.lexicon import count_rows
from ml_service.tokens import Tokens, fold_numbers

NEAR = 0.7
"""The Dice overlap of words and pairs from which two units are near-duplicates.

One changed word in a sentence of five reaches it. All numbers count as the same word.
"""
_COLUMNS = 1 << 20
_CHUNK = 500


def shingles(tokens: Tokens) -> Sparse:
    """Units by hashed words and pairs, true where the unit has one."""
    folded = (fold_numbers(word).encode(errors="replace") for word in tokens.words)
    hashes = np.array([zlib.crc32(word) for word in folded], dtype=np.int64)[tokens.ids]
    words = np.where(tokens.ids[:-1] == 0, -1, hashes[:-1] % _COLUMNS)
    pairs = (hashes[:-1] * 1_000_003 + hashes[1:] + 1) % _COLUMNS
    both = count_rows(words, tokens.starts, _COLUMNS) + count_rows(pairs, tokens.starts, _COLUMNS)
    return both.astype(np.bool_)


def first_distinct(all_shingles: Sparse, ranked: Indices, count: int) -> Indices:
    """The first `count` of `ranked` that are no near-duplicate of one taken before them."""
    taken = ranked[:0]
    for start in range(0, len(ranked), _CHUNK):
        if len(taken) >= count:
            break
        chunk = ranked[start : start + _CHUNK]
        chunk = chunk[~_near(all_shingles, chunk, taken).any(axis=1)]
        near = _near(all_shingles, chunk, chunk)
        kept = np.zeros(len(chunk), dtype=np.bool_)
        for place in range(len(chunk)):
            kept[place] = not (near[place] & kept).any()
        taken = np.concatenate([taken, chunk[kept]])
    return taken[:count]


def _near(all_shingles: Sparse, some: Indices, others: Indices) -> Mask:
    left, right = (all_shingles[rows].astype(np.float32) for rows in (some, others))
    sizes = np.diff(left.indptr)[:, None] + np.diff(right.indptr)
    near: Mask = 2 * (left @ right.T).toarray() >= NEAR * sizes
    return near
