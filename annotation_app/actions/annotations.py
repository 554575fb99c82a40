"""Saves an annotator's answer, exactly once and never over a newer one."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from annotation_app.actions.queue import Hand, fill_hand, reopen, withdraw_a_seat
from annotation_app.codebook import Codebook
from annotation_app.database import Slot, insert_rows, locked, prepared, update_row
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.layers import KINDS
from annotation_app.models import Annotation, Annotator, Assignment, Project, State, Unit
from annotation_app.queries.blindness import has_seen
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.queue import reloaded


class NoSuchAssignment(NotFound):
    code = "no_assignment"


@dataclass(frozen=True)
class Submission:
    id: UUID
    assignment: int
    schema_version: int
    base_revision: int = 0
    answer: dict[str, dict[str, Any]] = field(default_factory=dict)
    skipped: bool = False
    skip_reason: str = ""
    seconds: float | None = None


@dataclass(frozen=True)
class Saved:
    revision: int
    counted: bool
    queue: Hand


@prepared
def _own_assignment() -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk=Slot("id"), annotator=Slot("annotator"))


@prepared
def _offsets() -> QuerySet[Unit, tuple[int, int]]:
    return Unit.objects.filter(pk=Slot("id")).values_list("start", "end")


def save_annotation(*, annotator: Annotator, submission: Submission, hold: int) -> Saved:
    """Save, and claim the next units in the same transaction."""
    with locked(annotator.project_id) as project:
        annotator = reloaded(annotator)
        assignment = _own_assignment().first(id=submission.assignment, annotator=annotator.id)
        if assignment is None:
            raise NoSuchAssignment("You have no such assignment in this project.")
        if assignment.state == State.LAPSED:
            assignment = _successor(assignment)
        revision = _add_revision(project, annotator, assignment, submission)
        return Saved(
            revision, assignment.state != State.SURPLUS, fill_hand(project, annotator, hold)
        )


def _successor(lapsed: Assignment) -> Assignment:
    """Someone who is given a unit again after a lapse still has one chain of revisions on it."""
    own = Assignment.objects.filter(
        unit=lapsed.unit_id, annotator=lapsed.annotator_id, round=lapsed.round_id
    )
    return own.exclude(state=State.LAPSED).first() or lapsed


def _add_revision(
    project: Project, annotator: Annotator, assignment: Assignment, submission: Submission
) -> int:
    first = assignment.state == State.CLAIMED
    earlier = [] if first else list(assignment.annotations.order_by("revision"))
    for annotation in earlier:
        if annotation.client_id == submission.id:
            return annotation.revision
    if submission.base_revision != len(earlier):
        raise Conflict(
            f"This answer builds on revision {submission.base_revision}, but the unit is at "
            f"revision {len(earlier)}. The saved answer stands."
        )

    unit = range(*_offsets().rows(id=assignment.unit_id)[0])
    answer = _cleaned(submission, codebook_of(project), unit, earlier[-1].answer if earlier else {})
    blind = not has_seen(annotator, assignment.unit_id)
    insert_rows(
        Annotation,
        ["assignment_id", "revision"],
        [(assignment.id, len(earlier) + 1)],
        client_id=submission.id,
        answer=answer,
        skipped=submission.skipped,
        skip_reason=submission.skip_reason if submission.skipped else "",
        flagged=False,
        comment="",
        via="queue",
        seconds=submission.seconds,
        schema_version=submission.schema_version,
        guideline_version=project.guideline_version,
        blind=blind,
        created_at=timezone.now(),
    )
    _update_seat(assignment, skipped=submission.skipped, blind=blind)
    return len(earlier) + 1


def _cleaned(
    submission: Submission, codebook: Codebook, unit: range, previous: dict[str, Any]
) -> dict[str, Any]:
    if submission.schema_version > codebook.version:
        raise Refusal(f"The schema has no version {submission.schema_version} yet.")
    if submission.skipped == bool(submission.answer):
        raise Refusal("Give either an answer or a skip. “No label” is an empty list of labels.")
    layers = {layer.key: layer for layer in codebook.layers}
    answer = {}
    for key, value in submission.answer.items():
        if key not in layers:
            raise Refusal(f"This project has no layer {key}.")
        layer, kind = layers[key], KINDS[layers[key].kind]
        answer[key] = kind.clean(value, layer, unit, submission.schema_version)
        # A label that has been retired since can stay in an answer that already had it.
        kept = layer.current(kind.labels_in(previous[key])) if key in previous else set()
        for label in kind.labels_in(value):
            today = layer.successors.get(label)
            if today is None:
                raise Refusal(f"The layer “{layer.name}” has no label {label}.")
            if today not in kept and not layer.labels[today].offered_in(submission.schema_version):
                raise Refusal(
                    f"“{layer.paths[today]}” is not offered in version "
                    f"{submission.schema_version} of the schema."
                )
    return answer


def _update_seat(assignment: Assignment, *, skipped: bool, blind: bool) -> None:
    seated = assignment.state in (State.CLAIMED, State.ANSWERED)
    if skipped:
        if seated and assignment.source_id is None:
            reopen([assignment])
        state = State.SKIPPED
    elif seated or (blind and _take_back_a_seat(assignment)):
        state = State.ANSWERED
    else:
        state = State.SURPLUS
    if state != assignment.state:
        assignment.state = state
        update_row(Assignment, assignment.id, state=state)


def _take_back_a_seat(assignment: Assignment) -> bool:
    """After a skip or a lapsed claim, an answer counts if nobody has answered in its place."""
    seats = Assignment.objects.filter(unit=assignment.unit_id).order_by("-id")
    if seats.filter(annotator=assignment.annotator_id, state=State.ANSWERED).exists():
        return False
    return withdraw_a_seat(seats)
