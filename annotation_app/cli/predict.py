"""`movestep predict`, which needs no server, project or database."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from annotation_app.cli.reading import records_of_file
from annotation_app.errors import Refusal
from annotation_app.formats import Record, Span, Split, UnitRecord, split_text, write_records
from ml_service import model, spans
from ml_service.answers import finest
from ml_service.data import Corpus
from ml_service.embeddings import EncoderUnavailable
from ml_service.storage import MODEL_FILE, UnreadableCache

UNITS_PER_CHUNK = 2000


def predict(options: Namespace) -> None:
    try:
        of_labels, of_spans = _load(options.model)
        for chunk in _chunks(records_of_file(options), options.split):
            _replace_answers(chunk, of_labels, of_spans)
            sys.stdout.writelines(write_records(chunk, "exchange"))
    except EncoderUnavailable as error:
        raise Refusal(f"This model was trained with embeddings. {error}") from error


def _load(folder: Path) -> tuple[model.Model | None, spans.SpanModel | None]:
    has_spans = (folder / spans.FILE).exists()
    has_labels = (folder / MODEL_FILE).exists() or not has_spans
    try:
        return (
            model.Model.load(folder) if has_labels else None,
            spans.SpanModel.load(folder) if has_spans else None,
        )
    except UnreadableCache as error:
        raise Refusal(
            f"{folder} holds no model that this version can read. Make one with `movestep train`."
        ) from error


def _chunks(records: Iterable[Record], split: Split) -> Iterator[list[Record]]:
    chunk, size = [], 0
    for record in records:
        if record.units is None:
            record.units = [UnitRecord(*offsets) for offsets in split_text(record.text, split)]
        chunk.append(record)
        size += len(record.units)
        if size >= UNITS_PER_CHUNK:
            yield chunk
            chunk, size = [], 0
    yield chunk


def _replace_answers(
    records: list[Record], of_labels: model.Model | None, of_spans: spans.SpanModel | None
) -> None:
    """With the model's, so a line no longer names an annotator."""
    units = []
    for number, record in enumerate(records):
        record.annotator, record.spans, record.disputed_spans, record.span_scores = None, [], [], {}
        record.scales = {}
        record.units = [
            UnitRecord(unit.start, unit.end, labels=(), provenance={"source": "model"})
            for unit in record.units or ()
        ]
        units += [(number, unit) for unit in sorted(record.units, key=lambda u: (u.start, u.end))]
    texts = [records[number].text[unit.start : unit.end] for number, unit in units]

    if of_labels and units:
        probabilities = of_labels.predict(Corpus(texts, np.array([number for number, _ in units])))
        names, parents = of_labels.tree.names, dict(enumerate(of_labels.tree.parents))
        scores, ticks = (
            probabilities.astype(float).round(6).tolist(),
            of_labels.chosen(probabilities),
        )
        for (_, unit), row, chosen in zip(units, scores, ticks, strict=True):
            labels = finest(np.flatnonzero(chosen).tolist(), parents)
            unit.labels = tuple(names[label] for label in sorted(labels))
            unit.scores = dict(zip(names, row, strict=True))
    if of_spans:
        for (number, unit), found in zip(units, of_spans.predict(texts), strict=True):
            record = records[number]
            for each in found:
                span = Span(
                    unit.start + each.start, unit.start + each.end, of_spans.labels[each.label]
                )
                if span not in record.span_scores:
                    record.spans.append(span)
                    record.span_scores[span] = round(each.confidence, 6)
