"""A project as exchange records, read a chunk of documents at a time."""

import json
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from annotation_app.errors import Refusal
from annotation_app.formats import Notes, WriteOptions, write_records
from annotation_app.formats.notes import Note
from annotation_app.formats.records import PSEUDONYMOUS, Record, UnitRecord
from annotation_app.index import index_of
from annotation_app.intake import CHECKED
from annotation_app.layers import form_of
from annotation_app.models import Annotator, Document, Project, State, Unit, Via
from annotation_app.queries.answers import (
    Answer,
    Content,
    Interpreter,
    Snapshot,
    answers_to,
    counted_assignments,
    given,
    resolutions_of,
    snapshot,
)
from annotation_app.queries.auto_codes import AutoCodes, UnitCode
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import documents_of, import_summaries, unit_count
from annotation_app.queries.export_results import Result, auto_coded, further_layers
from annotation_app.queries.export_suggestions import add_suggestion, suggestions_of
from annotation_app.queries.pool import COMPLETE, reserved
from annotation_app.queries.pseudonyms import pseudonyms
from ml_service.answers import final_source

UNITS_PER_CHUNK = 2000
RESULTS_KEPT = 20_000
BULK = Via.BULK.value
PROVENANCE = {
    "final": ("source", "answers", "checks", "via"),
    "annotators": ("seconds", "skip_reason", "flagged", "comment", "via"),
}
AUTO_PROVENANCE = ("model", "score", "target", "unfinished")

UnitRow = tuple[int, int, int]


@dataclass(frozen=True)
class ExportOptions:
    format: str = "exchange"
    labels: Literal["final", "annotators"] = "final"
    answered_only: bool = False
    auto_codes: bool = False
    suggestions: bool = False
    pseudonyms: bool = False

    def __post_init__(self) -> None:
        if self.auto_codes and self.labels != "final":
            raise Refusal("Auto-codes are nobody's answers, so they go only with the final labels.")
        if self.suggestions and self.format != "exchange":
            raise Refusal("Only the exchange format has a place for suggestions.")


def export_file(
    project: Project,
    options: ExportOptions,
    moment: Snapshot,
    withheld: Collection[int] = (),
    reader: Annotator | None = None,
    notes: Notes | None = None,
) -> Iterator[bytes]:
    """`notes` fills up with what the format cannot carry."""
    meta_keys = [key for summary in import_summaries(project) for key in summary["meta_keys"]]
    export, each = _Export(project, options, moment, withheld, reader), options.labels != "final"
    worked = counted_assignments(project).values_list("annotator", flat=True).distinct()
    how = WriteOptions(
        meta_keys=list(dict.fromkeys(meta_keys)),
        provenance_keys=PROVENANCE[options.labels]
        + AUTO_PROVENANCE * options.auto_codes
        + ("source",) * (each and options.pseudonyms),
        layers={layer.name: form_of(layer) for layer in export.further},
        answered_only=options.answered_only or each,
        schema=export.interpreter.codebook.schema,
        annotators=[export.names[who] for who in sorted(worked)] if each else (),
        notes=notes or Notes(),
    )
    return write_records(export.records(), options.format, how)


def export_notes(project: Project, options: ExportOptions, reader: Annotator | None) -> list[Note]:
    """By writing the file and keeping none of it."""
    moment, notes = snapshot(project), Notes()
    if options.format != "exchange":
        withheld = withheld_from(reader, project)
        deque(export_file(project, options, moment, withheld, reader, notes), maxlen=0)
    return notes.listed()


def export_summary(project: Project, reader: Annotator | None) -> dict[str, Any]:
    """What an export would hold, so that an empty or partial one is explained beforehand."""
    with_checks = counted_assignments(project).filter(state=State.ANSWERED)
    counts = with_checks.aggregate(
        touched=Count("unit", distinct=True),
        answered=Count("unit", distinct=True, filter=COMPLETE),
        answers=Count("id", filter=COMPLETE),
    )
    reveals = project.log.filter(action="reveal").order_by("-id")
    withheld = withheld_from(reader, project)
    shown, hidden = _count_auto_codes(project, reader, withheld)
    return {
        "units": unit_count(project),
        "answered": counts["answered"],
        "partial": counts["touched"] - counts["answered"],
        "answers": counts["answers"],
        "disputed": _Export(project, ExportOptions(), snapshot(project), withheld).count_disputed(),
        "auto_coded": shown,
        "auto_codes_withheld": hidden,
        "withheld": len(withheld),
        "reveals": [
            {"user": entry.by, "at": entry.created_at, **entry.details} for entry in reveals
        ],
    }


