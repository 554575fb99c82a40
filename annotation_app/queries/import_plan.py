"""What an import's files hold. Used before any write."""

from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any, Literal

from annotation_app.errors import Refusal
from annotation_app.formats import (
    Columns,
    ColumnsNeeded,
    Notes,
    Reading,
    ReadOptions,
    Record,
    Split,
    read_files,
)
from annotation_app.formats.decoding import Samples, is_guess
from annotation_app.formats.format_names import CONLL, names_for_json, names_for_tables
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.registry import JSON_SUFFIXES, ZIP_SUFFIXES
from annotation_app.formats.sheets import WORKBOOKS
from annotation_app.intake import FileAnswer, FileDocument, Intake, Offsets, gather
from annotation_app.models import Import
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import documents_of
from annotation_app.queries.import_match import match_layers, new_layers, new_paths
from annotation_app.queries.import_overlap import GivenAnswers, known_documents, returned_to_units
from annotation_app.queries.uploaded import uploaded_files

PREVIEW_RECORDS = 20_000
PREVIEW_DOCUMENTS = 5
PREVIEW_UNITS = 40
PREVIEW_CHARS = 600
PREVIEW_QUOTE_CHARS = 80
LOSSLESS = {"exchange", "csv", "xlsx", "json-table", "csv-long", "xlsx-long"}
"""Or their losses are known before the first record."""


@dataclass(frozen=True)
class ImportOptions:
    split: Split = "sentences"
    labels_as: Literal["annotations", "suggestions"] = "annotations"
    annotator: str = "imported"
    """Whose work the answers are, where the file names nobody."""
    encoding: str | None = None
    columns: dict[str, Any] | None = None
    format: str | None = None
    sheet: str | None = None


def readings_of(source: Import, notes: Notes) -> Iterator[Reading]:
    options = ImportOptions(**source.options)
    layer = codebook_of(source.project).main
    names = [*layer.paths.values(), *(label.name for label in layer.labels.values())]
    columns = Columns(**options.columns) if options.columns else None
    known = frozenset(map(name_key, names))
    how = ReadOptions(
        options.encoding,
        columns,
        known,
        options.format,
        options.sheet,
        split=options.split,
        notes=notes,
    )
    return read_files(uploaded_files(source), how)


def preview_of(source: Import) -> dict[str, Any]:
    """How the start of the files is read. A fault is part of the result, for the user to mend."""
    options = ImportOptions(**source.options)
    preview: dict[str, Any] = {"error": None, "header": [], "columns": None, "contents": None}
    samples, notes = Samples(), Notes()
    preview |= {"formats": [], "encodings": [], "encoding_samples": samples.excerpts}
    preview |= {"sheets": [], "sheet": None, "format_choices": _format_choices(source.file_names)}

    def records() -> Iterator[Record]:
        for reading in readings_of(source, notes):
            for key, value in (("formats", reading.format), ("encodings", reading.encoding)):
                if value and value not in preview[key]:
                    preview[key].append(value)
            if reading.header and not preview["header"]:
                preview.update(header=reading.header, columns=reading.columns)
            if reading.sheets and not preview["sheets"]:
                preview.update(sheets=reading.sheets, sheet=reading.sheet)
            for record in reading.records:
                if reading.encoding and is_guess(reading.encoding):
                    for text in _strings_in(record):
                        samples.look_at(text)
                yield record

    try:
        stream = records()
        first = returned_to_units(islice(stream, PREVIEW_RECORDS), source.project)
        intake = gather(first, options.split)
        require_text(len(intake.documents))
        contents = _contents(source, options, intake, next(stream, None) is not None)
        # Losses are counted to the end. One table or exchange file has none, and may be long.
        is_zip = source.file_names[0].lower().endswith(ZIP_SUFFIXES)
        if len(source.file_names) > 1 or not set(preview["formats"]) <= LOSSLESS or is_zip:
            deque(stream, maxlen=0)
        preview["contents"] = contents | {"notes": list(map(asdict, notes.listed()))}
    except Refusal as refusal:
        preview["error"] = str(refusal)
        if isinstance(refusal, ColumnsNeeded):
            preview.update(header=refusal.header, sheets=refusal.sheets or preview["sheets"])
    return preview


