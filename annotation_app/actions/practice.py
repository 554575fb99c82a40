"""Takes a newcomer through the practice set, and lets a lead decide on them."""

import json
import random
from typing import Any

from django.db.models import Max

from annotation_app.actions.disclosure import record_seen
from annotation_app.actions.gold import pose_tests
from annotation_app.actions.seats import release
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.index import Index, index_of, seen_units
from annotation_app.models import Annotator, Project, Purpose, State
from annotation_app.queries.assignments import describe, for_client
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.practice import attempt_of, summary
from annotation_app.queries.queue import must_practise, reloaded
from annotation_app.queries.rounds import current_round

TRY_SIZE = 20


def go_on(*, annotator: Annotator) -> dict[str, Any]:
    """Begins a try if one is due, and clears the annotator once it has reached the pass mark."""
    index_of(annotator.project)  # Most of its loading need not hold the lock.
    with locked(annotator.project_id) as project:
        annotator, index = reloaded(annotator), index_of(project)
        required = bool(project.started_at and annotator.codes) and must_practise(
            project, annotator
        )
        attempt = attempt_of(project, index, annotator)
        if required and not (attempt.due or attempt.given):
            _begin(project, index, annotator)
            attempt = attempt_of(project, index, annotator)
        elif required and attempt.reaches(project.pass_mark):
            annotator.cleared = True
            annotator.save(update_fields=["cleared"])
    return summary(project, attempt, required=required) | {
        "pass_mark": project.pass_mark,
        "next": describe(attempt.due[0], project) if attempt.due and required else None,
        "last": _feedback(project, index, *attempt.given[-1]) if attempt.given else None,
    }


def decide(*, project: Project, member_id: int, cleared: bool) -> None:
    """Lets them in whatever their score, or gives them a new try that they have to pass."""
    with locked(project.id) as project:
        member = project.annotators.filter(pk=member_id, codes=True).first()
        if member is None:
            raise NotFound("This project has no such member who codes.")
        if not (cleared or project.known_answers.filter(use=Purpose.PRACTICE).exists()):
            raise Conflict("Choose a practice set first.")
        due = member.assignments.filter(purpose=Purpose.PRACTICE, state=State.DUE)
        due.update(state=State.TESTED)
        if not cleared:
            release(member.assignments.all())
            member.practice_after = _last_assignment(member)
        member.cleared = cleared
        member.save(update_fields=["cleared", "practice_after"])


def _begin(project: Project, index: Index, annotator: Annotator) -> None:
    """Units whose answers they have not seen come first."""
    units = list(project.known_answers.filter(use=Purpose.PRACTICE).values_list("unit", flat=True))
    seen = set(seen_units(project, annotator).tolist())
    units = sorted(units, key=lambda unit: (unit in seen, random.random()))[:TRY_SIZE]
    annotator.practice_after = _last_assignment(annotator)
    annotator.save(update_fields=["practice_after"])
    pose_tests(current_round(project), annotator, units, Purpose.PRACTICE)
    record_seen(project, annotator, index, index.units.among(units))


def _last_assignment(annotator: Annotator) -> int:
    return int(annotator.assignments.aggregate(last=Max("id"))["last"] or 0)


def _feedback(project: Project, index: Index, place: int, score: float | None) -> dict[str, Any]:
    answers, codebook = index.answers, codebook_of(project)
    unit = int(answers["unit"][place])
    given, right = (
        answers.contents[answers["content"][place]],
        index.resolutions.by_unit[unit].content,
    )
    known = project.known_answers.filter(unit=unit).first()
    return {
        "assignment": describe(int(answers["assignment"][place]), project),
        "given": for_client(json.loads(given.text), codebook),
        "right": for_client(json.loads(right.text), codebook),
        "score": score,
        "explanation": known.explanation if known else "",
    }
