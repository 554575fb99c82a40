"""What a frozen model would code, in the random order in which it is checked."""

import io
from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from ml_service.data import Indices, Mask

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class Proposals:
    """One row for each label of a unit's best guess, its moves included."""

    units: Indices
    labels: Indices
    """Columns of the model's tree."""
    scores: Scores
    known: Mask
    """The unit is one of the reference sample, answered before the model was frozen."""
    confirmed: Scores
    """For a known one, the share of its annotators who gave the label at that time. NaN if they
    were not asked, or gave its move alone."""
    checkable: Mask
    """False where nobody may be shown a suggestion, or the model has learned from a check."""
    pool: Indices
    """Every unit that may be coded, with a proposal or without."""
    reference: Indices
    """The units of the reference sample, likewise."""
    taught: Indices
    """For each label, the units that have it and that people answered outside the sample."""

    def without(self, rows: Mask) -> "Proposals":
        """These have been picked out since. What is left is still in random order."""
        taught = self.taught + np.bincount(self.labels[rows], minlength=len(self.taught))
        return replace(self, checkable=self.checkable & ~rows, taught=taught)

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, **vars(self))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> "Proposals":
        arrays = np.load(io.BytesIO(content))
        return cls(*(arrays[field.name] for field in fields(cls)))


def checking_order(strata: Indices, sizes: Indices, known: Mask, seed: int) -> Indices:
    """Places in these arrays, any first few of which are a random sample of all.

    `sizes` is that of each unit's stratum. A stratum's reference units come first, in the order
    given, since their answers are there already. Strata take turns in proportion to their size,
    so one that the reference sample has not reached yet gets its share of checks.
    """
    random = np.random.default_rng(seed)
    within = np.where(known, np.arange(len(known)) - len(known), random.random(len(known)))
    turns = np.empty(len(known))
    for stratum in np.unique(strata):
        rows = np.flatnonzero(strata == stratum)
        turns[rows[np.argsort(within[rows])]] = np.arange(len(rows)) + random.random()
    return np.argsort(turns / sizes, kind="stable")


def passing(labels: Indices, scores: Scores, thresholds: dict[int, float]) -> Mask:
    """The proposals that reach their label's threshold. A label without one is never coded."""
    table = np.full(labels.max(initial=0) + 1, np.inf, dtype=np.float32)
    for label, threshold in thresholds.items():
        table[label : label + 1] = threshold
    return np.asarray(scores >= table[labels])
