"""The inputs that every part of the package shares."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ml_service.answers import Verdict

YES, NO, NOT_ASKED = 1, 0, -1

Indices = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]
Targets = NDArray[np.int8]
"""Answers by labels, each cell YES, NO or NOT_ASKED."""


@dataclass(frozen=True)
class Corpus:
    """Units in reading order; those of one document are adjacent."""

    texts: Sequence[str]
    documents: Indices


@dataclass(frozen=True)
class LabelTree:
    """Moves and steps together. A label's position is its column in every matrix."""

    names: tuple[str, ...]
    parents: tuple[int | None, ...]
    multiple: bool
    descriptions: tuple[str, ...] = ()
    """Each label's definition and examples, where the schema has any."""


@dataclass(frozen=True)
class Answers:
    """Row i of `targets` is about unit `units[i]` of a corpus."""

    units: Indices
    targets: Targets

    def only(self, rows: Mask | Indices) -> "Answers":
        return Answers(self.units[rows], self.targets[rows])


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, or the reason why there is none."""

    value: float | None
    low: float | None = None
    high: float | None = None
    n: int = 0
    reason: str | None = None


def to_targets(verdicts: Sequence[Verdict], labels: Sequence[int]) -> Targets:
    """One row per verdict, one column per entry of `labels`."""
    distinct: dict[Verdict, int] = {}
    rows = [distinct.setdefault(verdict, len(distinct)) for verdict in verdicts]
    columns = {label: column for column, label in enumerate(labels)}
    table = np.full((len(distinct), len(labels)), NO, dtype=np.int8)
    for verdict, row in distinct.items():
        table[row, [columns[label] for label in verdict.unknown if label in columns]] = NOT_ASKED
        table[row, [columns[label] for label in verdict.yes if label in columns]] = YES
    return table[np.array(rows, dtype=np.int64)]
