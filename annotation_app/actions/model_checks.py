"""Asks people to accept or reject a frozen model's proposals, or a sample of the auto-codes."""

from collections.abc import Collection, Sequence

import numpy as np

from annotation_app.actions.batches import withdraw_untouched
from annotation_app.actions.seats import withdraw_checks
from annotation_app.database import chunks, locked
from annotation_app.errors import Conflict, Refusal
from annotation_app.index import index_of
from annotation_app.models import Assignment, Audit, FrozenModel, Origin, Project, Purpose, State
from annotation_app.models.projects import new_seed
from annotation_app.queries.auto_codes import AutoCodes
from annotation_app.queries.frozen import Evidence
from annotation_app.queries.pool import reserved
from annotation_app.queries.rounds import current_round
from annotation_app.queries.verdicts import model_checks

Case = tuple[int, int]
"""A unit and a label."""


def ask_for_checks(*, evidence: Evidence, labels: Collection[int] | None = None) -> int:
    """Those that the next test of these labels lacks, or else of every label where that is worth
    it. A step stands for the guarantee that it falls under. Returns how many were queued."""
    if labels is not None and not set(labels) <= set(evidence.labels):
        raise Refusal("The frozen model has no such label.")
    trials = [(each, each.climb.next) for each in evidence.guarantees if each.climb.next]
    needed = {evidence.pair(row) for _, trial in trials for row in trial.missing.tolist()}
    columns = [evidence.labels.index(label) for label in labels or ()]
    rows = {
        row
        for each, trial in trials
        if (each.climb.worth_checking if labels is None else np.isin(each.labels, columns).any())
        for row in trial.missing.tolist()
    }
    with locked(evidence.project.id) as project:
        keep_options(evidence)
        withdraw_model_checks(project, keep=needed)
        # The proposals are in random order, so nobody meets a long run of one label.
        return _ask(project, [evidence.pair(row) for row in sorted(rows)])


def keep_options(evidence: Evidence) -> None:
    FrozenModel.objects.filter(pk=evidence.model.id).update(**vars(evidence.options))


def cancel_checks(*, project: Project) -> None:
    with locked(project.id) as project:
        withdraw_model_checks(project)


def withdraw_model_checks(project: Project, keep: Collection[Case] = ()) -> None:
    """Except those of the applied auto-codes' audits. The caller holds the project's lock."""
    audits = Audit.objects.filter(coding=project.auto_coding_id or 0)
    kept = {*keep, *((unit, label) for audit in audits for unit, label in audit.cases)}
    seats = Assignment.objects.filter(project=project, state=State.OPEN, origin=Origin.MODEL_CHECK)
    unwanted = [seat.id for seat in seats if (seat.unit_id, seat.question_id) not in kept]
    for some in chunks(unwanted, 900):
        withdraw_checks(Assignment.objects.filter(id__in=some))


def draw_audit(*, project: Project, size: int, only_new: bool = False) -> None:
    index_of(project)  # Most of its loading need not hold the lock.
    with locked(project.id) as project:
        index = index_of(project)
        codes = AutoCodes(project, index)
        if codes.coding is None:
            raise Conflict("There are no auto-codes to audit.")
        # The checks that chose the thresholds cannot vouch for them a second time.
        fresh = codes.standing & ~index.units_with(index.counted) & ~reserved(project, index)
        if only_new:
            fresh &= index.units.ids > codes.coding.model.last_unit
        table, layer = codes.table, codes.layer
        in_use = [old for old, new in layer.successors.items() if layer.labels[new].active]
        table = table[
            np.isin(table["unit"], index.units.ids[fresh]) & np.isin(table["label"], in_use)
        ]
        if not len(table):
            raise Conflict("There is no such auto-code that nobody has checked yet.")
        seed = new_seed()
        drawn = table[np.random.default_rng(seed).permutation(len(table))[:size]]
        cases = [(unit, codes.layer.successors[label]) for unit, label, *_ in drawn.tolist()]
        _ask(project, cases)
        Audit.objects.create(
            coding=codes.coding,
            cases=cases,
            population=len(table),
            last_unit=codes.coding.last_unit,
            only_new=only_new,
            seed=seed,
        )


def _ask(project: Project, cases: Sequence[Case]) -> int:
    if project.started_at is None:
        raise Conflict("Start the project first: checks are answered in the annotators' queue.")
    queued, plan = model_checks(project, State.OPEN, State.CLAIMED), current_round(project)
    present = index_of(project).units.rows_of([unit for unit, _ in cases]) >= 0
    if cases:
        # Checks hold up a decision, and the batch can be chosen again after them.
        withdraw_untouched(project=project)
    seats = Assignment.objects.bulk_create(
        Assignment(
            project=project,
            unit_id=unit,
            question_id=label,
            round=plan,
            purpose=Purpose.CHECK,
            origin=Origin.MODEL_CHECK,
        )
        for (unit, label), exists in zip(cases, present.tolist(), strict=True)
        if exists and (unit, label) not in queued
    )
    return len(seats)
