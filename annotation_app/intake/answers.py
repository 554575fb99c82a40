"""One person's answer to one unit, as a file gives it."""

from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.records import LayerRecord, Paths, Span

T = TypeVar("T")


class FileAnswer(NamedTuple):
    """Whatever was tied in the file is not asked here."""

    first: LayerRecord | None = None
    """For the first labels layer."""
    spans: tuple[Span, ...] | None = None
    """For the first spans layer. None where it was not asked."""
    not_asked: Paths = ()
    """Of both first layers."""
    layers: tuple[tuple[str, LayerRecord], ...] = ()
    """The further layers, by the key of their name."""
    skipped: bool = False
    final: bool = False
    """Exported as final labels, so made from other answers and not given by one person."""
    flagged: bool = False
    comment: str = ""
    in_bulk: bool = False
    pseudonymous: bool = False

    def in_first(self, kind: str) -> LayerRecord | None:
        if kind == "spans":
            spans = self.spans
            return None if spans is None else LayerRecord(kind, None, self.not_asked, spans=spans)
        return self.first and self.first._replace(not_asked=self.not_asked)

    def in_further(self, key: str) -> LayerRecord | None:
        return next((layer for name, layer in self.layers if name == key), None)

    def affirms(self) -> bool:
        return any(layer.affirmed() for layer in self._parts())

    def as_suggestion(self) -> "FileAnswer":
        """A suggestion only proposes: it rejects nothing, and leaves nothing open."""

        def proposed(layer: LayerRecord) -> LayerRecord:
            return LayerRecord(layer.kind, layer.labels or layer.accepted, spans=layer.spans)

        layers = tuple((key, proposed(layer)) for key, layer in self.layers if layer.affirmed())
        return FileAnswer(self.first and proposed(self.first), self.spans, layers=layers)

    def vocabulary(self) -> "FileAnswer":
        """Without where its spans are or what it remarks, so that a corpus has few of them."""

        def anywhere(spans: tuple[Span, ...]) -> tuple[Span, ...]:
            return tuple(dict.fromkeys(Span(0, 0, span.label) for span in spans))

        if not (self.spans or self.layers or self.comment):
            return self
        layers = tuple((key, one._replace(spans=anywhere(one.spans))) for key, one in self.layers)
        return self._replace(spans=self.spans and anywhere(self.spans), layers=layers, comment="")

    def _parts(self) -> Iterator[LayerRecord]:
        yield from filter(None, (self.first, self.in_first("spans")))
        yield from (layer for _, layer in self.layers)


def settled(layer: LayerRecord) -> LayerRecord | None:
    """Without its ties, which an import has no way to store. None if nothing is left."""
    # An empty list of labels is an answer, but a scale without a value is none.
    may_be_empty = layer.kind == "spans" or (layer.kind == "labels" and layer.labels is not None)
    if not (may_be_empty or layer.labels or layer.accepted or layer.rejected):
        return None
    if not (layer.disputed or layer.disputed_spans):
        return layer
    tied = layer.disputed + tuple(span.label for span in layer.disputed_spans)
    return layer._replace(not_asked=layer.not_asked + tied, disputed=(), disputed_spans=())


def union(first: FileAnswer, second: FileAnswer) -> FileAnswer:
    """A long table gives one answer's labels on several rows."""
    layers = dict(first.layers)
    for key, layer in second.layers:
        layers[key] = _both(layers[key], layer) if key in layers else layer
    labels = first.first, second.first
    return FileAnswer(
        _both(labels[0], labels[1]) if labels[0] and labels[1] else labels[0] or labels[1],
        second.spans if first.spans is None else _joined(first.spans, second.spans or ()),
        _joined(first.not_asked, second.not_asked),
        tuple(layers.items()),
        first.skipped and second.skipped,
        first.final,
        first.flagged or second.flagged,
        "\n".join(filter(None, _joined((first.comment,), (second.comment,)))),
        first.in_bulk or second.in_bulk,
        first.pseudonymous,
    )


def _both(first: LayerRecord, second: LayerRecord) -> LayerRecord:
    if (first.labels is None) != (second.labels is None):
        return second if first.labels is None else first
    labels = None if first.labels is None else _joined(first.labels, second.labels or ())
    if first.kind == "scale" and len(set(map(name_key, labels or ()))) > 1:
        raise Refusal(
            f"one annotator gives this unit both “{'” and “'.join(labels or ())}” on a scale. "
            "Keep one of the two records, or name their annotators."
        )
    return LayerRecord(
        first.kind,
        labels,
        _joined(first.not_asked, second.not_asked),
        accepted=_joined(first.accepted, second.accepted),
        rejected=_joined(first.rejected, second.rejected),
        spans=_joined(first.spans, second.spans),
    )


def _joined(first: tuple[T, ...], second: tuple[T, ...]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(first + second))
