"""A further layer's entry under a unit's `layers`, and the order of the scales, as JSON."""

from collections.abc import Mapping
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_values import to_labels, to_objects, to_span, wrong_type
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import checked_layer, storable
from annotation_app.formats.reading import located
from annotation_app.formats.records import LayerRecord, Paths, Span, UnitRecord

KEYS = {
    "labels": ("labels", "disputed", "not_asked", "accepted", "rejected"),
    "scale": ("value", "disputed", "not_asked", "accepted", "rejected"),
    "spans": ("spans", "disputed", "not_asked"),
}
"""What an entry of each kind may hold. The first key has a complete answer, and tells the kind."""


def write_entry(layer: LayerRecord) -> dict[str, Any]:
    entry: dict[str, Any] = {}
    if layer.kind == "spans":
        entry["spans"] = [span._asdict() for span in layer.spans]
    elif layer.kind == "scale" and layer.labels is not None:
        entry["value"] = layer.labels[0] if layer.labels else None
    elif layer.labels is not None:
        entry["labels"] = layer.labels
    add_label_lists(entry, layer)
    if layer.disputed_spans:
        entry["disputed"] = [span._asdict() for span in layer.disputed_spans]
    return entry


def add_label_lists(written: dict[str, Any], answer: LayerRecord | UnitRecord) -> None:
    """The keys that a unit and a layer's entry have alike."""
    if answer.accepted:
        written["accepted"] = answer.accepted
    if answer.rejected:
        written["rejected"] = answer.rejected
    if answer.not_asked:
        written["not_asked"] = answer.not_asked
    if answer.disputed:
        written["disputed"] = answer.disputed


def read_layers(value: Any, unit: UnitRecord, text: str) -> dict[str, LayerRecord]:
    if not isinstance(value, dict):
        raise wrong_type("“layers”", 'an object such as {"Topic": {"labels": ["Sport"]}}', value)
    layers = {}
    for name, entry in _by_layer(value).items():
        # Data frames give every unit every layer, and null where it has none.
        if entry is None:
            continue
        try:
            if layer := _read_entry(entry, unit, text):
                layers[name] = layer
        except Refusal as refusal:
            raise located(refusal, f"layer “{name}”") from None
    return layers


def read_scales(value: Any) -> dict[str, Paths]:
    if not isinstance(value, dict) or any(not isinstance(v, list | None) for v in value.values()):
        raise wrong_type("“scales”", 'an object such as {"Tone": ["low", "high"]}', value)
    return {name: to_labels(v, "scales") for name, v in _by_layer(value).items() if v}


def require_one_verdict(answer: LayerRecord | UnitRecord) -> None:
    if answer.labels is not None and (answer.accepted or answer.rejected):
        raise Refusal(
            "a complete answer stands beside “accepted” or “rejected”, which are for a partial "
            "one. Remove one or the other."
        )
    if both := [label for label in answer.accepted if label in answer.rejected]:
        raise Refusal(f"“{both[0]}” is both accepted and rejected. Remove it from one of them.")


def require_answered_around_spans(unit: UnitRecord) -> None:
    """Spans are never part of a check."""
    for name, layer in unit.layers.items() if unit.layers and not unit.complete else ():
        if layer.kind == "spans":
            raise Refusal(
                f"the spans of “{name}” are not in an answered unit. Give the unit “labels” "
                "([] will do), or remove them."
            )


def _by_layer(value: Mapping[str, Any]) -> dict[str, Any]:
    named = {checked_layer(name): entry for name, entry in value.items()}
    if len(value) > 1 and len(set(map(name_key, named))) < len(value):
        raise Refusal("two layers' names differ only in letter case or spacing. Give each once.")
    return named


def _read_entry(entry: Any, unit: UnitRecord, text: str) -> LayerRecord | None:
    if not isinstance(entry, dict):
        raise wrong_type("the entry", "an object with “labels”, “value” or “spans”", entry)
    given = {key: value for key, value in entry.items() if value is not None}
    kind = next((kind for kind, keys in KEYS.items() if keys[0] in given), None)
    if kind is None and "value" in entry and not given.keys() & {"accepted", "rejected"}:
        kind = "scale"
    if stray := sorted(given.keys() - KEYS[kind or "labels"]):
        raise Refusal(
            f"“{storable(stray[0][:40])}” does not belong here. Give “labels” for a layer of "
            "labels, “value” for a scale, or “spans”."
        )
    if not given:
        return None
    not_asked = to_labels(given.get("not_asked"), "not_asked")
    if kind == "spans":
        spans, tied = (_spans(given, key, unit, text) for key in ("spans", "disputed"))
        return LayerRecord(kind, spans=spans, disputed_spans=tied, not_asked=not_asked)
    labels = to_labels(given.get(KEYS[kind][0]), KEYS[kind][0]) if kind else None
    if kind == "scale" and len(labels or ()) > 1:
        raise wrong_type("“value”", "one point of the scale", given["value"])
    layer = LayerRecord(
        kind,
        labels,
        not_asked,
        to_labels(given.get("disputed"), "disputed"),
        to_labels(given.get("accepted"), "accepted"),
        to_labels(given.get("rejected"), "rejected"),
    )
    require_one_verdict(layer)
    return layer


def _spans(entry: dict[str, Any], key: str, unit: UnitRecord, text: str) -> tuple[Span, ...]:
    spans = tuple({to_span(item, text): None for item in to_objects(entry.get(key), key)})
    for span in spans:
        if span.start < unit.start or unit.end < span.end:
            raise Refusal(
                f"the span {span.start}-{span.end} is not inside its unit, {unit.start}-"
                f"{unit.end}. Count from the start of the document."
            )
    return spans