def _count_auto_codes(
    project: Project, reader: Annotator | None, withheld: Collection[int]
) -> tuple[int, int]:
    """Those that the reader would get, and the others."""
    if not project.auto_coding_id:
        return 0, 0  # Without loading the index, which takes more memory than any export.
    codes = AutoCodes(project, index_of(project))
    shown = codes.shown_to(reader) & ~codes.index.units.among(withheld)
    return int((codes.standing & shown).sum()), int((codes.standing & ~shown).sum())


class _Export:
    def __init__(
        self,
        project: Project,
        options: ExportOptions,
        moment: Snapshot,
        withheld: Collection[int],
        reader: Annotator | None = None,
    ) -> None:
        self.project, self.options, self.moment, self.withheld = project, options, moment, withheld
        self.interpreter = Interpreter(codebook_of(project))
        real = project.annotators.values_list("id", "name")
        self.names = pseudonyms(project) if options.pseudonyms else dict(real)
        self.unsuggested = set(withheld) if options.suggestions else set()
        if options.suggestions and reader and reader.codes:
            index = index_of(project)
            self.unsuggested.update(index.units.ids[reserved(project, index)].tolist())
        self.resolutions = resolutions_of(project)
        self.codes: dict[int, UnitCode] = {}
        self.codes_withheld: set[int] = set()
        if options.auto_codes:
            codes = AutoCodes(project, index_of(project))
            units, shown = codes.index.units, codes.shown_to(reader)
            self.codes = codes.on(shown & ~units.among(withheld))
            self.codes_withheld = set(units.ids[codes.standing & ~shown].tolist())
            self.left_open = codes.left_open()
        self.further = further_layers(self.interpreter.codebook)
        self.scales = {
            layer.name: tuple(layer.paths.values())
            for layer in self.further
            if form_of(layer) == "scale"
        }
        self.results: dict[tuple[tuple[Content, ...], Content | None, bool], Result] = {}

    def records(self) -> Iterator[Record]:
        hidden = self.moment.excludes("source")
        documents = Document.objects.filter(project=self.project).exclude(hidden)
        if self.options.answered_only and not self.codes:
            units = Unit.objects.filter(document=OuterRef("pk"))
            touched = Q(assignments__isnull=False) | Q(resolutions__isnull=False)
            documents = documents.filter(Exists(units.filter(touched)))
        rows = documents.order_by("id").values_list("id", "name", "text", Cast("meta", TextField()))
        share = UNITS_PER_CHUNK / max(unit_count(self.project), 1)
        last, size = 0, min(1 + int(share * documents_of(self.project).count()), UNITS_PER_CHUNK)
        while chunk := list(rows.filter(id__gt=last)[:size]):
            of_chunk = documents.filter(id__gt=last, id__lte=chunk[-1][0]).values("id")
            last = chunk[-1][0]
            units = Unit.objects.filter(document__in=of_chunk).exclude(hidden)
            answers, main = self._answers(units), self.interpreter.codebook.main
            suggested = suggestions_of(units, main) if self.options.suggestions else {}
            by_document: dict[int, list[UnitRow]] = {}
            for document, start, end, unit in sorted(
                units.values_list("document", "start", "end", "id")
            ):
                by_document.setdefault(document, []).append((unit, start, end))
            for document, name, text, meta in chunk:
                blank = Record(text, name, meta={} if meta == "{}" else json.loads(meta))
                blank.scales = self.scales
                of_document = by_document.get(document, [])
                for record in self._lines(blank, of_document, answers):
                    for row, written in zip(
                        of_document if suggested else (), record.units or (), strict=False
                    ):
                        if row[0] in suggested and row[0] not in self.unsuggested:
                            add_suggestion(written, suggested[row[0]], main)
                    yield record

    def count_disputed(self) -> int:
        """A tie takes two answers, so the units with one are not even read."""
        seats = counted_assignments(self.project).values("unit").annotate(answers=Count("id"))
        units = Unit.objects.filter(id__in=seats.filter(answers__gt=1).values("unit"))
        count = 0
        for unit, answers in self._answers(units).items():
            if unit not in self.withheld:
                record = Record("")
                final = self._final(record, (unit, 0, 0), answers)
                count += final.has_tie() or bool(record.disputed_spans)
        return count

    def _answers(self, units: QuerySet[Unit]) -> dict[int, list[Answer]]:
        """Whoever skips a check has not passed over the unit, and has said nothing about it."""
        return {
            unit: kept
            for unit, answers in answers_to(units, self.moment).items()
            if (kept := [answer for answer in answers if answer.content or not answer.check])
        }

    def _lines(
        self, blank: Record, units: Sequence[UnitRow], answers: dict[int, list[Answer]]
    ) -> Iterator[Record]:
        withholds = bool(self.withheld) and any(unit in self.withheld for unit, _, _ in units)
        if withholds:
            blank.meta = {}  # A table's spare columns often hold someone's labels.
        shown = {
            unit: answers.get(unit, [])
            for unit, _, _ in units
            if (unit in answers or unit in self.resolutions or unit in self.codes)
            and unit not in self.withheld
        }
        if shown and self.options.labels == "final":
            blank.units = [self._final(blank, unit, shown.get(unit[0])) for unit in units]
            yield blank
            return
        # A table gives each withheld unit one row, under nobody's name.
        lists_withheld = withholds and self.options.format.startswith(("csv", "xlsx"))
        if lists_withheld or not (shown or self.options.answered_only):
            blank.units = [self._unanswered(*unit) for unit in units]
            yield blank
        if shown:
            annotators = {answer.annotator for some in shown.values() for answer in some}
            for annotator in sorted(annotators):
                record = Record(blank.text, blank.id, self.names[annotator], blank.meta)
                record.scales = self.scales
                record.units = [
                    self._own(record, unit, shown.get(unit[0], []), annotator) for unit in units
                ]
                yield record

    def _unanswered(self, unit: int, start: int, end: int) -> UnitRecord:
        record = UnitRecord(start, end)
        if unit in self.withheld or unit in self.codes_withheld:
            record.provenance["withheld"] = True
        return record

    def _final(self, record: Record, row: UnitRow, answers: list[Answer] | None) -> UnitRecord:
        unit = self._unanswered(*row)
        if answers is None:
            return unit
        contents, resolution = given(answers), self.resolutions.get(row[0])
        if code := self.codes.get(row[0]):
            unit.layers = self._result(contents, None, False).layers
            return auto_coded(
                unit, code, self.left_open(row[0]), self.interpreter.codebook, checks=len(contents)
            )
        if not contents and not resolution:
            unit.skipped = True
            return unit
        checks = sum(answer.check for answer in answers)
        count, resolved = len(contents) - checks, resolution is not None
        complete = resolved or count > 0
        self._result(contents, resolution, complete).add_to(record, unit)
        source = final_source(count, resolved=resolved) if complete else CHECKED
        unit.provenance = {"source": source, "answers": count}
        if checks:
            unit.provenance["checks"] = checks
        if not resolved and all(answer.via == BULK for answer in answers if answer.content):
            unit.provenance["via"] = BULK
        return unit

    def _own(
        self, record: Record, row: UnitRow, answers: list[Answer], annotator: int
    ) -> UnitRecord:
        unit = self._unanswered(*row)
        for answer in answers:
            if answer.annotator != annotator:
                continue
            if answer.content is None:
                unit.skipped = True
            else:
                self._result((answer.content,), None, not answer.check).add_to(record, unit)
            if answer.seconds is not None:
                unit.provenance["seconds"] = answer.seconds
            # What people write freely tells who they are.
            if answer.skip_reason and not self.options.pseudonyms:
                unit.provenance["skip_reason"] = answer.skip_reason
            if answer.flagged:
                unit.provenance["flagged"] = True
            if answer.comment and not self.options.pseudonyms:
                unit.provenance["comment"] = answer.comment
            unit.provenance["via"] = answer.via
            if self.options.pseudonyms:
                unit.provenance["source"] = PSEUDONYMOUS
        return unit

    def _result(
        self, contents: tuple[Content, ...], resolution: Content | None, complete: bool
    ) -> Result:
        result = self.results.get(key := (contents, resolution, complete))
        if result is None:
            if len(self.results) == RESULTS_KEPT:
                # Answers with spans seldom repeat.
                self.results, self.interpreter = {}, Interpreter(self.interpreter.codebook)
            result = Result(self.interpreter, contents, resolution, complete=complete)
            self.results[key] = result
        return result
