"""Creates, configures and starts projects."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation_app.access import projects_of
from annotation_app.actions.batches import ask_in_full, withdraw_untouched
from annotation_app.actions.jobs import request_embeddings, request_job
from annotation_app.actions.members import add_member
from annotation_app.database import locked
from annotation_app.errors import Conflict, Refusal
from annotation_app.models import Context, Job, JobKind, Layer, Mode, Project, Role, Round, User
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import unit_count
from annotation_app.queries.rounds import current_round

CHOOSE_THE_BATCH = {"goal", "strategy", "find_label_id", "recipe", "encoder"}
EMPTY_THE_QUEUE = {"mode", "sample_id"}
DEMO_NAME = "Sample: job ads (synthetic)"
DEMO_DESCRIPTION = (
    "The job ads are invented, and the two annotators are simulated. Their answers are "
    "model-labelled, so no figure here describes people's work."
)


@transaction.atomic
def create_project(*, owner: User | None, multiple: bool = False, **settings: Any) -> Project:
    project = Project.objects.create(**_with_browsing(settings))
    Layer.objects.create(project=project, name="Labels", kind="labels", multiple=multiple)
    Layer.objects.create(project=project, name="Spans", kind="spans")
    Round.objects.create(project=project, number=1, overlap=project.overlap)
    if owner:
        add_member(project=project, user=owner, role=Role.LEAD)
    return project


@transaction.atomic
def create_demo(*, owner: User | None) -> Project:
    """The project appears at once, and a job fills it. One is enough for each owner."""
    samples = projects_of(owner) if owner else Project.objects.all()
    if existing := samples.filter(synthetic=True).first():
        return existing
    project = create_project(
        owner=owner, name=DEMO_NAME, description=DEMO_DESCRIPTION, synthetic=True, multiple=True
    )
    request_job(project=project, kind=JobKind.DEMO)
    return project


def change_project(*, project: Project, **settings: Any) -> Project:
    """Batch size and overlap apply to the units that are queued from now on."""
    with locked(project.id) as project:
        raised = settings.get("reference_size", 0) > project.reference_size
        if raised and project.strata.filter(closed=True).exists():
            raise Conflict(
                "The reference sample has been drawn, and the rest of its reserve has joined the "
                "pool, so it can no longer grow."
            )
        wanted = settings.get("find_label_id")
        if wanted not in (None, project.find_label_id, *codebook_of(project).main.active):
            raise Refusal("Choose one of the project's labels for units to find more of.")
        sample = settings.get("sample_id")
        if sample and not project.samples.filter(pk=sample).exists():
            raise Refusal("This project has no such sample of documents.")
        if settings.get("context") != project.context:
            settings = _with_browsing(settings)
        changed = {name for name, value in settings.items() if getattr(project, name) != value}
        for name in changed:
            setattr(project, name, settings[name])
        project.pool_top_key = 1
        project.save()
        Round.objects.filter(pk=current_round(project).id).update(overlap=project.overlap)
        if changed & {"encoder", "recipe"} and unit_count(project):
            request_embeddings(project=project)
        if changed & EMPTY_THE_QUEUE:
            withdraw_untouched(project=project)
        if "mode" in changed and project.mode == Mode.FULL:
            ask_in_full(project=project)
        if changed & (CHOOSE_THE_BATCH | EMPTY_THE_QUEUE) and project.started_at:
            request_job(project=project, kind=JobKind.ITERATION)
        return project


def _with_browsing(settings: dict[str, Any]) -> dict[str, Any]:
    """Whoever narrows the context does not want annotators to look up the rest."""
    narrow = settings.get("context") in (Context.NONE, Context.NEIGHBOURS)
    return {"browsing": False} | settings if narrow else settings


def start_project(*, project: Project) -> Project:
    with locked(project.id) as project:
        if project.started_at is None:
            if not unit_count(project):
                raise Conflict("Add documents before you start.")
            if not codebook_of(project).in_use:
                raise Conflict("Define at least one label before you start.")
            project.started_at = timezone.now()
            project.save(update_fields=["started_at"])
            request_job(project=project, kind=JobKind.ITERATION)
        return project


def request_iteration(*, project: Project) -> Job:
    with locked(project.id) as project:
        if project.started_at is None:
            raise Conflict("Start the project first.")
        return request_job(project=project, kind=JobKind.ITERATION)


def request_analysis(*, project: Project, kind: JobKind) -> Job:
    with locked(project.id) as project:
        return request_job(project=project, kind=kind)
