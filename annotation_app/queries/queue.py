"""The seats that an annotator can take."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation_app.database import Slot, prepared
from annotation_app.errors import NotFound
from annotation_app.models import Annotator, Assignment, KnownAnswer, Project, Purpose, Role, State
from annotation_app.queries.blindness import seen_by
from annotation_app.queries.pool import CHECKS

MOST_HELD = 20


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
def _tests() -> QuerySet[Assignment, tuple[int, str]]:
    due = Assignment.objects.filter(annotator=Slot("annotator"), state=State.DUE)
    due = due.exclude(purpose=Purpose.PRACTICE).order_by("id")
    return due.values_list("id", "purpose")[:MOST_HELD]


@prepared
def _sent_back() -> QuerySet[Assignment, tuple[int]]:
    sent = Assignment.objects.filter(annotator=Slot("annotator"), second_look__isnull=False)
    return sent.order_by("id").values_list("id")[:MOST_HELD]


def personal_work(annotator: Annotator) -> tuple[list[int], list[int]]:
    """Assignments that only they can do, and that need no claim: the first of the rechecks and
    second looks, and the gold units."""
    tests = _tests().rows(annotator=annotator.id)
    first = [test for test, purpose in tests if purpose != Purpose.GOLD]
    if annotator.codes:
        first += [found for (found,) in _sent_back().rows(annotator=annotator.id)]
    return first, [test for test, purpose in tests if purpose == Purpose.GOLD]


@prepared
def _unmet_gold() -> QuerySet[KnownAnswer, tuple[int]]:
    gold = KnownAnswer.objects.filter(project=Slot("project"), use=Purpose.GOLD)
    met = Assignment.objects.filter(unit=OuterRef("unit"), annotator=Slot("annotator"))
    unmet = gold.exclude(Exists(met)).exclude(seen_by(Slot("annotator"), "unit"))
    return unmet.order_by("id").values_list("unit")


def gold_left_for(annotator: Annotator) -> list[int]:
    """The gold units that they have not met, and whose answers they have not seen."""
    rows = _unmet_gold().rows(project=annotator.project_id, annotator=annotator.id)
    return [unit for (unit,) in rows]


def must_practise(project: Project, annotator: Annotator) -> bool:
    """Newcomers do, once there is a practice set, and whoever a lead has asked to."""
    if annotator.cleared or not project.known_answers.filter(use=Purpose.PRACTICE).exists():
        return False
    newcomer = not annotator.assignments.filter(state=State.ANSWERED).exists()
    return annotator.practice_after is not None or (newcomer and annotator.role == Role.ANNOTATOR)


@prepared
def _free_seats(
    rows: int, overdue: bool, has_seen: bool, dealt: bool
) -> QuerySet[Assignment, tuple[int, int]]:
    # Someone who has accepted or rejected one label can still be asked for a complete answer.
    theirs = Assignment.objects.filter(
        ~CHECKS | Q(question=OuterRef("question")),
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
    if dealt:
        seats = seats.filter(dealt_to=Slot("dealt_to"))
    if has_seen:
        seats = seats.exclude(seen_by(Slot("annotator"), "unit"))
    return seats.order_by("id").values_list("id", "unit")[:rows]


def free_seats(
    project: Project, annotator: Annotator, limit: int, *, dealt_to: int | None = None
) -> list[Seat]:
    """Up to `limit` seats in serving order, each at another unit."""
    # Someone who is a batch or more behind does the reference sample first: the figures need it.
    behind = annotator.queue_cursor + 1 < project.batch_start
    found: dict[int, Seat] = {}
    for overdue in (True, False) if behind else (False,):
        # A unit's seats are adjacent. Only a round's share calls for more rows than these.
        rows = limit * max(project.overlap, 2)
        while len(found) < limit:
            seats = _free_seats(rows, overdue, annotator.last_seen > 0, bool(dealt_to)).rows(
                project=project.id,
                annotator=annotator.id,
                dealt_to=dealt_to,
                cursor=annotator.queue_cursor,
                batch_start=project.batch_start,
            )
            for seat, unit in seats:
                found.setdefault(unit, Seat(seat, unit, overdue))
            if len(seats) < rows:
                break
            rows *= 3
    return list(found.values())[:limit]
