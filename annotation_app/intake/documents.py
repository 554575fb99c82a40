"""A file's records as documents, each with its units and everyone's answers."""

import hashlib
import json
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, get_args

from annotation_app.errors import Refusal
from annotation_app.formats import split_text
from annotation_app.formats.joined_rows import joined_meta
from annotation_app.formats.reading import located
from annotation_app.formats.records import (
    MACHINE_SOURCES,
    PSEUDONYMOUS,
    LayerRecord,
    Record,
    Span,
    Split,
    UnitRecord,
)
from annotation_app.formats.splitting import units_around_spans
from annotation_app.intake.answers import FileAnswer, settled, union
from annotation_app.intake.layers import FileLayer, FileLayers
from ml_service.answers import Source

Offsets = tuple[int, int]
CHECKED = "checks"
"""The source of final labels that rest on checks alone."""
FINAL_SOURCES = (*get_args(Source), CHECKED)
CHARACTERS_A_RECORD = 200
"""A longer text takes as much memory as a further record for each so many."""

Seat = tuple[Offsets, str | None, bool]
"""A unit, an annotator (None where the file names nobody), and whether the answer is a check."""


@dataclass(slots=True)
class FileDocument:
    name: str
    text: str
    meta: dict[str, Any]
    place: str
    stated_units: list[Offsets] | None = None
    answers: dict[Seat, FileAnswer] = field(default_factory=dict)
    suggested: dict[Offsets, FileAnswer] = field(default_factory=dict)
    _records: int = 1
    _metas: list[dict[str, Any]] | None = None
    """Each record's, once two differ."""

    def add_meta(self, meta: dict[str, Any]) -> None:
        if self._metas:
            self._metas.append(meta)
        elif meta is self.meta or meta == self.meta:
            self._records += 1
        else:
            self._metas = [self.meta] * self._records + [meta]

    def finished(self) -> "FileDocument":
        if self._metas:
            self.meta, self._metas = joined_meta(self._metas), None
        return self

    def units(self, split: Split) -> list[Offsets]:
        if self.stated_units is None:
            return split_text(self.text, split)
        return sorted(set(self.stated_units))


@dataclass
class Intake:
    documents: list[FileDocument]
    blank: int
    """Records that were left out because they have no text."""
    layers: dict[str, FileLayer] = field(default_factory=dict)
    """The further layers, by the key of their name."""
    is_last: bool = True
    earlier_answers: Iterable[FileAnswer] = ()
    """Those of documents that are no longer held."""

    def distinct_answers(self) -> list[FileAnswer]:
        """Their vocabularies, in order of first appearance, suggestions included."""
        found = dict.fromkeys(self.earlier_answers)
        for document in self.documents:
            for answer in chain(document.answers.values(), document.suggested.values()):
                found[answer.vocabulary()] = None
        return list(found)


def gather(records: Iterable[Record], split: Split) -> Intake:
    return next(gather_in_parts(records, split, math.inf))


def gather_in_parts(records: Iterable[Record], split: Split, size: float) -> Iterator[Intake]:
    """Each has the documents of about `size` records or units. Its `blank` and `layers` are those
    of all the records so far."""
    documents: dict[str, FileDocument] = {}
    repeats: Counter[int] = Counter()
    layers = FileLayers()
    blank = held = 0
    for record in records:
        if not record.text or record.text.isspace():
            blank += 1
            continue
        name = record.id or _name_from_content(record, repeats)
        document = documents.get(name)
        if document is None:
            if held >= size:
                part, documents, held = [each.finished() for each in documents.values()], {}, 0
                yield Intake(part, blank, layers.by_key, is_last=False)
            document = documents[name] = FileDocument(name, record.text, record.meta, record.place)
        elif document.text != record.text:
            raise Refusal(
                f"{record.place}: the id “{name}” also names another text, in {document.place}. "
                "If a table's rows are parts of one document, sort it so that they follow each "
                "other. Otherwise give each document its own id, or choose no column for the "
                "document name."
            )
        else:
            document.add_meta(record.meta)
        held += (len(record.units or ()) or 1) + len(record.text) // CHARACTERS_A_RECORD
        try:
            if record.scales:
                layers.note_scales(record)
            if record.units is not None or record.spans:
                _add_units(document, record, split, layers)
        except Refusal as refusal:
            raise located(refusal, record.place) from None
    yield Intake([each.finished() for each in documents.values()], blank, layers.by_key)


def _name_from_content(record: Record, repeats: Counter[int]) -> str:
    """The same on every import, so that a file adds nothing twice, yet keeps its own repeats."""
    # Annotators' rows for one text may differ in metadata, such as a time stamp.
    meta = json.dumps(record.meta, sort_keys=True) if record.meta and not record.annotator else ""
    digest = hashlib.blake2b((record.text + meta).encode(), digest_size=8).hexdigest()
    repeats[key := hash((digest, record.annotator))] += 1
    count = repeats[key]
    return digest if count == 1 else f"{digest}-{count}"


def _add_units(document: FileDocument, record: Record, split: Split, layers: FileLayers) -> None:
    units = record.units if record.units is not None else units_around_spans(record, split)
    spans = sorted(record.spans)
    if document.stated_units is None:
        document.stated_units = []
    for unit in units:
        offsets = (unit.start, unit.end)
        document.stated_units.append(offsets)
        if unit.suggested:
            document.suggested[offsets] = FileAnswer(LayerRecord("labels", unit.suggested), ())
        answer = _answer(unit, record, spans, layers)
        if answer is None:
            continue
        if unit.provenance.get("source") in MACHINE_SOURCES:
            if answer.affirms():
                document.suggested[offsets] = answer.as_suggestion()
            continue
        seat = (offsets, record.annotator, not (unit.complete or answer.skipped))
        earlier = document.answers.get(seat)
        document.answers[seat] = union(earlier, answer) if earlier else answer


def _answer(
    unit: UnitRecord, record: Record, spans: list[Span], layers: FileLayers
) -> FileAnswer | None:
    first = settled(LayerRecord("labels", unit.labels, (), (), unit.accepted, unit.rejected))
    further = []
    for name, layer in unit.layers.items() if unit.layers else ():
        key = layers.note(name, layer.kind, record.place)
        if part := settled(layer):
            further.append((key, part))
    has_content = unit.complete or first or further
    if not (has_content or unit.skipped):
        return None
    not_asked = unit.not_asked + unit.disputed
    if record.disputed_spans:
        not_asked += tuple(span.label for span in _inside(sorted(record.disputed_spans), unit))
    return FileAnswer(
        first,
        (_inside(spans, unit) if spans else ()) if unit.complete else None,
        not_asked,
        tuple(further),
        not has_content,
        unit.provenance.get("source") in FINAL_SOURCES,
        unit.provenance.get("flagged", False),
        unit.provenance.get("comment", ""),
        unit.provenance.get("via") == "bulk",
        unit.provenance.get("source") == PSEUDONYMOUS,
    )


def _inside(ordered: list[Span], unit: UnitRecord) -> tuple[Span, ...]:
    starting = ordered[bisect_left(ordered, (unit.start,)) : bisect_left(ordered, (unit.end,))]
    return tuple(span for span in starting if span.end <= unit.end)
