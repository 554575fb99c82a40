"""Puts units in the queue. Callers hold the project's lock."""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet

from annotation_app.actions.reference import draw_reference_units
from annotation_app.actions.seats import withdraw_checks
from annotation_app.actions.suggestions import suggestions_for
from annotation_app.models import (
    Assignment,
    Mode,
    Origin,
    Project,
    Purpose,
    State,
    Suggestion,
    Unit,
)
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.pool import (
    RESERVED,
    in_sample,
    pool_of,
    reference_overlap,
    seat_count,
    with_room,
)
from annotation_app.queries.rounds import current_round, seats_for
from ml_service.reference import BATCH_SHARE

Pick = tuple[int, dict[str, Any] | None]
"""A unit, and the model's suggestion for it."""


class _Entry(NamedTuple):
    unit: int
    seats: int
    purpose: Purpose
    suggestion: Suggestion | None = None
    question: int | None = None


def queue_batch(
    *, project: Project, size: int, picks: Sequence[Pick], iteration: int | None
) -> int:
    """Queue up to `size` units and say how many: the reference sample's share, then the first of
    `picks` that are still in the pool, then random ones."""
    if project.sample_id and not pool_of(project).filter(key__lte=project.pool_top_key).exists():
        # The reference sample is of the whole corpus, and must not keep a finished sample going.
        rest = with_room(project, in_sample(project)).filter(RESERVED)
        entries = _of_reserve(project, rest.order_by("key")[:size])
    else:
        entries = _batch(project, size, picks, iteration)
    _write_seats(project, entries, iteration)
    return len(entries)


def _batch(
    project: Project, size: int, picks: Sequence[Pick], iteration: int | None
) -> list[_Entry]:
    # Rounded at random, so that the share also holds on average for very small batches.
    share = int(size * BATCH_SHARE + random.random())
    reference = draw_reference_units(project=project, count=share)
    ordinary = _from_picks(project, picks, size - len(reference))
    ordinary |= _at_random(project, size - len(reference) - len(ordinary), ordinary)
    if (missing := size - len(reference) - len(ordinary)) and not project.sample_id:
        reference += draw_reference_units(project=project, count=missing)
    return _interleaved(
        _with_suggestions(project, ordinary, dict(picks), iteration),
        [_Entry(unit, seats, Purpose.REFERENCE) for unit, seats in reference],
    )


def queue_chosen(*, project: Project, picks: Sequence[Pick], iteration: int | None) -> int:
    """Queue those of a lead's units that have room and were not queued before, in this order."""
    units = with_room(project, Unit.objects.filter(id__in=[unit for unit, _ in picks]))
    ordinary = dict(units.exclude(RESERVED).values_list("id", seat_count()))
    entries = _with_suggestions(project, ordinary, dict(picks), iteration)
    entries += _of_reserve(project, units.filter(RESERVED))
    order = {unit: place for place, (unit, _) in enumerate(picks)}
    _write_seats(project, sorted(entries, key=lambda e: order[e.unit]), iteration, Origin.SENT)
    return len(entries)


def withdraw_untouched(*, project: Project) -> None:
    """Put the batches' units that nobody has claimed back in the pool, to be chosen anew."""
    seats = Assignment.objects.filter(project=project, state=State.OPEN, origin=Origin.BATCH)
    touched = Assignment.objects.filter(
        unit=OuterRef("unit"), origin=Origin.BATCH, purpose=OuterRef("purpose")
    ).exclude(state=State.OPEN)
    seats.exclude(purpose=Purpose.REFERENCE).exclude(Exists(touched)).delete()
    project.pool_top_key = 1
    project.save(update_fields=["pool_top_key"])


def ask_in_full(*, project: Project) -> None:
    """The mode's questions leave the queue. The units that a lead sent stay, to be answered."""
    seats = Assignment.objects.filter(project=project, state=State.OPEN, purpose=Purpose.CHECK)
    sent = seats.filter(origin=Origin.SENT).order_by("id")
    picks = list(dict(sent.values_list("unit", "suggestion__answer")).items())
    withdraw_checks(seats.exclude(origin=Origin.MODEL_CHECK))
    queue_chosen(project=project, picks=picks, iteration=None)


def fill_reference_seats(*, project: Project) -> None:
    """Seats for drawn units that lack some: a second coder has joined, or a boundary has moved."""
    overlap = min(reference_overlap(project), 2)
    drawn = Unit.objects.filter(project=project, key__lt=F("source__stratum__drawn_key"))
    short = drawn.annotate(seats=seat_count()).filter(seats__lt=overlap).order_by("key")
    entries = [
        _Entry(unit, overlap - seats, Purpose.REFERENCE)
        for unit, seats in short.values_list("id", "seats")
    ]
    _write_seats(project, entries, None)


def _from_picks(project: Project, picks: Sequence[Pick], count: int) -> dict[int, int]:
    """Each chosen unit with the number of answers that it has from outside the queue."""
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


def _of_reserve(project: Project, units: QuerySet[Unit]) -> list[_Entry]:
    """Without suggestions, since the sample may yet reach them. It then adds its own seats."""
    return [
        _Entry(unit, project.overlap - answers, Purpose.REFERENCE)
        for unit, answers in units.values_list("id", seat_count())
    ]


def _with_suggestions(
    project: Project,
    units: dict[int, int],
    proposed: dict[int, dict[str, Any] | None],
    iteration: int | None,
) -> list[_Entry]:
    suggestions = suggestions_for({unit: proposed.get(unit) for unit in units}, iteration)
    entries = []
    for unit, answers in units.items():
        suggestion = suggestions.get(unit)
        question = _question(project, suggestion)
        purpose = Purpose.CHECK if question else Purpose.ORDINARY
        entries.append(_Entry(unit, project.overlap - answers, purpose, suggestion, question))
    return entries


def _question(project: Project, suggestion: Suggestion | None) -> int | None:
    """In accept or reject mode: the label that is being sought, or else the likeliest."""
    if project.mode != Mode.ACCEPT_OR_REJECT or suggestion is None:
        return None
    for layer in codebook_of(project).in_use:
        if scores := suggestion.answer.get(layer.key, {}).get("scores"):
            wanted = [project.find_label_id, *(layer.successors.get(label) for label, _ in scores)]
            return next((label for label in wanted if label in layer.active), None)
    return None


def _interleaved(*groups: list[_Entry]) -> list[_Entry]:
    """Each group keeps its order and is spread evenly over the whole."""
    placed = [((i + 0.5) / len(group), entry) for group in groups for i, entry in enumerate(group)]
    return [entry for _, entry in sorted(placed, key=lambda pair: pair[0])]


def _write_seats(
    project: Project, entries: list[_Entry], iteration: int | None, origin: Origin = Origin.BATCH
) -> None:
    if not entries:
        return
    plan = current_round(project)
    if plan.share:
        units = Unit.objects.filter(id__in=[entry.unit for entry in entries])
        have = dict(units.values_list("id", seat_count()))
        entries = [
            e._replace(seats=max(e.seats, seats_for(plan, e.unit, project.seed) - have[e.unit]))
            for e in entries
        ]
    Assignment.objects.bulk_create(
        Assignment(
            project=project,
            unit_id=entry.unit,
            round=plan,
            purpose=entry.purpose,
            origin=origin,
            iteration_id=iteration,
            suggestion=entry.suggestion,
            question_id=entry.question,
        )
        for entry in entries
        for _ in range(entry.seats)
    )
