"""Whose answers a model learns each label from."""

from collections.abc import Mapping

import numpy as np

from ml_service.data import NO, NOT_ASKED, YES, Answers, LabelTree
from ml_service.hierarchy import Hierarchy


def hybrid(
    final: Answers, own: Mapping[int, Answers], teachers: Mapping[int, int], tree: LabelTree
) -> Answers:
    """The final labels, with each finest label in `teachers` as that annotator gave it.

    `own` has each annotator's answers, all to units of `final`. A move follows its steps.
    """
    hierarchy, targets = Hierarchy(tree), final.targets.copy()
    order = np.argsort(final.units)
    for label, teacher in teachers.items():
        theirs = own[teacher]
        rows = order[np.searchsorted(final.units, theirs.units, sorter=order)]
        targets[:, label] = NOT_ASKED
        targets[rows, label] = theirs.targets[:, label]

    alone = hierarchy.moves_given_alone(final.targets == YES)
    for move in {int(hierarchy.move_of[label]) for label in teachers} - teachers.keys():
        steps = targets[:, (hierarchy.move_of == move) & ~hierarchy.has_steps]
        ruled_out = (steps == NO).all(axis=1) | (final.targets[:, move] == NO)
        targets[:, move] = np.where(ruled_out, NO, NOT_ASKED)
        targets[(steps == YES).any(axis=1) | alone[:, move], move] = YES
    # Two teachers who each chose the other's label have not said that no label applies.
    anyone = np.concatenate(
        [np.arange(0), *(a.units[(a.targets == YES).any(1)] for a in own.values())]
    )
    lost = np.isin(final.units, anyone) & ~(targets == YES).any(axis=1)
    targets[lost & (not tree.multiple)] = NOT_ASKED
    return Answers(final.units, targets)
