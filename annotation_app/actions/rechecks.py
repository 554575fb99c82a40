"""Gives a reviewer a random sample of finished units to answer blind, for comparison."""

import random

from annotation_app.access import Visit
from annotation_app.actions.gold import pose_tests
from annotation_app.database import locked
from annotation_app.errors import Conflict
from annotation_app.index import index_of, seen_units
from annotation_app.models import Purpose, State
from annotation_app.queries.pool import unfinished
from annotation_app.queries.queue import reloaded
from annotation_app.queries.rounds import current_round


def draw_recheck(*, visit: Visit, size: int, annotator: int | None = None) -> int:
    """Of everyone's work, or of one annotator's. Returns how many units were drawn."""
    index_of(visit.project)  # Most of its loading need not hold the lock.
    with locked(visit.project.id) as project:
        if project.started_at is None:
            raise Conflict("Start the project first.")
        reviewer, index = reloaded(visit.as_annotator()), index_of(project)
        answers = index.answers
        work = answers["blind"] & answers["answered"] & ~answers["check"]
        if annotator:
            work &= answers["annotator"] == annotator
        known = [
            *seen_units(project, reviewer).tolist(),
            *reviewer.assignments.values_list("unit", flat=True),
            # A case may have become an example in the guidelines.
            *project.cases.values_list("unit", flat=True),
        ]
        fresh = index.units_with(work) & ~unfinished(project, index) & ~index.units.among(known)
        units = index.units.ids[fresh].tolist()
        if not units:
            raise Conflict(
                "There is no finished unit that you have neither answered nor been shown the "
                "answers to. An export shows you all of them."
            )
        drawn = random.sample(units, min(size, len(units)))
        return len(pose_tests(current_round(project), reviewer, drawn, Purpose.RECHECK))


def end_recheck(*, visit: Visit) -> None:
    """Gives up the units that they have not answered yet."""
    with locked(visit.project.id):
        due = visit.as_annotator().assignments.filter(purpose=Purpose.RECHECK, state=State.DUE)
        due.update(state=State.TESTED)
