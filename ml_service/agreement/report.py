"""Every figure about one layer's answers, for the pages and the command line alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ml_service.agreement.intervals import Figure, figure
from ml_service.agreement.labels import COEFFICIENTS, ByLabel, Codes, Coefficients, LabelFigures
from ml_service.agreement.pairs import Pairs, Ratings
from ml_service.agreement.whole import ScaleFigures, WholeAnswers, scale_figures, scale_values
from ml_service.data import NO

Level = Literal["nominal", "ordinal", "interval"]

_FLAT = Figure(None, reason="the schema has one level, which is reported as the fine one")


@dataclass(frozen=True)
class LevelFigures(Coefficients):
    """Whole answers. Where these have several labels, the kappas are pooled over the labels and
    alpha has the MASI distance."""

    percent: Figure
    distance: str
    """Alpha's."""
    mean: Coefficients
    """Over the level's labels."""


@dataclass(frozen=True)
class TeamFigures:
    first: int
    second: int
    cohen: Figure
    percent: Figure


@dataclass(frozen=True)
class Confusion:
    first: int
    second: int
    pairs: int
    """Pairs of answers in which one person gave the first label, and the other the second."""


class Report:
    """Works out what is asked of it. A level above nominal takes the labels as a scale."""

    def __init__(self, ratings: Ratings, codes: Codes, level: Level = "nominal") -> None:
        self.pairs, self.codes, self.level = Pairs.of(ratings), codes, level
        self.by_label = ByLabel(self.pairs, codes)

    @cached_property
    def labels(self) -> list[LabelFigures]:
        return [self.by_label.figures(label) for label in range(len(self.codes.tree.names))]

    @cached_property
    def whole(self) -> WholeAnswers:
        return WholeAnswers(self.pairs, self.codes, self.codes.finest)

    @cached_property
    def fine(self) -> LevelFigures:
        if self.scale:
            alpha = self.scale.ordinal if self.level == "ordinal" else self.scale.interval
            return self._level(self.whole, self.codes.finest, alpha, self.level)
        return self._of_sets(self.whole, self.codes.finest)

    @cached_property
    def coarse(self) -> LevelFigures:
        if (moves := self.codes.moves) == self.codes.finest:
            none = Coefficients(_FLAT, _FLAT, _FLAT)
            return LevelFigures(**vars(none), percent=_FLAT, distance="nominal", mean=none)
        return self._of_sets(WholeAnswers(self.pairs, self.codes, moves), moves)

    @cached_property
    def scale(self) -> ScaleFigures | None:
        if self.level == "nominal":
            return None
        return scale_figures(self.pairs, self.codes, scale_values(self.codes.tree.names))

    def teams(self, annotators: Sequence[int]) -> list[TeamFigures]:
        """Each two of these who have units in common, on whole answers at the fine level."""
        pairs = self.whole.pairs
        wanted = np.isin(pairs.people, annotators).all(axis=1) & (pairs.team_units > 0)
        return [
            TeamFigures(first, second, *self.whole.of(pairs.keep(pairs.team == team)))
            for team in np.flatnonzero(wanted)
            for first, second in [pairs.people[team].tolist()]
        ]

    def with_the_others(self, annotator: int) -> Figure:
        """Cohen's kappa between them and all their colleagues, taken as one."""
        return self.whole.of(self.whole.pairs.of_person(annotator))[0]

    def confusions(self, most: int) -> list[Confusion]:
        codes, size = self.codes, len(self.codes.table)
        first, second = codes.rows[self.pairs.first], codes.rows[self.pairs.second]
        kinds, counts = np.unique((first * size + second)[first != second], return_counts=True)
        a, b = np.divmod(kinds, max(size, 1))
        no = codes.table == NO
        only_a, only_b = codes.as_given[a] & no[b], codes.as_given[b] & no[a]
        table = (only_a.T * counts.astype(np.float32)) @ only_b.astype(np.float32)
        table = np.triu(table + table.T, k=1)
        order = np.argsort(-table, axis=None, kind="stable")[:most]
        return [
            Confusion(int(row), int(column), int(table[row, column]))
            for row, column in zip(*np.unravel_index(order, table.shape), strict=True)
            if table[row, column]
        ]

    def _of_sets(self, whole: WholeAnswers, labels: list[int]) -> LevelFigures:
        return self._level(whole, labels, whole.alpha(), "masi" if whole.multiple else "nominal")

    def _level(
        self, whole: WholeAnswers, labels: list[int], alpha: Figure, distance: str
    ) -> LevelFigures:
        return LevelFigures(
            cohen=figure(whole.compared.cohen(whole.points)),
            fleiss=figure(whole.compared.fleiss(whole.points)),
            alpha=alpha,
            percent=figure(whole.compared.percent()),
            distance=distance,
            mean=Coefficients(*(self.by_label.mean(labels, name) for name in COEFFICIENTS)),
        )
