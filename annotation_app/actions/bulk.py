"""Acts on many units at once: labels them, takes that back, or sends them to the queue."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotation_app.access import Visit
from annotation_app.actions.batches import queue_chosen
from annotation_app.actions.changes import note_change
from annotation_app.actions.disclosure import disclose_some
from annotation_app.actions.jobs import request_job
from annotation_app.actions.seats import best_seat_for, release, vacate
from annotation_app.database import chunks, insert_rows, locked, refresh_statistics
from annotation_app.errors import Conflict, NotFound, Refusal, TooLarge
from annotation_app.index import Index, Mask, index_of
from annotation_app.layers.checking import checked_answer
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    BulkEdit,
    JobKind,
    Origin,
    Project,
    Purpose,
    Role,
    State,
    Via,
)
from annotation_app.queries.browsing import CorpusView, Filter, Order
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.contents import with_labels
from annotation_app.queries.pool import COMPLETE, has_room, reserved
from annotation_app.queries.reading import being_read
from annotation_app.queries.rounds import current_round

MOST_LABELLED = 20_000
MOST_SENT = 5000
"""Their suggestions are fixed when they are queued. A sample of documents keeps learning."""

_Seat = tuple[str, int | None, int | None]
"""The origin, iteration and suggestion that an undo has to give back."""
_UNQUEUED: _Seat = (Origin.DIRECT.value, None, None)


@dataclass(frozen=True)
class Labelled:
    edit: BulkEdit | None
    labelled: int
    reserved: int
    taken: int


def label_units(*, visit: Visit, wanted: Filter, labels: Sequence[int], complete: bool) -> Labelled:
    """An answer that is not `complete` only accepts the labels, and says nothing of the others."""
    author, view = visit.as_annotator(), CorpusView(visit)
    chosen = _selection(view, wanted, MOST_LABELLED)
    with locked(visit.project.id) as project:
        _require_started(project)
        answer, takes_a_seat = _answer(project, labels, complete=complete)
        index = index_of(project)
        selected = index.units.among(view.index.units.ids[chosen])
        held_back = selected & reserved(project, index)
        free = selected & ~held_back & _open_to(author, project, index)
        if takes_a_seat:
            free &= ~np.isin(index.units.documents, list(being_read(project, author)))
        else:
            free &= ~_given_already(author, index, labels, *answer)
        units = index.units.ids[free].tolist()
        taken = _take_seats(author, units) if takes_a_seat else dict.fromkeys(units, _UNQUEUED)
        edit = None
        if taken:
            edit = BulkEdit.objects.create(annotator=author, answer=answer, units=len(taken))
            seats = insert_rows(
                Assignment,
                ["unit_id", "origin", "iteration_id", "suggestion_id"],
                [(unit, *seat) for unit, seat in taken.items()],
                project_id=project.id,
                annotator_id=author.id,
                round_id=current_round(project).id,
                purpose=Purpose.ORDINARY if takes_a_seat else Purpose.CHECK,
                state=State.ANSWERED,
            )
            _write_revisions(project, edit, seats, 1, answer)
            details = {"bulk_edit": edit.id, "units": edit.units}
            project.log.create(by=visit.user.username, action="bulk_label", details=details)
    refresh_statistics(Assignment, Annotation)
    left = int(held_back.sum())
    return Labelled(edit, len(taken), left, int(selected.sum()) - left - len(taken))


def undo_labelling(*, visit: Visit, edit_id: int) -> None:
    """An answer that its author has corrected since is their own work, and stays."""
    with locked(visit.project.id) as project:
        edits = BulkEdit.objects.filter(annotator__project=project)
        if visit.role != Role.LEAD:
            edits = edits.filter(annotator=visit.annotator)
        edit = edits.filter(pk=edit_id).first()
        if edit is None:
            raise NotFound("There is no such bulk edit, or it is not yours to undo.")
        if edit.undone_at:
            return
        corrected = Annotation.objects.filter(assignment=OuterRef("pk"), revision=2)
        undone = Assignment.objects.filter(id__in=edit.annotations.values("assignment"))
        seats = list(undone.exclude(Exists(corrected)))
        for some in chunks([seat.id for seat in seats], 900):
            Assignment.objects.filter(id__in=some).update(state=State.WITHDRAWN, second_look=None)
        vacate(project, seats)
        _write_revisions(project, edit, [seat.id for seat in seats], 2, {})
        # Their cursor has passed over the seats at units that they had answered.
        Annotator.objects.filter(pk=edit.annotator_id).update(queue_cursor=0)
        edit.undone_at = timezone.now()
        edit.save()
        details = {"bulk_edit": edit.id, "units": len(seats)}
        project.log.create(by=visit.user.username, action="bulk_undo", details=details)


def send_to_queue(*, visit: Visit, wanted: Filter, order: Order) -> tuple[int, int]:
    """How many were queued, and how many were in the queue already or have their answers."""
    view = CorpusView(visit)
    rows = view.ordered(_selection(view, wanted, MOST_SENT), order, wanted).tolist()
    picks = [(int(view.index.units.ids[row]), view.guesses.suggestion(row)) for row in rows]
    with locked(visit.project.id) as project:
        _require_started(project)
        queued = queue_chosen(project=project, picks=picks, iteration=view.guesses.iteration)
        project.log.create(
            by=visit.user.username, action="send_to_queue", details={"units": queued}
        )
    return queued, len(rows) - queued


def _selection(view: CorpusView, wanted: Filter, most: int) -> Mask:
    found = view.matching(wanted)
    if (count := int(found.sum())) > most:
        raise TooLarge(
            f"This takes {most:,} units at most, and {count:,} match. Narrow the filter."
        )
    if wanted.looks_at_answers or wanted.state in ("differing", "resolved"):
        # Having been selected tells how each of them was answered.
        disclose_some(visit=view.visit, index=view.index, units=found & ~view.withheld)
    return found


def _require_started(project: Project) -> None:
    if project.started_at is None:
        raise Conflict("Start the project first.")


def _answer(
    project: Project, labels: Sequence[int], *, complete: bool
) -> tuple[dict[str, Any], bool]:
    """Also whether it answers everything that the project asks of a unit."""
    codebook = codebook_of(project)
    layer = codebook.layer_of(labels[0]) if labels else codebook.main
    if layer is None:
        raise Refusal(f"This project has no label {labels[0]}.")
    if not (labels or complete):
        raise Refusal("Choose a label.")
    given = {layer.key: {"labels": labels}}
    answer = checked_answer(given, codebook, codebook.version, range(0))
    if not complete:
        return {layer.key: {"accepted": answer[layer.key]["labels"]}}, False
    return answer, codebook.in_use == [layer]


def _open_to(author: Annotator, project: Project, index: Index) -> Mask:
    answers = index.answers
    own = index.counted & (answers["annotator"] == author.id) & ~answers["check"]
    waiting = Assignment.objects.filter(COMPLETE, project=project, state=State.OPEN)
    has_a_seat = index.units.among(list(waiting.values_list("unit", flat=True)))
    return np.asarray((has_room(project, index) | has_a_seat) & ~index.units_with(own))


def _given_already(author: Annotator, index: Index, labels: Sequence[int], layer: str) -> Mask:
    """The units that the author has given these labels, or all of their labels, before."""
    own = index.counted & (index.answers["annotator"] == author.id)
    complete = [e.id for e in author.bulk_edits.all() if "labels" in e.answer.get(layer, ())]
    given = index.units_with(own & np.isin(index.answers["bulk_edit"], complete))
    having = [index.units_with(own & with_labels(index, [label])) for label in labels]
    return np.asarray(given | np.all(having, axis=0)) if having else given


def _take_seats(author: Annotator, units: list[int]) -> dict[int, _Seat]:
    """A unit that is on colleagues' screens stays theirs."""
    taken = dict.fromkeys(units, _UNQUEUED)
    seats = Assignment.objects.filter(COMPLETE, project=author.project_id)
    own = seats.filter(annotator=author, state=State.CLAIMED)
    release(own.filter(id__in=[seat.id for seat in own if seat.unit_id in taken]))
    free: dict[int, Assignment] = {}
    for seat in seats.filter(state=State.OPEN):
        if seat.unit_id in taken:
            free[seat.unit_id] = (
                best_seat_for(author.id, [seat, free.get(seat.unit_id, seat)]) or seat
            )
    for unit in set(seats.filter(state=State.CLAIMED).values_list("unit", flat=True)) - free.keys():
        taken.pop(unit, None)
    for some in chunks([seat.id for seat in free.values()], 900):
        Assignment.objects.filter(id__in=some).delete()
    return taken | {unit: (s.origin, s.iteration_id, s.suggestion_id) for unit, s in free.items()}


def _write_revisions(
    project: Project, edit: BulkEdit, seats: list[int], revision: int, answer: dict[str, Any]
) -> None:
    insert_rows(
        Annotation,
        ["assignment_id"],
        [(seat,) for seat in seats],
        revision=revision,
        answer=answer,
        skipped=not answer,
        skip_reason="",
        flagged=False,
        comment="",
        via=Via.BULK,
        bulk_edit_id=edit.id,
        schema_version=project.schema_version,
        guideline_version=project.guideline_version,
        # Its author may have been looking at colleagues' answers.
        blind=False,
        created_at=timezone.now(),
    )
    note_change(project)
    request_job(project=project, kind=JobKind.ITERATION)
