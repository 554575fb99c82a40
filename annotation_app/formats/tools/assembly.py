"""Turns a tool's entries into records: one for each annotator, all with the same units."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.joined_rows import joined_meta
from annotation_app.formats.json_items import Item
from annotation_app.formats.layout import Range
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.records import LayerRecord, Paths, ReadOptions, Record, UnitRecord
from annotation_app.formats.splitting import split_text, units_around_spans
from annotation_app.formats.tools.controls import Controls
from annotation_app.formats.tools.entries import ONLY, Entry, Said, to_object
from annotation_app.formats.tools.spool import spooled

REPLACED = "answers that the same annotator or model replaced later"


def entries_of(
    items: Iterable[Item], read: Callable[[dict[str, Any], str], Entry]
) -> Iterator[Entry]:
    for place, value in items:
        try:
            yield read(to_object(value, "the record"), place)
        except Refusal as refusal:
            raise located(refusal, place) from None


def assembled(
    entries: Iterable[Entry], options: ReadOptions, preferred: Collection[str] = ()
) -> Iterator[Record]:
    """`preferred` has the controls with a claim to the first layer, once the entries are read."""
    controls = Controls()

    def noted() -> Iterator[tuple[str, Entry]]:
        for entry in entries:
            for said in entry.answers:
                controls.note(said)
            yield entry.id, entry

    with spooled(noted()) as spool:
        controls.settle(preferred, options.notes)
        for group in spool.groups():
            yield from _records(group, controls, options)


def _records(group: list[Entry], controls: Controls, options: ReadOptions) -> Iterator[Record]:
    entry = group[0]
    meta = joined_meta([each.meta for each in group]) if len(group) > 1 else entry.meta
    answers = _one_each(group, options.notes) if entry.text.strip() else []
    if controls.about_whole_texts:
        ranges = split_text(entry.text, "documents")
    else:
        marked = [
            span for _, said in answers for own in (said.spans or {}).values() for span in own
        ]
        around = units_around_spans(Record(entry.text, spans=marked), options.split)
        ranges = [(unit.start, unit.end) for unit in around]
    unanswered = True
    for place, said in answers:
        units = [_unit(offsets, said, controls) for offsets in ranges]
        if said.verdicts:
            units = _with_verdicts(units, said, options.notes, place)
        if any(unit.complete or unit.partial or unit.skipped for unit in units):
            unanswered = False
            spans = sorted(set((said.spans or {}).get(controls.first_spans or ONLY, ())))
            record = Record(entry.text, entry.id, said.annotator, meta, units, spans, place=place)
            record.scales = controls.scales
            yield record
    if unanswered:
        units = [UnitRecord(*offsets) for offsets in ranges]
        yield Record(entry.text, entry.id, None, meta, units, place=entry.place)


def _one_each(group: list[Entry], notes: Notes) -> list[tuple[str, Said]]:
    given = [(entry.place, said) for entry in group for said in entry.answers]
    latest: dict[tuple[str | None, str | None], tuple[str, Said]] = {}
    for place, said in sorted(given, key=lambda pair: pair[1].time):
        key = said.annotator, said.provenance.get("source")
        if key in latest:
            said = _after(latest[key][1], said, notes, place)
        latest[key] = place, said
    return list(latest.values())


def _after(earlier: Said, later: Said, notes: Notes, place: str) -> Said:
    """The later answer stands where both are about the same thing. A skip takes nothing back."""
    if earlier.skipped or later.skipped:
        return later if earlier.skipped else earlier
    changed = any(earlier.verdicts.get(key, yes) != yes for key, yes in later.verdicts.items())
    earlier.verdicts.update(later.verdicts)
    both = replace(later, verdicts=earlier.verdicts)
    if later.labels is None:
        both.labels, both.offered = earlier.labels, earlier.offered
    elif earlier.labels and later.adds:
        both.labels = {ONLY: tuple(dict.fromkeys(earlier.labels[ONLY] + later.labels[ONLY]))}
    elif earlier.labels and earlier.offered and later.offered:
        kept = tuple(label for label in earlier.labels[ONLY] if label not in later.offered)
        both.labels = {ONLY: kept + later.labels[ONLY]}
        both.offered = tuple(dict.fromkeys(earlier.offered + later.offered))
        changed |= not set(earlier.labels[ONLY]) <= set(both.labels[ONLY])
    elif earlier.labels is not None:
        changed |= (earlier.labels, earlier.ratings) != (later.labels, later.ratings)
    if later.spans is None:
        both.spans, both.unplaced = earlier.spans, earlier.unplaced
    elif earlier.spans is not None:
        changed |= earlier.spans != later.spans
    notes.lose(REPLACED, place, count=changed)
    return both


def _unit(offsets: Range, said: Said, controls: Controls) -> UnitRecord:
    unit = UnitRecord(*offsets)
    has_labels = said.labels is not None and bool(controls.labels or controls.highest)
    if said.skipped:
        unit.skipped, unit.provenance = True, dict(said.provenance)
    elif has_labels or (said.spans is not None and controls.spans):
        unit.provenance = dict(said.provenance)
        if said.labels is not None:
            unit.labels = said.labels.get(controls.first_labels or ONLY, ())
        elif controls.about_whole_texts:
            unit.answered = True
        else:
            unit.labels = ()
        unit.not_asked = _not_asked(said, controls)
        unit.layers = dict(_further(unit, said, controls)) or None
    return unit


def _not_asked(said: Said, controls: Controls) -> Paths:
    first = controls.first_spans or ONLY
    labels = [*(controls.spans.get(first, ()) if said.spans is None else ())]
    labels += said.unplaced.get(first, ())
    if said.offered is not None:
        labels += (label for label in controls.labels[ONLY] if label not in said.offered)
    return tuple(dict.fromkeys(labels))


def _further(unit: UnitRecord, said: Said, controls: Controls) -> Iterator[tuple[str, LayerRecord]]:
    for (kind, control), name in controls.further.items():
        if kind == "labels" and said.labels is not None:
            yield name, LayerRecord(kind, said.labels.get(control, ()))
        elif kind == "scale" and control in said.ratings:
            yield name, LayerRecord(kind, (str(said.ratings[control]),))
        elif kind == "spans" and said.spans is not None:
            inside = {s for s in said.spans.get(control, ()) if unit.start <= s.start < unit.end}
            left_open = tuple(dict.fromkeys(said.unplaced.get(control, ())))
            yield name, LayerRecord(kind, None, left_open, spans=tuple(sorted(inside)))


def _with_verdicts(
    units: list[UnitRecord], said: Said, notes: Notes, place: str
) -> list[UnitRecord]:
    """A stretch of text that was accepted or rejected becomes a unit of its own."""
    by_offsets = {(unit.start, unit.end): unit for unit in units}
    for (stretch, label), yes in said.verdicts.items():
        unit = by_offsets.setdefault(stretch, UnitRecord(*stretch)) if stretch else units[0]
        if unit.labels is not None:
            notes.lose("yes/no answers beside the same annotator's complete answer", place)
            continue
        unit.provenance = dict(said.provenance)
        if yes:
            unit.accepted += (label,)
        else:
            unit.rejected += (label,)
    return [by_offsets[offsets] for offsets in sorted(by_offsets)]
