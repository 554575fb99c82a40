"""TF-IDF over words, pairs of words and character n-grams."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ml_service.blocks import Sparse, row_lengths, scale_rows, with_values
from ml_service.data import Floats, Indices
from ml_service.storage import Arrays
from ml_service.tokens import Tokens, character_grams

MAX_PAIRS = 400_000
MAX_GRAMS = 150_000
_CHUNK = 10_000


@dataclass(frozen=True)
class Lexicon:
    """The terms of a corpus, which give the columns of the lexical features."""

    words: list[str]
    pairs: Indices
    """Sorted; words a and b are the number `a * len(words) + b`."""
    grams: list[str]
    word_rarity: Floats
    pair_rarity: Floats
    gram_rarity: Floats

    @classmethod
    def learn(cls, tokens: Tokens) -> "Lexicon":
        size = len(tokens.starts) - 1
        counts = count_rows(tokens.ids[:-1], tokens.starts, len(tokens.words))
        word_units = np.bincount(counts.indices, minlength=len(tokens.words))

        pairs, uses = np.unique(_pair_keys(tokens.ids, len(tokens.words)), return_counts=True)
        kept = np.sort(np.argsort(-uses, kind="stable")[: min(MAX_PAIRS, int((uses > 1).sum()))])

        gram_units: Counter[str] = Counter()
        for word, units in zip(tokens.words, word_units.tolist(), strict=True):
            for gram in character_grams(word):
                gram_units[gram] += units
        grams = dict(gram_units.most_common(MAX_GRAMS))
        return cls(
            tokens.words,
            pairs[kept],
            list(grams),
            rarity(word_units, size),
            rarity(uses[kept], size),
            rarity(np.array(list(grams.values())), size),
        )

    def measure(self, tokens: Tokens) -> dict[str, Sparse]:
        """`counts` of words, and rows of length 1 in `pairs` and in `spelled @ spelling`.

        The character n-grams stay in those two factors, units by words and words by n-grams,
        which are a fifteenth the size of their product. Words outside the lexicon count there too.
        """
        known = np.array([self._word_columns.get(word, -1) for word in tokens.words])
        ids = known[tokens.ids]
        pair_ids = _find(self.pairs, _pair_keys(ids, len(self.words)))
        pair_ids[(ids[:-1] < 0) | (ids[1:] < 0)] = -1
        pair_counts = count_rows(pair_ids, tokens.starts, len(self.pairs))
        ids[ids == 0] = -1

        spelling = self._spelling(tokens.words)
        spelled = damped(count_rows(tokens.ids[:-1], tokens.starts, len(tokens.words)))
        lengths = [
            row_lengths(spelled[start : start + _CHUNK] @ spelling)
            for start in range(0, max(spelled.shape[0], 1), _CHUNK)
        ]
        return {
            "counts": count_rows(ids[:-1], tokens.starts, len(self.words)),
            "pairs": weigh_terms(damped(pair_counts), self.pair_rarity),
            "spelled": scale_rows(spelled, np.concatenate(lengths)),
            "spelling": spelling,
        }

    def pair_words(self, column: int) -> tuple[str, str]:
        first, second = divmod(int(self.pairs[column]), len(self.words))
        return self.words[first], self.words[second]

    def to_cache(self) -> tuple[dict[str, Any], Arrays]:
        names = ("pairs", "word_rarity", "pair_rarity", "gram_rarity")
        return {"words": self.words, "grams": self.grams}, {n: getattr(self, n) for n in names}

    @classmethod
    def from_cache(cls, facts: dict[str, Any], arrays: Arrays) -> "Lexicon":
        rarities = (arrays[f"{kind}_rarity"] for kind in ("word", "pair", "gram"))
        return cls(facts["words"], arrays["pairs"], facts["grams"], *rarities)

    @cached_property
    def _word_columns(self) -> dict[str, int]:
        return {word: column for column, word in enumerate(self.words)}

    @cached_property
    def _gram_columns(self) -> dict[str, int]:
        return {gram: column for column, gram in enumerate(self.grams)}

    def _spelling(self, words: list[str]) -> Sparse:
        columns: list[int] = []
        starts = [0]
        for word in words:
            columns += [self._gram_columns.get(gram, -1) for gram in character_grams(word)]
            starts.append(len(columns))
        counts = count_rows(np.array(columns, dtype=np.int64), np.array(starts), len(self.grams))
        counts.data *= self.gram_rarity[counts.indices]
        return counts


def count_rows(columns: NDArray[np.integer], starts: Indices, width: int) -> Sparse:
    """Row i counts `columns[starts[i] : starts[i + 1]]`, without the negative ones."""
    kept = columns >= 0
    bounds = np.concatenate([[0], np.cumsum(kept)])[starts].astype(np.int32)
    counts = sparse.csr_array(
        (np.ones(bounds[-1], dtype=np.float32), columns[kept].astype(np.int32), bounds),
        shape=(len(starts) - 1, width),
    )
    counts.sum_duplicates()
    return counts


def damped(counts: Sparse) -> Sparse:
    """Makes a repeated term count for less than two different ones."""
    return with_values(counts, 1 + np.log(counts.data))


def weigh_terms(counts: Sparse, weights: Floats) -> Sparse:
    """Multiplies each column by its weight, then scales each row to length 1."""
    matrix = with_values(counts, counts.data * weights[counts.indices])
    return scale_rows(matrix, row_lengths(matrix))


def _pair_keys(ids: NDArray[np.integer], width: int) -> Indices:
    return ids[:-1].astype(np.int64) * width + ids[1:]


def _find(ordered: Indices, keys: Indices) -> Indices:
    """Each key's position in `ordered`, or -1."""
    positions = np.searchsorted(ordered, keys)
    return np.where(np.append(ordered, -1)[positions] == keys, positions, -1)


def rarity(units: NDArray[np.integer], size: int) -> Floats:
    """The smoothed IDF of terms that occur in so many `units` out of `size`."""
    return np.asarray(1 + np.log((1 + size) / (1 + np.minimum(units, size))), dtype=np.float32)
