"""Records as a brat collection in a zip file, with a folder for each annotator."""

import json
import re
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import Any

from annotation_app.formats.brat_files import INDEX_FILE
from annotation_app.formats.brat_types import Type, TypeNames, safe_name
from annotation_app.formats.marked_units import MarkedUnit, marked_units, place_of
from annotation_app.formats.notes import Notes
from annotation_app.formats.records import Record, WriteOptions
from annotation_app.formats.unique_names import UniqueNames
from annotation_app.formats.zipping import Entry, zipped

BLANK_SPANS = "spans of nothing but line breaks"
TRIMMED = "spans that lost the line breaks at their edges"
_NOBODY = "final"
_WITHIN_A_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_DEVICES = ("con", "prn", "aux", "nul", *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)))
"""Windows allows no file of these names."""


def write(records: Iterable[Record], options: WriteOptions) -> Iterator[bytes]:
    return zipped(_entries(records, options))


def _entries(records: Iterable[Record], options: WriteOptions) -> Iterator[Entry]:
    types, stems = TypeNames(options.schema), set[str]()
    folders, documents = UniqueNames[str | None](_DEVICES), UniqueNames[str | int](_DEVICES)
    with TemporaryFile() as index:
        for number, record in enumerate(records):
            nobody = "unassigned" if options.annotators else _NOBODY
            folder = folders.give(
                record.annotator, safe_name(record.annotator or nobody, "annotator")
            )
            wanted = safe_name(record.id or "", "document")
            # Without an id, annotators' records belong together by their text.
            stem = f"{folder}/{documents.give(record.id or hash(record.text), wanted)}"
            if stem in stems:
                stem = f"{folder}/{documents.give(number, wanted)}"
            stems.add(stem)
            marked = list(marked_units(record, options.notes))
            yield f"{stem}.txt", [record.text.encode()]
            yield f"{stem}.ann", ["".join(_lines(record, marked, types, options.notes)).encode()]
            index.write(f"{json.dumps(_indexed(stem, record, marked))}\n".encode())
        settings = types.files()
        for folder in folders.given.values() or [_NOBODY]:
            yield from ((f"{folder}/{name}", [text.encode()]) for name, text in settings.items())
        index.seek(0)
        yield INDEX_FILE, index


def _lines(
    record: Record, marked: list[MarkedUnit], types: TypeNames, notes: Notes
) -> Iterator[str]:
    marks: dict[tuple[int, int, Type], None] = {}
    for unit, spans, _ in marked:
        for label in unit.labels or ():
            marks[unit.start, unit.end, Type(label, of_units=True)] = None
        for start, end, label in spans:
            marks[start, end, Type(label)] = None
    for number, (start, end, type) in enumerate(marks, 1):
        # An annotation is one line, so brat holds a span across lines as a piece for each.
        pieces = list(_WITHIN_A_LINE.finditer(record.text, start, end))
        if not pieces:
            notes.lose(BLANK_SPANS, place_of(record))
            continue
        if (pieces[0].start(), pieces[-1].end()) != (start, end):
            notes.remark(TRIMMED, place_of(record))
        offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
        yield f"T{number}\t{types.of(type)} {offsets}\t{' '.join(piece[0] for piece in pieces)}\n"


def _indexed(stem: str, record: Record, marked: list[MarkedUnit]) -> dict[str, Any]:
    """An exchange record without what the pair of files holds."""
    units = {(u.start, u.end): dict[str, Any](start=u.start, end=u.end) for u in record.units or ()}
    for unit, _, not_asked in marked:
        known = {"not_asked": not_asked, "source": unit.provenance.get("source")}
        units[unit.start, unit.end] |= {"labels": [], **{k: v for k, v in known.items() if v}}
    return {
        "file": stem,
        "id": record.id,
        "annotator": record.annotator,
        "length": len(record.text),
        "meta": record.meta,
        "units": list(units.values()),
    }
