"""Slips gold units into an annotator's work. The caller holds the project's lock."""

import random

from annotation_app.models import Annotator, Assignment, Origin, Project, Purpose, Round, State
from annotation_app.queries.queue import gold_left_for


def mix_in_gold(project: Project, plan: Round, annotator: Annotator, seats: int) -> int | None:
    """Now and then, an assignment to give in place of one of that many seats."""
    if random.random() >= project.gold_share * seats:
        return None
    if not (units := gold_left_for(annotator)):
        return None
    return pose_tests(plan, annotator, [random.choice(units)], Purpose.GOLD)[0].id


def pose_tests(
    plan: Round, annotator: Annotator, units: list[int], purpose: Purpose
) -> list[Assignment]:
    """Without a suggestion, so that they look like units of the reference sample."""
    return Assignment.objects.bulk_create(
        Assignment(
            project_id=plan.project_id,
            unit_id=unit,
            annotator=annotator,
            round=plan,
            purpose=purpose,
            origin=Origin.DIRECT,
            state=State.DUE,
        )
        for unit in units
    )
