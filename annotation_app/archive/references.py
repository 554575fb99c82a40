"""Says where a stored value holds ids, and replaces them by others.

A *shape* mirrors the value: a dict for an object's keys, a list for each item of a list, a tuple
for its places, and None for what stays as it is.
"""

import io
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from django.db.models import Model

Table = type[Model]


class Numbering(Protocol):
    """It keeps each table's order, on which revisions, rounds and the queue depend."""

    def id(self, table: Table, old: int) -> int:
        """0 for a row that is gone, which JSON may still name and nothing will match."""

    def mark(self, table: Table, old: int) -> int:
        """The new id of the last row up to this one, or 0."""


@dataclass(frozen=True)
class Id:
    table: Table


@dataclass(frozen=True)
class Mark:
    """Divides a table's rows into those up to an id and those after it."""

    table: Table


@dataclass(frozen=True)
class ById:
    """An object whose keys are ids."""

    table: Table
    values: Any = None


@dataclass(frozen=True)
class Arrays:
    """A NumPy file, with the table of each array of ids."""

    tables: dict[str, Table]


def renumbered(value: Any, shape: Any, numbering: Numbering) -> Any:
    match shape:
        case _ if value is None or shape is None:
            return value
        case Id(table):
            return numbering.id(table, value)
        case Mark(table):
            return numbering.mark(table, value)
        case ById(table, values):
            return {
                str(numbering.id(table, int(key))): renumbered(each, values, numbering)
                for key, each in value.items()
            }
        case Arrays(tables):
            arrays, file = dict(np.load(io.BytesIO(value))), io.BytesIO()
            for name, table in tables.items():
                ids = [numbering.id(table, old) for old in arrays[name].tolist()]
                arrays[name] = np.array(ids, dtype=np.int64)
            np.savez(file, **arrays)
            return file.getvalue()
        case dict():
            return {key: renumbered(each, shape.get(key), numbering) for key, each in value.items()}
        case list():
            return [renumbered(each, shape[0], numbering) for each in value]
    return [renumbered(each, part, numbering) for each, part in zip(value, shape, strict=True)]


def tables_in(shape: Any) -> set[Table]:
    match shape:
        case Id(table) | Mark(table):
            return {table}
        case ById(table, values):
            return {table} | tables_in(values)
        case Arrays(tables):
            return set(tables.values())
        case dict():
            return tables_in(list(shape.values()))
    return {table for part in shape or () for table in tables_in(part)}
