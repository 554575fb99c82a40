"""Spans as callers see them: code points from the start of a unit's text, end exclusive."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.answers import Marked
from ml_service.data import Indices, Mask


@dataclass(frozen=True)
class FoundSpan:
    start: int
    end: int
    label: int
    confidence: float
    """The chance that a person would mark exactly this."""


@dataclass(frozen=True)
class SpanAnswers:
    """Row i has all the spans of unit `units[i]`, except for the labels `not_asked[i]`."""

    units: Indices
    spans: Sequence[frozenset[Marked]]
    not_asked: Sequence[frozenset[int]]

    def __post_init__(self) -> None:
        if not len(self.units) == len(self.spans) == len(self.not_asked):
            raise ValueError("Each answered unit needs one entry in spans and one in not_asked.")

    def rows(self, rows: Indices) -> "SpanAnswers":
        return SpanAnswers(
            self.units[rows], [self.spans[r] for r in rows], [self.not_asked[r] for r in rows]
        )

    def asked(self, labels: int) -> Mask:
        """Rows by labels."""
        cells = [[label not in left_out for label in range(labels)] for left_out in self.not_asked]
        return np.array(cells, dtype=np.bool_).reshape(len(self.units), labels)

    def counted(self) -> list[list[Marked]]:
        """Each row's spans in order, without those of a label that the row says nothing about."""
        return [
            sorted(span for span in spans if span[2] not in left_out)
            for spans, left_out in zip(self.spans, self.not_asked, strict=True)
        ]

    def check(self, texts: Sequence[str], labels: int) -> None:
        for unit, spans in zip(self.units, self.spans, strict=True):
            for start, end, label in spans:
                if not (0 <= start < end <= len(texts[unit]) and 0 <= label < labels):
                    raise ValueError(
                        f"The span {(start, end, label)} does not fit unit {unit}, which has "
                        f"{len(texts[unit])} characters, and {labels} labels."
                    )


@dataclass(frozen=True)
class SpanReference:
    """A unit has one row per annotator while its dispute is open; its weight is shared by them."""

    answers: SpanAnswers
    weights: NDArray[np.floating]