def _format_choices(names: list[str]) -> list[str]:
    suffixes = {PurePath(name).suffix.lower() for name in names}
    choices = names_for_json() if suffixes & {*JSON_SUFFIXES, *ZIP_SUFFIXES} else []
    if suffixes & {".csv", ".tsv", *WORKBOOKS, *ZIP_SUFFIXES}:
        choices += names_for_tables()
    choices += [CONLL] * bool(suffixes & {".txt", ".tsv"})
    return list(dict.fromkeys(choices))


def _strings_in(record: Record) -> Iterator[str]:
    yield record.text
    yield record.annotator or ""
    for unit in record.units or ():
        yield from (*(unit.labels or ()), *unit.accepted, *unit.rejected)
        for name, layer in unit.layers.items() if unit.layers else ():
            yield from (name, *layer.affirmed(), *layer.rejected)
    yield from map(str, record.meta.values())


def require_text(documents: int) -> None:
    if not documents:
        raise Refusal("There is no text in what was uploaded.")


def _contents(
    source: Import, options: ImportOptions, intake: Intake, partial: bool
) -> dict[str, Any]:
    matches = match_layers(intake, codebook_of(source.project))
    seats = [seat for document in intake.documents for seat in document.answers]
    names = {name for _, name, _ in seats}
    known = known_documents(documents_of(source.project), intake.documents)
    given = GivenAnswers(known.values(), options.annotator)
    admitted = sum(1 for document in intake.documents for _ in given.admit(document))
    return {
        "documents": len(intake.documents),
        "known_documents": len(known),
        "known_answers": len(seats) - admitted if options.labels_as == "annotations" else 0,
        "partial": partial,
        "blank": intake.blank,
        "answers": len(seats),
        "partial_answers": sum(check for _, _, check in seats),
        "suggestions": sum(len(document.suggested) for document in intake.documents),
        "annotators": sorted(
            {name_key(name): name for name in sorted(filter(None, names), reverse=True)}.values()
        ),
        "unnamed_answers": None in names,
        "new_labels": new_paths(matches),
        "new_layers": new_layers(matches),
        "becomes_multiple": any(match.widens and match.layer.id for match in matches),
        "sample": [_sample(d, options.split, intake) for d in intake.documents[:PREVIEW_DOCUMENTS]],
    }


def _sample(document: FileDocument, split: Split, intake: Intake) -> dict[str, Any]:
    units = document.units(split)
    answers: dict[Offsets, FileAnswer] = {}
    for (offsets, _, _), answer in document.answers.items():
        answers.setdefault(offsets, answer)
    return {
        "name": document.name,
        "unit_count": len(units),
        "units": [
            {
                "text": _excerpt(document.text, start, end, PREVIEW_CHARS),
                **_said(answers.get((start, end), FileAnswer()), intake),
                "suggested": _said(document.suggested.get((start, end), FileAnswer()), intake)[
                    "labels"
                ],
                "spans": _spans(document.text, answers.get((start, end), FileAnswer())),
            }
            for start, end in units[:PREVIEW_UNITS]
        ],
    }


def _spans(text: str, answer: FileAnswer) -> list[dict[str, str]]:
    spans = [*(answer.spans or ()), *(span for _, part in answer.layers for span in part.spans)]
    return [
        {"text": _excerpt(text, start, end, PREVIEW_QUOTE_CHARS), "label": label}
        for start, end, label in sorted(spans)[:PREVIEW_UNITS]
    ]


def _excerpt(text: str, start: int, end: int, most: int) -> str:
    return text[start : min(end, start + most)] + "…" * (end - start > most)


def _said(answer: FileAnswer, intake: Intake) -> dict[str, list[str]]:
    parts = [("", answer.first)] if answer.first else []
    parts += [
        (f"{intake.layers[key].name}: ", part) for key, part in answer.layers if not part.spans
    ]
    said: dict[str, list[str]] = {"labels": [], "accepted": [], "rejected": []}
    for prefix, part in parts:
        given = "accepted" if part.accepted else "labels"
        said[given] += [prefix + path for path in dict.fromkeys(part.affirmed())]
        said["rejected"] += [prefix + path for path in part.rejected]
    return said
