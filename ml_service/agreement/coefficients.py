"""Kappas and alphas. Each is one minus observed over expected disagreement."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ml_service.agreement.distances import Distances, Points
from ml_service.agreement.intervals import (
    MIN_DOCUMENTS,
    Figure,
    Fit,
    Floats,
    Mask,
    Result,
    count_true,
    effective_count,
    share_of_documents,
    sums,
    too_few,
)
from ml_service.agreement.pairs import Pairs
from ml_service.data import Indices

NO_OVERLAP = "no overlap: no unit has answers from two annotators"
NO_VARIATION = "no variation: every answer was the same, so 100% observed agreement is also chance"
POOLED = (
    "pooled over the pairs of annotators, as Fleiss' kappa is, where some have too few documents "
    "in common for a figure of their own"
)

_ZERO = 1e-12


@dataclass(frozen=True)
class _Support:
    """What the data can bear, whichever coefficient is asked for."""

    per_unit: float
    chance: float
    documents: float
    evidence: int
    thin: str | None

    def variance(self, kappa: float) -> float:
        """For two interchangeable annotators (Bloch and Kraemer, 1989)."""
        k = min(max(kappa, 0.0), 1.0)
        return self.per_unit * (1 - k) * ((1 - k) * (1 - 2 * k) + k * (2 - k) / self.chance)


class _Cells:
    """Pairs that are alike share a cell: the same two categories, from the same group."""

    def __init__(self, groups: Indices | int, first: Indices, second: Indices, size: int) -> None:
        codes = (groups * size + first) * size + second
        if codes.max(initial=0) > 4 * len(codes):
            cells, self.of_pair = np.unique(codes, return_inverse=True)
        else:
            used = np.bincount(codes) > 0
            cells = np.flatnonzero(used)
            self.of_pair = codes if used.all() else (np.cumsum(used) - 1)[codes]
        rest, self.b = np.divmod(cells, size)
        group, self.a = np.divmod(rest, size)
        self.group = np.cumsum(np.diff(group, prepend=-1) > 0) - 1


class Comparison:
    """The categories that the two people of each pair gave."""

    def __init__(self, pairs: Pairs, first: Indices, second: Indices, categories: int) -> None:
        self.pairs, self.first, self.second, self.categories = pairs, first, second, categories
        self._cells = _Cells(0, first, second, categories)
        self._cell, self._a, self._b = self._cells.of_pair, self._cells.a, self._cells.b
        # The last one is kept, because it also stands in for Cohen's kappa.
        self._fleiss: tuple[Distances, Fit] | None = None

    def alpha(self, distances: Distances) -> Result:
        """Krippendorff (2011). Chance draws from the answers without replacement."""
        if undefined := self._undefined:
            return replace(undefined, observed=0, expected=0) if len(self.pairs) else undefined
        weight = self.pairs.answer_weight
        return self._pooled(distances, weight, 1 - 1 / float(weight.sum()))

    def fleiss(self, distances: Distances) -> Result:
        """Fleiss (1971). Where units have different numbers of answers, each unit counts once."""
        if undefined := self._undefined:
            return undefined
        if self._fleiss is None or self._fleiss[0] is not distances:
            self._fleiss = distances, self._pooled(distances, self.pairs.unit_weight, 1)
        return _as_agreement(self._fleiss[1])

    def cohen(self, points: Points) -> Result:
        """Cohen (1960, 1968) for each team, and the plain mean of these (Light, 1971)."""
        if undefined := self._undefined:
            return undefined
        if self._too_sparse:
            return replace(self.fleiss(points), method=POOLED)
        cells, shares, totals = self._teams
        team, distance = cells.group, points.between(cells.a, cells.b)
        observed = sums(team, shares * distance)
        of_first = points.from_colleague(team, cells.a, cells.b, shares)
        of_second = points.from_colleague(team, cells.b, cells.a, shares)
        expected = np.bincount(team, shares * of_first)
        defined = expected > _ZERO
        if not defined.any():
            return Figure(None, n=self.pairs.units, reason=NO_VARIATION, observed=1, expected=1)
        divisor = np.where(defined, expected, np.inf)
        ratios, count = observed / divisor, int(defined.sum())
        chance = of_first + of_second - expected[team]
        scale = 1 / (divisor * totals * count)[team]
        errors = (ratios[team] * chance - distance) * scale
        influence, leverage = (
            self._spread(x, self.pairs.weight, cells) for x in (errors, chance * scale)
        )
        if not self._is_crossed:
            # Each team's kappa is fitted to its own documents, and leans on them that much more.
            teams = np.bincount(
                self._team_documents(defined[team][cells.of_pair])[1], minlength=len(leverage)
            )
            own = leverage * count / np.maximum(teams, 1)
            influence *= np.sqrt(np.maximum(1 - leverage, 0.5) / np.maximum(1 - own, 0.5))
            leverage = own
        terms = observed[defined].mean(), expected[defined].mean()
        fit = self._fit(1 - ratios.sum() / count, influence, leverage, *terms)
        return _as_agreement(fit)

    def pearson(self, values: Floats) -> Result:
        """The mean over the teams, on the value of each category."""
        if undefined := self._undefined:
            return replace(undefined, observed=None, expected=None)
        cells, shares, totals = self._teams
        team = cells.group
        x, y = (v - np.bincount(team, shares * v)[team] for v in (values[cells.a], values[cells.b]))
        sx, sy = (np.sqrt(np.bincount(team, shares * v**2)) for v in (x, y))
        defined = (sx > 1e-9) & (sy > 1e-9)
        sparse = self._too_sparse or not (self._is_crossed or defined.all())
        if sparse and isinstance(pooled := self.fleiss(Points(values[:, None])), Fit):
            return replace(pooled, observed=None, expected=None, method=POOLED)
        if not defined.any():
            reason = "no variation: an annotator always gave the same point"
            return Figure(None, n=self.pairs.units, reason=reason)
        x, y = x / np.where(defined, sx, np.inf)[team], y / np.where(defined, sy, np.inf)[team]
        r, count = np.bincount(team, shares * x * y), int(defined.sum())
        errors = (x * y - r[team] * (x**2 + y**2) / 2) / (totals[team] * count)
        influence = self._spread(errors, self.pairs.weight, cells)
        fit = self._fit(min(r.sum() / count, 1), influence, np.zeros_like(influence), 0, 0)
        return replace(fit, observed=None, expected=None)

    def share(self, part: Floats, whole: Floats, none: str = NO_OVERLAP) -> Result:
        """A ratio of sums over the pairs. Both are tables, by the first and the second answer."""
        pairs, counts = self.pairs, whole[self._a, self._b]
        if not counts.any():
            return Figure(None, reason=none if len(pairs) else NO_OVERLAP)
        parts = self._spread(part[self._a, self._b], pairs.unit_weight)
        if (counts == 1).all():
            return share_of_documents(parts, pairs.mass, pairs.units, pairs.effective_units)
        n = pairs.units_with((counts > 0)[self._cell])
        trials = n * pairs.effective_units / pairs.units
        return share_of_documents(parts, self._spread(counts, pairs.unit_weight), n, trials)

    def percent(self) -> Result:
        """The share of pairs that gave the same answer."""
        pairs = self.pairs
        if not len(pairs):
            return Figure(None, reason=NO_OVERLAP)
        same = pairs.by_document(pairs.unit_weight * (self.first == self.second))
        return share_of_documents(same, pairs.mass, pairs.units, pairs.effective_units)

    def counts(self, weight: Floats) -> Floats:
        """How much of the weight each category has."""
        return self._margins(sums(self._cell, weight))

    def _margins(self, cells: Floats) -> Floats:
        first, second = (np.bincount(side, cells, self.categories) for side in (self._a, self._b))
        return np.asarray((first + second) / 2)

    def _pooled(self, distances: Distances, weight: Floats, correction: float) -> Fit:
        total = weight.sum()
        shares = np.bincount(self._cell, weight) / total
        margins = self._margins(shares)
        distance, by_chance = distances.between(self._a, self._b), distances.by_chance(margins)
        observed, expected = float(shares @ distance), float(margins @ by_chance)
        chance = (by_chance[self._a] + by_chance[self._b] - expected) / (expected * total)
        errors = observed / expected * chance - distance / (expected * total)
        return self._fit(
            1 - correction * observed / expected,
            self._spread(errors, weight),
            self._spread(chance, weight),
            observed,
            expected / correction,
        )

    def _fit(
        self, value: float, influence: Floats, leverage: Floats, observed: float, expected: float
    ) -> Fit:
        """`leverage` is each document's share of the expected disagreement."""
        support = self._support
        documents = support.documents
        if self.categories > 2 and influence.any():
            # A few wide disagreements can carry the whole variance (Satterthwaite, 1946).
            documents = min(documents, 2 * effective_count(np.square(influence)))
        return Fit(
            value=float(value),
            n=self.pairs.units,
            influence=influence,
            variance=support.variance,
            documents=documents,
            evidence=support.evidence,
            bias=-float((influence * leverage / np.maximum(1 - leverage, 0.5)).sum()),
            thin=support.thin,
            observed=float(observed),
            expected=float(expected),
        )

    def _spread(self, by_cell: Floats, weight: Floats, cells: _Cells | None = None) -> Floats:
        return self.pairs.by_document(by_cell[(cells or self._cells).of_pair] * weight)

    @cached_property
    def _too_sparse(self) -> bool:
        """A kappa from a few documents is biased low, yet counts as much as any in the mean."""
        if self._is_crossed:
            return False
        teams, _ = self._team_documents((self.first != self._usual) | (self.second != self._usual))
        documents = np.bincount(teams)
        return bool((documents[documents > 0] < MIN_DOCUMENTS).any())

    def _team_documents(self, pairs: Mask) -> tuple[Indices, Indices]:
        """Each team and document that have one of these pairs."""
        rows, size = np.flatnonzero(pairs), self.pairs.document_count
        seen = np.sort(self.pairs.team[rows] * size + self.pairs.document[rows])
        seen = seen[np.diff(seen, prepend=-1) > 0]
        return seen // size, seen % size

    @cached_property
    def _is_crossed(self) -> bool:
        """Every team has answered every unit."""
        shared = self.pairs.team_units
        return bool((shared[shared > 0] == self.pairs.units).all())

    @cached_property
    def _teams(self) -> tuple[_Cells, Floats, Floats]:
        """The cells team by team, each one's share of its team's weight, and that weight."""
        cells = self._cells
        if len(self.pairs.people) > 1:
            cells = _Cells(self.pairs.team, self.first, self.second, self.categories)
        weights = sums(cells.of_pair, self.pairs.weight)
        totals = sums(cells.group, weights)
        return cells, weights / totals[cells.group], totals

    @cached_property
    def _shares(self) -> Floats:
        return np.asarray(self.counts(self.pairs.unit_weight) / self.pairs.mass.sum())

    @cached_property
    def _usual(self) -> int:
        return int(self._shares.argmax())

    @cached_property
    def _undefined(self) -> Figure | None:
        if not len(self.pairs):
            return Figure(None, reason=NO_OVERLAP)
        if count_true(self._shares > 0) == 1:
            return Figure(None, n=self.pairs.units, reason=NO_VARIATION, observed=1, expected=1)
        return None

    @cached_property
    def _support(self) -> _Support:
        pairs, usual = self.pairs, self._usual
        unusual = self._spread((self._a != usual) / 2 + (self._b != usual) / 2, pairs.unit_weight)
        rate, total = 1 - self._shares[usual], pairs.mass.sum()
        # The sample is worth as many independent units as it is for estimating how often the
        # commonest answer is given, and never more than its weights allow.
        per_unit = np.square(unusual - rate * pairs.mass).sum() / total**2 / (rate * (1 - rate))
        same, holding = self.first == self.second, count_true(unusual > 0)
        agreed = pairs.documents_with(same & (self.first != usual))
        what = "an answer other than the commonest occurs in"
        return _Support(
            per_unit=float(max(per_unit, 1 / pairs.effective_units)),
            chance=float(1 - np.square(self._shares).sum()),
            documents=effective_count(unusual),
            evidence=min(pairs.documents_with(~same), agreed),
            thin=too_few(holding, what) if holding < MIN_DOCUMENTS else None,
        )


def _as_agreement(fit: Fit) -> Fit:
    assert fit.observed is not None and fit.expected is not None
    return replace(fit, observed=1 - fit.observed, expected=1 - fit.expected)
