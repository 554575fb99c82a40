"""Mends a wrong boundary between units that nobody has answered."""

import random
from collections.abc import Sequence

from django.db.models import F
from django.utils import timezone

from annotation_app.access import Visit
from annotation_app.actions.batches import fill_reference_seats
from annotation_app.actions.changes import note_change
from annotation_app.actions.jobs import request_embeddings
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.models import Annotation, Assignment, Project, Resolution, State, Stratum, Unit
from annotation_app.queries.corpus import visible_unit
from annotation_app.queries.jobs import import_is_running
from annotation_app.queries.reading import being_read

Offsets = tuple[int, int]


def split_unit(*, visit: Visit, unit_id: int, at: int) -> None:
    """`at` is where the second unit begins. Space around it goes to neither."""
    with locked(visit.project.id) as project:
        unit = _unit(project, unit_id)
        text = unit.document.text
        at = min(max(at, unit.start), unit.end)
        first, second = text[unit.start : at].rstrip(), text[at : unit.end].lstrip()
        if not (first and second):
            raise Refusal("Split inside the unit, with some text on each side.")
        halves = [(unit.start, unit.start + len(first)), (unit.end - len(second), unit.end)]
        _replace(visit, project, [unit], halves)


def merge_with_next(*, visit: Visit, unit_id: int) -> None:
    with locked(visit.project.id) as project:
        unit = _unit(project, unit_id)
        later = unit.document.units.filter(start__gte=unit.end)
        following = later.order_by("start", "end").first()
        if following is None:
            raise Refusal("This is the document's last unit.")
        _replace(visit, project, [unit, following], [(unit.start, following.end)])


def _unit(project: Project, unit_id: int) -> Unit:
    unit = visible_unit(project, unit_id)
    if unit is None:
        raise NotFound("This project has no such unit. It may have been split or merged.")
    return unit


def _replace(visit: Visit, project: Project, old: Sequence[Unit], new: Sequence[Offsets]) -> None:
    """With new ids, so that an answer to the old text can never land on the new."""
    _require_untouched(visit, project, old)
    first = old[0]
    if any(first.document.units.filter(start=start, end=end).exists() for start, end in new):
        raise Conflict("The document already has a unit with just that text.")
    skips = Annotation.objects.filter(assignment__unit__in=old).order_by("id")
    project.log.create(
        by=visit.user.username,
        action="boundaries",
        details={
            "document": first.document.name,
            "old": [(unit.start, unit.end) for unit in old],
            "new": new,
            "skips": list(skips.values("skip_reason", "comment")),
        },
    )
    # A key below those drawn already would cut the reference sample short until it was answered.
    drawn_key = Stratum.objects.get(imports=first.source_id).drawn_key
    keys = [first.key, *(random.uniform(drawn_key, 1) for _ in new[1:])]
    Assignment.objects.filter(unit__in=old).delete()
    for unit in old:
        _count(unit, -1)
    Unit.objects.filter(id__in=[unit.id for unit in old]).delete()
    for (start, end), key in zip(new, keys, strict=True):
        home = {"project": project, "source": first.source, "document": first.document}
        _count(Unit.objects.create(start=start, end=end, key=key, **home), 1)
    note_change(project, units=True)
    fill_reference_seats(project=project)
    request_embeddings(project=project)


def _require_untouched(visit: Visit, project: Project, units: Sequence[Unit]) -> None:
    """A skip is no obstacle: a wrong boundary is a common reason for one."""
    if import_is_running(project):
        raise Conflict("An import is running. Do this when it has finished.")
    answers = Annotation.objects.filter(assignment__unit__in=units, skipped=False)
    standing = answers.exclude(assignment__state__in=[State.SKIPPED, State.WITHDRAWN])
    if standing.exists() or Resolution.objects.filter(unit__in=units).exists():
        raise Conflict("A unit that has been answered keeps its boundaries.")
    claims = Assignment.objects.filter(unit__in=units, state=State.CLAIMED)
    if claims.filter(annotator__lease_until__gt=timezone.now()).exclude(annotator=visit.annotator):
        raise Conflict("A colleague is about to answer this unit, so it keeps its boundaries.")
    if being_read(project, visit.annotator)[units[0].document_id]:
        raise Conflict(
            "A colleague is answering this document, so it keeps its boundaries for now."
        )


def _count(unit: Unit, change: int) -> None:
    strata = Stratum.objects.filter(imports=unit.source_id)
    strata.update(size=F("size") + change)
    strata.filter(drawn_key__gt=unit.key).update(drawn=F("drawn") + change)
    source = unit.source
    source.refresh_from_db(fields=["summary"])
    if source.summary:
        source.summary["units"] += change
        source.save(update_fields=["summary"])
