"""Label Studio's JSON-MIN and CSV: a row for each annotation, with data and controls mixed."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.tools.entries import FREE_TEXT, Sample, is_prose, to_object
from annotation_app.formats.tools.label_studio_results import PER_REGION
from annotation_app.formats.tools.spool import spooled

Row = dict[str, Any]

_ABOUT_ANNOTATION = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")
_RESERVED = {"id", "agreement", *_ABOUT_ANNOTATION}
_VALUE_KEYS = {"choices", "taxonomy", "rating", "number", "start"}
_USUAL_CONTROLS = ("choice", "label", "sentiment", "class", "intent")
_VALUES_KEPT = 500


def recognises(sample: Sample) -> bool:
    return any(
        row.keys() >= {"id", "annotator", "annotation_id"}
        and (
            row.keys() >= {*_ABOUT_ANNOTATION} or any(_has_values(_parsed(v)) for v in row.values())
        )
        and not _has_our_spans(row)
        for row in sample
    )


def _has_our_spans(row: Row) -> bool:
    spans = _parsed(row.get("spans"))
    return isinstance(spans, list) and any(isinstance(s, dict) and "label" in s for s in spans)


def _parsed(cell: Any) -> Any:
    if isinstance(cell, str) and cell.lstrip().startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return cell


def _has_values(cell: Any) -> bool:
    return any(
        isinstance(each, dict) and any(k in _VALUE_KEYS or k.endswith("labels") for k in each)
        for each in (cell if isinstance(cell, list) else [cell])
    )


@dataclass
class _Column:
    has_values: bool = False
    """Objects that only a control writes."""
    has_lists: bool = False
    is_data: bool = False
    varies: bool = False
    follows_id: bool = False
    names: list[str] = field(default_factory=list)
    """One for each of the first tasks."""


def as_tasks(items: Iterable[Item], notes: Notes) -> Iterator[Item]:
    """In the shape of the full export."""
    with spooled(_keyed(items)) as spool:
        roles = _roles(_columns(spool.groups()), notes)
        for group in spool.groups():
            for place, row in group:
                yield place, _task(row, roles, notes, place)


def _keyed(items: Iterable[Item]) -> Iterator[tuple[str, tuple[str, Row]]]:
    for place, value in items:
        try:
            row = {}
            for key, cell in to_object(value, "the record").items():
                parsed = _parsed(cell)
                # A text may well look like JSON.
                is_answer = parsed is not cell and key != "text" and isinstance(parsed, list | dict)
                if cell not in (None, ""):
                    row[key] = parsed if is_answer else cell
            row = plain_value(row)
        except Refusal as refusal:
            raise located(refusal, place) from None
        yield str(row.get("id", place)), (place, row)


def _is_annotated(row: Row) -> bool:
    return "annotation_id" in row or "annotator" in row


def _between_id_and_annotator(row: Row) -> list[str]:
    """JSON-MIN has the controls there, unless the data had an id of its own before its text."""
    keys = list(row)
    if "id" not in row or "annotator" not in row:
        return []
    lengths = {k: len(v) for k, v in row.items() if isinstance(v, str) and k not in _RESERVED}
    longest = max(lengths, key=lengths.__getitem__, default="id")
    start, end = keys.index("id"), keys.index("annotator")
    return keys[start:end] if keys.index(longest) < start else []


def _columns(groups: Iterable[list[tuple[str, Row]]]) -> dict[str, _Column]:
    columns: dict[str, _Column] = {}
    for group in groups:
        rows = [row for _, row in group]
        for row in rows:
            between = _between_id_and_annotator(row)
            for key, cell in row.items():
                if key in _RESERVED:
                    continue
                column = columns.get(key) or columns.setdefault(key, _Column())
                column.follows_id |= key in between
                column.is_data |= not _is_annotated(row) or bool(between and key not in between)
                column.varies |= cell != rows[0].get(key) or cell != rows[-1].get(key)
                if isinstance(cell, str):
                    if row is rows[0] and len(column.names) < _VALUES_KEPT:
                        column.names.append(cell)
                else:
                    column.has_values = column.has_values or _has_values(cell)
                    column.has_lists |= isinstance(cell, list) and not _has_values(cell)
    return columns


def _roles(columns: dict[str, _Column], notes: Notes) -> dict[str, str]:
    """For each control, “answer” or the loss that its cells are counted as."""
    roles, unsure = {}, []
    for key, column in columns.items():
        is_answer = column.varies or (column.follows_id and not column.is_data)
        if column.has_values or (is_answer and (key != "text" or column.follows_id)):
            is_typed = not column.has_values and is_prose(column.names)
            roles[key] = PER_REGION if column.has_lists else FREE_TEXT if is_typed else "answer"
        elif not column.is_data and key != "text" and _could_be_choices(column.names):
            unsure.append(key)
    texts = [key for key, column in columns.items() if key not in roles and column.names]
    longest = max(texts, key=lambda key: len("".join(columns[key].names)), default=None)
    unsure = [key for key in unsure if key != longest or "text" in texts]
    chosen = [key for key in unsure if any(name in key.lower() for name in _USUAL_CONTROLS)]
    if not chosen and "answer" not in roles.values():
        chosen = unsure
    for key in unsure:
        taken = "choices" if key in chosen else "metadata"
        notes.remark(f"columns read as {taken}, which only the JSON export tells for sure", key)
    return roles | dict.fromkeys(chosen, "answer")


def _could_be_choices(names: list[str]) -> bool:
    distinct = set(names)
    few = 0 < len(distinct) <= max(10, len(names) // 2)
    return few and not is_prose(names) and not all(name.isdecimal() for name in distinct)


def _task(row: Row, roles: dict[str, str], notes: Notes, place: str) -> Row:
    data, results = {}, []
    for key, cell in row.items():
        if (role := roles.get(key)) == "answer":
            for value in cell if isinstance(cell, list) else [cell]:
                value = value if isinstance(value, dict) else {"choices": [value]}
                results.append({"from_name": key, "value": value})
        elif role:
            notes.lose(role, place, len(cell) if isinstance(cell, list) else 1)
        elif key not in _RESERVED:
            data[key] = cell
    annotation = {key: row.get(key) for key in _ABOUT_ANNOTATION}
    annotation |= {"completed_by": row.get("annotator"), "result": results}
    return {"id": row.get("id"), "data": data, "annotations": [annotation] * _is_annotated(row)}
