"""Finds the records in JSON that is not a plain sequence of objects."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from annotation_app.formats.json_items import Item
from annotation_app.formats.limits import storable
from annotation_app.formats.notes import Notes
from annotation_app.formats.table_columns import has_familiar_name, names_text

_MAX_WRAPPERS = 4


def unwrapped(name: str, value: Any, notes: Notes, depth: int = 0) -> Iterator[Item] | None:
    """The records inside a file's only value. None where that is itself a record."""
    if not isinstance(value, dict) or not value or depth == _MAX_WRAPPERS:
        return None
    if "units" in value or names_text([k for k, v in value.items() if isinstance(v, str | None)]):
        return None
    if (rows := _frame_rows(value)) is not None:
        return _numbered(name, rows)
    # A data frame's `schema` describes its `data`, and may be the longer of the two.
    keys = [key for key in value if key != "schema" or "data" not in value]
    key = max(keys, key=lambda key: _bulk(value[key]))
    inside = value[key]
    if isinstance(inside, list) and inside:
        beside = [other for other in keys if isinstance(value[other], str)]
        if isinstance(inside[0], str) and has_familiar_name(beside):
            return None  # These are one record's labels, and not texts.
        items = _numbered(name, inside)
    elif (deeper := unwrapped(name, inside, notes, depth + 1)) is not None:
        items = deeper
    else:
        return None
    for other in keys:
        if other != key:
            notes.lose("keys outside the list of records", f"{name}, “{storable(other[:40])}”")
    return items


def _numbered(name: str, rows: list[Any]) -> Iterator[Item]:
    return ((f"{name}, item {number}", row) for number, row in enumerate(rows, 1))


def _bulk(value: Any) -> float:
    """Roughly its length as JSON."""
    if isinstance(value, list) and value:
        return len(json.dumps(value[:5])) * max(1, len(value) / 5)
    return len(json.dumps(value))


def _frame_rows(value: dict[str, Any]) -> list[Any] | None:
    """Of a data frame that is written by columns, by index, or with its header apart."""
    parts = list(value.values())
    header, data = value.get("columns"), value.get("data")
    if isinstance(header, list) and isinstance(data, list):
        if not all(isinstance(row, list) and len(row) == len(header) for row in data):
            return None
        rows = [dict(zip(map(str, header), row, strict=True)) for row in data]
        index = value.get("index")
        is_indexed = isinstance(index, list) and len(index) == len(rows)
        return _named(list(zip(value["index"], rows, strict=True))) if is_indexed else rows
    if all(isinstance(part, list) and part and len(part) == len(parts[0]) for part in parts):
        if len(parts) > 1 and any(isinstance(part[0], str) for part in parts):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        return None
    if not all(isinstance(part, dict) and part for part in parts):
        return None
    if all(key.isdigit() for key in parts[0]) or names_text(list(value)):
        if has_familiar_name(list(parts[0])):
            return None
        keys = dict.fromkeys(chain.from_iterable(parts))
        if not any(isinstance(cell, str) for part in parts for cell in part.values()):
            return None
        return _named([(k, {name: part.get(k) for name, part in value.items()}) for k in keys])
    is_by_index = len(parts) > 1 and all(part.keys() & parts[0].keys() for part in parts)
    return _named(list(value.items())) if is_by_index or "0" in value else None


def _named(rows: list[tuple[Any, dict[str, Any]]]) -> list[dict[str, Any]]:
    """An index is kept, unless it only counts the rows."""
    if all(str(key) == str(number) for number, (key, _) in enumerate(rows)):
        return [row for _, row in rows]
    return [{"index" if "id" in row else "id": key, **row} for key, row in rows]


def as_objects(first: list[Item], items: Iterator[Item]) -> Iterator[Item] | None:
    """Of texts, or of rows that are lists. None where they are something else."""
    values = [value for _, value in first]
    if values and all(isinstance(value, str | None) for value in values):
        return ((at, {"text": v} if isinstance(v, str | None) else v) for at, v in items)
    if not values or not all(isinstance(value, list) for value in values):
        return None
    header = values[0]
    if all(isinstance(cell, str) for cell in header) and has_familiar_name(header):
        items = islice(items, 1, None)
    else:
        header = []
    return ((at, _row(header, v) if isinstance(v, list) else v) for at, v in items)


def _row(header: list[str], cells: list[Any]) -> dict[str, Any]:
    names = header if len(set(header)) == len(header) else []
    return {names[n] if n < len(names) else f"column {n + 1}": cell for n, cell in enumerate(cells)}
