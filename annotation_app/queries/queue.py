"""The seats that an annotator can take, and what they see of those they hold."""

import re
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Greatest, Substr

from annotation_app.codebook import Codebook
from annotation_app.database import Slot, prepared
from annotation_app.errors import NotFound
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
def _free_seats(rows: int, overdue: bool, has_seen: bool) -> QuerySet[Assignment, tuple[int, int]]:
    theirs = Assignment.objects.filter(unit=OuterRef("unit"), annotator=Slot("annotator"))
    seats = Assignment.objects.filter(
        ~Exists(theirs.exclude(state=State.LAPSED)),
        project=Slot("project"),
        state=State.OPEN,
        id__gt=Slot("cursor"),
    )
    if overdue:
        seats = seats.filter(purpose=Purpose.REFERENCE, id__lt=Slot("batch_start"))
    if has_seen:
        seats = seats.exclude(seen_by(Slot("annotator"), Slot("seen_through"), "unit"))
    return seats.order_by("id").values_list("id", "unit")[:rows]


def free_seats(project: Project, annotator: Annotator, limit: int) -> list[Seat]:
    """Up to `limit` seats in serving order, each at another unit."""
    # A unit's seats are adjacent, so this many rows hold `limit` units.
    rows = limit * max(project.overlap, 2)
    # Someone who is a batch or more behind does the reference sample first: the figures need it.
    behind = annotator.queue_cursor + 1 < project.batch_start
    found: dict[int, Seat] = {}
    for overdue in (True, False) if behind else (False,):
        for seat, unit in _free_seats(rows, overdue, bool(annotator.seen_through)).rows(
            project=project.id,
            annotator=annotator.id,
            cursor=annotator.queue_cursor,
            batch_start=project.batch_start,
            seen_through=annotator.seen_through,
        ):
            found.setdefault(unit, Seat(seat, unit, overdue))
    return list(found.values())[:limit]


@prepared
def _unit_in_context() -> QuerySet[Assignment, tuple[Any, ...]]:
    first = Greatest(F("unit__start") - CONTEXT_CHARS, Value(0))
    window = Substr("unit__document__text", first + 1, F("unit__end") - first + CONTEXT_CHARS + 1)
    return Assignment.objects.filter(pk=Slot("id")).values_list(
        "unit", "unit__start", "unit__end", "unit__document__name", "suggestion__answer", window
    )


def describe(assignment_id: int, codebook: Codebook) -> dict[str, Any]:
    """An assignment's unit in its context, with its suggestion.

    Metadata is left out, because a table's spare columns often hold someone's labels.
    """
    ((unit, start, end, document, suggestion, text),) = _unit_in_context().rows(id=assignment_id)
    lead = min(start, CONTEXT_CHARS)
    before, after = _context(text[:lead], text[lead + end - start :], start > CONTEXT_CHARS)
    return {
        "id": assignment_id,
        "unit": unit,
        "document": document,
        "start": start,
        "end": end,
        "before": before,
        "text": text[lead : lead + end - start],
        "after": after,
        "suggestion": for_client(suggestion, codebook) if suggestion else None,
    }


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
    return [
        {
            "assignment": describe(annotation.assignment_id, codebook),
            "revision": annotation.revision,
            "skipped": annotation.skipped,
            "answer": for_client(annotation.answer, codebook),
        }
        for annotation in own.exclude(Exists(later)).order_by("-id")[:count]
    ]
