"""Saves an annotator's answer, exactly once and never over a newer one."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils import timezone

from annotation_app.actions.queue import Hand, fill_hand, request_iteration_after_a_batch
from annotation_app.actions.seats import leave_to_people, vacate, withdraw_a_seat, withdraw_checks
from annotation_app.database import Slot, insert_rows, locked, prepared, update_row
from annotation_app.errors import Conflict, Forbidden, NotFound, Refusal
from annotation_app.index import index_of
from annotation_app.layers.checking import checked_answer, checked_decision, require_every_layer
from annotation_app.models import (
    QUEUED,
    TESTS,
    Annotation,
    Annotator,
    Assignment,
    Origin,
    Project,
    Purpose,
    State,
    Unit,
    Via,
)
from annotation_app.queries.assignments import is_as_suggested
from annotation_app.queries.blindness import has_seen
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import visible_unit
from annotation_app.queries.pool import CHECKS, COMPLETE, has_room
from annotation_app.queries.queue import must_practise, reloaded
from annotation_app.queries.rounds import current_round


class NoSuchAssignment(NotFound):
    code = "no_assignment"


@dataclass(frozen=True)
class Submission:
    id: UUID
    schema_version: int
    assignment: int | None = None
    unit: int | None = None
    """In place of an assignment, in reading mode."""
    suggestion: int | None = None
    """The one that reading mode showed."""
    base_revision: int = 0
    answer: dict[str, dict[str, Any]] = field(default_factory=dict)
    skipped: bool = False
    skip_reason: str = ""
    flagged: bool = False
    comment: str = ""
    seconds: float | None = None
    guideline_version: int | None = None


@dataclass(frozen=True)
class Saved:
    revision: int
    counted: bool
    queue: Hand


@prepared
def _own_assignment() -> QuerySet[Assignment]:
    own = Assignment.objects.filter(pk=Slot("id"), annotator=Slot("annotator"))
    return own.exclude(state=State.WITHDRAWN)


@prepared
def _offsets() -> QuerySet[Unit, tuple[int, int]]:
    return Unit.objects.filter(pk=Slot("id")).values_list("start", "end")


@prepared
def _open_check() -> QuerySet[Assignment, tuple[int]]:
    # Asking for an empty seat keeps the database on the index by unit.
    checks = Assignment.objects.filter(CHECKS, unit=Slot("unit"), annotator=None)
    return checks.values_list("id")[:1]


def save_annotation(*, annotator: Annotator, submission: Submission, hold: int) -> Saved:
    """Save, and claim the next units in the same transaction."""
    if (submission.assignment is None) == (submission.unit is None):
        raise Refusal("Name either the `assignment` or the `unit`.")
    if submission.unit is not None:
        index_of(annotator.project)  # Any loading of it need not hold the lock.
    with locked(annotator.project_id) as project:
        annotator = reloaded(annotator)
        if submission.unit is not None:
            assignment = _assignment_at(project, annotator, submission)
        elif found := _own_assignment().first(id=submission.assignment, annotator=annotator.id):
            assignment = _successor(found) if found.state == State.LAPSED else found
        else:
            raise NoSuchAssignment(
                "You have no such assignment in this project. Its unit may have been split or "
                "merged."
            )
        revision = _add_revision(project, annotator, assignment, submission)
        in_full = assignment.state == State.ANSWERED and assignment.question_id is None
        if in_full and _open_check().first(unit=assignment.unit_id):
            withdraw_checks(Assignment.objects.filter(unit=assignment.unit_id))
        if submission.unit is not None:
            request_iteration_after_a_batch(project)
        return Saved(
            revision, assignment.state != State.SURPLUS, fill_hand(project, annotator, hold)
        )


def _successor(lapsed: Assignment) -> Assignment:
    """Someone who is given a unit again after a lapse still has one chain of revisions on it."""
    own = Assignment.objects.filter(
        COMPLETE if lapsed.question_id is None else CHECKS,
        unit=lapsed.unit_id,
        annotator=lapsed.annotator_id,
        question=lapsed.question_id,
    )
    return own.exclude(state__in=[State.LAPSED, State.WITHDRAWN]).first() or lapsed


def _assignment_at(project: Project, annotator: Annotator, submission: Submission) -> Assignment:
    """Their own at the unit, or a new one that has no seat yet."""
    unit = visible_unit(project, submission.unit or 0)
    if unit is None:
        raise NoSuchAssignment("This project has no such unit. It may have been split or merged.")
    listed = Q(purpose__in=[Purpose.GOLD, Purpose.RECHECK], question=None)
    own = unit.assignments.filter(COMPLETE | listed, annotator=annotator)
    assignment = own.exclude(state__in=[State.LAPSED, State.WITHDRAWN]).order_by("id").last()
    if assignment is None:
        if project.started_at is None or not annotator.codes:
            raise Forbidden("You can answer once the project has started and you are coding in it.")
        if must_practise(project, annotator):
            raise Forbidden("Pass the practice set first.")
        assignment = Assignment(
            project=project,
            unit=unit,
            annotator=annotator,
            round=current_round(project),
            purpose=Purpose.ORDINARY,
            origin=Origin.DIRECT,
            state=State.LAPSED,
        )
    if assignment.state in (State.LAPSED, State.CLAIMED):
        assignment.suggestion = unit.suggestions.filter(pk=submission.suggestion or 0).first()
        assignment.save()
    return assignment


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

    answer = _cleaned(project, assignment, submission, earlier[-1].answer if earlier else {})
    if assignment.second_look_id:
        update_row(Assignment, assignment.id, second_look_id=None)
        if submission.skipped:
            # Passing over a second look leaves the answer as it was.
            kept = earlier[-1]
            answer = kept.answer
            names = ("skipped", "schema_version", "flagged", "comment")
            same = {name: getattr(kept, name) for name in names}
            submission = replace(submission, **same)
    blind = _is_blind(annotator, assignment, earlier)
    _update_seat(project, assignment, skipped=submission.skipped, blind=blind)
    shown = submission.guideline_version
    (saved,) = insert_rows(
        Annotation,
        ["assignment_id", "revision"],
        [(assignment.id, len(earlier) + 1)],
        client_id=submission.id,
        answer=answer,
        skipped=submission.skipped,
        skip_reason=submission.skip_reason if submission.skipped else "",
        flagged=submission.flagged,
        comment=submission.comment,
        via=Via.QUEUE if submission.unit is None else Via.READING,
        seconds=submission.seconds,
        as_suggested=is_as_suggested(answer, assignment.suggestion_id, codebook_of(project)),
        schema_version=submission.schema_version,
        guideline_version=min(project.guideline_version, 2**31 if shown is None else shown),
        blind=blind,
        created_at=timezone.now(),
    )
    update_row(Project, project.id, last_annotation=saved)
    if assignment.question_id and any("rejected" in value for value in answer.values()):
        leave_to_people(project, [assignment.unit_id])
    return len(earlier) + 1


def _is_blind(annotator: Annotator, assignment: Assignment, earlier: list[Annotation]) -> bool:
    if assignment.purpose == Purpose.PRACTICE:
        return not earlier
    return all(each.blind for each in earlier) and not has_seen(annotator, assignment.unit_id)


def _cleaned(
    project: Project, assignment: Assignment, submission: Submission, previous: dict[str, Any]
) -> dict[str, Any]:
    codebook, version = codebook_of(project), submission.schema_version
    if version > codebook.version:
        raise Refusal(f"The schema has no version {version} yet.")
    if submission.skipped == bool(submission.answer):
        raise Refusal("Give either an answer or a skip. “No label” is an empty list of labels.")
    if assignment.question_id and submission.answer:
        return checked_decision(submission.answer, codebook, assignment.question_id)
    unit = range(*_offsets().rows(id=assignment.unit_id)[0])
    answer = checked_answer(submission.answer, codebook, version, unit, previous)
    if answer and not previous and assignment.purpose != Purpose.CHECK:
        require_every_layer(answer, codebook, version)
    return answer


def _update_seat(project: Project, assignment: Assignment, *, skipped: bool, blind: bool) -> None:
    seated = assignment.state in (State.CLAIMED, State.ANSWERED)
    if assignment.purpose in TESTS:
        state = State.TESTED
    elif skipped:
        # Asking on until someone confirms a model's guess would flatter it.
        if seated and assignment.origin != Origin.MODEL_CHECK:
            vacate(project, [assignment])
        state = State.SKIPPED
    elif seated or (blind and _find_a_seat(project, assignment)):
        state = State.ANSWERED
    else:
        state = State.SURPLUS
    if state != assignment.state:
        assignment.state = state
        update_row(Assignment, assignment.id, state=state)


def _find_a_seat(project: Project, assignment: Assignment) -> bool:
    """An answer without a claim counts unless others have answered in its place."""
    question = assignment.question_id
    if question is None and assignment.purpose == Purpose.CHECK:
        return True
    seats = Assignment.objects.filter(CHECKS if question else COMPLETE, unit=assignment.unit_id)
    own = seats.filter(annotator=assignment.annotator_id, question=question, state=State.ANSWERED)
    if own.exists():
        return False
    if seat := withdraw_a_seat(seats, question, assignment.annotator_id):
        if assignment.origin not in QUEUED:
            update_row(Assignment, assignment.id, origin=seat.origin, purpose=seat.purpose)
        return True
    if assignment.origin in QUEUED:
        return False
    index = index_of(project)
    return bool(has_room(project, index)[index.units.rows_of([assignment.unit_id])[0]])
