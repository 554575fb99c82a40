"""A layer as a column of a Hugging Face dataset: its values, and the feature that declares them."""

from typing import Any

from annotation_app.formats.cells import NO_LABEL
from annotation_app.formats.notes import Notes
from annotation_app.formats.records import LayerRecord
from annotation_app.formats.row_layers import paths_of
from annotation_app.formats.schema import LayerSchema
from annotation_app.formats.unit_rows import UnitRow
from annotation_app.formats.variable_names import VariableNames


def feature(name: str, dtype: Any = "string") -> dict[str, Any]:
    return {"name": name, "dtype": dtype}


class LayerColumn:
    def __init__(self, layer: LayerSchema, names: VariableNames, notes: Notes) -> None:
        self.layer, self._notes = layer, notes
        self._has_one = layer.kind != "spans" and not layer.multiple
        first = "label" if self._has_one else layer.kind
        self.name = names.new(first if layer.first else layer.name)
        self._paths = frozenset(paths_of(layer))
        self._classes = dict.fromkeys(paths_of(layer))

    def value(self, part: LayerRecord | None, row: UnitRow) -> Any:
        """None where nothing is settled, which an empty list would hide."""
        if part is None:
            return None
        if part.accepted or part.rejected:
            self._notes.lose("checks, which accept or reject single labels", row.id)
            return None
        if part.disputed_spans:
            self._notes.lose("disputed spans", row.id, len(part.disputed_spans))
        if not part.affirmed() and (
            part.disputed or part.disputed_spans or self._paths.issubset(part.not_asked)
        ):
            return None
        if self.layer.kind == "spans":
            text, origin = row.record.text, row.start
            return [
                {"start": start - origin, "end": end - origin, "label": label}
                | {"text": text[start:end]}
                for start, end, label in part.spans
            ]
        if not self._has_one or part.labels is None:
            return part.labels
        if len(part.labels) > 1:
            self._notes.lose("answers with several labels in a layer that takes one", row.id)
            return None
        if not part.labels:
            self._classes[NO_LABEL] = None
        return part.labels[0] if part.labels else NO_LABEL

    def feature(self) -> dict[str, Any]:
        """Once every value has been written."""
        classes = {"class_label": {"names": {str(n): name for n, name in enumerate(self._classes)}}}
        if self._has_one:
            return feature(self.name, classes)
        if self.layer.kind != "spans":
            return {"name": self.name, "list": classes}
        offsets = feature("start", "int64"), feature("end", "int64")
        return {"name": self.name, "list": [*offsets, feature("label", classes), feature("text")]}
