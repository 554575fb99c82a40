"""`movestep predict`, which needs no server, project or database."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import msgspec
import numpy as np

from annotation_app.cli.reading import streamed_records
from annotation_app.cli.saved_model import SavedModel, load_model
from annotation_app.cli.terminal import counted, say
from annotation_app.errors import Refusal
from annotation_app.formats import Record, Span, Split, UnitRecord, split_text, write_records
from annotation_app.formats.records import AUTO
from ml_service.answers import finest
from ml_service.autocode.coding import codes
from ml_service.autocode.freezing import best_guesses
from ml_service.autocode.proposals import Scores, passing
from ml_service.data import Corpus
from ml_service.embeddings import EncoderUnavailable
from ml_service.model import Model

UNITS_PER_CHUNK = 2000
CHARACTERS_PER_CHUNK = 4_000_000


def predict(options: Namespace) -> None:
    saved = load_model(options.model, best_guess=options.best_guess)
    records = streamed_records(options)
    if saved.number is not None:
        say(_rule(saved, best_guess=options.best_guess))
        records = _as_in_a_project(records)
    total = coded = 0
    try:
        for chunk in _chunks(records, options.split):
            units = _replace_answers(chunk, saved)
            total, coded = total + len(units), coded + sum(bool(unit.labels) for unit in units)
            sys.stdout.buffer.writelines(write_records(chunk, "exchange"))
            sys.stdout.flush()
    except EncoderUnavailable as error:
        raise Refusal(f"This model was trained with embeddings. {error}") from error
    if saved.number is not None:
        say(f"{coded:,} of {counted(total, 'unit')} got a code.")


def _rule(saved: SavedModel, *, best_guess: bool) -> str:
    if saved.thresholds is not None:
        labels = counted(len(saved.thresholds), "label")
        return f"Using model {saved.number} with its thresholds, for {labels}."
    reason = "as asked" if best_guess else "since it has no thresholds"
    return f"Using the best guess of model {saved.number}, {reason}."


def _as_in_a_project(records: Iterable[Record]) -> Iterator[Record]:
    """Rows or annotators' lines of one document become one, where units have their neighbours."""
    for (name, _), run in groupby(records, key=lambda record: (record.id, record.text)):
        if name is None:
            yield from run
            continue
        first, *others = run
        if others:
            units = {(u.start, u.end): u for one in (first, *others) for u in one.units or ()}
            first.units = list(units.values()) or first.units
        yield first


def _chunks(records: Iterable[Record], split: Split) -> Iterator[list[Record]]:
    chunk, units, characters = [], 0, 0
    for record in records:
        if record.units is None:
            record.units = [UnitRecord(*offsets) for offsets in split_text(record.text, split)]
        chunk.append(record)
        units += len(record.units) or 1
        characters += len(record.text) + len(msgspec.json.encode(record.meta))
        if units >= UNITS_PER_CHUNK or characters >= CHARACTERS_PER_CHUNK:
            yield chunk
            chunk, units, characters = [], 0, 0
    yield chunk


def _replace_answers(records: list[Record], saved: SavedModel) -> list[UnitRecord]:
    """With the model's, so a line no longer names an annotator."""
    of_labels, of_spans, units = saved.of_labels, saved.of_spans, []
    for number, record in enumerate(records):
        record.annotator, record.spans, record.disputed_spans, record.span_scores = None, [], [], {}
        record.scales = {}
        record.units = [_blank(unit, saved) for unit in record.units or ()]
        units += [(number, unit) for unit in sorted(record.units, key=lambda u: (u.start, u.end))]
    texts = [records[number].text[unit.start : unit.end] for number, unit in units]
    in_order = [unit for _, unit in units]

    if of_labels and units:
        probabilities = of_labels.predict(Corpus(texts, np.array([number for number, _ in units])))
        for unit, row in zip(in_order, _rounded(probabilities), strict=True):
            unit.scores = dict(zip(of_labels.tree.names, row, strict=True))
        if saved.thresholds is None:
            _give_best_guesses(in_order, of_labels, probabilities)
        else:
            _give_auto_codes(in_order, of_labels, probabilities, saved.thresholds, saved.number)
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
    return in_order


def _blank(unit: UnitRecord, saved: SavedModel) -> UnitRecord:
    """A best guess may be that no label applies. Missing every threshold says nothing."""
    if saved.thresholds is not None:
        return UnitRecord(unit.start, unit.end)
    number = {} if saved.number is None else {"model": saved.number}
    return UnitRecord(unit.start, unit.end, labels=(), provenance={"source": "model", **number})


def _give_best_guesses(units: list[UnitRecord], model: Model, probabilities: Scores) -> None:
    names, parents = model.tree.names, dict(enumerate(model.tree.parents))
    for unit, chosen in zip(units, model.chosen(probabilities), strict=True):
        labels = finest(np.flatnonzero(chosen).tolist(), parents)
        unit.labels = tuple(names[label] for label in sorted(labels))


def _give_auto_codes(
    units: list[UnitRecord],
    model: Model,
    probabilities: Scores,
    thresholds: dict[int, float],
    number: int | None,
) -> None:
    rows, labels, scores = best_guesses(model, probabilities)
    given = codes(rows, labels, passing(labels, scores, thresholds), model.hierarchy).given
    for row, label, score in zip(rows[given], labels[given], _rounded(scores[given]), strict=True):
        unit = units[row]
        unit.labels = (*(unit.labels or ()), model.tree.names[label])
        lowest = min(score, unit.provenance.get("score", 1.0))
        unit.provenance = {"source": AUTO, "model": number, "score": lowest}


def _rounded(scores: Scores) -> list[Any]:
    return list(scores.astype(float).round(6).tolist())
