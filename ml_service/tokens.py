"""Cuts text of any script into the tokens that the features count."""

import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Indices

EDGE = ""
"""Stands before and after each unit, so that pairs capture how a unit begins and ends."""

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han have no spaces between words. Each of their
# characters is a token, and pairs of tokens then stand in for words.
_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# \w leaves out combining marks, and would cut Indic and vowelled Arabic words apart.
_MARKS = "".join(chr(c) for c in range(0x300, 0x10000) if unicodedata.category(chr(c))[0] == "M")
_LETTERS = rf"[^\W_{_UNSPACED}]+"
TOKEN = re.compile(rf"{_LETTERS}(?:[{_MARKS}]+(?:{_LETTERS})?)*|\S[{_MARKS}]*")
_NUMBER = re.compile(r"\d+")
_GRAM_SIZES = (3, 4, 5)
_GRAM_WORD_LIMIT = 30
_PROGRESS_EVERY = 5000


@dataclass(frozen=True)
class Tokens:
    """The tokens of all units in one array, each unit's between two EDGE tokens."""

    words: list[str]
    """The distinct tokens; EDGE is the first."""
    ids: NDArray[np.int32]
    starts: Indices
    """Unit i has `ids[starts[i] : starts[i + 1]]`, and its closing EDGE opens the next unit."""


def split_words(text: str) -> list[str]:
    return TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def tokenize(texts: Sequence[str], progress: Callable[[float], None] | None = None) -> Tokens:
    numbers = {EDGE: 0}
    ids, starts = array("i", [0]), [0]
    for done, text in enumerate(texts):
        if progress and done % _PROGRESS_EVERY == 0:
            progress(done / len(texts))
        ids.extend([numbers.setdefault(word, len(numbers)) for word in split_words(text)])
        starts.append(len(ids))
        ids.append(0)
    return Tokens(list(numbers), np.array(ids, dtype=np.int32), np.array(starts, dtype=np.int64))


def fold_numbers(word: str) -> str:
    return _NUMBER.sub("0", word)


def character_grams(word: str) -> list[str]:
    if word == EDGE:
        return []
    padded = f" {fold_numbers(word)[:_GRAM_WORD_LIMIT]} "
    return [padded[i : i + size] for size in _GRAM_SIZES for i in range(len(padded) - size + 1)]
