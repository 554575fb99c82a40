"""Finds the lowest threshold at which checks show a precision, with 95% confidence.

Thresholds are tested in a fixed order, strictest first, until one does not pass, so the risk of
passing a bad one is that of a single test (Angelopoulos and others, 2021: Learn then Test). The
thresholds and their sample sizes never depend on an answer that the test uses.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ml_service.autocode.binomial import at_most, errors_allowed, sample_size
from ml_service.autocode.pilot import Floats, corrected
from ml_service.autocode.proposals import Proposals, Scores
from ml_service.data import Indices, Mask
from ml_service.hierarchy import Hierarchy

SHARES = np.append([0.01, 0.025], np.linspace(0.05, 1, 20))
"""Of the proposals, those above each threshold that is considered."""
GOOD_CHANCE, FAIR_CHANCE = 0.9, 0.3
ERRORS = (0, 1, 2, 4, 7, 12)
"""The samples that may be asked for are the smallest that allow so many."""
MOST_TAUGHT = 1 / 3
"""Once people have picked out more of a label's units, only checks stand for the rest."""


class Result(IntEnum):
    """What people have said of a proposal."""

    UNCHECKED = 0
    RIGHT = 1
    WRONG = 2
    DISPUTED = 3


Results = NDArray[np.int8]


@dataclass(frozen=True)
class Rung:
    threshold: float
    proposals: int
    """In the pool, at or above the threshold."""
    size: int
    allowed: int
    """It passes if the first `size` cases at or above the threshold have at most so many errors."""
    checks: int
    """The cases for which the reference sample has no answer."""
    chance: float
    """Of passing, as far as the model's confidence can tell."""


@dataclass(frozen=True)
class Trial:
    rung: Rung
    cases: Indices
    """Rows of the proposals."""
    right: int
    wrong: int
    disputed: int
    missing: Indices
    """The cases that are still to be checked. None once the test is decided."""

    @property
    def passed(self) -> bool:
        # Cases without an answer count as errors here, so stopping early gains nothing.
        return self.right >= self.rung.size - self.rung.allowed

    @property
    def failed(self) -> bool:
        return self.wrong > self.rung.allowed


@dataclass(frozen=True)
class Climb:
    passed: Trial | None
    """The last that did."""
    next: Trial | None
    """The first that has not. None where no further threshold is worth testing."""

    @property
    def worth_checking(self) -> bool:
        """The next test has a fair chance, and can be expected to save more work than it takes."""
        if self.next is None or self.next.failed:
            return False
        gain = self.next.rung.proposals - (self.passed.rung.proposals if self.passed else 0)
        chance = self.next.rung.chance
        return chance >= FAIR_CHANCE and chance * gain > len(self.next.missing)


def climb(
    proposals: Proposals, labels: Indices, tree: Hierarchy, results: Results, target: float
) -> Climb:
    """For these labels taken together, which are all moves with steps or all finest labels."""
    rows = np.flatnonzero(np.isin(proposals.labels, labels))
    known, scores = proposals.known[rows], proposals.scores[rows]
    pilot = _pilot(proposals, rows, tree.has_steps == tree.has_steps[labels[0]])
    taught = proposals.taught[labels].sum()
    picked_out = taught / max(taught + len(rows), 1)
    # Without the units that left the label open, the sample would no longer be a random one.
    usable = picked_out <= MOST_TAUGHT and not np.isnan(proposals.confirmed[rows]).any()
    sampled = known & ~np.isin(rows, pilot) & usable
    if sampled.any():
        # The sample is of the whole corpus. At worst, all its errors are in what people have left.
        target = 1 - (1 - target) * (1 - float(picked_out))
    cases = sampled | (proposals.checkable[rows] & ~known)
    pool = np.sort(scores[~known])[::-1]
    chances = corrected(proposals.scores[pilot], proposals.confirmed[pilot])(pool)
    passed = None
    for rung in _ladder(pool, chances, scores[cases], known[cases], target):
        test = _tested(rung, rows[cases & (scores >= rung.threshold)][: rung.size], results)
        if not test.passed:
            return Climb(passed, test)
        passed = test
    return Climb(passed, None)


def thresholds_of(scores: Scores) -> list[float]:
    """Strictest first."""
    ranked = np.sort(scores)[::-1]
    places = np.ceil(SHARES * len(ranked)).astype(np.int64).clip(max=len(ranked)) - 1
    return list(dict.fromkeys(ranked[places].tolist())) if len(ranked) else []


def _tested(rung: Rung, cases: Indices, results: Results) -> Trial:
    found = results[cases]
    _, right, wrong, disputed = np.bincount(found, minlength=len(Result)).tolist()
    decided = wrong > rung.allowed or right >= rung.size - rung.allowed
    missing = cases[(found == Result.UNCHECKED) & (not decided)]
    return Trial(rung, cases, right, wrong, disputed, missing)


def _pilot(proposals: Proposals, rows: Indices, alike: Mask) -> Indices:
    """The reference sample's proposals of the same level, on units that have none of `rows`. If
    that leaves few, the first third of the sample is given up for planning."""
    known = np.flatnonzero(proposals.known & ~np.isnan(proposals.confirmed))
    known = known[alike[proposals.labels[known]]]
    apart = ~np.isin(proposals.units[known], proposals.units[rows[proposals.known[rows]]])
    if 3 * apart.sum() < len(known):
        apart |= np.isin(proposals.units[known], proposals.units[known[: len(known) // 3]])
    return np.asarray(known[apart])


def _ladder(pool: Scores, chances: Floats, cases: Scores, known: Mask, target: float) -> list[Rung]:
    """Starts where passing is likely and costs least: a stricter start has fewer reference units,
    and would hold up every threshold after it."""
    rungs = [
        rung
        for cut in thresholds_of(pool)
        if (rung := _rung(cut, chances[pool >= cut], known[cases >= cut], target))
    ]
    if not rungs:
        return []
    promising = [rung for rung in rungs if rung.chance >= GOOD_CHANCE]
    if free := [rung for rung in promising if not rung.checks]:
        first = max(free, key=lambda rung: rung.chance)
    elif promising:
        first = min(promising, key=lambda rung: (rung.checks, rung.threshold))
    else:
        first = max(rungs, key=lambda rung: rung.chance)
    looser = [rung for rung in rungs if rung.threshold < first.threshold]
    # Of the thresholds that take the same sample size, only the loosest is worth paying for.
    loosest = {rung.size: rung for rung in promising}.values()
    return [first, *(r for r in looser if r in loosest or r not in promising or not r.checks)]


def _rung(threshold: float, pool: Floats, known: Mask, target: float) -> Rung | None:
    """None if checking would take more than half the work of answering those units.
    `pool` has each one's chance of being right."""
    expected = 1 - float(pool.mean())
    free = int(np.append(known, False).argmin())
    options = []
    for errors in ERRORS:
        size = max(sample_size(errors, target), free)
        checks = int(np.count_nonzero(~known[:size]))
        if size <= len(known) and 2 * checks <= len(pool):
            allowed = errors_allowed(size, target)
            chance = at_most(allowed, size, expected)
            options.append(Rung(threshold, len(pool), size, allowed, checks, chance))
            if chance >= GOOD_CHANCE:
                return options[-1]
    return max(options, key=lambda rung: rung.chance, default=None)
