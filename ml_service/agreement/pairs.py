"""Every pair of answers that two people gave to one unit. All figures are sums over these."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ml_service.agreement.intervals import Floats, Mask, count_true, effective_count, sums
from ml_service.data import Indices
from ml_service.folds import groups_of

MOST_PAIRS = 10_000_000


class TooManyPairs(ValueError):
    pass


@dataclass(frozen=True)
class Ratings:
    """Who answered what: one entry for each answer, and one answer for each person and unit."""

    units: Indices
    """Numbered in reading order."""
    annotators: Indices
    documents: Indices
    weights: Floats | None = None
    """How many of the corpus's units the answer's unit stands for."""


@dataclass(frozen=True)
class Pairs:
    first: Indices
    second: Indices
    """Entries of the ratings. The first has the lower annotator."""
    team: Indices
    people: Indices
    """The two annotators of each team."""
    unit: Indices
    document: Indices
    document_count: int
    weight: Floats

    @classmethod
    def of(cls, ratings: Ratings) -> "Pairs":
        order = np.lexsort((ratings.annotators, ratings.units))
        _, starts, sizes = np.unique(ratings.units[order], return_index=True, return_counts=True)
        if (count := int((sizes * (sizes - 1) // 2).sum())) > MOST_PAIRS:
            raise TooManyPairs(
                f"These answers make {count:,} pairs to compare, and the limit is {MOST_PAIRS:,}."
            )
        later = np.repeat(starts + sizes, sizes) - np.arange(len(order)) - 1
        left = np.repeat(np.arange(len(order)), later)
        right = left + 1 + np.arange(count) - np.repeat(np.cumsum(later) - later, later)
        first, second = order[left], order[right]

        names, who = np.unique(ratings.annotators, return_inverse=True)
        teams, team = np.unique(who[first] * len(names) + who[second], return_inverse=True)
        _, rows, unit = np.unique(ratings.units[first], return_index=True, return_inverse=True)
        document = groups_of(np.arange(len(rows)), ratings.documents[first[rows]])
        return cls(
            *(first, second, team, names[np.stack(np.divmod(teams, max(len(names), 1)), axis=1)]),
            *(unit, document[unit], int(document.max(initial=-1)) + 1),
            np.ones(count) if ratings.weights is None else ratings.weights[first],
        )

    def __len__(self) -> int:
        return len(self.first)

    def keep(self, which: Mask | Indices) -> "Pairs":
        names = ("first", "second", "team", "unit", "document", "weight")
        return replace(self, **{name: getattr(self, name)[which] for name in names})

    def among(self, answers: Mask) -> "Pairs":
        both = answers[self.first] & answers[self.second]
        return self if both.all() else self.keep(np.flatnonzero(both))

    def of_person(self, annotator: int) -> "Pairs":
        """As one team, in which they are first and all their colleagues second."""
        own = self.keep(np.flatnonzero((self.people == annotator).any(axis=1)[self.team]))
        leads = self.people[own.team, 0] == annotator
        # Numbered anew, so that one of many people is not summed over everyone's documents.
        documents, document = np.unique(own.document, return_inverse=True)
        return replace(
            own,
            document=document,
            document_count=len(documents),
            first=np.where(leads, own.first, own.second),
            second=np.where(leads, own.second, own.first),
            team=np.zeros_like(own.team),
            people=np.array([[annotator, -1]]),
        )

    def by_document(self, values: Floats) -> Floats:
        return sums(self.document, values, self.document_count)

    def documents_with(self, pairs: Mask) -> int:
        found = np.zeros(self.document_count, dtype=np.bool_)
        found[self.document[pairs]] = True
        return count_true(found)

    def units_with(self, pairs: Mask) -> int:
        """A unit's pairs are adjacent."""
        return count_true(np.diff(self.unit[pairs], prepend=-1) != 0)

    @cached_property
    def units(self) -> int:
        return self.units_with(np.ones(len(self), dtype=np.bool_))

    @cached_property
    def unit_weight(self) -> Floats:
        """Each unit counts once, however many people answered it."""
        return np.asarray(self.weight / self._in_unit)

    @cached_property
    def answer_weight(self) -> Floats:
        """Each answer counts once, and the weights add up to the number of answers."""
        answers = (1 + np.sqrt(1 + 8 * self._in_unit)) / 2
        weight = self.unit_weight * answers
        return np.asarray(weight * (answers / self._in_unit).sum() / weight.sum())

    @cached_property
    def mass(self) -> Floats:
        return self.by_document(self.unit_weight)

    @cached_property
    def effective_units(self) -> float:
        return effective_count(sums(self.unit, self.unit_weight))

    @cached_property
    def team_units(self) -> Indices:
        return np.bincount(self.team, minlength=len(self.people))

    @cached_property
    def _in_unit(self) -> Indices:
        return np.bincount(self.unit)[self.unit]
