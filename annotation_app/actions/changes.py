"""Tells the index in every process what it has to load again. Callers hold the project's lock."""

from django.db.models import Max

from annotation_app.models import Annotation, Project


def note_change(project: Project, *, units: bool = False, answers: bool = False) -> None:
    """After annotations were added. With `units`, some have come or gone; with `answers`, stored
    ones have changed or become visible."""
    project.units_version += units
    project.answers_version += answers
    project.last_annotation = Annotation.objects.aggregate(last=Max("id"))["last"] or 0
    project.pool_top_key = 1
    project.save(
        update_fields=["units_version", "answers_version", "last_annotation", "pool_top_key"]
    )
