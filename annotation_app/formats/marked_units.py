"""For writers that hold only the first labels and spans of complete answers."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from annotation_app.formats.notes import Notes
from annotation_app.formats.records import MACHINE_SOURCES, Paths, Record, Span, UnitRecord

MACHINE_MADE = "units labelled by a model, which other tools cannot tell from people's answers"
STRAY_SPANS = "spans outside any answered unit"


class MarkedUnit(NamedTuple):
    unit: UnitRecord
    spans: list[Span]
    not_asked: Paths
    """With whatever is tied."""


def place_of(record: Record) -> str:
    return ", ".join(filter(None, (record.id or record.place, record.annotator)))


def marked_units(record: Record, notes: Notes) -> Iterator[MarkedUnit]:
    """The answered ones. All else that the record says about its units is counted as lost."""
    place, spans, tied = place_of(record), sorted(set(record.spans)), sorted(record.disputed_spans)
    stray = set(spans)
    notes.lose("tied spans", place, len(tied))
    for unit in record.units or ():
        for text, is_there in (
            ("tied labels of units", unit.disputed),
            ("partial answers, which only accept or reject labels", unit.accepted or unit.rejected),
            ("answers in further layers", unit.layers),
            ("skips", unit.skipped),
            ("units' suggestions and scores", unit.suggested or unit.scores),
            (
                "comments and flags",
                unit.provenance.get("comment") or unit.provenance.get("flagged"),
            ),
        ):
            if is_there:
                notes.lose(text, place)
        if unit.labels is None:
            continue
        if unit.provenance.get("source") in MACHINE_SOURCES:
            notes.remark(MACHINE_MADE, place)
        inside = _inside(spans, unit)
        stray.difference_update(inside)
        left_open = (*unit.not_asked, *unit.disputed, *(s.label for s in _inside(tied, unit)))
        yield MarkedUnit(unit, inside, tuple(dict.fromkeys(left_open)))
    notes.lose(STRAY_SPANS, place, len(stray))


def _inside(ordered: list[Span], unit: UnitRecord) -> list[Span]:
    first, last = (bisect_left(ordered, (edge,)) for edge in (unit.start, unit.end))
    return [span for span in ordered[first:last] if span.end <= unit.end]
