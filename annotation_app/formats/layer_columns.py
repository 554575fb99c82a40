"""Further layers in an exported table, as columns such as `layers.Topic.labels`."""

import re
from collections.abc import Mapping
from functools import lru_cache

from annotation_app.errors import Refusal
from annotation_app.formats import cells
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.layer_json import KEYS, require_one_verdict
from annotation_app.formats.limits import checked_layer
from annotation_app.formats.reading import located
from annotation_app.formats.records import LayerRecord, Paths, Record, UnitRecord
from annotation_app.formats.table_columns import export_key

_COLUMNS = KEYS | {"scale": (*KEYS["scale"], "points"), "spans": ("spans", "not_asked")}
"""A scale's order is on every row, so that it survives sorting. Tied spans are marked in theirs."""
_KEY = "|".join({key.replace("_", "[_ ]"): None for keys in _COLUMNS.values() for key in keys})
_COLUMN = re.compile(rf"layers\.(.+)\.({_KEY})", re.IGNORECASE | re.DOTALL)


def is_layer_column(name: str) -> bool:
    return _COLUMN.fullmatch(name.strip()) is not None


def layer_header(kinds: Mapping[str, str]) -> list[str]:
    return [f"layers.{name}.{key}" for name, kind in kinds.items() for key in _COLUMNS[kind]]


def layer_cells(kinds: Mapping[str, str], record: Record, unit: UnitRecord) -> list[str]:
    row: list[str] = []
    for name, kind in kinds.items():
        layer = unit.layers.get(name) if unit.layers else None
        if layer and kind == "spans":
            spans = cells.write_spans(record.text, layer.spans, layer.disputed_spans)
            row += spans, cells.write_labels(layer.not_asked)
        else:
            row += _label_cells(kind, layer, record.scales.get(name, ()))
    return row


@lru_cache(maxsize=4096)
def _label_cells(kind: str, layer: LayerRecord | None, points: Paths) -> tuple[str, ...]:
    layer = layer or LayerRecord(kind)
    written = {key: cells.write_labels(getattr(layer, key)) for key in KEYS["labels"][1:]}
    written["points"] = cells.write_labels(points)
    if layer.labels == () and not layer.disputed:
        answer = cells.NO_LABEL
    else:
        answer = cells.write_labels(layer.labels or ())
    return answer, *(written[key] for key in _COLUMNS[kind][1:])


class LayerColumns:
    """The layers that a header names."""

    def __init__(self, header: tuple[str, ...]) -> None:
        self.places: list[int] = []
        self._layers: dict[str, dict[str, int]] = {}
        spellings: dict[str, str] = {}
        for place, column in enumerate(header):
            if match := _COLUMN.fullmatch(column):
                name = spellings.setdefault(name_key(match[1]), checked_layer(match[1]))
                self._layers.setdefault(name, {})[export_key(match[2])] = place
                self.places.append(place)
        self._kinds = {name: _kind(name, places) for name, places in self._layers.items()}

    def read(
        self, row: list[str], record: Record, start: str, *, is_partial: bool
    ) -> dict[str, LayerRecord]:
        """The row's layers, with offsets into its own text. Its scales go to the record."""
        layers = {}
        for name, places in self._layers.items():
            filled = {key: row[place] for key, place in places.items() if row[place].strip()}
            try:
                if points := cells.read_labels(filled.pop("points", "")):
                    record.scales[name] = points
                if filled:
                    kind = self._kinds[name]
                    layers[name] = _layer(kind, filled, start, record.text, is_partial)
            except Refusal as refusal:
                raise located(refusal, f"layer “{name}”") from None
        return layers


def _kind(name: str, places: Mapping[str, int]) -> str:
    kinds = [kind for kind, keys in KEYS.items() if keys[0] in places]
    if len(kinds) != 1:
        *some, last = (f"“layers.{name}.{keys[0]}”" for keys in KEYS.values())
        raise Refusal(
            f"the layer “{name}” needs exactly one of the columns {', '.join(some)} and {last}. "
            "Restore it, or remove all of the layer's columns."
        )
    return kinds[0]


def _layer(
    kind: str, filled: dict[str, str], start: str, text: str, is_partial: bool
) -> LayerRecord:
    not_asked, disputed, accepted, rejected = (
        cells.read_labels(filled.get(key, "")) or ()
        for key in ("not_asked", "disputed", "accepted", "rejected")
    )
    if kind == "spans":
        spans, tied = cells.read_spans(filled.get("spans", ""), start, text)
        return LayerRecord(kind, None, not_asked, spans=tuple(spans), disputed_spans=tuple(tied))
    labels = cells.read_labels(filled.get(KEYS[kind][0], ""))
    if labels is not None:
        if kind == "scale" and len(labels) > 1:
            raise Refusal(f"“{'; '.join(labels)[:80]}” is several points of a scale. Give one.")
        # Someone has filled in what was only checked.
        return LayerRecord(kind, labels, not_asked, disputed)
    is_tie = disputed and not (accepted or rejected or is_partial)
    layer = LayerRecord(kind, () if is_tie else None, not_asked, disputed, accepted, rejected)
    require_one_verdict(layer)
    return layer
