"""The project lock and bulk inserts: the two things that the ORM does not do as we need."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, models, transaction

from annotation_app.models import Project

T = TypeVar("T")

MOST_PARAMETERS = 30_000
"""SQLite refuses a statement with more than 32,766."""


@contextmanager
def locked(project_id: int) -> Iterator[Project]:
    """A transaction in which nobody else changes the project, with its row as it is now.

    SQLite has one writer at a time anyway. Taking the same turns on PostgreSQL means that the
    queue's rules are reasoned about once, for both.
    """
    with transaction.atomic():
        yield Project.objects.select_for_update(no_key=True).get(pk=project_id)


def insert_rows(
    model: type[models.Model], fields: Sequence[str], rows: Sequence[Sequence[Any]], **shared: Any
) -> list[int]:
    """Insert rows of database values, and return their ids in the same order.

    `shared` gives the columns that are the same in every row. Several times faster than
    `bulk_create`, which builds and converts an object per row.
    """
    names = ", ".join(connection.ops.quote_name(name) for name in (*fields, *shared))
    table = connection.ops.quote_name(model._meta.db_table)
    constants = tuple(shared.values())
    width = len(fields) + len(shared)
    slots = f"({','.join(['%s'] * width)})"
    ids: list[int] = []
    with connection.cursor() as cursor:
        for chunk in chunks(rows, MOST_PARAMETERS // width):
            values: list[Any] = []
            for row in chunk:
                values += row
                values += constants
            cursor.execute(
                f"INSERT INTO {table} ({names}) VALUES {','.join([slots] * len(chunk))} "
                "RETURNING id",
                values,
            )
            # Ids rise in the order of the values, but RETURNING promises no order.
            ids += sorted(row[0] for row in cursor.fetchall())
    return ids


def chunks(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    for first in range(0, len(items), size):
        yield items[first : first + size]
