"""brat's standoff files: a .txt and an .ann for each document."""

import codecs
import posixpath
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.brat_files import INDEX_FILE, Pair, by_document, sorted_out
from annotation_app.formats.brat_marks import marks_in
from annotation_app.formats.brat_types import TREE_FILE, Type, types_in
from annotation_app.formats.decoding import decode
from annotation_app.formats.exchange_reader import record_of
from annotation_app.formats.files import File
from annotation_app.formats.label_paths import join_path
from annotation_app.formats.layout import Range
from annotation_app.formats.limits import checked_label, checked_text
from annotation_app.formats.reading import Reading, located
from annotation_app.formats.records import ReadOptions, Record, Span, UnitRecord
from annotation_app.formats.splitting import merged, split_text

NAME = "brat"
SUFFIXES = (".ann", ".conf")
UNSEEN = "texts without annotations, which were read as not yet seen"
DEEP = "spans of a type below the second level, which became a step of the topmost type"
DIFFERENT = "texts that differ from another annotator's of that name, and became a document each"
CHANGED = "texts that have changed since their export, and were split again"
WIDENED = "labels of units that covered more or less than one unit, and went to all they touch"


class _Work(NamedTuple):
    """What one pair of files says."""

    record: Record
    """It has units only if the index lists them."""
    unit_labels: list[Span]
    unfit: tuple[str, ...]
    covers_all: bool
    """In brat, whoever annotates a document has read all of it. Not so in an export."""


def read(files: list[File], options: ReadOptions) -> tuple[Reading, list[File]] | None:
    if not any(file.name[-4:].lower() == ".ann" for file in files):
        return None
    pairs, settings, others = sorted_out(files)
    collection = _Collection(settings, options)
    documents = by_document(pairs, settings, options.notes)
    records = (record for document in documents for record in collection.records(document))
    return Reading(NAME, collection.encoding, records), others


class _Collection:
    def __init__(self, settings: dict[str, File], options: ReadOptions) -> None:
        self.options, self.notes = options, options.notes
        self.encoding = options.encoding or "utf-8"
        self.types: dict[str, dict[str, Type]] = {}
        for name, file in settings.items():
            if posixpath.basename(name) == TREE_FILE:
                with _faults_in(name):
                    self.types[posixpath.dirname(name)] = types_in(self._text(file.content()))

    def _text(self, content: bytes) -> str:
        return decode(content, self.encoding)[0]

    def _types_for(self, stem: str) -> dict[str, Type]:
        """From the nearest configuration, in the file's folder or above it."""
        while (above := posixpath.dirname(stem)) not in self.types and above != stem:
            stem = above
        return self.types.get(above, {})

    def records(self, pairs: list[Pair]) -> Iterator[Record]:
        by_text: dict[str, list[_Work]] = {}
        for pair in pairs:
            work = self._work(pair)
            by_text.setdefault(work.record.text, []).append(work)
        for index, works in enumerate(by_text.values()):
            self.notes.remark(DIFFERENT, works[0].record.place, bool(index))
            ranges = self._shared_units(works)
            for work in works:
                work.record.units = self._units(work, ranges)
                if index:
                    work.record.id = works[0].record.place[:-4]
                yield work.record

    def _work(self, pair: Pair) -> _Work:
        with _faults_in(pair.text.name):
            content = pair.text.content()
            text = checked_text(self._text(content))
            line = {"id": pair.document, "annotator": pair.annotator, "text": text}
            record = record_of(line, pair.text.name)
        indexed = dict(pair.indexed or {})
        if indexed and indexed.pop("length", None) != len(text):
            self.notes.remark(CHANGED, record.place)
            indexed.pop("units", None)
        if indexed:
            with _faults_in(f"{INDEX_FILE}, on {pair.stem}"):
                record = record_of(indexed | line, record.place)
        name, marks = pair.marks.name if pair.marks else record.place, ""
        if pair.marks:
            with _faults_in(name):
                marks = self._text(pair.marks.content())
        has_bom = content.startswith(codecs.BOM_UTF8)
        found = marks_in(name, marks, text, self.notes, has_bom=has_bom)
        types, unit_labels = self._types_for(pair.stem), list[Span]()
        with _faults_in(name):
            for span in dict.fromkeys(found.spans):
                type = _type_of(span.label, types)
                self.notes.remark(DEEP, name, type.is_deep)
                labelled = Span(span.start, span.end, type.label)
                (unit_labels if type.of_units else record.spans).append(labelled)
            unfit = tuple(dict.fromkeys(_type_of(each, types).label for each in found.unfit))
        is_seen = bool(found.spans or unfit)
        self.notes.remark(UNSEEN, name, not is_seen and pair.indexed is None)
        is_export = pair.indexed is not None or any(type.is_exported for type in types.values())
        return _Work(record, unit_labels, unfit, is_seen and not is_export)

    def _shared_units(self, works: Sequence[_Work]) -> list[Range]:
        """The same for every annotator, or their answers could not be compared."""
        marks = [span[:2] for work in works for span in work.record.spans]
        listed = sorted({(u.start, u.end) for work in works for u in work.record.units or ()})
        if not listed:
            marks += [span[:2] for work in works for span in work.unit_labels]
            return merged(split_text(works[0].record.text, self.options.split) + marks)
        # Listed units may overlap, so a span's home is whichever earlier one reaches furthest.
        starts, reach = [unit[0] for unit in listed], [0, *accumulate((u[1] for u in listed), max)]
        crossing = [mark for mark in marks if reach[bisect_right(starts, mark[0])] < mark[1]]
        return merged(listed + crossing) if crossing else listed

    def _units(self, work: _Work, ranges: list[Range]) -> list[UnitRecord]:
        listed = {(unit.start, unit.end): unit for unit in work.record.units or ()}
        units = {offsets: listed.get(offsets) or UnitRecord(*offsets) for offsets in ranges}
        starts, ends = [unit[0] for unit in ranges], [*accumulate((u[1] for u in ranges), max)]

        def touched(span: Span) -> list[UnitRecord]:
            near = ranges[bisect_right(ends, span.start) : bisect_left(starts, span.end)]
            return [units[offsets] for offsets in near if offsets[1] > span.start]

        for span in work.record.spans:
            around = [u for u in touched(span) if u.start <= span.start and span.end <= u.end]
            if not any(unit.complete for unit in around):
                around[0].labels = ()
        for span in work.unit_labels:
            exact = units.get(span[:2])
            self.notes.remark(WIDENED, work.record.place, exact is None)
            homes = [exact] if exact else touched(span)
            self.notes.lose("labels of units that lie between units", work.record.place, not homes)
            for unit in homes:
                unit.labels = tuple(dict.fromkeys((*(unit.labels or ()), span.label)))
        for unit in units.values():
            if work.covers_all and unit.labels is None:
                unit.labels = ()
            if work.unfit and unit.labels is not None:
                unit.not_asked += tuple(each for each in work.unfit if each not in unit.labels)
        return list(units.values())


def _type_of(name: str, types: dict[str, Type]) -> Type:
    type = types.get(name) or Type(join_path(name))
    checked_label(type.label)
    return type


@contextmanager
def _faults_in(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise located(refusal, name) from None
