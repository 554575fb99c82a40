"""Reads the rows below a header as another tool's export, or by what each column is for."""

from collections.abc import Iterator

from annotation_app.formats import long_rows, wide_rows
from annotation_app.formats.dialects import OF_TABLES, SAMPLE_SIZE, dialect_of
from annotation_app.formats.format_names import TABLE
from annotation_app.formats.reading import Reading, with_sample
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.relaid_rows import has_columns, named_rows, unit_records
from annotation_app.formats.table_columns import (
    PROPOSAL_ROWS,
    Header,
    Row,
    choose_columns,
    is_export,
)
from annotation_app.formats.table_records import table_records
from annotation_app.formats.wide_table import Meaning


def read_table(
    format: str,
    name: str,
    header: Header,
    rows: Iterator[tuple[int, Row]],
    options: ReadOptions,
    encoding: str = "",
    legend: list[Meaning] | None = None,
) -> Reading:
    first, rows = with_sample(rows, PROPOSAL_ROWS)
    sample = [row for _, row in first if any(row)]

    def as_object(row: Row) -> dict[str, str]:
        return dict(zip(header, row + [""] * (len(header) - len(row)), strict=False))

    objects = list(map(as_object, sample[:SAMPLE_SIZE]))
    is_open = options.columns is None and options.format != TABLE
    if is_open and (tool := dialect_of(objects, OF_TABLES, options.format)):
        items = ((f"{name}, row {number}", as_object(row)) for number, row in rows if any(row))
        return Reading(tool.NAME, encoding, tool.records(items, objects, options))
    defused = format == "csv"
    if is_open and not is_export(header):
        if has_columns(header, long_rows.NEEDED):
            units = long_rows.by_unit(
                named_rows(name, header, rows, long_rows.OWN, defused=defused)
            )
            return Reading(f"{format}-long", encoding, unit_records(units, options))
        if has_columns(header, wide_rows.NEEDED) and "moves" not in header:
            named = named_rows(name, header, rows, wide_rows.NEEDED, defused=defused)
            units = wide_rows.by_unit(named, legend or [], options)
            return Reading(f"{format}-wide", encoding, unit_records(units, options))
    columns = choose_columns(header, sample, options.columns)
    records = table_records(name, rows, header, columns, options, defused=defused)
    return Reading(format, encoding, records, header, columns)
