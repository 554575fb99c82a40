"""Dataturks: JSON lines with `content` and `annotation`. A span's end is inclusive."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value, to_labels, to_name
from annotation_app.formats.limits import storable
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import Counting, Stated
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.tools.assembly import assembled, entries_of
from annotation_app.formats.tools.entries import (
    FREE_TEXT,
    ONLY,
    Entry,
    Ids,
    Said,
    Sample,
    is_hand_made,
    objects_in,
    stated_spans,
    text_in,
    to_list,
    to_object,
)

NAME = "dataturks"


def recognises(sample: Sample) -> bool:
    if "content" not in sample[0] or is_hand_made(sample):
        return False
    ours = any(line.keys() & {"text", "units", "label", "labels", "spans"} for line in sample)
    return not ours and any(_has_its_marks(line) for line in sample if "annotation" in line)


def _has_its_marks(line: dict[str, Any]) -> bool:
    annotation, about = line["annotation"], line.get("metadata")
    if "extras" in line or (isinstance(about, dict) and "last_updated_by" in about):
        return True
    if isinstance(annotation, list):
        return any(isinstance(each, dict) and "points" in each for each in annotation)
    return isinstance(annotation, dict) and "labels" in annotation


def records(items: Iterator[Item], sample: Sample, options: ReadOptions) -> Iterator[Record]:
    return assembled(entries_of(items, partial(_entry, Ids(NAME), options.notes)), options)


def _entry(ids: Ids, notes: Notes, line: dict[str, Any], place: str) -> Entry:
    text = text_in(line, "content")
    extras = line.get("extras")
    meta = extras if isinstance(extras, dict) else {"extras": extras} if extras else {}
    entry = Entry(ids.of(text, None), text, plain_value(meta), place)
    about = to_object(line.get("metadata"), "“metadata”")
    said = Said(to_name(about.get("last_updated_by"), "last_updated_by"))
    if about.get("evaluation") == "INCORRECT":
        said.provenance["flagged"] = True
    annotation = line.get("annotation")
    if about.get("status") == "skipped":
        said.skipped = True
    elif isinstance(annotation, dict):
        said.labels = {ONLY: to_labels(annotation.get("labels") or None, "labels")}
        if isinstance(note := annotation.get("note"), str) and note:
            said.provenance["comment"] = storable(note)
    elif isinstance(annotation, str):
        notes.lose(FREE_TEXT, place, count=bool(annotation))
    elif annotation or (annotation == [] and about.get("status") == "done"):
        said.mark(ONLY, text, _spans(line, notes, place), Counting.UTF_16, notes, place)
    entry.answers.append(said)
    return entry


def _spans(line: dict[str, Any], notes: Notes, place: str) -> list[Stated]:
    found: list[Stated] = []
    for marked in objects_in(line, "annotation"):
        for point in to_list(marked.get("points"), "points"):
            if not (isinstance(point, dict) and "start" in point):
                notes.lose("points in images", place)
            elif not (labels := marked.get("label")):
                notes.lose("spans without a label", place)
            else:
                spans = stated_spans(point["start"], point.get("end"), labels, point.get("text"))
                found += (span._replace(end=span.end + 1) for span in spans)
    return found
