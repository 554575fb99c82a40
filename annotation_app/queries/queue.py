"""The seats that an annotator can take, and what they see of those they hold."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Greatest, Substr

from annotation_app.codebook import Codebook
from annotation_app.layers import KINDS
from annotation_app.models import Annotation, Annotator, Assignment, Project, Purpose, State
from annotation_app.queries.blindness import seen_by

CONTEXT_CHARS = 600
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n\s*")
_SPACE = re.compile(r"\s")


class Seat(NamedTuple):
    id: int
    unit: int
    overdue: bool


def free_seats(project: Project, annotator: Annotator, limit: int) -> list[Seat]:
    """Up to `limit` seats in serving order, each at another unit."""
    theirs = Assignment.objects.filter(unit=OuterRef("unit"), annotator=annotator)
    seats = Assignment.objects.filter(
        ~Exists(theirs.exclude(state=State.LAPSED)),
        project=project,
        state=State.OPEN,
        id__gt=annotator.queue_cursor,
    ).order_by("id")
    if annotator.seen_through:
        seats = seats.exclude(seen_by(annotator, "unit"))

    found: dict[int, Seat] = {}

    def collect(candidates: QuerySet[Assignment], *, overdue: bool) -> None:
        # A unit's seats are adjacent, so this many rows hold `limit` units.
        for seat, unit in candidates.values_list("id", "unit")[: limit * max(project.overlap, 2)]:
            found.setdefault(unit, Seat(seat, unit, overdue))

    # Someone who is a batch or more behind does the reference sample first: the figures need it.
    if annotator.queue_cursor + 1 < project.batch_start:
        collect(seats.filter(purpose=Purpose.REFERENCE, id__lt=project.batch_start), overdue=True)
    collect(seats, overdue=False)
    return list(found.values())[:limit]


def describe(assignment_ids: Sequence[int], codebook: Codebook) -> list[dict[str, Any]]:
    """Each assignment's unit in its context, with its suggestion.

    Metadata is left out, because a table's spare columns often hold someone's labels.
    """
    first = Greatest(F("unit__start") - CONTEXT_CHARS, Value(0))
    window = Substr("unit__document__text", first + 1, F("unit__end") - first + CONTEXT_CHARS + 1)
    rows = Assignment.objects.filter(id__in=assignment_ids).values_list(
        "id",
        "unit",
        "unit__start",
        "unit__end",
        "unit__document__name",
        "suggestion__answer",
        window,
    )
    described = {}
    for assignment, unit, start, end, document, suggestion, text in rows:
        lead = min(start, CONTEXT_CHARS)
        before, after = _context(text[:lead], text[lead + end - start :], start > CONTEXT_CHARS)
        described[assignment] = {
            "id": assignment,
            "unit": unit,
            "document": document,
            "start": start,
            "end": end,
            "before": before,
            "text": text[lead : lead + end - start],
            "after": after,
            "suggestion": for_client(suggestion, codebook) if suggestion else None,
        }
    return [described[assignment] for assignment in assignment_ids]


def _context(before: str, after: str, cut_at_start: bool) -> tuple[str, str]:
    """The rest of the unit's paragraph, or the paragraphs around one that it fills alone."""
    if cut_at_start:
        before = "…" + _SPACE.split(before, maxsplit=1)[-1]
    if len(after) > CONTEXT_CHARS:
        after = (after.rpartition(" ")[0] or after) + "…"
    opening, closing = _PARAGRAPH_BREAK.split(before)[-1], _PARAGRAPH_BREAK.split(after)[0]
    if (opening + closing).strip():
        return opening, closing
    return before.lstrip(), after.rstrip()


def for_client(answer: dict[str, Any], codebook: Codebook) -> dict[str, Any]:
    return {
        layer.key: KINDS[layer.kind].updated(answer[layer.key], layer)
        for layer in codebook.layers
        if layer.key in answer
    }


def recent_answers(annotator: Annotator, codebook: Codebook, count: int) -> list[dict[str, Any]]:
    """The annotator's own latest answers, newest first, so that they can go back to them."""
    own = Annotation.objects.filter(assignment__annotator=annotator, client_id__isnull=False)
    later = Annotation.objects.filter(
        assignment=OuterRef("assignment"), revision__gt=OuterRef("revision")
    )
    latest = list(own.exclude(Exists(later)).order_by("-id")[:count])
    assignments = describe([annotation.assignment_id for annotation in latest], codebook)
    return [
        {
            "assignment": assignment,
            "revision": annotation.revision,
            "skipped": annotation.skipped,
            "answer": for_client(annotation.answer, codebook),
        }
        for annotation, assignment in zip(latest, assignments, strict=True)
    ]
