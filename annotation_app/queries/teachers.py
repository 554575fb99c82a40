"""Whose answers each label of the main layer is learned from."""

from typing import Any

from django.db.models import Count

from annotation_app.codebook import LayerLabels
from annotation_app.models import JobKind, Project, State, TeacherOverride, Teaching
from annotation_app.queries.answers import counted_assignments
from ml_service.answers import finest

_NOT_COMPARED = {"teacher": None, "why": "not_compared", "own": None, "others": None}


def hybrid_choices(project: Project, layer: LayerLabels) -> list[dict[str, Any]]:
    """For each finest label: what the last comparison proposed, and what the lead made of it."""
    comparisons = project.analyses.filter(kind=JobKind.COMPARISON)
    proposed = comparisons.values_list("result__choices", flat=True).first() or {}
    overrides = dict(
        TeacherOverride.objects.filter(label__layer=layer.id).values_list("label", "annotator")
    )
    choices = []
    for label in layer.in_order(finest(layer.active, layer.parents)):
        choice = proposed.get(str(label), _NOT_COMPARED)
        choices.append(
            choice
            | {"label": label, "path": layer.paths[label], "proposed": choice["teacher"]}
            | {"teacher": overrides.get(label, choice["teacher"]), "overridden": label in overrides}
        )
    return choices


def possible_teachers(project: Project) -> list[dict[str, Any]]:
    answers = counted_assignments(project).filter(state=State.ANSWERED).order_by("annotator")
    counts = answers.values_list("annotator", "annotator__name").annotate(Count("id"))
    return [{"id": who, "name": name, "answers": count} for who, name, count in counts]


def teachers_of(project: Project, layer: LayerLabels) -> dict[int, int]:
    """By label. Any other is learned from the final labels."""
    if project.teaching == Teaching.ANNOTATOR and project.teacher_id:
        return dict.fromkeys(layer.active, project.teacher_id)
    if project.teaching == Teaching.HYBRID:
        return {c["label"]: c["teacher"] for c in hybrid_choices(project, layer) if c["teacher"]}
    return {}


def teaching_record(project: Project, layer: LayerLabels) -> dict[str, Any]:
    """With names and paths, as they are now, to be kept with a model."""
    names = dict(project.annotators.values_list("id", "name"))
    teachers = {layer.paths[x]: names.get(who) for x, who in teachers_of(project, layer).items()}
    return {"teaching": project.teaching if teachers else Teaching.FINAL, "teachers": teachers}
