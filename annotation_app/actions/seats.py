"""Keeps each queued unit at its number of seats. Callers hold the project's lock."""

from collections.abc import Iterable, Sequence

from django.db.models import F, QuerySet

from annotation_app.actions.changes import note_change
from annotation_app.database import chunks, update_row
from annotation_app.models import (
    QUEUED,
    Assignment,
    AutoCode,
    Origin,
    Project,
    Purpose,
    State,
    Unit,
)
from annotation_app.queries.pool import never_queued

_TAKEN_OVER = ("project_id", "unit_id", "round_id", "iteration_id", "suggestion_id", "question_id")


def release(assignments: QuerySet[Assignment]) -> int:
    """Give up the claims among these, and say how many."""
    claims = list(assignments.filter(state=State.CLAIMED).order_by("id"))
    if claims:
        # The row stays with its annotator, whose answer may still be on its way.
        Assignment.objects.filter(id__in=[c.id for c in claims]).update(state=State.LAPSED)
        Assignment.objects.bulk_create(
            _opened(claim, claim.origin, claim.purpose) for claim in claims
        )
    return len(claims)


def vacate(project: Project, seats: Sequence[Assignment]) -> None:
    """These have lost their annotator. A unit that the queue is done with needs a new seat; any
    other is back in the pool."""
    seats = _without_a_successor(project, seats)
    opened = [_opened(seat, seat.origin, seat.purpose) for seat in seats if seat.origin in QUEUED]
    unqueued = [s for s in seats if s.origin not in QUEUED and s.purpose != Purpose.CHECK]
    for some in chunks(unqueued, 900):
        units = Unit.objects.filter(id__in=[seat.unit_id for seat in some])
        purposes = dict.fromkeys(units.exclude(never_queued()).values_list("id"), Purpose.ORDINARY)
        drawn = units.filter(key__lt=F("source__stratum__drawn_key"))
        purposes |= dict.fromkeys(drawn.values_list("id"), Purpose.REFERENCE)
        opened += [
            _opened(seat, Origin.SENT, purpose)
            for seat in some
            if (purpose := purposes.get((seat.unit_id,)))
        ]
    Assignment.objects.bulk_create(opened)
    if unqueued:
        project.pool_top_key = 1
        project.save(update_fields=["pool_top_key"])


def _without_a_successor(project: Project, seats: Sequence[Assignment]) -> list[Assignment]:
    """An answer that came too late for a seat takes the first that falls free."""
    late = Assignment.objects.filter(project=project, state=State.SURPLUS)
    waiting = {
        (each.unit_id, each.question_id): each
        for each in late.exclude(annotations__blind=False).order_by("-id")
    }
    left = []
    for seat in seats:
        heir = waiting.pop((seat.unit_id, seat.question_id), None)
        if heir and (heir.purpose == Purpose.CHECK) == (seat.purpose == Purpose.CHECK):
            origin = seat.origin if seat.origin in QUEUED else heir.origin
            update_row(Assignment, heir.id, state=State.ANSWERED, origin=origin)
        else:
            left.append(seat)
    if len(left) < len(seats):
        note_change(project, answers=True)
    return left


def leave_to_people(project: Project, units: Sequence[int]) -> None:
    """Puts auto-coded units back in the pool."""
    for some in chunks(units, 900) if project.auto_coding_id else ():
        AutoCode.objects.filter(unit__in=some).update(settles=False)
        project.pool_top_key = 1
        project.save(update_fields=["pool_top_key"])


def withdraw_checks(seats: QuerySet[Assignment]) -> int:
    """Take the questions among these out of the queue, unless someone has them on screen."""
    return seats.filter(purpose=Purpose.CHECK, state=State.OPEN).delete()[0]


def _opened(old: Assignment, origin: str, purpose: str) -> Assignment:
    """A new row, since an annotator's cursor may already have passed the old one."""
    same = {name: getattr(old, name) for name in _TAKEN_OVER}
    return Assignment(origin=origin, purpose=purpose, **same)


def best_seat_for(annotator: int | None, seats: Iterable[Assignment]) -> Assignment | None:
    """One that was dealt to a colleague is the last resort."""
    ranks = {None: 1, annotator: 0}
    return min(seats, key=lambda seat: ranks.get(seat.dealt_to_id, 2), default=None)


def withdraw_a_seat(
    of_unit: QuerySet[Assignment], question: int | None = None, annotator: int | None = None
) -> Assignment | None:
    """Make room for an answer that came another way. None if no seat awaits one."""
    seats = of_unit.filter(question=question).order_by("-id")
    if seat := best_seat_for(annotator, seats.filter(state=State.OPEN)):
        seat.delete()
    elif seat := seats.filter(state=State.CLAIMED).first():
        update_row(Assignment, seat.id, state=State.LAPSED)
    return seat
