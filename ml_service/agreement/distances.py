"""How far apart two answers are. Answers are numbered categories here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ml_service.agreement.intervals import Floats, Mask
from ml_service.data import Indices

_BLOCK = 2_000_000


class Distances(Protocol):
    def between(self, first: Indices, second: Indices) -> Floats: ...

    def by_chance(self, shares: Floats) -> Floats:
        """Each category's mean distance from answers drawn with these shares."""


@dataclass(frozen=True)
class Points:
    """Each category is a point, and distance is the square of the straight line's length."""

    places: Floats

    def between(self, first: Indices, second: Indices) -> Floats:
        found, apart = np.zeros(len(first)), np.flatnonzero(first != second)
        for part in np.array_split(apart, len(apart) * self.places.shape[1] // _BLOCK + 1):
            found[part] = np.square(self.places[first[part]] - self.places[second[part]]).sum(1)
        return found

    def by_chance(self, shares: Floats) -> Floats:
        norms = np.square(self.places).sum(axis=1)
        return np.asarray(norms - 2 * self.places @ (shares @ self.places) + shares @ norms)

    def from_colleague(self, team: Indices, own: Indices, other: Indices, shares: Floats) -> Floats:
        """The mean distance of each `own` from the `other` answers of its team, which have these
        shares. Teams are numbered from 0, and in order."""
        size = len(self.places)
        kinds, kind = np.unique(team * size + other, return_inverse=True)
        places, weights = self.places[kinds % size], np.bincount(kind, shares)
        starts = np.flatnonzero(np.diff(kinds // size, prepend=-1))
        means = np.add.reduceat(places * weights[:, None], starts)
        norms = np.add.reduceat(np.square(places).sum(axis=1) * weights, starts)
        kinds, kind = np.unique(team * size + own, return_inverse=True)
        places, teams = self.places[kinds % size], kinds // size
        return np.asarray((places * (places - 2 * means[teams])).sum(axis=1) + norms[teams])[kind]


def nominal(count: int) -> Points:
    return Points(np.eye(count) / np.sqrt(2))


def by_label(sets: Mask) -> Points:
    """The share of labels on which two sets differ, which pools kappa over the labels (De Vries
    and others, 2008)."""
    return Points(sets / np.sqrt(sets.shape[1]))


def interval(values: Sequence[float] | Floats) -> Points:
    """From the lowest point: sums of squares lose small differences between large values."""
    places = np.array(values, dtype=np.float64)
    return Points((places - places.min(initial=np.inf))[:, None])


def ordinal(counts: Floats) -> Points:
    """Krippendorff's metric is the interval one on the points' middle ranks."""
    return interval(np.cumsum(counts) - counts / 2)


def linear_weights(values: Sequence[float]) -> Points:
    """By the points' values, so that it does not matter whether an unused point is listed."""
    places = _from_0_to_1(values)
    steps = np.sort(places)
    return Points(np.where(places[:, None] > steps[:-1], np.sqrt(np.diff(steps)), 0))


def quadratic_weights(values: Sequence[float]) -> Points:
    return interval(_from_0_to_1(values))


def _from_0_to_1(values: Sequence[float]) -> Floats:
    places = interval(values).places[:, 0]
    return np.asarray(places / (places.max(initial=0) or 1))


class Masi:
    """Between distinct sets of labels (Passonneau, 2006). Two empty sets agree."""

    def __init__(self, sets: Mask) -> None:
        self.sets, self.sizes = sets, sets.sum(axis=1).astype(np.float64)

    def between(self, first: Indices, second: Indices) -> Floats:
        found, apart = np.zeros(len(first)), np.flatnonzero(first != second)
        a, b = first[apart], second[apart]
        common = (self.sets[a] & self.sets[b]).sum(axis=1)
        found[apart] = 1 - common * _per_common_label(common, self.sizes[a], self.sizes[b])
        return found

    def by_chance(self, shares: Floats) -> Floats:
        """Label by label, since sets that have none in common add nothing."""
        alike = np.where(self.sizes == 0, shares, 0)
        for having in self.sets.T:
            rows = np.flatnonzero(having)
            members, sizes = self.sets[rows].astype(np.float32), self.sizes[rows]
            for part in np.array_split(np.arange(len(rows)), len(rows) ** 2 // _BLOCK + 1):
                common = (members[part] @ members.T).astype(np.float64)
                credit = _per_common_label(common, sizes[part, None], sizes)
                alike[rows[part]] += credit @ shares[rows]
        return 1 - alike


def _per_common_label(common: Floats, first: Floats, second: Floats) -> Floats:
    """Jaccard's index counts fully for equal sets, 2/3 for a subset, and 1/3 otherwise."""
    thirds = 1.0 + (common == first) + (common == second)
    return np.asarray(thirds / (3 * (first + second - common)))
