"""The answers in a file that count towards agreement, whatever its format."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from annotation_app.cli.reading import records_in
from annotation_app.errors import Refusal
from annotation_app.formats import ReadOptions, Record
from annotation_app.formats.rating_columns import FAMILIAR, NAMES, Choices
from annotation_app.formats.rating_rows import table_ratings
from annotation_app.formats.rating_table import Table, column_key, header_of, table_of
from annotation_app.formats.records import LayerRecord
from annotation_app.formats.sheets import SHEETS, read_sheet
from annotation_app.formats.table_columns import choose_columns, is_export
from annotation_app.formats.table_records import table_records
from annotation_app.intake import FileAnswer, FileLayer, gather


class Given(NamedTuple):
    unit: int
    """Numbered in reading order."""
    document: int
    annotator: str
    answer: FileAnswer


@dataclass
class RatedFile:
    answers: list[Given] = field(default_factory=list)
    texts: dict[int, tuple[int, str]] = field(default_factory=dict)
    """Each unit's text, and the offset at which it starts."""
    layers: dict[str, FileLayer] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was assumed or left out."""


def rated_file(options: Namespace) -> RatedFile:
    name, suffix, choices = options.file.name, options.file.suffix.lower(), _choices(options)
    if suffix not in SHEETS:
        if choices != Choices():
            raise Refusal("--column, --annotators and --missing are for spreadsheets.")
        return _of_records(name, records_in(options.file, ReadOptions(options.encoding)))
    rows = read_sheet(name, options.file.read_bytes(), options.encoding, options.sheet)
    named = [*filter(None, choices.roles.values()), *(choices.annotators or ())]
    index, header = header_of(rows, FAMILIAR | set(map(column_key, named)))
    if is_export(header) and choices == Choices():
        body = [(number, row) for number, row in rows[index + 1 :] if row != rows[index][1]]
        columns = choose_columns(header, [], None)
        return _of_records(name, table_records(name, body, header, columns))
    return _of_table(table_of(name, rows, index, header), choices)


def _choices(options: Namespace) -> Choices:
    roles, ignored = {}, []
    for pair in options.column:
        role, equals, name = pair.partition("=")
        role = "unit" if role == "id" else role
        if not equals or role not in (*NAMES, "ignore"):
            raise Refusal(f"--column takes ROLE=HEADER with {', '.join(NAMES)} or ignore.")
        if role == "ignore":
            ignored.append(name)
        else:
            roles[role] = name
    if roles.get("annotator") and options.annotators is not None:
        raise Refusal("give --column annotator for a row per answer, or --annotators; not both.")
    return Choices(roles, tuple(ignored), options.annotators, options.missing)


def _of_table(table: Table, choices: Choices) -> RatedFile:
    answer = cache(lambda labels: FileAnswer(LayerRecord("labels", labels)))
    documents: dict[str | int, int] = {}
    answers = [
        Given(unit, documents.setdefault(document, len(documents)), annotator, answer(labels))
        for document, unit, annotator, labels in table_ratings(table, choices)
    ]
    if not answers:
        raise Refusal(f"{table.name}: there are no answers in it.")
    return RatedFile(answers, notes=table.notes)


def _of_records(name: str, records: Iterable[Record]) -> RatedFile:
    origins: dict[str, tuple[str, int, int]] = {}
    left_out: Counter[str] = Counter()

    def noted() -> Iterator[Record]:
        for record in records:
            if record.origin and record.id:
                origins[record.id] = record.origin
            if record.annotator and record.units is None and not record.spans:
                left_out["lines that answer no unit"] += 1
            yield record

    # Sentences would be cut around each person's own spans, and then not match.
    intake = gather(noted(), "documents")
    if intake.blank:
        left_out["records without text"] = intake.blank
    found = []
    documents: dict[str, int] = {}
    for document in intake.documents:
        # Each row of an exported table is read as a document, but says where it was.
        whole, left, right = origins.get(document.name, (document.name, 0, 0))
        number = documents.setdefault(whole, len(documents))
        for ((start, end), annotator, check), answer in document.answers.items():
            if reason := _why_not(annotator, check, answer):
                left_out[reason] += 1
            else:
                unit = (number, left, right, start, end, document.name)
                found.append((unit, annotator or "", answer, document.text))
    reasons = ", ".join(f"{reason} ({count:,})" for reason, count in sorted(left_out.items()))
    if not found:
        raise Refusal(
            f"{name}: it has no complete answers that name their annotator"
            + (f", only {reasons}" if reasons else "")
            + ". From a project, export every annotator's labels."
        )

    rated = RatedFile(layers=intake.layers, notes=[f"Left out: {reasons}."] if reasons else [])
    units = {unit: number for number, unit in enumerate(sorted({row[0] for row in found}))}
    for unit, annotator, answer, text in found:
        if units[unit] not in rated.texts:
            start, end = unit[3:5]
            rated.texts[units[unit]] = (start, text[start:end])
        rated.answers.append(Given(units[unit], unit[0], annotator, answer))
    if len(units) == len(found):
        seats = {(rated.texts[given.unit][1], given.annotator) for given in rated.answers}
        if len(seats) > len({text for text, _ in seats}):
            rated.notes.append(
                "Annotators have the same texts under different ids, which makes them different "
                "units. Give a document the same id on everyone's line."
            )
    return rated


def _why_not(annotator: str | None, check: bool, answer: FileAnswer) -> str | None:
    if answer.skipped:
        return "skips"
    if answer.final:
        return "final labels"
    if answer.in_bulk:
        return "bulk answers"
    if check:
        return "partial answers"
    return None if annotator else "answers without an annotator"
