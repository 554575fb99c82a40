"""Puts units in the queue. Callers hold the project's lock."""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef

from annotation_app.actions.reference import draw_reference_units
from annotation_app.database import chunks
from annotation_app.models import Assignment, Iteration, Project, Purpose, State, Suggestion, Unit
from annotation_app.queries.pool import pool_of, reference_overlap, seat_count
from ml_service.reference import BATCH_SHARE

Pick = tuple[int, dict[str, Any] | None]
"""A unit, and the model's suggestion for it."""


class _Entry(NamedTuple):
    unit: int
    seats: int
    purpose: Purpose
    suggestion: Suggestion | None = None


def queue_batch(
    *, project: Project, size: int, picks: Sequence[Pick], iteration: Iteration | None
) -> int:
    """Queue up to `size` units and say how many: the reference sample's share, then the first of
    `picks` that are still in the pool, then random ones."""
    # Rounded at random, so that the share also holds on average for very small batches.
    share = int(size * BATCH_SHARE + random.random())
    reference = draw_reference_units(project=project, count=share)
    ordinary = _from_picks(project, picks, size - len(reference))
    ordinary |= _at_random(project, size - len(reference) - len(ordinary), ordinary)
    if missing := size - len(reference) - len(ordinary):
        reference += draw_reference_units(project=project, count=missing)

    entries = _interleaved(
        _with_suggestions(project, ordinary, dict(picks), iteration),
        [_Entry(unit, seats, Purpose.REFERENCE) for unit, seats in reference],
    )
    _write_seats(project, entries, iteration)
    return len(entries)


def withdraw_untouched(*, project: Project) -> None:
    """Put the units that nobody has claimed back in the pool, for another method to choose from."""
    seats = Assignment.objects.filter(project=project, state=State.OPEN, purpose=Purpose.ORDINARY)
    touched = Assignment.objects.filter(unit=OuterRef("unit"), source=None).exclude(
        state=State.OPEN
    )
    units = list(seats.exclude(Exists(touched)).values_list("unit", flat=True))
    for some in chunks(units, 500):
        seats.filter(unit__in=some).delete()
        Suggestion.objects.filter(unit__in=some, source=None).delete()
    project.pool_top_key = 1
    project.save(update_fields=["pool_top_key"])


def seat_second_coder(*, project: Project) -> None:
    """Reference units that were drawn while one person worked alone now get their second."""
    overlap = min(reference_overlap(project), 2)
    drawn = Unit.objects.filter(project=project, key__lt=F("source__stratum__drawn_key"))
    short = drawn.annotate(seats=seat_count()).filter(seats__lt=overlap).order_by("key")
    entries = [
        _Entry(unit, overlap - seats, Purpose.REFERENCE)
        for unit, seats in short.values_list("id", "seats")
    ]
    _write_seats(project, entries, None)


def _from_picks(project: Project, picks: Sequence[Pick], count: int) -> dict[int, int]:
    """Each chosen unit with the number of imported answers that it already has."""
    pool = pool_of(project, Unit.objects.filter(id__in=[unit for unit, _ in picks]))
    free = dict(pool.values_list("id", seat_count()))
    return dict([(unit, free[unit]) for unit, _ in picks if unit in free][:count])


def _at_random(project: Project, count: int, taken: dict[int, int]) -> dict[int, int]:
    """Keys are random, so the highest ones left are a random draw that an index can serve."""
    if count <= 0 or not project.pool_top_key:
        return {}
    pool = pool_of(project).filter(key__lte=project.pool_top_key).exclude(id__in=taken)
    rows = list(pool.order_by("-key").values_list("id", seat_count(), "key")[:count])
    project.pool_top_key = math.nextafter(rows[-1][2], 0) if len(rows) == count else 0
    project.save(update_fields=["pool_top_key"])
    return {unit: seats for unit, seats, _ in rows}


def _with_suggestions(
    project: Project,
    units: dict[int, int],
    proposed: dict[int, dict[str, Any] | None],
    iteration: Iteration | None,
) -> list[_Entry]:
    imported = Suggestion.objects.filter(unit__in=units, source__stratum__isnull=False)
    suggestions = {suggestion.unit_id: suggestion for suggestion in imported.order_by("id")}
    from_model = [
        Suggestion(unit_id=unit, answer=answer, iteration=iteration)
        for unit, answers in units.items()
        # The model has learned a unit's imported answers, and would give them away.
        if unit not in suggestions and not answers and (answer := proposed.get(unit))
    ]
    suggestions |= {s.unit_id: s for s in Suggestion.objects.bulk_create(from_model)}
    return [
        _Entry(unit, project.overlap - answers, Purpose.ORDINARY, suggestions.get(unit))
        for unit, answers in units.items()
    ]


def _interleaved(*groups: list[_Entry]) -> list[_Entry]:
    """Each group keeps its order and is spread evenly over the whole."""
    placed = [((i + 0.5) / len(group), entry) for group in groups for i, entry in enumerate(group)]
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def _write_seats(project: Project, entries: list[_Entry], iteration: Iteration | None) -> None:
    if not entries:
        return
    current_round = project.rounds.latest("number")
    Assignment.objects.bulk_create(
        Assignment(
            project=project,
            unit_id=entry.unit,
            round=current_round,
            purpose=entry.purpose,
            iteration=iteration,
            suggestion=entry.suggestion,
        )
        for entry in entries
        for _ in range(entry.seats)
    )
