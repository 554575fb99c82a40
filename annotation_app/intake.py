"""Gathers the records of files into documents, each with its units and everyone's answers.

Imports, their preview and `movestep train` all read files through here. No Django.
"""

import hashlib
import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple, get_args

from annotation_app.errors import Refusal
from annotation_app.formats import split_text
from annotation_app.formats.records import Record, Span, Split, UnitRecord
from ml_service.answers import Source

Offsets = tuple[int, int]
FINAL_SOURCES = get_args(Source)


class FileAnswer(NamedTuple):
    labels: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    not_asked: tuple[str, ...] = ()
    skipped: bool = False
    final: bool = False
    """Exported as final labels, so made from other answers and not given by one person."""


@dataclass(slots=True)
class FileDocument:
    name: str
    text: str
    meta: dict[str, Any]
    place: str
    stated_units: list[Offsets] | None = None
    answers: dict[tuple[Offsets, str | None], FileAnswer] = field(default_factory=dict)
    """By unit and annotator; None where the file names nobody."""
    suggested: dict[Offsets, FileAnswer] = field(default_factory=dict)

    def units(self, split: Split) -> list[Offsets]:
        if self.stated_units is None:
            return split_text(self.text, split)
        return sorted(set(self.stated_units))


@dataclass
class Intake:
    documents: list[FileDocument]
    blank: int
    """Records that were left out because they have no text."""

    def distinct_answers(self) -> list[FileAnswer]:
        """In order of first appearance, suggestions included."""
        found: dict[FileAnswer, None] = {}
        for document in self.documents:
            for answer in chain(document.answers.values(), document.suggested.values()):
                found[answer] = None
        return list(found)


def gather(records: Iterable[Record], split: Split) -> Intake:
    documents: dict[str, FileDocument] = {}
    repeats: Counter[tuple[str, str | None]] = Counter()
    blank = 0
    for record in records:
        if not record.text or record.text.isspace():
            blank += 1
            continue
        name = record.id or _name_from_content(record, repeats)
        document = documents.get(name)
        if document is None:
            document = documents[name] = FileDocument(name, record.text, record.meta, record.place)
        elif document.text != record.text:
            raise Refusal(
                f"{record.place}: the id “{name}” also names another text, in {document.place}. "
                "If a table's rows are parts of one document, sort it so that they follow each "
                "other. Otherwise give each document its own id, or choose no column for the "
                "document name."
            )
        else:
            document.meta = record.meta | document.meta
        if record.units is not None or record.spans:
            _add_units(document, record, split)
    return Intake(list(documents.values()), blank)


def _name_from_content(record: Record, repeats: Counter[tuple[str, str | None]]) -> str:
    """The same on every import, so that a file adds nothing twice, yet keeps its own repeats."""
    # Annotators' rows for one text may differ in metadata, such as a time stamp.
    meta = json.dumps(record.meta, sort_keys=True) if record.meta and not record.annotator else ""
    digest = hashlib.blake2b((record.text + meta).encode(), digest_size=8).hexdigest()
    repeats[digest, record.annotator] += 1
    count = repeats[digest, record.annotator]
    return digest if count == 1 else f"{digest}-{count}"


def _add_units(document: FileDocument, record: Record, split: Split) -> None:
    units = record.units if record.units is not None else _units_around_spans(record, split)
    spans = sorted(record.spans)
    if document.stated_units is None:
        document.stated_units = []
    for unit in units:
        offsets = (unit.start, unit.end)
        document.stated_units.append(offsets)
        if unit.suggested:
            document.suggested[offsets] = FileAnswer(unit.suggested)
        if unit.labels is None and not unit.skipped:
            continue
        not_asked = unit.not_asked + unit.disputed
        if record.disputed_spans:
            not_asked += tuple(span.label for span in _inside(sorted(record.disputed_spans), unit))
        marked = _inside(spans, unit) if spans else ()
        source = unit.provenance.get("source")
        if source == "model":
            if unit.labels or marked:
                document.suggested[offsets] = FileAnswer(unit.labels or (), marked)
            continue
        final = source in FINAL_SOURCES
        answer = FileAnswer(unit.labels or (), marked, not_asked, unit.labels is None, final)
        earlier = document.answers.get((offsets, record.annotator))
        document.answers[offsets, record.annotator] = _union(earlier, answer) if earlier else answer


def _inside(ordered: list[Span], unit: UnitRecord) -> tuple[Span, ...]:
    starting = ordered[bisect_left(ordered, (unit.start,)) : bisect_left(ordered, (unit.end,))]
    return tuple(span for span in starting if span.end <= unit.end)


def _units_around_spans(record: Record, split: Split) -> list[UnitRecord]:
    """Spans without units answer the whole text. No unit boundary may cut through one."""
    units: list[UnitRecord] = []
    for start, end in sorted(split_text(record.text, split) + [s[:2] for s in record.spans]):
        if units and start < units[-1].end:
            units[-1].end = max(end, units[-1].end)
        else:
            units.append(UnitRecord(start, end, labels=()))
    return units


def _union(first: FileAnswer, second: FileAnswer) -> FileAnswer:
    """A long table gives one answer's labels on several rows."""
    return FileAnswer(
        tuple(dict.fromkeys(first.labels + second.labels)),
        tuple(dict.fromkeys(first.spans + second.spans)),
        tuple(dict.fromkeys(first.not_asked + second.not_asked)),
        first.skipped and second.skipped,
        first.final,
    )
