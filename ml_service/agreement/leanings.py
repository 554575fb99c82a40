"""The labels that one annotator gives more often than colleagues do, or less often."""

from dataclasses import dataclass

import numpy as np

from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Pairs
from ml_service.data import NO, YES

STANDARD_ERRORS = 3
"""More than the usual two, because every label is tested."""


@dataclass(frozen=True)
class Leaning:
    label: int
    own: float
    others: float
    """How often each side gave the label, on the units that both answered."""


def leanings(pairs: Pairs, codes: Codes, annotator: int) -> list[Leaning]:
    """The clearest first. A paired test, with documents as the cases."""
    shared = pairs.of_person(annotator)
    own, others = codes.table[codes.rows[shared.first]], codes.table[codes.rows[shared.second]]
    weight = shared.unit_weight / shared.weight
    more, fewer = (own == YES) & (others == NO), (own == NO) & (others == YES)
    sizes = shared.by_document(weight) / (weight.sum() or 1)
    freedom = max(len(sizes) - 1, 1)
    # From the normal distribution to Student's.
    widening = 1 + (STANDARD_ERRORS**2 + 1) / (4 * freedom)
    found = []
    for label in np.flatnonzero((more | fewer).sum(axis=0) > STANDARD_ERRORS**2):
        difference = shared.by_document(weight * (1.0 * more[:, label] - fewer[:, label]))
        spread = np.square(difference - difference.sum() * sizes).sum() * len(sizes) / freedom
        # Never less than if the units were independent.
        alone = np.square(weight[more[:, label] | fewer[:, label]]).sum()
        error = np.sqrt(max(spread, alone / widening**2))
        if abs(difference.sum()) > STANDARD_ERRORS * widening * error:
            both = (own[:, label] == YES) & (others[:, label] == YES)
            sides = (float(weight[both | side[:, label]].sum()) for side in (more, fewer))
            found.append((-abs(difference.sum()) / error, Leaning(int(label), *sides)))
    return [leaning for _, leaning in sorted(found, key=lambda each: each[0])]
