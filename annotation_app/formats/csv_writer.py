"""Records as a table for spreadsheets: one row per unit and annotator."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import Any

from annotation_app.formats.cells import (
    CHECK_COLUMNS,
    EXPORT_COLUMNS,
    LEVEL_COLUMNS,
    NO_LABEL,
    defused,
    write_labels,
    write_levels,
    write_spans,
)
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.layer_columns import is_layer_column, layer_cells, layer_header
from annotation_app.formats.records import AUTO, Record, UnitRecord, WriteOptions


class _Echo:
    """A file whose `write` hands the line back, which `writerow` then returns."""

    def write(self, line: str) -> str:
        return line


def lines(records: Iterable[Record], options: WriteOptions) -> Iterator[str]:
    format_row = csv.writer(_Echo()).writerow
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + format_row(_header(options))
    unwanted = ("unanswered",) * options.answered_only
    for position, record in enumerate(records, 1):
        document = defused(str(position) if record.id is None else record.id)
        annotator = defused(record.annotator or "")
        meta = [_cell(record.meta.get(key)) for key in options.meta_keys]
        units = [UnitRecord(0, len(record.text))] if record.units is None else record.units
        span_cells = write_spans(record, units)
        # Being withheld is the unit's state, and not one annotator's.
        left_out = ("unanswered", "withheld") if annotator else unwanted
        for number, unit in enumerate(units, 1):
            state, spans = _state(record, unit), span_cells[number - 1]
            if state in left_out and not spans:
                continue
            text = record.text[unit.start : unit.end]
            is_whole = len(units) == 1 and text.strip() == record.text.strip()
            yield format_row(
                [
                    document if is_whole else f"{document}#{number}",
                    document,
                    unit.start,
                    unit.end,
                    annotator,
                    defused(text),
                    *_label_cells(unit),
                    state,
                    write_labels(unit.disputed),
                    write_labels(unit.not_asked),
                    spans,
                    write_labels(unit.accepted),
                    write_labels(unit.rejected),
                    *layer_cells(options.layers, record, unit),
                    *[_cell(unit.provenance.get(key)) for key in options.provenance_keys],
                    *meta,
                ]
            )


def _header(options: WriteOptions) -> list[str]:
    place = EXPORT_COLUMNS.index("labels") + 1
    fixed = (*EXPORT_COLUMNS[:place], *LEVEL_COLUMNS, *EXPORT_COLUMNS[place:], *CHECK_COLUMNS)
    header = {name: name for name in (*fixed, *layer_header(options.layers))}
    for prefix, keys in ("provenance.", options.provenance_keys), ("meta.", options.meta_keys):
        for name in keys:
            while name_key(name) in header or is_layer_column(name):
                name = prefix + name
            header[name_key(name)] = defused(name)
    return list(header.values())


def _label_cells(unit: UnitRecord) -> tuple[str, str, str]:
    """The labels, the moves and the steps. A tie does not say that no label applies."""
    if unit.labels:
        return write_labels(unit.labels), *write_levels(unit.labels)
    return ("", "", "") if unit.labels is None or unit.disputed else (NO_LABEL, NO_LABEL, "")


def _state(record: Record, unit: UnitRecord) -> str:
    if unit.skipped:
        return "skipped"
    if unit.provenance.get("source") == AUTO:
        return "auto_coded"
    if not unit.complete:
        if unit.partial:
            return "partial"
        return "withheld" if unit.provenance.get("withheld") else "unanswered"
    if unit.has_tie() or (
        record.disputed_spans
        and any(unit.start <= span.start and span.end <= unit.end for span in record.disputed_spans)
    ):
        return "disputed"
    return "answered"


def _cell(value: Any) -> Any:
    if value is None or type(value) in (int, float):
        return value
    if isinstance(value, str):
        return defused(value)
    return defused(json.dumps(value, ensure_ascii=False))
