"""Inserts and updates without the ORM's cost per object and per statement."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, JSONField, Model, TextField

T = TypeVar("T")

MOST_PARAMETERS = 30_000
"""SQLite refuses a statement with more than 32,766."""


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> list[int]:
    """Insert rows and return their ids in the same order. No default is applied.

    `rows` hold what the database takes as it is: numbers, text, and JSON as text. `shared` gives
    the columns that are the same in every row, as Python values.
    """
    names = ", ".join(f'"{name}"' for name in (*columns, *shared))
    constants = _for_database(model, shared)
    width = len(columns) + len(shared)
    slots = f"({','.join(['%s'] * width)})"
    ids: list[int] = []
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        for chunk in chunks(rows, MOST_PARAMETERS // width):
            values: list[Any] = []
            for row in chunk:
                values += row
                values += constants
            cursor.execute(
                f'INSERT INTO "{model._meta.db_table}" ({names}) '
                f"VALUES {','.join([slots] * len(chunk))} RETURNING id",
                values,
            )
            # Ids rise in the order of the values, but RETURNING promises no order.
            ids += sorted(row[0] for row in cursor.fetchall())
    return ids


def update_row(model: type[Model], row_id: int, **changes: Any) -> None:
    assignments = ", ".join(f'"{name}" = %s' for name in changes)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(
            f'UPDATE "{model._meta.db_table}" SET {assignments} WHERE id = %s',
            [*_for_database(model, changes), row_id],
        )


def refresh_statistics(*models: type[Model]) -> None:
    """After many inserts. Until PostgreSQL notices them, up to a minute later, it plans for the
    small tables that it knew, and a query of milliseconds can take minutes."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in models:
                keys = [f'"{f.column}"' for f in model._meta.concrete_fields if _is_searched(f)]
                cursor.execute(f'ANALYZE "{model._meta.db_table}" ({", ".join(keys)})')


def _is_searched(field: "Field[Any, Any]") -> bool:
    return not isinstance(field, TextField | JSONField)


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    for first in range(0, len(items), size):
        yield items[first : first + size]


@cache
def _fields_by_column(model: type[Model]) -> dict[str, Any]:
    return {field.column or "": field for field in model._meta.concrete_fields}


def _for_database(model: type[Model], values: dict[str, Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    fields = _fields_by_column(model)
    return [fields[name].get_db_prep_save(value, connection) for name, value in values.items()]
