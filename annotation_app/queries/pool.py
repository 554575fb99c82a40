"""Which units can still be queued, and for how many annotators."""

from django.db.models import Exists, F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery

from annotation_app.models import SEATED, Assignment, Project, Unit

UNRESERVED = Q(key__gte=F("source__stratum__reserve_key"))
RESERVED = Q(key__lt=F("source__stratum__reserve_key"))
"""A unit of an unfinished import has no stratum, so it is neither."""


def seat_count() -> Subquery:
    """For a unit: how many annotators it has or awaits. A finished import's answers count."""
    visible = Q(source=None) | Q(source__stratum__isnull=False)
    seats = Assignment.objects.filter(visible, unit=OuterRef("pk"), state__in=SEATED)
    return Subquery(seats.values(count=Func("id", function="COUNT")), IntegerField())


def never_queued() -> Q:
    return Q(~Exists(Assignment.objects.filter(unit=OuterRef("pk"), source=None)))


def pool_of(project: Project, units: QuerySet[Unit] | None = None) -> QuerySet[Unit]:
    """The units that active learning may pick, of the whole project or of some of its `units`."""
    candidates = Unit.objects.filter(project=project) if units is None else units
    return candidates.alias(seats=seat_count()).filter(
        UNRESERVED, never_queued(), seats__lt=project.overlap
    )


def reference_overlap(project: Project) -> int:
    """Two people where there are two."""
    return max(project.overlap, min(2, project.annotators.filter(codes=True).count()))
