"""The words of some units in one sequence, each with its place in its unit's text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ml_service.answers import Marked
from ml_service.data import Indices
from ml_service.layout import document_places
from ml_service.spans.cuts import Cuts

Scalar = TypeVar("Scalar", bound=np.generic)


@dataclass(frozen=True)
class Stretches:
    """Runs of words, each with a label. Both ends are inclusive positions in `Words`."""

    first: Indices
    last: Indices
    label: Indices

    @classmethod
    def of(cls, triples: Sequence[tuple[int, int, int]] | Indices) -> "Stretches":
        return cls(*np.array(triples, dtype=np.int64).reshape(-1, 3).T)

    def __len__(self) -> int:
        return len(self.first)

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.first.tolist(), self.last.tolist(), self.label.tolist(), strict=True)

    def keep(self, which: NDArray[np.bool_] | Indices) -> "Stretches":
        return Stretches(self.first[which], self.last[which], self.label[which])

    def among(self, others: "Stretches") -> NDArray[np.bool_]:
        known = set(others)
        return np.array([stretch in known for stretch in self], dtype=np.bool_)


@dataclass(frozen=True)
class Words:
    words: list[str]
    starts: Indices
    ends: Indices
    bounds: Indices
    """Unit i has the words from `bounds[i]` up to `bounds[i + 1]`."""

    @classmethod
    def of(cls, texts: Sequence[str], cuts: Cuts) -> "Words":
        words: list[str] = []
        places: list[tuple[int, int]] = []
        bounds = [0]
        for text in texts:
            found = cuts.split(text)
            words += [text[start:end] for start, end in found]
            places += found
            bounds.append(len(words))
        starts, ends = np.array(places, dtype=np.int64).reshape(-1, 2).T
        return cls(words, starts, ends, np.array(bounds, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def unit(self) -> Indices:
        """Of each word."""
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    @cached_property
    def _room(self) -> tuple[Indices, Indices]:
        return document_places(self.unit)

    def slices(self) -> list[slice]:
        """One for each unit."""
        return [slice(start, end) for start, end in pairwise(self.bounds.tolist())]

    def beside(self, values: NDArray[Scalar], step: int, edge: float = 0) -> NDArray[Scalar]:
        """For each word, the value of the one `step` further on, or `edge` outside its unit."""
        moved = np.roll(values, -step, axis=0)
        before, after = self._room
        moved[after < step if step > 0 else before < -step] = edge
        return moved

    def locate(self, spans: Sequence[Sequence[Marked]]) -> Stretches:
        """The words that each unit's spans touch. A span of white space has none."""
        found = set()
        for words, marked in zip(self.slices(), spans, strict=True):
            for start, end, label in marked:
                first = int(np.searchsorted(self.ends[words], start, side="right"))
                last = int(np.searchsorted(self.starts[words], end)) - 1
                if first <= last:
                    found.add((words.start + first, words.start + last, label))
        return Stretches.of(sorted(found))
