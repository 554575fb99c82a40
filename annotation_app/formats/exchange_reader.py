"""The exchange format: JSON objects, one after another or in an array."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats import json_values
from annotation_app.formats.json_items import Item, each_read
from annotation_app.formats.json_values import to_labels, to_name, to_objects, wrong_type
from annotation_app.formats.layer_json import (
    read_layers,
    read_scales,
    require_answered_around_spans,
    require_one_verdict,
)
from annotation_app.formats.limits import checked_text, storable
from annotation_app.formats.records import Record, Span, UnitRecord
from annotation_app.formats.splitting import whole_unit

_KEYS = frozenset({"text", "id", "annotator", "meta", "scales", "units", "spans", "disputed_spans"})
_LABEL_LISTS = ("not_asked", "disputed", "suggested", "accepted", "rejected")


def records(items: Iterable[Item]) -> Iterator[Record]:
    return each_read(items, lambda value, place: (record_of(value, place),))


def record_of(line: Any, place: str) -> Record:
    if not isinstance(line, dict):
        raise wrong_type("the record", 'an object such as {"text": "…"}', line)
    text = _text(line)
    record = Record(
        text, to_name(line.get("id"), "id"), to_name(line.get("annotator"), "annotator")
    )
    record.place = place
    label_key = None if line.get("units") else "labels" if "labels" in line else "label"
    if "meta" in line or not _KEYS.issuperset(line):
        record.meta = _meta(line, label_key)
    if not text or text.isspace():
        record.units = []
        return record

    if (scales := line.get("scales")) is not None:
        record.scales = read_scales(scales)
    if "spans" in line:
        record.spans = _spans(line, "spans", text)
    if "disputed_spans" in line:
        record.disputed_spans = _spans(line, "disputed_spans", text)
    if label_key is None:
        record.units = _units(line["units"], text)
        if record.spans:
            _check_spans_are_answered(record.spans, record.units)
    elif (labels := line.get(label_key)) is not None and labels != "" and labels == labels:
        record.units = [whole_unit(record, to_labels(labels, label_key))]
    return record


def _text(line: dict[str, Any]) -> str:
    if "text" not in line:
        keys = storable(", ".join(f"“{key[:40]}”" for key in list(line)[:10])) or "none"
        raise Refusal(f"the record has no “text” (its keys: {keys}). Put the text under that key.")
    text = line["text"]
    if text is None:
        return ""
    if not isinstance(text, str):
        raise wrong_type("“text”", "a string", text)
    return storable(checked_text(text))


def _meta(line: dict[str, Any], label_key: str | None) -> dict[str, Any]:
    given = line.get("meta")
    if isinstance(given, str) and line.keys() >= {"document", "unsettled", "provenance"}:
        raise Refusal(
            "this is a Hugging Face export, which Movestep writes but does not import. "
            "Export the project in the exchange format (JSON Lines), and import that."
        )
    if given is not None and not isinstance(given, dict):
        raise wrong_type("“meta”", "an object", given)
    meta = given or {}
    for key, value in line.items():
        if key not in _KEYS and key != label_key:
            while key in meta and meta[key] != value:
                key += "_"
            meta[key] = value
    cleaned: dict[str, Any] = json_values.plain_value(meta) if meta else meta
    return cleaned


def _spans(line: dict[str, Any], key: str, text: str) -> list[Span]:
    return list({json_values.to_span(item, text): None for item in to_objects(line[key], key)})


def _units(value: Any, text: str) -> list[UnitRecord]:
    units: dict[tuple[int, int], UnitRecord] = {}
    for item in to_objects(value, "units"):
        start, end = offsets = json_values.to_offsets(item, "unit", len(text))
        if offsets in units:
            raise Refusal(
                f"the unit {start}-{end} is listed twice. List it once, with all its labels."
            )
        unit = units[offsets] = UnitRecord(start, end)
        if (labels := item.get("labels")) is not None:
            unit.labels = to_labels(labels, "labels")
        if len(item) > 2 + (labels is not None):
            _read_further_keys(unit, item, text)
    return list(units.values())


def _read_further_keys(unit: UnitRecord, item: dict[str, Any], text: str) -> None:
    if "label" in item and unit.labels is None:
        # Ignoring it as provenance would drop an answer without a word.
        raise Refusal(f"the unit {unit.start}-{unit.end} has “label”. Rename it to “labels”.")
    for key in _LABEL_LISTS:
        if key in item:
            setattr(unit, key, to_labels(item[key], key))
    if unit.accepted or unit.rejected:
        require_one_verdict(unit)
    unit.skipped = _is_set(item, "skipped")
    unit.answered = _is_set(item, "answered") and unit.labels is None
    if (layers := item.get("layers")) is not None:
        unit.layers = read_layers(layers, unit, text) or None
        require_answered_around_spans(unit)
    for key in "source", "comment", "via":
        if isinstance(note := item.get(key), str):
            unit.provenance[key] = storable(note)
    if _is_set(item, "flagged"):
        unit.provenance["flagged"] = True
    if (scores := item.get("scores")) is not None:
        unit.scores = json_values.to_scores(scores)


def _is_set(item: dict[str, Any], key: str) -> bool:
    value = item.get(key)
    if value is not None and not isinstance(value, bool):
        raise wrong_type(f"“{key}”", "true or false", value)
    return bool(value)


def _check_spans_are_answered(spans: list[Span], units: list[UnitRecord]) -> None:
    answered = sorted((unit.start, unit.end) for unit in units if unit.complete)
    starts = [start for start, _ in answered]
    # Units may overlap, so a span's home is whichever earlier unit reaches furthest.
    reach = [0, *accumulate((end for _, end in answered), max)]
    for span in spans:
        if reach[bisect_right(starts, span.start)] < span.end:
            raise Refusal(
                f"the span {span.start}-{span.end} is not inside an answered unit. "
                'Give the unit around it a “labels” key ("labels": [] will do), or remove the span.'
            )
