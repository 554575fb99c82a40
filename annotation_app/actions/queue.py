"""Hands units to annotators, and takes back those that they let go."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal

from django.db.models import QuerySet
from django.utils import timezone

from annotation_app.actions.batches import queue_batch
from annotation_app.actions.jobs import request_job
from annotation_app.database import locked
from annotation_app.errors import NotFound
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    JobKind,
    JobState,
    Project,
    State,
)
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.jobs import UNFINISHED
from annotation_app.queries.pool import coder_count
from annotation_app.queries.queue import Seat, describe, free_seats

LEASE = timedelta(minutes=15)
STOPGAP_SIZE = 10
PAUSE_AFTER_FAILURE = timedelta(minutes=1)

Waiting = Literal["not_started", "not_coding", "held_by_others", "finished"]


@dataclass(frozen=True)
class Hand:
    """Every assignment that an annotator holds, or the reason why there is none."""

    schema_version: int
    assignments: list[dict[str, Any]] = field(default_factory=list)
    waiting: Waiting | None = None


def claim(*, annotator: Annotator, hold: int) -> Hand:
    with locked(annotator.project_id) as project:
        return fill_hand(project, reloaded(annotator), hold)


def reloaded(annotator: Annotator) -> Annotator:
    """The annotator as they are now that the project's lock is held."""
    current = Annotator.objects.get(pk=annotator.pk)
    if annotator.role and not current.role:
        raise NotFound("You are no longer a member of this project.")
    return current


def fill_hand(project: Project, annotator: Annotator, hold: int) -> Hand:
    """Claim until the annotator holds `hold` assignments. The caller holds the project's lock."""
    version = project.schema_version
    if project.started_at is None:
        return Hand(version, waiting="not_started")
    if not annotator.codes:
        return Hand(version, waiting="not_coding")

    claimed = Assignment.objects.filter(annotator=annotator, state=State.CLAIMED)
    held = sorted(claimed.values_list("id", flat=True))
    seats = _seats_to_take(project, annotator, len(held), hold) if len(held) < hold else []
    taken = [seat.id for seat in seats]
    if taken:
        Assignment.objects.filter(id__in=taken).update(annotator=annotator, state=State.CLAIMED)
    Annotator.objects.filter(pk=annotator.pk).update(
        lease_until=timezone.now() + LEASE,
        queue_cursor=max([annotator.queue_cursor, *(s.id for s in seats if not s.overdue)]),
    )
    if held or taken or not hold:
        return Hand(version, describe(held + taken, codebook_of(project)))
    others = Assignment.objects.filter(project=project, state=State.CLAIMED).exclude(
        unit__in=annotator.assignments.exclude(state=State.LAPSED).values("unit")
    )
    return Hand(version, waiting="held_by_others" if others.exists() else "finished")


def _seats_to_take(project: Project, annotator: Annotator, held: int, hold: int) -> list[Seat]:
    wanted = hold - held
    low_mark = min(max(project.batch_size // 5, 1), 50)
    enough = wanted + low_mark + 1
    seats = free_seats(project, annotator, enough)
    if len(seats) == enough:
        return seats[:wanted]

    absent = project.annotators.filter(lease_until__lt=timezone.now()).exclude(pk=annotator.pk)
    if release(Assignment.objects.filter(annotator__in=absent)):
        seats = free_seats(project, annotator, enough)
    # Nobody waits for a model. A stopgap can miss, where its units are all ones that this
    # annotator answered in an import.
    for _ in range(5):
        if held + len(seats) >= min(hold, 2) or not _queue_stopgap(project):
            break
        seats = free_seats(project, annotator, enough)
    _request_iteration_if_due(project, idle=not held and not seats)

    # Loading ahead must not take the last few units from colleagues who have none.
    fair_share = max(len(seats) // coder_count(project), 1 - held) if wanted > 1 else wanted
    return seats[: min(wanted, fair_share)]


def _queue_stopgap(project: Project) -> int:
    latest = project.iterations.order_by("number").last()
    return queue_batch(
        project=project,
        size=min(project.batch_size, STOPGAP_SIZE),
        picks=latest.spares if latest else [],
        iteration=latest,
    )


def _request_iteration_if_due(project: Project, *, idle: bool) -> None:
    jobs = project.jobs.filter(kind=JobKind.ITERATION).order_by("-id")
    for state, finished_at in jobs.values_list("state", "finished_at")[:1]:
        just_ended = finished_at and timezone.now() - finished_at < PAUSE_AFTER_FAILURE
        if state in UNFINISHED or (state == JobState.FAILED and just_ended):
            return
    iterations = project.iterations.order_by("-number")
    for last_annotation, queued in iterations.values_list("last_annotation", "queued")[:1]:
        # With no batch left to choose, one last retraining at the end is enough.
        if not queued and not project.pool_top_key and not idle:
            return
        news = Annotation.objects.filter(id__gt=last_annotation, assignment__project=project)
        if not news.exists():
            return
    request_job(project=project, kind=JobKind.ITERATION)


def release(assignments: QuerySet[Assignment]) -> int:
    """Give up the claims among these, and say how many. The caller holds the project's lock."""
    claims = list(assignments.filter(state=State.CLAIMED).order_by("id"))
    if claims:
        # The row stays with its annotator, whose answer may still be on its way.
        Assignment.objects.filter(id__in=[c.id for c in claims]).update(state=State.LAPSED)
        reopen(claims)
    return len(claims)


def reopen(vacated: Iterable[Assignment]) -> None:
    """New rows, since an annotator's cursor may already have passed the old ones."""
    Assignment.objects.bulk_create(
        Assignment(
            project_id=seat.project_id,
            unit_id=seat.unit_id,
            round_id=seat.round_id,
            purpose=seat.purpose,
            iteration_id=seat.iteration_id,
            suggestion_id=seat.suggestion_id,
        )
        for seat in vacated
    )
