"""The answers of one training run, with their features and their split into folds."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ml_service.blocks import Block
from ml_service.data import NOT_ASKED, YES, Answers, Floats, Indices, LabelTree, Mask
from ml_service.features import Features
from ml_service.folds import deal_folds, groups_of
from ml_service.hierarchy import Hierarchy
from ml_service.linear import Linear, weighted_sum

FOLDS = 5
MAX_COLUMNS = 80_000
"""For each kind of feature. It bounds the memory that the weights take."""
ENOUGH_HELD_OUT = 2000
"""Further folds would cost time and no longer improve the calibration."""


@dataclass(frozen=True)
class Opinion:
    """One way to score labels: learned from all answers, and tried on held-out ones."""

    linear: Linear
    held_out: Floats
    """Scores for the rows `Examples.held_out`, each learned without that row's fold."""


class Examples:
    def __init__(self, features: Features, tree: LabelTree, answers: Answers, seed: int) -> None:
        informative = (answers.targets != NOT_ASKED).any(axis=1)
        self.features, self.tree, self.hierarchy = features, tree, Hierarchy(tree)
        self.seed = seed
        self.units, self.targets = answers.units[informative], answers.targets[informative]
        self.yes: Mask = self.targets == YES
        self.asked: Mask = self.targets != NOT_ASKED
        self.block: Callable[[str], Block] = cache(partial(features.block, rows=self.units))

        count = max(FOLDS, len(self.units) // ENOUGH_HELD_OUT)
        fold_of = deal_folds(groups_of(self.units, features.documents), count, seed)
        self.folds: list[Indices] = []
        for fold in np.unique(fold_of):
            if sum(map(len, self.folds)) < ENOUGH_HELD_OUT:
                self.folds.append(np.flatnonzero(fold_of == fold))
        self.held_out: Indices = np.concatenate([np.arange(0), *self.folds])

    def outside(self, fold: Indices) -> Mask:
        """A column that is true for the rows that train while `fold` is held out."""
        seen = np.ones((len(self.units), 1), dtype=np.bool_)
        seen[fold] = False
        return seen

    def tempered(self, opinion: Opinion) -> Opinion:
        """For scores that grow with the number of examples, roughly as its square root.

        They are calibrated on models that saw fewer answers, so the final one's spread around
        the mean is scaled to match.
        """
        seen = 1 - len(self.held_out) / max(len(self.folds), 1) / max(len(self.units), 1)
        factor = np.array([np.sqrt(max(seen, 0.5))], dtype=np.float32)
        means = opinion.held_out.sum(axis=0) / max(len(self.held_out), 1)
        linear = weighted_sum([opinion.linear], factor, (1 - factor) * means)
        return Opinion(linear, opinion.held_out)

    def scores(self, linear: Linear, rows: Indices) -> Floats:
        return linear.scores(lambda kind: self.block(kind).keep_rows(rows), len(rows))

    def opinion(self, learn: Callable[[Mask, Mask], Linear]) -> Opinion:
        """`learn` is given the cells that say yes and the cells that were asked."""
        linear = learn(self.yes, self.asked)
        held_out = [self.scores(linear, np.arange(0))]
        for fold in self.folds:
            seen = self.outside(fold)
            held_out.append(self.scores(learn(self.yes & seen, self.asked & seen), fold))
        return Opinion(linear, np.concatenate(held_out))

    def compact_block(self, kind: str) -> tuple[Indices, Block]:
        """The columns that the answered units use most, and the block with only those."""
        columns = self.block(kind).used_columns(MAX_COLUMNS)
        return columns, self.block(kind).keep_columns(columns)
