"""Applies a frozen model's codes, and takes them back."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
from django.db.models import QuerySet
from django.utils import timezone

from annotation_app.access import Visit
from annotation_app.actions.batches import withdraw_untouched
from annotation_app.actions.jobs import Report, request_job
from annotation_app.actions.model_checks import keep_options, withdraw_model_checks
from annotation_app.actions.seats import leave_to_people
from annotation_app.database import chunks, insert_rows, locked, refresh_statistics
from annotation_app.errors import Conflict, Refusal
from annotation_app.index import index_of
from annotation_app.models import AutoCode, AutoCoding, Job, JobKind, Project
from annotation_app.queries.auto_codes import AutoCodes, answered, leaves_other_layers
from annotation_app.queries.auto_plan import named, tested
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.frozen import (
    OUTDATED,
    Evidence,
    hierarchy_of,
    is_outdated,
    proposals_of,
)
from annotation_app.queries.jobs import UNFINISHED
from ml_service.autocode.coding import codes, thresholds
from ml_service.autocode.proposals import Scores, passing
from ml_service.data import Indices

ROWS_PER_WRITE = 4000
"""Few enough that an annotator's save waits only some tens of milliseconds for the lock."""


@dataclass(frozen=True)
class Scored:
    """Some units, and a row for each label of their best guesses."""

    pool: Indices
    units: Indices
    labels: Indices
    scores: Scores


def request_auto_coding(*, visit: Visit, evidence: Evidence, best_guess: bool) -> Job:
    """The thresholds are fixed now. Any earlier auto-codes stand until the job has ended."""
    passed = [] if best_guess else [each for each in evidence.guarantees if each.climb.passed]
    if not (passed or best_guess):
        raise Conflict(
            "No label has been shown to reach the target yet, so nothing would be coded."
        )
    with locked(visit.project.id) as project:
        _require_at_rest(project)
        keep_options(evidence)
        coding = AutoCoding.objects.create(
            project=project,
            model=evidence.model,
            target=None if best_guess else evidence.options.target,
            together=evidence.options.together and not best_guess,
            ask_steps=evidence.options.ask_steps,
            thresholds=list(thresholds(passed).items()),
            evidence=[
                named(evidence, e) | tested(e.climb.passed) for e in passed if e.climb.passed
            ],
            last_unit=evidence.model.last_unit,
        )
        details = {"model": evidence.model.number, "target": coding.target}
        project.log.create(by=visit.user.username, action="auto_coding", details=details)
        return request_job(project=project, kind=JobKind.AUTO_CODING)


def request_new_units(*, project: Project) -> Job:
    with locked(project.id) as project:
        if not project.auto_coding_id:
            raise Conflict("Apply auto-codes first: new documents get the same model.")
        _require_at_rest(project)
        return request_job(project=project, kind=JobKind.NEW_UNITS)


def run_auto_coding(job: Job, report: Report) -> None:
    """The rows count only once all are written."""
    coding = AutoCoding.objects.filter(project=job.project_id).order_by("id").last()
    if coding is None or coding.applied_at:
        return
    found = proposals_of(coding.model.id, coding.model.seed)
    scored = Scored(found.pool, found.units, found.labels, found.scores)
    write_codes(coding, scored, lambda share: report(0.9 * share, "Writing the auto-codes"))
    with locked(job.project_id) as project:
        report(0.9, "Choosing what is left for people")
        AutoCoding.objects.filter(pk=coding.id).update(applied_at=timezone.now())
        _switch(project, coding)
        leave_overruled_to_people(project)
    _delete(AutoCode.objects.filter(coding__project=project, coding__lt=coding.id))


def undo_auto_coding(*, visit: Visit) -> None:
    with locked(visit.project.id) as project:
        if not project.auto_coding_id:
            raise Conflict("There are no auto-codes to undo.")
        _require_at_rest(project)
        undone = project.auto_coding_id
        _switch(project, None)
        project.log.create(by=visit.user.username, action="auto_coding_undone", details={})
    _delete(AutoCode.objects.filter(coding=undone))


def write_codes(coding: AutoCoding, scored: Scored, progress: Callable[[float], None]) -> None:
    project = Project.objects.get(pk=coding.project_id)
    rows = _rows(coding, scored, settling=not leaves_other_layers(project))
    # What an interrupted attempt has left.
    coding.codes.filter(unit__gte=scored.pool.min(initial=2**62)).delete()
    index_of(project)  # Most of its loading need not hold the lock.
    for done, some in enumerate(chunks(rows, ROWS_PER_WRITE)):
        with locked(project.id) as project:
            progress(done * ROWS_PER_WRITE / len(rows))
            if is_outdated(coding.model, codebook_of(project).main):
                raise Refusal(OUTDATED)
            index = index_of(project)
            is_open = np.append(~answered(index), False)[index.units.rows_of([r[0] for r in some])]
            kept = [row for row, wanted in zip(some, is_open.tolist(), strict=True) if wanted]
            columns = ["unit_id", "label_id", "score", "settles", "unsure"]
            insert_rows(AutoCode, columns, kept, coding_id=coding.id)
    refresh_statistics(AutoCode)


def _rows(
    coding: AutoCoding, scored: Scored, *, settling: bool
) -> list[tuple[int, int | None, float | None, bool, bool]]:
    passed = np.isin(scored.units, scored.pool)
    if coding.target is not None:
        passed &= passing(scored.labels, scored.scores, dict(coding.thresholds))
    found = codes(scored.units, scored.labels, passed, hierarchy_of(coding.model))
    settles = (found.in_full if coding.ask_steps else found.complete) & settling
    labels = np.array([label for label, _ in coding.model.labels])[scored.labels]
    columns = (scored.units, labels, scored.scores.astype(float).round(6), settles, found.unsure)
    rows = list(
        zip(*(column[found.given | found.unsure].tolist() for column in columns), strict=True)
    )
    if coding.target is None:
        rows += [
            (u, None, None, settling, False)
            for u in np.setdiff1d(scored.pool, scored.units).tolist()
        ]
    return sorted(rows, key=itemgetter(0))


def _require_at_rest(project: Project) -> None:
    kinds = (JobKind.AUTO_CODING, JobKind.NEW_UNITS)
    if project.jobs.filter(kind__in=kinds, state__in=UNFINISHED).exists():
        raise Conflict("Auto-codes are being written. Wait until that has finished.")


def _switch(project: Project, coding: AutoCoding | None) -> None:
    """The batch in the queue was chosen from another pool, and is chosen anew."""
    project.auto_coding = coding
    project.save(update_fields=["auto_coding"])
    withdraw_untouched(project=project)
    withdraw_model_checks(project)
    if project.started_at:
        request_job(project=project, kind=JobKind.ITERATION)


def leave_overruled_to_people(project: Project) -> None:
    """The caller holds the project's lock."""
    index = index_of(project)
    checked = index.units.ids[index.units_with(index.counted) & ~answered(index)].tolist()
    applied = AutoCodes(project, index, only=checked)
    leave_to_people(project, index.units.ids[applied.overruled].tolist())


def _delete(stale: QuerySet[AutoCode]) -> None:
    for ids in chunks(sorted(stale.values_list("id", flat=True)), 4 * ROWS_PER_WRITE):
        stale.filter(id__range=(ids[0], ids[-1])).delete()
