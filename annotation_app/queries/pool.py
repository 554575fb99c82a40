"""Which units can still be queued, and for how many annotators."""

from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from annotation_app.models import SEATED, Assignment, Project, Unit

UNRESERVED = Q(key__gte=F("source__stratum__reserve_key"))
RESERVED = Q(key__lt=F("source__stratum__reserve_key"))
"""A unit of an unfinished import has no stratum, so it is neither."""


def _count(assignments: QuerySet[Assignment]) -> Subquery:
    """For each unit, by index. PostgreSQL may turn EXISTS into a join that takes seconds, when its
    statistics do not know yet that annotators have begun."""
    of_unit = assignments.filter(unit=OuterRef("pk"))
    return Subquery(of_unit.values(count=Func("id", function="COUNT")), IntegerField())


def seat_count() -> Subquery:
    """For a unit: how many annotators it has or awaits. A finished import's answers count."""
    visible = Q(source=None) | Q(source__stratum__isnull=False)
    return _count(Assignment.objects.filter(visible, state__in=SEATED))


def never_queued() -> Q:
    return Q(Exact(_count(Assignment.objects.filter(source=None)), 0))


def pool_of(project: Project, units: QuerySet[Unit] | None = None) -> QuerySet[Unit]:
    """The units that active learning may pick, of the whole project or of some of its `units`."""
    candidates = Unit.objects.filter(project=project) if units is None else units
    return candidates.alias(seats=seat_count()).filter(
        UNRESERVED, never_queued(), seats__lt=project.overlap
    )


def reference_overlap(project: Project) -> int:
    """Two people where there are two."""
    return max(project.overlap, min(2, project.annotators.filter(codes=True).count()))
