"""Writes an archive's rows into a project that nobody can open yet."""

import json
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from django.db import DataError, IntegrityError, connection
from django.db.models import Field, JSONField

from annotation_app.archive.reading import Archive, as_damage
from annotation_app.archive.references import Table, renumbered, tables_in
from annotation_app.archive.tables import TABLES, Archived
from annotation_app.database import insert_rows, locked, refresh_statistics
from annotation_app.models import Project

_CONVERTED = ("DateField", "DateTimeField", "UUIDField")


class RestoredRows:
    def __init__(self, archive: Archive, project_id: int) -> None:
        self.archive, self.project_id = archive, project_id
        self._ids: dict[Table, array[int]] = {Project: array("q", [project_id])}
        self._postponed: list[tuple[Archived, int, dict[Field[Any, Any], Any]]] = []
        """Cells that name rows which did not exist yet. Only small tables have any."""

    def id(self, table: Table, old: int) -> int:
        ids = self._ids[table]
        return ids[old - 1] if 0 < old <= len(ids) else 0

    mark = id

    def write(self, progress: Callable[[float], None]) -> dict[str, Any]:
        """Returns the values for the project's own row."""
        *tables, own = TABLES
        done, total = 0, sum(map(self.archive.count, tables))
        for table in tables:
            ids = array("q")
            with as_damage(f"{self.archive.name}, {table.entry()}"):
                for rows in self.archive.chunks(table) if self.archive.count(table) else ():
                    with locked(self.project_id):
                        progress((done + len(ids)) / total)
                        ids.extend(self._insert(table, rows, len(ids)))
            self._ids[table.model], done = ids, done + len(ids)
        with as_damage(self.archive.name):
            for table, row, cells in self._postponed:
                values = self._values(table, cells)
                table.model._default_manager.filter(pk=row).update(**values)
            ((row_of_project,),) = self.archive.chunks(own)
            refresh_statistics(
                *(table.model for table in tables if self.archive.count(table) > 1000)
            )
            return self._values(
                own, dict(zip(self.archive.columns(own), row_of_project, strict=True))
            )

    def _insert(self, table: Archived, rows: Sequence[tuple[Any, ...]], before: int) -> list[int]:
        cells = dict(zip(self.archive.columns(table), zip(*rows, strict=True), strict=True))
        later = [
            column for column in cells if not tables_in(table.shape(column)) <= self._ids.keys()
        ]
        stored: dict[Field[Any, Any], Sequence[Any]] = {}
        for column, values in cells.items():
            if column in later and column.related_model:
                stored[column] = [None] * len(rows)
            else:
                shape = None if column in later else table.shape(column)
                stored[column] = self._stored(column, shape, values)
        for file in table.files:
            entries = (table.entry(before + n + 1, file.name) for n in range(len(rows)))
            contents = (renumbered(self.archive.file(e), table.shape(file), self) for e in entries)
            stored[file] = [file.get_db_prep_save(content, connection) for content in contents]
        every = table.model._meta.concrete_fields
        defaults = {f.attname: f.get_default() for f in every if f not in stored and f.name != "id"}
        names = [column.attname for column in stored]
        try:
            ids = insert_rows(
                table.model, names, list(zip(*stored.values(), strict=True)), **defaults
            )
        except (DataError, IntegrityError) as error:
            raise ValueError(str(error).partition("\n")[0]) from error
        if later:
            self._postponed += [
                (table, row, {column: cells[column][place] for column in later})
                for place, row in enumerate(ids)
            ]
        return ids

    def _stored(
        self, column: "Field[Any, Any]", shape: Any, values: Sequence[Any]
    ) -> Sequence[Any]:
        """As `insert_rows` takes them."""

        def as_text(raw: bytes) -> str | None:
            if raw == b"null" and column.null:
                return None
            return json.dumps(renumbered(json.loads(raw), shape, self))

        if isinstance(column, JSONField):
            return list(map(lru_cache(maxsize=None)(as_text), map(bytes, values)))
        if column.get_internal_type() in _CONVERTED:
            convert = partial(column.get_db_prep_save, connection=connection)
            return list(map(lru_cache(maxsize=None)(convert), values))
        if shape is None:
            return values
        new = {old: self._key(column, shape, old) for old in set(values)}
        return [new[old] for old in values]

    def _key(self, column: "Field[Any, Any]", shape: Any, old: Any) -> Any:
        new = renumbered(old, shape, self)
        if new == 0 and column.related_model:
            raise ValueError(f"a row's {column.name} is missing")
        return new

    def _values(self, table: Archived, cells: dict["Field[Any, Any]", Any]) -> dict[str, Any]:
        """As the ORM takes them."""
        return {
            column.attname: self._key(
                column,
                table.shape(column),
                json.loads(bytes(cell)) if isinstance(column, JSONField) else cell,
            )
            for column, cell in cells.items()
        }
