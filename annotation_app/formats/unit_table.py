"""The table that has a row for each unit and annotator, and lists the labels in cells."""

from collections.abc import Iterable

from annotation_app.formats.cells import (
    CHECK_COLUMNS,
    EXPORT_COLUMNS,
    LEVEL_COLUMNS,
    write_labels,
    write_levels,
    write_spans,
)
from annotation_app.formats.layer_columns import layer_cells, layer_header
from annotation_app.formats.records import Record, WriteOptions
from annotation_app.formats.tables import Cell, Table, extra_cells, labels_cell, with_extra_columns
from annotation_app.formats.unit_rows import UnitRow, unit_rows


def table(records: Iterable[Record], options: WriteOptions) -> Table:
    place = EXPORT_COLUMNS.index("labels") + 1
    fixed = (*EXPORT_COLUMNS[:place], *LEVEL_COLUMNS, *EXPORT_COLUMNS[place:], *CHECK_COLUMNS)
    return Table(
        with_extra_columns((*fixed, *layer_header(options.layers)), options),
        (_cells(row, options) for row in unit_rows(records, options)),
    )


def _cells(row: UnitRow, options: WriteOptions) -> list[Cell]:
    unit, labels = row.unit, labels_cell(row.unit)
    has_spans = row.spans or row.disputed_spans
    return [
        *row.place,
        labels,
        *(write_levels(unit.labels) if unit.labels else (labels, "")),
        row.state,
        write_labels(unit.disputed),
        write_labels(unit.not_asked),
        write_spans(row.record.text, row.spans, row.disputed_spans) if has_spans else "",
        write_labels(unit.accepted),
        write_labels(unit.rejected),
        *layer_cells(options.layers, row.record, unit),
        *extra_cells(row, options),
    ]
