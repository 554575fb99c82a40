"""All of an import but its run: storing its files, correcting options, starting and removing it."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import compress
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

from annotation_app.actions.changes import note_change
from annotation_app.actions.jobs import request_embeddings, request_job, retry_job
from annotation_app.actions.reference import stratum_for
from annotation_app.database import chunks, locked
from annotation_app.errors import Conflict, TooLarge
from annotation_app.formats import File
from annotation_app.formats.format_names import require_known_format
from annotation_app.formats.limits import MAX_FILE_BYTES
from annotation_app.formats.registry import is_read
from annotation_app.models import (
    Annotator,
    Assignment,
    Document,
    Import,
    Job,
    JobKind,
    JobState,
    Label,
    Project,
    Stratum,
    Suggestion,
    Unit,
    UploadedFile,
    User,
)
from annotation_app.queries.import_plan import ImportOptions
from annotation_app.queries.jobs import UNFINISHED, as_shown

ROWS_PER_DELETE = 2000
PIECE_BYTES = 4 * 2**20


def require_within_size(total_bytes: int) -> None:
    if total_bytes > MAX_FILE_BYTES:
        raise TooLarge(
            f"One import takes {MAX_FILE_BYTES // 2**20} MB at most. Import the files in parts."
        )


def create_import(
    *, project: Project, by: User | None, files: Sequence[File], **options: Any
) -> Import:
    require_known_format(options.get("format"))
    # Of what else a folder holds, such as videos, only the name is needed.
    wanted = [not file.packed or is_read(file.suffix) for file in files]
    require_within_size(sum(file.size for file in compress(files, wanted)))
    names = [file.name[-255:] for file in files]
    starts = [_start(file) if read else b"" for file, read in zip(files, wanted, strict=True)]
    with transaction.atomic():
        source = Import.objects.create(
            project=project,
            uploaded_by=by,
            file_names=names,
            options=asdict(ImportOptions(**options)),
        )
        stored = UploadedFile.objects.bulk_create(
            UploadedFile(
                source=source, name=name, packed=file.packed, size=file.size * read, content=start
            )
            for name, file, read, start in zip(names, files, wanted, starts, strict=True)
        )
        for file, row in zip(files, stored, strict=True):
            if row.size > PIECE_BYTES:
                with file.open() as opened:
                    opened.seek(PIECE_BYTES)
                    while piece := opened.read(PIECE_BYTES):
                        row.pieces.create(content=piece)
    return source


def _start(file: File) -> bytes:
    with file.open() as opened:
        return opened.read(PIECE_BYTES)


def change_import(*, source: Import, **options: Any) -> Import:
    require_known_format(options.get("format"))
    with locked(source.project_id):
        _require_at_rest(source)
        source.options |= options
        source.save(update_fields=["options"])
    return source


def start_import(*, source: Import) -> Job:
    with locked(source.project_id) as project:
        job = Job.objects.filter(source=source).first()
        if job is None:
            return request_job(project=project, kind=JobKind.IMPORT, source=source)
        return retry_job(job=job) if as_shown(job).state == JobState.FAILED else job


def discard_import(*, source: Import) -> None:
    """A finished import is undone. The layers and labels that it created stay."""
    with locked(source.project_id) as project:
        source.refresh_from_db()
        if source.stratum:
            _hide_again(project, source, source.stratum)
        else:
            _require_at_rest(source, or_waiting=True)
            Job.objects.filter(source=source).delete()
    remove_hidden_rows(source)
    source.delete()


def _hide_again(project: Project, source: Import, stratum: Stratum) -> None:
    """Its job stays, so that the next import clears up whatever a crash leaves of its rows."""
    if obstacle := obstacle_to_undoing(project, source):
        raise Conflict(obstacle)
    # Nothing is served before the start, so there is one stratum, and it is the last.
    stratum_for(project=project, new_units=-(source.summary or {})["units"])
    source.stratum, source.summary = None, None
    source.save(update_fields=["stratum", "summary"])
    project.samples.filter(documents__source=source).delete()
    note_change(project, units=True, answers=True)
    if not stratum.imports.exists():
        stratum.delete()
    else:
        request_embeddings(project=project)


def obstacle_to_undoing(project: Project, source: Import) -> str | None:
    if project.started_at:
        return "The project has started, so its imports can no longer be undone."
    # A later import may have added answers to this one's units.
    latest = project.imports.exclude(stratum=None).order_by(
        F("job__finished_at").desc(nulls_last=True), "-id"
    )
    if source != latest.first():
        return "Only the latest finished import can be undone."
    if project.jobs.filter(kind=JobKind.IMPORT, state__in=UNFINISHED).exists():
        return "An import is under way. Wait until it has finished."
    return None


def remove_hidden_rows(source: Import) -> None:
    """Undo an unfinished import's writes, a few rows at a time so that annotators can go on."""
    for model in (Assignment, Suggestion, Unit, Document, Annotator):
        rows = model._default_manager.filter(source=source, source__stratum=None)
        for ids in chunks(sorted(rows.values_list("id", flat=True)), ROWS_PER_DELETE):
            _delete(rows.filter(id__range=(ids[0], ids[-1])))
    # The queue passes over a unit that a hidden answer says its annotator has done.
    Annotator.objects.filter(project=source.project_id).update(queue_cursor=0)


@transaction.atomic
def _delete(rows: QuerySet[Any]) -> None:
    """Django's own cascade makes an object of every row, which is most of its time."""
    if rows.model not in (Assignment, Unit, Document):
        rows.delete()
        return
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        key = relation.remote_field
        assert key is not None
        key.model._default_manager.filter(**{f"{key.name}__in": rows}).delete()
    rows._raw_delete(rows.db)


def remove_hidden_labels(project: Project) -> None:
    labels = Label.objects.filter(layer__project=project)
    labels.filter(id__in=[label.id for label in labels if not label.offered]).delete()


def _require_at_rest(source: Import, *, or_waiting: bool = False) -> None:
    source.refresh_from_db()
    job = Job.objects.filter(source=source).first()
    state = as_shown(job).state if job else None
    if source.stratum_id:
        raise Conflict("This import has finished.")
    if state == JobState.RUNNING or (state == JobState.WAITING and not or_waiting):
        raise Conflict("This import is under way.")
