"""Reads back the columns that only an exported table has."""

import re

from annotation_app.formats import cells
from annotation_app.formats.layer_columns import LayerColumns
from annotation_app.formats.layer_json import require_answered_around_spans, require_one_verdict
from annotation_app.formats.records import AUTO, Paths, Record, UnitRecord
from annotation_app.formats.splitting import whole_unit
from annotation_app.formats.table_columns import Header, Row, export_key

_ANSWER_COLUMNS = ("state", "disputed", "not_asked", "spans")
_NOTE_COLUMNS = ("flagged", "comment", "via")
_ORIGIN_COLUMNS = ("document", "start", "end")
_OFFSET = re.compile(r"[0-9]{1,9}")


def machine_source(state: str) -> str | None:
    return {"auto_coded": AUTO, "predicted": "model"}.get(state.strip().lower())


class ExportedRows:
    def __init__(self, header: Header) -> None:
        position = {export_key(name): index for index, name in enumerate(header)}
        read = [*_ANSWER_COLUMNS, *cells.LEVEL_COLUMNS]
        # One of these names without the others is a column of metadata.
        for group in cells.CHECK_COLUMNS, _NOTE_COLUMNS:
            read += group if position.keys() >= set(group) else ()
        self._position = {name: position[name] for name in read if name in position}
        self._origin = [position[name] for name in _ORIGIN_COLUMNS]
        self._layers = LayerColumns(header)
        self.places = [*self._position.values(), *self._layers.places]
        """The columns that are not metadata."""

    def origin(self, row: Row) -> tuple[str, int, int] | None:
        document, start, end = (row[place].strip() for place in self._origin)
        is_intact = _OFFSET.fullmatch(start) and _OFFSET.fullmatch(end)
        return (document, int(start), int(end)) if is_intact else None

    def add_answer(self, record: Record, row: Row, labels: Paths | None) -> None:
        filled = {name: row[place] for name, place in self._position.items() if row[place].strip()}
        state, start = filled.get("state", "").strip().lower(), row[self._origin[1]]
        if "spans" in filled:
            record.spans, record.disputed_spans = cells.read_spans(
                filled["spans"], start, record.text
            )
        if labels is None and state in ("unanswered", "partial"):
            # Someone may have filled in the row where a spreadsheet makes that easiest.
            labels = cells.read_labels(*(filled.get(name, "") for name in cells.LEVEL_COLUMNS))
        unit = whole_unit(record, labels)
        unit.layers = self._layers.read(row, record, start, is_partial=state == "partial") or None
        unit.disputed, unit.not_asked, accepted, rejected = (
            cells.read_labels(filled.get(name, "")) or ()
            for name in ("disputed", "not_asked", *cells.CHECK_COLUMNS)
        )
        if labels is None:
            unit.accepted, unit.rejected = accepted, rejected
            require_one_verdict(unit)
            _settle_without_labels(unit, state)
            require_answered_around_spans(unit)
        if record.spans and not unit.complete:
            return  # Spans outside an answered unit are valid only in a text still to be split.
        for layer in unit.layers.values() if unit.layers else ():
            for span in layer.spans:
                unit.start, unit.end = min(unit.start, span.start), max(unit.end, span.end)
        if "source" in record.meta:
            unit.provenance["source"] = record.meta["source"]
        if source := machine_source(state):
            unit.provenance["source"] = source
        unit.provenance |= {key: filled[key] for key in ("comment", "via") if key in filled}
        if filled.get("flagged", "false").strip().lower() not in ("false", "0", "no"):
            unit.provenance["flagged"] = True
        record.units = [unit]


def _settle_without_labels(unit: UnitRecord, state: str) -> None:
    """What a row is whose `labels` cell is empty."""
    is_checked = unit.accepted or unit.rejected
    if unit.disputed and not is_checked and state != "partial":
        unit.labels = ()
    elif state in ("answered", "disputed"):
        unit.answered = bool(is_checked or unit.layers)
    elif state != "partial" and unit.layers:
        # Filled in since the export, as in a project that has only a scale.
        unit.answered = any(one.labels is not None or one.spans for one in unit.layers.values())
    unit.skipped = state == "skipped" and not (unit.complete or unit.partial)
