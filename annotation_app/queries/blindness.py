"""Which of other people's answers a reader has seen, and which they must not see yet."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation_app.database import Slot
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    Project,
    State,
    Unit,
    WithheldUnit,
)
from annotation_app.queries.answers import counted_assignments
from annotation_app.queries.pool import (
    RESERVED,
    UNRESERVED,
    never_queued,
    reference_overlap,
    seat_count,
)


def seen_by(reader: int | Slot, seen_through: int | Slot, unit: str) -> Q:
    """The reader has been shown someone else's answer to the unit in the field `unit`."""
    shown = Annotation.objects.filter(
        assignment__unit=OuterRef(unit), id__lte=seen_through
    ).exclude(assignment__annotator=reader)
    withheld = WithheldUnit.objects.filter(annotator=reader, unit=OuterRef(unit))
    return Q(Exists(shown), ~Exists(withheld))


def has_seen(reader: Annotator, unit_id: int) -> bool:
    if not reader.seen_through:
        return False
    return Unit.objects.filter(seen_by(reader.id, reader.seen_through, "pk"), pk=unit_id).exists()


def withheld_from(
    reader: Annotator | None, project: Project, among: QuerySet[Unit] | None = None
) -> set[int]:
    return awaiting_an_answer_from(reader, project, among) if reader and reader.codes else set()


def awaiting_an_answer_from(
    reader: Annotator, project: Project, among: QuerySet[Unit] | None = None
) -> set[int]:
    """The units that others have answered, and that the reader may still be asked if they code."""
    at_unit = Assignment.objects.filter(unit=OuterRef("pk"))
    has_a_free_seat = Exists(at_unit.filter(state__in=[State.OPEN, State.CLAIMED]))
    may_be_queued = never_queued() & (
        (UNRESERVED & Q(seats__lt=project.overlap))
        | (RESERVED & Q(seats__lt=reference_overlap(project)))
    )
    by_others = counted_assignments(project).exclude(annotator=reader)
    if among is None:
        candidates = Unit.objects.filter(id__in=by_others.values("unit"))
    else:
        candidates = among.filter(Exists(by_others.filter(unit=OuterRef("pk"))))
    units = (
        candidates.alias(seats=seat_count())
        .filter(has_a_free_seat | may_be_queued)
        .exclude(Exists(at_unit.filter(annotator=reader, state=State.ANSWERED)))
    )
    if reader.seen_through:
        units = units.exclude(seen_by(reader.id, reader.seen_through, "pk"))
    return set(units.values_list("id", flat=True))
