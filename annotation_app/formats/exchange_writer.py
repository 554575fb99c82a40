"""Records as the exchange format: one line of JSON each."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

import msgspec

from annotation_app.formats.layer_json import add_label_lists, write_entry
from annotation_app.formats.records import Record, UnitRecord, WriteOptions

_encode = msgspec.json.Encoder().encode
_UNIT_KEYS = frozenset(field.name for field in fields(UnitRecord))


def lines(records: Iterable[Record], options: WriteOptions) -> Iterator[str]:
    """Every unit is written, since a document would otherwise come back with fewer."""
    return (json_line(_record_json(record)) for record in records)


def json_line(content: dict[str, Any]) -> str:
    line = _encode(content).decode()
    if not line.isascii():
        # JSON allows these unescaped, but many programs take them for the end of the line.
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def _record_json(record: Record) -> dict[str, Any]:
    line: dict[str, Any] = {}
    if record.id is not None:
        line["id"] = record.id
    if record.annotator is not None:
        line["annotator"] = record.annotator
    line["text"] = record.text
    if record.meta:
        line["meta"] = record.meta
    if record.scales:
        line["scales"] = record.scales
    if record.units is not None:
        line["units"] = [_unit_json(unit) for unit in record.units]
    if record.spans:
        line["spans"] = [span._asdict() for span in record.spans]
    if record.span_scores:
        for written, span in zip(line["spans"], record.spans, strict=True):
            written["score"] = record.span_scores[span]
    if record.disputed_spans:
        line["disputed_spans"] = [span._asdict() for span in record.disputed_spans]
    return line


def _unit_json(unit: UnitRecord) -> dict[str, Any]:
    written: dict[str, Any] = {"start": unit.start, "end": unit.end}
    if unit.labels is not None:
        written["labels"] = unit.labels
    elif unit.answered:
        written["answered"] = True
    add_label_lists(written, unit)
    if unit.layers:
        written["layers"] = {name: write_entry(layer) for name, layer in unit.layers.items()}
    if unit.skipped:
        written["skipped"] = True
    if unit.suggested:
        written["suggested"] = unit.suggested
    if unit.scores is not None:
        written["scores"] = unit.scores
    for key, value in unit.provenance.items():
        if key not in _UNIT_KEYS:
            written[key] = value
    return written
