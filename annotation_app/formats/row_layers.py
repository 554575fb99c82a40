"""A row's answer layer by layer, with the first two in the shape of the further ones."""

from annotation_app.formats.records import LayerRecord, Paths
from annotation_app.formats.schema import LayerSchema, Schema
from annotation_app.formats.unit_rows import UnitRow


def paths_of(layer: LayerSchema) -> Paths:
    return tuple(label.path for label in layer.labels)


class RowLayers:
    def __init__(self, schema: Schema) -> None:
        self.layers = [layer for layer in schema if layer.labels]
        firsts = {layer.kind: frozenset(paths_of(layer)) for layer in self.layers if layer.first}
        self._of_spans = firsts.get("spans", frozenset())
        self._only_of_spans = self._of_spans - firsts.get("labels", frozenset())

    def parts(self, row: UnitRow) -> list[LayerRecord | None]:
        """One for each of `layers`. None where the row says nothing in it."""
        further = row.unit.layers or {}
        return [
            (self._spans(row) if layer.kind == "spans" else self._labels(row))
            if layer.first
            else further.get(layer.name)
            for layer in self.layers
        ]

    def _labels(self, row: UnitRow) -> LayerRecord | None:
        unit = row.unit
        if unit.labels is None and not (unit.accepted or unit.rejected or unit.disputed):
            return None
        not_asked = unit.not_asked and tuple(
            path for path in unit.not_asked if path not in self._only_of_spans
        )
        return LayerRecord(
            "labels", unit.labels, not_asked, unit.disputed, unit.accepted, unit.rejected
        )

    def _spans(self, row: UnitRow) -> LayerRecord | None:
        if not (row.unit.complete or row.spans or row.disputed_spans):
            return None
        not_asked = tuple(path for path in row.unit.not_asked if path in self._of_spans)
        return LayerRecord(
            "spans", not_asked=not_asked, spans=row.spans, disputed_spans=row.disputed_spans
        )
