"""Slips gold units into an annotator's work. The caller holds the project's lock."""

import random

from annotation_app.models import (
    Annotator,
    Assignment,
    Origin,
    Project,
    Purpose,
    Resolution,
    Round,
    State,
    Suggestion,
)
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.queue import Seat, gold_left_for


def mix_in_gold(
    project: Project, plan: Round, annotator: Annotator, seats: list[Seat]
) -> int | None:
    """Now and then, an assignment to give in place of the last of these seats."""
    if random.random() >= project.gold_share * len(seats):
        return None
    if not (units := gold_left_for(annotator)):
        return None
    seat = Assignment.objects.get(pk=seats[-1].id)
    # A unit's own suggestion is from before anyone had answered it, so it gives nothing away.
    stored = (
        Suggestion.objects.filter(unit__in=units).order_by("id") if seat.suggestion_id else None
    )
    suggestions = {} if stored is None else dict(stored.values_list("unit", "id"))
    unit, question = random.choice(list(suggestions) or units), seat.question_id
    if question and random.random() < 0.5:
        question = _a_right_label(project, unit, question)
    shown = {"question_id": question, "suggestion_id": suggestions.get(unit)}
    return pose_tests(plan, annotator, [unit], Purpose.GOLD, **shown)[0].id


def _a_right_label(project: Project, unit: int, other: int) -> int:
    """Among questions gold is one too, and neither always accepting nor rejecting must pass."""
    layer = codebook_of(project).layer_of(other)
    right = Resolution.objects.filter(unit=unit).latest("id").answer
    labels = layer.current(right.get(layer.key, {}).get("labels", ())) if layer else ()
    return random.choice([x for x in labels if layer and x in layer.active] or [other])


def pose_tests(
    plan: Round,
    annotator: Annotator,
    units: list[int],
    purpose: Purpose,
    **shown: int | None,
) -> list[Assignment]:
    return Assignment.objects.bulk_create(
        Assignment(
            project_id=plan.project_id,
            unit_id=unit,
            annotator=annotator,
            round=plan,
            purpose=purpose,
            origin=Origin.DIRECT,
            state=State.DUE,
            **shown,
        )
        for unit in units
    )
