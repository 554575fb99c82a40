"""Which thresholds have been shown to hold, and what they would code."""

from dataclasses import dataclass

import numpy as np

from ml_service.autocode.ladder import Climb, Results, climb
from ml_service.autocode.proposals import Proposals
from ml_service.data import Indices, Mask
from ml_service.hierarchy import Hierarchy


@dataclass(frozen=True)
class Guarantee:
    label: int | None
    """None for the finest labels taken together, of which a single one may fall short."""
    labels: Indices
    climb: Climb


def guarantees(
    proposals: Proposals, tree: Hierarchy, results: Results, target: float, *, together: bool
) -> list[Guarantee]:
    singly = np.flatnonzero(tree.has_steps | (not together)).tolist()
    groups: dict[int | None, Indices] = {None: tree.finest} if together else {}
    groups |= {label: np.array([label]) for label in singly}
    return [
        Guarantee(label, labels, climb(proposals, labels, tree, results, target))
        for label, labels in groups.items()
    ]


def thresholds(found: list[Guarantee], *, hoped: bool = False) -> dict[int, float]:
    """By label. With `hoped`, as they would be if the checks worth making now all went well."""
    reached: dict[int, float] = {}
    for each in found:
        test = each.climb.next if hoped and each.climb.worth_checking else each.climb.passed
        if test:
            reached |= dict.fromkeys(each.labels.tolist(), test.rung.threshold)
    return reached


@dataclass(frozen=True)
class Codes:
    """Masks over proposals."""

    coded: Mask
    given: Mask
    """What is stored: a move only where none of its steps is coded."""
    unsure: Mask
    """Not coded, in a unit that has a code. A move coded alone leaves its steps open anyway."""
    complete: Mask
    """The unit has a code for every move of its best guess."""
    in_full: Mask
    """And for every step."""


def codes(units: Indices, labels: Indices, passed: Mask, tree: Hierarchy) -> Codes:
    """From the proposals that reach their thresholds. A step implies its move."""
    families = units * len(tree.move_of) + tree.move_of[labels]
    is_move = tree.move_of[labels] == labels
    implied = is_move & np.isin(families, families[passed & ~is_move])
    coded = passed | implied
    left_open = ~is_move & np.isin(families, families[passed & is_move & ~implied])
    return Codes(
        coded=coded,
        given=passed & ~implied,
        unsure=~coded & ~left_open & np.isin(units, units[coded]),
        complete=~np.isin(units, units[is_move & ~coded]),
        in_full=~np.isin(units, units[~coded]),
    )
