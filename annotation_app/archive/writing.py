"""Streams a project's archive: a zip file with a manifest, and a line of JSON for each row."""

import json
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.metadata import version
from typing import Any

import msgspec
from django.db.models import Field, JSONField, TextField
from django.db.models.functions import Cast

from annotation_app.archive import FORMAT, MANIFEST
from annotation_app.archive.references import Table, renumbered
from annotation_app.archive.tables import TABLES, Archived
from annotation_app.database import chunks, consistent_reads
from annotation_app.formats.zipping import Entry, zipped

ROWS_PER_READ = 900
_encode = msgspec.json.Encoder().encode_lines


class _Places:
    """Numbers each table's rows from 1."""

    def __init__(self, project_id: int) -> None:
        self.ids: dict[Table, array[int]] = {}
        for table in TABLES:
            rows = table.model._default_manager.filter(table.only, **{table.project: project_id})
            self.ids[table.model] = array("q", sorted(rows.values_list("id", flat=True)))

    def mark(self, table: Table, old: int) -> int:
        return bisect_right(self.ids[table], old)

    def id(self, table: Table, old: int) -> int:
        place = bisect_right(ids := self.ids[table], old)
        return place if place and ids[place - 1] == old else 0


def archive_of(project_id: int) -> Iterator[bytes]:
    """As the project was at one moment, however much is saved while this runs."""
    with consistent_reads():
        yield from zipped(_entries(_Places(project_id)), huge=True)


def _entries(places: _Places) -> Iterator[Entry]:
    tables = {
        table.name: {"rows": len(places.ids[table.model])}
        | {"columns": [column.name for column in table.columns]}
        for table in TABLES
    }
    manifest = {"format": FORMAT, "movestep": version("movestep"), "tables": tables}
    yield MANIFEST, [json.dumps(manifest, indent=1).encode()]
    for table in TABLES:
        yield table.entry(), _lines(table, places)
        for file in table.files:
            for place, row in enumerate(places.ids[table.model], 1):
                stored = table.model._default_manager.values_list(file.name, flat=True).get(pk=row)
                content = renumbered(bytes(stored), table.shape(file), places)
                yield table.entry(place, file.name), [content]


def _lines(table: Archived, places: _Places) -> Iterator[bytes]:
    selected = [
        Cast(column.name, TextField()) if isinstance(column, JSONField) else column.attname
        for column in table.columns
    ]
    writers = [_writer(column, table.shape(column), places) for column in table.columns]
    for some in chunks(places.ids[table.model], ROWS_PER_READ):
        rows = table.model._default_manager.filter(id__in=some).order_by("id")
        columns = zip(*rows.values_list(*selected), strict=True)
        written = (map(w, cells) if w else cells for w, cells in zip(writers, columns, strict=True))
        yield _encode(list(zip(*written, strict=True)))


def _writer(column: "Field[Any, Any]", shape: Any, places: _Places) -> Callable[[Any], Any] | None:
    """None where a value is written as it is."""

    def as_json(text: str | None) -> msgspec.Raw | None:
        if text is not None and shape is not None:
            text = json.dumps(renumbered(json.loads(text), shape, places))
        return None if text is None else msgspec.Raw(text)

    # Most cells of a column repeat one just before.
    if isinstance(column, JSONField):
        return lru_cache(maxsize=10_000)(as_json)
    return shape and lru_cache(maxsize=1000)(lambda value: renumbered(value, shape, places))
