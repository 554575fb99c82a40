"""Which units can still be queued, and for how many annotators."""

import math
from collections.abc import Iterator

import numpy as np
from django.db.models import F, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact

from annotation_app.index import Index, Mask
from annotation_app.models import (
    QUEUED,
    SEATED,
    Assignment,
    AutoCode,
    Mode,
    Project,
    Purpose,
    Resolution,
    State,
    Stratum,
    Unit,
)
from annotation_app.queries.rounds import current_round, seats_for, seats_for_each_unit
from ml_service.data import Indices

UNRESERVED = Q(key__gte=F("source__stratum__reserve_key"))
RESERVED = Q(key__lt=F("source__stratum__reserve_key"))
"""A unit of an unfinished import has no stratum, so it is neither."""

COMPLETE = Q(purpose__in=[Purpose.ORDINARY, Purpose.REFERENCE])
"""The assignments that count towards a unit's overlap."""
CHECKS = Q(purpose=Purpose.CHECK)


def _count(rows: QuerySet[Assignment] | QuerySet[Resolution] | QuerySet[AutoCode]) -> Subquery:
    """For each unit, by index. PostgreSQL may turn EXISTS into a join that takes seconds, when its
    statistics do not know yet that annotators have begun."""
    of_unit = rows.filter(unit=OuterRef("pk"))
    return Subquery(of_unit.values(count=Func("id", function="COUNT")), IntegerField())


def seat_count() -> Subquery:
    """For a unit: how many annotators it has or awaits. A finished import's answers count."""
    visible = Q(source=None) | Q(source__stratum__isnull=False)
    return _count(Assignment.objects.filter(visible, COMPLETE, state__in=SEATED))


def never_queued(*, not_even_as_a_check: bool = False) -> Q:
    queued = Assignment.objects.filter(origin__in=QUEUED)
    return Q(Exact(_count(queued if not_even_as_a_check else queued.filter(COMPLETE)), 0))


def with_room(project: Project, units: QuerySet[Unit]) -> QuerySet[Unit]:
    """Those that were not queued before, are short of answers, and have no resolution."""
    unasked = never_queued(not_even_as_a_check=project.mode == Mode.ACCEPT_OR_REJECT)
    if project.last_resolution:
        unasked &= Q(Exact(_count(Resolution.objects.all()), 0))
    plan = current_round(project)
    wanted = seats_for_each_unit(plan, project.seed) if plan.share else project.overlap
    return units.alias(seats=seat_count()).filter(unasked, seats__lt=wanted)


def in_sample(project: Project, units: QuerySet[Unit] | None = None) -> QuerySet[Unit]:
    """Of the whole project or of some of its `units`, those in the documents being worked on."""
    units = Unit.objects.filter(project=project) if units is None else units
    return units.filter(document__samples=project.sample_id) if project.sample_id else units


def pool_of(project: Project, units: QuerySet[Unit] | None = None) -> QuerySet[Unit]:
    """The units that active learning may pick."""
    pool = with_room(project, in_sample(project, units)).filter(UNRESERVED)
    if project.auto_coding_id:
        # Adding 0 keeps the database on the index by unit.
        codes = AutoCode.objects.alias(of=F("coding") + 0).filter(of=project.auto_coding_id)
        pool = pool.filter(Exact(_count(codes.filter(settles=True)), 0))
    return pool


def reference_overlap(project: Project) -> int:
    """Two people where there are two."""
    return max(project.overlap, min(2, project.annotators.filter(codes=True).count()))


def waiting_units(project: Project) -> list[int]:
    """Those with a seat in the queue that has no answer yet."""
    seats = Assignment.objects.filter(project=project, state__in=[State.OPEN, State.CLAIMED])
    return list(seats.values_list("unit", flat=True))


def reserved(project: Project, index: Index) -> Mask:
    return _reserve(project, index)[0]


def in_reach(project: Project, index: Index) -> Mask:
    """The units that the reference sample has or will have."""
    return _reserve(project, index)[1]


def reserve_by_stratum(project: Project, index: Index) -> Iterator[tuple[Stratum, Indices, int]]:
    """Its rows in key order, and how many of them the reference sample will reach."""
    units = index.units
    for stratum in project.strata.order_by("id"):
        lowest = units.by_key[: np.count_nonzero(units.keys < stratum.reserve_key)]
        size = max(quota(project, stratum, len(units)), stratum.drawn)
        yield stratum, lowest[units.strata[lowest] == stratum.id], size


def _reserve(project: Project, index: Index) -> tuple[Mask, Mask]:
    """The reserve, and the part of it that the reference sample will reach."""
    held, reached = np.zeros((2, len(index.units)), dtype=np.bool_)
    for _, rows, size in reserve_by_stratum(project, index):
        held[rows], reached[rows[:size]] = True, True
    return held, reached


def quota(project: Project, stratum: Stratum, corpus_size: int) -> int:
    return math.ceil(project.reference_size * stratum.size / max(corpus_size, 1))


def has_room(project: Project, index: Index) -> Mask:
    """The units that are short of answers and may yet be queued, in any mode or sample."""
    answers = index.answers
    complete = index.counted & ~answers["check"]
    given = index.count_by_unit(complete & answers["answered"])
    wanted = seats_for(current_round(project), index.units.ids, project.seed)
    in_pool = (given < wanted) & ~index.units_with(complete & answers["queued"])
    in_pool &= ~index.resolved
    return np.where(in_reach(project, index), given < reference_overlap(project), in_pool)


def unfinished(project: Project, index: Index) -> Mask:
    """The units that someone may still be asked to answer."""
    return np.asarray(index.units.among(waiting_units(project)) | has_room(project, index))
