"""What the encoder knows about each word: a vector in context, and how common the word is."""

from collections import OrderedDict
from dataclasses import dataclass
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ml_service.blocks import unit_rows
from ml_service.data import Indices
from ml_service.embeddings import Encoder
from ml_service.spans.words import Words

CACHED_WORDS = 250_000
"""About 200 MB with the default encoder, and more than one iteration reads."""


@dataclass(frozen=True)
class Reading:
    """One row per word."""

    vectors: NDArray[np.float16]
    pieces: Indices
    """How many pieces the encoder cut the word into."""
    rank: Indices
    """The highest id of these. Vocabularies are sorted roughly by frequency."""


class _RecentReadings:
    """Every iteration trains on the units of the last one, and encoding is its slowest step."""

    def __init__(self) -> None:
        self._readings: OrderedDict[tuple[Encoder, str], Reading] = OrderedDict()
        self._words = 0
        self._lock = Lock()

    def get(self, encoder: Encoder, words: list[str]) -> Reading:
        key = (encoder, " ".join(words))
        with self._lock:
            if key not in self._readings:
                self._readings[key] = _read_unit(encoder, words)
                self._words += len(words)
            self._readings.move_to_end(key)
            reading = self._readings[key]
            while self._words > CACHED_WORDS:
                self._words -= len(self._readings.popitem(last=False)[1].rank)
        return reading


_recent = _RecentReadings()


def read(encoder: Encoder, words: Words) -> Reading:
    reading = Reading(
        np.empty((len(words), encoder.dimensions), dtype=np.float16),
        np.empty(len(words), dtype=np.int64),
        np.empty(len(words), dtype=np.int64),
    )
    for unit in words.slices():
        if unit.start < unit.stop:
            part = _recent.get(encoder, words.words[unit])
            reading.vectors[unit] = part.vectors
            reading.pieces[unit], reading.rank[unit] = part.pieces, part.rank
    return reading


def _read_unit(encoder: Encoder, words: list[str]) -> Reading:
    pieces, of_pieces = encoder.encode_pieces(words)
    counts = np.array([len(ids) for ids in pieces], dtype=np.int64)
    known = counts > 0
    vectors = np.zeros((len(words), encoder.dimensions), dtype=np.float32)
    if known.any():
        sums = np.add.reduceat(of_pieces, (np.cumsum(counts) - counts)[known])
        vectors[known] = sums / counts[known, None]
    rank = np.array([max(ids, default=0) for ids in pieces], dtype=np.int64)
    return Reading(unit_rows(vectors).astype(np.float16), counts, rank)
