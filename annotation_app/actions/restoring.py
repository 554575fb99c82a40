"""Makes a new project from an archive. It appears whole or not at all."""

from collections.abc import Callable

from django.db import transaction
from django.utils import timezone

from annotation_app.actions.jobs import LostLease, Report, request_embeddings, request_job
from annotation_app.actions.members import add_member
from annotation_app.actions.restored_rows import RestoredRows
from annotation_app.actions.seats import release
from annotation_app.actions.uploads import create_import
from annotation_app.archive.reading import Archive
from annotation_app.archive.tables import TABLES
from annotation_app.database import chunks, locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.formats import File
from annotation_app.models import (
    Assignment,
    Import,
    Job,
    JobKind,
    JobState,
    Label,
    Project,
    Role,
    User,
)
from annotation_app.queries.jobs import latest_job
from annotation_app.queries.uploaded import uploaded_files

ROWS_PER_DELETE = 900


def request_restore(*, by: User, file: File) -> Project:
    """The project has the file's name until a job has filled it."""
    with file.open() as opened:
        Archive(file.name, opened)
    with transaction.atomic():
        project = Project.objects.create(name=file.name[-200:], restoring=True)
        create_import(project=project, by=by, files=[file])
        request_job(project=project, kind=JobKind.RESTORE)
    return project


def run_restore(job: Job, report: Report) -> None:
    project = Project.objects.get(pk=job.project_id)
    if project.restoring:
        upload = project.imports.get(files__isnull=False)
        (file,) = uploaded_files(upload)
        with file.open() as opened:
            archive = Archive(file.name, opened)
            restore(project, archive, upload.uploaded_by, lambda done: report(done, "Restoring"))


def restore(
    project: Project, archive: Archive, lead: User | None, progress: Callable[[float], None]
) -> None:
    """`project` is empty and marked as `restoring`."""
    _empty(project)
    try:
        values = RestoredRows(archive, project.id).write(progress)
        with locked(project.id):
            progress(1)
            Import.objects.filter(project=project, stratum=None).delete()
            if Project.objects.filter(name=values.get("name"), restoring=False).exists():
                values["name"] = f"{values['name'][:189]} (restored)"
            Project.objects.filter(pk=project.pk).update(restoring=False, **values)
            project.refresh_from_db()
            # Logins stay behind, so nobody holds a claim until they are invited again.
            release(Assignment.objects.filter(project=project))
            # Otherwise all would count as absent, and the first one back would get their quotas.
            project.annotators.update(lease_until=timezone.now())
            if lead:
                add_member(project=project, user=lead, role=Role.LEAD, codes=False)
            if project.strata.exists():
                request_embeddings(project=project)
    except LostLease:
        raise
    except BaseException:
        _empty(project)
        raise


def discard_restore(*, project_id: int) -> None:
    project = Project.objects.filter(pk=project_id, restoring=True).first()
    if project is None:
        raise NotFound("No such project is being restored.")
    job = latest_job(project, JobKind.RESTORE)
    if job and job.state == JobState.RUNNING:
        raise Conflict("It is being restored. Wait until that has finished.")
    project.jobs.all().delete()
    _empty(project)
    project.delete()


def _empty(project: Project) -> None:
    """A few rows at a time, so that other projects' annotators can go on. The upload stays."""
    Label.objects.filter(layer__project=project).update(parent=None, merged_into=None)
    for table in reversed(TABLES[:-1]):
        rows = table.model._default_manager.filter(**{table.project: project.id})
        if table.model is Import:
            rows = rows.filter(table.only)
        for ids in chunks(list(rows.values_list("id", flat=True)), ROWS_PER_DELETE):
            some = table.model._default_manager.filter(id__in=ids)
            some._raw_delete(some.db)
