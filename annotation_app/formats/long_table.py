"""The table that has a row for each unit, annotator and label or span."""

from collections.abc import Iterable, Iterator

from annotation_app.formats.label_paths import split_path
from annotation_app.formats.records import LayerRecord, Record, Span, WriteOptions
from annotation_app.formats.row_layers import RowLayers, paths_of
from annotation_app.formats.schema import LayerSchema
from annotation_app.formats.tables import Cell, Table, extra_cells, with_extra_columns
from annotation_app.formats.unit_rows import PLACE_COLUMNS, unit_rows

LABEL_COLUMNS = ("layer", "kind", "verdict", "label", "move", "step", "rank")
SPAN_COLUMNS = ("span_start", "span_end", "span_text")
_NO_SPAN = (None,) * len(SPAN_COLUMNS)
_NOTHING = (None,) * len(LABEL_COLUMNS) + _NO_SPAN


def table(records: Iterable[Record], options: WriteOptions) -> Table:
    fixed = (*PLACE_COLUMNS, "state", *LABEL_COLUMNS, *SPAN_COLUMNS)
    return Table(with_extra_columns(fixed, options), _rows(records, options))


def _rows(records: Iterable[Record], options: WriteOptions) -> Iterator[list[Cell]]:
    answers = RowLayers(options.schema)
    layers = [_Layer(layer) for layer in answers.layers]
    for row in unit_rows(records, options):
        said = [
            cells
            for layer, part in zip(layers, answers.parts(row), strict=True)
            if part
            for cells in layer.rows(part, row.record.text)
        ]
        place, extra = row.place, extra_cells(row, options)
        for cells in said or [_NOTHING]:
            yield [*place, row.state, *cells, *extra]


class _Layer:
    def __init__(self, layer: LayerSchema) -> None:
        self._name, self._kind, self._paths = layer.name, layer.kind, frozenset(paths_of(layer))
        points = paths_of(layer) if layer.kind == "scale" else ()
        self._ranks = {point: rank for rank, point in enumerate(points, 1)}

    def rows(self, part: LayerRecord, text: str) -> Iterator[tuple[Cell, ...]]:
        for verdict, path, span in self._verdicts(part):
            label = (path, *split_path(path), self._ranks.get(path)) if path else (None,) * 4
            marked = (span.start, span.end, text[span.start : span.end]) if span else _NO_SPAN
            yield self._name, self._kind, verdict, *label, *marked

    def _verdicts(self, part: LayerRecord) -> list[tuple[str, str, Span | None]]:
        said: list[tuple[str, str, Span | None]] = [
            (verdict, path, None)
            for verdict, paths in (
                ("given", part.labels or ()),
                ("accepted", part.accepted),
                ("rejected", part.rejected),
                ("disputed", part.disputed),
            )
            for path in paths
        ]
        said += [("given", span.label, span) for span in part.spans]
        said += [("disputed", span.label, span) for span in part.disputed_spans]
        if not said and self._paths.issubset(part.not_asked):
            return [("not_asked", "", None)]
        not_asked = [("not_asked", path, None) for path in part.not_asked]
        return [*(said or [("no_label", "", None)]), *not_asked]
