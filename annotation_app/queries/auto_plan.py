"""What applying the frozen model would give: thresholds, coverage, recall and the work left."""

from typing import Any

import numpy as np

from annotation_app.errors import Refusal
from annotation_app.index import Mask
from annotation_app.models import State
from annotation_app.queries.auto_codes import answered, leaves_other_layers
from annotation_app.queries.cost import Timing, answers_missing
from annotation_app.queries.frozen import Evidence
from annotation_app.queries.pool import in_reach
from annotation_app.queries.verdicts import model_checks
from ml_service.agreement.intervals import Figure, share
from ml_service.autocode.binomial import sample_size
from ml_service.autocode.coding import Guarantee, thresholds
from ml_service.autocode.ladder import Result, Trial, thresholds_of
from ml_service.data import Estimate, Indices

Row = dict[str, Any]

_NO_CASES = "no unit of the reference sample is such a case"


class Plan:
    def __init__(self, evidence: Evidence, seconds: float | None = None) -> None:
        """`seconds` is the time of an answer, in place of the measured one."""
        self.evidence, self.proposals, self.tree = evidence, evidence.proposals, evidence.tree
        index = evidence.index
        self.open = index.units.among(self.proposals.pool) & ~answered(index)
        self.in_pool: Mask = np.append(self.open, False)[evidence.rows]
        self.queued = model_checks(evidence.project, State.OPEN, State.CLAIMED)
        self.said = evidence.verdicts.said(self.proposals.reference)
        self.pace = Estimate(seconds, seconds, seconds) if seconds else Timing(index).per_unit()
        self.still_asked = in_reach(evidence.project, index) | leaves_other_layers(evidence.project)

    def described(self) -> Row:
        evidence, found = self.evidence, self.evidence.guarantees
        shown = thresholds(found)
        coded = evidence.codes(shown).coded
        worthwhile = [each.climb.next for each in found if each.climb.worth_checking]
        return vars(evidence.options) | {
            "fewest_checks": sample_size(0, evidence.options.target),
            "pool": int(self.open.sum()),
            "reference": len(self.proposals.reference),
            "seconds": self.pace,
            "other_layers": leaves_other_layers(evidence.project),
            "now": self._outcome(shown),
            "hoped": self._outcome(thresholds(found, hoped=True)),
            "best_guess": self._outcome(None),
            "checks_to_ask": sum(self._unasked(trial) for trial in worthwhile if trial),
            "checks_queued": len(self.queued),
            "guarantees": [self._guarantee(each, coded) for each in found],
        }

    def curve(self, label: int | None) -> list[Row]:
        """Of one label, or else of the moves and of the finest labels, each under one threshold."""
        columns, tree = np.arange(len(self.evidence.labels)), self.tree
        series = {"moves": columns[tree.move_of == columns], "steps": tree.finest}
        if label is not None:
            if label not in self.evidence.labels:
                raise Refusal("The frozen model has no such label.")
            series = {"label": np.array([self.evidence.labels.index(label)])}
        elif not tree.has_steps.any():
            del series["steps"]
        return [{"of": name, "points": self._points(labels)} for name, labels in series.items()]

    def _points(self, labels: Indices) -> list[Row]:
        scores, theirs = self.proposals.scores, np.isin(self.proposals.labels, labels)
        points = []
        for threshold in thresholds_of(scores[theirs & self.in_pool]):
            above = theirs & (scores >= threshold)
            units = int(self._units(above).sum())
            points.append(
                {"threshold": threshold, "units": units, "coverage": units / self.open.sum()}
                | {"precision": self._precision(above), "recall": self._recall(above, labels)}
            )
        return points

    def _outcome(self, by_label: dict[int, float] | None) -> Row:
        evidence, tree, labels = self.evidence, self.tree, self.proposals.labels
        codes = evidence.codes(by_label)
        overruled = self._units(codes.coded & (evidence.results == Result.WRONG))
        coded = (self.open if by_label is None else self._units(codes.given)) & ~overruled
        finished = codes.in_full if evidence.options.ask_steps else codes.complete
        settled = coded & ~self._units(~finished) & ~self.still_asked
        left = int((~answered(evidence.index) & ~settled).sum())
        with_a_step = self._units(codes.given & ~tree.has_steps[labels])
        return {
            "units": int(coded.sum()),
            "move_only": int((coded & self._units(codes.given) & ~with_a_step).sum()),
            "left": left,
            "hours": self._hours(
                answers_missing(evidence.index, evidence.project.overlap, settled)
            ),
            "move_recall": self._recall(codes.coded, np.unique(tree.move_of)),
            "step_recall": self._recall(codes.coded, tree.finest),
            # At a threshold that these same units helped to choose, it would flatter.
            "precision": self._precision(codes.given) if by_label is None else None,
        }

    def _hours(self, answers: float) -> Estimate:
        pace = self.pace
        value, low, high = (s and s * answers / 3600 for s in (pace.value, pace.low, pace.high))
        return Estimate(value, low, high, pace.n, pace.reason)

    def _guarantee(self, guarantee: Guarantee, coded: Mask) -> Row:
        evidence, climb = self.evidence, guarantee.climb
        theirs = np.isin(self.proposals.labels, guarantee.labels)
        state = "too_few" if not climb.next else "failed" if climb.next.failed else "unproven"
        return named(evidence, guarantee) | {
            "state": "certified" if climb.passed else state,
            "proposed": int((theirs & self.in_pool).sum()),
            "coded": int(
                (theirs & self.in_pool & coded & (evidence.results != Result.WRONG)).sum()
            ),
            "recall": self._recall(coded, guarantee.labels),
            "best_recall": self._recall(theirs, guarantee.labels),
            "passed": climb.passed and self._trial(climb.passed),
            "next": climb.next and self._trial(climb.next),
            "worth_checking": climb.worth_checking,
        }

    def _trial(self, trial: Trial) -> Row:
        queued = len(trial.missing) - self._unasked(trial)
        return tested(trial) | {"missing": len(trial.missing), "queued": queued}

    def _unasked(self, trial: Trial) -> int:
        return sum(self.evidence.pair(row) not in self.queued for row in trial.missing.tolist())

    def _units(self, proposals: Mask) -> Mask:
        found = np.zeros(len(self.open), dtype=np.bool_)
        found[self.evidence.rows[proposals & self.in_pool]] = True
        return found

    def _in_sample(self, proposals: Mask) -> tuple[Indices, Indices]:
        """The cells of `said` that these proposals are about."""
        rows, reference = np.flatnonzero(proposals & self.proposals.known), self.proposals.reference
        order = np.argsort(reference)
        places = order[np.searchsorted(reference, self.proposals.units[rows], sorter=order)]
        return places, self.proposals.labels[rows]

    def _precision(self, proposals: Mask) -> Figure:
        places, labels = self._in_sample(proposals)
        said = self.said[places, labels].astype(np.float64)
        return share(np.nan_to_num(said), 1.0 * ~np.isnan(said), places, none=_NO_CASES)

    def _recall(self, proposals: Mask, labels: Indices) -> Figure:
        picked = np.zeros(self.said.shape, dtype=np.bool_)
        picked[self._in_sample(proposals)] = True
        places, columns = np.nonzero(self.said[:, labels] > 0)
        cells = places, labels[columns]
        wanted = self.said[cells].astype(np.float64)
        return share(wanted * picked[cells], wanted, places, none=_NO_CASES)


def named(evidence: Evidence, guarantee: Guarantee) -> Row:
    layer = evidence.layer
    if guarantee.label is None:
        name = f"All {'steps' if evidence.tree.has_steps.any() else 'labels'} taken together"
        return {"label": None, "name": name, "path": name, "parent": None}
    label = evidence.labels[guarantee.label]
    about = {"name": layer.labels[label].name, "path": layer.paths[label]}
    return {"label": label, **about, "parent": layer.parents[label]}


def tested(trial: Trial) -> Row:
    counts = {"right": trial.right, "wrong": trial.wrong, "disputed": trial.disputed}
    return vars(trial.rung) | counts | {"failed": trial.failed}
