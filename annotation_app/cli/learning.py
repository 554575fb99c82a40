"""`movestep train` and `movestep predict`, which need no server, project or database."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator

import numpy as np

from annotation_app.cli.reading import records_of_file
from annotation_app.errors import Refusal
from annotation_app.formats import Record, Split, UnitRecord, split_text, write_records
from annotation_app.intake import gather
from annotation_app.labelled_file import labelled_corpus
from ml_service import learner
from ml_service.answers import finest
from ml_service.data import Corpus
from ml_service.features import extract_features
from ml_service.storage import UnreadableCache

UNITS_PER_CHUNK = 5000


def train(options: Namespace) -> None:
    data = labelled_corpus(gather(records_of_file(options), options.split), options.split)
    options.out.mkdir(parents=True, exist_ok=True)
    learner.train(extract_features(data.corpus), data.tree, data.answers).save(options.out)
    print(
        f"Learned {len(data.tree.names):,} labels from {len(data.answers.units):,} answered units "
        f"of {len(data.corpus.texts):,}. The model is in {options.out}.",
        file=sys.stderr,
    )


def predict(options: Namespace) -> None:
    try:
        model = learner.Model.load(options.model)
    except UnreadableCache as error:
        raise Refusal(
            f"{options.model} holds no model that this version can read ({error}). "
            "Make one with `movestep train`."
        ) from error
    chunks = _chunks(records_of_file(options), options.split)
    labelled = (record for chunk in chunks for record in _labelled(model, chunk))
    sys.stdout.writelines(write_records(labelled, "exchange"))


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


def _labelled(model: learner.Model, records: list[Record]) -> list[Record]:
    """The model's labels replace a line's answers, so the line no longer names an annotator."""
    units = [
        (number, unit)
        for number, record in enumerate(records)
        for unit in sorted(record.units or (), key=lambda unit: (unit.start, unit.end))
    ]
    if not units:
        return records
    texts = [records[number].text[unit.start : unit.end] for number, unit in units]
    probabilities = model.predict(Corpus(texts, np.array([number for number, _ in units])))
    names, parents = model.tree.names, dict(enumerate(model.tree.parents))
    scores = probabilities.astype(float).round(6).tolist()
    for (_, unit), row, chosen in zip(units, scores, model.chosen(probabilities), strict=True):
        labels = finest(np.flatnonzero(chosen).tolist(), parents)
        unit.labels = tuple(names[label] for label in sorted(labels))
        unit.scores = dict(zip(names, row, strict=True))
        unit.not_asked, unit.disputed, unit.skipped = (), (), False
        unit.provenance = {"source": "model"}
    for record in records:
        record.annotator, record.spans, record.disputed_spans = None, [], []
    return records
