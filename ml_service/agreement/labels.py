"""Agreement on each label, as a yes or no for every unit."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ml_service.agreement.coefficients import Comparison
from ml_service.agreement.distances import interval
from ml_service.agreement.intervals import Figure, Fit, Mask, Result, figure, mean_of
from ml_service.agreement.pairs import Pairs
from ml_service.data import NOT_ASKED, YES, Indices, LabelTree, Targets

COEFFICIENTS = ("cohen", "fleiss", "alpha")
ENOUGH_DOCUMENTS = 20
"""A label that was given in this many has enough data, however rarely it was withheld."""

_YES_OR_NO = interval([0, 1])
_YESES = np.array([[0, 0.5], [0.5, 1]])
_BOTH = np.array([[0, 0], [0, 1.0]])


@dataclass(frozen=True)
class Codes:
    """What each answer of some ratings says: answer i is row `rows[i]` of `table`."""

    table: Targets
    rows: Indices
    tree: LabelTree

    @cached_property
    def moves(self) -> list[int]:
        return [label for label, move in enumerate(self.tree.parents) if move is None]

    @cached_property
    def finest(self) -> list[int]:
        """The steps, and the moves that have none."""
        having_steps = set(self.tree.parents)
        return [label for label in range(len(self.tree.parents)) if label not in having_steps]

    @cached_property
    def as_given(self) -> Mask:
        """Like `table`: the yeses, without the moves that a step implies."""
        yes = self.table == YES
        given: Mask = yes.copy()
        for step, move in enumerate(self.tree.parents):
            if move is not None:
                given[:, move] &= ~yes[:, step]
        return given


@dataclass(frozen=True)
class Coefficients:
    cohen: Figure
    fleiss: Figure
    alpha: Figure


@dataclass(frozen=True)
class LabelFigures(Coefficients):
    percent: Figure
    positive: Figure
    """Of one person's yeses, the share to which the other also said yes."""
    prevalence: Figure
    positives: int
    """Units on which anyone gave the label."""
    disagreements: int
    given_move: Coefficients | None
    """For a step: among the answers that have its move."""


class ByLabel:
    def __init__(self, pairs: Pairs, codes: Codes) -> None:
        self.pairs, self.codes = pairs, codes
        self._subsets: dict[bytes, tuple[Pairs, Indices, Indices]] = {}
        self._results: dict[tuple[int, str], Result] = {}

    def figures(self, label: int) -> LabelFigures:
        compared = self.comparison(label)
        for name in COEFFICIENTS:
            self._results[label, name] = _coefficient(compared, name)
        given_move = None
        if self.codes.tree.parents[label] is not None:
            within = self.comparison(label, given_move=True)
            given_move = Coefficients(*(figure(_coefficient(within, n)) for n in COEFFICIENTS))
        cohen, fleiss, alpha = (figure(self._results[label, name]) for name in COEFFICIENTS)
        return LabelFigures(
            *(cohen, fleiss, alpha),
            percent=figure(compared.percent()),
            positive=figure(compared.share(_BOTH, _YESES, "nobody gave the label")),
            prevalence=figure(compared.share(_YESES, np.ones((2, 2)))),
            positives=compared.pairs.units_with(compared.first + compared.second > 0),
            disagreements=compared.pairs.units_with(compared.first != compared.second),
            given_move=given_move,
        )

    def mean(self, labels: list[int], name: str) -> Figure:
        for label in labels:
            if (label, name) not in self._results:
                self._results[label, name] = _coefficient(self.comparison(label), name)
        return mean_of([self._results[label, name] for label in labels])

    def comparison(self, label: int, *, given_move: bool = False) -> Comparison:
        table = self.codes.table
        asked = table[:, label] != NOT_ASKED
        if given_move:
            asked &= table[:, self.codes.tree.parents[label]] == YES
        # The steps of a move were nearly always put to the same people.
        if (key := asked.tobytes()) not in self._subsets:
            self._subsets = dict(list(self._subsets.items())[-2:])
            pairs, rows = self.pairs.among(asked[self.codes.rows]), self.codes.rows
            self._subsets[key] = (pairs, rows[pairs.first], rows[pairs.second])
        pairs, first, second = self._subsets[key] = self._subsets.pop(key)
        yes = (table[:, label] == YES).astype(np.int64)
        return Comparison(pairs, yes[first], yes[second], 2)


def _coefficient(compared: Comparison, name: str) -> Result:
    methods = (compared.cohen, compared.fleiss, compared.alpha)
    result = methods[COEFFICIENTS.index(name)](_YES_OR_NO)
    if isinstance(result, Fit) and result.thin:
        with_yes = compared.pairs.documents_with(compared.first + compared.second > 0)
        return replace(result, thin=None) if with_yes >= ENOUGH_DOCUMENTS else result
    return result
