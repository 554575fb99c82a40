"""Labelled stretches inside the unit: `{"spans": [{"start": 4, "end": 7, "label": 17}]}`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from annotation_app.codebook import LayerLabels
from annotation_app.errors import Refusal
from annotation_app.formats.records import LayerRecord, Span
from annotation_app.layers.kind import Form, Value, left_open
from ml_service.agreement.spans import jaccard
from ml_service.answers import Marked, final_spans


@dataclass(frozen=True)
class MarkedSpans:
    spans: frozenset[Marked]
    unknown: frozenset[int]
    disputed: frozenset[Marked] = frozenset()

    def verdict(self) -> "MarkedSpans":
        """For training, which leaves out a label that has a disputed span."""
        return MarkedSpans(self.spans, self.unknown | {label for _, _, label in self.disputed})


class Spans:
    form: Form = "spans"

    def clean(self, value: Value, layer: LayerLabels, unit: range, version: int) -> Value:
        if value.keys() != {"spans"}:
            raise Refusal(f"The layer “{layer.name}” takes `spans` and nothing else.")
        for start, end, _ in _marked(value):
            if not unit.start <= start < end <= unit.stop:
                raise Refusal(
                    f"The span {start}-{end} is not inside the unit, {unit.start}-{unit.stop}."
                )
        return _value(_marked(value))

    def labels_in(self, value: Value) -> list[int]:
        return [label for _, _, label in _marked(value)]

    def updated(self, value: Value, layer: LayerLabels) -> Value:
        candidates = [
            span | {"label": layer.successors[span["label"]]}
            for span in value.get("candidates", ())
            if layer.successors.get(span["label"]) in layer.active
        ]
        return _value(_current(value, layer)) | ({"candidates": candidates} if candidates else {})

    def read(self, value: Value, layer: LayerLabels, version: int) -> MarkedSpans:
        spans = _current(value, layer)
        not_asked = layer.not_offered_in(version) | layer.current(value.get("not_asked", ()))
        return MarkedSpans(spans, frozenset(not_asked - {label for _, _, label in spans}))

    def decide(
        self, answers: Sequence[MarkedSpans], resolution: MarkedSpans | None, layer: LayerLabels
    ) -> MarkedSpans:
        agreed, disputed, unknown = final_spans(
            [(answer.spans, answer.unknown) for answer in answers],
            (resolution.spans, resolution.unknown) if resolution else None,
            layer.labels,
        )
        return MarkedSpans(agreed, unknown, disputed)

    def marks(self, reading: MarkedSpans) -> frozenset[Marked]:
        return reading.spans

    def settled(
        self,
        kept: Collection[Marked],
        refused: Collection[Marked],
        left_open: Collection[int],
        layer: LayerLabels,
    ) -> Value:
        decided = [span for span in kept if span[2] not in left_open]
        return _value(decided) | {"not_asked": sorted(left_open)}

    def likeness(self, given: MarkedSpans, right: MarkedSpans, layer: LayerLabels) -> float | None:
        if any(label in right.unknown for *_, label in given.spans):
            return None
        asked = set(layer.active) - given.unknown
        return jaccard([[s for s in each.spans if s[2] in asked] for each in (given, right)])

    def exported(self, final: MarkedSpans, layer: LayerLabels) -> LayerRecord:
        def named(spans: Iterable[Marked]) -> tuple[Span, ...]:
            return tuple(Span(start, end, layer.paths[one]) for start, end, one in sorted(spans))

        return LayerRecord(
            self.form,
            not_asked=layer.named(final.unknown),
            spans=named(final.spans),
            disputed_spans=named(final.disputed),
        )

    def imported(self, part: LayerRecord, ids: Mapping[str, int]) -> Value:
        marked = ((start, end, ids[path]) for start, end, path in part.spans)
        return _value(marked) | left_open(part, ids)


def _marked(value: Value) -> list[Marked]:
    return [(span["start"], span["end"], span["label"]) for span in value["spans"]]


def _current(value: Value, layer: LayerLabels) -> frozenset[Marked]:
    return frozenset(
        (start, end, layer.successors[label])
        for start, end, label in _marked(value)
        if label in layer.successors
    )


def _value(spans: Iterable[Marked]) -> Value:
    fields = ("start", "end", "label")
    return {"spans": [dict(zip(fields, span, strict=True)) for span in sorted(set(spans))]}
