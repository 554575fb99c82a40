"""Agreement on whole answers: all of a unit's moves, or all of its steps, together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ml_service.agreement import distances
from ml_service.agreement.coefficients import Comparison
from ml_service.agreement.intervals import Figure, Mask, figure
from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Pairs
from ml_service.data import NOT_ASKED, YES


@dataclass(frozen=True)
class ScaleFigures:
    nominal: Figure
    ordinal: Figure
    interval: Figure
    """These three are Krippendorff's alpha."""
    linear: Figure
    quadratic: Figure
    """These two are weighted kappa."""
    pearson: Figure


class WholeAnswers:
    """Each distinct set of `labels` is a category."""

    def __init__(self, pairs: Pairs, codes: Codes, labels: Sequence[int]) -> None:
        # A move that was given alone leaves the answer at the level of steps missing.
        moves = [m for m in {codes.tree.parents[label] for label in labels} if m is not None]
        unknown = codes.table[:, labels] == NOT_ASKED
        silent = unknown.all(axis=1) & unknown.any(axis=1)
        usable = ~codes.as_given[:, moves].any(axis=1) & ~silent
        self.pairs = pairs.among(usable[codes.rows])
        self.codes, self._unknown = codes, unknown
        self._yes: Mask = (codes.table[:, labels] == YES) & usable[:, None]
        self.compared, self.sets = self._compare(self.pairs)
        self.multiple = bool((self.sets.sum(axis=1) > 1).any())

    def _compare(self, pairs: Pairs) -> tuple[Comparison, Mask]:
        """Two answers are compared on the labels that both people were asked about."""
        first, second = self.codes.rows[pairs.first], self.codes.rows[pairs.second]
        rows, places = np.unique(np.append(first, second), return_inverse=True)
        yes, unknown = self._yes[rows], self._unknown[rows]
        question = _distinct(unknown)[1][places]
        colleague = np.roll(np.arange(len(places)), len(pairs))
        mixed = np.flatnonzero(question != question[colleague])
        trimmed = yes[places[mixed]] & ~unknown[places[colleague[mixed]]]
        places[mixed] = len(rows) + np.arange(len(mixed))
        sets, category = _distinct(np.concatenate([yes, trimmed]))
        a, b = np.split(category[places], 2)
        return Comparison(pairs, a, b, len(sets)), sets

    def _points(self, sets: Mask) -> distances.Points:
        return distances.by_label(sets) if self.multiple else distances.nominal(len(sets))

    @cached_property
    def points(self) -> distances.Points:
        return self._points(self.sets)

    def alpha(self) -> Figure:
        return figure(self.compared.alpha(distances.Masi(self.sets)))

    def of(self, pairs: Pairs) -> tuple[Figure, Figure]:
        """Cohen's kappa and percent agreement in some of `self.pairs`."""
        compared, sets = self._compare(pairs)
        return figure(compared.cohen(self._points(sets))), figure(compared.percent())


def scale_figures(pairs: Pairs, codes: Codes, values: Sequence[float]) -> ScaleFigures:
    """The labels are the scale's points in order, and `values` their numbers."""
    yes = codes.table == YES
    pairs = pairs.among((yes.sum(axis=1) == 1)[codes.rows])
    point, count = (yes @ np.arange(len(values)))[codes.rows], len(values)
    compared = Comparison(pairs, point[pairs.first], point[pairs.second], count)
    counts = compared.counts(pairs.answer_weight) if len(pairs) else np.zeros(count)
    return ScaleFigures(
        nominal=figure(compared.alpha(distances.nominal(count))),
        ordinal=figure(compared.alpha(distances.ordinal(counts))),
        interval=figure(compared.alpha(distances.interval(values))),
        linear=figure(compared.cohen(distances.linear_weights(values))),
        quadratic=figure(compared.cohen(distances.quadratic_weights(values))),
        pearson=figure(compared.pearson(np.array(values, dtype=np.float64))),
    )


def scale_values(names: Sequence[str]) -> list[float]:
    """The points' own numbers if they all are different numbers, and else their places."""
    numbers = [number for name in names if (number := as_number(name)) is not None]
    return numbers if len(set(numbers)) == len(names) else [float(i) for i in range(len(names))]


def as_number(name: str) -> float | None:
    try:
        number = float(name.replace("−", "-").replace(",", "."))
    except ValueError:
        return None
    # Fourth powers must stay finite.
    return number if abs(number) < 1e50 else None


def _distinct(rows: Mask) -> tuple[Mask, np.ndarray]:
    packed = np.ascontiguousarray(np.packbits(np.pad(rows, ((0, 0), (0, 1))), axis=1))
    keys = packed.view(f"V{packed.shape[1]}").ravel()
    _, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
    return rows[first], inverse
