"""What a unit's answers come to, as the parts of an exchange record."""

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.formats.records import AUTO, LayerRecord, Record, UnitRecord
from annotation_app.layers import KINDS
from annotation_app.queries.answers import Content, Interpreter
from annotation_app.queries.auto_codes import UnitCode


def further_layers(codebook: Codebook) -> list[LayerLabels]:
    first = codebook.main, codebook.of_kind("spans")
    return [layer for layer in codebook.layers if layer not in first]


class Result:
    """Units with equal answers share one. `complete` is False where there are only checks."""

    def __init__(
        self,
        interpreter: Interpreter,
        contents: tuple[Content, ...],
        resolution: Content | None,
        *,
        complete: bool,
    ) -> None:
        codebook = interpreter.codebook
        finals = zip(codebook.layers, interpreter.final(contents, resolution), strict=True)
        parts = {one: KINDS[one.kind].exported(final, one) for one, final in finals if final}
        main, spans = codebook.main, codebook.of_kind("spans")
        first, marked = parts.pop(main, None), parts.pop(spans, None)
        self.layers = {layer.name: part for layer, part in parts.items()} or None
        if complete:
            self.first = _beside_other_layers(first or _not_asked(main))
            self.marked = marked or _not_asked(spans)
        else:
            self.first = _as_a_check(first, main) if first else LayerRecord(main.kind)
            self.marked = LayerRecord(spans.kind)
        self.answered = complete and self.first.labels is None

    def add_to(self, record: Record, unit: UnitRecord) -> None:
        first, marked = self.first, self.marked
        unit.labels, unit.disputed, unit.answered = first.labels, first.disputed, self.answered
        unit.accepted, unit.rejected, unit.layers = first.accepted, first.rejected, self.layers
        unit.not_asked = first.not_asked + marked.not_asked
        if marked.spans:
            # Units may overlap, and a span inside two of them is still one span.
            known = set(record.spans)
            record.spans += [span for span in marked.spans if span not in known]
        record.disputed_spans += marked.disputed_spans


def auto_coded(
    unit: UnitRecord, code: UnitCode, left_open: set[int], codebook: Codebook, *, checks: int
) -> UnitRecord:
    main = codebook.main
    unit.labels = main.named(code.labels)
    unknown = main.named(left_open - {*code.labels, *map(main.parents.get, code.labels)})
    unit.not_asked = (*unknown, *codebook.of_kind("spans").paths.values())
    unit.scores = {main.paths[label]: score for label, score in code.scores.items()}
    notes = {"score": code.score, "target": code.target, "checks": checks}
    notes["unfinished"] = not code.settles
    unit.provenance = {"source": AUTO, "model": code.model} | {k: v for k, v in notes.items() if v}
    return unit


def _not_asked(layer: LayerLabels) -> LayerRecord:
    return LayerRecord(layer.kind, (), tuple(layer.paths.values()))


def _beside_other_layers(first: LayerRecord) -> LayerRecord:
    """A tie between checks lists all other labels as not asked, so an empty list is true of it."""
    return first if first.accepted or first.rejected else first._replace(labels=first.labels or ())


def _as_a_check(first: LayerRecord, layer: LayerLabels) -> LayerRecord:
    """Bulk work may settle all of this layer, but `labels` would say that the unit is answered."""
    if first.labels is None:
        return first._replace(not_asked=())
    listed = {*first.labels, *first.not_asked, *first.disputed}
    given = {label for label, path in layer.paths.items() if path in first.labels}
    implied = {layer.parents[label] for label in given}
    rejected = tuple(
        path
        for label, path in layer.paths.items()
        if path not in listed and label not in implied and layer.parents[label] not in given
    )
    return LayerRecord(first.kind, None, (), first.disputed, first.labels, rejected)
