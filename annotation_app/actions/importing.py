"""Runs an import: reads every file, writes hidden chunks, and shows them all in one update."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from itertools import chain

from annotation_app.actions.changes import note_change
from annotation_app.actions.import_labels import ImportLabels
from annotation_app.actions.import_rows import RowWriter
from annotation_app.actions.jobs import LostLease, Report, request_embeddings, request_job
from annotation_app.actions.reference import stratum_for
from annotation_app.actions.seats import release, withdraw_a_seat
from annotation_app.actions.uploads import remove_hidden_labels, remove_hidden_rows
from annotation_app.database import locked, refresh_statistics
from annotation_app.formats import Notes, Record, Split
from annotation_app.formats.notes import Note
from annotation_app.intake import FileDocument, Offsets
from annotation_app.intake.long_files import Checked, checked
from annotation_app.models import (
    Annotation,
    Assignment,
    Document,
    Import,
    Job,
    JobKind,
    State,
    Suggestion,
    Unit,
)
from annotation_app.queries.import_overlap import returned_to_units
from annotation_app.queries.import_plan import ImportOptions, readings_of, require_text
from annotation_app.queries.pool import COMPLETE

ROWS_PER_CHUNK = 3000
"""Few enough that an annotator's save waits only some tens of milliseconds for the lock."""

MANY_ROWS = 1000
READING_SHARE = 0.2


def run_import(job: Job, report: Report) -> None:
    source = Import.objects.select_related("project").get(job=job)
    if source.stratum_id:
        return
    notes: list[Notes] = []

    def records() -> Iterator[Record]:
        notes.append(Notes())
        readings = readings_of(source, notes[-1])
        everything = chain.from_iterable(reading.records for reading in readings)
        for count, record in enumerate(returned_to_units(everything, source.project)):
            if count % 25_000 == 0 and len(notes) == 1:
                report(0, f"Reading record {count + 1:,}")
            yield record

    files = checked(records, ImportOptions(**source.options).split)
    write_import(source=source, files=files, report=report, notes=notes[0].listed())


def write_import(
    *, source: Import, files: Checked, report: Report, notes: Sequence[Note] = ()
) -> None:
    require_text(files.count)
    intake = files.intake
    options = ImportOptions(**source.options)
    # A project's imports run one at a time, so whatever is hidden now was left by a crash.
    for interrupted in source.project.imports.filter(stratum=None, job__attempts__gt=0):
        remove_hidden_rows(interrupted)
    try:
        with locked(source.project_id) as project:
            remove_hidden_labels(project)
            labels = ImportLabels(project, intake)
        writer = RowWriter(source, options, labels)
        written = 0
        for chunk in _chunks(files.documents, options.split):
            with locked(project.id):
                done = READING_SHARE + (1 - READING_SHARE) * written / files.count
                report(done, f"Writing document {written + 1:,} of {files.count:,}")
                writer.write(chunk)
            written += len(chunk)
        if writer.counts.total() > MANY_ROWS:
            refresh_statistics(Import, Document, Unit, Assignment, Annotation, Suggestion)

        with locked(project.id) as project:
            report(1, "Finishing")
            labels.publish(project)
            source.stratum = stratum_for(project=project, new_units=writer.counts["units"])
            source.summary = writer.summary() | labels.summary | {"blank": intake.blank}
            source.summary["notes"] = list(map(asdict, notes))
            source.save(update_fields=["stratum", "summary"])
            _fill_queued_seats(source)
            source.files.all().delete()
            note_change(project, units=writer.counts["units"] > 0, answers=True)
            if writer.counts["units"]:
                request_embeddings(project=project)
            if writer.counts["answers"] and project.started_at:
                request_job(project=project, kind=JobKind.ITERATION)
    except LostLease:
        raise
    except Exception:
        remove_hidden_rows(source)
        raise


def _fill_queued_seats(source: Import) -> None:
    """A complete answer to a unit that is in the queue takes the place of one asked for."""
    seats = Assignment.objects.filter(COMPLETE)
    awaited = seats.filter(project=source.project_id, state__in=[State.OPEN, State.CLAIMED])
    imported = seats.filter(unit__in=awaited.values("unit"), source=source, state=State.ANSWERED)
    for unit, annotator in imported.values_list("unit", "annotator"):
        of_unit = seats.filter(unit=unit)
        release(of_unit.filter(annotator=annotator))
        withdraw_a_seat(of_unit, annotator=annotator)


def _chunks(
    documents: Iterable[FileDocument], split: Split
) -> Iterator[list[tuple[FileDocument, list[Offsets]]]]:
    """Splitting happens here, between the transactions, which leaves others a turn to write."""
    chunk, rows = [], 0
    for document in documents:
        units = document.units(split)
        chunk.append((document, units))
        rows += 1 + len(units) + 2 * len(document.answers) + len(document.text) // 2000
        if rows >= ROWS_PER_CHUNK:
            yield chunk
            chunk, rows = [], 0
    if chunk:
        yield chunk
