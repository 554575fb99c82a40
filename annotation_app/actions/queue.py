"""Hands units to annotators, and takes back those that they let go."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation_app.actions.batches import Pick, queue_batch
from annotation_app.actions.dealing import deal, take_over
from annotation_app.actions.gold import mix_in_gold
from annotation_app.actions.jobs import request_job
from annotation_app.actions.seats import release
from annotation_app.database import Slot, locked, prepared, update_row
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    Job,
    JobKind,
    JobState,
    Project,
    Round,
    State,
    Unit,
)
from annotation_app.queries.answers import COUNTED
from annotation_app.queries.assignments import describe
from annotation_app.queries.blindness import seen_by
from annotation_app.queries.jobs import UNFINISHED
from annotation_app.queries.pool import COMPLETE, pool_of
from annotation_app.queries.queue import (
    Seat,
    free_seats,
    held_by,
    must_practise,
    personal_work,
    reloaded,
)
from annotation_app.queries.rounds import current_round, room_left

LEASE = timedelta(minutes=15)
STOPGAP_SIZE = 10
PAUSE_AFTER_FAILURE = timedelta(minutes=1)

Waiting = Literal[
    "not_started",
    "not_coding",
    "practice",
    "not_in_round",
    "round_done",
    "held_by_others",
    "finished",
]


@dataclass(frozen=True)
class Hand:
    """Every assignment that an annotator holds, or the reason why there is none."""

    project: Project
    held: list[int] = field(default_factory=list)
    waiting: Waiting | None = None

    @property
    def schema_version(self) -> int:
        return self.project.schema_version

    @property
    def guideline_version(self) -> int:
        return self.project.guideline_version

    @property
    def assignments(self) -> list[dict[str, Any]]:
        """Read when they are needed, which is after the project's lock has been released."""
        return [found for held in self.held if (found := describe(held, self.project))]


def claim(*, annotator: Annotator, hold: int) -> Hand:
    with locked(annotator.project_id) as project:
        return fill_hand(project, reloaded(annotator), hold)


def fill_hand(project: Project, annotator: Annotator, hold: int) -> Hand:
    """Claim until the annotator holds `hold` assignments. The caller holds the project's lock."""
    if project.started_at is None:
        return Hand(project, waiting="not_started")
    personal, gold = personal_work(annotator)
    personal = personal[:hold]
    if not annotator.codes:
        return Hand(project, personal, None if personal else "not_coding")
    if must_practise(project, annotator):
        return Hand(project, waiting="practice")

    plan, claims, seats = current_round(project), held_by(annotator), []
    in_hand = len(personal) + len(claims) + len(gold)
    if in_hand < hold and plan.includes(annotator.id):
        seats = _seats_to_take(project, plan, annotator, in_hand, hold)
    if seats and (posed := mix_in_gold(project, plan, annotator, seats)):
        gold.append(posed)
        seats.pop()
    for seat in seats:
        update_row(
            Assignment, seat.id, annotator_id=annotator.id, state=State.CLAIMED, round_id=plan.id
        )
        claims.append(seat.id)
    for test in gold:
        claims.insert(random.randint(0, len(claims)), test)
    held = personal + claims
    update_row(
        Annotator,
        annotator.id,
        lease_until=timezone.now() + LEASE,
        reading_id=None if hold else annotator.reading_id,
        queue_cursor=max([annotator.queue_cursor, *(s.id for s in seats if not s.overdue)]),
        cleared=annotator.cleared or bool(seats),
    )
    return Hand(project, held, None if held or not hold else _why_idle(project, plan, annotator))


def _why_idle(project: Project, plan: Round, annotator: Annotator) -> Waiting:
    if not plan.includes(annotator.id):
        return "not_in_round"
    if plan.limits and annotator.id not in room_left(plan):
        return "round_done"
    others = Assignment.objects.filter(project=project, state=State.CLAIMED).exclude(
        unit__in=annotator.assignments.exclude(state=State.LAPSED).values("unit")
    )
    return "held_by_others" if others.exists() else "finished"


