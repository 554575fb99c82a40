"""Holds the reserve and draws the reference sample from it. Callers hold the project's lock."""

import math

from annotation_app.models import Assignment, Project, Stratum, Unit
from annotation_app.queries.corpus import unit_count
from annotation_app.queries.pool import quota, reference_overlap, seat_count
from ml_service.reference import RESERVE_SHARE, SMALLEST_CORPUS


def stratum_for(*, project: Project, new_units: int) -> Stratum:
    """New units join the last stratum while none of it has been served, or start their own."""
    stratum = project.strata.order_by("id").last()
    served = Assignment.objects.filter(project=project, source=None, unit__source__stratum=stratum)
    if stratum is None or (new_units and (stratum.drawn or served.exists())):
        stratum = Stratum(project=project)
    if new_units:
        stratum.size += new_units
        large_enough = unit_count(project) + new_units >= SMALLEST_CORPUS
        stratum.reserve_key = RESERVE_SHARE if large_enough else 0
    stratum.save()
    return stratum


def draw_reference_units(*, project: Project, count: int) -> list[tuple[int, int]]:
    """The next `count` units in key order that need an answer, each with the seats it needs."""
    strata = list(project.strata.all())
    corpus_size = sum(stratum.size for stratum in strata)
    unfinished = [stratum for stratum in strata if stratum.drawn_key < stratum.reserve_key]
    if not unfinished:
        return []

    candidates: list[tuple[float, int, int, Stratum]] = []
    left: dict[int, int] = {}
    for stratum in unfinished:
        reserve = Unit.objects.filter(
            project=project,
            source__stratum=stratum,
            key__gte=stratum.drawn_key,
            key__lt=stratum.reserve_key,
        ).order_by("key")
        room = max(quota(project, stratum, corpus_size) - stratum.drawn, 0)
        rows = list(reserve.values_list("key", "id", seat_count())[:room])
        left[stratum.id] = len(rows)
        candidates += [(key, unit, seats, stratum) for key, unit, seats in rows]

    overlap = reference_overlap(project)
    drawn: list[tuple[int, int]] = []
    for key, unit, seats, stratum in sorted(candidates, key=lambda candidate: candidate[:2]):
        if seats < overlap:
            if len(drawn) == count:
                break
            drawn.append((unit, overlap - seats))
        stratum.drawn += 1
        stratum.drawn_key = math.nextafter(key, 1)
        left[stratum.id] -= 1

    for stratum in unfinished:
        if not left[stratum.id]:
            # The sample has its size, so the rest of the reserve joins the pool.
            stratum.reserve_key, stratum.closed = stratum.drawn_key, True
            project.pool_top_key = 1
            project.save(update_fields=["pool_top_key"])
        stratum.save()
    return drawn
