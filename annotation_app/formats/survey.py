"""Works out from a file's records what a writer needs to know before the first of them."""

from collections.abc import Iterable, Iterator

from annotation_app.formats.label_paths import join_path, split_path
from annotation_app.formats.records import LayerRecord, Record, Split, UnitRecord, WriteOptions
from annotation_app.formats.schema import LabelSchema, LayerSchema
from annotation_app.formats.splitting import split_text, units_around_spans


def with_units(records: Iterable[Record], split: Split) -> Iterator[Record]:
    """Each has the units that an import would give it, as the records of an export have."""
    for record in records:
        if record.units is None and record.spans:
            record.units = units_around_spans(record, split)
        elif record.units is None:
            record.units = [UnitRecord(*offsets) for offsets in split_text(record.text, split)]
        yield record


class _Layer:
    def __init__(self, kind: str) -> None:
        self.kind, self.multiple = kind, False
        self.paths: dict[str, None] = {}

    def note(self, given: Iterable[str], *others: Iterable[str]) -> None:
        self.multiple = self.multiple or len(set(given)) > 1
        for paths in (given, *others):
            self.paths.update(dict.fromkeys(paths))

    def schema(self, name: str, *, first: bool) -> LayerSchema:
        steps: dict[str, list[str]] = {}
        for path in self.paths:
            move, step = split_path(path)
            steps.setdefault(join_path(move), []).extend([path] if step else [])
        paths = [path for move, theirs in steps.items() for path in (move, *theirs)]
        return LayerSchema(name, self.kind, tuple(map(LabelSchema, paths)), self.multiple, first)


def surveyed(records: Iterable[Record]) -> WriteOptions:
    meta, provenance, annotators = (dict[str, None]() for _ in range(3))
    labels, spans, further = _Layer("labels"), _Layer("spans"), dict[str, _Layer]()
    for record in records:
        meta.update(dict.fromkeys(record.meta))
        if record.annotator:
            annotators[record.annotator] = None
        if record.spans or record.disputed_spans:
            spans.note((), (span.label for span in record.spans + record.disputed_spans))
        for name, points in record.scales.items():
            further.setdefault(name, _Layer("scale")).note((), points)
        for unit in record.units or ():
            provenance.update(dict.fromkeys(unit.provenance))
            if unit.labels or unit.accepted or unit.rejected or unit.disputed:
                labels.note(unit.labels or (), unit.accepted, unit.rejected, unit.disputed)
            for name, part in unit.layers.items() if unit.layers else ():
                _note_part(further.setdefault(name, _Layer(part.kind or "labels")), part)
    firsts = [labels.schema("Labels", first=True), spans.schema("Spans", first=True)]
    return WriteOptions(
        meta_keys=list(meta),
        provenance_keys=list(provenance),
        layers={name: layer.kind for name, layer in further.items()},
        schema=(*firsts, *(layer.schema(name, first=False) for name, layer in further.items())),
        annotators=list(annotators),
    )


def _note_part(layer: _Layer, part: LayerRecord) -> None:
    marked = [span.label for span in part.spans + part.disputed_spans]
    layer.note(part.labels or (), part.accepted, part.rejected, part.disputed, marked)
