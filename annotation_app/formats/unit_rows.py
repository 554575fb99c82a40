"""Records unit by unit, for the writers that have rows and no documents."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annotation_app.formats.notes import Notes
from annotation_app.formats.records import (
    AUTO,
    MACHINE_SOURCES,
    Record,
    Span,
    UnitRecord,
    WriteOptions,
)

PLACE_COLUMNS = ("id", "document", "start", "end", "annotator", "text")


class UnitRow(NamedTuple):
    """It begins with the cells of `PLACE_COLUMNS`."""

    id: str
    document: str
    start: int
    end: int
    annotator: str
    text: str
    state: str
    record: Record
    unit: UnitRecord
    spans: tuple[Span, ...]
    disputed_spans: tuple[Span, ...]

    @property
    def place(self) -> tuple[str, str, int, int, str, str]:
        return self[:6]


def unit_rows(records: Iterable[Record], options: WriteOptions) -> Iterator[UnitRow]:
    notes, previous = options.notes, None
    unwanted = ("unanswered",) * options.answered_only
    for position, record in enumerate(records, 1):
        document = str(position) if record.id is None else record.id
        units = [UnitRecord(0, len(record.text))] if record.units is None else record.units
        if previous != (previous := (document, record.text)):
            _note_gaps(record.text, units, document, notes)
        agreed, tied = (
            _by_unit(spans, units, document, notes)
            for spans in (record.spans, record.disputed_spans)
        )
        if record.span_scores:
            notes.lose("scores of spans", document, len(record.span_scores))
        # Being withheld is the unit's state, and not one annotator's.
        left_out = ("unanswered", "withheld") if record.annotator else unwanted
        for number, (unit, spans, disputed) in enumerate(zip(units, agreed, tied, strict=True), 1):
            text = record.text[unit.start : unit.end]
            is_whole = len(units) == 1 and text.strip() == record.text.strip()
            name = document if is_whole else f"{document}#{number}"
            if unit.suggested:
                notes.lose("suggestions", name)
            if unit.scores:
                notes.lose("scores of single labels", name, len(unit.scores))
            state = _state(unit, has_tied_span=bool(disputed))
            if state not in left_out or spans or disputed:
                place = name, document, unit.start, unit.end, record.annotator or "", text
                yield UnitRow(*place, state, record, unit, spans, disputed)


def _state(unit: UnitRecord, *, has_tied_span: bool) -> str:
    if unit.skipped:
        return "skipped"
    if (source := unit.provenance.get("source")) in MACHINE_SOURCES:
        return "auto_coded" if source == AUTO else "predicted"
    if not unit.complete:
        if unit.partial:
            return "partial"
        return "withheld" if unit.provenance.get("withheld") else "unanswered"
    return "disputed" if has_tied_span or unit.has_tie() else "answered"


def _by_unit(
    spans: list[Span], units: list[UnitRecord], document: str, notes: Notes
) -> list[tuple[Span, ...]]:
    if not spans:
        return [()] * len(units)
    ordered, inside = sorted(spans), []
    for unit in units:
        first, last = (bisect_left(ordered, (edge,)) for edge in (unit.start, unit.end))
        inside.append(tuple(span for span in ordered[first:last] if span.end <= unit.end))
    notes.lose("spans that lie in no one unit", document, len(set(spans).difference(*inside)))
    return inside


def _note_gaps(text: str, units: list[UnitRecord], document: str, notes: Notes) -> None:
    reached = 0
    for start, end in (*sorted((unit.start, unit.end) for unit in units), (len(text), len(text))):
        if gap := text[reached:start]:
            if not gap.isspace():
                notes.lose("pieces of text between units, such as bullets", document)
            elif "\n" in gap and reached and start < len(text):
                notes.lose("line breaks between units", document)
        reached = max(reached, end)
