"""Long and wide exports are read by laying their rows out as a row for each unit."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache

from annotation_app.errors import Refusal
from annotation_app.formats import cells
from annotation_app.formats.reading import located
from annotation_app.formats.records import Columns, ReadOptions, Record
from annotation_app.formats.table_columns import Header, Row, export_key
from annotation_app.formats.table_records import Table, fitted
from annotation_app.formats.unit_rows import PLACE_COLUMNS

Named = tuple[str, dict[str, str]]
"""A row's place, and its cells by their column."""
SHARED_COLUMNS = (*PLACE_COLUMNS, "state")
_EMPTY = dict.fromkeys(cells.EXPORT_COLUMNS + cells.CHECK_COLUMNS, "")
_COLUMNS = Columns("text", "id", "annotator", "labels")


def has_columns(header: Header, own: Iterable[str]) -> bool:
    return {*SHARED_COLUMNS, *own} <= set(map(export_key, header))


def named_rows(
    name: str, header: Header, rows: Iterable[tuple[int, Row]], own: Iterable[str], *, defused: bool
) -> Iterator[Named]:
    fixed = {*SHARED_COLUMNS, *own}
    keys = [export_key(each) if export_key(each) in fixed else each for each in header]
    keys = [f"meta.{key}" if key in _EMPTY.keys() - fixed else key for key in keys]
    for number, row in rows:
        if any(map(str.strip, row)):
            place = f"{name}, row {number}"
            try:
                whole = fitted(row, len(keys))
            except Refusal as refusal:
                raise located(refusal, place) from None
            if defused:
                whole = [cells.restored(cell) if "'" in cell else cell for cell in whole]
            yield place, dict(zip(keys, whole, strict=True))


def list_cell(paths: Iterable[str]) -> str:
    listed = tuple(paths)
    return _as_list(listed) if listed else ""


@lru_cache(maxsize=4096)
def _as_list(paths: tuple[str, ...]) -> str:
    return json.dumps(paths)


def unit_records(rows: Iterable[Named], options: ReadOptions) -> Iterator[Record]:
    """A row need have only the columns of the layers that it answers."""

    @lru_cache(maxsize=64)
    def table_for(header: Header) -> Table:
        return Table(header, _COLUMNS, options)

    for place, given in rows:
        row = _EMPTY | given
        try:
            record = table_for(tuple(row)).record(list(row.values()), place)
        except Refusal as refusal:
            raise located(refusal, place) from None
        yield record
