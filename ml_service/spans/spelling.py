"""Sparse features of each word: how it and its neighbours are written, here and elsewhere."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy import sparse

from ml_service.blocks import Sparse, scale_rows
from ml_service.data import Indices
from ml_service.lexicon import count_rows
from ml_service.spans.vectors import Reading
from ml_service.spans.words import Words
from ml_service.tokens import TOKEN, character_grams, fold_numbers

_COLUMNS = (1 << 22) - 3
_MIX = 1_000_003
_REPEATS = re.compile(r"(.)\1\1+")
_AFFIX_SIZES = (2, 3, 4)
_GRAMS_WEIGHT = 0.7


def count_words(texts: Sequence[str]) -> Counter[str]:
    """Leaves out each unit's first word, whose capital says nothing."""
    return Counter(word for text in texts for word in TOKEN.findall(text)[1:])


def in_lower_case(uses: Counter[str]) -> Counter[str]:
    lowered: Counter[str] = Counter()
    for word, count in uses.items():
        lowered[word.lower()] += count
    return lowered


def casing_habits(uses: Counter[str]) -> dict[str, int]:
    """For each word in lower case, a code for how common it is and how often it has capitals.

    It tells a name from a word that only begins a sentence or a heading, without any answer.
    """
    return {
        word: 1 + round(3 * uses[word] / count) + 4 * (min(count, 64).bit_length() // 2)
        for word, count in in_lower_case(uses).items()
    }


def spelling_features(words: Words, casing: dict[str, int], reading: Reading | None) -> Sparse:
    """Words by hashed features."""
    weights, codes = zip(*_templates(words, casing, reading), strict=True)
    columns = (np.column_stack(codes) % _COLUMNS * _MIX + np.arange(len(codes))) % _COLUMNS
    values = np.tile(np.array(weights, dtype=np.float32), len(words))
    rows = np.arange(len(words) + 1) * len(codes)
    single = sparse.csr_array((values, columns.ravel(), rows), shape=(len(words), _COLUMNS))
    # SciPy adds sorted rows without a work array as wide as the matrix.
    single.sum_duplicates()
    return single + _grams(words)


def keep_columns(features: Sparse, columns: Indices) -> Sparse:
    """`features[:, columns]` for sorted columns, in time that does not grow with the width."""
    places = np.searchsorted(columns, features.indices)
    kept = np.append(columns, -1)[places] == features.indices
    rows = np.concatenate([[0], np.cumsum(kept)])[features.indptr]
    shape = (features.shape[0], len(columns))
    return sparse.csr_array((features.data[kept], places[kept], rows), shape=shape)


def _grams(words: Words) -> Sparse:
    """The letters in the middle of a word, where compounds and technical terms keep their stem."""
    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(word.casefold(), len(numbers)) for word in words.words]
    grams = [[_hash(gram) % _COLUMNS for gram in character_grams(word)] for word in numbers]
    starts = np.cumsum([0, *map(len, grams)])
    counts = count_rows(np.fromiter(chain.from_iterable(grams), np.int64), starts, _COLUMNS)
    lengths = (np.sqrt(np.diff(starts)) / _GRAMS_WEIGHT).astype(np.float32)
    return scale_rows(counts, lengths)[rows]


def _templates(
    words: Words, casing: dict[str, int], reading: Reading | None
) -> Iterator[tuple[float, Indices]]:
    """Each kind of feature: its weight, and a code for every word."""
    described = np.array([_describe(word) for word in words.words], dtype=np.int64)
    word, shape, initial, *affixes = described.reshape(len(words), 3 + 2 * len(_AFFIX_SIZES)).T
    habit = np.array([casing.get(written.lower(), 0) for written in words.words], dtype=np.int64)
    opens = (words.beside(word, -1) == 0).astype(np.int64)
    attached = (words.beside(words.ends, -1, -1) == words.starts).astype(np.int64)

    yield 1.0, np.zeros_like(word)
    yield 0.5, word
    yield 0.5, shape
    yield 0.5, _both(initial, opens)
    yield 0.3, _both(attached, words.beside(attached, 1))
    yield 0.3, _both(initial, habit)
    yield 0.3, _both(_both(initial, opens), np.where(habit > 0, (habit - 1) % 4, 4))
    for affix in affixes:
        yield 0.25, affix
    for side in (-1, 1):
        yield 0.4, words.beside(word, side)
        yield 0.2, words.beside(word, 2 * side)
        yield 0.2, _both(word, words.beside(word, side))
        yield 0.3, words.beside(shape, side)
        yield 0.15, words.beside(shape, 2 * side)
        yield 0.3, _both(initial, words.beside(initial, side))
        yield 0.15, words.beside(_both(initial, habit), side)
        yield 0.15, words.beside(affixes[-2], side)
    if reading is not None:
        band = np.log2(reading.rank + 1).astype(np.int64)
        rarity = _both(band, np.minimum(reading.pieces, 3))
        yield 0.3, rarity
        yield 0.3, _both(band, initial)
        for side in (-1, 1):
            yield 0.15, words.beside(rarity, side)


@lru_cache(maxsize=50_000)
def _describe(word: str) -> tuple[int, ...]:
    plain = fold_numbers(word.casefold())
    shape = _REPEATS.sub(r"\1\1", "".join(map(_kind, word)))
    prefixes = [plain[:size] for size in _AFFIX_SIZES]
    suffixes = [plain[-size:] for size in _AFFIX_SIZES]
    parts = [plain, shape, shape[:2], *prefixes, *suffixes]
    return tuple(map(_hash, parts))


def _hash(text: str) -> int:
    """Never 0, which stands for the edge of a unit."""
    return 1 + zlib.crc32(text.encode(errors="replace"))


def _kind(character: str) -> str:
    if character.isupper():
        return "X"
    if character.islower():
        return "x"
    if character.isalpha():
        # Scripts without case still differ from each other: katakana marks foreign names.
        code = ord(character)
        return "k" if 0x30A0 <= code <= 0x30FF else "h" if 0x3040 <= code < 0x30A0 else "o"
    return "d" if character.isdigit() else character


def _both(left: Indices, right: Indices) -> Indices:
    return left % _COLUMNS * _MIX + right
