"""`movestep import` and `movestep export`. Whoever runs them has the database, and sees it all."""

import sys
import time
from argparse import Namespace
from pathlib import Path

from django.core.files.base import ContentFile

from annotation_app.access import first_admin
from annotation_app.actions import uploads
from annotation_app.actions.jobs import recover_abandoned_jobs
from annotation_app.actions.projects import create_project
from annotation_app.cli.reading import columns_given
from annotation_app.cli.terminal import counted, show_progress
from annotation_app.errors import NotFound, Refusal
from annotation_app.formats import READERS
from annotation_app.formats.limits import checked_name
from annotation_app.jobs.runner import run_job
from annotation_app.models import Import, JobState, Project
from annotation_app.queries.answers import snapshot
from annotation_app.queries.export import ExportOptions, export_summary, export_text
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
    paths = dict(entry for given in options.files for entry in _files_in(given))
    uploads.require_within_size(sum(path.stat().st_size for path in paths))
    files = [ContentFile(path.read_bytes(), name) for path, name in paths.items()]
    columns = columns_given(options)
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


def _files_in(path: Path) -> list[tuple[Path, str]]:
    """Each file with the name that it is imported under."""
    if not path.is_dir():
        return [(path, path.name)]
    files = [file for file in sorted(path.rglob("[!.]*")) if file.is_file()]
    readable = [file for file in files if file.suffix.lower() in READERS]
    if left_out := len(files) - len(readable):
        print(f"{path}: {counted(left_out, 'file')} of another type left out.", file=sys.stderr)
    return [(file, file.relative_to(path).as_posix()) for file in readable]


def export(options: Namespace) -> None:
    project = existing_project(options.project)
    as_table = options.out is not None and options.out.suffix.lower() == ".csv"
    chosen = ExportOptions(
        options.format or ("csv" if as_table else "exchange"),
        options.labels,
        options.answered_only,
        options.auto_codes,
    )
    summary = export_summary(project, None)
    print(f"{summary['answered']:,} of {summary['units']:,} units are answered.", file=sys.stderr)
    if count := summary["auto_coded"]:
        fate = "included" if options.auto_codes else "left out: add --auto-codes for them"
        print(f"The auto-codes of {counted(count, 'unit')} are {fate}.", file=sys.stderr)
    text = export_text(project, chosen, snapshot(project))
    if options.out is None:
        sys.stdout.writelines(text)
    else:
        with options.out.open("w", encoding="utf-8", newline="") as file:
            file.writelines(text)


def existing_project(name: str) -> Project:
    project = _project(name)
    if project is None:
        names = ", ".join(f"“{p.name}” (id {p.id})" for p in Project.objects.order_by("id"))
        raise NotFound(f"There is no project “{name}”. There are: {names or 'none'}.")
    return project


def _project(name: str) -> Project | None:
    found = list(Project.objects.filter(name__iexact=name))
    if not found and name.isascii() and name.isdecimal() and len(name) < 10:
        found = list(Project.objects.filter(pk=int(name)))
    if len(found) > 1:
        ids = ", ".join(str(project.id) for project in found)
        raise Refusal(f"Several projects are called “{name}”. Give one's id: {ids}.")
    return found[0] if found else None
