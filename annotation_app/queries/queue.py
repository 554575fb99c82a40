"""The seats that an annotator can take."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation_app.database import Slot, prepared
from annotation_app.errors import NotFound
from annotation_app.models import Annotator, Assignment, Project, Purpose, State
from annotation_app.queries.blindness import seen_by
from annotation_app.queries.pool import COMPLETE


class Seat(NamedTuple):
    id: int
    unit: int
    overdue: bool


@prepared
def _annotator() -> QuerySet[Annotator]:
    return Annotator.objects.filter(pk=Slot("id"))


def reloaded(annotator: Annotator) -> Annotator:
    """The annotator as they are now that the project's lock is held."""
    current = _annotator().first(id=annotator.id)
    if current is None or (annotator.role and not current.role):
        raise NotFound("You are no longer a member of this project.")
    return current


@prepared
def _claims() -> QuerySet[Assignment, tuple[int]]:
    claimed = Assignment.objects.filter(annotator=Slot("annotator"), state=State.CLAIMED)
    return claimed.values_list("id")


def held_by(annotator: Annotator) -> list[int]:
    return sorted(assignment for (assignment,) in _claims().rows(annotator=annotator.id))


@prepared
def _free_seats(rows: int, overdue: bool, has_seen: bool) -> QuerySet[Assignment, tuple[int, int]]:
    # Someone who has accepted or rejected one label can still be asked for a complete answer.
    theirs = Assignment.objects.filter(
        COMPLETE | Q(question=OuterRef("question")),
        unit=OuterRef("unit"),
        annotator=Slot("annotator"),
    )
    seats = Assignment.objects.filter(
        ~Exists(theirs.exclude(state__in=[State.LAPSED, State.WITHDRAWN])),
        project=Slot("project"),
        state=State.OPEN,
        id__gt=Slot("cursor"),
    )
    if overdue:
        seats = seats.filter(purpose=Purpose.REFERENCE, id__lt=Slot("batch_start"))
    if has_seen:
        seats = seats.exclude(seen_by(Slot("annotator"), "unit"))
    return seats.order_by("id").values_list("id", "unit")[:rows]


def free_seats(project: Project, annotator: Annotator, limit: int) -> list[Seat]:
    """Up to `limit` seats in serving order, each at another unit."""
    # A unit's seats are adjacent, so this many rows hold `limit` units.
    rows = limit * max(project.overlap, 2)
    # Someone who is a batch or more behind does the reference sample first: the figures need it.
    behind = annotator.queue_cursor + 1 < project.batch_start
    found: dict[int, Seat] = {}
    for overdue in (True, False) if behind else (False,):
        for seat, unit in _free_seats(rows, overdue, annotator.last_seen > 0).rows(
            project=project.id,
            annotator=annotator.id,
            cursor=annotator.queue_cursor,
            batch_start=project.batch_start,
        ):
            found.setdefault(unit, Seat(seat, unit, overdue))
    return list(found.values())[:limit]
