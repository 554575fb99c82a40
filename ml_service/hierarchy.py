"""A label tree as arrays, and the rules that keep steps consistent with their moves."""

import numpy as np

from ml_service.data import Floats, LabelTree, Mask


class Hierarchy:
    def __init__(self, tree: LabelTree) -> None:
        self.multiple = tree.multiple
        columns = np.arange(len(tree.names))
        self.move_of = np.array(
            [label if move is None else move for label, move in enumerate(tree.parents)],
            dtype=np.int64,
        )
        """Each label's move; a move's is itself."""
        self.has_steps: Mask = np.isin(columns, self.move_of[self.move_of != columns])
        self.finest = np.flatnonzero(~self.has_steps)
        """The steps, and the moves that have none."""
        self.paths: Mask = (self.finest[:, None] == columns) | (
            self.move_of[self.finest, None] == columns
        )
        """Finest labels by all labels: true for the label itself and for its move."""

    def with_moves(self, chosen: Mask) -> Mask:
        implied: Mask = chosen[:, self.finest].astype(np.float32) @ self.paths > 0
        return chosen | implied

    def top(self, probabilities: Floats) -> Mask:
        """The likeliest finest label of each unit, with its move."""
        if not len(self.finest):
            return np.zeros(probabilities.shape, dtype=np.bool_)
        top: Mask = self.paths[probabilities[:, self.finest].argmax(axis=1)]
        return top

    def moves_given_alone(self, yes: Mask) -> Mask:
        """The moves that are marked in `yes` while they have steps and none of those is."""
        return yes & ~self.with_moves(yes & ~self.has_steps)