@prepared
def _coders() -> QuerySet[Annotator, tuple[int, datetime | None]]:
    coders = Annotator.objects.filter(project=Slot("project"), codes=True)
    return coders.values_list("id", "lease_until")


def _seats_to_take(
    project: Project, plan: Round, annotator: Annotator, held: int, hold: int
) -> list[Seat]:
    wanted = hold - held
    low_mark = min(max(project.batch_size // 5, 1), 50)
    enough = wanted + low_mark + 1
    dealt_to = annotator.id if plan.limits else None
    free = partial(free_seats, project, annotator, enough, dealt_to=dealt_to)
    seats = free()
    if len(seats) == enough:
        return seats[:wanted]

    coders = _coders().rows(project=project.id)
    absent = [
        coder
        for coder, lease_until in coders
        if coder != annotator.id and lease_until and lease_until < timezone.now()
    ]
    if absent and release(Assignment.objects.filter(annotator__in=absent)):
        seats = free()
    if plan.limits:
        _deal_more(project, plan, annotator, free, min(hold, 2) - held)
        seats = free()
    elif held + len(seats) < min(hold, 2) and _queue_stopgap(project, annotator):
        seats = free()
    idle = not held and not seats
    # The end of a quota is no reason to retrain after every answer.
    if idle or not plan.limits or (len(seats) < enough and annotator.id in room_left(plan)):
        _request_iteration_if_due(project, idle=idle)

    # Loading ahead must not take the last few units from colleagues who have none.
    sharing = 1 if plan.limits else sum(plan.includes(coder) for coder, _ in coders)
    fair_share = max(len(seats) // sharing, 1 - held) if wanted > 1 else wanted
    return seats[: min(wanted, fair_share)]


def _deal_more(
    project: Project, plan: Round, annotator: Annotator, free: Callable[[], list[Seat]], needed: int
) -> None:
    annotator.queue_cursor = 0
    has_room = annotator.id in deal(project, plan, annotator.id)
    if not has_room and len(free()) < needed and take_over(project, plan, annotator):
        has_room = annotator.id in deal(project, plan, annotator.id)
    if has_room and len(free()) < needed and _queue_stopgap(project, annotator):
        deal(project, plan, annotator.id)


def _queue_stopgap(project: Project, annotator: Annotator) -> int:
    """Nobody waits for a model."""
    latest = project.iterations.order_by("number").last()
    size = min(project.batch_size, STOPGAP_SIZE)
    picks: list[Pick] = latest.spares if latest else []
    if project.pool_top_key:
        # The pool can have units that this annotator has answered, skipped or seen answered.
        own = annotator.assignments.filter(COMPLETE, unit=OuterRef("pk"), state__in=COUNTED)
        new = ~Q(Exists(own)) & ~seen_by(annotator.id, "pk")
        spare = set(Unit.objects.filter(new, id__in=dict(picks)).values_list("id", flat=True))
        anywhere = pool_of(project).filter(new, key__lte=project.pool_top_key).order_by("-key")
        picks = [pick for pick in picks if pick[0] in spare]
        picks += [(unit.id, None) for unit in anywhere[:size] if unit.id not in spare]
    return queue_batch(
        project=project, size=size, picks=picks, iteration=latest.id if latest else None
    )


@prepared
def _last_retraining() -> QuerySet[Job, tuple[str, datetime | None]]:
    jobs = Job.objects.filter(project=Slot("project"), kind=JobKind.ITERATION)
    return jobs.order_by("-id").values_list("state", "finished_at")[:1]


def _request_iteration_if_due(project: Project, *, idle: bool) -> None:
    for state, finished_at in _last_retraining().rows(project=project.id):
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


def request_iteration_after_a_batch(project: Project) -> None:
    """For work outside the queue, which never runs low."""
    trained = project.iterations.order_by("-number").values_list("last_annotation", flat=True)
    news = Annotation.objects.filter(id__gt=trained.first() or 0, assignment__project=project)
    if news[project.batch_size - 1 :].exists():
        _request_iteration_if_due(project, idle=True)
