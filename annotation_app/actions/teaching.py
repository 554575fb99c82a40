"""The lead's choice of whose answers the model learns from."""

from annotation_app.actions.jobs import request_job
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound, Refusal
from annotation_app.models import JobKind, Project, TeacherOverride, Teaching
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.teachers import possible_teachers
from ml_service.answers import finest


def set_teaching(*, project: Project, teaching: str, annotator: int | None = None) -> Project:
    with locked(project.id) as project:
        if (teaching == Teaching.ANNOTATOR) != (annotator is not None):
            raise Refusal("Name an `annotator` if, and only if, the model is to learn from one.")
        if teaching == Teaching.HYBRID and not project.analyses.filter(kind=JobKind.COMPARISON):
            raise Conflict("Compare the annotators' models first: the hybrid is chosen from that.")
        _require_answers(project, annotator)
        project.teaching, project.teacher_id = teaching, annotator
        project.save(update_fields=["teaching", "teacher"])
        _retrain(project)
        return project


def override_teacher(*, project: Project, label_id: int, annotator: int | None) -> None:
    """Without an annotator, the hybrid learns the label from the final labels."""
    with locked(project.id) as project:
        layer = codebook_of(project).main
        if label_id not in finest(layer.active, layer.parents):
            raise NotFound("Choose a step, or a move without steps, of the first labels layer.")
        _require_answers(project, annotator)
        chosen = {"annotator_id": annotator}
        TeacherOverride.objects.update_or_create(label_id=label_id, defaults=chosen)
        if project.teaching == Teaching.HYBRID:
            _retrain(project)


def drop_override(*, project: Project, label_id: int) -> None:
    with locked(project.id) as project:
        overrides = TeacherOverride.objects.filter(label=label_id, label__layer__project=project)
        if overrides.delete()[0] and project.teaching == Teaching.HYBRID:
            _retrain(project)


def _require_answers(project: Project, annotator: int | None) -> None:
    if annotator and annotator not in (each["id"] for each in possible_teachers(project)):
        raise Refusal("That annotator has no answers in this project to learn from.")


def _retrain(project: Project) -> None:
    if project.started_at:
        request_job(project=project, kind=JobKind.ITERATION)
