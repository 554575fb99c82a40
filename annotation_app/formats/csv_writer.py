"""A table as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence

from annotation_app.formats.cells import defused
from annotation_app.formats.records import Record, WriteOptions
from annotation_app.formats.tables import Cell, Layout


class _Echo:
    """A file whose `write` hands the line back, which `writerow` then returns."""

    def write(self, line: str) -> str:
        return line


def lines(layout: Layout, records: Iterable[Record], options: WriteOptions) -> Iterator[str]:
    format_row = csv.writer(_Echo()).writerow

    def line(row: Sequence[Cell]) -> str:
        return format_row([defused(c) if c and isinstance(c, str) else c for c in row])  # type: ignore[no-any-return]

    table = layout(records, options)
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + line(table.header)
    yield from map(line, table.rows)
