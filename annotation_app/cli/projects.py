"""`movestep import`, of files or of a project's archive."""

import time
from argparse import Namespace

from django.db.models import QuerySet

from annotation_app.access import first_admin
from annotation_app.actions import uploads
from annotation_app.actions.jobs import recover_abandoned_jobs
from annotation_app.actions.projects import create_project
from annotation_app.actions.restoring import discard_restore, restore
from annotation_app.archive import SUFFIX
from annotation_app.archive.reading import Archive
from annotation_app.cli.reading import columns_given
from annotation_app.cli.terminal import counted, say, show_progress
from annotation_app.errors import NotFound, Refusal
from annotation_app.formats.files import files_at
from annotation_app.formats.format_names import require_known_format
from annotation_app.formats.limits import checked_name
from annotation_app.formats.notes import Note
from annotation_app.jobs.runner import run_job
from annotation_app.models import Import, JobState, Project
from annotation_app.queries.jobs import UNFINISHED

SUMMARY = {
    "documents": ("document", "added"),
    "units": ("unit", "added"),
    "answers": ("answer", "added"),
    "partial_answers": ("answer", "among them only accepting or rejecting labels"),
    "suggestions": ("suggestion", "added"),
    "known_documents": ("document", "in the project already"),
    "known_answers": ("answer", "left out, since an import replaces none"),
    "blank": ("record", "without text left out"),
}


def import_files(options: Namespace) -> None:
    if any(path.suffix.lower() == SUFFIX for path in options.files):
        _restore(options)
        return
    files = [file for given in dict.fromkeys(options.files) for file in files_at(given)]
    columns = columns_given(options)
    require_known_format(options.read_as)
    existing = _project(options.project)
    project = existing or create_project(
        owner=first_admin(),
        name=checked_name(options.project, "project name"),
    )
    source = uploads.create_import(
        project=project,
        by=None,
        files=files,
        split=options.split,
        labels_as=options.labels_as,
        annotator=checked_name(options.annotator, "annotator"),
        encoding=options.encoding,
        format=options.read_as,
        sheet=options.sheet,
        columns=columns,
    )
    try:
        error = _run(source)
    except KeyboardInterrupt:
        error = "Interrupted."
    if error:
        uploads.discard_import(source=source)
        if existing is None:
            project.delete()
        raise Refusal(f"{error} Nothing was imported.")

    source.refresh_from_db()
    summary = source.summary or {}
    print(f"Project “{project.name}” (id {project.id}):")
    for key, (noun, outcome) in SUMMARY.items():
        if summary[key] or key == "documents":
            print(f"  {counted(summary[key], noun)} {outcome}")
    if summary["new_layers"]:
        print(f"  new layers: {', '.join(layer['name'] for layer in summary['new_layers'])}")
    if summary["new_labels"]:
        print(f"  new labels: {', '.join(summary['new_labels'])}")
    for note in summary["notes"]:
        say(str(Note(**note)))


def _restore(options: Namespace) -> None:
    path, *others = options.files
    if others:
        raise Refusal("An archive makes a project by itself, so import it alone.")
    if _project(options.project):
        raise Refusal(f"There is a project “{options.project}”. An archive needs a new name.")
    name = checked_name(options.project, "project name")
    with path.open("rb") as file:
        archive = Archive(path.name, file)
        project = Project.objects.create(name=name, restoring=True)
        try:
            restore(project, archive, first_admin(), lambda done: show_progress(f"{done:.0%}"))
        except BaseException:
            discard_restore(project_id=project.id)
            raise
        finally:
            show_progress("")
    Project.objects.filter(pk=project.id).update(name=name)
    print(f"Restored as “{name}” (id {project.id}). Invite its people again on the Members page.")


def _run(source: Import) -> str:
    """Run the job here, unless a worker is quicker to claim it. Returns its error, if any."""
    job = uploads.start_import(source=source)

    def watch(share: float, message: str) -> None:
        show_progress(message if share < 1 else "")

    while job.state in UNFINISHED:
        if not run_job(job.id, watch):
            time.sleep(0.1)
            recover_abandoned_jobs()
        job.refresh_from_db()
    return job.error if job.state == JobState.FAILED else ""


def existing_project(name: str) -> Project:
    project = _project(name)
    if project is None:
        names = ", ".join(f"“{p.name}” (id {p.id})" for p in _whole().order_by("id"))
        raise NotFound(f"There is no project “{name}”. There are: {names or 'none'}.")
    return project


def _project(name: str) -> Project | None:
    found = list(_whole().filter(name__iexact=name))
    if not found and name.isascii() and name.isdecimal() and len(name) < 10:
        found = list(_whole().filter(pk=int(name)))
    if len(found) > 1:
        ids = ", ".join(str(project.id) for project in found)
        raise Refusal(f"Several projects are called “{name}”. Give one's id: {ids}.")
    return found[0] if found else None


def _whole() -> QuerySet[Project]:
    return Project.objects.filter(restoring=False)
